"""Two greedy rules that waste good cards."""

from collections import deque

from cardlib._engine.puzzles.contest import Mistake
from cardlib.problems.highcard import Cards, alice_cards


def like_against_like(bob: Cards) -> int:
    return sum(hers > his for hers, his in zip(alice_cards(bob), sorted(bob)))


def highest_first(bob: Cards) -> int:
    return sum(hers > his for hers, his in zip(reversed(alice_cards(bob)), bob))


def make_sure(bob: Cards) -> int:
    """Win with the highest card, or else throw away the lowest."""
    alice = deque(alice_cards(bob))
    return sum((alice.pop() if alice[-1] > his else alice.popleft()) > his for his in bob)


MISTAKES = [
    Mistake("sorts both hands and pairs them by place", 4, "Tempting ideas", like_against_like),
    Mistake("always plays the highest card", 4, "Tempting ideas", highest_first),
    Mistake("wins with the highest card, where less would do", 4, "Tempting ideas", make_sure),
]
