import pytest
from nbformat.v4 import new_output

from cardlib.cli import main
from tests.course.scratch import code, save

CARDS = "from cardlib import show\nshow.figure(show.rows([('', '345')]), 'cards', 'Three <cards>.')"
PLOT = (
    "ax = show.axes('x', 'y')\nax.plot([3, 5])\nshow.figure(ax, 'line', 'A line.', {'y': [3, 5]})"
)


def drawing(source, name, caption):
    """A cell, saved as having drawn a figure."""
    label = {"name": name, "caption": caption, "widget": False}
    return code(source, new_output("display_data", metadata={"cardlib": label}))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(autouse=True)
def two_lessons(course):
    cells = drawing(CARDS, "cards", "Three <cards>."), drawing(PLOT, "line", "A line.")
    save(course / "01_good.ipynb", *cells)
    save(course / "02_bad.ipynb", drawing("1 / 0", "broken", "Never drawn."))


def test_list(capsys):
    assert main(["figures", "--list"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "cards\t01_good\tThree <cards>.",
        "line\t01_good\tA line.",
        "broken\t02_bad\tNever drawn.",
    ]


def test_the_same_bytes_each_time_and_a_failure_spoils_nothing(tmp_path, capsys):
    one, both = tmp_path / "one", tmp_path / "both"
    assert main(["figures", "line", "--out", str(one)]) == 0  # so the bad lesson was not run
    files = contents(one)
    assert set(files) == {"line.svg", "line.png", "line.pdf", "line.csv", "index.html"}
    assert files["line.csv"] == b"y\n3\n5\n"
    assert files["line.png"].startswith(b"\x89PNG") and files["line.pdf"].startswith(b"%PDF")
    index = files.pop("index.html")
    assert b"A line." in index and b"Three" not in index

    both.mkdir()
    (both / "broken.png").write_bytes(b"earlier")
    assert main(["figures", "--out", str(both)]) == 2
    assert "02_bad.ipynb: cell 1 ('1 / 0') failed" in capsys.readouterr().err
    again = contents(both)
    assert files.items() <= again.items()
    assert again["broken.png"] == b"earlier"
    assert {"cards.svg", "cards.png", "cards.pdf"} <= set(again)
    assert b"Three &lt;cards&gt;." in again["index.html"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["lines", "--list"], "there is no figure 'lines': did you mean 'line'?"),
        (["../x", "--list"], "there is no figure '../x': --list names them all"),
        (["line"], "give either --out DIR or --list"),
    ],
)
def test_a_wrong_call_is_refused(capsys, words, message):
    assert main(["figures", *words]) == 2
    assert capsys.readouterr().err == f"cardlib: {message}\n"
