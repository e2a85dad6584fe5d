"""The built site under a sub-path on the loopback address, and a learner who visits it."""

import re
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from cardlib._publish.notebooks import lessons
from cardlib._publish.site.build import build_site
from tests.browser.harness import PANEL, Lesson, visit
from tests.site.pyodide import offline_pyodide

SUB_PATH = "year-9/cards"
# The cells that need pandas or matplotlib, which the offline Pyodide lacks.
HEAVY = re.compile(r"\bimport pandas\b|\b(measure|compare|size_plot|axes|panels)\(")
# The id of a cell in lesson 8 that works on a DataFrame from such a cell.
AFTER_HEAVY = {"6dbd60fe"}


class Site(NamedTuple):
    url: str
    folder: Path
    asked: list[str]  # the path of every request so far


@contextmanager
def hosted(root):
    """Build the site, and serve it as the plainest host would: with no special headers."""
    build_site(lessons(), root / SUB_PATH, offline_pyodide())
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Site(f"http://127.0.0.1:{server.server_port}/{SUB_PATH}/", root / SUB_PATH, asked)
        finally:
            server.shutdown()


def shown(page):
    """Wait until a notebook is on the page, and its Python has begun to load."""
    page.wait_for_function(f"window.jupyterapp && {PANEL}?.sessionContext?.session?.kernel")


def started(page, refused):
    """The lesson that the page is opening, once its Python answers."""
    lesson = Lesson(page, refused)
    shown(page)
    lesson.settle()
    lesson.listen()
    return lesson


def write(lesson, index, source):
    lesson.page.evaluate(
        f"([i, text]) => {PANEL}.model.cells.get(i).sharedModel.setSource(text)", [index, source]
    )


def run(lesson, index, source):
    """Put some code in a cell and run it. Return the text under the cell."""
    write(lesson, index, source)
    lesson.go_to(index)
    lesson.command("notebook:run-cell")
    lesson.settle()
    cell = lesson.page.locator(".jp-Notebook .jp-Cell").nth(index)
    return cell.locator(".jp-OutputArea").inner_text()


def leave_out_heavy_cells(lesson, notebook):
    """Empty them, and return their indices."""
    code = {i: cell for i, cell in enumerate(notebook.cells) if cell.cell_type == "code"}
    heavy = [i for i, cell in code.items() if HEAVY.search(cell.source) or cell.id in AFTER_HEAVY]
    for index in heavy:
        write(lesson, index, "")
    return heavy


@contextmanager
def opened(page, refused, name):
    """A lesson with a Python of its own, on a page where JupyterLite is already loaded."""
    page.evaluate(
        "async path => { await jupyterapp.commands.execute('docmanager:open', {path}) }", name
    )
    try:
        yield started(page, refused)
    finally:
        page.evaluate(f"{PANEL}.sessionContext.shutdown()")
        page.evaluate(f"{PANEL}.dispose()")


@contextmanager
def jupyterlite(browser, site):
    """JupyterLite with no notebook open: its page, and the requests that were refused."""
    with visit(browser, site.url) as (page, refused):
        page.goto(f"{site.url}live/lab/index.html")
        page.locator(".jp-Launcher").wait_for()
        yield page, refused
