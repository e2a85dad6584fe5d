"""A recorded search as a picture: the root on the left, visit order from top to bottom."""

from typing import NamedTuple

from cardlib._engine.drawing.shapes import (
    Drawing,
    Point,
    beside,
    clickable,
    short,
    shortened,
    stack,
    text_width,
    words,
)
from cardlib._engine.drawing.style import (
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
    PURPLE,
    RED,
    WIDTH,
)
from cardlib._engine.trees.folding import Cell, height, window
from cardlib._engine.wording import count
from cardlib.search import Node, Search
from cardlib.search.record import BY_LIMIT, CUT, DEAD_END, SOLUTION, WAITING

ROW, BOX, SIZE = 27, 23, 15
LINK, SHORT_LINK = 26, 14  # pixels: at a fork, and to an only child
SMALLEST = 0.9  # a tree that would have to shrink more than this shows fewer columns
MOST_COLUMNS = 8
LONGEST_LABEL = 400  # pixels
LARGE = 200  # nodes, past which an outline opens at the root, and not at the best answer


class Moment(NamedTuple):
    """A recorded search after some steps, or at its end; and the node that is looked at."""

    run: Search
    step: int | None = None
    focus: Node | None = None

    def current(self) -> Node | None:
        return self.focus or (self.run.visits[self.step - 1] if self.step else None)

    def is_waiting(self, node: Node) -> bool:
        """Is the node in the frontier?"""
        return node.number <= self.step <= node.waited if self.step else node.outcome == WAITING


def addition(node: Node) -> str:
    """'2+3': the score and the bound."""
    if not node.bound:
        return short(node.score)
    return f"{short(node.score)}{'+' if node.bound > 0 else ''}{short(node.bound)}"


def comparison(run: Search, node: Node) -> str:
    """The sign that says why a bound or a limit cut a node."""
    if node.reason == BY_LIMIT:
        return "<" if run.rung.maximise else ">"
    return "≤" if run.rung.maximise else "≥"


class Note(NamedTuple):
    """Some words in a node's box."""

    text: str
    colour: str
    size: int = 14
    bold: bool = False


def notes(moment: Moment, node: Node) -> list[Note]:
    """A node's move, its verdict, and how many moves the rules forbade there."""
    label = move_label(moment.run, node)
    found = [Note(label, INK, SIZE, bold=True)] if label else []
    if node.value is not None:
        star = " ★" if node.improved else ""
        found.append(Note(f"→ {short(node.value)}{star}", GREEN, bold=node.improved))
    if moment.is_waiting(node):
        found.append(Note(f"waits {addition(node)}", BLUE))
    elif node.twin:
        found.append(Note(f"✂ as #{node.twin.number}", RED))
    elif node.outcome == CUT:
        sign = comparison(moment.run, node)
        found.append(Note(f"✂ {addition(node)} {sign} {short(node.against)}", RED))
    elif node.outcome == DEAD_END:
        found.append(Note("✗", RED))
    if node.ruled_out and not moment.is_waiting(node):
        found.append(Note(f"⊘{node.ruled_out.total():,}", GREY, 13))
    return found


def node_box(moment: Moment, node: Node) -> Drawing:
    """A node: its number, and then its notes."""
    parts = [Note(f"#{node.number}", GREY, 12), *notes(moment, node)]
    widths = [round(text_width(part.text, part.size, part.bold)) + 6 for part in parts]
    box = Drawing(sum(widths) + 6, BOX)
    if moment.step and node.number > moment.step:
        return box.box(0, 0, box.width, BOX, stroke=LIGHT, weight=1)
    fill = {SOLUTION: PALE_GREEN, CUT: PALE_GREY, DEAD_END: PALE_GREY}.get(node.outcome, PAPER)
    pen = {"fill": fill, "stroke": GREY, "weight": 1.2, "dashed": node.outcome == CUT}
    if moment.is_waiting(node):
        pen = {"fill": PAPER, "stroke": BLUE, "weight": 2}
    if node is (current := moment.current()):
        pen |= {"fill": PALE_ORANGE, "stroke": INK, "weight": 3}
    elif current and node is current.twin and not moment.is_waiting(current):
        pen |= {"stroke": PURPLE, "weight": 3}
    box.box(0, 0, box.width, BOX, 4, **pen)
    for i, (text, ink, size, bold) in enumerate(parts):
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
    label = str(run.rung.label(node.move)) if node.parent else "start"
    return shortened(label, LONGEST_LABEL, SIZE)


def best_node(run: Search) -> Node:
    """Where the best answer was found; if there is none, the last root."""
    marks = run.history or run.rounds
    return run.visits[marks[-1][0] - 1 if marks else 0]


