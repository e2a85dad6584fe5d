"""Share jobs among machines, so that the last one finishes soonest."""

from bisect import bisect_left
from functools import reduce
from itertools import combinations, product

import pytest

from cardlib import Problem
from cardlib.check import check, check_greedy, check_met
from cardlib.search import Rung
from cardlib.show import machines
from tests.textbook.common import each, greedy_plan, play, without

pytestmark = pytest.mark.thorough


def after(state, machine):
    jobs, loads = state
    return jobs[1:], tuple(load + jobs[0] * (i == machine) for i, load in enumerate(loads))


def draw(case, plan):
    jobs, count = case
    shares = [[job for job, m in zip(jobs, plan) if m == machine] for machine in range(count)]
    return machines(shares, waiting=jobs[len(plan) :])


any_machine = Rung(
    "any machine",
    start=lambda case: (tuple(case[0]), (0,) * case[1]),  # the jobs left, and the loads
    moves=lambda state: range(len(state[1])) if state[0] else [],
    after=after,
    points=lambda state, machine: max(after(state, machine)[1]) - max(state[1]),
    finish=lambda state: None if state[0] else 0,
)
makespan = Problem(
    "machines",
    [any_machine],
    lambda n, rng: (rng.choices(range(1, 10), k=n), rng.randint(1, n)),
    draw=draw,
)


def least_loaded(state, machine):
    return state[1][machine] == min(state[1])


def as_they_come(case):
    return greedy_plan(any_machine, least_loaded, any_machine.start(case))


def span(case, plan):
    return max(play(any_machine, case, plan)[1])


def optimum(case):
    return min(span(case, plan) for plan in product(range(case[1]), repeat=len(case[0])))


def average(case):
    return sum(case[0]) / case[1]


def bound(case):
    return max(average(case), *case[0])


def test_the_least_loaded_machine_is_within_twice_the_bound():
    report = check_met(makespan, bound, as_they_come, within=2)
    assert report.verdict == "passed"
    assert report.expected == bound(report.instance)
    assert report.got == span(report.instance, as_they_come(report.instance))
    assert 1.5 <= report.got / report.expected < 2


def test_that_it_is_optimal_is_refuted():
    report = check_greedy(makespan, least_loaded)
    assert report.verdict == "loses the optimum"
    assert report.got > report.expected == optimum(report.instance)


@each(
    "bound, plan, within, verdict",
    {
        "wrong: within three halves": (bound, as_they_come, 1.5, "not met"),
        "wrong: within seven quarters": (bound, as_they_come, 1.75, "not met"),
        "wrong: only the average": (average, as_they_come, 2, "not met"),
        "wrong: only the longest job": (lambda case: max(case[0]), as_they_come, 2, "not met"),
        "wrong: their sum": (
            lambda case: average(case) + max(case[0]),
            as_they_come,
            2,
            "not admissible",
        ),
        "wrong: machines take turns": (
            bound,
            lambda case: [i % case[1] for i in range(len(case[0]))],
            2,
            "not met",
        ),
        "wrong: the last job is left out": (
            bound,
            lambda case: as_they_come(case)[:-1],
            2,
            "not a plan",
        ),
        "empty: a bound of 0": (lambda case: 0, as_they_come, 2, "not met"),
        "empty: a bound of 1": (lambda case: 1, as_they_come, 2, "not met"),
        "empty: circular, the plan's own score": (
            lambda case: span(case, as_they_come(case)),
            as_they_come,
            2,
            "not admissible",
        ),
    },
)
def test_other_approximations_are_refuted(bound, plan, within, verdict):
    assert check_met(makespan, bound, plan, within=within).verdict == verdict


def test_the_two_rare_faults_above_are_real():
    case = [4, 4, 4, 4, 4, 5], 5
    assert span(case, as_they_come(case)) > 1.75 * bound(case)
    case = [9, 1, 1, 9, 1, 1, 9], 3
    assert span(case, [0, 1, 2, 0, 1, 2, 0]) > 2 * bound(case)


def test_a_circular_bound_that_is_true_passes_as_the_manual_warns():
    report = check_met(
        makespan,
        lambda case: span(case, as_they_come(case)) / 2,
        as_they_come,
        within=2,
        max_size=5,
    )
    assert report.verdict == "passed"


def test_a_fullest_share_for_each_child_in_turn_is_refuted():
    def fits(bags, children, limit):
        for _ in range(children):
            shares = (s for k in range(len(bags), -1, -1) for s in combinations(bags, k))
            bags = reduce(without, max((s for s in shares if sum(s) <= limit), key=sum), bags)
        return not bags

    def solver(case):
        return bisect_left(range(sum(case[0])), True, key=lambda limit: fits(*case, limit))

    pinned = [3, 6, 9, 9, 4, 6], 3
    assert (solver(pinned), optimum(pinned)) == (15, 13)
    report = check(makespan, solver)
    assert report.verdict == "wrong answer"
    assert report.got > report.expected
