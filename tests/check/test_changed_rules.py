"""A rung with other moves, rules, points or finish is judged by its own optimum."""

from functools import cache
from random import Random

import pytest

from cardlib import doudizhu, highcard, increasing, merge
from cardlib._engine.catalogue import puzzle_of
from cardlib._engine.checking.optima import Meter, Tree
from cardlib._engine.puzzles.puzzle import from_problem
from cardlib.check import check_bound, check_rule
from cardlib.problems import NAMES
from cardlib.problems.doudizhu.ladder import BIG_FIRST
from cardlib.problems.doudizhu.leftovers import shape, table
from cardlib.problems.doudizhu.rules import CHAIN
from cardlib.search import search
from cardlib.search.rung import allowed_moves

pytestmark = pytest.mark.thorough


@cache
def no_straight(play):
    return "straight" not in doudizhu.kind(play)


def with_threes(hand):
    threes = (CHAIN[i : i + 3] for i in range(len(CHAIN) - 2))
    return [*doudizhu.plays(hand), *(run for run in threes if set(run) <= set(hand))]


@pytest.mark.parametrize(
    "rung",
    [
        BIG_FIRST.but("by moves", moves=lambda hand: filter(no_straight, doudizhu.plays(hand))),
        BIG_FIRST.with_rule("by a rule", lambda hand, play: no_straight(play)),
    ],
    ids=repr,
)
def test_the_table_is_an_exact_bound_without_straights(rung):
    report = check_bound(doudizhu, lambda hand: table(shape(hand)), rung)
    assert report.verdict == "passed" and list(report.nodes) == [rung.name, "with your bound"]


def test_straights_of_three_break_the_usual_bound():
    rung = BIG_FIRST.but("threes", moves=with_threes)
    report = check_bound(doudizhu, doudizhu.plays_needed, rung)
    assert report.verdict in ("not admissible", "loses the optimum")
    assert report.expected == search(rung, report.instance).best < report.got


def test_other_points():
    doubled = BIG_FIRST.but("doubled", points=lambda hand, play: 2)
    assert (
        check_bound(doudizhu, lambda hand: 2 * bool(hand), doubled, max_size=6).verdict == "passed"
    )
    free = BIG_FIRST.but("free pairs", points=lambda hand, play: int(len(play) != 2))
    assert check_bound(doudizhu, doudizhu.plays_needed, free).verdict != "passed"
    last = highcard.LADDER[0].but(
        "last", points=lambda s, c: (c > s[0][0]) * (1 + (len(s[0]) == 1))
    )
    assert check_rule(highcard, highcard.wins_if_she_can, last).verdict == "loses the optimum"


def test_another_finish():
    to_the_end = merge.LADDER[0].but("to the end", finish=lambda cards: None if cards[1:] else 0)
    assert check_rule(merge, merge.gains, to_the_end).verdict == "loses the optimum"
    keep_one = BIG_FIRST.but("keep one", finish=lambda hand: None if hand[1:] else 0)
    assert check_bound(doudizhu, doudizhu.plays_needed, keep_one).verdict != "passed"


def test_what_refutes_an_idea_in_the_standard_game_is_tried_in_a_changed_one():
    def no_bare_bomb(hand, play):
        return hand[0] in play and (doudizhu.kind(play) != "bomb" or len(hand) <= 5)

    rung = doudizhu.LADDER[1].but("the same", points=lambda hand, play: 1)
    assert check_rule(doudizhu, no_bare_bomb, rung).verdict == "loses the optimum"
    assert check_bound(doudizhu, lambda hand: -(-len(hand) // 16), rung).verdict == "not admissible"


def test_fewer_rules():
    assert check_bound(increasing, lambda state: 0, "every sequence").verdict == "passed"


@pytest.mark.parametrize("name", NAMES)
def test_the_shortcuts_agree_with_the_search_on_every_rung_that_uses_them(name):
    puzzle, rng = puzzle_of(name), Random(3)
    quick = [t for t in (Tree(puzzle, rung, Meter()) for rung in puzzle.ladder) if t.known]
    assert quick
    for tree in quick:
        slow = Tree(from_problem(puzzle), tree.rung, Meter())
        for size in [*range(1, 6), *([9, 12] if name in ("deal", "doudizhu") else [])] * 4:
            slow.meter.limit = tree.meter.limit = 10**7
            slow.best(
                tree.rung.start(puzzle.deal(size, rng) if size > 5 else puzzle.random(size, rng))
            )
        for state, value in list(slow.values.items()):
            assert tree.best(state) == value
            for move in tree.hints(state):
                assert move in allowed_moves(tree.rung, state) and slow.is_best(state, move)


def test_every_hint_for_a_planted_hand_is_spelled_as_a_move():
    puzzle, rng = puzzle_of(doudizhu), Random(4)
    for hand in (puzzle.planted(rng) for _ in range(1500)):
        assert set(puzzle.best_moves(hand)) <= set(doudizhu.plays(hand))
