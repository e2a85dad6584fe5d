"""Make notebooks fit to hand out: no typed answers, and outputs that follow from the code."""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path

from nbformat import NotebookNode

from cardlib._engine.input.errors import InputError, notice
from cardlib._publish.answers import unanswered
from cardlib._publish.captions import Captions
from cardlib._publish.lessons import describe, has_tag, read
from cardlib._publish.running import Run, run_all, tidy
from cardlib._publish.sources import Originals, code_cells, code_of
from cardlib._publish.versions import copy_of

Course = dict[Path, NotebookNode]


def fill_in(course: Course, originals: Originals) -> None:
    """Replace every saved output: by the lesson's if the code is the lesson's, or else by a run."""
    runs = []
    for path, notebook in course.items():
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.update(outputs=[], execution_count=None)
        if lesson := originals.saved_run(notebook):
            for cell, saved in zip(code_cells(notebook), code_cells(lesson)):
                cell.update(outputs=deepcopy(saved.outputs), execution_count=saved.execution_count)
        elif code_of(notebook):
            runs.append(Run(notebook, path, {}, allow_errors=True))
    if failures := run_all(runs):
        raise InputError("\n".join(failures.values()))
    captions = Captions(originals.notebooks)
    for run in runs:
        if not originals.same_code(run.notebook):
            captions.strike_out(run.notebook)
        for cell in code_cells(run.notebook):
            for output in cell.outputs:
                if output.output_type == "error" and not has_tag(cell, "exercise"):
                    where = describe(run.path, run.notebook, cell)
                    notice(f"{where} shows an error: {output.ename}: {output.evalue}")
    for notebook in course.values():
        tidy(notebook)


def prepared(paths: Sequence[Path]) -> tuple[Course, Course]:
    """The notebooks with their solutions, and without."""
    originals, full = Originals(), {}
    for path in paths:
        notebook = read(path)
        full[path] = unanswered(notebook, originals.closest(notebook), path.name)
    fill_in(full, originals)
    student = {path: deepcopy(copy_of(notebook, "student")) for path, notebook in full.items()}
    # A solution that runs can show through in the outputs after it.
    fill_in({p: n for p, n in student.items() if code_of(n) != code_of(full[p])}, originals)
    return full, student
