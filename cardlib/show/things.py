"""Drawings of things that are not cards, for a puzzle's `draw`."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from functools import partial
from itertools import chain
from math import cos, dist, pi, sin
from typing import Any

from cardlib._engine.drawing import shapes, style
from cardlib._engine.drawing.shapes import Drawing, Point, shortened, text_width
from cardlib._engine.input.errors import InputError
from cardlib._engine.wording import brief

PLAIN: dict[str, Any] = {"fill": style.PALE_BLUE, "stroke": style.BLUE, "weight": 1.2}
CHOSEN: dict[str, Any] = {"fill": style.PALE_GREEN, "stroke": style.GREEN, "weight": 3.2}
EMPTY: dict[str, Any] = {"fill": style.PAPER, "stroke": style.LIGHT, "weight": 1.2}
LANE, BAR, UNIT, WIDEST = 30, 24, 30, 720  # pixels; a unit of time is narrower on a long axis
SQUARE, RADIUS = 40, 16

short = partial(shapes.short, digits=3)


def parts(things: Iterable[Any], lengths: Collection[int], form: str) -> list[tuple[Any, ...]]:
    """Each thing as a tuple, which must have one of these lengths."""
    things = list(things)
    for thing in things:
        if not isinstance(thing, list | tuple) or len(thing) not in lengths:
            raise InputError(f"expected {form}, not {brief(thing)}")
    return [*map(tuple, things)]


def pens(things: Sequence[Hashable], chosen: Iterable[Hashable]) -> list[dict[str, Any]]:
    """The look of each thing. Of several that are equal, only as many as were chosen stand out."""
    left, found = Counter(chosen), []
    for thing in things:
        found.append(CHOSEN if left[thing] > 0 else PLAIN)
        left[thing] -= 1
    return found


class Axis:
    """Lanes over a line of time."""

    def __init__(self, times: Collection[Any], lanes: int, left: float = 14) -> None:
        self.first, last = min(times, default=0), max(times, default=0)
        span = float(last - self.first) or 1
        self.left, self.unit = left, min(max(UNIT, 240 / span), WIDEST / span)
        base = max(1, lanes) * LANE + 2
        self.drawing = Drawing(self.x(last) + 20, base + 26)
        self.drawing.line((self.x(self.first), base), (self.x(last), base), stroke=style.GREY)
        free = 0.0  # where the next label may start
        for time in sorted(set(times)):
            x, half = self.x(time), text_width(short(time), 15) / 2
            self.drawing.line((x, 0), (x, base + 4), stroke=style.LIGHT, weight=1)
            if x - half >= free or time == self.first:
                self.drawing.text(x, base + 15, short(time), 15, style.GREY, "middle")
                free = x + half + 4

    def x(self, time: Any) -> float:
        return self.left + self.unit * float(time - self.first)

    def bar(self, lane: int, start: Any, end: Any, text: str, pen: dict[str, Any]) -> None:
        x, width, top = self.x(start), max(4, self.x(end) - self.x(start)), lane * LANE + 2
        self.drawing.box(x, top, width, BAR, 5, **pen)
        if text_width(text, 15, bold=True) <= width - 4:
            self.drawing.text(x + width / 2, top + BAR / 2, text, 15, anchor="middle", bold=True)


def timeline(intervals: Iterable[Sequence[Any]], chosen: Iterable[Sequence[Any]] = ()) -> Drawing:
    """Intervals (start, end) over a time line. A third part is written on its bar."""
    form = "an interval such as (2, 5)"
    bars = sorted(parts(intervals, (2, 3), form), key=lambda bar: bar[:2])
    ends, lanes = list[Any](), []
    for start, end, *_ in bars:  # each in the first lane that is free
        lane = next((i for i, busy in enumerate(ends) if busy <= start), len(ends))
        ends[lane : lane + 1] = [end]
        lanes.append(lane)
    axis = Axis([time for bar in bars for time in bar[:2]], len(ends))
    for lane, bar, pen in zip(lanes, bars, pens(bars, parts(chosen, (2, 3), form))):
        text = short(bar[2]) if bar[2:] else "✓" if pen is CHOSEN else ""
        axis.bar(lane, bar[0], bar[1], text, pen)
    return axis.drawing


def machines(jobs: Iterable[Sequence[Any]], waiting: Sequence[Any] = ()) -> Drawing:
    """For each machine, the lengths of its jobs in order; and those that have no machine yet."""
    lanes = [(f"machine {i}", list(lengths), CHOSEN) for i, lengths in enumerate(jobs)]
    ends = [0, *(sum(lengths) for _, lengths, _ in lanes)]
    lanes += [("waiting", list(waiting), PLAIN)] if len(waiting) else []
    axis = Axis([*ends, sum(waiting)], len(lanes), left=96)
    for lane, (name, lengths, pen) in enumerate(lanes):
        axis.drawing.text(axis.left - 10, (lane + 0.5) * LANE, name, 15, style.GREY, "end")
        for i, length in enumerate(lengths):
            start = sum(lengths[:i])
            axis.bar(lane, start, start + length, short(length), pen | {"weight": 1.5})
    return axis.drawing


def graph(edges: Iterable[Sequence[Any]], chosen: Iterable[Sequence[Any]] = ()) -> Drawing:
    """A small graph, with its vertices on a ring. An edge is (a, b), or (a, b, weight)."""
    form = "an edge such as (0, 1) or (0, 1, 7)"
    links = parts(edges, (2, 3), form)
    names = sorted({end for link in links for end in link[:2]}, key=lambda v: (len(str(v)), str(v)))
    ring = max(56, 19 * len(names))
    middle = ring + RADIUS + 2
    drawing = Drawing(2 * middle, 2 * middle)
    turns = {name: 2 * pi * i / len(names) for i, name in enumerate(names)}
    at = {name: (middle + ring * sin(t), middle - ring * cos(t)) for name, t in turns.items()}
    looks = pens(links, parts(chosen, (2, 3), form))
    for (a, b, *_), pen in sorted(zip(links, looks), key=lambda pair: pair[1] is CHOSEN):
        ink, thickness = (style.GREEN, 6) if pen is CHOSEN else (style.GREY, 1.5)
        drawing.line(at[a], at[b], stroke=ink, weight=thickness)
    taken = list(at.values())
    for (a, b, *weight), pen in zip(links, looks):
        for text in map(short, weight):
            others = (along(at[c], at[d], 40) for c, d, *_ in links if {c, d} != {a, b})
            place = clear_spot(along(at[a], at[b], 20), taken, [*chain(*others)])
            taken.append(place)
            tag(drawing, place, text, pen if pen is CHOSEN else EMPTY)
    for name, (x, y) in at.items():
        drawing.dot(x, y, RADIUS, **PLAIN)
        drawing.text(x, y, shortened(str(name), 2 * RADIUS, 16), 16, anchor="middle", bold=True)
    return drawing


def along(start: Point, end: Point, steps: int) -> list[Point]:
    """Points on an edge, from its middle outwards."""
    shares = sorted((i / steps for i in range(steps + 1)), key=lambda share: abs(share - 0.5))
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    return [(x + across * share, y + down * share) for share in shares]


def clear_spot(spots: list[Point], labels: list[Point], lines: list[Point]) -> Point:
    """The first spot that is clear of other labels and of other edges; or else the clearest."""

    def room(spot: Point) -> float:
        beside_labels = (dist(spot, other) / 32 for other in labels)
        return min(1, *beside_labels, *(dist(spot, other) / 16 for other in lines))

    return max(spots, key=room)


def tag(drawing: Drawing, place: Point, text: str, pen: dict[str, Any]) -> None:
    width = text_width(text, 15) + 10
    drawing.box(place[0] - width / 2, place[1] - 10, width, 20, 6, **pen | {"weight": 1.2})
    drawing.text(*place, text, 15, anchor="middle")


def grid(cells: Iterable[Iterable[Any]], chosen: Iterable[Sequence[int]] = ()) -> Drawing:
    """A board, as a list of rows. None or "" is an empty square. Choose one as (row, column)."""
    board = [["" if cell is None else short(cell) for cell in row] for row in cells]
    marked = parts(chosen, (2,), "a square such as (0, 2)")
    side = max([SQUARE, *(text_width(text, 20, True) + 12 for row in board for text in row)])
    drawing = Drawing(side * max(map(len, board), default=0) + 4, SQUARE * len(board) + 4)
    squares = [(r, c, text) for r, row in enumerate(board) for c, text in enumerate(row)]
    for r, c, text in sorted(squares, key=lambda square: (square[:2] in marked, bool(square[2]))):
        pen = CHOSEN if (r, c) in marked else PLAIN if text else EMPTY
        drawing.box(2 + c * side, 2 + r * SQUARE, side, SQUARE, 3, **pen)
        drawing.text(
            2 + (c + 0.5) * side, 2 + (r + 0.5) * SQUARE, text, 20, anchor="middle", bold=True
        )
    return drawing
