"""The checker, measured on puzzles that bring it no help."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from cardlib import Problem
from cardlib._engine.checking import draws
from cardlib.check import check, check_bound, check_rule
from cardlib.search import Rung
from tests.check.elsewhere import CHECKS, REFUTED, SETS, ideas, oracle, pinned

pytestmark = pytest.mark.thorough

SURVIVORS = {
    "fewest_clashes",
    "better_of_two_orders",
    "spare_room_of_full_lines",
    "pairs_triples_and_three_quarters",
    "prim_after_every_first_tunnel",
    "one_of_two_cheapest_tunnels",
    "longest_chain_then_most_unlocked",
    "never_pass_over_more_unlocked",
    "pair_greedily_after_every_pair",
    "roomiest_from_either_end",
    "second_of_a_kind_only_when_needed",
    "fewest_conflicts",
    "by_fewest_conflicts",
}
IDEAS = {idea[2].__name__: idea for name in SETS for idea in ideas(name)}


@pytest.mark.parametrize("name", IDEAS)
def test_a_wrong_idea_is_refuted_by_a_case_on_which_it_is_wrong(name):
    problem, kind, function, case = IDEAS[name]
    assert oracle.is_wrong(problem, kind, function, case)
    if name not in SURVIVORS:
        report = CHECKS[kind](problem, function)
        assert report.verdict in REFUTED, report
        assert oracle.is_wrong(problem, kind, function, report.instance)


@pytest.mark.parametrize("name", ["first", "second"])
def test_nine_in_ten_ordinary_ideas_are_refuted(name):
    names = {function.__name__ for _, _, function, _ in ideas(name)}
    assert len(names & SURVIVORS) <= len(names) / 10


def test_each_idea_has_a_name_of_its_own():
    assert len(IDEAS) == sum(len(ideas(name)) for name in SETS) and IDEAS.keys() > SURVIVORS


@pytest.mark.parametrize(
    ("problem", "right"),
    [pytest.param(*puzzle[:2], id=puzzle[0].name) for puzzle in SETS["first"].PUZZLES],
)
def test_a_right_solver_passes(problem, right):
    assert check(problem, right).verdict == "passed"


def test_the_sharing_idea_gets_a_small_case_and_its_optimum():
    report = check(pinned.SHARING, pinned.fullest_shares)
    assert len(report.instance[0]) == 6 and max(report.instance[0]) < 9
    assert report.got > report.expected == pinned.every_sharing(report.instance)


ORDERS = Rung(  # no two orders meet in one state, so a search ends at about eight jobs
    "every order",
    start=lambda jobs: (tuple(jobs), ()),
    moves=lambda state: [i for i in range(len(state[0])) if i not in state[1]],
    after=lambda state, i: (state[0], (*state[1], i)),
    points=lambda state, i: state[0][i] * (len(state[0]) - len(state[1])),
    finish=lambda state: 0 if len(state[0]) == len(state[1]) else None,
)
WAITING = Problem("waiting", [ORDERS], lambda n, rng: rng.sample(range(1, 20), n))


def waited(jobs):
    return sum(job * (len(jobs) - i) for i, job in enumerate(jobs))


def next_job(state, i):
    jobs, done = state
    left = [j for j in range(len(jobs)) if j not in done]
    return i == (min(left, key=jobs.__getitem__) if len(jobs) < 11 else left[0])


@pytest.mark.parametrize(
    ("checker", "function"),
    [
        (check, lambda jobs: waited(sorted(jobs) if len(jobs) < 11 else jobs)),
        (check_rule, next_job),
        (check_bound, lambda state: 0 if state[1] or len(state[0]) < 11 else waited(state[0])),
    ],
)
def test_a_better_plan_refutes_an_idea_where_rung_0_cannot_go(checker, function):
    report = checker(WAITING, function)
    assert report.verdict in REFUTED and len(report.instance) == 11
    (plan,) = report.plans
    jobs = [report.instance[turn.move[0]] for turn in plan.turns]
    assert sorted(jobs) == sorted(report.instance)
    assert waited(jobs) == report.expected < report.got == waited(report.instance)


def test_a_right_solver_that_is_exponential_is_not_sent_where_rung_0_cannot_go():
    def by_subsets(jobs):
        least = {0: 0}
        for done in range(1, 2 ** len(jobs)):
            inside = [i for i in range(len(jobs)) if done >> i & 1]
            least[done] = sum(jobs[i] for i in inside) + min(least[done ^ 1 << i] for i in inside)
        return least[2 ** len(jobs) - 1]

    assert check(WAITING, by_subsets).verdict == "passed"


DEALERS = {
    "randint": lambda n, rng: [rng.randint(1, 9) for _ in range(n)],
    "choices": lambda n, rng: rng.choices(range(1, 10), k=n),
    "random": lambda n, rng: [1 + int(9 * rng.random()) for _ in range(n)],
    "gauss": lambda n, rng: [1 + abs(round(rng.gauss(0, 4))) for _ in range(n)],
    "bits": lambda n, rng: [1 + rng.getrandbits(3) for _ in range(n)],
    "another generator": lambda n, rng: Random(rng.random()).choices(range(1, 10), k=n),
}


@pytest.mark.parametrize("dealer", DEALERS)
def test_a_case_is_shrunk_however_it_is_dealt(dealer):
    report = check(replace(WAITING, random=DEALERS[dealer]), lambda jobs: waited(jobs[:3]))
    assert len(report.instance) == 2
    if dealer not in ("gauss", "another generator"):
        assert report.instance == [2, 1]


def test_a_dealer_that_draws_again_until_it_is_content():
    def distinct(n, rng):
        jobs = []
        while len(jobs) < n:
            jobs = list(dict.fromkeys([*jobs, rng.randint(1, 200)]))
        return jobs

    assert check(replace(WAITING, random=distinct), waited).instance == [2, 1]


def test_python_still_draws_whole_numbers_through_the_private_method():
    rng = draws.Leaning(Random(1), 0, 0)
    rng.randint(1, 9), rng.choice("abc"), rng.shuffle([1, 2]), rng.sample(range(5), 1)
    assert [draw.choices for draw in rng.draws] == [9, 3, 2, 5]


def test_a_steered_fraction_is_never_zero_and_never_a_repeat():
    def weights(n, rng):
        fractions = [rng.random() for _ in range(n)]
        assert len(set(fractions)) == n and 0 < min(fractions) <= max(fractions) < 1
        return fractions

    puzzle = replace(WAITING, random=weights)
    assert check(puzzle, lambda jobs: waited(sorted(jobs)), max_size=4).verdict == "passed"
    assert len(check(puzzle, waited).instance) == 2


def shortest_first(jobs):
    return waited(sorted(jobs))


def all_different(n, rng):
    while len(set(jobs := [rng.randint(1, 10**6) for _ in range(n + 30)])) < n + 30:
        pass
    return jobs[:n]


def at_most_nine(n, rng):
    jobs = set()
    while len(jobs) < n:
        jobs.add(rng.randint(1, 9))
    return sorted(jobs)


@pytest.mark.parametrize("dealer", [all_different, at_most_nine])
def test_steering_does_not_trap_a_dealer(dealer):
    report = check(replace(WAITING, random=dealer), shortest_first)
    assert report.verdict == "passed" and report.tried > 100


def test_a_search_that_is_cut_off_is_left_as_it_was():
    used = [False] * 20

    def every_order(jobs, left=None):
        left = len(jobs) if left is None else left
        ways = []
        for i in (i for i in range(len(jobs)) if not used[i]):
            used[i] = True
            ways.append(jobs[i] * left + every_order(jobs, left - 1))
            used[i] = False
        return min(ways, default=0)

    def solver(jobs):
        return every_order(jobs) if len(jobs) > 9 and not any(used) else shortest_first(jobs)

    assert check(WAITING, solver).verdict == "passed" and not any(used)


def test_moves_and_scores_may_be_numpys():
    rung = ORDERS.but(
        "arrays",
        moves=lambda state: [np.array([i, i]) for i in ORDERS.moves(state)],
        after=lambda state, move: ORDERS.after(state, int(move[0])),
        points=lambda state, move: np.float64(state[0][move[0]]),
    )
    puzzle = Problem("sum", [rung], lambda n, rng: [rng.uniform(0, 9) for _ in range(n)])
    assert check(puzzle, sum, max_size=6).verdict == "passed"


def test_an_instance_may_be_an_object_that_the_solvers_spoil():
    class Shop:
        def __init__(self, n, rng):
            self.jobs = rng.sample(range(1, 20), n)

    def emptying(shop):
        return shortest_first([shop.jobs.pop() for _ in list(shop.jobs)])

    rung = ORDERS.but("shop", start=lambda shop: ORDERS.start(shop.jobs))
    puzzle = Problem("shop", [rung], Shop, solve=emptying)
    assert check(puzzle, lambda shop: 0).verdict == "wrong answer"
    assert check(puzzle, emptying, max_size=3).verdict == "passed"
