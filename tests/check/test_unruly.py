"""Functions that are slow, endless, noisy or random."""

import itertools
import random
import sys
import threading
import time

import pytest
from nbformat.v4 import new_notebook

from cardlib import InputError, deal, doudizhu, highcard, merge
from cardlib._publish.running import execute
from cardlib.check import check, check_against, check_answer, check_bound, check_rule
from tests.check import learner
from tests.publish.scratch import code


def endless(*arguments):
    while True:
        pass


def stubborn(*arguments):
    while True:
        try:
            endless()
        except BaseException:
            continue


@pytest.mark.parametrize("function", [endless, stubborn])
@pytest.mark.parametrize("checker", [check, check_rule, check_bound])
def test_an_endless_loop_ends_in_a_report_with_its_input(checker, function):
    report = checker(merge, function, seconds=0.5)
    assert report.verdict == "time-out" and "endless loop" in repr(report)
    assert report.instance in [(0,), (0, 0), (0, 1)] and f"{function.__name__}(" in repr(report)


def test_an_endless_loop_on_one_input_or_in_another_thread():
    found = []

    def run():
        found.append(
            check_against(abs, lambda n: n if n < 3 else endless(), [(1,), (3,)], seconds=1)
        )

    thread = threading.Thread(target=run)
    thread.start()
    thread.join()
    assert (found[0].verdict, found[0].instance, found[0].tried) == ("time-out", (3,), 2)


def test_a_slow_reference_does_not_cut_the_cases_short(monkeypatch):
    monkeypatch.setattr("cardlib._engine.checking.exam.OUR_CALL", 0.01)
    report = check_against(lambda n: time.sleep(0.1 * n) or n, lambda n: 0, [(0,), (1,)])
    assert (report.verdict, report.instance) == ("wrong answer", (1,))


def quadratic(bob):
    alice, wins = highcard.alice_cards(bob), 0
    while alice:
        if min(alice) > min(bob):
            bob.remove(min(bob))
            wins += 1
        alice.remove(min(alice))
    return wins


def test_right_but_slow_is_not_wrong():
    report = check(highcard, quadratic, seconds=4)
    assert report.verdict == "too slow" and repr(report).startswith("Right as far as size")
    assert "Not yet" not in repr(report) and "max_size=" in repr(report)
    assert check(highcard, quadratic, max_size=100).verdict == "passed"


def test_a_right_recursive_answer_is_told_the_real_cause():
    def recursive(cards, i=1, prefix=None):
        if i == len(cards):
            return 0
        prefix = (cards[0] if prefix is None else prefix) + cards[i]
        return max(prefix, 0) + recursive(cards, i + 1, prefix)

    text = repr(check(merge, recursive))
    assert "Right as far as size" in text and f"only {sys.getrecursionlimit():,} calls" in text
    assert "between calls" not in text

    def bottomless(cards):
        return bottomless(cards)

    assert "base case" in repr(check(merge, bottomless))


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda hand: sys.exit(), "exit()"),
        (lambda hand: input("n? "), "typed input"),
        (lambda hand: sys.stdin.buffer.readline(), "typed input"),
        (lambda hand: (1 // 0 for _ in hand), "ZeroDivisionError"),
        (lambda hand: map(int, "x"), "ValueError"),
        (lambda hand: next(iter(())), "StopIteration"),
    ],
)
def test_what_would_escape_is_reported(function, words):
    report = check(deal, function)
    assert (report.verdict, len(report.instance)) == ("error", 1) and words in repr(report)


def test_lazy_results():
    assert check(deal, lambda hand: iter(learner.deal(hand)), max_size=3).verdict == "passed"
    assert check(deal, lambda hand: itertools.count()).verdict == "wrong type"
    assert check_answer((1 // 0 for _ in "a"), bool, like=[1]).verdict == "error"


def test_in_a_notebook_nothing_gets_through(tmp_path):
    cells = [
        "from cardlib import merge\nfrom cardlib.check import check",
        "print(check(merge, lambda cards: exit()).verdict, check(merge, lambda c: quit()).verdict)",
        "print(check(merge, lambda cards: input()).verdict)",
        "noisy = lambda cards: display(cards) or merge.solve(cards).answer\n"
        "print(check(merge, noisy, max_size=3).verdict)",
        "def slow(cards):\n    while True: pass\nprint(check(merge, slow).verdict)",
        "display(type(exit).__name__)",
        "import logging, matplotlib.pyplot as plt\nlogging.basicConfig()\n"
        "drawing = lambda cards: logging.warning(plt.plot(cards)) or 0\n"
        "print(check(merge, drawing, max_size=1).verdict)",
    ]
    notebook = new_notebook(cells=list(map(code, cells)))
    execute(notebook, tmp_path / "lesson.ipynb")
    shown = [[o.get("text") or o.data["text/plain"] for o in c.outputs] for c in notebook.cells]
    assert shown[1:5] == [["error error\n"], ["error\n"], ["passed\n"], ["time-out\n"]]
    assert "Exit" in shown[5][0] and shown[6] == ["passed\n"]


def test_a_rule_must_decide():
    assert check_rule(doudizhu, lambda hand, play: hand[0]).verdict == "wrong type"
    assert check_rule(highcard, lambda state, card: min(state[1])).verdict == "wrong type"
    assert check_rule(doudizhu, lambda hand, play: play.count(hand[0])).verdict == "passed"


@pytest.mark.parametrize("seed", range(4))
def test_a_random_rule_or_bound_is_called_that(seed):
    rng = random.Random(seed)
    for report in (
        check_rule(doudizhu, lambda hand, play: play == rng.choice(doudizhu.plays(hand))),
        check_rule(doudizhu, lambda hand, play: hand[0] in play or rng.random() < 0.5),
        check_rule(merge, lambda cards, k: rng.random() < 0.999),
        check_bound(doudizhu, lambda hand: rng.randint(-1, 0)),
    ):
        assert report.verdict != "passed" and "at random" in repr(report)


def test_a_bound_that_makes_the_search_larger_is_told_so():
    report = check_bound(doudizhu, lambda hand: 0, "lower bound")
    assert report.verdict == "passed" and "makes the search larger" in repr(report)


def test_a_gap_left_in_a_function_is_unanswered():
    def gappy(cards):
        return 1 if ... else 0

    assert check(merge, gappy).verdict == "unanswered"


@pytest.mark.parametrize("seconds", [0, -1, "10", float("nan")])
def test_seconds_must_be_a_time(seconds):
    with pytest.raises(InputError, match="seconds"):
        check(merge, len, seconds=seconds)
