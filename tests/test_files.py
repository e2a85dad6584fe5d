import sys
from itertools import islice
from pathlib import Path

import pytest

from cardlib import InputNotice
from cardlib._engine.files import (
    LEDGER,
    first_place,
    places_beside,
    remove_ours,
    write_ours,
    write_whole,
)
from cardlib.cli import main


@pytest.mark.skipif(sys.platform == "win32", reason="it has neither modes nor ordinary links")
def test_a_link_stays_a_link_and_a_file_keeps_its_mode(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_bytes(b"old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_whole(link, b"new")
    assert link.is_symlink() and real.read_bytes() == b"new"
    assert real.stat().st_mode & 0o777 == 0o640


def test_only_our_own_unchanged_file_is_replaced_or_removed(tmp_path):
    path = tmp_path / "a.svg"
    assert write_ours(path, b"1") == write_ours(path, b"2") == path
    path.write_bytes(b"edited")
    with pytest.warns(InputNotice):
        beside = write_ours(path, b"3")
        assert write_ours(path, b"4") == beside == tmp_path / "a_new.svg"
        beside.write_bytes(b"edited too")
        assert write_ours(path, b"5").name == "a_new2.svg"
        remove_ours(tmp_path.iterdir())
    assert [p.read_bytes() for p in sorted(tmp_path.glob("*.svg"))] == [b"edited", b"edited too"]


def test_each_place_beside_a_file_leads_back_to_it():
    path = Path("a_newt.ipynb")
    assert {first_place(place) for place in [path, *islice(places_beside(path), 12)]} == {path}


def test_without_the_ledger_a_file_is_ours_only_if_it_is_the_same(tmp_path):
    path = write_ours(tmp_path / "a", b"1")
    (tmp_path / LEDGER).write_bytes(b"spoilt")
    with pytest.warns(InputNotice, match="Kept"):
        assert write_ours(path, b"2") != path
    assert write_ours(path, b"1") == path


@pytest.mark.parametrize("command", ["figures", "export"])
def test_an_unwritable_folder_is_found_before_the_work(tmp_path, monkeypatch, capsys, command):
    def refuse(**_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr("cardlib._engine.files.TemporaryFile", refuse)  # root may write anywhere
    monkeypatch.setattr("cardlib._publish.running.Run.execute", lambda _: pytest.fail("it ran"))
    assert main([command, "--out", str(tmp_path)]) == 2
    assert capsys.readouterr().err.endswith(f"cannot write in {tmp_path}: Permission denied\n")
    assert list(tmp_path.iterdir()) == []
