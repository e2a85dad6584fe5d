"""A wrong rule is shown as its plan over a best one, and as evidence it blames nobody."""

from collections import namedtuple

import pytest

from cardlib import Problem, doudizhu, highcard, merge
from cardlib._engine.catalogue import puzzle_of
from cardlib._engine.rows import plain_rows
from cardlib.check import check, check_ahead, check_rule
from cardlib.problems import NAMES
from cardlib.search import Rung
from cardlib.show import guess
from tests.puzzles import COINS, EVERY_COIN


def left(cards, card):
    return cards[: cards.index(card)] + cards[cards.index(card) + 1 :]


RACE = Problem(
    "race",
    [
        Rung(
            "every pairing",
            start=lambda stables: tuple(map(tuple, stables)),
            moves=lambda state: [(state[0][0], hers) for hers in state[1]],
            after=lambda state, pair: (state[0][1:], left(state[1], pair[1])),
            points=lambda state, pair: (pair[1] > pair[0]) - (pair[1] < pair[0]),
            finish=lambda state: None if state[0] else 0,
            maximise=True,
        )
    ],
    lambda n, rng: [sorted(rng.choices(range(1, 5), k=n)) for _ in "ab"],
)


def marks(plan):
    return [i for i, turn in enumerate(plan.turns) if turn.mark]


def test_on_a_puzzle_with_no_pictures():
    report = check_rule(RACE, lambda state, pair: pair[1] == max(state[1]))
    his, hers = report.instance
    assert report.rows() == [("case[0]", his), ("case[1]", hers)]
    mine, best = report.plans
    assert (mine.note, best.note) == (f"score {report.got}", f"score {report.expected}")
    assert (marks(mine), marks(best), mine.turns[0].move) == ([0], [], [his[0], max(hers)])
    lines = report.text.splitlines()
    assert f"State: {(tuple(his), tuple(hers))}" in lines
    assert f"The rule's move: {(his[0], max(hers))}" in lines


def test_the_plans_agree_until_the_first_move_that_loses():
    def rule(owed, coin):
        return coin == (25 if owed == 55 else 1 if owed == 30 else coin)

    late = Problem("late", [EVERY_COIN], lambda n, rng: 55)
    mine, best = check_rule(late, rule).plans
    assert marks(mine) == [1] and mine.turns[0] == best.turns[0]
    assert (mine.turns[1].move, best.turns[1].move) == ([1], [10])


@pytest.mark.parametrize("name", NAMES)
def test_a_rule_that_allows_nothing_is_drawn_on_every_puzzle(name):
    report = check_rule(name, lambda state, move: False)
    assert report.rows() == puzzle_of(name).rows(report.instance)
    assert [plan.label for plan in report.plans] == ["the rule", "best"]
    assert "<img" in report._repr_mimebundle_()["text/html"]


def test_a_rule_that_returns_its_choice_is_told_so():
    hint = "A rule does not choose a move."
    assert (
        hint
        in check_rule(COINS, lambda owed, coin: coin * (coin == EVERY_COIN.moves(owed)[0])).text
    )
    report = check_ahead(highcard, lambda ours, theirs: True, rule=lambda state, card: 1)
    assert (report.verdict, report.got) == ("wrong type", 1) and hint in report.text


Bag = namedtuple("Bag", "items room")


@pytest.mark.parametrize(
    ("value", "rows"),
    [
        (7, [("case", [7])]),
        ("QH", [("case", ["'QH'"])]),
        ([(0, 3), (2, 4), (3, 5)], [("case", ["(0, 3)", "(2, 4)", "(3, 5)"])]),
        (((3, 6), 2), [("case[0]", [3, 6]), ("case[1]", [2])]),
        ({"room": 0.5}, [("case['room']", ["0.5"])]),
        (Bag([1], 2), [("case.items", [1]), ("case.room", [2])]),
        ([], [("case", [])]),
    ],
)
def test_any_case_has_labelled_rows(value, rows):
    assert plain_rows(value) == rows


def test_as_evidence_a_report_says_what_happened():
    def secret(*_):
        return 1

    reports = {"<A>": check(merge, secret), "B": check_rule(doudizhu, lambda h, p: len(p) == 1)}
    question = guess("Which?", "Neither", "So.", reports, options=["Neither", "Both"])
    question.click("0")
    shown = question.reply.value
    assert "Right." in shown and "&lt;A&gt;" in shown and shown.count("<img") == 2
    assert "Not yet" not in shown and "secret" not in shown
