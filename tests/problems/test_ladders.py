"""Every lemma that prunes: each rung finds the optimum of the rung below."""

from itertools import combinations, product
from random import Random

import pytest

from cardlib import cheater, deal, doudizhu, highcard, increasing, merge
from cardlib._engine.catalogue import puzzle_of
from cardlib.lessons.doudizhu.puzzle import every_hand
from cardlib.search import search
from tests import brute

SMALL = {
    increasing: [row for n in range(1, 5) for row in product(range(-1, 3), repeat=n)],
    merge: [row for n in range(1, 6) for row in product(range(-2, 3), repeat=n)],
    highcard: [bob for n in range(1, 5) for bob in puzzle_of(highcard).every(n)],
    cheater: [game for n in range(1, 5) for game in puzzle_of(cheater).every(n)],
}


@pytest.mark.parametrize("problem", SMALL, ids=lambda module: puzzle_of(module).name)
def test_a_greedy_ladder_keeps_the_optimum_and_ends_in_one_path(problem):
    for instance in SMALL[problem]:
        runs = [search(rung, instance) for rung in problem.LADDER]
        assert {run.best for run in runs} == {problem.solve(instance).answer}
        assert not any(run.capped for run in runs)
        top = search(problem.LADDER[-1], instance, record=True)
        assert all(len(node.children) <= 1 for node in top.visits)


def test_from_the_right_meets_no_dead_end_and_its_first_answer_is_optimal():
    for row in SMALL[increasing]:
        run = search(increasing.LADDER[2], row)
        assert not run.outcomes["dead end"]
        assert run.history == [(len(row) + 1, run.best)]


def test_every_rung_of_deal_finds_the_best_run():
    rng = Random(1)
    hands = [*combinations([0, 1, 11, 12, 13, 14, 25, 26, 27, 39, 40], 4)]
    for hand in hands + [deal.deal(rng.randint(1, 30), rng) for _ in range(100)]:
        assert {search(rung, hand).path for rung in deal.LADDER} == {brute.deal(hand)[0]}


DOUDIZHU = [*doudizhu.LADDER, doudizhu.CONTEST, doudizhu.STRAIGHTS_ONLY]
DOUDIZHU += [doudizhu.STRAIGHTS_IN_ORDER]


def test_every_doudizhu_rung_on_all_small_hands():
    for hand in (hand for n in range(5) for hand in every_hand(n)):
        assert {search(rung, hand).best for rung in DOUDIZHU} == {brute.doudizhu(hand)}


def test_the_upper_doudizhu_rungs_and_the_bound_on_larger_hands():
    rng = Random(2)
    hands = ["3344556677", "333444555666", "3345566778899T", "345667789T"]
    for dealer in (doudizhu.random_hand, doudizhu.crowded_hand):
        hands += [dealer(rng.randint(5, 13), rng) for _ in range(80)]
    for hand in hands:
        best = brute.doudizhu(hand)
        assert {search(rung, hand).best for rung in DOUDIZHU[2:]} == {best}
        assert doudizhu.plays_needed(hand) <= best
