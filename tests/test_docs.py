"""The manual's examples run. As a program, this redraws the README's first picture."""

import re
from pathlib import Path

import pytest

from cardlib._engine.drawing.results import shown_drawing

DOCS = Path(__file__).parent.parent / "docs"


def run(page):
    """The names that a page's Python blocks leave, and the blocks."""
    text = (DOCS / page).read_text(encoding="utf-8")
    blocks, names = re.findall(r"```python\n(?!>>>)(.*?)```", text, re.S), {}
    for block in blocks:
        exec(block, names)
    return names, blocks


def test_a_whole_puzzle_in_about_fifteen_lines():
    names, blocks = run("authors.md")
    assert len(blocks[0].strip().splitlines()) <= 16
    assert names["search"](names["piles"].ladder[-1], (3, 1, 2, 5)).best == 20
    verdicts = [names[report].verdict for report in ("wrong", "unsafe", "safe")]
    assert verdicts == ["wrong answer", "loses the optimum", "passed"]
    assert names["earliest"].verdict == "loses the optimum" and names["earliest"].plans[0].drawing


def test_the_widgets_work():
    names, _ = run("drawing.md")
    names["game"].canvas.press("3")
    names["film"].next.click()
    assert names["game"].states[-1] == (3,) and "Sum: 1" in repr(names["film"].still())
    assert repr(names["game"].on_paper()) == "1 left. 3"
    names["game"].undo.click()
    names["game"].buttons["all"].click()
    assert names["game"].states == [(2, -1, 2), (3,)]
    assert (len(names["ordering"].proof), names["hole"].hole) == (3, 1)


def test_the_proofs_run():
    names, _ = run("proofs.md")
    passes = "exchange", "strong", "met", "waiting"
    assert {names[report].verdict for report in passes} == {"passed"}
    assert names["weak"].verdict == "too weak for the step"
    assert names["own"].verdict == "loses the optimum"


def refutation():
    """What the README's first example shows."""
    names, blocks = run("../README.md")
    return shown_drawing(eval(blocks[0].splitlines()[-1], names)).svg().encode()


def test_the_readme_shows_what_its_example_gives():
    assert refutation() == (DOCS / "wrong-swap.svg").read_bytes(), "run `make notebooks`"


def anchors(page):
    """The headings of a page, as GitHub links to them."""
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(
    "page", sorted([*DOCS.glob("*.md"), DOCS.parent / "README.md"]), ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)", page.read_text(encoding="utf-8")):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors(target)), link


if __name__ == "__main__":
    (DOCS / "wrong-swap.svg").write_bytes(refutation())
