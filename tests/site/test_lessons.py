"""Each lesson in the built site: Run All, use every widget, and fail and pass every exercise."""

import ast

import pytest

from cardlib._publish.notebooks import has_tag, lessons, read
from tests.browser.gestures import click_parts, deal_and_retype
from tests.site.harness import jupyterlite, leave_out_heavy_cells, opened, run
from tests.test_notebooks import solutions, wrong_answers


@pytest.fixture(scope="module")
def lab(browser, site):
    with jupyterlite(browser, site) as lab:
        yield lab


def verdict(lesson, index, cell, answer):
    """Type an answer above the line that marks it, and run the cell."""
    marking = ast.unparse(ast.parse(cell.source).body[-1])
    return run(lesson, index, f"{answer}\nprint(({marking}).verdict)").splitlines()[-1]


def do_the_exercises(lesson, path, notebook):
    wrong = wrong_answers(path)
    cells = [(i, cell) for i, cell in enumerate(notebook.cells) if has_tag(cell, "exercise")]
    for (index, cell), (number, right) in zip(cells, solutions(notebook).items(), strict=True):
        mistake = wrong[number] if isinstance(wrong[number], str) else wrong[number][0]
        assert verdict(lesson, index, cell, mistake) not in ("passed", "unanswered"), number
        assert lesson.errors() == []
        assert verdict(lesson, index, cell, right) == "passed", number


@pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)
def test_a_lesson(lab, path):
    notebook = read(path)
    with opened(*lab, path.name) as lesson:
        heavy = leave_out_heavy_cells(lesson, notebook)
        lesson.run_all()
        assert lesson.errors() == []
        assert set(lesson.figures()) == {
            output.metadata.cardlib.name
            for index, cell in enumerate(notebook.cells)
            for output in cell.get("outputs", [])
            if index not in heavy and "cardlib" in output.get("metadata", {})
        }
        assert lesson.widgets()
        for widget in lesson.widgets():
            deal_and_retype(widget)
            click_parts(widget)
        do_the_exercises(lesson, path, notebook)
        assert (lesson.errors(), lesson.script_errors, lesson.refused) == ([], [], [])
