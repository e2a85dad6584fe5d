"""Each lesson in JupyterLab: Run All, present it, and use every widget."""

import pytest
from playwright.sync_api import expect

from cardlib._publish.notebooks import captions, lessons, read, slide_type
from tests.browser.harness import ON_STAGE, Widget, jupyterlab, open_lesson
from tests.probe import TYPO


@pytest.fixture(scope="module")
def server():
    with jupyterlab(lessons()) as server:
        yield server


@pytest.fixture(scope="module", params=lessons(), ids=lambda path: path.stem)
def path(request):
    return request.param


@pytest.fixture(scope="module")
def opened(browser, server, path):
    with open_lesson(browser, server, path.name) as lesson:
        lesson.run_all()
        yield lesson


@pytest.fixture
def lesson(opened):
    """The lesson after Run All. Whatever a test does to it, nothing may go wrong."""
    yield opened
    opened.command("cardlib:stop")
    assert opened.errors() == []
    assert opened.script_errors == []
    assert opened.refused == []


def test_lab_asks_for_its_token(browser, server):
    assert server.url.startswith("http://127.0.0.1:")
    with browser.new_context() as context:
        assert context.request.get(f"{server.url}api/contents").status == 403


def test_run_all_shows_every_figure(lesson, path):
    figures, live = lesson.figures(), lesson.figures(only_widgets=True)
    assert list(figures) == list(captions(read(path)))
    for name, place in figures.items():
        output = lesson.output(*place)
        if name in live:
            expect(Widget(lesson, output).picture).to_be_visible()
        elif output.locator(".cardlib-quiz").count():
            expect(output.locator("img")).to_have_count(0)  # until the guess is made
        else:
            assert output.locator("img").evaluate("img => img.naturalWidth"), name


def test_a_link_leads_back_from_where_run_all_stops(lesson, path):
    link = lesson.page.get_by_role("link", name="Go back to the top")
    assert link.count() == (read(path).cells[-1].source == "lesson.progress()")
    if link.count():
        expect(link).to_be_in_viewport()
        link.click()
        expect(lesson.page.locator(".jp-Notebook h1")).to_be_in_viewport()


def test_each_press_shows_something_new_and_all_of_it_fits(lesson, path):
    shown, unfit = {}, []
    for slide in lesson.slides():  # which ends at the first press that shows nothing new
        unfit += [slide] * bool(slide.cut_off or slide.type < 22 or slide.zoom < 0.8)
        if slide.cells[0] not in shown:
            quizzes = lesson.page.locator(f"{ON_STAGE} .cardlib-quiz")
            assert lesson.page.locator(f"{ON_STAGE} .cardlib-unanswered").count() == quizzes.count()
        shown |= dict.fromkeys(slide.cells)
    kinds = map(slide_type, read(path).cells)
    assert list(shown) == [i for i, kind in enumerate(kinds) if kind not in ("skip", "notes")]
    assert unfit == []


def test_every_widget_answers_and_disturbs_no_other(lesson):
    widgets = lesson.widgets()
    for widget in widgets:
        others = [other for other in widgets if other is not widget]
        before = [other.state() for other in others]
        for use in (
            deal_and_retype,
            mistype,
            pick_cards,
            click_parts,
            step,
            choose,
            press_own_buttons,
        ):
            use(widget)
        assert [other.state() for other in others] == before


def deal_and_retype(widget):
    hand, picture = widget.state()
    assert widget.changed_by([widget.button("Deal").click] * 4), hand
    assert widget.field.input_value() != hand
    widget.type(hand)
    assert widget.state() == (hand, picture)


def mistype(widget):
    hand, picture = widget.state()
    widget.type(TYPO)
    expect(widget.message).to_be_visible()
    expect(widget.message).to_contain_text("The last good hand is kept")
    expect(widget.message.locator("b")).to_have_count(0)
    assert widget.state() == (TYPO, picture)
    widget.type(hand)
    expect(widget.message).to_be_hidden()


def pick_cards(widget):
    hand, toggle = widget.field.input_value(), widget.button("Pick cards")
    if not toggle.count():  # a puzzle that the lesson defines has no picker
        return
    toggle.click()
    cards = widget.root.locator(".cardlib-canvas").first.locator("[data-key]")
    expect(cards.first).to_be_visible()
    for i in (0, -1, 1, -2, 2, -3):
        if widget.field.input_value() == hand:
            widget.click(cards.nth(i))
            widget.lesson.settle()
    assert widget.field.input_value() != hand
    toggle.click()
    expect(cards.first).to_be_hidden()
    widget.type(hand)


def click_parts(widget):
    opening, parts = widget.state(), widget.picture.locator("[data-key]").all()
    if parts:
        assert widget.changed_by(lambda part=part: widget.click(part) for part in parts[::-1])
    if parts and widget.button("Undo").count():
        widget.button("Start again").click()
        widget.lesson.settle()
        assert widget.state() == opening
        expect(widget.button("Undo")).to_be_disabled()


def step(widget):
    slider = widget.root.locator(".noUi-handle")
    if not widget.root.locator(".widget-play").count():
        return
    before = widget.state()
    buttons = [widget.button("Next ▸"), widget.button("◂ Back")]
    for button in buttons if buttons[0].is_enabled() else buttons[::-1]:
        assert widget.changed_by([button.click])
    assert widget.state() == before
    assert widget.changed_by([lambda: slider.press("End"), lambda: slider.press("Home")])
    slider.press("Home")
    widget.lesson.settle()
    first, play = widget.picture.inner_html(), widget.root.locator(".widget-play button").first
    play.click()
    expect(widget.picture).not_to_have_js_property("innerHTML", first)
    widget.root.locator(".widget-play button").nth(1).click()  # stop, and rewind
    widget.lesson.settle()
    expect(widget.picture).to_have_js_property("innerHTML", first)


def choose(widget):
    for menu in widget.root.locator("select").all():
        if (size := menu.locator("option").count()) > 1:
            options = reversed(range(size))
            assert widget.changed_by(lambda m=menu, i=i: m.select_option(index=i) for i in options)


def press_own_buttons(widget):
    """Press a game's buttons, and take each move back."""
    undo = widget.button("Undo")
    if undo.count():
        opening = widget.state()
        for button in undo.locator("xpath=preceding-sibling::button").all():
            widget.changed_by([button.click])
            if undo.is_enabled():
                widget.changed_by([undo.click])
            assert widget.state() == opening
