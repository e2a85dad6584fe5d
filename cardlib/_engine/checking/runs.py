"""The runs of a greedy rule: it makes any move that it allows, and ends when it allows none."""

from collections.abc import Callable, Iterator, Sequence

from cardlib._engine.checking.optima import Line, TooBig, Tree
from cardlib._engine.checking.plans import end_of
from cardlib.search.rung import Move, State
from cardlib.search.strategies import MAX_DEPTH

Allowed = Callable[[State], Sequence[Move]]


def on_course(
    tree: Tree, allowed: Allowed, state: State, done: set[State], way: Line
) -> Iterator[tuple[Line, State]]:
    """Each state that a run reaches by best moves alone, and the way there.

    A run that comes back to a state reaches it twice.
    """
    if len(way) > MAX_DEPTH:
        raise TooBig
    if state not in done:
        yield way, state
        for move in allowed(state):
            if tree.is_best(state, move):
                after = tree.rung.after(state, move)
                yield from on_course(tree, allowed, after, done, [*way, (state, move)])
        done.add(state)


def comes_back(way: Line, state: State) -> bool:
    """Has this way been at the state before?"""
    return any(state == earlier for earlier, _ in way)


def run_on(
    tree: Tree, allowed: Allowed, root: State, start: Line, choose: Callable[[Sequence[Move]], Move]
) -> Line:
    """A run that starts with this line. It is cut short if it comes back to a state."""
    line, state = list(start), end_of(tree.rung, root, start)
    while not (tree.searcher and comes_back(line, state)) and (moves := allowed(state)):
        if len(line) > MAX_DEPTH:
            raise TooBig
        line.append((state, choose(moves)))
        state = tree.rung.after(*line[-1])
    return line
