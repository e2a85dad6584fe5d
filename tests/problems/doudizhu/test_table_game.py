"""The game as people play it, and the rule that some cards break."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest

from cardlib import doudizhu
from cardlib.lessons.doudizhu.objections import objection
from cardlib.problems.doudizhu.rules import CHAIN, sort_hand
from cardlib.search import search

TABLE = doudizhu.TABLE_GAME


def is_airplane(cards):
    """By looking at the cards, with nothing from the code that lists the plays."""
    triples = sum(cards.count(rank) == 3 for rank in set(cards))
    for low, n in product(range(12), range(2, triples + 1)):
        body = CHAIN[low : low + n]
        wings = Counter(card for card in cards if card not in body)
        if len(body) < n or any(cards.count(rank) != 3 for rank in body):
            continue
        longer = any(
            wings[rank] == 3 and (rank + body in CHAIN or body + rank in CHAIN) for rank in wings
        )
        singles = (
            wings.total() == n and "BR" not in cards and 4 not in wings.values() and not longer
        )
        if singles or list(wings.values()) == [2] * n:
            return True
    return False


@cache
def is_play(cards):
    dropped = (len(cards), cards[-2:]) == (6, "BR") or [*Counter(cards).values()] == [4, 4]
    return len(cards) <= 20 and (is_airplane(cards) or bool(doudizhu.kind(cards)) and not dropped)


def parts(hand):
    choices = ([rank * n for n in range(k + 1)] for rank, k in Counter(hand).items())
    return filter(None, map("".join, product(*choices)))


@cache
def fewest(hand):
    first = (part for part in parts(hand) if part[0] == hand[0] and is_play(part))
    return min((1 + fewest(doudizhu.without(hand, part)) for part in first), default=0)


def test_the_deck_has_as_many_plays_as_rlcard_lists():
    plays = TABLE.moves(doudizhu.DECK)
    assert len(plays) == len({sort_hand(play) for play in plays}) == 27_471


@pytest.mark.parametrize(
    ("hand", "one_play"),
    [(hand, True) for hand in ("33344456", "33344455", "333444555777", "333344", "3334445566")]
    + [(hand, False) for hand in ("33334444", "3333BR", "333444BR", "33344456789")],
)
def test_what_is_one_play(hand, one_play):
    assert (search(TABLE, hand).best == 1) == one_play


def test_the_moves_and_the_optimum_against_brute_force():
    rng = Random(1)
    for _ in range(25):
        low = rng.randrange(10)
        pool = (
            doudizhu.RANKS[low : low + 4] * 4 + "BR" + "".join(rng.sample(doudizhu.RANKS[:13], 2))
        )
        hand = sort_hand(rng.sample(pool, rng.randint(9, 14)))
        if max(Counter(hand).values()) <= 4:
            assert {*map(sort_hand, TABLE.moves(hand))} == {*filter(is_play, parts(hand))}
            assert search(TABLE, hand).best == fewest(hand) >= doudizhu.plays_needed(hand)


@pytest.mark.parametrize(
    ("cards", "rule"),
    [
        ("JQKA2", "stays within 3 to A"),
        ("KKAA22", "stays within 3 to A"),
        ("333BR", "jokers are not a pair"),
        ("3344", "pair straight needs at least 3 ranks"),
        ("3456", "at least 5 ranks"),
        ("34568", "no gap"),
        ("333555", "no gap"),
        ("33344456", "carries no kickers. At the table it is legal"),
        ("3334445", "carries no kickers.$"),
        ("33345", "just one single"),
        ("33334", "exactly two singles"),
        ("334567", "equally many"),
    ],
)
def test_an_illegal_play_is_told_its_rule(cards, rule):
    assert rule in objection(cards) + "$"


def test_only_illegal_plays_get_an_objection():
    for cards in parts("3333444455A2BR"):
        assert bool(objection(cards)) == (doudizhu.kind(cards) is None)
