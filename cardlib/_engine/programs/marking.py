"""Run a program on a batch, and mark what it printed."""

import signal
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from cardlib._engine.input.errors import InputError, quote
from cardlib._engine.programs.inputs import Batch
from cardlib._engine.programs.process import OUTPUT_CAP, Outcome
from cardlib._engine.programs.program import Program
from cardlib._engine.programs.stopwatch import Late
from cardlib._engine.puzzles.contest import Contest
from cardlib._engine.puzzles.puzzle import Puzzle
from cardlib._engine.report import CRASH, MALFORMED, PASSED, TIME_OUT, WRONG_ANSWER, Report
from cardlib._engine.wording import count
from cardlib.problem import Instance

OUTPUT_KEPT = 10_000  # characters, in a report
TRIES = 3  # of one input, while pauses hide how long it took


class Untimed(Exception):
    """The machine was too busy, or was paused, so a run has no verdict."""


@dataclass
class Marker:
    """One program at one contest, and how each of its runs has gone."""

    puzzle: Puzzle
    contest: Contest
    program: Program
    seconds: float  # for one run
    reports: dict[Batch, Report] = field(default_factory=dict)
    last: Outcome = Outcome(0, "", "", False)  # of the latest run

    def run(self, batch: Batch, seconds: float | None = None) -> Report:
        """The verdict on one input, or Untimed."""
        for _ in range(TRIES):
            outcome = self.program.run(self.contest.write(batch), seconds or self.seconds)
            if outcome.late != Late.UNSEEN:
                break
        if outcome.late in (Late.UNSEEN, Late.HELD_UP) and not outcome.flooded:
            raise Untimed
        verdict, reason = self.mark(batch, outcome)
        text = f"{verdict.capitalize()}: {reason}"
        self.reports[batch] = Report(verdict, text, batch, got=outcome.output[:OUTPUT_KEPT])
        self.last = outcome
        return self.reports[batch]

    def instances(self, batch: Batch) -> list[Instance]:
        return list(map(self.contest.layout.meaning, batch))

    def expected(self, batch: Batch) -> str:
        """What a right program prints."""
        printed, answers = self.contest.printed, self.puzzle.right_answers
        return "".join(printed(case, answers(case)[0]) + "\n" for case in self.instances(batch))

    def read(self, output: str) -> list[Any]:
        """The value on each line that is not blank."""
        values = []
        for line in filter(None, map(str.strip, output.splitlines())):
            try:
                values.append(self.contest.read_line(line))
            except InputError as error:
                raise InputError(f"in the line {quote(line)}: {error.reason}.") from None
        return values

    def lines(self, instance: Instance, answer: Any) -> list[Any]:
        """The values that a program prints to give this answer."""
        return self.read(self.contest.printed(instance, answer))

    def mark(self, batch: Batch, outcome: Outcome) -> tuple[str, str]:
        """The verdict and its reason."""
        if outcome.flooded:
            return MALFORMED, f"the program printed more than {OUTPUT_CAP:,} bytes."
        if outcome.late:
            did = "slept or waited" if outcome.late == Late.WAITING else "computed"
            return TIME_OUT, f"the program {did} for too long. To allow more, use --time-limit."
        if outcome.status:
            return CRASH, f"the program {ending(outcome.status)}.{last_words(outcome.errors)}"
        try:
            got = self.read(outcome.output)
        except InputError as error:
            return MALFORMED, error.reason
        cases = self.instances(batch)
        right = [[self.lines(case, a) for a in self.puzzle.right_answers(case)] for case in cases]
        each = len(right[0][0])
        if len(got) != each * len(batch):
            return MALFORMED, f"expected {count(each * len(batch), 'line')}, got {len(got)}."
        for i, answers in enumerate(right):
            if got[i * each : (i + 1) * each] not in answers:
                where = f"in case {i + 1} of {len(batch)}" if len(batch) > 1 else "on this input"
                return WRONG_ANSWER, f"the program is wrong {where}."
        return PASSED, ""


FRAME_LINES, MOST_LINES, MOST_COLUMNS = 3, 20, 240

BAD_ADDRESS = "often an index out of range, or recursion that goes too deep"
CAUSES = {  # by status: a signal's number below zero, or what Windows gives in its place
    -signal.SIGSEGV: BAD_ADDRESS,
    -signal.SIGFPE: "often a division by zero",
    0xC0000005: BAD_ADDRESS,
    0xC0000094: "a division by zero",
    0xC00000FD: "a stack overflow",
}


def printable(text: str) -> str:
    """A program's text, with nothing in it that could steer the terminal."""
    return "".join(c if c.isprintable() else "?" for c in text.expandtabs(4))


def ending(status: int) -> str:
    """How a program died, in words."""
    how = f"ended with exit status {status}"
    if -status in signal.valid_signals():
        how = f"was killed by signal {-status} ({signal.strsignal(-status)})"
    return f"{how}: {CAUSES[status]}" if status in CAUSES else how


def last_words(errors: str) -> str:
    """The end of standard error, less the middle of each indented block.

    Such a block is a stack. Java gives the cause above it, and Python below.
    """
    lines = []
    for indented, group in groupby(filter(str.strip, errors.splitlines()), lambda s: s[0] in " \t"):
        block = list(group)
        if indented and len(block) > 2 * FRAME_LINES + 1:
            block[FRAME_LINES:-FRAME_LINES] = ["    ..."]
        lines += block
    shown = "".join(f"\n  {printable(line[:MOST_COLUMNS])}" for line in lines[-MOST_LINES:])
    return shown and f"\nIt said:{shown}"
