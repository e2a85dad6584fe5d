import pytest

from cardlib.cli import main
from cardlib.course.lessons import read
from tests.course.scratch import code, save, text


@pytest.fixture
def out(course, tmp_path):
    """The editions of a course of two lessons."""
    save(course / "01_a.ipynb", text("# This & that"), text("## A section"))
    save(
        course / "02_b.ipynb",
        text("# Second"),
        text("<details><summary>Predict</summary>revealed</details>"),
        text("## Exercises\n\n### Exercise 1: a task"),
        code("answer = ..."),
        text("<details><summary>Hint</summary>a nudge</details>", "hint"),
        text("<details><summary>Solution</summary>\n\n[secret](01_a.ipynb)</details>", "solution"),
    )
    assert main(["export", "--out", str(tmp_path / "out")]) == 0
    return tmp_path / "out"


def test_the_reading_edition_is_linked(out):
    pages = {path.stem: path.read_text("utf-8") for path in (out / "reading").iterdir()}
    assert set(pages) == {"index", "01_a", "02_b"}
    assert '<a href="01_a.html">This &amp; that</a>' in pages["index"]
    assert '<a href="01_a.html#A-section">' in pages["index"]
    assert '<a href="02_b.html">Second</a> →' in pages["01_a"]
    assert '← <a href="01_a.html">' in pages["02_b"]
    assert "secret" in pages["02_b"] and "<details open>" not in pages["02_b"]


def test_the_student_edition_lacks_only_the_solutions(course, out):
    assert read(out / "student/02_b.ipynb").cells == read(course / "02_b.ipynb").cells[:-1]


def test_the_answer_key_has_each_task_and_its_open_solution(out):
    key = (out / "answers.html").read_text("utf-8")
    assert "a task" in key and "<details open>" in key
    assert '<a href="reading/01_a.html">secret</a>' in key
    assert "a nudge" not in key and "Exercises" not in key and "This &amp; that" not in key


def test_exporting_again_keeps_a_changed_notebook(course, out, capsys):
    (out / "student/02_b.ipynb").write_text("my work")
    save(course / "01_a.ipynb", text("# Revised"))
    assert main(["export", "--out", str(out)]) == 0
    assert (out / "student/02_b.ipynb").read_text() == "my work"
    assert read(out / "student/01_a.ipynb").cells[0].source == "# Revised"
    assert "Kept 02_b.ipynb" in capsys.readouterr().out
    assert read(out / "student/02_b_new.ipynb").cells == read(course / "02_b.ipynb").cells[:-1]