def branches(moment: Moment, rows: int, width: float = WIDTH) -> Drawing:
    """The tree, with a thick line to the current node, or else to the best."""
    if not moment.run.nodes:
        raise ValueError(f"there is no node to draw: it was stopped by {moment.run.stopped_by}")
    if not moment.run.visits:
        raise ValueError("this search was not recorded: call search(..., record=True)")
    current = moment.current()
    path = (current or best_node(moment.run)).ancestry()
    from_root = not current and moment.run.nodes > LARGE
    for columns in range(MOST_COLUMNS, 0, -1):
        open_part = path[:1] if from_root else path
        ahead = bool(moment.focus and moment.focus.children and columns > 1)
        picture = draw(moment, path, window(open_part, rows, columns, ahead, from_root))
        if picture.width * SMALLEST <= width:
            break
    return picture.scaled(width / picture.width) if picture.width > width else picture


def draw(moment: Moment, path: list[Node], root: Cell) -> Drawing:
    """The cells at their full size."""
    run, picture = moment.run, Drawing(0, height(root) * ROW)
    visited = moment.step or run.nodes
    ends: dict[Node | None, Point] = {}  # the middle of each box

    def place(cell: Cell, x: float, top: float, alone: bool) -> float:
        """Draw a cell and what hangs from it, and return the height of its middle."""
        node, only = cell.nodes[0], len(cell.children) == 1
        own = fold_box(cell, visited, run.nodes, alone) if cell.folded else node_box(moment, node)
        link = SHORT_LINK if only else LINK
        right, middles = x + own.width, []
        for child in cell.children:
            middles.append(place(child, right + link, top, only))
            top += height(child) * ROW
        middle = (middles[0] + middles[-1]) / 2 if middles else top + ROW / 2
        for child, y in zip(cell.children, middles):
            thick = not child.folded and child.nodes[0] in path
            thin = GREY if child.nodes[0].number <= visited else LIGHT
            colour, weight = (BLUE, 4.2) if thick else (thin, 1.2)
            picture.curve((right, middle), (right + link, y), stroke=colour, weight=weight)
        texts = list(own.texts())
        told = " ".join(texts if cell.folded else texts[1:]) or "not yet visited"  # less its number
        picture.place(own, x, middle - BOX / 2, key=node.number, name=f"node {node.number}: {told}")
        picture.width = max(picture.width, right)
        ends[None if cell.folded else node] = (x + right) / 2, middle
        return middle

    place(root, 0, 0, True)
    node = moment.current()
    if node and node.twin and node.twin in ends and not moment.is_waiting(node):
        (x, y), (u, v) = ends[node], ends[node.twin]
        edge = BOX / 2 if y > v else -BOX / 2
        arrow = Drawing(picture.width, picture.height).arrow((x, y - edge), (u, v + edge), PURPLE)
        return arrow.place(picture)  # under the boxes, so that it hides no words
    return picture


def rounds(moment: Moment, width: float = WIDTH) -> Drawing:
    """The rounds of a deepening search so far, each with its limit. The one drawn is marked."""
    run, now = moment.run, moment.step or moment.run.nodes
    begun = [(first, limit) for first, limit in run.rounds if first <= now]
    root = (moment.current() or best_node(run)).ancestry()[0]
    chips = []
    for i, (first, limit) in enumerate(begun, start=1):
        size = min(run.visits[first - 1].size, now - first + 1)
        told = f"round {i}, limit {short(limit)}: {count(size, 'node')}"
        text = words(told, 14, bold=first == root.number)
        chip = Drawing(text.width + 14, BOX)
        chip.box(0, 0, chip.width, BOX, fill=PALE_ORANGE if first == root.number else PALE_GREY)
        chips.append(clickable(chip.place(text, 7, 2), first))
    return fitting(chips[::-1], width, reverse=True)


def fitting(parts: list[Drawing], width: float, reverse: bool = False) -> Drawing:
    """As many of the first parts as fit side by side."""
    kept = [p for i, p in enumerate(parts) if sum(q.width + 6 for q in parts[: i + 1]) <= width]
    return beside(kept[::-1] if reverse else kept, 6, 0.5)


def legend(runs: list[Search], way_here: bool = False) -> Drawing:
    """The meaning of each sign that these trees use."""
    signs = {
        "# visit order": True,
        "→ answer if we stop": any(run.history for run in runs),
        "★ new best": any(run.history for run in runs),
        "✂ cut": any(run.cuts for run in runs),
        "✗ dead end": any(run.outcomes[DEAD_END] for run in runs),
        "⊘ moves ruled out": any(run.ruled_out for run in runs),
        "thick: the way here" if way_here else "thick: the best found": runs[0].nodes > 1,
    }
    return beside((words(sign, 14, GREY) for sign, used in signs.items() if used), 16)


def tree(run: Search, rows: int = 14) -> Drawing:
    """The whole of a recorded search, folded to fit in about so many rows."""
    picture = branches(Moment(run), rows)
    limits = [rounds(Moment(run))] if run.rounds else []
    return stack([words(repr(run), 16, bold=True), *limits, picture, legend([run])])
