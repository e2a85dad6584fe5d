from pathlib import Path

import pytest
from jupyterlab.labapp import LabApp

from cardlib.cli import lab, main
from cardlib.course.copies import RECORD, hand_out


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != RECORD}


def test_a_new_edition_replaces_only_untouched_copies(tmp_path):
    assert hand_out({"a": b"old", "b": b"old", "c": b"old"}, tmp_path) == []
    (tmp_path / "b").write_bytes(b"my work")
    (tmp_path / "c").unlink()
    (tmp_path / "d").write_bytes(b"never ours")
    for _ in range(2):
        kept = hand_out(dict.fromkeys("abcd", b"new"), tmp_path)
        assert kept == [tmp_path / "b", tmp_path / "d"]
        assert contents(tmp_path) == {"a": b"new", "b": b"my work", "c": b"new", "d": b"never ours"}


@pytest.mark.parametrize("record", [b"", b"3", b"[1]", b"\xff"])
def test_with_a_spoilt_record_nothing_is_replaced(tmp_path, record):
    hand_out({"a": b"old"}, tmp_path)
    (tmp_path / RECORD).write_bytes(record)
    assert hand_out({"a": b"new"}, tmp_path) == [tmp_path / "a"]
    assert contents(tmp_path) == {"a": b"old"}


@pytest.fixture
def launches(monkeypatch):
    """The command lines that JupyterLab is started with."""
    calls = []
    monkeypatch.setattr(LabApp, "launch_instance", calls.append)
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "1")
    return calls


def test_lab_copies_the_lessons_and_keeps_the_learners_work(course, tmp_path, launches, capsys):
    (course / "01_a.ipynb").write_bytes(b"lesson")
    mine = tmp_path / "my lessons"
    assert main(["lab", str(mine)]) == 0
    assert contents(mine) == {"01_a.ipynb": b"lesson"}
    (mine / "01_a.ipynb").write_bytes(b"my work")
    assert main(["lab", str(mine)]) == 0
    assert contents(mine) == {"01_a.ipynb": b"my work"}
    assert f"Kept {mine / '01_a.ipynb'}" in capsys.readouterr().out
    assert f"--ServerApp.root_dir={mine}" in launches[0]


def test_in_a_checkout_lab_opens_the_notebooks_on_loopback(launches):
    notebooks = Path(__file__).resolve().parents[2] / "notebooks"
    assert main(["lab"]) == 0
    assert {f"--ServerApp.root_dir={notebooks}", "--ip=127.0.0.1"} <= set(launches[0])
    assert not (notebooks / RECORD).exists()


def test_the_users_option_takes_the_place_of_ours():
    options = lab.options(Path(), ["--ip", "::1"])
    assert options[-2:] == ["--ip", "::1"]
    assert "--ip=127.0.0.1" not in options
