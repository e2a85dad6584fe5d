"""Fill a knapsack with items (weight, value), whole or in parts, for the most value."""

from fractions import Fraction

import pytest

from cardlib import Problem
from cardlib.check import check, check_bound, check_exchange, check_met
from cardlib.search import Rung
from tests.textbook.common import to_front, without

pytestmark = pytest.mark.thorough


def ratio(item):
    return Fraction(item[1], item[0])


def deal(n, rng):
    return [(rng.randint(1, 4), rng.randint(1, 9)) for _ in range(n)], rng.randint(1, 2 * n)


whole_items = Rung(
    "take or leave",
    start=lambda case: (tuple(case[0]), case[1]),  # the items left, and the room
    moves=lambda s: [take for take in (1, 0) if s[0] and take * s[0][0][0] <= s[1]],
    after=lambda state, take: (state[0][1:], state[1] - take * state[0][0][0]),
    points=lambda state, take: take * state[0][0][1],
    finish=lambda state: None if state[0] else 0,
    maximise=True,
)
by_the_gram = Rung(
    "any gram",
    start=lambda case: (tuple(sorted(ratio(i) for i in case[0] for _ in range(i[0]))), case[1]),
    moves=lambda state: sorted(set(state[0])) if state[1] else [],  # the value of one gram
    after=lambda state, gram: (without(state[0], gram), state[1] - 1),
    points=lambda state, gram: gram,
    finish=lambda state: 0,
    maximise=True,
)
whole = Problem("knapsack", [whole_items], deal)
fractional = Problem("fractional knapsack", [by_the_gram], deal)


def in_parts(case):
    items, room = case
    total = 0
    for item in sorted(items, key=ratio, reverse=True):
        taken = min(room, item[0])
        total, room = total + taken * ratio(item), room - taken
    return total


def best_ratio_first(case):
    items, room = case
    total = 0
    for weight, value in sorted(items, key=ratio, reverse=True):
        if weight <= room:
            total, room = total + value, room - weight
    return total


def table(case):
    best = [0] * (case[1] + 1)
    for weight, value in case[0]:
        for room in range(case[1], weight - 1, -1):
            best[room] = max(best[room], best[room - weight] + value)
    return best[-1]


def test_trading_a_gram_for_a_dearer_one_proves_greedy_for_fractions():
    def swap(state, plan):
        dearest = max(state[0])
        return to_front(plan, dearest) if dearest in plan else [dearest, *plan[1:]]

    report = check_exchange(fractional, swap, rule=lambda state, gram: gram == max(state[0]))
    assert report.verdict == "passed"


def test_greedy_solves_fractions():
    assert check(fractional, in_parts, max_size=2).verdict == "passed"


def test_fractions_bound_whole_items():
    assert check_bound(whole, in_parts).verdict == "passed"


def test_the_table_solves_whole_items():
    assert check(whole, table, max_size=4).verdict == "passed"


def test_best_ratio_first_is_refuted_for_whole_items():
    report = check(whole, best_ratio_first)
    assert report.verdict == "wrong answer"
    assert report.got < report.expected == table(report.instance)


def test_best_ratio_first_is_no_bound():
    assert check_bound(whole, best_ratio_first).verdict in {"not admissible", "loses the optimum"}


def ratio_plan(case):
    items, room = case
    plan = [0] * len(items)
    for i in sorted(range(len(items)), key=lambda i: -ratio(items[i])):
        if items[i][0] <= room:
            plan[i], room = 1, room - items[i][0]
    return plan


def test_best_ratio_first_is_not_even_within_half():
    report = check_met(whole, table, ratio_plan, within=2)
    assert report.verdict == "not met"
    assert 2 * best_ratio_first(report.instance) < table(report.instance)
