"""What an exercise is, and how its marker says what is wrong."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any, NamedTuple, NoReturn

from cardlib._engine.input.errors import InputError
from cardlib._engine.report import (
    INCONCLUSIVE,
    INTERRUPTED,
    PASSED,
    TOO_MANY,
    UNANSWERED,
    WRONG_ANSWER,
    Failure,
    Subject,
    passed_cases,
)
from cardlib._engine.rows import Row
from cardlib._engine.running.stubs import reachable
from cardlib._engine.running.tracing import Enough
from cardlib._engine.wording import Function, brief
from cardlib.check import Report, check_against
from cardlib.search import Rung, search

UNDECIDED = INCONCLUSIVE, INTERRUPTED, UNANSWERED  # verdicts to which a marker adds no advice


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


def insist_on_pass(report: Report) -> Report:
    """A pass, to go on with. Any other report ends the marking, as it is."""
    if report.verdict != PASSED:
        failure = Failure(report.verdict, report.text)
        failure.report = report
        raise failure
    return report


def has_case(report: Report) -> bool:
    """Is it a failure that a case shows?"""
    return report.instance is not None and report.verdict not in (PASSED, *UNDECIDED)


def of_subject(subject: Subject | None, report: object) -> Report:
    """The report of a check that the learner's cell ran. A pass must be about the right thing."""
    if not isinstance(report, Report) and not subject:
        raise InputError(f"expected the report of a check, such as check(...), not {brief(report)}")
    if not isinstance(report, Report) or (
        report.verdict == PASSED and subject not in (None, report.about)
    ):
        raise InputError("this is not the check for this exercise: keep the cell's last line")
    return report


def insist_on_line(
    line: int,
    false: int,
    last: int,
    reasons: Mapping[int, str],
    noun: str = "line",
    praise: str = "the hand is right",
) -> None:
    """A counterexample has passed: now the first line of the proof that it breaks must be right."""
    insist(1 <= line <= last, f"{praise}. But the {noun}s are numbered 1 to {last}.")
    otherwise = f"an earlier {noun} is already false."
    insist(line == false, f"{praise}. But {reasons.get(line, otherwise)}")


def insist_on_own_work(function: Function, why: str) -> None:
    """Neither the function nor a helper beside it may use or import anything of cardlib's."""
    found = reachable(function)
    names = [name for name, value in found.items() if is_ours(inspect.getmodule(value))]
    for helper in map(inspect.unwrap, filter(callable, [function, *found.values()])):
        named = getattr(getattr(helper, "__code__", None), "co_names", ())
        names += [name for name in named if name.partition(".")[0] == "cardlib"]
    if names or is_ours(inspect.getmodule(function)):
        used = f"`{names[0]}`" if names else "a function"
        reject(f"it is right, but it uses {used} from the library. {why}")


def is_ours(module: object) -> bool:
    return getattr(module, "__name__", "").partition(".")[0] == "cardlib"


def best_found(rung: Rung, hand: Any) -> Any:
    """What a search finds on a learner's hand. One that is cut short settles nothing."""
    if (run := search(rung, hand)).capped:
        text = "Our search cannot finish this hand, so there is no verdict. Try fewer cards."
        raise Failure(INCONCLUSIVE, text)
    return run.best


def first_slip(mine: Sequence[Any], right: Sequence[Any], things: str) -> int | None:
    """The first place at which two lists differ. They must be equally long."""
    insist(len(mine) == len(right), f"give {len(right)} {things}, not {len(mine)}.")
    return next((i for i in range(len(right)) if mine[i] != right[i]), None)


class Calls:
    """A tally of calls on some larger tests, with a number to beat."""

    def __init__(self, beat: int, things: str) -> None:
        self.beat, self.things, self.made = beat, things, 0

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
        self, right: Report, solve: Function, answers: Mapping[Any, Any], advice: str
    ) -> Report:
        """Add to a pass the verdict on the work that `solve` does on hands with known answers."""
        each: dict[Any, int] = {}  # by hand, since a check may make a call again

        @wraps(solve)
        def counted(hand: Any) -> Any:
            self.made = others = self.made - each.get(hand, 0)
            try:
                return solve(hand)
            except Enough:
                return answers[hand]
            finally:
                each[hand] = self.made - others

        found = check_against(lambda hand: answers[hand], counted, zip(answers))
        if found.verdict != PASSED:
            return found
        if self.made >= self.beat:
            text = (
                f"Not yet: the larger tests take at least {self.beat:,} {self.things}. "
                f"That is the number to beat.\n{advice}"
            )
            return Report(TOO_MANY, text, tried=right.tried)
        news = f"The larger tests take {self.made:,} {self.things}, which beats {self.beat:,}."
        return replace(right, text=f"{passed_cases(right.tried)}\n{news}")
