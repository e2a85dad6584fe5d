"""A lesson in plain `jupyter lab` and in Notebook 7, where `cardlib lab` has set nothing up."""

import shutil

import pytest
from playwright.sync_api import expect

from cardlib._publish.notebooks import lessons
from cardlib.stills import VIEW
from tests.browser.gestures import click_parts, deal_and_retype
from tests.browser.harness import PANEL, Widget, open_lesson, serve
from tests.browser.test_second_day import AS_ROOT


@pytest.mark.parametrize(("module", "app"), [("jupyterlab", "lab/tree"), ("notebook", "notebooks")])
def test_run_play_save_and_reopen(browser, tmp_path, module, app):
    path = tmp_path / lessons()[0].name
    shutil.copy(lessons()[0], path)
    command = [module, "--ip=127.0.0.1", *AS_ROOT]
    with serve(tmp_path, command) as server, open_lesson(browser, server, path.name, app) as lesson:
        lesson.run_all()
        index, _ = lesson.figures()["start-surprise"]
        scroll = f"{PANEL}.content.scrollToItem({index})"
        cell = lesson.page.locator(f'[data-windowed-list-index="{index}"]')
        lesson.page.evaluate(scroll)
        widget = Widget(lesson, cell.locator(".cardlib-widget"))
        deal_and_retype(widget)
        click_parts(widget)
        assert lesson.errors() == []
        lesson.page.evaluate(f"{PANEL}.context.save()")
        assert VIEW not in path.read_text(encoding="utf-8")

        lesson.page.reload()
        lesson.page.wait_for_function(f"window.jupyterapp && {PANEL}?.context?.isReady")
        lesson.page.evaluate(scroll)
        expect(cell.get_by_text("This widget is asleep")).to_be_visible()
        expect(cell.locator("img")).to_be_visible()
