"""The reading edition, the student editions and the answer key."""

from collections.abc import Sequence
from contextlib import suppress
from html import escape
from pathlib import Path
from urllib.parse import quote

from nbformat import NotebookNode

from cardlib._engine.files import make_writable, remove_ours, write_ours
from cardlib._engine.input.errors import InputError, notice, notices
from cardlib._publish import old_formats
from cardlib._publish.copies.updates import News, hand_out
from cardlib._publish.copies.versions import cell_digests
from cardlib._publish.editions.course import prepared
from cardlib._publish.notebooks import EXERCISE, Course, describe, has_tag, is_lesson, outputs, read
from cardlib._publish.pages import Page, cell_html, on_paper, title
from cardlib._publish.prose import Context
from cardlib._publish.slides.decks import find_browser, write_decks

COURSE = "Six card puzzles"
MOTTO = "A greedy algorithm is a search tree pruned to one branch, and its proof is the licence."


def masthead(course: Course) -> tuple[str, str]:
    """A course's title, and the top of its first page. Only a course with our lessons has ours."""
    if any(map(is_lesson, course)):
        return COURSE, f'<h1>{COURSE}</h1><p class="motto">{MOTTO}</p>'
    return "Contents", "<h1>Contents</h1>"


def page_name(path: Path) -> str:
    """The name of a notebook's page, which must not be that of the index."""
    return f"{path.stem}-notebook.html" if path.stem.lower() == "index" else f"{path.stem}.html"


def body_of(path: Path, notebook: NotebookNode, context: Context) -> str:
    """A notebook's cells. A notice about one of them names it."""
    parts = []
    for cell in notebook.cells:
        with notices() as said:
            parts.append(cell_html(cell, context))
        for line in said:
            notice(f"{describe(path, notebook, cell)}: {line}")
    return "\n".join(parts)


def contents(sections: list[tuple[str, str]], address: str = "") -> str:
    """Links to the sections of a page."""
    items = ""
    for anchor, heading in sections:
        target = escape(anchor, quote=False).replace('"', "&quot;")
        items += f'<li><a href="{address}#{target}">{heading}</a></li>'
    return f'<ul class="sections">{items}</ul>'


def reading_edition(course: Course) -> dict[str, Page]:
    """A page for each notebook, and then the index, under the names of their files."""
    titles = {path: title(notebook, path) for path, notebook in course.items()}
    links = [f'<a href="{quote(page_name(path))}">{escape(titles[path])}</a>' for path in course]
    heading, index = masthead(course)
    pages = {}
    for i, (path, notebook) in enumerate(course.items()):
        name = page_name(path)
        context = Context(path.parent)
        before = f"← {links[i - 1]}" if i > 0 else ""
        after = f"{links[i + 1]} →" if i + 1 < len(links) else ""
        body = body_of(path, on_paper(notebook), context)
        pages[name] = Page(titles[path], body, [before, '<a href="index.html">Contents</a>', after])
        index += f'<h2 class="lesson">{links[i]}</h2>{contents(context.sections, quote(name))}'
    return pages | {"index.html": Page(heading, index)}


def answer_key(course: Course) -> Page:
    """Every exercise, with its solution unfolded."""
    body = ""
    sections = []
    for path, notebook in course.items():
        task = Context(path.parent, pages="reading/")
        solution = Context(path.parent, pages="reading/", unfolded=True)
        answers = ""
        for cell in on_paper(notebook).cells:
            if has_tag(cell, "solution"):
                answers += cell_html(cell, solution)
            elif cell.cell_type == "markdown" and (heading := EXERCISE.search(cell.source)):
                cell.source = cell.source[heading.start() :]
                answers += cell_html(cell, task)
        if answers:
            name = escape(title(notebook, path))
            body += f'<h2 id="{escape(path.stem)}">{name}</h2>{answers}'
            sections.append((path.stem, name))
    return Page("Answer key", f"<h1>Answer key</h1>{contents(sections)}{body}")


def write_pages(course: Course, folder: Path) -> list[Path]:
    """Write a reading edition in place of any earlier one. Return its pages, the index last."""
    pages = reading_edition(course)
    written = [write_ours(folder / name, page.to_bytes()) for name, page in pages.items()]
    remove_ours(set(folder.glob("*.html")) - set(written))
    return written


def warn_of_others(folder: Path, edition: Sequence[Path]) -> None:
    """Name whatever else would go out with a folder that is meant for students."""
    if others := sorted(path.name for path in set(folder.glob("[!.]*")) - set(edition)):
        notice(f"Before you hand out {folder}, move what is no part of it: {', '.join(others)}")


def write_notebooks(course: Course, folder: Path) -> list[News]:
    """Write the student edition, and return the news if it was there before."""
    news = hand_out(course, folder, "student")
    clean = []
    for path, notebook in course.items():
        with suppress(InputError):
            copy = read(folder / path.name)
            same = cell_digests(copy) == cell_digests(notebook)
            if same and list(outputs(copy)) == list(outputs(notebook)):
                clean.append(folder / path.name)
    warn_of_others(folder, clean)
    return news


def export(paths: Sequence[Path], out: Path, decks: bool = False) -> list[str]:
    """Write all the editions of these notebooks. Return the news, and where each is."""
    if any(path.resolve().parent == (out / "student").resolve() for path in paths):
        raise InputError(f"the student edition would go where you read from, {out / 'student'}")
    browser = find_browser() if decks else None
    for folder in out, out / "reading", out / "handout", out / "student":
        make_writable(folder)
    if browser:
        make_writable(out / "decks")
    full, student = prepared(paths)
    old_formats.claim_editions(out)
    reading = write_pages(full, out / "reading")
    handout = write_pages(student, out / "handout")
    warn_of_others(out / "handout", handout)
    with notices():  # the reading edition has given them all
        key = answer_key(full)
    if browser:
        write_decks(full, out / "decks", browser)
    lines = [
        *map(str, write_notebooks(student, out / "student")),
        f"Reading edition: {reading[-1]}",
        f"Handout:         {handout[-1]}",
        f"Student edition: {out / 'student'}",
        f"Answer key:      {write_ours(out / 'answers.html', key.to_bytes())}",
    ]
    if browser:
        lines.append(f"Slide decks:     {out / 'decks'}")
    return lines
