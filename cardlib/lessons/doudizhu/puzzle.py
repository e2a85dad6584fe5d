"""Test hands for Dou Dizhu."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement, product
from random import Random
from string import ascii_lowercase

from cardlib._engine.puzzles.picks import Offer, Pick
from cardlib._engine.puzzles.puzzle import Puzzle, one_fewer
from cardlib.problems.doudizhu import crowded_hand, random_hand, read, rules, solve
from cardlib.problems.doudizhu.ladder import BIG_FIRST, CUT_AT_BEST, LADDER
from cardlib.problems.doudizhu.leftovers import PATTERNS, finish
from cardlib.problems.doudizhu.rules import CHAIN, DECK, RANKS, Hand, Play, sort_hand, without
from cardlib.problems.doudizhu.sweep import best_plays

CONTEST_SIZE = 23


def varied(n: int, rng: Random) -> Hand:
    """Mostly a random hand, and now and then a crowded one."""
    return crowded_hand(n, rng) if rng.random() < 0.2 else random_hand(n, rng)


def shrink(hand: Hand) -> Iterator[Hand]:
    """The hand without some neighbouring cards, or without one play."""
    yield from one_fewer(hand)
    yield from (without(hand, play) for play in rules.plays(hand) if len(play) < len(hand))


def every_hand(n: int) -> Iterator[Hand]:
    """Every hand of n cards, suits aside."""
    for cards in combinations_with_replacement(RANKS, n):
        if all(cards.count(rank) <= (1 if rank in "BR" else 4) for rank in set(cards)):
            yield "".join(cards)


def hard() -> list[Hand]:
    """Every play, every shape with and without jokers, and straights that tempt."""
    hands = {*_shapes(), *_overlaps(), *_stolen_ends(), *map(sort_hand, rules.plays(DECK))}
    legal = (hand for hand in hands if 0 < len(hand) <= CONTEST_SIZE)
    in_order = str.maketrans(RANKS, ascii_lowercase[: len(RANKS)])
    return sorted(legal, key=lambda hand: (len(hand), hand.translate(in_order)))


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


def _stolen_ends() -> Iterator[Hand]:
    # A straight could take in the group at one end, but that group may be needed for kickers.
    kickers = ["", "2", "22", "BR", "2B", "3", "33", "32", "3322"]
    for width, count, extra in product((2, 3), (2, 3, 4), kickers):
        run = CHAIN[-rules.SHORTEST[width] - 1 :]
        if count >= width:
            yield sort_hand(run[:-1] * width + run[-1] * count + extra)
            yield sort_hand(run[0] * count + run[1:] * width + extra)


def planted(rng: Random) -> Hand:
    """Two to four plays of random kinds, joined. Such a hand has few optimal plans."""
    while True:
        # Plays from a few neighbouring ranks overlap, and so tempt a rule into other plays.
        low = rng.randrange(len(RANKS))
        near = rng.choice([RANKS, RANKS, RANKS[max(0, low - 7) : low + 7]])
        n = rng.choice([2, 2, 2, 2, 3, 3, 3, 4])
        hand = sort_hand("".join(random_play(near, rng) for _ in range(n)))
        if 4 < len(hand) <= CONTEST_SIZE and len(without(DECK, hand)) == len(DECK) - len(hand):
            return hand


def random_play(ranks: str, rng: Random) -> Play:
    """A play of a random kind. It may ask for more jokers than the deck has."""
    if rng.random() < 0.3:
        width = rng.choice([1, 1, 2, 3])
        length = min(len(CHAIN), rules.SHORTEST[width] + int(rng.expovariate(0.5 * width)))
        low = min(RANKS.index(rng.choice(ranks)), len(CHAIN) - length)
        return CHAIN[low : low + length] * width
    amounts = rng.choice([*PATTERNS.values(), ()])
    return "".join(rank * n for rank, n in zip(rng.sample(ranks, 3), amounts)) or "BR"


@lru_cache(maxsize=100_000)
def optimum(hand: Hand) -> list[Play]:
    """A shortest list of plays, each spelled as `plays` spells it."""
    found = best_plays(hand) if any(rules.straights(hand)) else finish(hand)
    return [sort_hand(play) if len(play) == 8 and len(set(play)) == 2 else play for play in found]


def picker(hand: Hand, waiting: str | None) -> Offer:
    """Add a card of any rank, or drop a card of the hand."""
    spare = without(DECK, hand)
    adds = [Pick(r, f"add {r}", hand + r) if r in spare else Pick(r, mark="faded") for r in RANKS]
    drops = [Pick(card, f"drop {i}", without(hand, card)) for i, card in enumerate(hand)]
    return Offer("", [("click to add", adds), ("click to drop", drops)])


PUZZLE = Puzzle(
    "doudizhu",
    LADDER,
    random=random_hand,
    read=read,
    write=str,
    rows=lambda hand: [("hand", hand)],
    solve=solve,
    shrink=shrink,
    size=len,
    largest=len(DECK),
    limit=CONTEST_SIZE,
    every=every_hand,
    hard=hard,
    planted=planted,
    varied=varied,
    arguments=lambda hand: (hand,),
    answers=lambda hand: [len(optimum(hand))],
    rule_rung=CUT_AT_BEST,
    bound_rung=BIG_FIRST,
    search_size=16,
    move_cards=list,
    best_from=lambda hand: len(optimum(hand)),
    best_moves=optimum,
    states_are_hands=True,
    picker=picker,
)
