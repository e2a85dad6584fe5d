import re
from itertools import combinations, product

import pytest

from cardlib import merge
from cardlib.lessons.merge.pictures import Choice, choice_view, cut_board, game, play
from cardlib.search import search
from cardlib.show.style import WIDTH

HANDS = [cards for n in range(1, 5) for cards in product([2, 0, -3], repeat=n)]


def after(widget, *keys):
    for key in keys:
        widget.canvas.press(str(key))
    return repr(widget.canvas.drawing)


def test_playing_against_the_optimum():
    widget = play("2 -5 9 1")
    assert "now 6 1 score −3 + 6 = 3" in after(widget, 2, 2)
    widget.children[1].children[0].click()
    assert "You scored 3. The optimum is 13." in after(widget)
    assert not list(widget.canvas.drawing.clickable())
    widget.restart.click()
    assert "You scored 13. Nobody can do better." in after(widget, 3, 2)


def test_clicking_cut_points_until_the_bound_is_met():
    widget = cut_board("2 -5 9 1", [2, 4, 9], bound=True)
    assert list(widget.canvas.drawing.clickable()) == ["2", "3", "4"]
    assert "The bound is 13. This game skips 6 in gains, and takes 3 in losses." in after(widget)
    assert "merge 4 7 gives 7" in after(widget, 2)
    assert "Score: 6 + 7 = 13 The bound is 13, and this game meets it." in after(widget, 3)


@pytest.mark.parametrize("hand", ["2 -5 9", "7"])
def test_the_board_uses_the_term_given(hand):
    picture = cut_board(hand, term="end point").canvas.svg
    assert "end point" in picture and "cut" not in picture


def test_the_sets_of_cut_points_draw_each_game_once_and_the_best_meet_the_bound():
    for cards in HANDS:
        run, drawn = search(merge.LADDER[0], cards, record=True), []
        for size in range(len(cards)):
            for points in combinations(range(2, len(cards) + 1), size):
                text = repr(choice_view(Choice(cards, frozenset(points)), bound=True))
                moves = tuple(map(int, re.findall(r"merge (\d+)", text)))
                score = merge.verify(cards, moves)
                assert score == sum(sum(cards[:c]) for c in points)
                assert ("meets it" in text) == (score == run.best and len(cards) > 1)
                drawn.append(moves)
        assert len(set(drawn)) == len(drawn) == run.nodes


def test_a_game_is_drawn_row_by_row():
    assert repr(game("2 -5 9", [2, 2])) == "start 2 −5 9 merge 2 −3 9 merge 2 6 Score: 3"


@pytest.mark.parametrize("make", [play, lambda hand: cut_board(hand, range(11), bound=True)])
def test_odd_hands_are_drawn_or_refused(make):
    widget = make("3 1 2")
    for hand in ["7", "0 0", "-999 " * 10, "999 " * 10, "20 1"]:
        widget.field.text.value = hand
        assert not widget.field.message.value
        assert widget.canvas.drawing.width <= WIDTH and widget.canvas.drawing.height <= 470
    for hand in ["", "9" * 18, "1 " * 11]:
        widget.field.text.value = hand
        assert "The last good hand is kept" in widget.field.message.value
        assert "20 1" in after(widget)
