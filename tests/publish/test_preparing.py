"""What is taken out of a notebook before it is handed out."""

import re
from copy import deepcopy

import pytest
from nbformat.v4 import new_notebook, new_output

from cardlib._engine.input.errors import notices
from cardlib._publish import answers
from cardlib._publish.answers import REASON, unanswered
from cardlib._publish.captions import Captions
from cardlib._publish.lessons import lessons, read
from cardlib._publish.markup import result
from cardlib._publish.paper import on_paper
from cardlib._publish.sources import Originals
from cardlib._publish.versions import cell_digests
from cardlib.show import figure, guess, words
from tests.publish.scratch import code, save, tagged, text

STUB = 'n = ...\nlesson.mark("n", n)'
LESSON = new_notebook(
    cells=[
        text("# Title"),
        text("### Exercise 1: a task"),
        text("More of the task."),
        tagged(STUB, "exercise"),
        text(REASON, "reason"),
        text("Hint", "hint"),
        text("Model", "solution"),
        text("Afterwards."),
        code("lesson.progress()"),
    ]
)
SET = [cell.source for cell in LESSON.cells]


def handed_out(cells, lesson=LESSON):
    with notices() as said:
        notebook = unanswered(new_notebook(cells=cells), lesson, "a")
    return [cell.source for cell in notebook.cells], "\n".join(said)


@pytest.mark.parametrize("place", [2, 3, 4, 5, 6, 7, 9])
@pytest.mark.parametrize("extra", [code("n = 4"), text("It is 4."), tagged("n = 4", "exercise")])
def test_a_cell_added_to_an_exercise_or_at_the_end_is_left_out(place, extra):
    sources, said = handed_out([*LESSON.cells[:place], extra, *LESSON.cells[place:]])
    assert sources == SET and f"cell {place + 1}: left out" in said


@pytest.mark.parametrize(
    ("place", "extra"),
    [(1, [code("mine")]), (8, [text("mine")]), (9, [text("## Mine"), code("mine")])],
)
def test_a_cell_added_elsewhere_is_kept_and_named(place, extra):
    sources, said = handed_out([*LESSON.cells[:place], *extra, *LESSON.cells[place:]])
    assert "mine" in sources and "as you wrote it" in said


@pytest.mark.parametrize(
    "change", [{}, {"id": "pasted"}, {"metadata": {}}, {"cell_type": "markdown"}], ids=str
)
def test_an_exercise_is_put_back_however_it_was_changed(change):
    cells = deepcopy(LESSON.cells)
    cells[3].update(source=STUB.replace("...", "4"), **change)
    if change.get("cell_type"):
        del cells[3]["outputs"], cells[3]["execution_count"]
    assert handed_out(cells)[0] == SET


def test_a_tag_keeps_a_changed_exercise():
    cells = deepcopy(LESSON.cells)
    cells[3].update(source="n = 1  # mend this", metadata={"tags": ["exercise", "keep"]})
    assert handed_out(cells) == ([cell.source for cell in cells], "")


def test_an_exercise_with_no_original_goes_out_only_with_a_blank():
    cells = [tagged("a = 4  # was ...", "exercise"), code("a + 1"), text("As 4.", "reason")]
    cells += [text("Model", "solution"), code("on"), tagged("b = ...", "exercise"), code("end")]
    sources, said = handed_out(cells, None)
    assert sources == ["...  # your answer", REASON, "Model", "on", "b = ...", "end"]
    assert "cells 1, 3: emptied" in said and "cell 6: handed out as you wrote it" in said


def test_an_answer_saved_in_the_installed_lesson_is_emptied():
    answered = new_notebook(cells=[tagged("n = 4", "exercise")])
    assert handed_out(answered.cells, answered)[0] == ["...  # your answer"]


def test_a_copy_of_the_first_release_is_known_by_its_digests(monkeypatch):
    cells = [text("### Exercise 1: old"), tagged("old = ...", "exercise"), text("M", "solution")]
    monkeypatch.setattr(answers, "FIRST_RELEASE", set(cell_digests(new_notebook(cells=cells))))
    worked = [cells[0], tagged("old = 4", "exercise"), code("4"), cells[2], code("4")]
    assert handed_out(worked)[0] == ["### Exercise 1: old", "...  # your answer", "M"]


def test_one_borrowed_cell_does_not_make_a_copy(course):
    lesson = read(save(course / "01_a.ipynb", *LESSON.cells))
    assert Originals().closest(new_notebook(cells=[text(REASON, "reason")])) is None
    assert Originals().closest(new_notebook(cells=LESSON.cells[3:4])) == lesson


def showing(thing):
    data, metadata = thing._repr_mimebundle_()
    return new_notebook(cells=[code("a", new_output("display_data", data, metadata=metadata))])


@pytest.mark.parametrize("wrap", [lambda it: it, lambda it: guess("Which?", 1, "So.", it)])
def test_a_lessons_caption_is_struck_out_under_another_picture(wrap):
    def caption_survives(hand, caption):
        notebook = showing(wrap(figure(words(hand), "a", caption)))
        with notices() as said:
            Captions([showing(figure(words("345"), "b", "It's 3."))]).strike_out(notebook)
        found = "s 3." in result(notebook.cells[0].outputs[0])
        assert found != bool(said)
        return found

    assert caption_survives("345", "It's 3.") and caption_survives("6", "It was 3.")
    assert not caption_survives("6", "It's 3.")


def test_a_reader_is_not_told_to_click():
    widget = {"cardlib": {"name": "a", "caption": "", "widget": True}}
    cells = [
        text("Look. Click a card. Then press it. Why?\n- Press *Next*.\n```\nClick x\n```"),
        text('A <span class="live">slider </span>tree. Click [here](https://example.org).'),
        text("Try it.", "live"),
        code("a", new_output("display_data", metadata=widget)),
    ]
    assert [cell.source for cell in on_paper(new_notebook(cells=cells)).cells] == [
        "Look. Why?\n\n```\nClick x\n```",
        "A tree. Click [here](https://example.org).",
        "",
        "a",
    ]
    assert on_paper(new_notebook(cells=cells[:1])).cells == cells[:1]  # it has no widget


@pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)
def test_a_lesson_goes_out_as_it_is_and_reads_on_paper(path):
    lesson = read(path)
    assert handed_out(lesson.cells, lesson) == ([cell.source for cell in lesson.cells], "")
    texts = [cell.source for cell in on_paper(lesson).cells if cell.cell_type == "markdown"]
    assert re.findall(r"(?i).*\b(?:click|press|run all)\b.*", "\n".join(texts)) == []
