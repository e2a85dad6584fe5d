"""Say in words what a search does at a node, and why."""

from collections import defaultdict
from heapq import nsmallest
from itertools import islice

from cardlib.result import count
from cardlib.search import Node, Search
from cardlib.search.record import BY_LIMIT, CUT, DEAD_END
from cardlib.search.rung import rule_against
from cardlib.search.strategies import turn
from cardlib.show.trees import Moment, addition, comparison, move_label, short

__all__: list[str] = []

MOST_NAMED, MOST_LOOKS = 30, 5000  # ruled-out moves: more than a line holds; and moves in all


def arithmetic(run: Search, node: Node) -> str:
    """'2 used + 3 needed'."""
    so_far, to_come = ("won", "at most to come") if run.rung.maximise else ("used", "needed")
    return f"{short(node.score)} {so_far}" + f" + {short(node.bound)} {to_come}" * bool(node.bound)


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
    return " ".join(
        f"⊘ {n:,} by “{rule}”: {', '.join(named[rule][:share] + ['…'] * (n > share))}."
        for rule, n in node.ruled_out.items()
    )


def frontier(moment: Moment) -> tuple[int, list[Node]]:
    """How many nodes wait, and the first of them, in the order in which they will be taken."""
    step = moment.step or moment.run.nodes
    waiting = [node for node in moment.run.visits[:step] if node.waited >= step]
    return len(waiting), nsmallest(8, waiting, key=lambda node: turn(moment.run.rung, node))
