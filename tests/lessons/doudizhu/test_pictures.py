from cardlib.lessons.doudizhu.pictures import bound_board, gallery, play, reorder


def lay(widget, *places):
    for place in places:
        widget.canvas.press(str(place))
    widget.click("play")
    return repr(widget.canvas.drawing)


def test_playing_against_the_optimum():
    widget = play("334")
    assert "needs at least 5 ranks" in lay(widget, 0, 2)
    widget.restart.click()
    lay(widget, 0)
    lay(widget, 0)
    assert "Done in 3 plays. It can be done in 2." in lay(widget, 0)
    widget.restart.click()
    lay(widget, 0, 1)
    assert "Nobody can do better" in lay(widget, 0)


def test_only_the_play_with_the_lowest_card_may_come_first():
    widget = reorder("3KK")
    widget.canvas.press("0")
    assert "The lowest card left is 3" in repr(widget.canvas.drawing)
    widget.canvas.press("1")
    widget.canvas.press("1")
    assert widget.states[-1].plays == ("3", "KK")
    assert "in an order that the rule allows" in repr(widget.canvas.drawing)


def test_the_bound_counts_loners_and_seats():
    text = repr(bound_board("3333579BR").canvas.drawing)
    assert "5 loners" in text and "2 seats" in text and "at least 3" in text


def test_the_gallery_asks_the_referee():
    assert repr(gallery(["BR", "34"])) == "rocket B R joker ✗ not a play 3 4"
