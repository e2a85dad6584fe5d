"""Run notebooks for their named figures. Picture, caption and data come from the one run."""

import json
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from nbformat.v4 import new_code_cell

from cardlib._engine.input.errors import InputError, notice, quote
from cardlib._publish.captions import Captions
from cardlib._publish.gallery import Gallery, origin
from cardlib._publish.lessons import captions, read
from cardlib._publish.running import Run, run_all
from cardlib._publish.sources import Originals
from cardlib.show.figures import DELIVERED, FOLDER_VARIABLE, ORDER_VARIABLE

LAST_CELL = "from cardlib.show.figures import deliver_the_rest\ndeliver_the_rest()"


class Figure(NamedTuple):
    """A figure, as one run of its notebook made it."""

    name: str
    caption: str
    summary: str
    notices: list[str]
    files: dict[str, bytes]  # by ending; none if they were not ordered


def no_such_figure(name: str, known: Collection[str]) -> str:
    """The message for a wrong name."""
    close = get_close_matches(name[:100], known, n=1)
    advice = f"did you mean '{close[0]}'?" if close else "--list names them all"
    return f"there is no figure {quote(name)}: {advice}"


def delivered(folder: Path) -> list[Figure]:
    """The figures that a kernel has left in a folder."""
    log, figures = folder / DELIVERED, []
    for line in log.read_bytes().splitlines() if log.exists() else []:
        name, caption, summary, said = json.loads(line)
        files = {path.suffix[1:]: path.read_bytes() for path in folder.glob(f"{name}.*")}
        files.pop(log.suffix[1:], None)
        figures.append(Figure(name, caption, summary, said, files))
    return figures


def draw(
    paths: Sequence[Path], order: Mapping[str, Any]
) -> tuple[dict[Path, list[Figure]], list[str]]:
    """Run the notebooks. Return the figures of those that ran to the end, and the failures."""
    with TemporaryDirectory() as scratch:
        runs, folders = [], {path: Path(scratch, str(i)) for i, path in enumerate(paths)}
        for path, folder in folders.items():
            folder.mkdir()
            notebook = read(path)
            notebook.cells.append(new_code_cell(LAST_CELL))
            variables = {FOLDER_VARIABLE: str(folder), ORDER_VARIABLE: json.dumps(order)}
            runs.append(Run(notebook, path, variables))
        failures = run_all(runs)
        drawn = {path: delivered(folders[path]) for path in paths if path not in failures}
    return drawn, list(failures.values())


class Shelf:
    """Some notebooks, and what is known of their figures before they are run."""

    def __init__(self, paths: Sequence[Path], own: bool) -> None:
        """`own` says that they are a user's, whose saved outputs may be missing or stale."""
        self.paths, self.originals = paths, Originals()
        self.notebooks = {path: read(path) for path in paths}
        self.known: dict[Path, dict[str, str]] = {}
        for path, notebook in self.notebooks.items():
            if saved := self.originals.saved_run(notebook) if own else notebook:
                self.known[path] = captions(saved)
        self.unknown = [path for path in paths if path not in self.known]

    def holding(self, names: Sequence[str]) -> list[Path]:
        """The notebooks to run for these figures, or for all if none is named."""
        found = set() if names else set(self.paths)
        for name in names:
            likely = [
                path
                for path, notebook in self.notebooks.items()
                if name in self.known.get(path, {})
                or any(f"{q}{name}{q}" in cell.source for cell in notebook.cells for q in "'\"")
            ]
            if not (likely or self.unknown):
                raise InputError(no_such_figure(name, [n for c in self.known.values() for n in c]))
            found.update(likely or self.unknown)
        return [path for path in self.paths if path in found]

    def listed(self, names: Sequence[str]) -> tuple[list[tuple[str, str, str]], list[str]]:
        """The name, notebook and caption of each figure; and what went wrong."""
        paths = self.holding(names)
        drawn, faults = draw([path for path in paths if path in self.unknown], {"names": []})
        found = self.known | {p: {f.name: f.caption for f in made} for p, made in drawn.items()}
        rows = [(n, path.stem, c) for path in paths for n, c in found.get(path, {}).items()]
        seen = [name for name, *_ in rows]
        faults = faults or [no_such_figure(name, seen) for name in names if name not in seen]
        return [row for row in rows if row[0] in names or not names], faults

    def write(self, names: Sequence[str], gallery: Gallery, style: Mapping[str, Any]) -> list[str]:
        """Draw the figures into a folder, clear it of outdated ones, and return what went wrong."""
        drawn, faults = draw(self.holding(names), {"names": names or None, **style})
        seen = {figure.name for figures in drawn.values() for figure in figures}
        faults = faults or [no_such_figure(name, seen) for name in names if name not in seen]
        versions: dict[str, dict[tuple[str, str], tuple[Path, Figure]]] = {}
        for path, figures in drawn.items():
            for it in (figure for figure in figures if figure.files):
                versions.setdefault(it.name, {}).setdefault((it.caption, it.summary), (path, it))
        lessons = Captions(self.originals.notebooks)
        for name, found in versions.items():
            (path, figure), *others = found.values()
            if others:
                where = " and ".join(dict.fromkeys(p.name for p, _ in found.values()))
                faults.append(f"different figures are named '{name}', in {where}: rename one")
                continue
            caption = figure.caption
            if not self.originals.same_code(self.notebooks[path]):
                caption = lessons.checked(name, caption, figure.summary)
            gallery.add(name, path, caption, figure.summary, figure.files)
            for line in figure.notices:
                notice(f"{name}: {line}")
        ran, folders = set(map(origin, drawn)), {path.resolve().parent for path in self.paths}

        def outdated(name: str, notebook: str) -> bool:
            gone = Path(notebook).parent in folders and not Path(notebook).exists()
            return name not in seen and (notebook in ran or (gone and not names and not faults))

        gallery.drop(outdated)
        if not seen and not faults:
            faults.append("these notebooks name no figure: use figure(picture, name, caption)")
        return faults
