"""Count the census exactly.

Suits do not matter, so a hand is a count for each rank. For each choice of twos and jokers, one
array holds the fewest plays for all 5^12 counts of 3 to A.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cardlib._engine.files import write_whole
from cardlib.problems.doudizhu.census import COUNTS, WORST, Row, suitings
from cardlib.problems.doudizhu.leftovers import Shape, shape, table
from cardlib.problems.doudizhu.rules import CHAIN, Hand, Play, sort_hand, straights

ASIDES = ["2" * twos + jokers for twos in range(5) for jokers in ("", "B", "BR")]
PLAYS = 15  # a hand needs 0 to 14: at worst one play for each rank, and the rocket

Grid = NDArray[np.uint8]  # the fewest plays, with an axis for the count of each rank


def hands_over(ranks: str) -> list[Hand]:
    """Every hand made of these ranks, in the order of a grid's cells."""
    return list(map("".join, product(*([rank * n for n in range(5)] for rank in ranks))))


def halves(chain: str) -> tuple[list[Hand], list[Hand]]:
    """The low and the high parts of a hand: a grid's rows and columns, if it is laid flat."""
    return hands_over(chain[: len(chain) // 2]), hands_over(chain[len(chain) // 2 :])


def without_straights(chain: str, aside: Hand) -> Grid:
    """The grid as the table fills it. Parts of one shape are alike, so one stands for them all."""
    lows, highs = ([shape(part) for part in half] for half in halves(chain))
    (rows, row_of), (columns, column_of) = (
        np.unique(shapes, axis=0, return_inverse=True) for shapes in (lows, highs)
    )
    sums = (rows[:, None] + columns + shape(aside)).tolist()
    small = np.array([[table(Shape(*total)) for total in row] for row in sums], np.uint8)
    return small[:, column_of.ravel()].take(row_of.ravel(), axis=0).reshape((5,) * len(chain))


def allow_straights(grid: Grid, chain: str) -> None:
    """Improve the grid by each straight in turn. Their order does not matter."""
    every = list(straights(sort_hand(chain * 3)))
    # NumPy is slow on short runs of memory, which a straight on the last axes makes. So a straight
    # that is clear of the first axes waits until those have been turned round to the back.
    turn = len(chain) // 3
    for straight in every:
        if straight[0] in chain[:turn]:
            allow(grid, straight, chain.index(straight[0]))
    turned = grid.reshape(5**turn, -1).T.copy().reshape(grid.shape)
    for straight in every:
        if straight[0] not in chain[:turn]:
            allow(turned, straight, chain.index(straight[0]) - turn)
    grid.reshape(5**turn, -1)[:] = turned.reshape(-1, 5**turn).T


def allow(grid: Grid, straight: Play, axis: int) -> None:
    """Let a straight from this axis on be played any number of times: an unbounded knapsack."""
    width, others = straight.count(straight[0]), len(set(straight)) - 1
    skipped: list[slice | int] = [slice(None)] * axis
    for n in range(width, 5):  # upwards, so that the hand left may itself use this straight
        holding = grid[tuple(skipped + [n] + [slice(width, 5)] * others)]
        left = grid[tuple(skipped + [n - width] + [slice(5 - width)] * others)]
        np.minimum(holding, left + 1, out=holding)


def count(
    chain: str = CHAIN, progress: Callable[[Sequence[Hand]], Iterable[Hand]] = iter
) -> tuple[list[Row], dict[int, Hand]]:
    """The census of a deck with these ranks, twos and jokers; and a worst hand of each size."""
    hands = np.zeros((4 * len(chain) + 7, PLAYS), np.int64)  # by cards, then by plays
    examples: dict[tuple[int, int], Hand] = {}
    lows, highs = halves(chain)
    sizes = np.array([len(high) for high in highs])
    weights = np.array([suitings(high) for high in highs], float)  # exact: the sum is 2^24 at most
    span = len(highs[-1]) + 1
    for aside in progress(ASIDES):
        grid = without_straights(chain, aside)
        allow_straights(grid, chain)
        for low, row in zip(lows, grid.reshape(len(lows), -1)):
            cells = sizes * PLAYS + row
            found = np.bincount(cells, weights, span * PLAYS).astype(np.int64)
            so_far = hands[len(low + aside) :][:span].reshape(-1)
            for cell in np.flatnonzero((found > 0) & (so_far == 0)):
                hand = low + highs[np.argmax(cells == cell)] + aside
                examples[len(hand), int(cell) % PLAYS] = hand
            so_far += found * suitings(low + aside)
    rows = [Row(cards, plays, int(hands[cards, plays])) for cards, plays in sorted(examples)]
    return rows, {cards: examples[cards, plays] for cards, plays, _ in rows}  # the last is worst


def save(rows: list[Row], worst: dict[int, Hand], folder: Path) -> None:
    """Write the two files of a census."""
    most = {row.cards: row.plays for row in rows}
    write_rows(folder / COUNTS, [Row._fields, *rows])
    listed = [(cards, most[cards], hand) for cards, hand in worst.items()]
    write_rows(folder / WORST, [("cards", "plays", "hand"), *listed])


def write_rows(path: Path, rows: Iterable[Iterable[object]]) -> None:
    """Write a CSV file whole. No value here needs quotes."""
    write_whole(path, "".join(",".join(map(str, row)) + "\n" for row in rows).encode())
