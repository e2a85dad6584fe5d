"""Take out of a notebook whatever was typed into its exercises in class."""

import re
from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy

from nbformat import NotebookNode

from cardlib._engine.input.errors import notice
from cardlib._publish.lessons import has_tag
from cardlib._publish.versions import RELEASED, cell_digests

KEEP = "keep"  # the tag of a cell that is to be handed out as it stands
REASON = "*Your reason, in words. Double-click here to write it.*"
BLANK = re.compile(r"^[^#\n]*\.\.\.", re.M)
HEADING = re.compile(r"^#{1,6} ", re.M)
MARKING = re.compile(r"\.mark\(\s*[\"'](\w+)")
EXERCISE = re.compile(r"^### Exercise ([0-9]+): ", re.M)
RESTORED = "put back as the lesson has it."
LEFT_OUT = "left out, as work on an exercise."
EMPTIED = "emptied, since it looks answered and has no original."
AS_WRITTEN = "handed out as you wrote it, so see that it holds no answer."
FIRST_RELEASE = {cell for it in RELEASED["cells"].values() for cell in it["full"].split()}


def is_answer(cell: NotebookNode) -> bool:
    """Whether this is a cell for the learner to fill in."""
    return has_tag(cell, "exercise") or has_tag(cell, "reason")


def is_help(cell: NotebookNode) -> bool:
    """Whether this is a hint or a solution."""
    return has_tag(cell, "hint") or has_tag(cell, "solution")


def has_heading(cell: NotebookNode) -> bool:
    """Whether a new section starts in this cell."""
    text = cell.cell_type == "markdown" and not is_answer(cell) and not is_help(cell)
    return bool(text and HEADING.search(re.sub(r"(?s)```.*?```", "", cell.source)))


def text_of(cell: NotebookNode) -> str:
    """A cell's text, whichever system saved it."""
    return "\n".join(cell.source.splitlines())


def partners(notebook: NotebookNode, lesson: NotebookNode | None) -> Iterator[NotebookNode | None]:
    """For each cell, the lesson's cell that it began as: by id, by text, or by what it marks."""
    ids = {cell.get("id") for cell in notebook.cells}
    left = list(lesson.cells) if lesson else []
    for cell in notebook.cells:
        marks = MARKING.findall(cell.source)
        same = [c for c in left if "id" in c and c.id == cell.get("id")] or [
            c
            for c in left
            if c.get("id") not in ids
            and (text_of(c) == text_of(cell) or (marks and MARKING.findall(c.source) == marks))
        ]
        left = [c for c in left if not same or c is not same[0]]
        yield same[0] if same else None


def exercise_cells(notebook: NotebookNode) -> list[NotebookNode]:
    """The cells of each exercise, from its task to its solution; and the list of progress."""
    found, unfinished = [], []
    for cell in notebook.cells:
        if has_heading(cell):
            unfinished = [cell] if EXERCISE.search(cell.source) else []
        elif unfinished or is_answer(cell):
            unfinished.append(cell)
        if is_answer(cell) or is_help(cell) or ".progress()" in cell.source:
            found += [*unfinished, cell]
        if has_tag(cell, "solution"):
            unfinished = []
    return found


def emptied(cell: NotebookNode) -> NotebookNode:
    """An answer cell as it is, if it still has a blank to fill in; or else with only a blank."""
    if cell.cell_type != "code":
        return NotebookNode({k: v for k, v in cell.items() if k != "attachments"}, source=REASON)
    return cell if BLANK.search(cell.source) else NotebookNode(cell, source="...  # your answer")


def fates(
    notebook: NotebookNode, lesson: NotebookNode | None
) -> Iterator[tuple[NotebookNode | None, str]]:
    """For each cell: what to hand out in its place, and what to tell of that."""
    inside, lesson_inside = exercise_cells(notebook), exercise_cells(lesson) if lesson else []
    after_exercise = False  # the latest cell that the lesson has is part of an exercise
    for cell, original in zip(notebook.cells, partners(notebook, lesson)):
        released = FIRST_RELEASE.intersection(cell_digests(NotebookNode(cells=[cell])))
        if original or released or has_heading(cell):
            after_exercise = original in lesson_inside or bool(released and is_help(cell))
        if has_tag(cell, KEEP) or (released and not original):
            yield cell, ""
        elif original and is_answer(original):
            blank = deepcopy(emptied(original))
            yield blank, RESTORED * (text_of(blank) != text_of(cell))
        elif original or is_help(cell) or has_heading(cell):
            same = not lesson or (original and text_of(original) == text_of(cell))
            yield cell, "" if same else AS_WRITTEN
        elif not cell.source.strip() and not is_answer(cell):
            yield cell, ""
        elif after_exercise or (cell in inside and scratch_work(cell, notebook)):
            yield None, LEFT_OUT
        elif is_answer(cell):
            blank = emptied(cell)
            yield blank, EMPTIED if blank != cell else AS_WRITTEN * (cell.cell_type == "code")
        else:
            yield cell, AS_WRITTEN * bool(lesson)


def scratch_work(cell: NotebookNode, notebook: NotebookNode) -> bool:
    """Whether a cell of an exercise is no answer cell, but comes after one in its section."""
    before = reversed(notebook.cells[: notebook.cells.index(cell)])
    landmarks = (c for c in before if is_answer(c) or has_heading(c) or has_tag(c, "solution"))
    return not is_answer(cell) and is_answer(next(landmarks, cell))


def unanswered(notebook: NotebookNode, lesson: NotebookNode | None, name: str) -> NotebookNode:
    """The notebook with its exercises as they were set. Says what became of which cells."""
    cells, told = [], defaultdict(list)
    for number, (cell, fate) in enumerate(fates(notebook, lesson), 1):
        cells += [cell] if cell else []
        if fate:
            told[fate].append(str(number))
    for fate, numbers in told.items():
        notice(f"{name}, cell{'s' * (len(numbers) > 1)} {', '.join(numbers)}: {fate}")
    if told.keys() - {AS_WRITTEN}:
        notice(f"To hand out a cell as it stands, give it the tag '{KEEP}'.")
    return NotebookNode(notebook, cells=cells)
