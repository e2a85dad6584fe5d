"""What an exercise is, and how its marker says what is wrong."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import wraps
from typing import Any, NamedTuple, NoReturn

from cardlib._engine.report import PASSED, TOO_MANY, WRONG_ANSWER, Failure, Subject, passed_cases
from cardlib._engine.rows import Row
from cardlib._engine.running.tracing import Enough
from cardlib._engine.wording import Function
from cardlib.check import Report, check_against


class Exercise(NamedTuple):
    """A marker gets the answers, in the form of `like`. It returns praise, or a check's report."""

    title: str
    marker: Callable[..., Any] | None = None  # None: the answer is the report of a check
    like: tuple[Any, ...] | None = None  # an example of each answer; None if they are functions
    subject: Subject | None = None  # of that report, if it is a pass
    why: str = ""  # the question to answer in words, after a pass


def reject(reason: str, cards: Sequence[Row] = ()) -> NoReturn:
    """End the marking with this reason."""
    raise Failure(WRONG_ANSWER, f"Not yet: {reason}", cards=cards)


def insist(condition: object, reason: str, cards: Sequence[Row] = ()) -> None:
    """Reject the answer, unless the condition holds."""
    if not condition:
        reject(reason, cards)


def insist_on_line(
    line: int,
    false: int,
    reasons: Mapping[int, str],
    otherwise: str,
    praise: str = "the hand is right",
) -> None:
    """A counterexample has passed: now the line of the proof that it breaks must be right too."""
    insist(line == false, f"{praise}. But {reasons.get(line, otherwise)}")


def first_slip(mine: Sequence[Any], right: Sequence[Any], things: str) -> int | None:
    """The first place at which two lists differ. They must be equally long."""
    insist(len(mine) == len(right), f"give {len(right)} {things}, not {len(mine)}.")
    return next((i for i in range(len(right)) if mine[i] != right[i]), None)


class Calls:
    """A tally of calls, with a number to beat."""

    def __init__(self, beat: int) -> None:
        self.beat, self.made = beat, 0

    def counting(self, function: Function) -> Function:
        """The function, with each call counted."""

        @wraps(function)
        def call(*arguments: Any, **options: Any) -> Any:
            self.made += 1
            if self.made >= self.beat:
                raise Enough
            return function(*arguments, **options)

        return call

    def verdict(
        self, right: Report, search: Callable[[], object], answer: object, things: str, advice: str
    ) -> Report:
        """Add to a pass the verdict on the size of some larger searches, whose answer is known."""

        def larger_tests() -> object:
            with suppress(Enough):
                return search()
            return answer

        found = check_against(lambda: answer, larger_tests, [()])
        if found.verdict != PASSED:
            return found
        if self.made >= self.beat:
            text = (
                "Not yet: your answers are right, but the larger tests take at least "
                f"{self.made:,} {things}. That is the number to beat.\n{advice}"
            )
            return Report(TOO_MANY, text, tried=right.tried)
        news = f"The larger tests take {self.made:,} {things}, which beats {self.beat:,}."
        return replace(right, text=f"{passed_cases(right.tried)}\n{news}")
