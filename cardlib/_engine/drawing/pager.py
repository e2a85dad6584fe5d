"""A table too long for a widget, shown a page at a time. Its lines can be clicked."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from cardlib._engine.drawing.shapes import Drawing, live, words
from cardlib._engine.drawing.style import GREY, INK, LIGHT, WIDTH

LINE = 30  # pixels
MORE = "more"  # the key of the link to the next page


class TableLine(NamedTuple):
    cells: Iterable[object]
    key: object  # None if it cannot be clicked
    fill: str
    ink: str = INK


class Pager(NamedTuple):
    columns: Mapping[str, int]  # each heading, and how far from the left it stands
    length: int  # of a page, in lines
    bold_first: bool = False

    def places(self, page: int, total: int) -> range:
        """Which of so many lines are on a page."""
        return range(total)[page * self.length : (page + 1) * self.length]

    def after(self, page: int, total: int) -> int:
        """The next page, or the first after the last."""
        return page + 1 if self.places(page + 1, total) else 0

    def draw(self, lines: Sequence[TableLine], total: int, note: str) -> Drawing:
        """One page. If there are others, the note stands under it, with the link."""
        sheet = Drawing(WIDTH, (self.length + 2) * LINE - 6)
        if lines:
            for heading, x in self.columns.items():
                sheet.text(x, 12, heading, 15, GREY)
        for i, (cells, key, fill, ink) in enumerate(lines):
            line = Drawing(WIDTH, LINE)
            line.box(0, 1, WIDTH, LINE - 3, fill=fill, stroke=LIGHT, weight=1)
            for column, (x, text) in enumerate(zip(self.columns.values(), cells)):
                line.text(x, LINE / 2, text, 16, ink, bold=self.bold_first and column == 0)
            sheet.place(line, 0, 24 + i * LINE, key=key)
        if total > self.length:
            link = words(f"{note} {live('Click here for others ▸')}", 16)
            sheet.place(link, 10, 28 + self.length * LINE, key=MORE)
        return sheet
