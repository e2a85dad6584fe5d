"""Which notebooks a command reads, and which lesson each began as."""

import re
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from nbformat import NotebookNode

from cardlib._engine.input.errors import InputError, notice
from cardlib._publish import clone, folders, lessons


def add_option(parser: ArgumentParser) -> None:
    """Declare --from."""
    parser.add_argument(
        "--from",
        dest="sources",
        metavar="NOTEBOOK_OR_FOLDER",
        type=Path,
        action="append",
        default=[],
        help="read your own notebooks or copies; may be repeated (default: cardlib's lessons)",
    )


def in_folder(folder: Path) -> list[Path]:
    """A folder's notebooks, without the newer versions that an upgrade put beside them."""
    found = []
    for path in sorted(folder.glob("[!.]*.ipynb")):
        first = path.with_name(re.sub(r"_new[0-9]*(?=\.ipynb$)", "", path.name))
        if first != path and first.exists():
            notice(f"Skipped {path.name}, and read {first.name}. To read it, name it with --from.")
        else:
            found.append(path)
    if not found:
        raise InputError(f"there are no notebooks in {folder}")
    return found


def find(given: Sequence[Path]) -> list[Path]:
    """The notebooks that some files and folders stand for. With none, the lessons."""
    found: dict[str, Path] = {}
    for place in given:
        for path in in_folder(place) if place.is_dir() else [place]:
            lessons.read(path)  # refuse a wrong file now, not after minutes of work
            if not (other := found.setdefault(path.stem.lower(), path)).samefile(path):
                raise InputError(f"{other} and {path} have the same name: read one at a time")
    return list(found.values()) or lessons.lessons()


def tell(paths: Sequence[Path], given: Sequence[Path]) -> None:
    """Say which notebooks are read."""
    if given:
        names = ", ".join(path.stem for path in paths)
        notice(f"Reading from {', '.join(map(str, given))}: {names}")
    else:
        notice(f"Reading cardlib's own lessons, in {lessons.FOLDER}")
        notice(f"To read your edited copies, add --from {folders.last_used() or 'FOLDER'}")


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    """The cells that run."""
    return [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]


def code_of(notebook: NotebookNode) -> list[list[str]]:
    """All that decides a notebook's outputs."""
    return [cell.source.splitlines() for cell in code_cells(notebook)]


class Originals:
    """The lessons as they came with cardlib. In a clone, that is as they were last committed."""

    def __init__(self) -> None:
        changed = clone.changed_files()
        self.untouched = [lessons.read(path) for path in lessons.lessons() if path not in changed]
        committed = {path: clone.committed(path) for path in lessons.lessons() if path in changed}
        earlier = [lessons.parse(data, path) for path, data in committed.items() if data]
        self.notebooks = self.untouched + earlier

    def closest(self, notebook: NotebookNode) -> NotebookNode | None:
        """The lesson that the notebook began as, if any: they share ids, or much of their text."""
        ids = {cell.get("id") for cell in notebook.cells} - {None}
        texts = {cell.source for cell in notebook.cells}

        def shared(lesson: NotebookNode) -> int:
            alike = sum(cell.source in texts for cell in lesson.cells)
            same = sum(cell.get("id") in ids for cell in lesson.cells)
            return same or alike * (4 * alike > len(lesson.cells))

        return max(filter(shared, self.notebooks), key=shared, default=None)

    def same_code(self, notebook: NotebookNode) -> bool:
        """Whether the notebook's code is all a lesson's."""
        return code_of(notebook) in map(code_of, self.notebooks)

    def saved_run(self, notebook: NotebookNode) -> NotebookNode | None:
        """The lesson whose saved outputs are what this notebook would show, if there is one."""
        code = code_of(notebook)
        return next((lesson for lesson in self.untouched if code_of(lesson) == code), None)
