from itertools import product

import pytest

from cardlib import doudizhu
from cardlib._engine.drawing.shapes import Box
from cardlib.lessons.sweep.pictures import (
    census_map,
    past_in_words,
    state_graph,
    swept,
    worst_board,
)
from cardlib.problems.doudizhu import census, sweep
from cardlib.problems.doudizhu.leftovers import shape
from cardlib.show.style import WIDTH

AWKWARD = ["", "3", "A", "2BR", "3A", "QQQKKKAAA", doudizhu.random_hand(36, 1), doudizhu.DECK]


def shown(widget):
    return repr(widget.canvas.drawing)


def test_the_graph_opens_on_a_merge_and_a_click_shows_another():
    widget = state_graph("3344556677")
    assert "✓ kept, score 1: 3344556677, leaving nothing" in shown(widget)
    assert "✂ cut, score 2: 34567 34567, leaving nothing" in shown(widget)
    widget.canvas.press("5 2")
    assert "445566, leaving 3377" in shown(widget) and "334455, leaving 6677" in shown(widget)
    widget.canvas.press("1 2")
    assert "Open: (2, 2)." in shown(widget) and "33…, leaving nothing" in shown(widget)


def test_paths_that_merge_have_the_same_shape_and_the_kept_one_has_the_least_score():
    for counts in product((1, 2, 3), repeat=5):
        hand = "".join(rank * n for rank, n in zip("34567", counts)) + "2"
        state = swept(hand)
        for node in (node for column in state.columns[1:] for node in column):
            ways = state.ways_in(node)
            assert min(score for score, _, _ in ways) == ways[0][0] == state.score(node)
            for i, (score, _, _) in enumerate(ways):
                played, left = past_in_words(hand, state.past(node, i)).split(", leaving ")
                assert shape(left) == sweep.shape_of(node.behind)
                assert score == len(played.removeprefix("no straight").split())
                assert played.count("…") == len(node.opened)


@pytest.mark.parametrize("hand", AWKWARD)
def test_any_hand_fits_and_gets_its_optimum(hand):
    for widget in state_graph("34"), worst_board("34"):
        widget.field.text.value = hand
        assert widget.field.hand == hand
        assert f"{doudizhu.solve(hand).answer} play" in shown(widget)
        widget.canvas.press(list(widget.canvas.drawing.clickable())[-1])
        assert widget.canvas.drawing.width <= WIDTH and widget.canvas.drawing.height <= 440


def test_a_tall_layer_is_folded_and_keeps_the_best_path():
    widget = state_graph(doudizhu.DECK)
    state = widget.states[-1]
    assert "111,886 states" in shown(widget) and "+27k" in shown(widget)
    assert all(node in column for node, column in zip(state.best, state.columns, strict=True))


def test_a_bar_shows_the_worst_hand_of_its_size():
    widget = worst_board("33")
    assert "Hands of its size that need more: 1,352." in shown(widget)
    widget.canvas.press("52")
    assert "At worst, 52 cards: 6 plays." in shown(widget) and "96 of 1,431" in shown(widget)


def test_the_map_has_a_square_for_each_row_of_the_census():
    rows = census.load()
    drawing = census_map(rows)
    squares = [part for part in drawing.shapes[0].drawing.shapes if isinstance(part, Box)]
    assert len({(square.x, square.y) for square in squares}) == len(rows)
    assert drawing.width <= WIDTH
