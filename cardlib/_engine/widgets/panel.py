"""What boards and films share: a hand to change, controls, a picture, and a way to save it."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

import ipywidgets as ui

from cardlib._engine.catalogue import AnyPuzzle, puzzle_of
from cardlib._engine.drawing.shapes import Drawing, on_paper
from cardlib._engine.input.errors import InputError, notice, notices
from cardlib._engine.plots.plot import write_files
from cardlib._engine.widgets.canvas import Canvas
from cardlib._engine.widgets.hand_field import HandField, button
from cardlib.problem import Instance
from cardlib.stills import VIEW, WIDGET

MAX_SIZE = 54  # of a hand, unless the widget asks for less
SAVED = Path("figures")  # beside the notebook


class Panel(ui.VBox):  # type: ignore[misc]
    """A hand field, a row of controls and a picture, which is also the still for readers."""

    def __init__(
        self, problem: AnyPuzzle, hand: Any, controls: Sequence[Any], max_size: int | None
    ) -> None:
        self.canvas = Canvas(self.click)
        puzzle = puzzle_of(problem)
        most = max_size or min(puzzle.largest or MAX_SIZE, MAX_SIZE)
        self.field = HandField(puzzle, hand, self.begin, most)
        self.name = "widget"  # of its files
        self.saver = button("Save picture", self.save, f"Save this picture in the folder {SAVED}")
        self.field.children[0].children += (self.saver.add_class("cardlib-save"),)
        self.receipt = ui.Label(layout={"display": "none"})
        self.field.children += (self.receipt,)
        super().__init__([self.field, ui.HBox(list(controls)), self.canvas])
        self.add_class("cardlib-widget")
        self.described = self.canvas.svg  # the picture that a caption under it is about
        self.canvas.observe(self.mark_changed, "svg")

    def mark_changed(self, _: Any) -> None:
        """Hide what was said of another picture: the caption, and where it was saved."""
        self.receipt.layout.display = "none"
        if self.canvas.svg == self.described:
            self.remove_class("cardlib-changed")
        else:
            self.add_class("cardlib-changed")

    def save(self) -> None:
        """Save the picture as it now is, under the next free number, and say where."""
        names = (f"{self.name}-{n}" for n in count(1))
        name = next(name for name in names if not any(SAVED.glob(f"{name}.*")))
        with notices() as said:
            try:
                write_files(self.on_paper(), SAVED, name)
                notice(f"Saved {(SAVED / name).as_posix()} as SVG, PNG and PDF.")
            except (InputError, ImportError) as error:
                notice(f"Not saved: {error}")
        self.receipt.value, self.receipt.layout.display = " ".join(said), None

    def begin(self, hand: Instance) -> None:
        """Start again on a new hand, or refuse it with InputError."""
        raise NotImplementedError

    def click(self, key: str) -> None:
        """Act on a click in the picture."""
        raise NotImplementedError

    def still(self) -> Drawing:
        """The picture as it now is."""
        return self.canvas.drawing

    def on_paper(self) -> Drawing:
        """The picture for readers without a kernel, who have nothing to click."""
        return on_paper(self.still())

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        still = self.on_paper()
        live = super()._repr_mimebundle_()[VIEW]
        data = {"text/plain": repr(still), "text/html": still.html(repr(still)), VIEW: live}
        return data, {WIDGET: True}
