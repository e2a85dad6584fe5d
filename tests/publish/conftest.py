import os
from pathlib import Path
from unittest.mock import patch

import pytest

from cardlib._publish import notebooks
from cardlib.cli import main


@pytest.fixture
def course(tmp_path, monkeypatch):
    """An empty folder that stands in for the course's notebooks."""
    folder = tmp_path / "install" / "notebooks"
    folder.mkdir(parents=True)
    monkeypatch.setattr(notebooks, "FOLDER", folder)
    return folder


class Lab:
    """Runs `cardlib lab` up to the start of the server."""

    def __init__(self, capsys):
        self.capsys = capsys

    def launch(self, options):
        self.options = dict(option.partition("=")[::2] for option in options)
        self.folder = Path(self.options["--ServerApp.root_dir"])

    def __call__(self, *words):
        """Return what it says before its last line, which always names the folder."""
        self.capsys.readouterr()
        assert main(["lab", *map(str, words)]) == 0
        *news, self.opening = self.capsys.readouterr().out.splitlines()
        assert self.opening.endswith(f" in {self.folder}")
        return news


@pytest.fixture
def lab(tmp_path, monkeypatch, capsys):
    """`cardlib lab` from a pip install, for a new user who is in an empty folder."""
    lab = Lab(capsys)
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", lab.launch)
    monkeypatch.setattr(notebooks, "IN_CHECKOUT", False)
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")
    with patch.dict(os.environ, JUPYTER_DATA_DIR=str(tmp_path / "jupyter")):
        yield lab
