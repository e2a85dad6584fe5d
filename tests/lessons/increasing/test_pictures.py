from itertools import combinations, product

import pytest

from cardlib import increasing
from cardlib.lessons.increasing.pictures import (
    attempt_act,
    attempt_start,
    chain,
    lifted,
    lowered,
    play,
    skyline,
)
from cardlib.search import search
from cardlib.search.record import DEAD_END
from cardlib.show.style import WIDTH

HANDS = [old for n in range(1, 5) for old in product([1, 2, 4], repeat=n)]


def valid_sequences(old):
    rising = combinations(range(min(old) - len(old) - 1, max(old) + 1), len(old))
    return [new for new in rising if all(b <= a for a, b in zip(old, new))]


def after(widget, *keys):
    for key in keys:
        widget.canvas.press(key)
    return repr(widget.canvas.drawing)


def test_playing_against_the_optimum():
    widget = play("5 5 5")
    assert after(widget).count("✗") == 3  # two bars, and the sentence about them
    assert "may not be raised" in after(widget, "2 6")
    assert "score of 4. A lower score is possible." in after(widget, "0 2", "1 4")
    assert "score of 3. Nobody can do better." in after(widget, "0 3")
    assert "best 3 4 5" not in after(widget)
    widget.children[1].children[0].click()
    assert "The optimum is 3." in after(widget) and "best 3 4 5" in after(widget)


def test_the_optimum_is_not_told_until_it_is_asked_for():
    widget = play("9 9 9 9 9 9")
    assert "15" not in after(widget) + after(widget, "0 3", "1 5", "2 6", "3 7", "4 8")
    widget.children[1].children[0].click()
    assert "The optimum is 15." in after(widget)


def test_the_skyline_names_the_chain_that_stops_a_bar():
    widget = skyline("2 8 7 6 10 9")
    assert "at least 6 at place 2, then 7 at place 3. But the card at place 3" in after(widget)
    assert "cannot be 10. The card at place 5 is only 9." in after(widget, "5 10")
    assert "add up to 3, and greedy scores 8." in after(widget, "1 4")
    assert "new 1 4 5 6 7 8" in after(widget)
    assert "on the skyline, with a score of 8." in after(widget, "0 2", "4 8")
    assert "below the picture" in after(widget, "5 2")
    assert "new 1 2 3 4 8 9" in after(widget, "3 4")


def test_a_chain_stops_exactly_the_heights_that_no_valid_sequence_reaches():
    for old in HANDS:
        highest = [max(column) for column in zip(*valid_sequences(old))]
        assert highest == increasing.lower(old)
        for place, value in product(range(len(old)), range(-3, 6)):
            assert bool(chain(old, place, value)) == (value > highest[place])


def test_the_rival_stays_valid_whatever_is_clicked():
    for old in HANDS:
        attempt = attempt_start(old)
        for value, place in product([1, 4, -1, 2, 0, 3], range(len(old))):
            attempt = attempt_act(attempt, f"{place} {value}")
            assert increasing.verify(old, attempt.new) >= increasing.solve(old).answer
            assert attempt.refused or attempt.new[place] == value


def test_lifting_onto_the_staircase_keeps_a_sequence_valid_and_costs_no_more():
    for old in HANDS:
        stairs = [increasing.choices(old, i)[-1] for i in range(len(old))]
        for new in valid_sequences(old):
            assert increasing.verify(old, list(map(max, new, stairs))) <= sum(old) - sum(new)


def test_only_the_search_from_the_left_meets_dead_ends():
    _, from_left, from_right, _ = increasing.LADDER
    for old in HANDS:
        right, left = search(from_right, old), search(from_left, old, record=True)
        assert not right.outcomes[DEAD_END]
        assert right.history == [(len(old) + 1, increasing.solve(old).answer)]
        first_leaf = next(node for node in left.visits if not node.children)
        assert (first_leaf.outcome == DEAD_END) == (right.best > 0)


def test_the_still_pictures():
    assert "taken off 2 0" in repr(lowered("5 4", "3 4"))
    text = repr(lifted("6 5 8 7", "1 2 6 7"))
    assert "Lifted: score 8" in text and text.endswith("staircase 2 3 4 5 new 2 3 6 7")


@pytest.mark.parametrize("make", [play, skyline])
def test_odd_hands_are_drawn_or_refused(make):
    widget = make("3 1 2")
    for hand in ["7", "0 0", "-999 " * 10, "999 " * 10, "20 1"]:
        widget.field.text.value = hand
        assert not widget.field.message.value
        assert widget.canvas.drawing.width <= WIDTH and widget.canvas.drawing.height <= 435
    for hand in ["", "1 100", "9" * 18, "1 " * 11]:
        widget.field.text.value = hand
        assert "The last good hand is kept" in widget.field.message.value
        assert "old 20 1" in after(widget)
