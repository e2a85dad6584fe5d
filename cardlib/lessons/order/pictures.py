"""Pictures and widgets for the order of a search."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from cardlib._engine.drawing.shapes import Drawing, Point, shortened, stack, words
from cardlib._engine.drawing.style import BLUE, GREY, INK, LIGHT, PALE_BLUE, PALE_GREY, WIDTH
from cardlib._engine.wording import count
from cardlib.problems import doudizhu
from cardlib.problems.doudizhu.rules import Hand, Play
from cardlib.show.boards import Board

__all__ = ["be_the_search", "road_map"]

LINES, LINE = 8, 30
COLUMNS = {"plays so far": 10, "cards left": 380, "used + needed": 640}
RADIUS = 24


class Entry(NamedTuple):
    played: tuple[Play, ...]
    left: Hand

    def estimate(self) -> int:
        return len(self.played) + doudizhu.plays_needed(self.left)


class Desk(NamedTuple):
    frontier: tuple[Entry, ...]  # the newest first, and the hopeless last
    best: int | None = None
    nodes: int = 1
    page: int = 0

    def hopeful(self, entry: Entry) -> bool:
        return self.best is None or entry.estimate() < self.best


def expand(desk: Desk, key: str) -> Desk:
    if key == "more":
        return desk._replace(page=(desk.page + 1) % -(-len(desk.frontier) // LINES))
    played, left = taken = desk.frontier[int(key)]
    plays = [play for play in doudizhu.plays(left) if doudizhu.uses_lowest(left, play)]
    plays.sort(key=len, reverse=True)
    children = [Entry((*played, play), doudizhu.without(left, play)) for play in plays]
    best = desk.best if all(child.left for child in children) else len(played) + 1
    frontier = [entry for entry in (*children, *desk.frontier) if entry.left and entry != taken]
    desk = Desk((), best, desk.nodes + len(children))
    return desk._replace(frontier=tuple(sorted(frontier, key=desk.hopeful, reverse=True)))


def entry_line(desk: Desk, entry: Entry) -> Drawing:
    live, used = desk.hopeful(entry), len(entry.played)
    line = Drawing(WIDTH, LINE)
    line.box(0, 1, WIDTH, LINE - 3, fill=PALE_BLUE if live else PALE_GREY, stroke=LIGHT, weight=1)
    sums = f"{used} + {entry.estimate() - used} = {entry.estimate()}"
    plays, left = shortened(" ".join(entry.played), 350), shortened(entry.left, 250)
    cells = plays or "none", left, sums if live else f"{sums}  ✂ no better"
    for x, text in zip(COLUMNS.values(), cells):
        line.text(x, LINE / 2, text, 16, INK if live else GREY)
    return line


def desk_view(desk: Desk) -> Drawing:
    best, nodes = "none yet" if desk.best is None else desk.best, count(desk.nodes, "node")
    news = f"Best game: {best}. {nodes} so far. Click a line to expand it."
    if not any(map(desk.hopeful, desk.frontier)):
        news = f"Done in {nodes}: no waiting node can beat {desk.best or 0}."
    sheet, first = Drawing(WIDTH, (LINES + 2) * LINE - 6), desk.page * LINES
    for heading, x in COLUMNS.items():
        sheet.text(x, 12, heading, 15, GREY)
    for i, entry in enumerate(desk.frontier[first : first + LINES]):
        key = first + i if desk.hopeful(entry) else None
        sheet.place(entry_line(desk, entry), 0, 24 + i * LINE, key=key)
    if len(desk.frontier) > LINES:
        more = words(f"{len(desk.frontier)} nodes wait. Click here for others ▸", 16)
        sheet.place(more, 10, 28 + LINES * LINE, key="more")
    return stack([words(news, 18, bold=True), sheet], 6)


def be_the_search(hand: Any) -> Board:
    """Search a Dou Dizhu hand yourself, by choosing each node to expand."""
    return Board(doudizhu, hand, lambda h: Desk((Entry((), h),) * bool(h)), desk_view, expand)


def road_map(roads: Mapping[str, int], places: Mapping[str, Point]) -> Drawing:
    """Places named by a letter, at given pixels, and roads such as "SA" with their costs."""
    width, height = (max(axis) + RADIUS + 4 for axis in zip(*places.values()))
    picture = Drawing(width, height)
    for ends, cost in roads.items():
        start, end = (complex(*places[letter]) for letter in ends)
        step = (end - start) / abs(end - start)
        tail, tip, label = (
            start + RADIUS * step,
            end - RADIUS * step,
            (start + end) / 2 - 16j * step,
        )
        picture.arrow((tail.real, tail.imag), (tip.real, tip.imag))
        picture.text(label.real, label.imag, cost, 19, anchor="middle")
    for letter, (x, y) in places.items():
        picture.dot(x, y, RADIUS, fill=PALE_BLUE, stroke=BLUE)
        picture.text(x, y, letter, 20, anchor="middle", bold=True)
    return picture
