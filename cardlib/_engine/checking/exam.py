"""One check from start to finish: try the cases safely, and word the verdict."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from math import inf
from time import monotonic
from typing import Self

from cardlib._engine.checking.cases import END, Schedule
from cardlib._engine.checking.finder import SHRINK_TRIALS, Case, Finder
from cardlib._engine.checking.optima import Meter, TooBig
from cardlib._engine.checking.reference import blame, caution
from cardlib._engine.input.errors import InputError
from cardlib._engine.puzzles.puzzle import Puzzle
from cardlib._engine.report import (
    ERROR,
    INTERRUPTED,
    NOT_YET,
    PASSED,
    TIME_OUT,
    TOO_SLOW,
    UNANSWERED,
    UNTRIED,
    Failure,
    Report,
    Subject,
    adding,
    passed_cases,
)
from cardlib._engine.running.console import progress, shielded
from cardlib._engine.running.learner import RANDOM, Learner, Unfinished
from cardlib._engine.running.stubs import has_gap
from cardlib._engine.running.watchdog import OutOfTime
from cardlib._engine.wording import Function, brief, count

Trial = Callable[[Case], object]

OUR_SECONDS = 12.0  # outside the learner's function: a backstop for slow puzzles
OUR_CALL = 5.0  # seconds for the puzzle's own code on one case
REPEATS = 3  # of a counterexample, to see that it stays one


def unfinished(stop: Unfinished, learner: Learner, schedule: Schedule) -> Failure:
    """What it means that a call gave no answer: too slow or too deep, or else endless."""
    size, below, passed = schedule.size, schedule.below(), schedule.tried.total()
    right = f"Right as far as size {below:,}" if below else f"Right on {count(passed, 'case')}"
    smaller = f"For a pass on smaller inputs, add max_size={below} to the check." if below else ""
    if isinstance(stop.cause, RecursionError):
        text = f"Not yet: {stop.call} raised RecursionError. Is a base case missing?"
        if passed:
            text = (
                f"{right}, then too deep: {stop.call} raised RecursionError.\n"
                f"Python allows only {sys.getrecursionlimit():,} calls inside one another. If this "
                f"input needs more, use a loop. If not, is a base case missing?\n{smaller}"
            )
        return Failure(ERROR, text.strip(), final=True, got=stop.cause)
    limit = learner.limit
    # Even cubic growth from the last calls, a hundred times over, would not explain the wait.
    if stop.cause and learner.usual_seconds() * 100 * (size / below if below else 1) ** 3 < limit:
        text = (
            f"Not yet: {stop.call} was stopped after {limit:g} s. Is there an endless loop, or a "
            "search that is far too large?"
        )
        if passed:
            text += f"\nIt was right, and quick, on {count(passed, 'case')} before this one."
        return Failure(TIME_OUT, text, final=True)
    where = f" at size {size:,}" if size else ""
    what = f"one call took over {limit:g} s" if stop.cause else f"its {learner.seconds:g} s ran out"
    text = (
        f"{right}, then too slow: {what}{where}.\n"
        f"No answer was wrong. Can it take fewer steps? If not, give it more time with seconds="
        f"{10 * learner.seconds:g}.\n{smaller}"
    )
    return Failure(TOO_SLOW, text.strip(), final=True)


def gist(report: Report) -> tuple[str, str]:
    """What must be the same if a failure is repeated."""
    return report.verdict, brief(report.got)


class Exam:
    """A learner's function under test. Trials run only inside `with exam.running()`."""

    def __init__(self, learner: Learner, puzzle: Puzzle | None = None) -> None:
        self.learner, self.puzzle, self.meter = learner, puzzle, Meter()
        self.functions = [learner.function]
        self.subject = Subject(puzzle.name) if puzzle else None
        self.caution = caution(puzzle, puzzle.ladder[0]) if puzzle else ""
        self.skipped = self.stalled = False  # the last case; any case, for want of time

    def also(self, function: Function) -> Learner:
        """Another function of the learner's, on the same clock."""
        self.functions.append(function)
        return Learner(function, self.learner.seconds, self.learner.watchdog)

    @contextmanager
    def running(self) -> Iterator[Self]:
        """Start the clock, and shut the function's side effects out."""
        self.started = monotonic()
        with progress() as self.show, shielded(), self.learner.watchdog:
            yield self

    def guarded(self, trial: Trial, schedule: Schedule, case: Case) -> None:
        """One trial. What goes wrong outside the learner's function is not the learner's fault."""
        self.skipped = False
        self.meter.next_case()
        try:
            # Given cases must all be tried, however slow their reference is.
            self.learner.watchdog.run(OUR_CALL if self.puzzle else inf, trial, case)
        except TooBig:
            self.skipped = True
        except OutOfTime:
            self.skipped = self.stalled = True
        except Unfinished as stop:
            raise unfinished(stop, self.learner, schedule) from None
        except (Failure, InputError):
            raise
        except Exception as error:
            if not self.puzzle:
                raise
            raise blame(error, f"on {brief(case)}") from error

    def next_case(self, cases: Iterator[Case]) -> Case:
        """The next case, or END. A puzzle's own dealer may never come back."""
        if self.puzzle:
            return self.learner.watchdog.run(OUR_CALL, next, cases, END)
        return next(cases, END)

    def neighbours(self, case: Case) -> Iterator[Case]:
        """The cases one step simpler, by the puzzle's shrinker."""
        try:
            yield from self.puzzle.simpler(case) if self.puzzle else ()
        except Exception as error:
            raise blame(error, f"while shrinking {brief(case)}") from error

    def tracked(self, cases: Iterable[Case], schedule: Schedule) -> Iterator[Case]:
        """The cases, with each pass recorded and shown, while there is time."""

        def news() -> str:
            size = f", now at size {schedule.size:,}" if schedule.size else ""
            return f"Checking: {count(schedule.tried.total(), 'case')} passed{size}…"

        rest = iter(cases)
        while (case := self.next_case(rest)) is not END:
            self.show(news)
            yield case
            (schedule.skipped if self.skipped else schedule.tried)[schedule.size] += 1
            if self.puzzle and monotonic() - self.started - self.learner.spent > OUR_SECONDS:
                self.stalled = True
            if self.stalled:
                return

    def find(
        self, trial: Trial, schedule: Schedule, shrink_trials: int = SHRINK_TRIALS
    ) -> Report | None:
        """The smallest failure that can be found, in words."""
        finder = Finder(partial(self.guarded, trial, schedule), shrink_trials=shrink_trials)
        if self.puzzle:
            finder.size, finder.neighbours = self.puzzle.size_of, self.neighbours
        report = finder.run(self.tracked(schedule, schedule))
        if report is None:
            return None
        if report.verdict == UNANSWERED or any(map(has_gap, self.functions)):
            return NOT_YET
        note = ""
        if report.verdict == INTERRUPTED:
            note = f"It had reached {brief(report.instance)}. Is there an endless loop?"
            if below := schedule.below():
                note += f"\nIf it is only slow, add max_size={below} to the check."
        elif not finder.final:
            report = finder.run(self.tracked(schedule.second_look(), schedule)) or report
            note = schedule.how_small(report.instance, finder.minimal)
            for _ in range(REPEATS):
                again = finder.attempt(report.instance)
                if finder.final or self.skipped:
                    break
                if not again or gist(again) != gist(report):
                    note = f"A second call went differently. {RANDOM}"
        cards = report.cards
        if self.puzzle and not cards and not report.plans:
            cards = self.puzzle.rows(report.instance)
        return adding(report, note, cards=cards, tried=schedule.tried.total() + 1)

    def passed(self, schedule: Schedule, headline: str = "") -> Report:
        """The verdict when nothing was found. It is a pass only if something was tried."""
        if not (tried := schedule.tried.total()):
            text = (
                "Nothing could be tried, so this is no pass. Even the smallest trees were too "
                "large or too slow to finish.\n"
                "Does every move bring the end nearer? Is size 1 small?"
            )
            return Report(UNTRIED, text)
        text = f"{headline or passed_cases(tried)}\n{self.covered(schedule)}"
        return Report(
            PASSED, text, tried=tried, subject=str(self.subject or ""), about=self.subject
        )

    def covered(self, schedule: Schedule) -> str:
        """The range of a pass."""
        text = schedule.covered(self.caution)
        return f"{text} The puzzle's own code is too slow for more." if self.stalled else text
