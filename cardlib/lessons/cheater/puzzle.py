"""Test games for the Card Game Cheater."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from random import Random

from cardlib._engine.puzzles.picks import Offer, swapping
from cardlib._engine.puzzles.puzzle import Puzzle
from cardlib._engine.rows import Face
from cardlib.cards import DECK, RANKS
from cardlib.lessons.highcard.puzzle import most_wins, planted_owners
from cardlib.problems import cheater
from cardlib.problems.cheater import CARD_OF, SUITS, Game, Pair, State

MOST = len(DECK) // 2
BY_STRENGTH = tuple(CARD_OF.values())


def every(k: int) -> Iterator[Game]:
    """Every game of one card each; beyond that, every split of the lowest cards of the deck."""
    if k == 1:
        yield from (((adam,), (eve,)) for adam, eve in permutations(BY_STRENGTH, 2))
        return
    for adam in combinations(BY_STRENGTH[: 2 * k], k):
        eve = tuple(card for card in BY_STRENGTH[: 2 * k] if card not in adam)
        yield from ((adam, eve), (adam[::-1], eve), (adam, eve[::-1]))


def hard() -> Iterator[Game]:
    """Equal ranks in every split of the suits, and decks cut into halves or alternate cards."""
    for suits in permutations(SUITS):
        for ranks in ("T", "9TJ", "KA", RANKS):
            adam, eve = ([r + s for r in ranks for s in half] for half in (suits[:2], suits[2:]))
            yield tuple(adam), tuple(eve)
    yield from permutations((BY_STRENGTH[:MOST], BY_STRENGTH[MOST:]))


def dealt(k: int, rng: Random) -> Game:
    """Two hands from one shuffled deck."""
    cards = rng.sample(DECK, 2 * k)
    return tuple(cards[:k]), tuple(cards[k:])


def shrink(game: Game) -> Iterator[Game]:
    """The game with one card taken from each player."""
    adam, eve = game
    for i in range(len(adam) if len(adam) > 1 else 0):
        for j in range(len(eve)):
            yield adam[:i] + adam[i + 1 :], eve[:j] + eve[j + 1 :]


def planted(rng: Random) -> Game:
    """A game with no card to spare, from a stretch of the deck in which ranks often tie."""
    k = rng.randint(2, rng.choice([4, 8, MOST]))
    span = min(len(DECK), 2 * k + rng.choice([0, 2, 8, len(DECK)]))
    low = rng.choice([0, len(DECK) - span, rng.randint(0, len(DECK) - span)])
    line = zip(sorted(rng.sample(range(low, low + span), 2 * k)), planted_owners(k, rng))
    hands: dict[bool, list[str]] = {True: [], False: []}
    for place, his in line:
        hands[his].append(BY_STRENGTH[place])
    return tuple(rng.sample(hands[True], k)), tuple(rng.sample(hands[False], k))


def best_moves(state: State) -> list[Pair]:
    """The pair that the two-ended rule makes."""
    return [cheater.pairings(state)[-1 if cheater.case(state) == 1 else 0]] if state[0] else []


def picker(game: Game, waiting: str | None) -> Offer:
    """Swap any two cards, of the hands or of the deck."""
    adam, eve = game
    rest = [card for card in DECK if card not in (*adam, *eve)]
    lines: dict[str, Sequence[Face]] = {"Adam": adam, "Eve": eve, "deck": rest[:26], "": rest[26:]}
    return swapping(lines, waiting, lambda rows: rows[:2])


PUZZLE = Puzzle(
    "cheater",
    cheater.LADDER,
    random=dealt,
    read=cheater.read,
    write=lambda game: " / ".join(" ".join(hand) for hand in game),
    rows=lambda game: [("Adam", game[0]), ("Eve", game[1])],
    solve=lambda game: cheater.solve(*game),
    shrink=shrink,
    size=lambda game: len(game[0]),
    largest=MOST,
    limit=MOST,
    every=every,
    scope="with sorted hands from the lowest cards of the deck",
    hard=hard,
    planted=planted,
    arguments=lambda game: (list(game[0]), list(game[1])),
    rule_rung=cheater.EVERY_PAIRING,
    search_size=6,
    move_cards=lambda pair: [CARD_OF[card] for card in pair],
    best_from=most_wins,
    best_moves=best_moves,
    any_order=True,
    picker=picker,
)
