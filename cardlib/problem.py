"""What a puzzle tells the command line, the widgets and the checker about itself."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, Any

from cardlib.result import Result, Row

if TYPE_CHECKING:
    from random import Random

    from cardlib.search import Rung

__all__: list[str] = []

Instance = Any  # one case of a problem, immutable: a hand, a row of numbers, two hands


@dataclass(frozen=True)
class Problem:
    """One puzzle. Every function here takes or gives instances, as `read` returns them."""

    name: str
    read: Callable[[Any], Instance]  # from typed text or Python values
    write: Callable[[Instance], str]  # to text that `read` accepts
    rows: Callable[[Instance], list[Row]]  # to cards for a picture
    size: Callable[[Instance], int]
    solve: Callable[[Instance], Result]
    ladder: Sequence["Rung"]

    parse: Callable[[str | bytes], list[Instance]]  # from the judge's format
    format: Callable[[Sequence[Instance]], str]  # to the judge's format

    arguments: Callable[[Instance], tuple[Any, ...]]  # fresh values for a learner's function
    contest_size: int  # the largest size that the contest allows
    small: Callable[[int], Iterable[Instance]]  # every instance of one size, within small_scope
    small_scope: str  # what `small` leaves out, as a phrase; empty if nothing
    hard: Callable[[], Iterable[Instance]]  # instances built to hurt
    random: Callable[[int, "Random"], Instance]  # an instance of one size
    smaller: Callable[[Instance], Iterable[Instance]]  # instances one step simpler
    fair: Callable[[Instance], bool] = lambda instance: True  # within the contest's promises?
    classroom: Callable[[int, "Random"], Instance] | None = None  # `random`, but easy to read


def one_fewer(row: Any) -> Iterator[Any]:
    """The row without a stretch of it: halves first, single items last, never all of it."""
    width = len(row) // 2
    while width:
        for start in range(0, len(row), width):
            yield row[:start] + row[start + width :]
        width //= 2


def simpler_numbers(row: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """The row with fewer values, or with values nearer to zero."""
    yield from one_fewer(row)
    if len(row) > 100:
        return
    if max(map(abs, row), default=0) > 1:
        yield tuple(int(value / 2) for value in row)
    for i, value in enumerate(row):
        step = value
        while step:
            yield (*row[:i], value - step, *row[i + 1 :])
            step = int(step / 2)


def rows_of(values: Iterable[int], n: int) -> list[tuple[int, ...]]:
    """Every row of n of these values, the plainest first."""
    return sorted(product(values, repeat=n), key=lambda row: sum(map(abs, row)))


def write_numbers(row: Iterable[int]) -> str:
    """Numbers as people type them."""
    return " ".join(map(str, row))


def format_numbers(cases: Sequence[Sequence[int]], between: str = "\n") -> str:
    """The judge format 'n, then n numbers', which holds one case."""
    (row,) = cases
    return f"{len(row)}\n{between.join(map(str, row))}\n"
