"""A lesson's caption has the numbers of the lesson's picture."""

import pytest
from nbformat.v4 import new_notebook, new_output

from cardlib._engine.input.errors import notices
from cardlib._publish.editions.course import strike_out_captions
from cardlib._publish.originals import Originals
from cardlib._publish.pages import output_html
from cardlib._publish.running import tidy
from cardlib.show import figure, guess, words
from cardlib.show.figures import CAPTION
from tests.publish.scratch import code, save

WRAPS = [lambda it: it, lambda it: guess("Which?", 1, "So.", it)]


def showing(thing):
    data, metadata = thing._repr_mimebundle_()
    return new_notebook(cells=[code("a", new_output("display_data", data, metadata=metadata))])


@pytest.fixture(params=WRAPS, ids=["alone", "in a guess"])
def originals(course, request):
    lesson = showing(request.param(figure(words("345"), "b", "It's 3.")))
    tidy(lesson)
    save(course / "01_a.ipynb", *lesson.cells)
    return Originals()


@pytest.mark.parametrize("wrap", WRAPS)
def test_a_lessons_caption_is_struck_out_under_another_picture(wrap, originals):
    def caption_survives(hand, caption):
        notebook = showing(wrap(figure(words(hand), "a", caption)))
        with notices() as said:
            strike_out_captions(notebook, originals)
        found = "s 3." in output_html(notebook.cells[0].outputs[0])
        assert found != bool(said)
        return found

    assert caption_survives("345", "It's 3.") and caption_survives("6", "It was 3.")
    assert not caption_survives("6", "It's 3.") and not caption_survives("45", "It's 3.")


def test_the_line_under_a_figure_goes_with_that_figures_caption(originals):
    outputs = []
    for hand in "6", "345":
        outputs += showing(figure(words(hand), "a", "It's 3.")).cells[0].outputs
        outputs += [new_output("display_data", {"text/plain": "It's 3."}, metadata={CAPTION: True})]
    notebook = new_notebook(cells=[code("a", *outputs)])
    with notices():
        strike_out_captions(notebook, originals)
    assert [o.data["text/plain"] for o in notebook.cells[0].outputs[1::2]] == ["", "It's 3."]
