"""Merge the leftmost cards into their sum, and score that sum, as often as it pays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

from cardlib._engine.input.numbers import read_numbers
from cardlib._engine.rows import Row, spaced
from cardlib._engine.wording import count
from cardlib.result import Result, require
from cardlib.search import Rung

__all__ = ["LADDER", "Merges", "best_game", "gains", "merged", "skips_no_gain", "solve", "verify"]

Cards = tuple[int, ...]


def best_game(cards: Sequence[int]) -> tuple[int, list[int]]:
    """Take each positive prefix sum but the first: the score, and the end points."""
    score, ends = 0, []
    for end, prefix in enumerate(accumulate(cards), start=1):
        if end >= 2 and prefix > 0:
            score += prefix
            ends.append(end)
    return score, ends


@dataclass(frozen=True, repr=False)
class Merges(Result):
    """The best score, and how many cards each move merges."""

    answer: int
    merges: tuple[int, ...]
    cards: Cards

    def headline(self) -> str:
        return f"Score {self.answer:,} in {count(len(self.merges), 'merge')}."

    def rows(self) -> list[Row]:
        rows: list[Row] = [("cards", self.cards)]
        pile, used = self.cards[:1], 1
        for k in self.merges[:MOST_SHOWN]:
            taken = pile + self.cards[used : used + k - 1]
            pile, used = (sum(taken),), used + k - 1
            rest = self.cards[used:]
            rows.append((f"merge {k}, for {pile[0]:,}", spaced(filter(None, [pile, rest]))))
        if len(self.merges) > MOST_SHOWN:
            rows.append((f"and {len(self.merges) - MOST_SHOWN:,} more", ()))
        return rows

    def witness(self) -> dict[str, Any]:
        return {"merges": self.merges}


MOST_SHOWN = 8  # merges drawn or printed


def solve(cards: str | Iterable[int]) -> Merges:
    """The game with the highest score."""
    row = read_numbers(cards)
    score, ends = best_game(row)
    return Merges(score, tuple(b - a + 1 for a, b in pairwise([1, *ends])), row)


def verify(cards: Any, merges: str | Iterable[int]) -> int:
    """The score of a game, played move by move. Raises ValueError at an illegal move."""
    stack, score = list(reversed(read_numbers(cards))), 0
    for k in read_numbers(merges):
        require(2 <= k <= len(stack), "a move merges from two cards up to all that are left")
        stack.append(sum(stack.pop() for _ in range(k)))
        score += stack[-1]
    return score


# The ladder. A state is the row of cards; a move is how many to merge. We may stop anywhere,
# so every node is a whole game.


def merged(cards: Cards, k: int) -> Cards:
    """The row after merging its leftmost k cards."""
    return (sum(cards[:k]), *cards[k:])


def gains(cards: Cards, k: int) -> bool:
    """The merge scores more than nothing."""
    return sum(cards[:k]) > 0


def skips_no_gain(cards: Cards, k: int) -> bool:
    """No shorter merge would have gained."""
    return not any(gains(cards, shorter) for shorter in range(2, k))


EVERY_GAME = Rung(
    "every game",
    start=read_numbers,
    moves=lambda cards: range(2, len(cards) + 1),
    after=merged,
    points=lambda cards, k: sum(cards[:k]),
    finish=lambda cards: 0,
    label=lambda k: f"merge {k}",
    rows=lambda cards: [("cards", cards)],
    maximise=True,
)
ONLY_GAINS = EVERY_GAME.with_rule("take only gains", gains)
GREEDY = ONLY_GAINS.with_rule("skip no gain", skips_no_gain)
LADDER = (EVERY_GAME, ONLY_GAINS, GREEDY)
