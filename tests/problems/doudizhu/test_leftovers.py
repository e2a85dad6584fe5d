from functools import cache
from itertools import product
from random import Random

import pytest

from cardlib.problems.doudizhu.leftovers import SHAPES, Shape, finish, shape, steps, table
from cardlib.problems.doudizhu.rules import plays, sort_hand, straights, without
from tests import brute

EVERY_SHAPE = [
    Shape(*groups, jokers)
    for groups in product(range(14), repeat=4)
    if sum(groups) <= 13
    for jokers in range(3)
]


def hand_of(wanted, ranks):
    counts = [n for n in (1, 2, 3, 4) for _ in range(wanted[n - 1])]
    return sort_hand("".join(rank * n for rank, n in zip(ranks, counts)) + "BR"[: wanted.jokers])


def shuffled_hands(n):
    rng = Random(0)
    return [
        hand_of(wanted, rng.sample("3456789TJQKA2", 13)) for wanted in rng.sample(EVERY_SHAPE, n)
    ]


def test_shape_counts_groups_and_keeps_jokers_apart():
    assert shape("3445556666789BR") == Shape(singles=4, pairs=1, triples=1, fours=1, jokers=2)
    assert shape("") == Shape()


def test_steps_leave_exactly_the_shapes_that_real_plays_leave():
    for hand in shuffled_hands(150):
        real = {shape(without(hand, play)) for play in set(plays(hand)) - set(straights(hand))}
        assert {left for _, left in steps(shape(hand))} == real, hand


def test_steps_say_what_they_split():
    described = {str(step): left for step, left in steps(Shape(triples=2))}
    assert described["triple with a pair (2 from a triple)"] == Shape(singles=1)
    assert described["triple"] == Shape(triples=1)


def test_the_smallest_group_rule_changes_no_entry_of_the_table():
    @cache
    def plain(start):
        return min((1 + plain(left) for _, left in steps(start)), default=0)

    assert len(EVERY_SHAPE) == SHAPES
    assert [s for s in EVERY_SHAPE if table(s) != plain(s)] == []


def test_the_table_agrees_with_brute_force_where_there_is_no_straight():
    for wanted in (s for s in EVERY_SHAPE if sum(s[:4]) <= 4):
        assert table(wanted) == brute.doudizhu(hand_of(wanted, "3579")), wanted


def test_finish_empties_the_hand_by_legal_plays_as_the_table_promises():
    for hand in shuffled_hands(150):
        found = finish(hand)
        assert len(found) == table(shape(hand))
        for play in found:
            assert play in plays(hand) and play not in straights(hand), (hand, play)
            hand = without(hand, play)
        assert hand == ""


@pytest.mark.parametrize(
    ("hand", "expected"), [("", []), ("99JJJBR", ["JJJ99", "BR"]), ("3333BR", ["3333BR"])]
)
def test_finish_spells_main_cards_first(hand, expected):
    assert finish(hand) == expected
