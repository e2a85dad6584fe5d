"""Run All, work, save and stop. Then start again, and open the notebook."""

import json
import os

import nbformat
import pytest
from playwright.sync_api import expect

from cardlib._publish.running import METADATA
from cardlib.stills import VIEW
from tests.browser.harness import PANEL, open_lesson, serve

WIDGETS = [
    'figure(explorer(highcard, [3, 1, 6]), "tree", "A tree.")',
    "explorer(highcard, [3, 1])",
    'guess("Which?", "That", "The reason.", options=["This", "That"])',
    'Exercises("start").progress()',
]
IMPORTS = """from cardlib import highcard
from cardlib.exercises import Exercises
from cardlib.show import explorer, figure, guess"""
AS_ROOT = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
PLAIN = ["jupyterlab", "work", "--ip=127.0.0.1", *AS_ROOT]


@pytest.fixture
def path(tmp_path):
    (tmp_path / "work").mkdir()
    cells = [nbformat.v4.new_code_cell(code) for code in [IMPORTS, *WIDGETS, "answer = ..."]]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata=METADATA)
    nbformat.write(notebook, path := tmp_path / "work" / "mine.ipynb")
    return path


def expect_widgets(lesson, live):
    for index in range(1, len(WIDGETS) + 1):
        lesson.page.evaluate(f"{PANEL}.content.scrollToItem({index})")
        output = lesson.page.locator(f'[data-windowed-list-index="{index}"] .jp-OutputArea')
        if live:
            expect(output.locator(".cardlib-canvas").last).to_be_visible()
        else:
            expect(output.locator("img, details")).to_be_visible()
        expect(output.get_by_text("To wake it")).to_have_count(0 if live else 1)
    assert lesson.errors() == []


def run_and_save(lesson, path):
    """The widgets stay live on the screen, and only their stills reach the disk."""
    lesson.run_all()
    lesson.page.evaluate(f"{PANEL}.context.save()")
    expect_widgets(lesson, live=True)
    assert VIEW not in path.read_text(encoding="utf-8")


def test_widgets_come_back_as_stills_and_wake(browser, path, tmp_path):
    with serve(tmp_path, PLAIN) as server, open_lesson(browser, server, path.name) as lesson:
        lesson.page.evaluate(f"{PANEL}.content.widgets.at(-1).model.sharedModel.setSource('42')")
        run_and_save(lesson, path)
        on_screen = json.dumps(lesson.page.evaluate(f"{PANEL}.model.toJSON()"))
    assert on_screen.count(VIEW) == len(WIDGETS)
    path.with_name("dead.ipynb").write_text(on_screen, encoding="utf-8")  # as with no extension

    with serve(tmp_path, ["cardlib", "lab", "work", "--"]) as server:
        with open_lesson(browser, server, "dead.ipynb") as lesson:
            expect_widgets(lesson, live=False)
        with open_lesson(browser, server, path.name) as lesson:
            expect_widgets(lesson, live=False)
            assert lesson.page.evaluate(f"{PANEL}.model.toJSON().cells.at(-1).source") == "42"
            run_and_save(lesson, path)
