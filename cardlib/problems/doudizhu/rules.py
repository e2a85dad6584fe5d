"""The rules of Dou Dizhu: what a hand is, how one is dealt, and which plays it allows."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from random import Random

from cardlib._engine.input.errors import InputError
from cardlib._engine.input.values import seeded

__all__ = ["CHAIN"]

Hand = str  # one letter a card, low to high: "444888KKK"
Play = str  # the main cards first, then the kickers: "KKK8"

RANKS = "3456789TJQKA2BR"  # B is the small (black) joker, R the big (red) one
CHAIN = RANKS[:12]  # straights stay within 3..A
SHORTEST = {1: 5, 2: 3, 3: 2}  # cards per rank in a straight: the fewest ranks it may span
DECK = "".join(rank * 4 for rank in RANKS[:13]) + "BR"


def sort_hand(cards: Iterable[str]) -> Hand:
    """The cards from low to high."""
    return "".join(sorted(cards, key=RANKS.index))


def without(hand: Hand, play: Play) -> Hand:
    """The hand that is left after a play."""
    for card in play:
        hand = hand.replace(card, "", 1)
    return hand


def straights(hand: Hand) -> Iterator[Play]:
    """Every straight, pair straight and triple straight in the hand."""
    for width, shortest in SHORTEST.items():
        run = ""
        for rank in CHAIN:
            run = run + rank * width if rank * width in hand else ""
            for start in range(0, len(run) - width * shortest + 1, width):
                yield run[start:]


def carriers(hand: Hand) -> Iterator[Play]:
    """Every triple or four in the hand, with every choice of kickers."""
    ranks = list(dict.fromkeys(hand))
    for main in (rank for rank in ranks if rank * 3 in hand):
        singles = [rank for rank in ranks if rank != main]
        pairs = [rank * 2 for rank in singles if rank * 2 in hand]
        yield from (main * 3 + kicker for kicker in singles + pairs)
        if main * 4 in hand:
            twos = [a + b for kind in (singles, pairs) for a, b in combinations(kind, 2)]
            fours = [pair * 2 for pair in pairs if pair * 2 in hand]
            yield from (main * 4 + kickers for kickers in twos + pairs + fours)


@lru_cache(maxsize=4096)
def plays(hand: Hand) -> tuple[Play, ...]:
    """Every play that the hand allows, each set of cards once."""
    groups = [rank * n for rank in dict.fromkeys(hand) for n in range(1, hand.count(rank) + 1)]
    rocket = ["BR"] if "BR" in hand else []
    # 33337777 is one play, whichever four carries the other.
    carried = [play for play in carriers(hand) if not _repeats(play)]
    return (*groups, *rocket, *carried, *straights(hand))


def _repeats(play: Play) -> bool:
    return len(play) == 8 and play[4] == play[7] and RANKS.index(play[4]) < RANKS.index(play[0])


def _rng(n: int, seed: int | Random | None) -> Random:
    if not 0 <= n <= len(DECK):
        raise InputError(f"cannot deal {n} cards from a deck of {len(DECK)}")
    return seeded(seed)


def random_hand(n: int, seed: int | Random | None = None) -> Hand:
    """n cards from a shuffled deck."""
    return sort_hand(_rng(n, seed).sample(DECK, n))


def crowded_hand(n: int, seed: int | Random | None = None) -> Hand:
    """n cards from the jokers and only n // 4 + 1 ranks, so full of triples and fours."""
    rng = _rng(n, seed)
    ranks = rng.sample(RANKS[:13], min(13, n // 4 + 1))
    return sort_hand(rng.sample("".join(ranks) * 4 + "BR", n))
