"""What the explorer draws: one moment of a search, with its cards and its story."""

from collections import defaultdict
from collections.abc import Callable
from heapq import nsmallest
from itertools import islice

from cardlib._engine.drawing.cards import CARD_HEIGHT, labelled, row
from cardlib._engine.drawing.shapes import (
    Drawing,
    beside,
    clickable,
    fitted,
    live,
    short,
    shortened,
    stack,
    tile,
    words,
)
from cardlib._engine.drawing.style import BLUE, GREY, LIGHT, WIDTH
from cardlib._engine.trees.picture import (
    Moment,
    addition,
    best_node,
    branches,
    comparison,
    fitting,
    legend,
    move_label,
    rounds,
)
from cardlib._engine.wording import count
from cardlib.search import Node, Search
from cardlib.search.record import BY_LIMIT, CUT, DEAD_END, headline, tally
from cardlib.search.rung import BEST_FIRST, DEPTH_FIRST, Move, rule_against
from cardlib.search.strategies import turn

Draw = Callable[[list[Move]], Drawing]  # the hand, after some moves

MOST_NAMED, MOST_LOOKS = 30, 5000  # ruled-out moves: more than a line holds; and moves in all


def arithmetic(run: Search, node: Node) -> str:
    """'2 used + 3 needed'."""
    so_far, to_come = ("won", "at most to come") if run.rung.maximise else ("used", "needed")
    text = f"{short(node.score)} {so_far}"
    return f"{text} + {short(node.bound)} {to_come}" if node.bound else text


def why_cut(run: Search, node: Node) -> str:
    """The sum that cut a node, or the earlier node that did."""
    if twin := node.twin:
        way = ", ".join(move_label(run, step) for step in twin.ancestry()[1:]) or "the start"
        return f"Cut: node {twin.number:,} has this state at score {short(twin.score)} ({way})."
    than = "limit" if node.reason == BY_LIMIT else "best"
    return f"Cut: {arithmetic(run, node)} {comparison(run, node)} {than} {short(node.against)}."


def story(moment: Moment, node: Node) -> str:
    """What happens at a node."""
    run, told = moment.run, []
    if node.parent and node.parent.waited == node.number - 1 and moment.step:
        first = node.parent
        told.append(f"Node {first.number:,} was first in the frontier ({addition(first)}).")
    if not node.parent and run.rounds:
        told.append(f"A round begins, with the limit {short(dict(run.rounds)[node.number])}.")
    if node.value is not None:
        news = "the best so far" if node.improved else f"no better than {short(node.best)}"
        told.append(f"Stopping here gives {short(node.value)}, {news}.")
    if moment.is_waiting(node):
        told.append(f"This node waits in the frontier, with {arithmetic(run, node)}.")
    elif node.outcome == CUT:
        told.append(why_cut(run, node))
    elif node.outcome == DEAD_END:
        told.append("A dead end: no answer here, and no move to try.")
    elif node.children and not run.capped and not run.rounds:
        told.append(f"{count(len(node.children), 'move')} to try.")
    return " ".join(told) or "There are moves to try."


def ruled_out(moment: Moment, node: Node) -> str:
    """The moves that were not tried at a node, under the rules that forbade them."""
    if not node.ruled_out or moment.is_waiting(node):
        return ""
    rung, named = moment.run.rung, defaultdict[str, list[str]](list)
    for move in islice(rung.moves(node.state), MOST_LOOKS):
        if (rule := rule_against(rung, node.state, move)) and len(named[rule]) < MOST_NAMED:
            named[rule].append(str(rung.label(move)))
    share = MOST_NAMED if len(node.ruled_out) == 1 else 3
    told = []
    for rule, n in node.ruled_out.items():
        moves = [*named[rule][:share], "…"] if n > share else named[rule]
        told.append(f"⊘ {n:,} by “{rule}”: {', '.join(moves)}.")
    return " ".join(told)


def frontier(moment: Moment) -> tuple[int, list[Node]]:
    """How many nodes wait, and the first of them, in the order in which they will be taken."""
    step = moment.step or moment.run.nodes
    waiting = [node for node in moment.run.visits[:step] if node.waited >= step]
    return len(waiting), nsmallest(8, waiting, key=lambda node: turn(moment.run.rung, node))


ROWS = 10
HALF = WIDTH / 2 - 12
PICTURE = 150  # pixels high, so that the tree stays put as the picture changes
FURTHER = "further"  # the key of the offer to search on


