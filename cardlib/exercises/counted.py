"""Count the calls that a learner's search makes, and stop it once it has made too many."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import wraps
from typing import Any

from cardlib.check import Report, check_against
from cardlib.check.report import PASSED, TOO_MANY
from cardlib.check.wording import Function
from cardlib.exercises.steps import Enough

__all__: list[str] = []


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

    def judge(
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
                f"{self.made:,} "
                f"{things}. That is the number to beat.\n{advice}"
            )
            return Report(TOO_MANY, text, tried=right.tried)
        news = f"The larger tests take {self.made:,} {things}, which beats {self.beat:,}."
        return replace(right, text=f"{right.text.splitlines()[0]}\n{news}")
