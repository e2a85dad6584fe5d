"""Find the notebooks, and read and write them."""

import warnings
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from cardlib._engine.input.errors import InputError

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the notebooks inside the package; a checkout keeps them beside it.
IN_CHECKOUT = not (PACKAGE / "notebooks").is_dir()
FOLDER = (PACKAGE.parent if IN_CHECKOUT else PACKAGE) / "notebooks"


def lessons() -> list[Path]:
    """The course's notebooks, in order."""
    return sorted(FOLDER.glob("[0-9][0-9]_*.ipynb"))


def read(path: Path) -> NotebookNode:
    """The notebook in a file."""
    return parse(path.read_bytes(), path)


def parse(data: bytes, path: Path) -> NotebookNode:
    """The notebook in some bytes, which came from `path`."""
    try:
        with warnings.catch_warnings(action="ignore"):  # a cell with no id is simply given one
            notebook: NotebookNode = nbformat.reads(data.decode("utf-8-sig"), as_version=4)
            nbformat.validate(notebook)
    except (ValueError, AssertionError, AttributeError, TypeError, nbformat.ValidationError):
        raise InputError(f"{path} is not a valid notebook") from None
    return notebook


def to_bytes(notebook: NotebookNode) -> bytes:
    """A notebook as Jupyter would save it."""
    text: str = nbformat.writes(notebook)
    return f"{text}\n".encode()


def has_tag(cell: NotebookNode, tag: str) -> bool:
    """Whether the cell carries the tag."""
    return tag in cell.metadata.get("tags", [])


def describe(path: Path, notebook: NotebookNode, cell: NotebookNode) -> str:
    """How a message names a cell."""
    number = next(i for i, other in enumerate(notebook.cells, 1) if other is cell)
    first_line = cell.source.strip().partition("\n")[0]
    return f"{path.name}: cell {number} ({first_line[:50]!r})"


def slide_type(cell: NotebookNode) -> str | None:
    """Where the cell goes in a slide show."""
    kind: str | None = cell.metadata.get("slideshow", {}).get("slide_type")
    return kind


def outputs(notebook: NotebookNode) -> Iterator[NotebookNode]:
    """Every output of every cell, in order."""
    for cell in notebook.cells:
        yield from cell.get("outputs", [])


def figure_outputs(notebook: NotebookNode) -> list[NotebookNode]:
    """The outputs that hold a named figure."""
    return [output for output in outputs(notebook) if "cardlib" in output.get("metadata", {})]


def captions(notebook: NotebookNode) -> dict[str, str]:
    """The caption of each named figure, by name."""
    labels = (output.metadata.cardlib for output in figure_outputs(notebook))
    return {label.name: label.caption for label in labels}
