"""NWERC 2004, problem E, "Card Game Cheater": its format, and the usual mistakes."""

from collections.abc import Callable, Sequence
from functools import partial

from cardlib._engine.input.text import Words
from cardlib._engine.input.values import MAX_VALUES
from cardlib._engine.puzzles.contest import Contest, Layout, Mistake
from cardlib._engine.wording import count
from cardlib.cards import DECK, RANKS, Card, card_text, suited
from cardlib.problems.cheater import Game, strength, two_ended


def valued(value: Callable[[Card], int], game: Game) -> int:
    """The most points, if the cards had these strengths."""
    adam, eve = game
    return sum(hers > his for his, hers in two_ended(map(value, adam), map(value, eve)))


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


def parse(data: str | bytes) -> list[Game]:
    """The number of cases; for each, k, Adam's k cards and Eve's k cards."""
    words = Words(card_text(data))
    games = []
    for i in range(1, words.number("the number of cases", 0, MAX_VALUES) + 1):
        k = words.number(f"the number of cards in case {i}", 0, len(DECK) // 2)
        cards: list[Card] = []
        seen: set[Card] = set()
        while len(cards) < 2 * k:
            cards += suited(words.take(f"card {len(cards) + 1} of the {2 * k} in case {i}"), seen)
        if len(cards) > 2 * k:
            raise words.error(f"too many cards: case {i} promises {k} for each player")
        games.append((tuple(cards[:k]), tuple(cards[k:])))
    words.end(f"the {count(len(games), 'case')} promised")
    return games


def format_games(games: Sequence[Game]) -> str:
    """Games in the judge's format."""
    cases = (f"{len(adam)}\n{' '.join(adam)}\n{' '.join(eve)}\n" for adam, eve in games)
    return f"{len(games)}\n{''.join(cases)}"


CONTEST = Contest(
    parse,
    format_games,
    titles=["cardgamecheater"],
    fit_one_input=lambda games: len(games) <= 100,
    layout=Layout(plain=lambda game: tuple(tuple(sorted(hand, key=strength)) for hand in game)),
    mistakes=MISTAKES,
)
