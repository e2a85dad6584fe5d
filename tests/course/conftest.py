import pytest

from cardlib.course import lessons


@pytest.fixture
def course(tmp_path, monkeypatch):
    """An empty folder that stands in for the course's notebooks."""
    folder = tmp_path / "course"
    folder.mkdir()
    monkeypatch.setattr(lessons, "FOLDER", folder)
    return folder
