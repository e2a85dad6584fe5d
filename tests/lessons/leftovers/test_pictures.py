from itertools import product

import pytest

from cardlib import doudizhu
from cardlib._engine.drawing.shapes import Box, Placed
from cardlib.lessons.leftovers.pictures import Twin, failure_map, options, rename, walk
from cardlib.problems.doudizhu.leftovers import Shape, finish, shape, table
from cardlib.show.style import INK, PALE_BLUE, PAPER, WIDTH

SMALL_HANDS = [
    "".join(rank * n for rank, n in zip("3582", counts)) + jokers
    for counts in product(range(5), repeat=4)
    if list(counts) == sorted(counts)
    for jokers in ("", "R", "BR")
]


def shown(widget):
    return repr(widget.canvas.drawing)


def test_renaming_keeps_the_shape_and_the_game():
    for seed, hand in enumerate(SMALL_HANDS[1:]):
        twin = Twin(hand, seed)
        assert shape(twin.renamed(hand)) == shape(hand)
        assert doudizhu.verify(twin.renamed(hand), map(twin.renamed, finish(hand))) == table(
            shape(hand)
        )


def test_the_rename_button_changes_the_ranks_and_not_the_count():
    widget = rename("444888KKK")
    before = shown(widget)
    widget.children[1].children[0].click()
    assert shown(widget) != before
    assert "(0, 0, 3, 0, 0): 3 triples" in shown(widget) and "need 2 plays" in shown(widget)


def test_the_options_are_legal_and_reach_every_shape_that_a_play_can_leave():
    for hand in SMALL_HANDS:
        offered = options(hand)
        for play, _, left in offered:
            assert play in doudizhu.plays(hand) or doudizhu.kind(play) == "four with two pairs"
            assert shape(doudizhu.without(hand, play)) == left
        reached = {shape(doudizhu.without(hand, play)) for play in doudizhu.plays(hand)}
        assert {option.left for option in offered} == reached
        assert not hand or 1 + table(offered[0].left) == table(shape(hand))


def test_following_the_stars_splits_a_triple():
    widget = walk("444888KKK")
    assert "4448 triple with a single 888 (0, 1, 1, 0, 0) 1 + 1 = 2 ★" in shown(widget)
    widget.canvas.press("4448")
    widget.canvas.press("KKK88")
    assert "Done in 2 plays. Nobody can do better." in shown(widget)


def test_straying_costs_a_play():
    widget = walk("444888KKK")
    widget.canvas.press("444")
    assert "1 played, and the table says 2 more. The table could do it in 2." in shown(widget)


def test_the_walk_admits_that_a_straight_would_help():
    widget = walk("3")
    widget.field.text.value = "334455"
    for pair in ("33", "44", "55"):
        widget.canvas.press(pair)
    assert "Done in 3 plays. Straights would make it 1." in shown(widget)


def test_the_pages_hold_every_step_and_go_round():
    widget, seen = walk("33355557999"), set()
    opening = shown(widget)
    for _ in range(4):
        seen |= set(widget.canvas.drawing.clickable())
        widget.canvas.press("more")
    assert seen == {"more", *(option.play for option in options("33355557999"))}
    assert shown(widget) == opening


@pytest.mark.parametrize("make", [rename, walk])
@pytest.mark.parametrize("hand", ["", "B", "33334444555566667777BR", "33445566778899TTJJQKABR"])
def test_any_hand_fits(make, hand):
    drawing = make(hand).canvas.drawing
    assert drawing.width <= WIDTH and drawing.height <= 430


def fills(drawing):
    for part in drawing.shapes:
        if isinstance(part, Placed):
            yield from fills(part.drawing)
        elif isinstance(part, Box):
            yield part.pen.fill, part.radius > 0


def test_the_map_marks_only_the_shapes_that_a_rule_gets_wrong():
    def wrong_on(*shapes):
        return lambda counts: table(counts) + (counts in shapes)

    one, other = Shape(triples=3), Shape(fours=2)
    chart = failure_map(wrong_on(one, other), wrong_on(other), {one: 5}).shapes[0].drawing
    found = list(fills(chart))
    assert sorted(fill for fill, is_dot in found if is_dot) == [INK, PAPER]
    assert found.count((PALE_BLUE, False)) == 1
