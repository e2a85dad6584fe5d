"""A recorded search as a picture: the root on the left, visit order from top to bottom."""

import heapq
from dataclasses import dataclass, field
from itertools import pairwise

from cardlib.search import Node, Search
from cardlib.search.record import BY_BOUND, CUT, DEAD_END, SOLUTION
from cardlib.show.drawing import Drawing, beside, number, shortened, stack, text_width, words
from cardlib.show.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    LIGHT,
    PALE_BLUE,
    PALE_GREEN,
    PALE_GREY,
    PALE_ORANGE,
    PAPER,
    RED,
    WIDTH,
)

__all__: list[str] = []

ROW, BOX, SIZE = 27, 23, 15
LINK, SHORT_LINK = 26, 14  # pixels: at a fork, and to an only child
SMALLEST = 0.9  # a tree that would have to shrink more than this shows fewer columns
MOST_COLUMNS = 8
LONGEST_LABEL = 400  # pixels


@dataclass
class Cell:
    """One box in the picture: a node, or neighbouring subtrees folded into a count."""

    nodes: list[Node]
    folded: bool = False
    children: list["Cell"] = field(default_factory=list)

    def count(self, step: int) -> int:
        """The nodes visited by this step in a fold. One with children is a stretch of the path."""
        if self.children:
            return len(self.nodes)
        return sum(min(node.size, max(0, step - node.number + 1)) for node in self.nodes)

    def hides_a_fork(self) -> bool:
        """Is this a fold of more than one branch?"""
        if not self.folded or self.children:
            return False
        nodes = self.nodes
        while len(nodes) == 1:
            nodes = nodes[0].children
        return bool(nodes)


def ancestry(node: Node) -> list[Node]:
    """The nodes from the root down to this one."""
    path = [node]
    while path[-1].parent:
        path.append(path[-1].parent)
    return path[::-1]


def fold(node: Node, shown: set[Node]) -> Cell:
    """The subtree with every stretch of children that is not shown folded into one cell."""
    cell = Cell([node])
    for child in node.children:
        if child in shown:
            cell.children.append(fold(child, shown))
        elif cell.children and cell.children[-1].folded:
            cell.children[-1].nodes.append(child)
        else:
            cell.children.append(Cell([child], folded=True))
    return cell


def choose(path: list[Node], most_rows: int, columns: int) -> set[Node]:
    """The path, and then as many nodes as fit, those nearest to it first."""
    shown = set(path)
    rows = height(fold(path[0], shown))
    queue: list[tuple[int, int, int, int, Node]] = []

    def offer(parent: Node, distance: int, column: int, centre: int = 0) -> None:
        for i in range(max(0, centre - most_rows), min(len(parent.children), centre + most_rows)):
            if (child := parent.children[i]) not in shown and column < columns:
                heapq.heappush(queue, (distance + abs(i - centre), child.number, column, i, child))

    for column, (node, below) in enumerate(zip(path, [*path[1:], None]), start=1):
        offer(node, 0, column, node.children.index(below) if below else 0)
    while queue:
        distance, _, column, i, node = heapq.heappop(queue)
        assert node.parent
        # Showing a node takes one more row for each side on which a fold remains.
        sides = node.parent.children[max(0, i - 1) : i + 2]
        extra = sum(other is not node and other not in shown for other in sides)
        if rows + extra <= most_rows:
            rows += extra
            shown.add(node)
            offer(node, distance, column + 1)
    return shown


def window(path: list[Node], rows: int, columns: int) -> Cell:
    """The whole tree, open around the end of the path.

    The start of a long path is one fold, and the branches that leave it are two more: those
    visited before the open part, and those after.
    """
    above, below = path[:-columns], path[-columns:]
    aside = [
        c for node, kept in pairwise(path[: len(above) + 1]) for c in node.children if c is not kept
    ]
    aside.sort(key=lambda node: node.number)
    before = [node for node in aside if node.number < below[0].number]
    after = aside[len(before) :]
    shown = choose(below, rows - bool(before) - bool(after), columns)
    cells = [Cell(before, folded=True), fold(below[0], shown), Cell(after, folded=True)]
    return Cell(above[::-1], True, [cell for cell in cells if cell.nodes]) if above else cells[1]


def height(cell: Cell) -> int:
    """The rows that a cell and its children take."""
    return sum(map(height, cell.children)) or 1


def verdict(node: Node) -> tuple[str, str]:
    """What is written after a node, and in which colour."""
    if node.outcome == CUT:
        return "✂ no better" if node.reason == BY_BOUND else "✂ seen", RED
    if node.outcome == DEAD_END:
        return "✗", RED
    if node.value is None:
        return "", INK
    return f"→ {number(node.value)}" + " ★" * node.improved, GREEN


