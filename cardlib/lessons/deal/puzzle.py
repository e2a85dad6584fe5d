"""Test hands for the deal."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from math import inf
from random import Random
from typing import Any

from cardlib._engine.input.errors import InputError
from cardlib._engine.input.values import items
from cardlib._engine.puzzles.picks import Offer, Pick
from cardlib._engine.puzzles.puzzle import Puzzle, one_fewer
from cardlib._engine.running.learner import an_integer
from cardlib.problems import deal
from cardlib.problems.deal import Code, Hand, Window, best_run, follows, name, names


def hard() -> Iterator[Sequence[Code]]:
    """Runs that end at the ace, meet across suits, or tie."""
    for length in range(1, 14):
        for first in range(4):
            top = range(13 * first + 13 - length, 13 * first + 13)
            yield top
            for second in set(range(4)) - {first}:
                for other in {max(1, length - 1), length, min(13, length + 1)}:
                    yield [*range(13 * second, 13 * second + other), *top]
                    yield [*reversed(top), *range(13 * second + 13 - other, 13 * second + 13)]
    yield range(52)


def best_runs(hand: Hand) -> list[list[Code]]:
    """The best run, and any other as long in the same suit."""
    best = best_run(hand)
    suit = {code for code in hand if code // 13 == best[0] // 13}
    runs = (list(range(low, low + len(best))) for low in sorted(suit))
    return [run for run in runs if suit.issuperset(run)]


def returned_run(run: Any) -> list[Code]:
    """A returned run, as codes from low to high."""
    with suppress(TypeError, InputError):
        codes = sorted(map(an_integer, items(run, "codes", 52)))
        if all(0 <= code < 52 for code in codes):
            return codes
    raise TypeError("a list of codes from 0 to 51")


def dealt(n: int, rng: Random) -> Hand:
    """n cards from a shuffled deck."""
    return tuple(deal.deal(n, rng))


def planted(rng: Random) -> Hand:
    """Runs of nearly one length that crowd into few suits, and some stray cards."""
    length, suits = rng.randint(1, rng.choice([3, 7])), rng.sample(range(4), rng.randint(1, 4))
    codes = set(rng.sample(range(52), rng.choice([0, 0, 2, 6])))
    for _ in range(rng.randint(2, 5)):
        n = max(1, length + rng.randint(-1, 1))
        low = 13 * rng.choice(suits) + rng.choice([0, 13 - n, *rng.choices(range(14 - n), k=2)])
        codes.update(range(low, low + n))
    return tuple(rng.sample(sorted(codes), len(codes)))


def best_from(state: Window) -> float:
    """The merit of the best run that the window can still become."""
    hand, window = state
    window = window or best_run(hand)
    while window[-1] + 1 in hand and follows(window[-1] + 1, window[-1]):
        window += (window[-1] + 1,)
    return deal.merit((hand, window)) or -inf


def picker(hand: Hand, waiting: str | None) -> Offer:
    """Take any of the 52 cards, or put it back."""
    picks = [
        Pick(name(code), str(code), [c for c in hand if c != code])
        if code in hand
        else Pick(name(code), str(code), [*hand, code], "faded")
        for code in deal.sort_hand(range(52))
    ]
    return Offer("Click a card to take it or to put it back.", [("", picks[:26]), ("", picks[26:])])


PUZZLE = Puzzle(
    "deal",
    deal.LADDER,
    random=dealt,
    read=deal.read,
    write=deal.write,
    rows=lambda hand: [("hand", names(hand))],
    solve=deal.solve,
    shrink=one_fewer,
    size=len,
    largest=52,
    limit=52,
    every=lambda n: combinations(range(52), n),
    scope="that are sorted by code",
    hard=lambda: map(tuple, hard()),
    planted=planted,
    returned=returned_run,
    answers=best_runs,
    answer_cards=names,
    rule_rung=deal.EVERY_WINDOW,
    search_size=13,
    move_cards=lambda code: [name(code)],
    best_from=best_from,
    picker=picker,
)
