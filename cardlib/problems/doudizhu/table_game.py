"""The plays of the game as people play it, by the definition in the rlcard library."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, combinations_with_replacement

from cardlib.problems.doudizhu.rules import CHAIN, Hand, Play, plays, straights

MOST_CARDS = 20  # in one play


def airplanes(hand: Hand) -> Iterator[Play]:
    """Every triple straight with its wings: one single for each triple, or one pair for each."""
    for body in (play for play in straights(hand) if play[0] == play[2]):
        triples = len(body) // 3
        others = [rank for rank in dict.fromkeys(hand) if rank not in body]
        if 4 * triples <= MOST_CARDS:
            for wings in map("".join, combinations_with_replacement(others, triples)):
                held = all(wings.count(rank) <= hand.count(rank) for rank in wings)
                if held and may_fly(body, wings):
                    yield body + wings
        if 5 * triples <= MOST_CARDS:
            pairs = [rank * 2 for rank in others if rank * 2 in hand]
            yield from (body + "".join(wings) for wings in combinations(pairs, triples))


def may_fly(body: Play, singles: str) -> bool:
    """Single wings hold no rocket, no bomb, and no triple that would lengthen the straight."""
    low, high = CHAIN.index(body[0]), CHAIN.index(body[-1])
    neighbours = CHAIN[max(0, low - 1) : high + 2]
    too_many = (singles.count(rank) >= (3 if rank in neighbours else 4) for rank in singles)
    return "BR" not in singles and not any(too_many)


def allowed_at_table(play: Play) -> bool:
    """Is this play of the contest's allowed? A four may carry neither the rocket nor a four."""
    four_with_rocket = len(play) == 6 and play.endswith("BR")
    two_fours = len(play) == 8 and len(set(play)) == 2
    return len(play) <= MOST_CARDS and not four_with_rocket and not two_fours


@lru_cache(maxsize=4096)
def table_plays(hand: Hand) -> tuple[Play, ...]:
    """Every play that the hand allows at the table, each set of cards once."""
    return (*filter(allowed_at_table, plays(hand)), *airplanes(hand))
