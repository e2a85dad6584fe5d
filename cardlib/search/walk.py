"""What every strategy does at a node: cut it, stop there, list its moves, and count it."""

from heapq import nsmallest
from itertools import chain, islice

from cardlib._engine.wording import count
from cardlib.search.record import BY_BOUND, BY_LIMIT, BY_MEMORY, CUT, Node, Search
from cardlib.search.rung import Move, Rung, State, allowed_moves, hashable, sort_key

MOVES_PER_NODE = 100  # the cap also limits moves looked at, to this many times the nodes


class CapReached(Exception):
    """The search must stop, though it is not finished. Holds the limit, in words."""


class Walk:
    """One search in progress."""

    def __init__(self, rung: Rung, cap: int, record: bool) -> None:
        self.rung, self.cap, self.record, self.run = rung, cap, record, Search(rung)
        self.sign = -1 if rung.maximise else 1  # so that "better" always means "smaller"
        self.seen: dict[State, Node] = {}
        self.looks_left = cap * MOVES_PER_NODE

    def better(self, score: float, than: float | None) -> bool:
        """Does a score beat another? Any score beats none."""
        return than is None or self.sign * score < self.sign * than

    def satisfied(self, limit: float | None = None) -> bool:
        """May the search end: at an answer within a limit, or at any if the first will do?"""
        best = self.run.best
        if best is None or self.rung.stop_at_first:
            return best is not None
        return limit is not None and not self.better(limit, best)

    def node(self, state: State, score: int, parent: Node | None, move: Move) -> Node:
        """The next node, if the cap allows one more."""
        if self.run.nodes >= self.cap:
            raise CapReached(f"the cap of {count(self.cap, 'node')}")
        return Node(self.run.nodes + 1, parent, move, state, score, self.run.best)

    def child(self, parent: Node, move: Move) -> Node:
        """The node that a move leads to."""
        state, points = self.rung.after(parent.state, move), self.rung.points(parent.state, move)
        return self.node(state, parent.score + points, parent, move)

    def estimate(self, node: Node) -> float:
        """The node's score plus its bound. A rung with no bound promises that nothing is gained."""
        if node.bound is None:
            node.bound = self.rung.bound(node.state) if self.rung.bound else 0
        return node.estimate()

    def hopeless(self, node: Node, limit: float | None = None) -> bool:
        """Cut the node if its estimate cannot beat the best answer, or is past a limit."""
        best = self.run.best
        if best is not None and not self.better(self.estimate(node), best):
            node.reason, node.against = BY_BOUND, best
        elif limit is not None and self.better(limit, self.estimate(node)):
            node.reason, node.against = BY_LIMIT, limit
        return bool(node.reason)

    def repeated(self, node: Node) -> bool:
        """Cut the node if another has its state, with as good a score. If not, remember it."""
        if self.rung.remember:
            twin = self.seen.get(hashable(self.rung, node.state), node)
            if twin is not node and not self.better(node.score, twin.score):
                node.reason, node.twin = BY_MEMORY, twin
                return True
            self.seen[node.state] = node
        return False

    def moves(self, node: Node) -> list[Move]:
        """The moves to try, in order."""

        def look(rule: str | None) -> None:
            self.looks_left -= 1
            if self.looks_left < 0:
                raise CapReached(f"the limit of {self.cap * MOVES_PER_NODE:,} moves looked at")
            if rule is not None:
                node.ruled_out[rule] += 1

        allowed, order = allowed_moves(self.rung, node.state, look), sort_key(self.rung, node.state)
        most = int(min(self.cap + 1, 10**9))  # no search gets further, and there may be millions
        moves = list(islice(allowed, most))
        if order and len(moves) == most:
            moves = nsmallest(most, chain(moves, allowed), key=order)
        for rule, n in node.ruled_out.items():
            self.run.ruled_out[rule] += n
        return sorted(moves, key=order) if order else moves

    def visit(self, node: Node) -> None:
        """Count the node, and unless it is cut, see what stopping there gives."""
        run = self.run
        run.nodes += 1
        if self.record:
            run.visits.append(node)
        if not node.reason and (rest := self.rung.finish(node.state)) is not None:
            node.value = node.score + rest
            if self.better(node.value, run.best):
                node.improved, node.best, run.best = True, node.value, node.value
                run.path = tuple(step.move for step in node.ancestry()[1:])
                run.history.append((node.number, node.value))

    def settle(self, node: Node, outcome: str) -> None:
        """Note what became of a node."""
        node.outcome = outcome
        self.run.outcomes[outcome] += 1
        if outcome == CUT:
            self.run.cuts[node.reason] += 1

    def finished(self) -> Search:
        """The search, with each recorded node joined to its children."""
        for node in reversed(self.run.visits):
            node.children.reverse()
            node.last = max(node.last, node.number)
            if parent := node.parent:
                parent.children.append(node)
                parent.size += node.size
                parent.last = max(parent.last, node.last)
        return self.run
