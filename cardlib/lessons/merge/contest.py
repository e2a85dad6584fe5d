"""Luogu P6625: n, then n integers. And the usual mistakes."""

from collections.abc import Iterator
from itertools import accumulate, takewhile

from cardlib._engine.input.numbers import counted_numbers
from cardlib._engine.puzzles.contest import Contest, Mistake, format_numbers
from cardlib.problems.merge import Cards


def first_card_too(cards: Cards) -> int:
    return sum(max(0, pile) for pile in accumulate(cards))


def until_it_hurts(cards: Cards) -> int:
    return sum(takewhile(lambda pile: pile >= 0, list(accumulate(cards))[1:]))


def in_32_bits(cards: Cards) -> int:
    score = first_card_too(cards) - max(0, cards[0])
    return (score + 2**31) % 2**32 - 2**31


def long_rows() -> Iterator[Cards]:
    """Scores on both sides of 2**31. Each pile fits in 32 bits, so only the score matters."""
    return ((100_000 - n,) * n for n in range(50, 1000, 50))


MISTAKES = [
    Mistake("scores the first card alone", 3, "A bound, and a game that meets it", first_card_too),
    Mistake("stops at the first negative score", 3, "Tempting ideas", until_it_hurts),
    Mistake("keeps the score in 32 bits", 3, "How large can the score get?", in_32_bits, long_rows),
]


CONTEST = Contest(
    parse=lambda data: [tuple(counted_numbers(data)[0])],
    format=lambda cases: format_numbers(cases, " "),
    titles=["p6625"],
    mistakes=MISTAKES,
)
