"""Card Game Cheater: Eve knows Adam's row, and lays her cards opposite it to score most."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from random import Random
from typing import Any

from cardlib.cards import DECK, RANKS, Card, card_text, read_cards, suited
from cardlib.problem import Problem
from cardlib.reading import MAX_VALUES, WORD, InputError, Words, items
from cardlib.result import Result, Row, count, mark, require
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
    (his, hers), (_, row) = read((adam, eve)), read((adam, plan))
    require(sorted(row) == sorted(hers), "Eve lays each of her cards once")
    return sum(
        RANKS.index(e[0]) > RANKS.index(a[0]) if e[0] != a[0] else e[1] in SUITS.partition(a[1])[2]
        for a, e in zip(his, row)
    )


# The ladder. A state is both hands as sorted strengths; a move pairs one card of each.

State = tuple[tuple[int, ...], tuple[int, ...]]
Pair = tuple[int, int]


def case(state: State) -> int:
    """Which case of the two-ended rule holds: 1, 2 or 3."""
    adam, eve = state
    return 1 if eve[-1] > adam[-1] else 2 if eve[0] > adam[0] else 3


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


# Input and output.

MOST = 26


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


def parse(data: str | bytes) -> list[Game]:
    """The number of cases; for each, k, Adam's k cards and Eve's k cards."""
    words = Words(card_text(data))
    games = []
    for i in range(1, words.number("the number of cases", 0, MAX_VALUES) + 1):
        k = words.number(f"the number of cards in case {i}", 0, MOST)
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


# Instances for the checker.

BY_STRENGTH = tuple(CARD_OF.values())


def small(k: int) -> Iterator[Game]:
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


def random_game(k: int, rng: Random) -> Game:
    """Two hands from one shuffled deck."""
    cards = rng.sample(DECK, 2 * k)
    return tuple(cards[:k]), tuple(cards[k:])


def smaller(game: Game) -> Iterator[Game]:
    """The game with one card taken from each player."""
    adam, eve = game
    for i in range(len(adam) if len(adam) > 1 else 0):
        for j in range(len(eve)):
            yield adam[:i] + adam[i + 1 :], eve[:j] + eve[j + 1 :]


PROBLEM = Problem(
    "cheater",
    read=read,
    write=lambda game: " / ".join(" ".join(hand) for hand in game),
    rows=lambda game: [("Adam", game[0]), ("Eve", game[1])],
    size=lambda game: len(game[0]),
    solve=lambda game: solve(*game),
    ladder=LADDER,
    parse=parse,
    format=format_games,
    arguments=lambda game: (list(game[0]), list(game[1])),
    contest_size=MOST,
    small=small,
    small_scope="with sorted hands from the lowest cards of the deck",
    hard=hard,
    random=random_game,
    smaller=smaller,
    one_input=lambda games: len(games) <= 100,
)
