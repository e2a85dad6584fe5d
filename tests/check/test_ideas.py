"""The checker, measured: it must refute every wrong idea in the lessons' `wrong_ideas.py`."""

from itertools import islice

import pytest

from cardlib._engine.catalogue import puzzle_of
from cardlib._engine.checking.optima import Meter, Tree
from cardlib.check import check, check_bound, check_rule
from cardlib.problems import NAMES
from cardlib.search import search
from cardlib.search.rung import allowed_moves
from tests.check.ideas import every_idea

IDEAS = every_idea()


def states(rung, root):
    """The states of a tree, breadth first."""
    found, seen = [root], {root}
    for state in found:
        yield state
        for move in allowed_moves(rung, state):
            if (child := rung.after(state, move)) not in seen:
                seen.add(child)
                found.append(child)


def fails_on(idea, hand):
    """Is the idea wrong on this hand? A rule is judged by a real search."""
    puzzle = puzzle_of(idea.puzzle)
    hand, rung = puzzle.read(hand), puzzle.rule_rung
    tree = Tree(puzzle, rung, Meter())
    if idea.kind == "solver":
        got = puzzle.returned(idea.function(*puzzle.arguments(hand)))
        return got not in puzzle.right_answers(hand)
    if idea.kind == "rule":
        pruned = rung.with_rule("idea", idea.function).but("idea", bound=tree.best, remember=True)
        run = search(pruned, hand, cap=10**6)
        return not run.capped and run.best != tree.best(rung.start(hand))
    nearest = islice(states(rung, rung.start(hand)), 100_000)
    return any(tree.sign * idea.function(s) > tree.sign * tree.best(s) for s in nearest)


@pytest.mark.thorough
@pytest.mark.parametrize("idea", IDEAS, ids=repr)
def test_a_wrong_idea_is_refuted_by_a_hand_on_which_it_is_wrong(idea):
    assert fails_on(idea, idea.hand)
    checker = {"solver": check, "rule": check_rule, "bound": check_bound}[idea.kind]
    report = checker(idea.puzzle, idea.function, seconds=100)
    assert report.verdict in ("wrong answer", "loses the optimum", "not admissible"), report
    assert fails_on(idea, report.instance)


def test_every_puzzle_has_wrong_ideas_of_every_kind():
    kinds = {(name, kind) for name in NAMES for kind in ("solver", "rule", "bound")}
    assert {(idea.puzzle, idea.kind) for idea in IDEAS} == kinds
