"""Named figures: what a notebook shows, what nbval compares, and what `cardlib figures` saves."""

import os
import re
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib.figure
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.patches import Rectangle

from cardlib.result import Shown
from cardlib.show import cards
from cardlib.show.drawing import Drawing, stack, words
from cardlib.show.plots import Plot
from cardlib.show.render import as_figure, file_bytes
from cardlib.show.style import WIDTH
from cardlib.show.widgets import Panel

__all__: list[str] = []

FOLDER_VARIABLE = "CARDLIB_FIGURES"  # if set, showing a figure also saves it in this folder


@dataclass(repr=False)
class Figure:
    """A picture with a name and a caption, which is also its alternative text."""

    picture: Drawing | Plot | Panel
    name: str
    caption: str

    def still(self) -> Drawing | Plot:
        """The picture, with a widget frozen as it now is."""
        return self.picture.still() if isinstance(self.picture, Panel) else self.picture

    def __repr__(self) -> str:
        still = self.still()
        summary = "\n".join(describe(still)) if isinstance(still, Plot) else repr(still)
        return f"Figure {self.name}: {self.caption}\n{summary}"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        if folder := os.environ.get(FOLDER_VARIABLE):
            self.save(Path(folder))
        still, live = self.still(), isinstance(self.picture, Panel)
        data = self.picture._repr_mimebundle_() if isinstance(self.picture, Panel) else {}
        metadata: dict[str, Any] = {
            "cardlib": {"name": self.name, "caption": self.caption, "widget": live}
        }
        if isinstance(still, Plot):
            data["image/png"] = b64encode(file_bytes(page(still), "png", dpi=130)).decode()
            metadata["image/png"] = {"alt": self.caption, "width": WIDTH}
        else:
            data["text/html"] = still.html(self.caption)
        return data | {"text/plain": repr(self)}, metadata

    def save(self, folder: Path) -> None:
        """Write NAME.svg, NAME.png and NAME.pdf, and for a plot its data as NAME.csv."""
        still = self.still()
        drawn = page(still)
        files = {kind: file_bytes(drawn, kind) for kind in ("png", "pdf", "svg")}
        if isinstance(still, Plot):
            files["csv"] = csv(still.data).encode("utf-8")
        for kind, content in files.items():
            (folder / f"{self.name}.{kind}").write_bytes(content)


def figure(
    picture: Drawing | Shown | Axes | Plot | Panel,
    name: str,
    caption: str,
    data: pd.DataFrame | None = None,
) -> Figure:
    """Name a drawing, a result, a widget or a plot. Plain axes need the table that they show."""
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name):
        raise ValueError(f"a figure's name is also its file's: write it like-this, not {name!r}")
    if isinstance(picture, Shown):
        picture = stack([words(picture.headline(), 18, bold=True), cards.rows(picture.rows())])
    if isinstance(picture, Axes):
        if data is None:
            raise ValueError("a plot needs its table: pass data=...")
        picture = Plot(picture, pd.DataFrame(data))
    return Figure(picture, name, caption)


def page(still: Drawing | Plot) -> matplotlib.figure.Figure:
    """The matplotlib figure to save."""
    if isinstance(still, Drawing):
        return as_figure(still)
    whole = still.ax.get_figure(root=True)
    assert whole
    return whole


def csv(table: pd.DataFrame) -> str:
    """The table as CSV, with any text that a spreadsheet would run as a formula made plain."""

    def plain(cell: Any) -> Any:
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell

    unnumbered = any(table.index.names) or not pd.api.types.is_integer_dtype(table.index)
    table = table.reset_index() if unnumbered else table
    return (
        table.map(plain)
        .rename(columns=plain)
        .to_csv(index=False, lineterminator="\n", float_format="%.10g")
    )


def checksum(values: Iterable[Any]) -> str:
    """A fingerprint of some numbers, blind to rounding in their last digits."""
    text = " ".join(f"{value:.6g}" for value in values)
    return f"{zlib.crc32(text.encode()):08x}"


def describe(plot: Plot) -> Iterator[str]:
    """The table and what was drawn from it, in words that do not depend on matplotlib's version."""
    columns = ", ".join(map(str, plot.data.columns))
    numbers = plot.data.select_dtypes(["number", "bool"]).to_numpy(float).ravel()
    yield f"table: {len(plot.data)} rows of {columns} [{checksum(numbers)}]"
    for ax in page(plot).axes:
        marks: list[Any] = [line.get_xydata() for line in ax.lines]
        marks += [bar.get_bbox().bounds for bar in ax.patches if isinstance(bar, Rectangle)]
        marks += [dots.get_offsets() for dots in ax.collections if isinstance(dots, PathCollection)]
        marks += [image.get_array() for image in ax.images]
        drawn = [v for mark in marks for v in np.ma.filled(np.ma.ravel(mark) * 1.0, np.nan)]
        if drawn:
            yield (
                f"{ax.get_ylabel() or 'the same'} ({ax.get_yscale()}) against {ax.get_xlabel()}: "
                f"{len(marks)} marks from {np.nanmin(drawn):.4g} to {np.nanmax(drawn):.4g} "
                f"[{checksum(drawn)}]"
            )
