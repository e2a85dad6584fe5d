"""Listing and shrinking rows of cards or numbers."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any


def one_fewer(row: Any) -> Iterator[Any]:
    """The row without a stretch of it: halves first, single items last, never all of it."""
    width = len(row) // 2
    while width:
        for start in range(0, len(row), width):
            if not start or row[start - width : start] != row[start : start + width]:  # no repeat
                yield row[:start] + row[start + width :]
        width //= 2


def shrink_numbers(row: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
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
