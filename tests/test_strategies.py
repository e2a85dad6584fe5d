"""Deepening and best first, against a brute force on random graphs and on the six puzzles."""

from functools import cache
from random import Random

import pytest

from cardlib import Problem, PuzzleError, doudizhu, highcard, increasing, merge
from cardlib.check import check, check_bound
from cardlib.search import Rung, count_nodes, search
from cardlib.show import compare, measure
from tests import brute

OTHERS = ["deepening", "best-first"]


def graph(rng, least, maximise):
    """A rung on a random graph with no cycle, and the optimum from each of its states."""
    n = rng.randint(1, 8)
    edges = {
        a: {b: rng.randint(least, 6) for b in range(a + 1, n) if rng.random() < 0.6}
        for a in range(n)
    }
    stops = {a: rng.choice([None, None, rng.randint(least, 9)]) for a in range(n)}

    @cache
    def best(a):
        ways = [cost + best(b) for b, cost in edges[a].items() if best(b) is not None]
        return (max if maximise else min)(ways + [stops[a]] * (stops[a] is not None), default=None)

    rung = Rung("graph", int, edges.get, lambda a, b: b, lambda a, b: edges[a][b], stops.get)
    return rung.but("graph", maximise=maximise), best, n


def replayed(rung, path):
    states = [0, *path]
    return sum(map(rung.points, states, path)) + rung.finish(states[-1])


@pytest.mark.parametrize("strategy", ["depth-first", *OTHERS])
@pytest.mark.parametrize("remember", [False, True])
@pytest.mark.parametrize("maximise", [False, True])
def test_any_admissible_bound_gives_the_optimum(strategy, remember, maximise):
    rng = Random(1)
    for _ in range(400):
        rung, best, n = graph(rng, -4, maximise)
        slack = [rng.choice([0, 0, 1, 7]) * (1 if maximise else -1) for _ in range(n)]
        bounds = [(best(a) or 0) + slack[a] for a in range(n)]  # often not consistent
        rung = rung.but("x", bound=bounds.__getitem__, remember=remember, strategy=strategy)
        run = search(rung, 0, record=True)
        assert run.best == best(0) and not run.capped
        assert run.best is None or replayed(rung, run.path) == run.best
        assert run.nodes == run.outcomes.total() == len(run.visits) >= run.held >= 1
        assert sum(node.size for node in run.visits if not node.parent) == run.nodes


@pytest.mark.parametrize("strategy", OTHERS)
@pytest.mark.parametrize("least", [0, -2])
def test_with_no_bound_it_is_right_or_it_refuses(strategy, least):
    rng, refused = Random(2), 0
    for _ in range(400):
        rung, best, _ = graph(rng, least, False)
        try:
            assert search(rung.but("x", strategy=strategy), 0).best == best(0)
        except ValueError as error:
            refused += "gains to come" in str(error)
    assert bool(refused) == (least < 0)


@pytest.mark.parametrize("strategy", OTHERS)
def test_the_puzzles(strategy):
    for seed in range(25):
        hand = doudizhu.random_hand(11, seed)
        for rung in (*doudizhu.LADDER[2:], doudizhu.CONTEST, doudizhu.STRAIGHTS_IN_ORDER):
            assert search(rung.but("x", strategy=strategy), hand).best == brute.doudizhu(hand)
    assert search(increasing.LADDER[2].but("x", strategy=strategy), [5, 3, 7, 5]).best == 6
    for problem, hand in (merge, "2 -1 2"), (highcard, "1 6 4"):
        with pytest.raises(ValueError, match="needs a bound.*high scores win"):
            search(problem.LADDER[0].but("x", strategy=strategy), hand)
    rounds_left = highcard.LADDER[0].but("x", strategy=strategy, bound=lambda state: len(state[0]))
    assert search(rounds_left, "1 6 4").best == 2


def test_what_each_holds():
    tree = Rung(
        "t",
        int,
        lambda n: "ab" * (n > 0),
        lambda n, m: n - 1,
        lambda n, m: 1,
        lambda n: None if n else 0,
    )
    runs = [search(tree.but("t", strategy=s), 5) for s in ("depth-first", *OTHERS)]
    assert [run.held for run in runs] == [6, 6, 32]  # a path; all 31 forks and one end
    assert [limit for _, limit in runs[1].rounds] == [0, 1, 2, 3, 4, 5]
    assert search(tree.but("t", remember=True), 5).held == 7


def test_a_capped_frontier_is_counted_as_waiting():
    rung = doudizhu.LADDER[0].but("wide", strategy="best-first")
    run = search(rung, "3579JK", cap=20, record=True)
    assert run.capped and run.nodes == run.outcomes.total() == 20 and "waiting" in repr(run)


def test_wrong_calls():
    with pytest.raises(PuzzleError, match="expected one of 'depth-first', 'deepening'"):
        doudizhu.LADDER[0].but("x", strategy="A*")
    with pytest.raises(ValueError, match="depends on what is found"):
        count_nodes(doudizhu.LADDER[0].but("x", strategy="best-first"), "33")


def test_the_tables_and_the_checks_take_each_strategy():
    rungs = [doudizhu.LADDER[-1].but(name, strategy=name) for name in ("depth-first", *OTHERS)]
    table = compare(rungs, "34566667T")
    assert list(table["answer"]) == ["2"] * 3 and list(table["rounds"]) == ["0", "2", "0"]
    assert list(table["most held"]) == [str(search(rung, "34566667T").held) for rung in rungs]
    runs = measure(rungs, doudizhu, [9], samples=3)
    assert (runs.held <= runs.nodes).all() and len(runs) == 9
    for rung in rungs[1:]:
        assert check_bound(doudizhu, doudizhu.loners, rung).verdict == "loses the optimum"
    gains = Problem(
        "m", [merge.LADDER[0], merge.LADDER[0].but("x", strategy="deepening")], lambda n, r: [1] * n
    )
    with pytest.raises(PuzzleError, match="needs a bound"):
        check(gains, sum)
