"""Turn a matplotlib figure grey. Where only colour told marks apart, a pattern takes over."""

from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.collections import Collection
from matplotlib.colorizer import ColorizingArtist
from matplotlib.colors import ListedColormap, to_hex, to_rgba_array
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Rectangle
from matplotlib.text import Text

BRIGHTNESS = [0.299, 0.587, 0.114]  # of red, green and blue
HATCHES = ["", "//", "..", "xx", "\\\\", "--"]
DASHES = ["-", "--", ":", "-."]
PAINTS: dict[Any, list[str]] = {
    Line2D: ["markerfacecolor", "markeredgecolor", "color"],
    Patch: ["facecolor", "edgecolor"],
    Collection: ["facecolor", "edgecolor"],
    Text: ["color"],
}


def grey(colours: Any) -> Any:
    """Rows of RGBA, each as bright as one of the colours."""
    rows = to_rgba_array(colours).copy()
    rows[:, :3] = (rows[:, :3] @ BRIGHTNESS)[:, None].clip(0, 1)
    return rows


def patterns(colours: Iterable[Any], choices: Sequence[str]) -> dict[str, Any]:
    """A pattern for each different colour."""
    return dict(zip(dict.fromkeys(map(to_hex, colours)), cycle(choices)))


def add_patterns(figure: Figure) -> None:
    """Hatch bars and dash plain lines by their colours, in the legends too."""
    bars = (bar for ax in figure.axes for bar in ax.patches if isinstance(bar, Rectangle))
    hatches = patterns((bar.get_facecolor() for bar in bars), HATCHES)
    papers = [figure.patch, *(ax.patch for ax in figure.axes)]
    for bar in figure.findobj(Rectangle):
        hatch = hatches.get(to_hex(bar.get_facecolor()))
        if hatch and not bar.get_hatch() and bar not in papers:
            dark = grey(bar.get_facecolor())[0, 0] < 0.5
            bar.set(hatch=hatch, edgecolor="white" if dark else "black")

    def plain(line: Line2D) -> bool:
        return line.get_linestyle() == "-" and line.get_marker() in ("None", "")

    lines = (line for ax in figure.axes for line in ax.lines if plain(line))
    dashes = patterns((line.get_color() for line in lines), DASHES)
    for line in filter(plain, figure.findobj(Line2D)):
        line.set_linestyle(dashes.get(to_hex(line.get_color()), "-"))


def turn_grey(figure: Figure) -> None:
    """Change the figure's every colour to a grey."""
    add_patterns(figure)
    for mapped in figure.findobj(ColorizingArtist):
        mapped.set_cmap(ListedColormap(grey(mapped.get_cmap()(np.linspace(0, 1, 256)))))
    for image in figure.findobj(AxesImage):
        if (pixels := image.get_array()) is not None and pixels.ndim == 3:
            pixels[..., :3] = (np.asarray(pixels)[..., :3] @ BRIGHTNESS)[..., None]
    for kind, paints in PAINTS.items():
        for artist in figure.findobj(kind):
            for paint in paints:
                if len(greys := grey(getattr(artist, f"get_{paint}")())):
                    artist.set(**{paint: greys if kind is Collection else tuple(greys[0])})
    for text in figure.findobj(Text):  # its box and its arrow are not among its children
        for patch in filter(None, [text.get_bbox_patch(), getattr(text, "arrow_patch", None)]):
            patch.set(fc=grey(patch.get_facecolor())[0], ec=grey(patch.get_edgecolor())[0])
