"""The reading edition, the student editions and the answer key."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from html import escape
from pathlib import Path
from urllib.parse import quote

from nbformat import NotebookNode

from cardlib._engine.files import make_writable, remove_ours, write_ours
from cardlib._engine.input.errors import InputError, notice, notices
from cardlib._publish import first_release, lessons
from cardlib._publish.answers import EXERCISE
from cardlib._publish.copies import hand_out
from cardlib._publish.decks import deck_html, find_browser, write_deck
from cardlib._publish.lessons import describe, has_tag, outputs, read
from cardlib._publish.markup import cell_html, page, plain, prose
from cardlib._publish.paper import on_paper
from cardlib._publish.preparing import Course, prepared
from cardlib._publish.versions import cell_digests

COURSE = "Six card puzzles"
MOTTO = "A greedy algorithm is a search tree pruned to one branch, and its proof is the licence."


def title(notebook: NotebookNode, name: str = "") -> str:
    """The text of the notebook's first heading, or else this name."""
    texts = (cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.search(r"^#+ .*", "\n".join(texts), re.M)
    return plain(prose(heading[0])).strip() if heading else name


def page_name(path: Path) -> str:
    """The name of a notebook's page, which must not be that of the index."""
    return f"{path.stem}{'-notebook' * (path.stem.lower() == 'index')}.html"


def body_of(path: Path, notebook: NotebookNode) -> str:
    """A notebook's cells. A notice about one of them names it."""
    parts = []
    for cell in notebook.cells:
        with notices() as said:
            parts.append(cell_html(cell, path.parent))
        for line in said:
            notice(f"{describe(path, notebook, cell)}: {line}")
    return "\n".join(parts)


def sections(body: str, address: str = "") -> str:
    """Links to the second-level headings of a page."""
    found = re.findall(r'<h2 id="([^"]*)">(.*?)</h2>', body)
    items = (f'<li><a href="{address}#{name}">{text}</a></li>' for name, text in found)
    return f'<ul class="sections">{"".join(items)}</ul>'


def reading_edition(course: Course) -> Iterator[tuple[str, bytes]]:
    """A page for each notebook, and then the index."""
    titles = {page_name(path): title(notebook, path.stem) for path, notebook in course.items()}
    anchors = [f'<a href="{quote(name)}">{escape(text)}</a>' for name, text in titles.items()]
    before, after = ["", *(f"← {a}" for a in anchors)], [*(f"{a} →" for a in anchors[1:]), ""]
    ours = any((lessons.FOLDER / path.name).exists() for path in course)
    heading = COURSE if ours else "Contents"
    index = f"<h1>{heading}</h1>" + f'<p class="motto">{MOTTO}</p>' * ours
    for i, (name, (path, notebook)) in enumerate(zip(titles, course.items())):
        body = body_of(path, on_paper(notebook))
        links = before[i], '<a href="index.html">Contents</a>', after[i]
        yield name, page(titles[name], body, "".join(f"<span>{link}</span>" for link in links))
        index += f'<h2 class="lesson">{anchors[i]}</h2>{sections(body, quote(name))}'
    yield "index.html", page(heading, index)


def answer_key(course: Course) -> bytes:
    """Every exercise, with its solution unfolded."""
    body = ""
    for path, notebook in course.items():
        answers = ""
        for cell in on_paper(notebook).cells:
            if has_tag(cell, "solution"):
                answers += cell_html(cell, path.parent).replace("<details>", "<details open>")
            elif cell.cell_type == "markdown" and (heading := EXERCISE.search(cell.source)):
                cell.source = cell.source[heading.start() :]
                answers += cell_html(cell, path.parent)
        if answers:
            name = escape(title(notebook, path.stem))
            body += f'<h2 id="{escape(path.stem)}">{name}</h2>{answers}'
    body = re.sub(r'href="(?=[^"/:#]+\.html)', 'href="reading/', body)
    return page("Answer key", f"<h1>Answer key</h1>{sections(body)}{body}")


def write_pages(course: Course, folder: Path) -> list[Path]:
    """Write a reading edition in place of any earlier one. Return its pages, the index last."""
    pages = [write_ours(folder / name, data) for name, data in reading_edition(course)]
    remove_ours(set(folder.glob("*.html")) - set(pages))
    return pages


def warn_of_others(folder: Path, edition: Sequence[Path]) -> None:
    """Name whatever else would go out with a folder that is meant for students."""
    if others := sorted(path.name for path in set(folder.glob("[!.]*")) - set(edition)):
        notice(f"Before you hand out {folder}, move what is no part of it: {', '.join(others)}")


def write_notebooks(course: Course, folder: Path) -> list[str]:
    """Write the student edition, and return the news if it was there before."""
    news = hand_out({path.name: notebook for path, notebook in course.items()}, folder, "student")
    clean = []
    for path, notebook in course.items():
        with suppress(InputError):
            copy = read(folder / path.name)
            same = cell_digests(copy) == cell_digests(notebook)
            if same and list(outputs(copy)) == list(outputs(notebook)):
                clean.append(folder / path.name)
    warn_of_others(folder, clean)
    return news


def write_decks(course: Course, folder: Path, browser: str) -> str:
    """Write a PDF of each notebook's slides, in place of any earlier ones. Say where."""
    written = [
        write_deck(
            browser, deck_html(nb, title(nb, path.stem), path.parent), folder / f"{path.stem}.pdf"
        )
        for path, nb in course.items()
    ]
    remove_ours(set(folder.glob("*.pdf")) - set(written))
    return f"Slide decks:     {folder}"


def export(paths: Sequence[Path], out: Path, decks: bool = False) -> list[str]:
    """Write all the editions of these notebooks. Return the news, and where each is."""
    if any(path.resolve().parent == (out / "student").resolve() for path in paths):
        raise InputError(f"the student edition would go where you read from, {out / 'student'}")
    browser = find_browser() if decks else None
    for name in "", "reading", "handout", "student", *["decks"] * decks:
        make_writable(out / name)
    full, student = prepared(paths)
    first_release.claim_editions(out)
    reading, handout = write_pages(full, out / "reading"), write_pages(student, out / "handout")
    warn_of_others(out / "handout", handout)
    with notices():  # the reading edition has given them all
        key = answer_key(full)
    printed = [write_decks(full, out / "decks", browser)] if browser else []
    return [
        *write_notebooks(student, out / "student"),
        f"Reading edition: {reading[-1]}",
        f"Handout:         {handout[-1]}",
        f"Student edition: {out / 'student'}",
        f"Answer key:      {write_ours(out / 'answers.html', key)}",
        *printed,
    ]
