"""Dou Dizhu: the fewest plays that empty a hand."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from cardlib._engine.rows import Row, spaced
from cardlib._engine.wording import count
from cardlib.problems.doudizhu.ladder import (
    CONTEST,
    LADDER,
    STRAIGHTS_IN_ORDER,
    STRAIGHTS_ONLY,
    TABLE_GAME,
    loners,
    plays_needed,
    uses_lowest,
)
from cardlib.problems.doudizhu.referee import kind, verify
from cardlib.problems.doudizhu.rules import (
    DECK,
    RANKS,
    Hand,
    Play,
    crowded_hand,
    plays,
    random_hand,
    straights,
    without,
)
from cardlib.problems.doudizhu.sweep import best_plays
from cardlib.problems.doudizhu.typed import read
from cardlib.result import Result

__all__ = [
    "CONTEST",
    "DECK",
    "LADDER",
    "RANKS",
    "STRAIGHTS_IN_ORDER",
    "STRAIGHTS_ONLY",
    "TABLE_GAME",
    "Plays",
    "crowded_hand",
    "kind",
    "loners",
    "plays",
    "plays_needed",
    "random_hand",
    "read",
    "solve",
    "straights",
    "uses_lowest",
    "verify",
    "without",
]


@dataclass(frozen=True, repr=False)
class Plays(Result):
    """The fewest plays that empty the hand, and the plays themselves."""

    answer: int
    plays: tuple[Play, ...]
    hand: Hand

    def headline(self) -> str:
        return f"{count(len(self.hand), 'card')} in {count(self.answer, 'play')}."

    def rows(self) -> list[Row]:
        return [("hand", self.hand), ("plays", spaced(self.plays))]

    def witness(self) -> dict[str, Any]:
        return {"plays": self.plays, "hand": self.hand}


def solve(hand: str | Iterable[str] | Iterable[int]) -> Plays:
    """The fewest plays for any hand of 0 to 54 cards, such as '444888KKK'."""
    cards = read(hand)
    found = best_plays(cards)
    return Plays(len(found), tuple(found), cards)
