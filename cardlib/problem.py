"""What a puzzle tells the command line, the widgets and the checker about itself."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from numbers import Integral
from typing import TYPE_CHECKING, Any

from cardlib.result import Face, Result, Row

if TYPE_CHECKING:
    from random import Random

    from cardlib.search import Rung

__all__: list[str] = []

Instance = Any  # one case of a problem, immutable: a hand, a row of numbers, two hands


def an_integer(value: Any) -> int:
    """A returned integer, Python's or NumPy's, as an int."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError("an int")
    return int(value)


def printed_integer(line: str) -> int:
    """The one integer on a line of a program's output."""
    if not re.fullmatch(r"[+-]?[0-9]{1,40}", line):
        raise ValueError("expected one whole number")
    return int(line)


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

    # Marking a function or a program. The defaults suit one integer, and one case in an input.
    answers: Callable[[Instance], Sequence[Any]] | None = None  # if not just `solve`'s answer
    returned: Callable[[Any], Any] = an_integer  # to an answer; TypeError names what was wanted
    answer_cards: Callable[[Any], Sequence[Face]] | None = None  # if an answer is cards
    printed: Callable[[Instance, Any], str] = lambda instance, answer: str(answer)
    read_line: Callable[[str], Any] = printed_integer  # of output; ValueError if malformed
    one_input: Callable[[Sequence[Instance]], bool] = lambda cases: len(cases) == 1  # do they fit?
    gentle: Callable[[Instance], bool] = lambda instance: True  # fair to put under a time limit?

    # Marking a bound or a rule.
    bound_rung: "Rung | None" = None  # where a learner's bound goes, if not on the first rung
    rule_rung: "Rung | None" = None
    search_size: int = 6  # the largest size at which to search
    best_from: Callable[[Any], int | None] = lambda state: None  # if known without a search

    @property
    def dealer(self) -> Callable[[int, "Random"], Instance]:
        """What deals the instances that a learner will look at."""
        return self.classroom or self.random

    def simpler(self, instance: Instance) -> Iterable[Instance]:
        """The instances one step simpler that the contest allows."""
        return filter(self.fair, self.smaller(instance))

    def right_answers(self, instance: Instance) -> Sequence[Any]:
        """Every answer to accept, ours first."""
        return self.answers(instance) if self.answers else [self.solve(instance).answer]


def one_fewer(row: Any) -> Iterator[Any]:
    """The row without a stretch of it: halves first, single items last, never all of it."""
    width = len(row) // 2
    while width:
        for start in range(0, len(row), width):
            if not start or row[start - width : start] != row[start : start + width]:  # no repeat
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
