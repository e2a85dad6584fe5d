"""The deal's widgets, and the steps of proof that they show."""

from itertools import combinations, permutations
from random import Random

import pytest

from cardlib import deal
from cardlib.cards import RANKS
from cardlib.lessons.deal import pictures as lesson
from cardlib.show.style import WIDTH

HAND = "6C KH 3D JS TC AH 5S 7C 2D QH 9D 4S 5C"
CORNERS = deal.read("QH KH AH 2D 3D AD 2C AC 2S")  # where codes run on from suit to suit
SMALL_HANDS = [hand for n in range(1, 10) for hand in combinations(CORNERS, n)]


def shown(widget):
    return repr(widget.canvas.drawing)


def press(widget, cards):
    for code in deal.read(cards):
        widget.canvas.press(str(code))


def runs(hand):
    """Every run, from the names of the cards alone."""
    held = {deal.name(code): code for code in hand}
    spans = [RANKS[i:j] for i, j in combinations(range(14), 2) if j - i <= 3]
    wanted = ([rank + suit for rank in span] for suit in "CDHS" for span in spans)
    return [tuple(map(held.get, names)) for names in wanted if held.keys() >= set(names)]


def merit(run):
    return len(run), "CDHS".index(deal.name(run[0])[1])


def test_reading_the_grid_sorts_the_deck():
    by_line = sorted(range(52), key=lambda code: lesson.corner(code)[::-1])
    assert deal.write(by_line).split() == [rank + suit for suit in "CDHS" for rank in RANKS]
    assert "37 38 13 14" in repr(lesson.code_grid())
    assert "is QH KH AH." in repr(lesson.laid_out(HAND))


@pytest.mark.parametrize(
    ("cards", "verdict"),
    [
        ("AH 2D", "Not a run"),
        ("5C 7C", "Not a run"),
        ("5S 4S", "A run of 2. There is a longer one."),
        ("5C 6C 7C", "as long in a higher suit"),
        ("AH QH KH", "A run of 3, and no run is better."),
    ],
)
def test_play_judges_the_cards_picked(cards, verdict):
    widget = lesson.play(HAND)
    press(widget, cards)
    assert verdict in shown(widget)
    press(widget, cards)
    assert "Click the cards" in shown(widget)


def test_play_accepts_either_of_two_equal_runs_and_shows_the_grid_on_request():
    widget = lesson.play("2S 3S 9S TS")
    assert "clubs" not in shown(widget)
    widget.children[1].children[0].click()
    press(widget, "9S TS")
    assert "clubs" in shown(widget) and "no run is better" in shown(widget)


def test_dominance_crosses_out_all_but_the_left_ends():
    widget = lesson.dominance(HAND)
    assert "cross out 6C" in shown(widget) and "5 more starts" in shown(widget)
    press(widget, "2D")
    assert "must stay" in shown(widget) and "5 more starts" in shown(widget)
    press(widget, "AH")
    assert "Start at KH and you get 2" in shown(widget)
    press(widget, HAND)
    assert "Done: 7 starts left" in shown(widget)


def test_a_start_is_crossed_out_only_for_a_longer_run_and_no_best_run_is_lost():
    for hand in SMALL_HANDS:
        every, crossed = runs(hand), lesson.inside(hand)
        for run in every:
            assert (run[0] in crossed) == ((run[0] - 1, *run) in every)
            if merit(run) == max(map(merit, every)):
                assert run[0] not in crossed


def test_the_invariant_holds_after_every_card():
    for hand in SMALL_HANDS:
        every = runs(hand)
        for now in lesson.scan_frames(hand)[1:]:
            so_far = [run for run in every if set(run) <= set(now.read)]
            assert now.run == max((run for run in so_far if run[-1] == now.read[-1]), key=len)
            assert now.best in so_far and merit(now.best) == max(map(merit, so_far))
            assert ("best becomes" in now.news) == (now.best == now.run)


def test_the_scan_tells_what_each_card_does():
    widget = lesson.scan(HAND, first=5)
    assert "KH follows QH" in shown(widget) and shown(widget).endswith("4S 5S")
    widget.next.click()
    assert "best becomes" in shown(widget) and shown(widget).endswith("QH KH AH")
    widget.next.click()
    assert "2D does not follow AH" in shown(widget)
    widget.canvas.press("12")
    assert "only equals 3" in shown(widget) and shown(widget).endswith("QH KH AH")


def test_a_new_hand_is_scanned_from_its_start_to_its_end():
    widget = lesson.scan(HAND, first=5)
    widget.field.text.value = "2H 3H 4H 5H 6H 7H"
    assert "No card has been read" in shown(widget) and widget.back.disabled
    for _ in range(6):
        assert "has ended" not in shown(widget) and not widget.next.disabled
        widget.next.click()
    widget.next.click()
    assert "The scan has ended, after 6 of 6 cards" in shown(widget) and widget.next.disabled


class Scripted(Random):
    """Makes the choices that it is given."""

    def randrange(self, low, high):
        choice = self.choices.pop(0)
        assert low <= choice < high
        return choice


def test_the_swaps_shown_make_the_real_shuffle_deal_the_hand():
    rng = Scripted()
    for hand in [*permutations([0, 1, 2, 30, 51], 3), deal.deal(52, 1)]:
        film = lesson.swap_frames(hand)
        assert all(sorted(swap.deck) == list(range(52)) for swap in film)
        rng.choices = [swap.chosen for swap in film[1:]]
        assert deal.deal(len(hand), rng) == list(hand)


def test_swaps_names_the_choice():
    widget = lesson.swaps("6C 3H")
    assert "of 52 choices, only j = 30 deals 6C. 2H moves to place 30" in shown(widget)
    widget.next.click()
    assert "of 51 choices, only j = 1 deals 3H. It is already in its place." in shown(widget)


@pytest.mark.parametrize("make", [lesson.play, lesson.dominance, lesson.scan, lesson.swaps])
def test_any_hand_fits_and_a_bad_one_is_refused(make):
    widget = make(HAND)
    for typed in ("AS", "2H", deal.write(range(52))):
        widget.field.text.value = typed
        assert not widget.field.message.value
        for key in list(widget.canvas.drawing.clickable())[-2:]:
            widget.canvas.press(key)
        assert widget.canvas.drawing.width <= WIDTH and widget.canvas.drawing.height <= 430
    before = shown(widget)
    for typed in ("", "AS AS", "-1"):
        widget.field.text.value = typed
        assert widget.field.message.value and shown(widget) == before
