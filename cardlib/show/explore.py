"""Step through a search, one node at a time."""

from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import Any

import ipywidgets as ui

from cardlib.check.pruning import chosen
from cardlib.judge import Puzzle, find
from cardlib.problem import Instance, fresh
from cardlib.reading import InputError
from cardlib.result import count
from cardlib.search import Node, Rung, Search, search
from cardlib.search.record import BY_BOUND, CUT, DEAD_END, headline, tally
from cardlib.search.walk import MOVES_PER_NODE
from cardlib.show.cards import CARD_HEIGHT, labelled, row
from cardlib.show.drawing import Drawing, beside, shortened, stack, words
from cardlib.show.style import GREY, WIDTH
from cardlib.show.trees import best_node, branches, legend, move_label
from cardlib.show.widgets import Stepper

__all__: list[str] = []

CAP = 2000  # nodes: enough to see a tree explode, and over in a moment
ROWS = 10

Frame = tuple[Search, int | None]  # a recorded search and a step in it; None is the summary


def backwards(rung: Rung) -> Rung:
    """The same search, trying its moves in the opposite order."""

    def moves(state: Any) -> list[Any]:
        listed = list(islice(rung.moves(state), CAP * MOVES_PER_NODE + 1))
        return (sorted(listed, key=rung.order) if rung.order else listed)[::-1]

    return rung.but(f"{rung.name}, reversed", moves=moves, order=None)


def story(run: Search, node: Node) -> str:
    """What happens at a node, and why."""
    if node.outcome == CUT and node.reason == BY_BOUND:
        assert run.rung.bound
        rest, most = run.rung.bound(node.state), "most" if run.rung.maximise else "least"
        hope = f"{node.score} so far" + (f" and at {most} {rest} to come" if rest else "")
        return f"Cut: {hope} cannot beat {node.best}."
    if node.outcome == CUT:
        return f"Cut: we have been here before, with a score of {node.score} or better."
    told = []
    if node.value is not None:
        news = "the best so far" if node.improved else f"no better than {node.best}"
        told.append(f"Stopping here gives {node.value}, {news}.")
    if node.outcome == DEAD_END:
        told.append("A dead end: no answer here, and no move to try.")
    if node.children and not run.capped:
        told.append(f"{count(len(node.children), 'move')} to try.")
    if node.ruled_out:
        rules = ", ".join(f"{n:,} by “{rule}”" for rule, n in node.ruled_out.items())
        told.append(f"Ruled out: {rules}.")
    return " ".join(told) or "There are moves to try."


def view(frame: Frame) -> Drawing:
    """The cards at the current node, what happens there, and the tree so far."""
    run, step = frame
    node = run.visits[step - 1 if step else 0]
    if step:
        move = f"Move: {move_label(run, node)}." if node.parent else "The start."
        best = "none yet" if node.best is None else node.best
        title = f"Node {step:,}. {move} Score so far: {node.score}. Best answer so far: {best}."
        text = story(run, node)
        if step == run.nodes:
            text += " The search was stopped here." if run.capped else " The search ends here."
    else:
        title, text = headline(run), f"{tally(run)}. "
        if run.capped:
            text += f"Stopped at the cap of {CAP:,}. " if run.nodes == CAP else "Stopped early. "
        if run.history:
            text += f"Best found at node {best_node(run).number:,}. "
        text += "Press Next, or click a node."
    lines = run.rung.rows(node.state)
    room = (WIDTH / max(1, len(lines)) - 100) / 0.62
    none = Drawing(60, CARD_HEIGHT).text(0, CARD_HEIGHT / 2, "none", 26, GREY)
    drawn = [(who, row(faces, width=room) if faces else none) for who, faces in lines]
    cards = beside(labelled([(who, line.scaled(0.62))]) for who, line in drawn)
    if not lines:
        cards = words(shortened(f"State: {node.state!r}", 2 * WIDTH - 200), lines=1)
    picture = branches(run, step, ROWS)
    parts = [
        words(title, 17, bold=True),
        words(text, 16, lines=2),
        cards,
        picture,
        legend(run, step),
    ]
    whole = stack(parts, 5)
    whole.width = WIDTH
    return whole


def explorer(
    problem: Puzzle,
    hand: Any,
    rung: Rung | str | None = None,
    rungs: Sequence[Rung] | None = None,
    orders: Mapping[str, Callable[[Any], Any]] | None = None,
) -> Stepper:
    """A widget that replays the search of one hand, on any of the rungs, in any of the orders.

    The rungs are the problem's ladder unless given. An order is a sort key for moves.
    """
    offered = list(rungs or find(problem).ladder)
    rung = None if rung is None else chosen(offered, rung, offered[0])
    if rung and rung not in offered:
        offered.append(rung)
    rung_menu = ui.Dropdown(options=[(r.name, i) for i, r in enumerate(offered)])
    rung_menu.value = offered.index(rung) if rung else 0
    order_menu = ui.Dropdown(options=["usual", *(orders or ["reversed"])])
    rung_menu.description, order_menu.description = "Rung", "order"
    rung_menu.layout.width, order_menu.layout.width = "260px", "180px"

    def frames(instance: Instance) -> list[Frame]:
        picked, order = offered[rung_menu.value], order_menu.value
        if orders and order in orders:
            picked = picked.but(f"{picked.name}, {order}", order=orders[order])
        elif order == "reversed":
            picked = backwards(picked)
        run = search(picked, fresh(instance), cap=CAP, record=True)
        if not run.visits:
            raise InputError("this hand has too many moves to draw: try smaller numbers")
        return [(run, None), *((run, node.number) for node in run.visits)]

    return Stepper(problem, hand, frames, view, menus=[rung_menu, order_menu])
