"""Intervals, machines, graphs and boards: alone, and through a puzzle's `draw`."""

from dataclasses import replace
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from cardlib import InputError, PuzzleError
from cardlib.check import check, check_exchange, check_greedy
from cardlib.show import (
    explorer,
    graph,
    grid,
    machines,
    side_by_side,
    style,
    timeline,
    watch_swap,
    words,
)
from tests.puzzles import COINS

PICTURES = {
    "no intervals": lambda: timeline([]),
    "a point": lambda: timeline([(2, 2)]),
    "far apart": lambda: timeline([(-5, 0.25), (10**6, 10**6 + 1), (Fraction(1, 3), 7, "<b>")]),
    "no jobs": lambda: machines([[], []]),
    "many jobs": lambda: machines([[9] * 30, [1]], [400]),
    "no edges": lambda: graph([]),
    "named vertices": lambda: graph([("Paris & co", "<Rome>", 2.5), ("Oslo", "Oslo", 1)]),
    "no squares": lambda: grid([]),
    "ragged rows": lambda: grid(["a<", [1, None, 3]], [(1, 2)]),
}


@pytest.mark.parametrize("name", PICTURES)
def test_odd_things_are_drawn_within_the_page(name):
    drawing = PICTURES[name]()
    assert ElementTree.fromstring(drawing.svg()) is not None and drawing.width <= style.WIDTH


def test_of_equal_intervals_only_the_chosen_one_is_marked():
    assert repr(timeline([(2, 4)] * 3 + [(0, 2)], [[2, 4]])).count("✓") == 1


@pytest.mark.parametrize("draw", [timeline, graph])
def test_a_thing_of_the_wrong_form_is_named(draw):
    with pytest.raises(InputError, match="not 7"):
        draw([(1, 2)], [7])


PAID = replace(COINS, draw=lambda owed, plan: words(f"{owed} by {plan}"))


def test_a_report_draws_the_case_with_each_plan():
    report = check_greedy(PAID, lambda owed, coin: coin == PAID.ladder[0].moves(owed)[0])
    drawn = [repr(plan.drawing) for plan in report.plans]
    assert drawn == ["30 by [25, 1, 1, 1, 1, 1]", "30 by [10, 10, 10]"]
    assert repr(check(PAID, lambda owed: 1 // (owed - 4) * 0 + owed).picture()) == "4 by []"


def test_a_swap_is_drawn_with_the_moves_that_led_to_it():
    def rule(owed, coin):
        return coin == PAID.ladder[0].moves(owed)[0]

    def swap(owed, plan):
        return plan if owed == 10 else [10, 10]

    twenty = replace(PAID, random=lambda n, rng: 20)
    report = check_exchange(twenty, swap, rule=rule)
    assert repr(report.plans[0].drawing) == f"20 by {[10, *[1] * 10]}"
    film = watch_swap(twenty, swap, 20, [1] * 20, rule=rule)
    assert f"20 by {[1] * 20}" in repr(film.canvas.drawing)


def test_the_explorer_draws_the_moves_so_far():
    for widget in explorer(PAID, 12), side_by_side(PAID, 12, "every coin", "every coin"):
        widget.slider.value = 3
        assert "12 by [10, 1]" in repr(widget.canvas.drawing)


def test_draw_must_return_a_drawing():
    with pytest.raises(PuzzleError, match="`draw` returned 'picture'"):
        check(replace(COINS, draw=lambda owed, plan: "picture"), lambda owed: 0)
