"""USACO December 2015 Silver, "High Card Wins": its format, and the usual mistakes."""

from collections import deque

from cardlib._engine.input.numbers import counted_numbers
from cardlib._engine.input.text import error_at, nth_word
from cardlib._engine.puzzles.contest import Contest, Layout, Mistake, format_numbers
from cardlib.problems.highcard import Cards, alice_cards, fault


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


def parse(data: str | bytes) -> list[Cards]:
    """N, then Bob's N cards."""
    cards, text = counted_numbers(data)
    if found := fault(cards):
        raise error_at(nth_word(text, found[0] + 1), found[1])
    return [tuple(cards)]


CONTEST = Contest(
    parse,
    format_numbers,
    titles=["highcardwins"],
    files=("highcard.in", "highcard.out"),
    layout=Layout(plain=lambda bob: tuple(sorted(bob))),
    mistakes=MISTAKES,
)
