"""Count a function's steps, so that its growth can be judged with no clock."""

import builtins
from collections import Counter
from collections.abc import Callable, Iterator, Sized
from contextlib import ExitStack, contextmanager
from typing import Any

from cardlib._engine.running.console import swapped
from cardlib._engine.running.tracing import Enough, at_each_line

Work = Counter[str]  # steps of each kind

COMPARISONS = ("__lt__", "__le__", "__gt__", "__ge__", "__eq__", "__ne__")


def counted_ints(work: Work) -> type[int]:
    """A kind of int that counts its comparisons, even those that C code makes."""

    def counting(name: str) -> Callable[[int, Any], Any]:
        def compare(self: int, other: Any) -> Any:
            work["comparisons"] += 1
            return getattr(int, name)(self, other)

        return compare

    methods = {name: counting(name) for name in COMPARISONS}
    return type("int", (int,), methods | {"__hash__": int.__hash__})


@contextmanager
def counting(work: Work, most: int) -> Iterator[None]:
    """Count lines, and the items that built-in functions go through. Past `most`, raise Enough."""

    def count_line() -> None:
        work["lines"] += 1
        if work["lines"] + work["comparisons"] > most:
            raise Enough

    def charged(function: Callable[..., Any], cost: Callable[[int], int]) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            if function is real_sorted and arguments:
                arguments = (list(arguments[0]),)
            if len(arguments) == 1 and isinstance(arguments[0], Sized):
                work["steps of built-in functions"] += cost(len(arguments[0]))
            return function(*arguments, **options)

        return call

    real_sorted = sorted
    costs: dict[str, Callable[[int], int]] = dict.fromkeys(["min", "max", "sum", "any", "all"], int)
    costs["sorted"] = lambda n: n * n.bit_length()
    with ExitStack() as stack:
        for name, cost in costs.items():
            counted = charged(getattr(builtins, name), cost)
            stack.enter_context(swapped(vars(builtins), name, counted))
        with at_each_line(count_line, skipped_file=__file__):
            yield