def node_box(node: Node, label: str, look: str) -> Drawing:
    """A node: its number, its move, its verdict, and how many moves the rules forbade there."""
    note, colour = verdict(node)
    banned = f"⊘{node.ruled_out.total():,}" if node.ruled_out else ""
    parts = [(f"#{node.number}", 12, GREY, False), (label, SIZE, INK, True)]
    parts += [(note, 14, colour, node.improved), (banned, 13, GREY, False)]
    parts = [part for part in parts if part[0]]
    widths = [round(text_width(text, size, bold)) + 6 for text, size, _, bold in parts]
    box = Drawing(sum(widths) + 6, BOX)
    if look == "unvisited":
        return box.box(0, 0, box.width, BOX, stroke=LIGHT, weight=1)
    fill = {SOLUTION: PALE_GREEN, CUT: PALE_GREY, DEAD_END: PALE_GREY}.get(node.outcome, PAPER)
    pen = {"fill": fill, "stroke": GREY, "weight": 1.2, "dashed": node.outcome == CUT}
    if look == "current":
        pen |= {"fill": PALE_ORANGE, "stroke": INK, "weight": 3}
    box.box(0, 0, box.width, BOX, 4, **pen)
    for i, (text, size, ink, bold) in enumerate(parts):
        box.text(6 + sum(widths[:i]), BOX / 2, text, size, ink, bold=bold)
    return box


def fold_box(cell: Cell, step: int, last: int, alone: bool) -> Drawing:
    """A fold, with the number of its nodes visited so far. An only child shows that it forks."""
    width, middle = text_width(f"+{cell.count(last):,} more", 14) + 18, BOX / 2
    visited, box = cell.count(step), Drawing(width, BOX)
    if alone and cell.hides_a_fork():
        box.width += LINK + text_width("forks", 14) + 4
        for y in (2, BOX - 2):
            box.curve((width, middle), (width + LINK, y), stroke=GREY if visited else LIGHT)
        box.text(width + LINK + 4, middle, "forks", 14, GREY)
    if not visited:
        return box.box(0, 0, width, BOX, middle, stroke=LIGHT, weight=1)
    box.box(0, 0, width, BOX, middle, fill=PALE_BLUE)
    return box.text(width / 2, middle, f"+{visited:,} more", 14, INK, "middle")


def move_label(run: Search, node: Node) -> str:
    """The move that led to a node, in a few letters."""
    return shortened(str(run.rung.label(node.move)), LONGEST_LABEL, SIZE)


def best_node(run: Search) -> Node:
    """Where the best answer was found; the root if there is none."""
    return run.visits[run.history[-1][0] - 1 if run.history else 0]


def branches(run: Search, step: int | None, rows: int) -> Drawing:
    """The tree after some steps, with a thick line to the current node, or else to the best."""
    if not run.visits:
        raise ValueError("this search was not recorded: call search(..., record=True)")
    path = ancestry(best_node(run) if step is None else run.visits[step - 1])
    for columns in range(MOST_COLUMNS, 0, -1):
        picture = draw(run, step, path, window(path, rows, columns))
        if picture.width * SMALLEST <= WIDTH:
            break
    return picture.scaled(WIDTH / picture.width) if picture.width > WIDTH else picture


def draw(run: Search, step: int | None, path: list[Node], root: Cell) -> Drawing:
    """The cells at their full size."""
    visited = step or run.nodes

    def box(cell: Cell, alone: bool) -> Drawing:
        node = cell.nodes[0]
        if cell.folded:
            return fold_box(cell, visited, run.nodes, alone)
        label = move_label(run, node) if node.parent else "start"
        look = "unvisited" if node.number > visited else "current" if node.number == step else ""
        return node_box(node, label, look)

    picture = Drawing(0, height(root) * ROW)

    def place(cell: Cell, x: float, top: float, alone: bool) -> float:
        """Draw a cell and what hangs from it, and return the height of its middle."""
        own, only = box(cell, alone), len(cell.children) == 1
        link = SHORT_LINK if only else LINK
        right, middles = x + own.width, []
        for child in cell.children:
            middles.append(place(child, right + link, top, only))
            top += height(child) * ROW
        middle = (middles[0] + middles[-1]) / 2 if middles else top + ROW / 2
        for child, y in zip(cell.children, middles):
            thick = not child.folded and child.nodes[0] in path
            colour = BLUE if thick else GREY if child.nodes[0].number <= visited else LIGHT
            picture.curve((right, middle), (right + link, y), stroke=colour, weight=1.2 + 3 * thick)
        key = cell.nodes[0].number
        name = f"node {key}: {repr(own).removeprefix(f'#{key} ') or 'not yet visited'}"
        picture.place(own, x, middle - BOX / 2, key=key, name=name)
        picture.width = max(picture.width, right)
        return middle

    place(root, 0, 0, True)
    return picture


def legend(run: Search, step: int | None = None) -> Drawing:
    """The meaning of each sign that this tree uses."""
    signs = {
        "# visit order": True,
        "→ answer if we stop": run.history,
        "★ new best": run.history,
        "✂ cut": run.cuts,
        "✗ dead end": run.outcomes[DEAD_END],
        "⊘ moves ruled out": run.ruled_out,
        "thick: the way here" if step else "thick: the best found": run.nodes > 1,
    }
    return beside((words(sign, 14, GREY) for sign, used in signs.items() if used), 16)


def tree(run: Search, rows: int = 14) -> Drawing:
    """The whole of a recorded search, folded to fit in about so many rows."""
    return stack([words(repr(run), 16, bold=True), branches(run, None, rows), legend(run)])
