from itertools import combinations, combinations_with_replacement, permutations, product

import pytest

from cardlib import cheater
from cardlib.lessons.cheater.pictures import (
    BEST,
    ENDS,
    SACRIFICE,
    WORST,
    Ends,
    ends_act,
    exchange_board,
    greedy_steps,
    pointers,
    reduction,
    staircase,
)
from cardlib.lessons.pairing import Exchange, Game, exchange_act, lay
from tests import brute

HAND = "QD 3C KS 9S / 7C KH 9H 5D"
LOW = ["2C", "2D", "2S", "2H", "3C", "3D", "3S", "3H"]
GAMES = [
    (adam, tuple(card for card in LOW[: 2 * n] if card not in adam))
    for n in range(1, 5)
    for adam in combinations(LOW[: 2 * n], n)
]


def press(widget, key):
    widget.buttons[key].click()
    return repr(widget.canvas.drawing)


def test_the_pointers_move_only_where_a_claim_allows():
    widget = pointers(HAND)
    assert "since KH beats KS. On this hand it would lose no point." in press(widget, SACRIFICE)
    assert "1 point from 1 pair so far" in press(widget, BEST)
    assert "since 9H loses to QD. It would lose a point." in press(widget, BEST)
    assert "Safe. 5D beats 3C." in press(widget, WORST)
    assert "7C is sacrificed" in press(widget, SACRIFICE)
    end = press(widget, BEST)
    assert "3 points from 4 pairs, and that is the optimum" in end
    assert press(widget, WORST) == end


@pytest.mark.parametrize("move", ENDS)
@pytest.mark.parametrize(("hand", "points"), [("KS / 3D", "0 points"), ("3D / KS", "1 point")])
def test_every_move_takes_the_only_pair(hand, points, move):
    assert f"{points} from 1 pair, and that is the optimum" in press(pointers(hand), move)


def test_every_line_that_the_pointers_allow_is_optimal():
    def scores(ends):
        if len(ends.pairs) == len(ends.adam):
            return {ends.score()}
        moved = [after for key in ENDS if (after := ends_act(ends, key)).pairs != ends.pairs]
        assert moved
        return set().union(*map(scores, moved))

    for game in GAMES:
        assert scores(Ends(*game)) == {brute.cheater(*game)}


def test_no_swap_lowers_the_score_of_any_pairing():
    for game in GAMES:
        table, steps, optimum = lay(cheater, game), greedy_steps(game), brute.cheater(*game)
        for row in permutations(table.ours):
            state = Exchange(Game(table._replace(ours=row)), steps)
            state = exchange_act(state, "start")
            for step in steps:
                state = exchange_act(state, str(state.game.table.ours.index(step.card)))
            assert list(state.trail) == sorted(state.trail) and state.trail[-1] == optimum


def test_the_exchange_on_the_lessons_hand():
    widget = exchange_board(HAND)
    assert "opposite KS" in press(widget, "start")
    widget.canvas.press("0")
    assert "Not 7C. Her best card left beats his best" in repr(widget.canvas.drawing)
    for key in "1303":
        widget.canvas.press(key)
    assert repr(widget.canvas.drawing).endswith("score 1 2 3 3 3")


def test_the_two_ended_rule_is_optimal_in_the_horse_race():
    def net(pairs):
        return sum((hers > his) - (hers < his) for his, hers in pairs)

    for n in range(1, 5):
        for adam, eve in product(combinations_with_replacement(range(4), n), repeat=2):
            best = max(net(zip(adam, row)) for row in permutations(eve))
            assert net(cheater.two_ended(adam, eve)) == best


def test_the_reduction_and_the_staircase_sort_hearts_above_spades():
    assert repr(reduction("9H / 9S")).endswith("Eve 38 9 1 Adam 39 9 2")
    shown = repr(staircase("9H 2C / 9S 3C").canvas.drawing)
    assert "Sorted 2C 3C 9H 9S" in shown and "a largest matching, 1 of 2" in shown
