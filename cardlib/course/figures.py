"""Draw the lessons' named figures again, as files."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from difflib import get_close_matches
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cardlib.course.lessons import captions, read
from cardlib.course.markup import page
from cardlib.course.running import execute
from cardlib.files import write_whole
from cardlib.reading import InputError, quote

__all__: list[str] = []

FORMATS = "svg", "png", "pdf", "csv"
KERNELS = min(4, os.cpu_count() or 1)


class Figure(NamedTuple):
    """A figure, as the saved notebook knows it."""

    name: str
    caption: str
    notebook: Path


def catalogue(paths: Sequence[Path]) -> list[Figure]:
    """Every named figure, in the order of the course. Nothing is run."""
    return [Figure(*label, path) for path in paths for label in captions(read(path)).items()]


def choose(figures: Sequence[Figure], names: Sequence[str]) -> list[Figure]:
    """The figures with these names, or all of them if none is named."""
    known = [figure.name for figure in figures]
    for name in names:
        if name not in known:
            close = get_close_matches(name[:100], known, n=1)
            advice = f"did you mean '{close[0]}'?" if close else "--list names them all"
            raise InputError(f"there is no figure {quote(name)}: {advice}")
    return [figure for figure in figures if figure.name in names or not names]


def draw(path: Path, names: Sequence[str]) -> dict[str, bytes]:
    """Run one notebook, and return the files of these figures by file name."""
    with TemporaryDirectory() as scratch:
        execute(read(path), path, CARDLIB_FIGURES=scratch)
        files = {f.name: f.read_bytes() for f in Path(scratch).iterdir() if f.stem in names}
    for name in names:
        if f"{name}.svg" not in files:
            raise InputError(f"{path.name} no longer draws '{name}': run 'cardlib refresh' on it")
    return files


def write_figures(figures: Sequence[Figure], out: Path) -> Iterator[tuple[Path, int]]:
    """Write the figures, and yield each notebook when it is done, with how many it drew."""
    wanted: dict[Path, list[str]] = {}
    for figure in figures:
        wanted.setdefault(figure.notebook, []).append(figure.name)
    pool = ThreadPoolExecutor(KERNELS)
    try:
        for path, files in zip(wanted, pool.map(draw, wanted, wanted.values())):
            for name, data in files.items():
                write_whole(out / name, data)
            yield path, len(wanted[path])
    finally:
        pool.shutdown(cancel_futures=True)


def write_index(figures: Sequence[Figure], out: Path) -> None:
    """Write a page of those figures that are in the folder, with their captions."""
    body = "<h1>Figures</h1>"
    for figure in figures:
        name, caption = escape(figure.name), escape(figure.caption)
        kinds = [kind for kind in FORMATS if (out / f"{figure.name}.{kind}").exists()]
        if "svg" in kinds:
            links = " · ".join(f'<a href="{name}.{kind}">{kind.upper()}</a>' for kind in kinds)
            body += (
                f'\n<figure id="{name}"><img src="{name}.svg" alt="{caption}"><figcaption>'
                f"<b>{name}</b> ({escape(figure.notebook.stem)}). {caption} {links}"
                "</figcaption></figure>"
            )
    write_whole(out / "index.html", page("Figures", body))
