from itertools import combinations, permutations
from math import comb

from cardlib import highcard
from cardlib.lessons.highcard.pictures import (
    Fence,
    certificate,
    exchange_board,
    fence_board,
    greedy_steps,
)
from cardlib.lessons.pairing import Exchange, Game, exchange_act, lay
from cardlib.search import search
from tests import brute

HAND = "8 12 6 9 2 5"


def deals(n):
    return combinations(range(1, 2 * n + 1), n)


def test_the_exchange_refuses_a_wrong_card_and_ends_on_the_greedy_plan():
    widget = exchange_board(HAND)
    widget.children[1].children[0].click()
    widget.canvas.press("5")
    assert "Not 11. She can win this round." in repr(widget.canvas.drawing)
    widget.canvas.press("4")
    assert "8 gains a win, and the pair with 2 loses a win" in repr(widget.canvas.drawing)
    for key in "43545":
        widget.canvas.press(key)
    shown = repr(widget.canvas.drawing)
    assert "This is the greedy pairing" in shown and "Alice 10 1 7 11 3 4" in shown
    assert shown.endswith("score 2 2 3 4 4 4 4")
    assert list(widget.canvas.drawing.clickable()) == []


def test_no_swap_lowers_the_score_of_any_plan():
    for bob in (bob for n in (1, 2, 3) for bob in permutations(range(1, 2 * n + 1), n)):
        table, steps = lay(highcard, bob), greedy_steps(bob)
        for plan in permutations(table.ours):
            state = Exchange(Game(table._replace(ours=plan)), steps)
            state = exchange_act(state, "start")
            for step in steps:
                state = exchange_act(state, str(state.game.table.ours.index(step.card)))
            assert list(state.trail) == sorted(state.trail)
            assert state.trail[-1] == brute.highcard(bob)


def test_the_solver_is_the_top_rung_with_bobs_lowest_card_first():
    for bob in (bob for n in range(1, 6) for bob in deals(n)):
        assert highcard.solve(bob).plan == search(highcard.GREEDY, bob).path


def test_the_tightest_fence_meets_the_optimum():
    for bob in (bob for n in range(1, 6) for bob in deals(n)):
        assert min(Fence(bob, at).bound() for at in range(2 * len(bob) + 1)) == brute.highcard(bob)
        assert "The bound is met." in repr(certificate(bob))


def test_reflection_counts_the_deals_with_at_least_k_losses():
    for n in range(1, 7):
        losses = [n - highcard.solve(bob).answer for bob in deals(n)]
        for k in range(1, n + 1):
            assert sum(lost >= k for lost in losses) == comb(2 * n, n + k)


def test_moving_the_fence():
    widget = fence_board(HAND)
    assert "at most 6 wins" in repr(widget.canvas.drawing)
    assert "Find a smaller bound." in repr(widget.canvas.drawing)
    widget.canvas.press("4")
    assert "1 of Bob's below + 3 of Alice's above: at most 4 wins" in repr(widget.canvas.drawing)
    assert "The bound is met." in repr(widget.canvas.drawing)
