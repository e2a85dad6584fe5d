"""A bar chart with one column for each card, for the lessons on rows of numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cardlib._engine.drawing.shapes import Drawing
from cardlib._engine.input.errors import InputError

MOST_CARDS, LARGEST = 10, 999
BAR = 0.7  # the share of its column that a bar fills


def require_drawable(values: Sequence[int]) -> None:
    """Refuse a hand whose numbers would not fit in their columns."""
    if not 1 <= len(values) <= MOST_CARDS:
        raise InputError(f"this picture takes from 1 to {MOST_CARDS} cards")
    if max(map(abs, values)) > LARGEST:
        raise InputError(f"this picture takes values from -{LARGEST} to {LARGEST}")


@dataclass(frozen=True)
class Chart:
    """Where columns and values fall, in pixels. Values run from low at the bottom to high."""

    low: int
    high: int
    left: float
    top: float
    column: float
    height: float

    def x(self, place: float) -> float:
        """The middle of a column. Its edges are at place - 0.5 and place + 0.5."""
        return self.left + (place + 0.5) * self.column

    def y(self, value: float) -> float:
        """The level of a value."""
        return self.top + self.height * (self.high - value) / (self.high - self.low or 1)

    def bar(self, drawing: Drawing, place: int, start: int, end: int, **pen: Any) -> None:
        """Draw a bar between two values."""
        top, bottom = sorted((self.y(start), self.y(end)))
        drawing.box(self.x(place - BAR / 2), top, BAR * self.column, bottom - top, 0, **pen)

    def level(self, drawing: Drawing, value: int, columns: int, **pen: Any) -> None:
        """Draw a line across the columns."""
        drawing.line((self.left, self.y(value)), (self.x(columns - 0.5), self.y(value)), **pen)

    def target(
        self, drawing: Drawing, place: int, top: float, bottom: float, key: object, name: str
    ) -> None:
        """Make a stretch of a column clickable."""
        area = Drawing(self.column, bottom - top)
        drawing.place(area, self.x(place - 0.5), top, key=key, name=name)
