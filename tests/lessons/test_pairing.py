import pytest

from cardlib import cheater, highcard
from cardlib.lessons.cheater import pictures as cheater_pictures
from cardlib.lessons.highcard import pictures as highcard_pictures
from cardlib.lessons.pairing import before_and_after, play, swap_picture
from cardlib.show.style import WIDTH


def shown(widget):
    return repr(widget.canvas.drawing)


def test_two_clicks_swap_and_the_same_card_twice_does_not():
    widget = play(highcard, "2 4")
    for key in "00":
        widget.canvas.press(key)
    assert "Score: 0 of 2. Alice can do better. Bob 2 4 Alice 1 3" in shown(widget)
    for key in "01":
        widget.canvas.press(key)
    assert "Score: 1 of 2. Nobody can do better. Bob 2 4 Alice 3 1 won lost" in shown(widget)


def test_the_optimum_is_shown_with_hearts_above_spades():
    widget = play(cheater, "9S 2C / 3C 9H")
    widget.children[1].children[0].click()
    assert "Score: 2 of 2. Nobody" in shown(widget)


@pytest.mark.parametrize(
    ("problem", "hand"), [(highcard, "2 6 4"), (cheater, "3C 5C 7C / 2C 4C 6C")]
)
def test_the_optimum_is_not_told_until_it_is_asked_for(problem, hand):
    widget = play(problem, hand)
    assert (
        "2" not in shown(widget).partition("can do better")[0] + shown(widget).partition("lost")[2]
    )
    widget.children[1].children[0].click()
    assert "Score: 2 of 3. Nobody" in shown(widget)


def test_still_pictures_show_both_scores():
    assert repr(swap_picture(highcard, "2 4", 0, 1, plan=[3, 1])) == (
        "score 1 Bob 2 4 Alice 3 1 won lost score 0 Bob 2 4 Alice 1 3 lost lost"
    )
    assert "score 1 Bob 2 4 Alice 3 1" in repr(before_and_after(highcard, "2 4"))


@pytest.mark.parametrize(
    "make, hand, empty",
    [
        (lambda hand: play(highcard, hand), "2", ""),
        (highcard_pictures.exchange_board, "2", ""),
        (highcard_pictures.fence_board, "2", ""),
        (lambda hand: play(cheater, hand), "2C / 3C", "/"),
        (cheater_pictures.exchange_board, "2C / 3C", "/"),
        (cheater_pictures.pointers, "2C / 3C", "/"),
        (cheater_pictures.staircase, "2C / 3C", "/"),
    ],
)
def test_an_empty_hand_is_refused_and_the_largest_fits(make, hand, empty):
    widget = make(hand)
    opening = shown(widget)
    widget.field.text.value = empty
    assert widget.field.message.value and shown(widget) == opening
    widget.field.size.value = widget.field.max_size
    widget.field.deal()
    assert shown(widget) != opening
    assert widget.canvas.drawing.width <= WIDTH and widget.canvas.drawing.height <= 430
