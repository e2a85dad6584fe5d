"""USACO December 2015 Silver, "High Card Wins": N, then Bob's N cards."""

from cardlib._engine.input.numbers import counted_numbers
from cardlib._engine.input.text import error_at, nth_word
from cardlib._engine.puzzles.contest import Contest, Layout, format_numbers
from cardlib.problems.highcard import Cards, fault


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
)
