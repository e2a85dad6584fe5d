"""Other readings of the rules of Dou Dizhu, and two greedy rules."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from cardlib._engine.puzzles.contest import Mistake
from cardlib.problems.doudizhu.leftovers import shape
from cardlib.problems.doudizhu.rules import CHAIN, SHORTEST, Hand, Play, plays, straights, without
from cardlib.problems.doudizhu.sweep import best_plays


def reading(
    also: Callable[[Hand], Iterable[Play]] = lambda hand: (),
    never: Callable[[Play], bool] = lambda play: False,
) -> Callable[[Hand], int]:
    """An exact solver for rules that allow more plays, or fewer."""

    @lru_cache(maxsize=2**15)
    def fewest(hand: Hand) -> int:
        allowed = [*(play for play in plays(hand) if not never(play)), *also(hand)]
        return min((1 + fewest(without(hand, p)) for p in allowed if hand[0] in p), default=0)

    return fewest


def joker_pairs(hand: Hand) -> Iterator[Play]:
    """The plays that carry the jokers, if those were a pair of one more rank."""
    if "BR" in hand:
        yield from (p.replace("BB", "BR") for p in plays(hand.replace("R", "B")) if "BB" in p)


def along(chain: str) -> Callable[[Hand], Iterator[Play]]:
    """A finder of the straights that follow another chain of ranks."""

    def found(hand: Hand) -> Iterator[Play]:
        for width, shortest in SHORTEST.items():
            run = ""
            for rank in chain:
                run = run + rank if rank * width in hand else ""
                yield from (run[low:] * width for low in range(len(run) - shortest + 1))

    return found


def is_straight(play: Play) -> bool:
    return play in straights(play)


def one_rank_carried(play: Play) -> bool:
    return play.count(play[0]) == 4 and len(set(play)) == 2


def longest_straight_first(hand: Hand) -> int:
    straight = max((p for p in straights(hand) if p[0] != p[1]), key=len, default="")
    return bool(straight) + len(best_plays(without(hand, straight)))


def carry(singles: int, pairs: int, triples: int, fours: int) -> int:
    """Fours take two singles, two pairs or a pair; then each triple takes one group."""
    for _ in range(fours):
        if singles >= 2:
            singles -= 2
        else:
            pairs -= min(pairs, 2)
    return fours + triples + max(0, singles + pairs - triples)


@lru_cache(maxsize=2**15)
def never_splits(hand: Hand) -> int:
    singles, *others, jokers = shape(hand)
    rocket = [1 + carry(singles, *others)] if jokers == 2 else []
    further = [1 + never_splits(without(hand, play)) for play in straights(hand)]
    return min([carry(singles + jokers, *others), *rocket, *further])


READINGS = {
    "takes the two jokers for a pair": reading(also=joker_pairs),
    "never plays the jokers together": reading(never=lambda play: play == "BR"),
    "never lets a joker be a kicker": reading(never=lambda p: len(p) > 2 and p[-1] in "BR"),
    "lets a straight go on to the 2": reading(also=along(CHAIN + "2")),
    "counts the ace low, as the input does": reading(along("A2" + CHAIN[:-1]), is_straight),
    "never gives a four two kickers of one rank": reading(never=one_rank_carried),
    "never gives a four two pairs of one rank": reading(
        never=lambda play: len(play) == 8 and one_rank_carried(play)
    ),
}

MISTAKES = [
    *(Mistake(name, 6, "The rules", model) for name, model in READINGS.items()),
    Mistake("plays the longest straight first", 6, "A tempting idea", longest_straight_first),
    Mistake("never splits a group to make kickers", 7, "Tempting ideas", never_splits),
]
