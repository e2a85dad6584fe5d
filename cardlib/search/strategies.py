"""Three answers to "which node next?": the newest, the newest within a limit, the most hopeful."""

from collections.abc import Callable
from heapq import heappop, heappush
from math import inf
from typing import Any

from cardlib._engine.input.errors import notice
from cardlib.search.gains import without_gains
from cardlib.search.record import BY_LIMIT, CUT, DEAD_END, EXPANDED, SOLUTION, WAITING, Node, Search
from cardlib.search.rung import BEST_FIRST, DEEPENING, DEPTH_FIRST, Move, Rung, State, cycle
from cardlib.search.walk import CapReached, Walk

DEFAULT_CAP = 100_000
MAX_DEPTH = 400  # well inside Python's limit on recursion


def outcome(node: Node, moves: list[Move]) -> str:
    """What becomes of a node that has these moves to try."""
    if node.reason:
        return CUT
    if moves:
        return EXPANDED
    return DEAD_END if node.value is None else SOLUTION


def depth_first(walk: Walk, root: State, limit: float | None = None) -> float | None:
    """Finish with each child before the next. Return the best estimate that the limit cut.

    An answer within the limit ends the search, since deepening has shown that none is better.
    """
    run, nearest = walk.run, None
    bounded = walk.rung.bound or limit is not None

    def explore(node: Node, depth: int) -> None:
        nonlocal nearest
        if depth > MAX_DEPTH:
            if any(above.state == node.state for above in node.ancestry()[:-1]):
                notice(cycle(walk.rung, node.state))
            raise CapReached(f"the limit of {MAX_DEPTH} moves deep")
        cut = (bounded and walk.hopeless(node, limit)) or walk.repeated(node)
        moves = [] if cut else walk.moves(node)
        walk.visit(node)
        walk.settle(node, outcome(node, [] if walk.satisfied(limit) else moves))
        run.held = max(run.held, depth + 1, len(walk.seen) + bool(cut))
        if node.reason == BY_LIMIT and walk.better(node.estimate(), nearest):
            nearest = node.estimate()
        for move in moves:
            if walk.satisfied(limit):
                return
            explore(walk.child(node, move), depth + 1)

    explore(walk.node(root, 0, None, None), 0)
    return nearest


def deepening(walk: Walk, root: State) -> None:
    """IDA*: search depth first within a limit, and raise the limit until an answer fits."""
    limit: float | None = walk.estimate(walk.node(root, 0, None, None))
    while limit is not None and not walk.satisfied(limit):
        walk.run.rounds.append((walk.run.nodes + 1, limit))
        walk.seen.clear()
        limit = depth_first(walk, root, limit)


def turn(rung: Rung, node: Node) -> tuple[float, float, int]:
    """A node's place in the frontier: by estimate, then with the least to come, then by age."""
    sign = -1 if rung.maximise else 1
    return sign * node.estimate(), abs(node.bound or 0), node.number


def best_first(walk: Walk, root: State) -> None:
    """A*: always expand the waiting node whose estimate is best."""
    frontier: list[tuple[Any, Node, list[Move] | None]] = []

    def arrive(node: Node) -> None:
        cut = walk.hopeless(node) or walk.repeated(node)
        may_stop = not cut and walk.rung.finish(node.state) is not None
        moves = walk.moves(node) if may_stop else None  # to tell the end of a plan at once
        walk.visit(node)
        walk.run.held = max(walk.run.held, len(frontier) + walk.run.outcomes[EXPANDED] + 1)
        at_goal = node.improved and walk.satisfied(walk.estimate(node))  # nothing below is better
        if cut or moves == [] or at_goal:
            return walk.settle(node, outcome(node, []))
        walk.estimate(node)
        node.outcome, node.waited = WAITING, inf
        heappush(frontier, (turn(walk.rung, node), node, moves))

    try:
        arrive(walk.node(root, 0, None, None))
        while frontier and not walk.satisfied():
            _, node, moves = frontier[0]
            if walk.hopeless(node) or walk.repeated(node):  # by what was found while it waited
                moves = []
            moves = walk.moves(node) if moves is None else moves
            heappop(frontier)
            node.waited = walk.run.nodes
            walk.settle(node, outcome(node, moves))
            for move in moves:
                if not walk.satisfied():
                    arrive(walk.child(node, move))
    finally:
        walk.run.outcomes.update(WAITING for _ in frontier)


WALKS: dict[str, Callable[[Walk, State], object]] = {
    DEPTH_FIRST: depth_first,
    DEEPENING: deepening,
    BEST_FIRST: best_first,
}


def search(rung: Rung, instance: Any, *, cap: int = DEFAULT_CAP, record: bool = False) -> Search:
    """Walk the rung's tree by its strategy, keeping the best answer, for at most cap nodes."""
    root = rung.start(instance)
    walk = Walk(rung, cap, record)
    if rung.strategy != DEPTH_FIRST and not rung.bound:
        walk.rung = without_gains(rung, root)
    try:
        WALKS[rung.strategy](walk, root)
    except CapReached as limit:
        walk.run.capped, walk.run.stopped_by = True, str(limit)
    return walk.finished()
