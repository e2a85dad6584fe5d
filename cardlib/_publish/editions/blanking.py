"""Take out of a notebook whatever was typed into its exercises in class."""

import re
from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from enum import Enum
from typing import NamedTuple

from nbformat import NotebookNode

from cardlib._engine.input.errors import notice
from cardlib._publish import old_formats
from cardlib._publish.notebooks import EXERCISE, LIVE_SPAN, has_tag, is_answer, is_help, text_of

REASON = "*Your reason, in words. Double-click here to write it.*"
BLANK = re.compile(r"^[^#\n]*\.\.\.", re.M)
HEADING = re.compile(r"^#{1,6} ", re.M)
MARKING = re.compile(r"\.mark\(\s*[\"'](\w+)")


class Fate(Enum):
    """What a teacher must know about a cell that is handed out, and how it is told."""

    RESTORED = "put back as the lesson has it."
    LEFT_OUT = "left out, as work on an exercise."
    EMPTIED = "emptied, since it looks answered and has no original."
    AS_WRITTEN = "handed out as you wrote it, so see that it holds no answer."


class Outcome(NamedTuple):
    """What goes out in the place of a cell."""

    cell: NotebookNode | None
    fate: Fate | None = None  # None if there is nothing to tell


def has_heading(cell: NotebookNode) -> bool:
    """Whether a new section starts in this cell."""
    text = cell.cell_type == "markdown" and not is_answer(cell) and not is_help(cell)
    return bool(text and HEADING.search(re.sub(r"(?s)```.*?```", "", cell.source)))


def same_words(one: NotebookNode, other: NotebookNode) -> bool:
    """Whether two cells read the same. Their marks for paper may differ."""
    return LIVE_SPAN.sub(r"\1", text_of(one)) == LIVE_SPAN.sub(r"\1", text_of(other))


def partners(notebook: NotebookNode, lesson: NotebookNode | None) -> Iterator[NotebookNode | None]:
    """For each cell, the lesson's cell that it began as: by id, by text, or by what it marks."""

    def alike(one: NotebookNode, other: NotebookNode) -> bool:
        marks = MARKING.findall(one.source)
        return same_words(one, other) or (marks != [] and marks == MARKING.findall(other.source))

    ids = {cell.get("id") for cell in notebook.cells}
    left = list(lesson.cells) if lesson else []
    for cell in notebook.cells:
        by_id = [c for c in left if "id" in c and c.id == cell.get("id")]
        found = by_id or [c for c in left if c.get("id") not in ids and alike(cell, c)]
        partner = found[0] if found else None
        left = [c for c in left if c is not partner]
        yield partner


def exercise_cells(notebook: NotebookNode) -> list[NotebookNode]:
    """The cells of each exercise, from its task to its solution; and the list of progress."""
    found, unfinished = [], []
    for cell in notebook.cells:
        if has_heading(cell):
            unfinished = [cell] if EXERCISE.search(cell.source) else []
        elif unfinished or is_answer(cell):
            unfinished.append(cell)
        progress = has_tag(cell, "progress") or old_formats.is_untagged_progress(cell)
        if is_answer(cell) or is_help(cell) or progress:
            found += [*unfinished, cell]
        if has_tag(cell, "solution"):
            unfinished = []
    return found


def scratch_work(notebook: NotebookNode) -> list[NotebookNode]:
    """The cells of an exercise that are no answer cells, but come after one in their section."""
    inside = exercise_cells(notebook)
    found = []
    after_answer = False
    for cell in notebook.cells:
        if is_answer(cell):
            after_answer = True
        elif has_heading(cell) or has_tag(cell, "solution"):
            after_answer = False
        elif after_answer and cell in inside:
            found.append(cell)
    return found


def may_be_work(cell: NotebookNode) -> bool:
    """Whether an added cell could hold an answer. Help, a new section and a blank cell cannot."""
    if is_help(cell) or has_heading(cell):
        return False
    return is_answer(cell) or bool(cell.source.strip())


def emptied(cell: NotebookNode) -> NotebookNode:
    """An answer cell as it is, if it still has a blank to fill in; or else with only a blank."""
    if cell.cell_type != "code":
        return NotebookNode({k: v for k, v in cell.items() if k != "attachments"}, source=REASON)
    return cell if BLANK.search(cell.source) else NotebookNode(cell, source="...  # your answer")


def of_lessons_cell(cell: NotebookNode, original: NotebookNode) -> Outcome:
    """An answer cell goes out as the lesson has it, and any other as it now is."""
    if is_answer(original):
        blank = deepcopy(emptied(original))
        return Outcome(blank, None if same_words(blank, cell) else Fate.RESTORED)
    return Outcome(cell, None if same_words(original, cell) else Fate.AS_WRITTEN)


def of_added_cell(cell: NotebookNode, in_a_lesson: bool) -> Outcome:
    """An answer cell goes out with a blank in it, and any other as it is."""
    if is_answer(cell) and not is_help(cell):
        if (blank := emptied(cell)) != cell:
            return Outcome(blank, Fate.EMPTIED)
        worth_a_look = cell.cell_type == "code"  # it may be answered in part
    else:
        worth_a_look = in_a_lesson and (is_help(cell) or cell.source.strip() != "")
    return Outcome(cell, Fate.AS_WRITTEN if worth_a_look else None)


def outcomes(notebook: NotebookNode, lesson: NotebookNode | None) -> Iterator[Outcome]:
    """The outcome of each cell of a notebook, which began as this lesson or as none."""
    scratch = scratch_work(notebook)
    in_exercises = exercise_cells(lesson) if lesson else []
    after_exercise = False  # the latest cell that the lesson has is part of an exercise
    for cell, original in zip(notebook.cells, partners(notebook, lesson)):
        released = old_formats.in_first_release(cell)
        if original or released or has_heading(cell):
            after_exercise = original in in_exercises or (released and is_help(cell))

        if has_tag(cell, "keep") or (released and not original):
            yield Outcome(cell)
        elif original:
            yield of_lessons_cell(cell, original)
        elif may_be_work(cell) and (after_exercise or cell in scratch):
            yield Outcome(None, Fate.LEFT_OUT)
        else:
            yield of_added_cell(cell, in_a_lesson=lesson is not None)


def unanswered(notebook: NotebookNode, lesson: NotebookNode | None, name: str) -> NotebookNode:
    """The notebook with its exercises as they were set. Says what became of which cells."""
    found = list(outcomes(notebook, lesson))
    told = defaultdict(list)
    for number, outcome in enumerate(found, 1):
        if outcome.fate:
            told[outcome.fate].append(str(number))
    for fate, numbers in told.items():
        cells = "cell" if len(numbers) == 1 else "cells"
        notice(f"{name}, {cells} {', '.join(numbers)}: {fate.value}")
    if told.keys() - {Fate.AS_WRITTEN}:
        notice("To hand out a cell as it stands, give it the tag 'keep'.")
    return NotebookNode(notebook, cells=[outcome.cell for outcome in found if outcome.cell])
