from random import Random

import pytest

from cardlib import InputError, highcard
from cardlib._engine.catalogue import puzzle_of
from cardlib.check import check_exchange
from cardlib.search import search
from cardlib.show import watch_swap
from cardlib.show.style import WIDTH
from tests.check import proofs

HAND, PLAN = "8 12 6 9 2 5", [1, 3, 4, 7, 10, 11]


def frames(widget):
    """The words of each frame."""
    found = []
    for step in range(len(widget.film)):
        widget.slider.value = step
        assert widget.still().width <= WIDTH + 1
        found.append(repr(widget.still()))
    return found


def test_it_steps_to_the_greedy_plan_with_the_score_at_each_step():
    widget = watch_swap(highcard, proofs.trade_with_the_greedy_card, HAND, PLAN)
    last = widget.film[-1]
    assert [turn.move[0] for turn in last.plans[-1].turns] == [
        *search(highcard.LADDER[-1], HAND).path
    ]
    assert last.trail == [2, 2, 3, 4, 4] and "from 2 to 3" in frames(widget)[2]


@pytest.mark.parametrize("name", proofs.SWAPS)
def test_every_swap_of_ours_can_be_watched_on_large_hands(name):
    puzzle, swap, options = proofs.SWAPS[name]
    widget = watch_swap(puzzle, swap, puzzle_of(puzzle).random(3, Random(1)), **options)
    widget.field.size.value = 12
    for _ in range(3):
        widget.field.deal()
        assert not widget.field.message.value and "allows every move" in frames(widget)[-1]


def endless(state, plan):
    while True:
        pass


@pytest.mark.parametrize(
    ("swap", "words"),
    [
        (lambda state, plan: plan, "came back unchanged"),
        (lambda state, plan: plan[9], "IndexError"),
        (lambda state, plan: None, "`return` missing"),
        (lambda state, plan: ..., "Write your swap"),
        (endless, "endless loop"),
    ],
)
def test_a_wrong_swap_ends_the_film_with_its_fault(swap, words):
    assert words in frames(watch_swap(highcard, swap, HAND, PLAN))[-1]


def test_moves_that_are_no_plan_are_refused():
    with pytest.raises(InputError, match="Move 2"):
        watch_swap(highcard, proofs.trade_with_the_greedy_card, HAND, [1, 1])


def test_a_failure_draws_the_hand_and_both_plans():
    report = check_exchange(highcard, lambda state, plan: plan[::-1])
    assert [plan.label for plan in report.played()] == ["plan", "swapped"]
    assert [label for label, _ in report.rows()] == ["Bob", "Alice"]
