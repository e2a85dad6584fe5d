"""Check a program that speaks a judge's format."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tqdm import tqdm

from cardlib._engine.checking.cases import SHRUNK
from cardlib._engine.checking.finder import Finder
from cardlib._engine.checking.reference import MOST_CARDS, witness
from cardlib._engine.programs.causes import explain, known_mistake, whatever_the_input
from cardlib._engine.programs.inputs import Batch, batches, neighbours, scheduled
from cardlib._engine.programs.marking import Marker, Untimed
from cardlib._engine.programs.program import Files, set_up
from cardlib._engine.puzzles.contest import Contest
from cardlib._engine.puzzles.puzzle import Puzzle
from cardlib._engine.report import (
    INCONCLUSIVE,
    PASSED,
    TIME_OUT,
    WRONG_ANSWER,
    Failure,
    Report,
    adding,
    passed_cases,
)

TIME_LIMIT = 5.0  # seconds of CPU time for one input, and as many of waiting
SHRINK_RUNS = 250
HASTY_LIMIT, HASTY_RUNS = 0.5, 40  # for shrinking a time-out
UNTIMED = (
    "Inconclusive: the machine was too busy, or was paused, so the program could not be timed.\n"
    "No answer was wrong. Run the check again, with less going on or a higher --time-limit."
)


class Finding(NamedTuple):
    """A report, and after a failure the very input that it is about."""

    report: Report
    given: str | None = None
    counterexample: bool = False  # or else it passed, or fails whatever the input


def check_program(
    puzzle: Puzzle, contest: Contest, command: Sequence[str], seconds: float, files: Files
) -> Finding:
    """Look for a small input on which the command fails."""
    instances, schedule = scheduled(puzzle, contest)
    inputs, tried = batches(puzzle, contest, instances), 0
    with (
        set_up(command, files) as program,
        tqdm(inputs, desc="checking", unit="run", leave=False, disable=None) as progress,
    ):
        marker = Marker(puzzle, contest, program, seconds)
        for batch in progress:
            try:
                report, tried = marker.run(batch), tried + len(batch)
            except Untimed:
                return Finding(Report(INCONCLUSIVE, UNTIMED, tried=tried))
            if report.verdict != PASSED:
                progress.set_description("looking into a failure")
                return look_into(marker, report, tried)
    passed = Report(PASSED, passed_cases(tried), tried=tried)
    return Finding(adding(passed, schedule.covered(), contest.layout.varies))


def look_into(marker: Marker, first: Report, tried: int) -> Finding:
    """Shrink the first failure, if the input has a part in it, and say all that can be said."""
    try:
        if general := whatever_the_input(marker, first):
            failed = [run for run in marker.reports.values() if run.verdict == first.verdict]
            report = min(failed, key=lambda run: len(marker.contest.write(run.instance)))
            report = replace(report, text=explain(marker, report))
        else:
            report = annotate(marker, first, *shrink(marker, first))
    except Untimed:  # the failure itself stands
        report, general = adding(first, "The machine was too busy to look into it."), False
    report = replace(report, expected=marker.expected(report.instance), tried=tried)
    return Finding(report, marker.contest.write(report.instance), not general)


def shrink(marker: Marker, first: Report) -> tuple[Report, bool]:
    """A simpler failure of the same kind, and whether no step from it is left to try."""
    slow = first.verdict == TIME_OUT  # then shrink in haste, and confirm afterwards

    def trial(batch: Batch) -> None:
        run = marker.run(batch, min(marker.seconds, HASTY_LIMIT) if slow else None)
        if run.verdict != PASSED:
            raise Failure(run.verdict, run.text, got=run.got)

    finder = Finder(
        trial,
        size=lambda batch: sum(map(marker.puzzle.size_of, marker.instances(batch))),
        neighbours=lambda batch: neighbours(marker.puzzle, marker.contest, batch),
        shrink_trials=HASTY_RUNS if slow else SHRINK_RUNS,
    )
    report = finder.shrink(first)
    if finder.final:
        raise KeyboardInterrupt
    if slow and report is not first and marker.run(report.instance).verdict != TIME_OUT:
        return first, False
    return report, finder.minimal


def annotate(marker: Marker, first: Report, report: Report, minimal: bool) -> Report:
    """Add how small the counterexample is, what it depends on, and the mistake behind it."""
    puzzle, layout, batch = marker.puzzle, marker.contest.layout, report.instance
    if len(batch) > 1:
        note = f"It takes {len(batch)} cases in one input: is something not cleared between them?"
        sure = minimal and report.verdict != TIME_OUT
        return adding(report, note) if sure else report
    (found,) = marker.instances(batch)
    failed_at = min(map(puzzle.size_of, marker.instances(first.instance)))
    notes = [scheduled(puzzle, marker.contest, failed_at)[1].how_small(found, minimal)]
    plain = marker.reports.get((layout.plain(batch[0]),))
    if plain and plain.verdict == PASSED:
        if layout.varies:  # then a shorter input may have passed by luck
            notes = [SHRUNK if minimal else ""]
        notes.append(f"It is right when the hand comes {layout.plainly}, but a judge's need not.")
    drawn = report.verdict == WRONG_ANSWER and puzzle.size_of(found) <= MOST_CARDS
    cards = witness(puzzle, found) if drawn else []
    return adding(report, *notes, known_mistake(marker, report), cards=cards)
