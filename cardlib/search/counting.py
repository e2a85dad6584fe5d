"""Count the nodes of a tree without walking it."""

from collections.abc import Iterator
from typing import Any

from cardlib._engine.input.errors import InputError
from cardlib.search.rung import (
    DEPTH_FIRST,
    PuzzleError,
    Rung,
    State,
    allowed_moves,
    cycle,
    hashable,
)

DEEPEST = 1000  # moves


def children(rung: Rung, state: State) -> Iterator[State]:
    """The states that the allowed moves lead to."""
    return (hashable(rung, rung.after(state, move)) for move in allowed_moves(rung, state))


def count_nodes(rung: Rung, instance: Any) -> int:
    """The size of a tree too large to walk: equal states have equal subtrees, so count each once.

    The time and memory it takes grow with the number of different states.
    """
    if rung.bound or rung.remember or rung.strategy != DEPTH_FIRST:
        raise ValueError(f"the tree of {rung.name!r} depends on what is found: use search()")
    root = hashable(rung, rung.start(instance))
    sizes, path = {root: 0}, [(root, children(rung, root))]  # a size is 0 until it is known
    counted = [1]  # for each state on the path: itself, and the subtrees that are done
    while path:
        for child in path[-1][1]:
            if child not in sizes:
                sizes[child] = 0
                path.append((child, children(rung, child)))
                counted.append(1)
                break
            if not sizes[child]:
                raise PuzzleError(cycle(rung, child))
            counted[-1] += sizes[child]
        else:
            size = sizes[path.pop()[0]] = counted.pop()
            counted[-1:] = [total + size for total in counted[-1:]]
        if len(path) > DEEPEST + 1:
            raise InputError(
                f"the tree of {rung.name!r} passes the limit of {DEEPEST:,} moves deep"
            )
    return sizes[root]
