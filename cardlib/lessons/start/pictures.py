"""The picture of the whole course: one tree, pruned to one branch."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from cardlib._engine.drawing.shapes import Point
from cardlib._engine.input.values import rereadable
from cardlib._engine.wording import at_least, count
from cardlib.search import Node, Rung, search
from cardlib.search.rung import unpruned
from cardlib.show import Drawing, beside, stack, words
from cardlib.show.style import BLUE, GREEN, INK, LIGHT, PAPER, WIDTH

__all__ = ["pruned_trees"]

HEIGHT = 210
Route = tuple[Any, ...]  # the moves from the root to a node


def route(node: Node) -> Route:
    return tuple(step.move for step in node.ancestry()[1:])


def panel(rung: Rung, number: int, hand: Any, width: float) -> Drawing:
    """The rung's whole tree, faint, under what the rung keeps of it. Stars mark its best games."""
    whole, run = (search(r, hand, cap=200, record=True) for r in (unpruned(rung), rung))
    leaves = [node for node in whole.visits if not node.children]
    depth = max(len(route(leaf)) for leaf in leaves) or 1
    spots: dict[Node, Point] = {}
    for node in reversed(whole.visits):
        xs = [spots[child][0] for child in node.children]
        x = fmean(xs) if xs else width * (leaves.index(node) + 0.5) / len(leaves)
        spots[node] = x, 6 + HEIGHT * len(route(node)) / depth
    kept = {route(node) for node in run.visits}
    optimum = None if whole.capped else whole.best
    picture = Drawing(width, HEIGHT + 40)
    for node in sorted(whole.visits, key=lambda node: route(node) in kept):
        alive, (x, y) = route(node) in kept, spots[node]
        colour, weight = (BLUE, 2.4) if alive else (LIGHT, 0.8)
        if node.parent:
            picture.line(spots[node.parent], (x, y), stroke=colour, weight=weight)
        picture.dot(x, y, 4 if alive else 2, fill=INK if alive else PAPER, stroke=colour)
        if alive and optimum is not None and node.value == optimum:
            picture.text(x, y + 23, "★", 15, GREEN, "middle")
    one_branch = all(len(node.children) <= 1 for node in run.visits)
    if one_branch:  # there is room to name its moves
        for node in whole.visits[1:]:
            if route(node) in kept:
                x, y = spots[node]
                picture.dot(x, y, 12, fill=PAPER, stroke=BLUE, weight=2.4)
                picture.text(x, y, rung.label(node.move), 16, anchor="middle", bold=True)
    size = f"rung {number}: {at_least(count(run.nodes, 'node'), run.capped)}"
    return stack([words(rung.name, 18, bold=True), words(size), picture], 4, 0.5)


def pruned_trees(rungs: Sequence[Rung], hand: Any) -> Drawing:
    """A small tree, again and again, showing only what each rung keeps of it."""
    width = WIDTH / len(rungs) - 22
    hand = rereadable(hand)
    return beside((panel(rung, i, hand, width) for i, rung in enumerate(rungs)), 33)
