"""Card Game Cheater: Eve knows Adam's row, and lays her cards opposite it to score most."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from cardlib._engine.input.errors import InputError
from cardlib._engine.input.text import WORD
from cardlib._engine.input.values import items
from cardlib._engine.rows import Row
from cardlib._engine.wording import count
from cardlib.cards import DECK, RANKS, Card, card_text, read_cards
from cardlib.result import Result, mark, require
from cardlib.search import Rung

__all__ = ["LADDER", "Pairing", "case", "read", "solve", "strength", "two_ended", "verify"]

Cards = tuple[Card, ...]
Game = tuple[Cards, Cards]  # Adam's row, Eve's hand

SUITS = "CDSH"  # low to high: here hearts beat spades


def strength(card: Card) -> int:
    """A number that is higher exactly when the card is: 2C is 8, AH is 59."""
    return 4 * (RANKS.index(card[0]) + 2) + SUITS.index(card[1])


def two_ended(adam: Iterable[int], eve: Iterable[int]) -> list[tuple[int, int]]:
    """Best on best if Eve wins; else worst on worst if she wins; else sacrifice."""
    his, hers = deque(sorted(adam)), deque(sorted(eve))
    pairs = []
    while his:
        if hers[-1] > his[-1]:
            pairs.append((his.pop(), hers.pop()))
        elif hers[0] > his[0]:
            pairs.append((his.popleft(), hers.popleft()))
        else:
            pairs.append((his.pop(), hers.popleft()))
    return pairs


CARD_OF = {strength(card): card for card in sorted(DECK, key=strength)}


@dataclass(frozen=True, repr=False)
class Pairing(Result):
    """The most points that Eve can score, and her card opposite each of Adam's."""

    answer: int
    plan: Cards
    adam: Cards

    def headline(self) -> str:
        return f"Eve scores {self.answer} of {count(len(self.adam), 'point')}."

    def rows(self) -> list[Row]:
        won = [mark(strength(e) > strength(a)) for a, e in zip(self.adam, self.plan)]
        return [("Adam", self.adam), ("Eve", self.plan), ("", won)]

    def witness(self) -> dict[str, Any]:
        return {"adam": self.adam, "plan": self.plan}


def solve(adam: str | Iterable[Card], eve: str | Iterable[Card] | None = None) -> Pairing:
    """Eve's best row. Give the two hands, or one text such as '5D TC / 4C 5H'."""
    his, hers = read(adam if eve is None else (adam, eve))
    reply = dict(two_ended(map(strength, his), map(strength, hers)))
    plan = tuple(CARD_OF[reply[strength(card)]] for card in his)
    return Pairing(sum(e > a for a, e in reply.items()), plan, his)


def verify(adam: Any, eve: Any, plan: Any) -> int:
    """The points that Eve's row scores. Raises ValueError unless it is made of her cards."""
    his, hers = read((adam, eve))
    _, row = read((his, plan))
    require(sorted(row) == sorted(hers), "Eve lays each of her cards once")

    def standing(card: Card) -> tuple[int, int]:
        return RANKS.index(card[0]), SUITS.index(card[1])

    return sum(standing(e) > standing(a) for a, e in zip(his, row))


# The ladder. A state is both hands as sorted strengths; a move pairs one card of each.

State = tuple[tuple[int, ...], tuple[int, ...]]
Pair = tuple[int, int]


def case(state: State) -> int:
    """Which case of the two-ended rule holds: 1, 2 or 3."""
    adam, eve = state
    if eve[-1] > adam[-1]:
        return 1
    return 2 if eve[0] > adam[0] else 3


def pairings(state: State) -> list[Pair]:
    """Every reply to one of Adam's cards. Any card would do: take the one the case is about."""
    adam, eve = state
    return [(adam[0] if case(state) == 2 else adam[-1], card) for card in eve]


def best_on_best(state: State, pair: Pair) -> bool:
    """In case 1, Eve plays her best card."""
    return case(state) != 1 or pair[1] == state[1][-1]


def worst_on_worst(state: State, pair: Pair) -> bool:
    """In case 2, Eve plays her worst card."""
    return case(state) != 2 or pair[1] == state[1][0]


def sacrifice(state: State, pair: Pair) -> bool:
    """In case 3, Eve plays her worst card."""
    return case(state) != 3 or pair[1] == state[1][0]


EVERY_PAIRING = Rung(
    "every pairing",
    start=lambda game: tuple(tuple(sorted(map(strength, hand))) for hand in read(game)),
    moves=pairings,
    after=lambda state, pair: tuple(tuple(c for c in hand if c not in pair) for hand in state),
    points=lambda state, pair: int(pair[1] > pair[0]),
    finish=lambda state: None if state[0] else 0,
    label=lambda pair: f"{CARD_OF[pair[1]]} on {CARD_OF[pair[0]]}",
    rows=lambda state: [(who, [CARD_OF[c] for c in h]) for who, h in zip(("Adam", "Eve"), state)],
    maximise=True,
)
BEST_ON_BEST = EVERY_PAIRING.with_rule("best beats best", best_on_best)
WORST_ON_WORST = BEST_ON_BEST.with_rule("worst beats worst", worst_on_worst)
GREEDY = WORST_ON_WORST.with_rule("sacrifice the worst", sacrifice)
LADDER = (EVERY_PAIRING, BEST_ON_BEST, WORST_ON_WORST, GREEDY)


# Input.


def read(game: Any) -> Game:
    """Adam's and Eve's cards: a pair of hands, or one text with '/' or a new line between."""
    if isinstance(game, str | bytes):
        text = card_text(game).strip()
        hands = re.split(r"[/|]|\bvs\b\.?", text, maxsplit=2)
        if len(hands) == 1:
            hands = re.split(r"\n\s*", text, maxsplit=2)
    else:
        hands = items(game, "hands", 52)
    if len(hands) != 2:
        raise InputError("expected Adam's cards and then Eve's, such as '5D TC / 4C 5H'")
    seen: set[Card] = set()
    adam, eve = (read_cards(WORD.finditer(card_text(hand)), seen) for hand in hands)
    if len(adam) != len(eve):
        raise InputError(f"Adam has {count(len(adam), 'card')}, but Eve has {len(eve)}")
    return adam, eve
