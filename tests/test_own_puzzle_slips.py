"""An author's slips get a sentence, and the options of `Rung` and `Problem` do what they say."""

from ast import literal_eval
from dataclasses import fields, replace

import pytest

from cardlib import InputError, Problem, PuzzleError, doudizhu, merge
from cardlib.check import check, check_against, check_greedy
from cardlib.exercises import Exercises
from cardlib.search import Rung, count_nodes, search
from cardlib.search.rung import STRATEGIES
from cardlib.show import explorer
from tests.puzzles import COINS, EVERY_COIN, EVERY_WAY, PILES, TWO_SMALLEST


@pytest.mark.parametrize("kind", [Rung, Problem])
def test_help_explains_every_argument(kind):
    explained = {line.split("(")[0].split(":")[0].strip() for line in kind.__doc__.splitlines()}
    assert {field.name for field in fields(kind)} <= explained


@pytest.mark.parametrize(
    "slip",
    [{"maximise": max}, {"remember": lambda state: state}, {"points": 1}, {"rules": min}],
    ids=lambda slip: [*slip][0],
)
def test_a_part_of_the_wrong_kind_is_named(slip):
    with pytest.raises(PuzzleError, match=f"`{[*slip][0]}` of 'mine'"):
        EVERY_WAY.but("mine", **slip)


def test_one_case_is_not_a_list_of_cases():
    with pytest.raises(PuzzleError, match="`cases`"):
        replace(COINS, cases=30)


def test_a_rung_is_checked_as_a_solver_is():
    assert check(PILES, TWO_SMALLEST, max_size=4).verdict == "passed"
    assert check(merge, merge.LADDER[-1], max_size=6).verdict == "passed"
    rash = doudizhu.LADDER[-1].but("rash", bound=doudizhu.loners)
    report = check(doudizhu, rash)
    assert report.verdict == "wrong answer"
    assert report.got == search(rash, report.instance).best > report.expected


@pytest.mark.parametrize("typed", ["3 1 2", "(3, 1", "three", "5", "'abc'"])
def test_a_hand_that_does_not_fit_gets_an_example(typed):
    widget = explorer(replace(PILES, read=literal_eval), (3, 1, 2))
    widget.field.text.value = typed
    said = widget.field.message.value
    assert "A hand looks like (" in said and "SyntaxError" not in said and "0x" not in said
    assert widget.field.hand == (3, 1, 2)


def test_an_example_of_the_wrong_shape():
    with pytest.raises(PuzzleError, match=r"on the hand 6, .* A hand looks like \("):
        explorer(PILES, 6)


def test_exercises_of_ones_own():
    sheet = Exercises({"rule": "Find <a> rule", "sum": "Add"})
    board = sheet.progress()
    assert sheet.mark("sum", check_against(sum, sum, [([1],)])).verdict == "passed"
    assert sheet.mark("rule", check_greedy(COINS, lambda owed, coin: True)).verdict != "passed"
    assert "1 of 2 exercises passed" in repr(board.drawing) and "Find <a> rule" in repr(
        board.drawing
    )
    with pytest.raises(InputError, match="report of a check"):
        sheet.mark("sum", sum)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_search_can_stop_at_its_first_solution(strategy):
    rung = EVERY_COIN.but("any", strategy=strategy, stop_at_first=True)
    run = search(rung, 30, record=True)
    assert (len(run.history), sum(run.path), run.capped) == (1, 30, False)
    assert run.history[0][0] == run.nodes and run.visits[-1].outcome == "solution"
    assert sum(run.outcomes.values()) == run.nodes
    with pytest.raises(ValueError, match="use search"):
        count_nodes(rung, 30)


def test_an_order_may_look_at_the_state():
    def first_plan(order):
        return search(EVERY_COIN.but("x", order=order, stop_at_first=True), 30).path

    assert first_plan(lambda owed, coin: (owed - coin) % 10) == (10, 10, 10)
    assert first_plan(lambda coin, sign=-1: sign * coin) == (25, *[1] * 5)
    assert first_plan(int) == (1,) * 30


@pytest.mark.parametrize("strategy", ["best-first", "deepening"])
def test_a_goal_with_moves_left_is_a_solution_and_not_a_cut(strategy):
    walk = EVERY_COIN.but("walk", moves=lambda at: [1, -1], remember=True, strategy=strategy)
    run = search(walk.but("guided", bound=abs), 3, record=True)
    assert [node.outcome for node in run.visits if node.improved] == ["solution"]
    assert sum(run.outcomes.values()) == run.nodes
