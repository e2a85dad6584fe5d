"""Test rows for merging. The contest has up to 100,000 values, none beyond 100,000 either way."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from cardlib._engine.input.numbers import read_numbers, write_numbers
from cardlib._engine.puzzles.picks import up_and_down
from cardlib._engine.puzzles.puzzle import Puzzle, rows_of, shrink_numbers
from cardlib.problems.merge import EVERY_GAME, LADDER, Cards, best_game, solve

MOST = LARGEST = 100_000


def hard() -> Iterator[Cards]:
    """Extreme values, and prefix sums that dip, touch zero or outgrow 32 bits."""
    for n in (1, 2, 10, 300, MOST):
        yield from ((LARGEST,) * n, (-LARGEST,) * n, (0,) * n)
        yield tuple(LARGEST if i % 2 else -LARGEST for i in range(n))
        yield tuple(LARGEST if i > n // 3 else -LARGEST for i in range(n))


def varied(n: int, rng: Random) -> Cards:
    """A row of small values, or of large ones."""
    largest = rng.choice([3, 100, LARGEST])
    return tuple(rng.choices(range(-largest, largest + 1), k=n))


def planted(rng: Random) -> Cards:
    """A row made from its prefix sums, which stay above or below zero for long stretches."""
    largest, turn = rng.choice([1, 3, 10, 1000, LARGEST // 2]), rng.choice([0.1, 0.3, 0.6])
    sums, sign = [0], rng.choice([1, -1])
    for _ in range(rng.randint(3, rng.choice([8, 16, 39]))):
        sign = -sign if rng.random() < turn else sign
        sums.append(sign * rng.choice([0, 1, rng.randint(1, largest), rng.randint(1, largest)]))
    return tuple(b - a for a, b in pairwise(sums))


PUZZLE = Puzzle(
    "merge",
    LADDER,
    random=lambda n, rng: tuple(rng.randint(-7, 9) for _ in range(n)),
    read=read_numbers,
    write=write_numbers,
    rows=lambda cards: [("cards", cards)],
    solve=solve,
    shrink=shrink_numbers,
    size=len,
    limit=MOST,
    every=lambda n: rows_of([0, 1, -1, 2, -2], n),
    scope="with values from -2 to 2",
    hard=hard,
    planted=planted,
    varied=varied,
    rule_rung=EVERY_GAME,
    search_size=10,
    best_from=lambda cards: best_game(cards)[0],
    picker=up_and_down,
)
