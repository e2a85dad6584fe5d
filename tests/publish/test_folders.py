"""Which folder `cardlib lab` opens."""

import shutil
from pathlib import Path

import pytest

from cardlib._publish.copies.updates import RECORD
from cardlib.cli.lab import options
from tests.publish.days import A, answer, files, publish


@pytest.fixture
def yesterday(course, lab):
    """The first day's folder, with work in it."""
    publish(course, 1)
    assert lab() == []
    assert lab.opening == f"Opening new copies of the lessons in {Path.cwd() / 'cardlib-lessons'}"
    answer(lab.folder / A)
    return lab.folder


@pytest.mark.parametrize("where", [".", "cardlib-lessons", "elsewhere"])
def test_yesterdays_work_is_found_from_anywhere(yesterday, lab, monkeypatch, where):
    Path(where).mkdir(exist_ok=True)
    before = files(yesterday), set(yesterday.parent.rglob("*"))
    monkeypatch.chdir(where)
    assert lab() == []
    assert lab.opening == f"Opening your copies of the lessons in {yesterday}"
    assert (files(yesterday), set(yesterday.parent.rglob("*"))) == before


@pytest.mark.parametrize("where", [".", "cardlib-lessons"])
def test_the_copies_that_are_here_come_before_the_last_used(yesterday, lab, monkeypatch, where):
    (yesterday / RECORD).unlink()
    lab("other")
    monkeypatch.chdir(where)
    lab()
    assert lab.folder == yesterday


def test_a_folder_that_has_gone_is_named(yesterday, lab, tmp_path, monkeypatch):
    shutil.rmtree(yesterday)
    monkeypatch.chdir(tmp_path)
    assert lab() == [f"The folder last used, {yesterday}, has gone or holds no lessons."]
    assert lab.opening == f"Opening new copies of the lessons in {tmp_path / 'cardlib-lessons'}"
    assert lab() == []


def test_each_folder_has_its_own_tabs(yesterday, lab):
    tabs = []
    for folder in yesterday, "other", yesterday:
        lab(folder)
        tabs.append(lab.options["--LabApp.workspaces_dir"])
    assert tabs[0] == tabs[2] != tabs[1]


def test_the_originals_open_only_by_name_and_get_no_record(yesterday, course, lab, monkeypatch):
    before = files(course)
    assert lab(course) == []
    assert lab.opening == f"Opening the originals in {course}"
    assert files(course) == before and not (course / RECORD).exists()
    monkeypatch.chdir(course)
    lab()
    assert lab.folder == yesterday


def test_lab_listens_on_loopback_unless_the_user_says_otherwise(yesterday, lab):
    assert lab.options["--ip"] == "127.0.0.1"
    theirs = options(Path(), ["--ip", "::1"])
    assert theirs[-2:] == ["--ip", "::1"]
    assert "--ip=127.0.0.1" not in theirs
