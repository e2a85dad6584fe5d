"""The reading edition, the student edition and the answer key, made from the saved notebooks."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from nbformat import NotebookNode

from cardlib.course.copies import hand_out
from cardlib.course.lessons import has_tag, read
from cardlib.course.markup import cell_html, page, plain, prose
from cardlib.course.versions import copy_of
from cardlib.files import write_whole

__all__: list[str] = []

EXERCISE = re.compile(r"^### Exercise ([0-9]+): ", re.M)
COURSE = "Six card puzzles"
MOTTO = "A greedy algorithm is a search tree pruned to one branch, and its proof is the licence."


def title(notebook: NotebookNode) -> str:
    """The text of the first line, which is the lesson's heading."""
    return plain(prose(notebook.cells[0].source.partition("\n")[0])).strip()


def sections(body: str, address: str = "") -> str:
    """Links to the second-level headings of a page."""
    found = re.findall(r'<h2 id="([^"]*)">(.*?)</h2>', body)
    items = (f'<li><a href="{address}#{name}">{text}</a></li>' for name, text in found)
    return f'<ul class="sections">{"".join(items)}</ul>'


def reading_edition(course: dict[str, NotebookNode]) -> Iterator[tuple[str, bytes]]:
    """A page for each lesson, and then the index."""
    titles = {f"{stem}.html": title(notebook) for stem, notebook in course.items()}
    anchors = [f'<a href="{escape(name)}">{escape(text)}</a>' for name, text in titles.items()]
    before, after = ["", *(f"← {a}" for a in anchors)], [*(f"{a} →" for a in anchors[1:]), ""]
    index = f'<h1>{COURSE}</h1><p class="motto">{MOTTO}</p>'
    for i, (name, notebook) in enumerate(zip(titles, course.values())):
        body = "\n".join(map(cell_html, notebook.cells))
        links = before[i], '<a href="index.html">Contents</a>', after[i]
        yield name, page(titles[name], body, "".join(f"<span>{link}</span>" for link in links))
        index += f'<h2 class="lesson">{anchors[i]}</h2>{sections(body, escape(name))}'
    yield "index.html", page(COURSE, index)


def answer_key(course: dict[str, NotebookNode]) -> bytes:
    """Every exercise, with its solution unfolded."""
    body = ""
    for stem, notebook in course.items():
        answers = []
        for cell in notebook.cells:
            if has_tag(cell, "solution"):
                answers.append(prose(cell.source).replace("<details>", "<details open>"))
            elif heading := EXERCISE.search(cell.source):
                answers.append(prose(cell.source[heading.start() :]))
        if answers:
            body += f'<h2 id="{escape(stem)}">{escape(title(notebook))}</h2>{"".join(answers)}'
    body = re.sub(r'href="(?=[\w-]+\.html)', 'href="reading/', body)
    return page("Answer key", f"<h1>Answer key</h1>{sections(body)}{body}")


def export(paths: Sequence[Path], out: Path) -> list[str]:
    """Write all three. Return the news of the student edition, if it was there before."""
    course = {path.stem: read(path) for path in paths}
    pages = {out / "reading" / name: data for name, data in reading_edition(course)}
    pages[out / "answers.html"] = answer_key(course)
    (out / "reading").mkdir(parents=True, exist_ok=True)
    for path, data in pages.items():
        write_whole(path, data)
    copies = {f"{stem}.ipynb": copy_of(notebook, "student") for stem, notebook in course.items()}
    return hand_out(copies, out / "student", "student")
