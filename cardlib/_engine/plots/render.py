"""Turn a drawing into a matplotlib figure, and any figure into the same bytes every time."""

import re
import warnings
from io import BytesIO
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, PathPatch
from matplotlib.path import Path
from matplotlib.text import Text as Label
from matplotlib.transforms import Affine2D

from cardlib._engine.drawing.shapes import Box, Drawing, Outline, Pen, Placed, Text
from cardlib._engine.plots.fonts import letter

UNDATED: dict[str, dict[str, Any]] = {
    "svg": {"Date": None, "Creator": None},
    "png": {"Software": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
}
SETTINGS: dict[Any, Any] = {  # words stay words, which can be searched and edited
    "svg.hashsalt": "cardlib",
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
    "savefig.bbox": "standard",
}
CODES = {"M": Path.MOVETO, "L": Path.LINETO, "C": Path.CURVE4, "Z": Path.CLOSEPOLY}
ANCHORS = {"start": "left", "middle": "center", "end": "right"}


def file_bytes(figure: Figure, kind: str, dpi: float = 200) -> bytes:
    """The figure as an 'svg', 'png' or 'pdf' file."""
    file = BytesIO()
    letter(figure)
    with matplotlib.rc_context(SETTINGS), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # `letter` has said it better
        figure.savefig(file, format=kind, dpi=dpi, metadata=UNDATED[kind])
    return file.getvalue()


def as_figure(drawing: Drawing) -> Figure:
    """The drawing in matplotlib, with one point for each pixel."""
    page = drawing.framed()
    figure = Figure(figsize=(page.width / 72, page.height / 72))
    upright = Affine2D().scale(1 / 72, -1 / 72).translate(0, page.height / 72)

    def draw(part: Drawing, where: Affine2D, zoom: float) -> None:
        transform = where + upright + figure.dpi_scale_trans
        for shape in part.shapes:
            common: dict[str, Any] = {"transform": transform, "zorder": 1}
            match shape:
                case Box(x, y, width, height, radius, pen):
                    style = f"round,pad=0,rounding_size={radius}"
                    look = _look(pen, zoom) | common
                    figure.add_artist(FancyBboxPatch((x, y), width, height, style, **look))
                case Outline(path, pen):
                    figure.add_artist(PathPatch(_path(path), **_look(pen, zoom), **common))
                case Text(x, y, text, size, colour, anchor, bold):
                    common |= {"ha": ANCHORS[anchor], "weight": "bold" if bold else "normal"}
                    common |= {"family": ["DejaVu Sans", "sans-serif"], "parse_math": False}
                    # `figure.text` would put every word above every box.
                    figure.add_artist(Label(x, y, text, size=size * zoom, color=colour, **common))
                case Placed(inner, x, y, scale, _):
                    moved = Affine2D().scale(scale).translate(x, y) + where
                    draw(inner, Affine2D(moved.get_matrix()), zoom * scale)

    draw(page, Affine2D(), 1)
    return figure


def _look(pen: Pen, zoom: float) -> dict[str, Any]:
    dashes = (0, (5 / pen.weight, 4 / pen.weight)) if pen.dashed else "solid"
    return {"fc": pen.fill, "ec": pen.stroke, "lw": pen.weight * zoom, "ls": dashes}


def _path(data: str) -> Path:
    points, codes = [], []
    for command, rest in re.findall(r"([MLCZ])([^MLCZ]*)", data):
        values = [float(value) for value in rest.split()] or [0.0, 0.0]
        points += list(zip(values[::2], values[1::2]))
        codes += [CODES[command]] * (len(values) // 2)
    return Path(points, codes)
