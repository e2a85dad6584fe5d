from functools import cache
from random import Random

import pytest

from cardlib.problems.doudizhu import DECK, crowded_hand, plays, random_hand, straights, without
from cardlib.problems.doudizhu import sweep as module
from cardlib.problems.doudizhu.leftovers import shape, steps, table
from cardlib.problems.doudizhu.rules import sort_hand
from cardlib.problems.doudizhu.sweep import best_plays, layer_sizes, tree_sizes
from tests import brute


def fewest(hand):
    """The number of plays found, once they are known to be legal and to empty the hand."""
    found = best_plays(hand)
    for play in found:
        assert play in plays(hand), (hand, play)
        hand = without(hand, play)
    assert hand == ""
    return len(found)


@pytest.mark.parametrize(
    ("hand", "expected"),
    [("", 0), ("345667789T", 2), ("5555888JJJJQQQ", 2), ("JQKA2", 5), ("33344456", 2), (DECK, 3)],
)
def test_known_hands(hand, expected):
    assert fewest(hand) == expected


def test_small_hands_agree_with_brute_force():
    rng = Random(0)
    for n in list(range(14)) * 8:
        packed = sort_hand(rng.sample("9TJQKA2" * 4 + "BR", n))
        for hand in (random_hand(n, rng), crowded_hand(n, rng), packed):
            assert fewest(hand) == brute.doudizhu(hand), hand


def test_middling_hands_agree_with_trying_every_straight():
    @cache
    def tried(hand):
        return min([table(shape(hand)), *(1 + tried(without(hand, s)) for s in straights(hand))])

    rng = Random(1)
    for n in list(range(14, 37)) * 4:
        for hand in (random_hand(n, rng), crowded_hand(n, rng)):
            assert fewest(hand) == tried(hand), hand


@pytest.mark.parametrize("n", range(20, 55, 2))
def test_no_bound_changes_the_answer_of_the_whole_sweep(n):
    for hand in (random_hand(n, n), crowded_hand(n, n)):
        ends = module.sweep(hand)[-1][()]
        totals = [module.played(t, cost) + table(module.shape_of(t)) for t, cost in ends.items()]
        assert fewest(hand) == min(totals), hand


def test_no_play_beats_the_lower_bounds():
    # This shape allows every step; those with fewer jokers cover the rest of `loose`.
    for jokers in ("", "B", "BR"):
        start = shape("3456677889999TTTTJJJJQQQKKKAAA" + jokers)
        for step, left in steps(start):
            assert module.loose(start) - module.loose(left) <= 1, step
            assert sum(start) - sum(left) <= module.PLAY, step


@pytest.mark.parametrize("hand", ["", "345667789T", random_hand(23, 0), random_hand(34, 0)])
def test_the_sizes_count_every_path_and_every_different_state(hand):
    paths, tree, states = [((), ())], [1], [1]
    for room in module.rooms(hand):
        paths = [
            (after, tuple(sorted((*left, n))))
            for opened, left in paths
            for after, (n, _, _) in module.moves(opened, room).items()
        ]
        tree.append(len(paths))
        states.append(len(set(paths)))
    assert (tree_sizes(hand), layer_sizes(hand)) == (tree, states)


def test_a_budget_shrinks_the_graph_and_keeps_the_ways_within_it():
    assert module.best_end(module.sweep(DECK, budget=3)[-1][()])[0] == 3
    assert sum(layer_sizes(DECK, budget=3)) < sum(layer_sizes(DECK)) / 10
