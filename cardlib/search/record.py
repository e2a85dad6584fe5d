"""What a search found and what it cost: as a whole, and node by node."""

from collections import Counter
from dataclasses import dataclass, field

from cardlib._engine.wording import at_least, count
from cardlib.search.rung import Move, Rung, State

EXPANDED, SOLUTION, DEAD_END, CUT, WAITING = "expanded", "solution", "dead end", "cut", "waiting"
BY_BOUND, BY_MEMORY, BY_LIMIT = "cannot beat the best", "seen before", "over the limit"


@dataclass(eq=False, repr=False)
class Node:
    """One visit, as recorded."""

    number: int  # its place in visit order, from 1
    parent: "Node | None"
    move: Move
    state: State
    score: int
    best: int | None  # the best answer known once this node has been looked at
    outcome: str = EXPANDED
    reason: str = ""  # why it was cut
    value: int | None = None  # the answer that stopping here gives
    improved: bool = False
    size: int = 1  # nodes in its subtree
    children: list["Node"] = field(default_factory=list)
    ruled_out: Counter[str] = field(default_factory=Counter)
    bound: float | None = None  # on the rest, if the search asked for it
    against: float | None = None  # the best answer, or the limit, that cut it
    twin: "Node | None" = None  # the node with the same state, if the memory cut it
    waited: float = 0  # it stayed in the frontier until so many nodes had been visited
    last: int = 0  # the highest number in its subtree

    def estimate(self) -> float:
        """The best answer that a plan through this node could give."""
        return self.score + (self.bound or 0)

    def ancestry(self) -> list["Node"]:
        """The nodes from the root down to this one."""
        path = [self]
        while path[-1].parent:
            path.append(path[-1].parent)
        return path[::-1]


@dataclass(repr=False)
class Search:
    """What a search found, and what it cost. A move that a rule forbids is not a node."""

    rung: Rung
    best: int | None = None
    path: tuple[Move, ...] = ()  # the moves that reach the best answer
    nodes: int = 0
    outcomes: Counter[str] = field(default_factory=Counter)
    cuts: Counter[str] = field(default_factory=Counter)  # nodes cut, by reason
    ruled_out: Counter[str] = field(default_factory=Counter)  # moves never tried, by rule
    history: list[tuple[int, int]] = field(default_factory=list)  # (node number, new best)
    capped: bool = False  # if so, `nodes` is only "at least" and `best` only "so far"
    visits: list[Node] = field(default_factory=list)  # empty unless recorded
    held: int = 0  # the most nodes that it had to keep at once
    rounds: list[tuple[int, float]] = field(default_factory=list)  # (first node's number, limit)
    stopped_by: str = ""  # if it is capped: by which limit

    def __repr__(self) -> str:
        text = f"{headline(self)} ({tally(self)})"
        return f"{text}, stopped by {self.stopped_by}" if self.capped else text


def headline(run: Search) -> str:
    """What a search found, and in how many nodes."""
    size = at_least(count(run.nodes, "node"), run.capped)
    if run.best is None:
        return f"{run.rung.name}: {'none found yet' if run.capped else 'no answer'}, {size}"
    return f"{run.rung.name}: {'best so far' if run.capped else 'answer'} {run.best}, {size}"


def tally(run: Search) -> str:
    """A search's nodes, by outcome."""
    parts = [f"{run.outcomes[o]:,} {o}" for o in (EXPANDED, WAITING) if run.outcomes[o]]
    parts += [count(run.outcomes[o], o) for o in (SOLUTION, DEAD_END) if run.outcomes[o]]
    return ", ".join(parts + [f"{n:,} cut: {reason}" for reason, n in run.cuts.items()])
