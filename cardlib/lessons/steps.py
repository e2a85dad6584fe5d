"""Count a function's steps, so that its work can be judged with no clock."""

import builtins
from collections import Counter
from collections.abc import Callable, Sized
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import wraps
from operator import length_hint
from threading import get_ident
from typing import Any

from cardlib._engine.marking import UNDECIDED, insist_on_pass
from cardlib._engine.report import INCONCLUSIVE, PASSED, Failure
from cardlib._engine.running.console import swapped
from cardlib._engine.running.tracing import Enough, at_each_built_in, at_each_line
from cardlib._engine.wording import Function
from cardlib.check import Report, check_against

Work = Counter[str]  # steps of each kind
LINES, COMPARISONS = "lines", "comparisons"
SCANS, SORTS = "steps of built-in functions", "steps of sorting"

SECONDS = 100.0  # for a check of one counted call, which runs many times slower than a plain one
UNCOUNTED = (
    "Your answers are right, but we could not count your steps, so there is no verdict.\n"
    "Run the cell again. To count them, we pass numbers whose type is a subclass of int."
)


def counted_ints(work: Work) -> type[int]:
    """A kind of int that counts its comparisons, even those that C code makes. So do its sums."""

    def comparing(method: Function) -> Function:
        def compare(self: int, other: Any) -> Any:
            work[COMPARISONS] += 1
            return method(self, other)

        return compare

    def keeping(method: Function) -> Function:
        return lambda *both: kind(n) if type(n := method(*both)) is int else n

    ways = dict.fromkeys(["lt", "le", "gt", "ge", "eq", "ne"], comparing)
    ways |= dict.fromkeys(["add", "radd", "sub", "rsub", "mul", "rmul", "neg"], keeping)
    methods = {f"__{name}__": way(getattr(int, f"__{name}__")) for name, way in ways.items()}
    kind = type("int", (int,), methods | {"__hash__": int.__hash__})
    return kind


class Steps:
    """The lines and comparisons of one call. Past `most` of them, the call is stopped."""

    def __init__(self, most: int) -> None:
        self.most, self.work = most, Work()

    def count_line(self) -> None:
        self.work[LINES] += 1
        if self.work[LINES] + self.work[COMPARISONS] > self.most:
            raise Enough

    def run(self, function: Function, *arguments: Any) -> None:
        """Make the call, in whichever thread the check uses."""
        with suppress(Enough), at_each_line(self.count_line, skipped_file=__file__):
            function(*arguments)

    def taken(self, function: Function, argument: str | list[int]) -> Work:
        """The steps of a call. One that fails ends the marking, as it would if not counted."""
        card = counted_ints(self.work)

        def counted(given: Any) -> None:
            self.work.clear()
            self.run(function, [*map(card, given)] if isinstance(given, list) else given)

        def ends(call: Function, **limit: float) -> Report:
            @wraps(function)
            def ended(given: Any) -> bool:
                call(given)
                return True

            return replace(check_against(lambda _: True, ended, [(argument,)], **limit), cards=())

        if (report := ends(counted, seconds=SECONDS)).verdict != PASSED:
            insist_on_pass(report if report.verdict in UNDECIDED else ends(function))
            raise Failure(INCONCLUSIVE, UNCOUNTED)
        return self.work


class AllSteps(Steps):
    """Also the items that built-in functions go through or sort, whatever their type."""

    def __init__(self, most: int, cards: int) -> None:
        super().__init__(most)
        self.halvings = cards.bit_length()
        self.thread: int | None = None  # that is making the counted call

    def note(self, called: Any) -> None:
        """Charge for a method that sorts, or for one turn of a heap or a binary search."""
        if called.__name__ in ("sort", "argsort"):
            self.work[SORTS] += sorting(length_hint(called.__self__))
        elif called.__module__ in ("_heapq", "_bisect"):
            self.work[SORTS] += self.halvings

    def run(self, function: Function, *arguments: Any) -> None:
        self.thread = get_ident()
        with at_each_built_in(self.note):
            super().run(function, *arguments)
        self.thread = None

    def charged(self, function: Function, kind: str, cost: Callable[[int], int]) -> Function:
        """A built-in function that charges for its items, but only within the counted call."""

        def call(*arguments: Any, **options: Any) -> Any:
            if len(arguments) == 1 and get_ident() == self.thread:
                if kind == SORTS:
                    arguments = (list(arguments[0]),)
                if isinstance(arguments[0], Sized):
                    self.work[kind] += cost(len(arguments[0]))
            return function(*arguments, **options)

        return call

    def taken(self, function: Function, argument: str | list[int]) -> Work:
        names = vars(builtins)
        with ExitStack() as stack:
            stack.enter_context(swapped(names, "sorted", self.charged(sorted, SORTS, sorting)))
            for name in "min", "max", "sum", "any", "all":
                stack.enter_context(swapped(names, name, self.charged(names[name], SCANS, int)))
            return super().taken(function, argument)


def sorting(n: int) -> int:
    """The steps that a sort of n items takes."""
    return n * n.bit_length()
