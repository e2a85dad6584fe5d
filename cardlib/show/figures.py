"""Named figures: what a notebook shows, what nbval compares, and what `cardlib figures` saves."""

from __future__ import annotations

import os
import re
from base64 import b64encode
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardlib.result import Shown
from cardlib.show.drawing import Drawing
from cardlib.show.plots import Plot, as_plot
from cardlib.show.results import shown_drawing
from cardlib.show.style import WIDTH
from cardlib.show.widgets import Panel

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

__all__: list[str] = []

FOLDER_VARIABLE = "CARDLIB_FIGURES"  # if set, showing a figure also saves it in this folder
CAPTION = "cardlib caption"  # marks the output that holds one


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
        return f"Figure {self.name}: {self.caption}\n{self.still()!r}"

    def announce(self) -> dict[str, Any]:
        """The label by which a saved notebook knows the figure. Save it too, if that is wanted."""
        if folder := os.environ.get(FOLDER_VARIABLE):
            self.save(Path(folder))
        return {
            "name": self.name,
            "caption": self.caption,
            "widget": isinstance(self.picture, Panel),
        }

    def caption_html(self) -> str:
        """What stands under the picture."""
        return f'<p class="cardlib-caption"><i>{escape(self.caption)}</i></p>'

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        still, metadata = self.still(), {"cardlib": self.announce()}
        data = self.picture._repr_mimebundle_()[0] if isinstance(self.picture, Panel) else {}
        if isinstance(still, Plot):
            data["image/png"] = b64encode(still.png()).decode()
            metadata["image/png"] = {"alt": self.caption, "width": WIDTH}
        else:
            data["text/html"] = still.html(self.caption)
        return data | {"text/plain": repr(self)}, metadata

    def _ipython_display_(self) -> None:
        """The caption is a second output: a plot's pixels must stay out of what nbval compares."""
        from IPython.display import publish_display_data as publish

        publish(*self._repr_mimebundle_())
        publish({"text/plain": self.caption, "text/html": self.caption_html()}, {CAPTION: True})

    def save(self, folder: str | Path) -> None:
        """Write NAME.svg, NAME.png and NAME.pdf, and for a plot its data as NAME.csv."""
        from cardlib.show.render import as_figure, file_bytes

        still = self.still()
        drawn = still.page() if isinstance(still, Plot) else as_figure(still)
        files = {kind: file_bytes(drawn, kind) for kind in ("png", "pdf", "svg")}
        if isinstance(still, Plot):
            files["csv"] = still.csv().encode("utf-8")
        Path(folder).mkdir(parents=True, exist_ok=True)
        for kind, content in files.items():
            Path(folder, f"{self.name}.{kind}").write_bytes(content)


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
        picture = shown_drawing(picture)
    if not isinstance(picture, Drawing | Plot | Panel):
        picture = as_plot(picture, data)
    return Figure(picture, name, caption)
