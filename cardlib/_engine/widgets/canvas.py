"""A drawing inside a widget, whose parts can be clicked."""

from collections.abc import Callable
from pathlib import Path

import anywidget
import traitlets

from cardlib._engine.drawing.shapes import Drawing

HERE = Path(__file__).parent


class Canvas(anywidget.AnyWidget):
    """Shows one drawing at a time, and calls `click` with the key of a clicked part."""

    _esm = "".join((HERE / name).read_text(encoding="utf-8") for name in ("keys.js", "canvas.js"))
    _css = (HERE / "canvas.css").read_text(encoding="utf-8")
    svg = traitlets.Unicode().tag(sync=True)

    def __init__(
        self, click: Callable[[str], None], reveal: Callable[[], None] = lambda: None
    ) -> None:
        super().__init__()
        self.click = click
        self.drawing = Drawing(0, 0)
        self.on_msg(lambda _, sent, __: self.press(sent["key"]) if "key" in sent else reveal())

    def show(self, drawing: Drawing) -> None:
        """Replace the picture."""
        self.drawing, self.svg = drawing, drawing.svg()

    def press(self, key: str) -> None:
        """Act on a click, unless it was quick enough to hit a picture that has since gone."""
        if key in self.drawing.clickable():
            self.click(key)
