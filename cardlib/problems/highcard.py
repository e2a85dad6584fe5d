"""High Card Wins: Alice knows the order of Bob's cards, and wins all the rounds she can."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from cardlib._engine.input.errors import InputError
from cardlib._engine.input.numbers import read_numbers
from cardlib._engine.rows import Row
from cardlib._engine.wording import count
from cardlib.result import Result, mark, require
from cardlib.search import Rung

__all__ = [
    "LADDER",
    "Plan",
    "alice_cards",
    "cheapest_winners",
    "read",
    "solve",
    "spends_least",
    "verify",
    "wins_if_she_can",
]

Cards = tuple[int, ...]


def alice_cards(bob: Sequence[int]) -> list[int]:
    """The cards from 1 to 2N that Bob does not hold, low to high."""
    taken = bytearray(2 * len(bob) + 1)
    for card in bob:
        taken[card] = True
    return [card for card in range(1, len(taken)) if not taken[card]]


def cheapest_winners(bob: Sequence[int], alice: Sequence[int]) -> list[int]:
    """Beat Bob's cards, lowest first, each as cheaply as possible; dump the rest."""
    rounds = sorted(range(len(bob)), key=lambda i: bob[i])  # Bob's lowest card first
    winners: list[int] = []
    losers: list[int] = []
    for card in sorted(alice):
        target = bob[rounds[len(winners)]]  # his lowest card not yet beaten
        if card > target:
            winners.append(card)
        else:
            losers.append(card)
    plan = [0] * len(bob)
    for turn, card in zip(rounds, winners + losers):
        plan[turn] = card
    return plan


@dataclass(frozen=True, repr=False)
class Plan(Result):
    """The most rounds that Alice can win, and her card for each round, in Bob's order."""

    answer: int
    plan: Cards
    bob: Cards

    def headline(self) -> str:
        return f"Alice wins {self.answer:,} of {count(len(self.bob), 'round')}."

    def rows(self) -> list[Row]:
        won = [mark(a > b) for a, b in zip(self.plan, self.bob)]
        return [("Bob", self.bob), ("Alice", self.plan), ("", won)]

    def witness(self) -> dict[str, Any]:
        return {"plan": self.plan}


def solve(bob: str | Iterable[int]) -> Plan:
    """Alice's best plan against Bob's N cards. She holds the rest of 1 to 2N."""
    his = read(bob)
    plan = cheapest_winners(his, alice_cards(his))
    return Plan(sum(a > b for a, b in zip(plan, his)), tuple(plan), his)


def verify(bob: Any, plan: str | Iterable[int]) -> int:
    """The rounds that a plan wins. Raises ValueError unless it plays each of her cards once."""
    his, hers = read(bob), read_numbers(plan)
    require(sorted([*his, *hers]) == list(range(1, 2 * len(his) + 1)), "each card is played once")
    return len([turn for turn in range(len(his)) if hers[turn] > his[turn]])


# The ladder. A state is Bob's cards still to come and Alice's hand; a move is her next card.

State = tuple[Cards, Cards]


def first_state(bob: Any) -> State:
    """All of Bob's cards, and all of Alice's."""
    his = read(bob)
    return his, tuple(alice_cards(his))


def spends_least(state: State, card: int) -> bool:
    """No lower card of hers would give this round the same result."""
    bob, alice = state
    place = bisect_left(alice, card)
    others = chain(alice[place - 1 : place], alice)  # the card just below it usually settles it
    return not any(other < card and (other > bob[0]) == (card > bob[0]) for other in others)


def wins_if_she_can(state: State, card: int) -> bool:
    """The card wins this round, or none of her cards would."""
    bob, alice = state
    return card > bob[0] or max(alice) < bob[0]


EVERY_PAIRING = Rung(
    "every pairing",
    start=first_state,
    moves=lambda state: state[1],
    after=lambda state, card: (state[0][1:], tuple(c for c in state[1] if c != card)),
    points=lambda state, card: int(card > state[0][0]),
    finish=lambda state: None if state[0] else 0,
    rows=lambda state: [("Bob", state[0]), ("Alice", state[1])],
    maximise=True,
)
SPEND_LEAST = EVERY_PAIRING.with_rule("spend the least", spends_least)
GREEDY = SPEND_LEAST.with_rule("win if you can", wins_if_she_can)
LADDER = (EVERY_PAIRING, SPEND_LEAST, GREEDY)


# Input.


def fault(bob: Sequence[int]) -> tuple[int, str] | None:
    """The place of Bob's first impossible card, and what is wrong with it."""
    seen = bytearray(2 * len(bob) + 1)
    for i, card in enumerate(bob):
        if not 1 <= card < len(seen):
            return i, f"the card '{card}' is outside 1..{2 * len(bob)}"
        if seen[card]:
            return i, f"the card '{card}' is dealt twice"
        seen[card] = True
    return None


def read(bob: Any) -> Cards:
    """Bob's cards, typed or as Python values."""
    cards = read_numbers(bob)
    if found := fault(cards):
        reason = f"{found[1]} (Bob has {count(len(cards), 'card')})"
        raise InputError(reason, token=str(cards[found[0]]))
    return cards
