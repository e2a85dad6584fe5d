"""Dou Dizhu hands to experiment on: random, crowded, small, and built to hurt."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product
from random import Random

from cardlib.problem import one_fewer
from cardlib.problems.doudizhu.rules import (
    CHAIN,
    DECK,
    RANKS,
    Hand,
    plays,
    sort_hand,
    without,
)
from cardlib.reading import InputError

__all__: list[str] = []

CONTEST_SIZE = 23


def _rng(n: int, seed: int | Random | None) -> Random:
    if not 0 <= n <= len(DECK):
        raise InputError(f"cannot deal {n} cards from a deck of {len(DECK)}")
    return seed if isinstance(seed, Random) else Random(seed)


def random_hand(n: int, seed: int | Random | None = None) -> Hand:
    """n cards from a shuffled deck."""
    return sort_hand(_rng(n, seed).sample(DECK, n))


def crowded_hand(n: int, seed: int | Random | None = None) -> Hand:
    """n cards from the jokers and only n // 4 + 1 ranks, so full of triples and fours."""
    rng = _rng(n, seed)
    ranks = rng.sample(RANKS[:13], min(13, n // 4 + 1))
    return sort_hand(rng.sample("".join(ranks) * 4 + "BR", n))


def any_hand(n: int, rng: Random) -> Hand:
    """Mostly a random hand, and now and then a crowded one."""
    return crowded_hand(n, rng) if rng.random() < 0.2 else random_hand(n, rng)


def smaller(hand: Hand) -> Iterator[Hand]:
    """The hand without some neighbouring cards, or without one play."""
    yield from one_fewer(hand)
    yield from (without(hand, play) for play in plays(hand) if len(play) < len(hand))


def one_input(hands: Sequence[Hand]) -> bool:
    """The contest's tests hold hands of one size: 100 at most, or 10 above 15 cards."""
    return len(set(map(len, hands))) == 1 and len(hands) <= (100 if len(hands[0]) <= 15 else 10)


def gentle(hand: Hand) -> bool:
    """Is the contest search quick here? A long, crowded hand takes it millions of nodes."""
    counts = list(map(hand.count, set(hand)))
    return len(hand) <= 19 or counts.count(3) + 2 * counts.count(4) <= 3


def every_hand(n: int) -> Iterator[Hand]:
    """Every hand of n cards, suits aside."""
    for cards in combinations_with_replacement(RANKS, n):
        if all(cards.count(rank) <= (1 if rank in "BR" else 4) for rank in set(cards)):
            yield "".join(cards)


def hard() -> list[Hand]:
    """Every shape with and without jokers, and overlapping straights; the shortest first."""
    hands = {*_shapes(), *_overlaps()}
    fair = (hand for hand in hands if 0 < len(hand) <= CONTEST_SIZE)
    return sorted(fair, key=lambda hand: (len(hand), [RANKS.index(card) for card in hand]))


def _shapes() -> Iterator[Hand]:
    # The big groups go on ranks that are not neighbours, so that they seldom form straights.
    for fours, triples, pairs, singles in product(range(6), range(8), range(12), range(14)):
        counts = [4] * fours + [3] * triples + [2] * pairs + [1] * singles
        if len(counts) <= 13 and sum(counts) <= CONTEST_SIZE:
            hand = sort_hand("".join(rank * n for rank, n in zip("3579JK2486QAT", counts)))
            yield from (hand, hand + "B", hand + "BR")


def _overlaps() -> Iterator[Hand]:
    # Runs of every width, long enough or one rank short, that may reach past the ace.
    spans = [(1, 4), (1, 5), (1, 6), (1, 8), (2, 2), (2, 3), (2, 4), (3, 2), (3, 3)]
    for (width, length), (other, reach) in product(spans, repeat=2):
        for start in (0, 12 - length, 13 - length):
            run = RANKS[start : start + length] * width
            yield sort_hand(run)
            for shift in range(max(0, start - reach + 1), min(start + length, 14 - reach)):
                if width + other <= 4 and shift % 2 == start % 2:
                    yield sort_hand(run + RANKS[shift : shift + reach] * other)
    yield CHAIN
