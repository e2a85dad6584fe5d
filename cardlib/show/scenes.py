"""What the explorer draws: one moment of a search, with its cards and its story."""

from cardlib.search import Node, Search
from cardlib.search.record import headline, tally
from cardlib.search.rung import BEST_FIRST, DEPTH_FIRST
from cardlib.show.cards import CARD_HEIGHT, labelled, row
from cardlib.show.drawing import Drawing, beside, shortened, stack, words
from cardlib.show.quiz import tile
from cardlib.show.style import BLUE, GREY, LIGHT, WIDTH
from cardlib.show.telling import frontier, ruled_out, story
from cardlib.show.trees import (
    Moment,
    addition,
    best_node,
    branches,
    fitting,
    legend,
    move_label,
    rounds,
)

__all__: list[str] = []

ROWS = 10
HALF = WIDTH / 2 - 12
FURTHER = "further"  # the key of the offer to search on


def state_view(run: Search, node: Node, width: float) -> Drawing:
    """A node's state, as cards if the rung knows how."""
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
    return [
        fitting([words(f"Frontier of {size:,}, first to last:", 14, bold=True), *spaced], width)
    ]


def summary(run: Search) -> str:
    """What a whole search did."""
    text = f"{tally(run)}. " + f"Stopped by {run.stopped_by}. " * run.capped
    if run.rung.strategy != DEPTH_FIRST:
        text += f"Most held: {run.held:,}. "
    return text + f"Best found at node {best_node(run).number:,}. " * bool(run.history)


def ending(moment: Moment) -> str:
    """Why there is no next step, if there is none."""
    run = moment.run
    if moment.step != run.nodes:
        return ""
    if run.capped:
        return " The search was stopped here."
    if run.rung.strategy == BEST_FIRST and run.best is not None:
        return f" No waiting node can beat {run.best}, so the search ends."
    return " The search ends here."


def view(moment: Moment, may_go_on: bool) -> Drawing:
    """The cards at the current node, what happens there, and the tree."""
    run, node = moment.run, moment.current()
    if node:
        move = f"Move: {move_label(run, node)}." if node.parent else "The start."
        best = "none yet" if node.best is None else node.best
        title = (
            f"Node {node.number:,}. {move} Score so far: {node.score}. Best answer so far: {best}."
        )
        text = story(moment, node) + ending(moment)
        text += " Click it again to step from here." * bool(moment.focus)
        text += "\n" + shortened(ruled_out(moment, node), WIDTH - 10, 16)
    else:
        title, text = headline(run), f"{summary(run)}Press Next, or click a box to open it."
    cards = state_view(run, node or run.visits[0], WIDTH - 150 * may_go_on)
    if may_go_on and not moment.step:
        offer = tile("Search further")
        cards = beside(
            [cards, Drawing(offer.width, offer.height).place(offer, key=FURTHER)], 10, 0.5
        )
    extra = agenda(moment, WIDTH)
    picture = branches(moment, ROWS - len(extra))
    parts = [words(title, 17, bold=True), words(text, 16, lines=2), cards, *extra, picture]
    whole = stack([*parts, legend([run], bool(node))], 5)
    whole.width = WIDTH
    return whole


def half_view(run: Search, step: int) -> Drawing:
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
        state_view(run, node or run.visits[0], HALF),
        *(agenda(moment, HALF) or [Drawing(0, 23)]),
        branches(moment, ROWS - 2, HALF),
    ]
    half = stack(parts, 5)
    half.width = HALF
    return half


def pair_view(runs: list[Search], step: int) -> Drawing:
    """Two searches of one hand, after the same number of nodes."""
    both = beside([half_view(run, step) for run in runs], WIDTH - 2 * HALF)
    both.line((WIDTH / 2, 0), (WIDTH / 2, both.height), stroke=LIGHT)
    return stack([both, legend(runs, bool(step))], 5)
