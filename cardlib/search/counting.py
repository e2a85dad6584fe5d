"""Count the nodes of a tree without walking it."""

from typing import Any

from cardlib.search.rung import (
    DEPTH_FIRST,
    PuzzleError,
    Rung,
    State,
    allowed_moves,
    cycle,
    hashable,
)

__all__: list[str] = []


def count_nodes(rung: Rung, instance: Any) -> int:
    """The size of a tree too large to walk: equal states have equal subtrees, so count each once.

    The time and memory it takes grow with the number of different states.
    """
    if rung.bound or rung.remember or rung.strategy != DEPTH_FIRST:
        raise ValueError(f"the tree of {rung.name!r} depends on what is found: use search()")
    sizes: dict[State, int] = {}

    def size(state: State) -> int:
        if hashable(rung, state) not in sizes:
            sizes[state] = 0  # until its children are counted
            below = [size(rung.after(state, move)) for move in allowed_moves(rung, state)]
            sizes[state] = 1 + sum(below)
        if not sizes[state]:
            raise PuzzleError(cycle(rung, state))
        return sizes[state]

    return size(rung.start(instance))
