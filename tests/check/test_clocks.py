"""A verdict is the same on a slow, busy or paused machine. If it cannot be, it is no verdict."""

import itertools
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

import psutil
import pytest

from cardlib import doudizhu, highcard, increasing, merge
from cardlib._engine.checking import exam
from cardlib._engine.running import watchdog
from cardlib.check import (
    check,
    check_against,
    check_ahead,
    check_answer,
    check_bound,
    check_exchange,
    check_met,
    check_rule,
)
from cardlib.exercises import Exercises
from tests.check import learner, proofs
from tests.puzzles import PILES, huffman

pytestmark = pytest.mark.thorough


def working(steps):
    return sum(range(steps)) * 0


def gains(cards):
    return sum(p for p in list(itertools.accumulate(cards))[1:] if p > 0)


def not_nine(cards, k):
    """Unsafe, but only on hands that a check comes to late."""
    return merge.gains(cards, k) and len(cards) != 9


def late_slip(state, plan):
    return plan if len(plan) == 5 else proofs.trade_with_the_greedy_card(state, plan)


def late_claim(ours, theirs):
    return proofs.every_value_as_high(ours, theirs) and len(ours.state[1]) < 5


def best_game(cards):
    return merge.solve(cards).merges


NUMBERS = [(n,) for n in range(300)]
CHECKS = {  # each with its verdict
    "solver": ("passed", lambda: check(merge, learner.merge, max_size=12)),
    "own puzzle": ("passed", lambda: check(PILES, huffman, max_size=5)),
    "wrong solver": ("wrong answer", lambda: check(merge, lambda c: learner.merge(c[:20]))),
    "against": ("passed", lambda: check_against(abs, lambda n: n + working(20_000), NUMBERS)),
    "rule": ("passed", lambda: check_rule(merge, merge.gains, max_size=6)),
    "wrong rule": ("loses the optimum", lambda: check_rule(merge, not_nine)),
    "bound": ("passed", lambda: check_bound(doudizhu, doudizhu.plays_needed, max_size=7)),
    "wrong bound": ("not admissible", lambda: check_bound(doudizhu, lambda h: 9 * (len(h) == 23))),
    "swap": (
        "passed",
        lambda: check_exchange(highcard, proofs.trade_with_the_greedy_card, changes=4, max_size=8),
    ),
    "wrong swap": ("no nearer", lambda: check_exchange(highcard, late_slip)),
    "claim": ("passed", lambda: check_ahead(increasing, proofs.every_value_as_high, max_size=4)),
    "wrong claim": ("false after a step", lambda: check_ahead(increasing, late_claim)),
    "met": ("passed", lambda: check_met(merge, gains, best_game, max_size=6)),
    "exercise": (
        "too many nodes",
        lambda: Exercises("branching").mark("scarce", lambda hand, play: True),
    ),
}


@cache
def usual(name):
    return repr(CHECKS[name][1]())


def faster(clock):
    return lambda: 20 * clock()


def jumping(clock):
    looks = itertools.count()
    return lambda: clock() + 1000 * (next(looks) // 3)


MACHINES = {
    "slow": {"monotonic": faster, "process_time": faster, "perf_counter": faster},
    "busy": {"monotonic": lambda clock: lambda: 5 * clock()},
    "paused": {"monotonic": jumping},
}


@pytest.fixture(params=MACHINES)
def machine(request, monkeypatch):
    """A function that changes the clocks."""

    def change():
        for name, changed in MACHINES[request.param].items():
            monkeypatch.setattr(watchdog, name, changed(getattr(time, name)))

    return change


@pytest.mark.parametrize("name", CHECKS)
def test_the_report_is_the_same_on_any_machine(name, machine):
    before = usual(name)
    machine()
    report = CHECKS[name][1]()
    assert (report.verdict, repr(report)) == (CHECKS[name][0], before)


def test_an_answer_is_marked_on_any_machine(machine):
    machine()
    assert check_answer(3, lambda n: n + working(10**7) == 3).verdict == "passed"


def test_an_endless_loop_is_stopped_on_any_machine(machine):
    machine()
    assert check(merge, lambda cards: endless(), seconds=1).verdict == "time-out"


def endless():
    while True:
        pass


@pytest.mark.parametrize("name", CHECKS)
def test_a_check_that_is_cut_short_gives_no_marks_and_no_blame(name, monkeypatch):
    looks = itertools.count()
    monkeypatch.setattr(exam.Exam, "is_overdue", lambda self: next(looks) > 20)
    report = CHECKS[name][1]()
    assert (report.verdict, report.instance) == ("inconclusive", None)
    assert "Not yet" not in repr(report)
    with pytest.raises(AssertionError):
        report.require()


PAUSED = """
from tests.check.test_clocks import check_rule, merge, not_nine
import sys

def rule(cards, k, told=[]):
    if not told:
        told.append(print("started", file=sys.__stdout__, flush=True))
    return not_nine(cards, k)

print(check_rule(merge, rule, seconds=2).verdict)
"""


def test_a_process_that_is_really_paused():
    command, root = [sys.executable, "-c", PAUSED], Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, encoding="utf-8") as child:
        assert child.stdout.readline() == "started\n"
        psutil.Process(child.pid).suspend()
        time.sleep(exam.OUR_CALL + 1)
        psutil.Process(child.pid).resume()
        assert child.stdout.readlines()[-1] == "loses the optimum\n"


def spinning(seconds):
    """A right solver that works for so long at each call."""

    def solver(cards):
        stop = time.thread_time() + seconds
        while time.thread_time() < stop:
            pass
        return learner.merge(cards)

    return solver


def test_many_short_calls_are_not_too_slow():
    report = check(merge, spinning(0.0005), max_size=12, seconds=1)
    assert report.verdict == "passed" and report.tried * 0.0005 > 1


def test_many_longer_calls_are_inconclusive():
    report = check(merge, spinning(0.02), max_size=12, seconds=1)
    assert report.verdict == "inconclusive" and "seconds=10" in repr(report)


def test_once_its_time_is_spent_a_function_may_still_be_found_wrong():
    slow = spinning(0.02)
    report = check(merge, lambda cards: slow(cards) + (len(cards) == 9), seconds=1)
    assert (report.verdict, len(report.instance)) == ("wrong answer", 9)


def test_a_call_that_hardly_runs_is_not_blamed():
    def dozing(cards):
        while True:
            time.sleep(0.05)

    assert check(merge, dozing).verdict == "inconclusive"
