"""The server extension, on Jupyter's own contents manager."""

import subprocess
import sys
from copy import deepcopy
from pathlib import Path
from types import SimpleNamespace

import ipywidgets
import nbformat
import pytest
from IPython.core.formatters import DisplayFormatter
from jupyter_server.services.contents.filemanager import FileContentsManager
from nbformat.v4 import new_notebook, new_output

from cardlib import highcard, stills
from cardlib._publish.running import tidy
from cardlib.exercises import Exercises
from cardlib.show import Line, explorer, figure, guess, order_proof, words
from tests.publish.scratch import code, text


def cell_showing(widget):
    if hasattr(widget, "_ipython_display_"):  # a figure, which also shows its caption
        data, metadata = widget._repr_mimebundle_()
    else:
        data, metadata = DisplayFormatter().format(widget)
    return code("widget", new_output("display_data", data, metadata=metadata))


@pytest.fixture
def notebook():
    """A widget of each of our kinds, and then three cells that are none of our business."""
    widgets = [
        explorer(highcard, [1]),
        figure(explorer(highcard, [1]), "one", "One."),
        guess("How many?", 1, "One."),
        guess("How many?", 1, "One.", figure(words("1"), "two", "Two.")),
        order_proof(highcard, "Claim.", {"a": Line("First."), "b": Line("Second.", ["a"])}),
        Exercises("start").progress(),
        figure(words("still"), "three", "Three."),
        ipywidgets.IntSlider(),
    ]
    return new_notebook(cells=[*map(cell_showing, widgets), text("Words")])


@pytest.fixture
def files(tmp_path, monkeypatch):
    for variable in "JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "IPYTHONDIR":
        monkeypatch.setenv(variable, str(tmp_path / variable))
    manager = FileContentsManager(root_dir=str(tmp_path))
    stills._load_jupyter_server_extension(SimpleNamespace(contents_manager=manager))
    return manager


def shown(notebook):
    return [cell.outputs[0].data for cell in notebook.cells[:-1]]


def frozen(notebook):
    """What is to be shown of the notebook on another day."""
    expected = deepcopy(shown(notebook))
    for data in expected[:-2]:
        del data[stills.VIEW]
        data["text/html"] += stills.WAKE
    return expected


def test_saving_freezes_our_widgets_once_and_nothing_else(files, notebook, tmp_path):
    expected, model = frozen(notebook), {"type": "notebook", "content": notebook}
    for _ in range(2):
        files.save(model, "a.ipynb")
        assert shown(nbformat.read(tmp_path / "a.ipynb", 4)) == expected
        model = files.get("a.ipynb")
    files.save({"type": "file", "format": "text", "content": "words"}, "a.txt")
    assert files.get("a.txt")["content"] == "words"


def test_dead_widgets_open_as_stills_and_stay_trusted(files, notebook, tmp_path):
    nbformat.write(notebook, path := tmp_path / "a.ipynb")
    files.notary.sign(notebook)
    before, opened = path.read_bytes(), files.get("a.ipynb")["content"]
    assert shown(opened) == frozen(notebook)
    assert opened.cells[0].metadata.trusted and path.read_bytes() == before


def test_a_refreshed_lesson_keeps_no_mark(notebook):
    assert stills.WIDGET in nbformat.writes(notebook)
    tidy(notebook)
    assert stills.WIDGET not in nbformat.writes(notebook)


def test_the_extension_needs_only_the_standard_library():
    command = [sys.executable, "-S", "-c", "import cardlib.stills"]  # -S: no site-packages
    assert subprocess.run(command, cwd=Path(__file__).parents[2]).returncode == 0
