"""Test rows for lowering. The contest has up to 100 values, all below 20,000."""

from collections.abc import Iterator
from random import Random

from cardlib._engine.input.numbers import read_numbers, write_numbers
from cardlib._engine.puzzles.picks import up_and_down
from cardlib._engine.puzzles.puzzle import Puzzle, rows_of, shrink_numbers
from cardlib.problems.increasing import FROM_THE_RIGHT, LADDER, State, Values, lower, solve

MOST, LARGEST = 100, 19_999


def can_stay_positive(values: Values) -> bool:
    """Place i must hold at least i + 1, to leave room for positive values on its left."""
    return all(i < value <= LARGEST for i, value in enumerate(values))


def hard() -> Iterator[Values]:
    """Flat, rising, falling and jagged rows, at the extremes."""
    for n in (2, 3, 10, MOST):
        yield from ((n,) * n, (LARGEST,) * n, (LARGEST,) * (n - 1) + (n,))
        yield from (tuple(range(1, n + 1)), tuple(range(LARGEST, LARGEST - n, -1)))
        yield tuple(LARGEST if i % 2 else n for i in range(n))


def varied(n: int, rng: Random) -> Values:
    """A row whose values may lie close together or far apart."""
    spread = rng.choice([3, n, LARGEST - n])
    return tuple(rng.randint(i + 1, n + spread) for i in range(n))


def planted(rng: Random) -> Values:
    """A row made from its answer: values kept as they are, each with a staircase on its left."""
    n, gap, excess = rng.randint(3, rng.choice([6, 12, 26])), *rng.choices([1, 3, 12, 150], k=2)
    keep, new, row = rng.choice([0.1, 0.4, 0.8]), rng.randint(0, gap), []
    kept = True
    for i in range(n):
        new += rng.randint(1, gap) if kept else 1
        kept = i == n - 1 or rng.random() < keep
        row.append(new if kept else new + rng.randint(0, excess))
    return tuple(row)


def best_from(state: State) -> int:
    """The least that the open places must lose, when those on their right are chosen."""
    old, new = state
    rest = (*old[: len(old) - len(new)], *new[:1])
    return sum(rest) - sum(lower(rest))


def best_moves(state: State) -> list[int]:
    """The highest value that the next place may keep, if a place is open."""
    old, new = state
    return lower([old[-1 - len(new)], *new[:1]])[:1] if len(new) < len(old) else []


PUZZLE = Puzzle(
    "increasing",
    LADDER,
    random=lambda n, rng: tuple(rng.randint(n, n + 4) for _ in range(n)),
    read=read_numbers,
    write=write_numbers,
    rows=lambda values: [("values", values)],
    solve=solve,
    shrink=shrink_numbers,
    size=len,
    limit=MOST,
    every=lambda n: filter(can_stay_positive, rows_of(range(1, 7), n)),
    scope="with values from 1 to 6 that can stay positive",
    hard=hard,
    planted=planted,
    varied=varied,
    in_contest=can_stay_positive,
    rule_rung=FROM_THE_RIGHT,
    search_size=6,
    move_cards=lambda value: [value],
    best_from=best_from,
    best_moves=best_moves,
    backwards=True,
    picker=up_and_down,
)
