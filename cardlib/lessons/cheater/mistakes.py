"""Mistakes in the strength of a card, and in the pairing."""

from collections.abc import Callable
from functools import partial

from cardlib._engine.puzzles.contest import Mistake
from cardlib.cards import RANKS, Card
from cardlib.lessons.highcard.puzzle import most_wins
from cardlib.problems.cheater import Game, strength


def valued(value: Callable[[Card], int], game: Game) -> int:
    """The most points, if the cards had these strengths."""
    adam, eve = (sorted(map(value, hand)) for hand in game)
    return most_wins((adam, eve))


def always_shifts(game: Game) -> int:
    adam, eve = (sorted(map(strength, hand)) for hand in game)
    return sum(hers > his for his, hers in zip(adam, eve[1:] + eve[:1]))


bridge_suits = partial(valued, lambda card: 4 * RANKS.index(card[0]) + "CDHS".index(card[1]))
no_suits = partial(valued, lambda card: RANKS.index(card[0]))

MISTAKES = [
    Mistake("ranks spades above hearts", 5, "Tempting ideas", bridge_suits),
    Mistake("gives no point between equal ranks", 5, "Try it", no_suits),
    Mistake("always spends Eve's worst card on Adam's best", 5, "Tempting ideas", always_shifts),
]