def state_view(run: Search, node: Node, width: float, draw: Draw | None) -> Drawing:
    """A node's state: as the puzzle draws the moves so far, or as cards if the rung knows how."""
    if draw:
        picture = fitted(draw([step.move for step in node.ancestry()[1:]]), width, PICTURE)
        return Drawing(picture.width, PICTURE).place(picture)
    if not (lines := run.rung.rows(node.state)):
        return words(shortened(f"State: {node.state!r}", width - 30), lines=1)
    room = (width / len(lines) - 100) / 0.62
    none = Drawing(60, CARD_HEIGHT).text(0, CARD_HEIGHT / 2, "none", 26, GREY)
    drawn = [(who, row(faces, width=room) if faces else none) for who, faces in lines]
    return beside(labelled([(who, line.scaled(0.62))]) for who, line in drawn)


def agenda(moment: Moment, width: float) -> list[Drawing]:
    """The line that only one strategy has: the rounds, or the frontier."""
    run = moment.run
    if run.rounds:
        return [rounds(moment, width)]
    if run.rung.strategy != BEST_FIRST or not moment.step:
        return []
    size, nodes = frontier(moment)
    queue = [words(f"#{n.number} {move_label(run, n)} ({addition(n)}) ", 14, BLUE) for n in nodes]
    spaced = [Drawing(part.width + 10, 23).place(part, 0, 2) for part in queue]
    title = words(f"Frontier of {size:,}, first to last:", 14, bold=True)
    return [fitting([title, *spaced], width)]


def summary(run: Search) -> str:
    """What a whole search did."""
    text = f"{tally(run)}. "
    if run.capped:
        text += f"Stopped by {run.stopped_by}. "
    if run.rung.strategy != DEPTH_FIRST:
        text += f"Most held: {run.held:,}. "
    if run.history:
        text += f"Best found at node {best_node(run).number:,}. "
    return text


def ending(moment: Moment) -> str:
    """Why there is no next step, if there is none."""
    run = moment.run
    if moment.step != run.nodes:
        return ""
    if run.capped:
        return " The search was stopped here."
    if run.rung.stop_at_first and run.best is not None:
        return " Any solution will do, so the search ends."
    if run.rung.strategy == BEST_FIRST and run.best is not None:
        return f" No waiting node can beat {run.best}, so the search ends."
    return " The search ends here."


def view(moment: Moment, may_go_on: bool, draw: Draw | None = None) -> Drawing:
    """The cards at the current node, what happens there, and the tree."""
    run, node = moment.run, moment.current()
    if node:
        move = f"Move: {move_label(run, node)}." if node.parent else "The start."
        best = "none yet" if node.best is None else node.best
        scores = f"Score so far: {node.score}. Best answer so far: {best}."
        title = f"Node {node.number:,}. {move} {scores}"
        text = story(moment, node) + ending(moment)
        if moment.focus:
            text += live(" Click it again to step from here.")
        text += "\n" + shortened(ruled_out(moment, node), WIDTH - 10, 16)
    else:
        title, text = headline(run), summary(run) + live("Press Next, or click a box to open it.")
    cards = state_view(run, node or run.visits[0], WIDTH - 150 if may_go_on else WIDTH, draw)
    if may_go_on and not moment.step:
        cards = beside([cards, clickable(tile("Search further"), FURTHER)], 10, 0.5)
    extra = agenda(moment, WIDTH)
    picture = branches(moment, ROWS - len(extra))
    parts = [words(title, 17, bold=True), words(text, 16, lines=2), cards, *extra, picture]
    whole = stack([*parts, legend([run], bool(node))], 5)
    whole.width = WIDTH
    return whole


def half_view(run: Search, step: int, draw: Draw | None) -> Drawing:
    """One of two searches after so many steps. One that has finished stays at its end."""
    moment = Moment(run, step if 0 < step <= run.nodes else None)
    title, text = headline(run), f"Most held at once: {run.held:,}."
    if node := moment.current():
        best = "none yet" if node.best is None else node.best
        title, text = f"{run.rung.name}: node {step:,}, best {best}", story(moment, node)
    elif step:
        text = f"{'Stopped' if run.capped else 'Finished'}. {text}"
    parts = [
        words(title, 16, bold=True, width=HALF),
        words(text + ending(moment), 15, width=HALF, lines=3),
        state_view(run, node or run.visits[0], HALF, draw),
        *(agenda(moment, HALF) or [Drawing(0, 23)]),
        branches(moment, ROWS - 2, HALF),
    ]
    half = stack(parts, 5)
    half.width = HALF
    return half


def pair_view(runs: list[Search], step: int, draw: Draw | None = None) -> Drawing:
    """Two searches of one hand, after the same number of nodes."""
    both = beside([half_view(run, step, draw) for run in runs], WIDTH - 2 * HALF)
    both.line((WIDTH / 2, 0), (WIDTH / 2, both.height), stroke=LIGHT)
    return stack([both, legend(runs, bool(step))], 5)
