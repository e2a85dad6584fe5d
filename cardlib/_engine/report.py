"""What a check found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from cardlib._engine.puzzles.puzzle import Judge
from cardlib._engine.rows import Played, Row
from cardlib._engine.running.console import shell
from cardlib.problem import Instance
from cardlib.result import Shown

PASSED, UNANSWERED, INTERRUPTED = "passed", "unanswered", "interrupted"
WRONG_ANSWER, WRONG_TYPE, ERROR = "wrong answer", "wrong type", "error"
UNSAFE, INADMISSIBLE = "loses the optimum", "not admissible"
TIME_OUT, TOO_SLOW, ERRATIC = "time-out", "too slow", "not repeatable"
NO_PLAN, WORSE, TOO_LARGE, NO_NEARER = "not a plan", "worse", "too large a change", "no nearer"
FALSE_START, FALSE_CLAIM = "false at the start", "false after a step"
WEAK_STEP, WEAK_END = "too weak for the step", "too weak for the end"
TOO_MANY = "too many nodes"
NOT_GREEDY, NOT_MET = "not greedy", "not met"
CRASH, MALFORMED, UNTRIED = "crash", "malformed output", "nothing tried"


@dataclass(frozen=True, repr=False)
class Report(Shown):
    """A verdict; and after a failure, the instance, the right answer and the answer given."""

    verdict: str
    text: str
    instance: Any = None
    expected: Any = None
    got: Any = None
    tried: int = 0  # cases, up to and including the first that failed
    cards: Sequence[Row] = ()
    nodes: Mapping[str, int] = field(default_factory=dict)  # by rung, if a bound or rule passed
    plans: Sequence[Played] = ()  # drawn under the cards
    subject: str = ""  # of a pass: the puzzle, and for a proof its rung

    def headline(self) -> str:
        return self.text

    def rows(self) -> list[Row]:
        return list(self.cards)

    def played(self) -> Sequence[Played]:
        return self.plans

    def require(self) -> None:
        """Show the report, and raise AssertionError unless it is a pass: for a marked cell."""
        if shell():
            from IPython.display import display

            display(self)
        if self.verdict != PASSED:
            raise NotPassed(self)


class NotPassed(AssertionError):
    """Holds a report that had to be a pass."""

    def _render_traceback_(self) -> list[str]:
        return [f"No marks yet: {self.args[0].verdict}."]  # a notebook has shown the rest


class Failure(Exception):
    """Raised by a trial, to say what went wrong with one case. A final one is not shrunk."""

    def __init__(self, verdict: str, text: str, *, final: bool = False, **details: Any) -> None:
        super().__init__(text)
        self.report, self.final = Report(verdict, text, **details), final


NOT_YET = Report(UNANSWERED, "Not answered yet. Replace the ... with your own, and run it again.")

MOST_ROWS, MOST_CARDS = 4, 52  # of a witness that is worth drawing


def witness(judge: Judge, instance: Instance) -> list[Row]:
    """The input, and under it an optimal solution, unless that is too large to take in."""
    if judge.size(instance) > MOST_CARDS:
        return judge.problem.rows(instance)
    given, *solution = judge.solved(instance).rows()
    rows = [given, *((label and f"best: {label}", faces) for label, faces in solution)]
    return rows if len(rows) <= MOST_ROWS else [*rows[: MOST_ROWS - 1], ("and so on", ())]
