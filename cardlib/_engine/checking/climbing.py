"""Look for a good plan by small changes, where the tree is too large to be searched."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from cardlib._engine.checking.optima import Line, TooBig, Tree
from cardlib._engine.checking.plans import frozen
from cardlib.search.rung import Move, State
from cardlib.search.strategies import MAX_DEPTH


class Attempt(NamedTuple):
    """A line of play, and its score; or None, if it ends where we may not stop."""

    line: Line
    score: Any


def follow(tree: Tree, root: State, wishes: list[Move], rng: Random) -> Attempt:
    """Play the first legal wish each time. With none left, stop if we may, or move at random."""
    rung, state, line, score = tree.rung, root, Line(), 0
    wishes = [*map(frozen, wishes)]
    while legal := {frozen(move): move for move in tree.moves(state)}:
        place = next((i for i, wish in enumerate(wishes) if wish in legal), None)
        if place is None and tree.stop(state) is not None:
            break
        move = rng.choice([*legal.values()]) if place is None else legal[wishes.pop(place)]
        line.append((state, move))
        score, state = score + rung.points(state, move), rung.after(state, move)
        if len(line) > MAX_DEPTH:
            raise TooBig
    stop = tree.stop(state)
    return Attempt(line, None if stop is None else score + stop)


def changed(tree: Tree, root: State, line: Line, rng: Random) -> list[Move]:
    """The moves of a line, with two of them swapped, or one replaced or put in."""
    moves, kind = [move for _, move in line], rng.randrange(3)
    i = rng.randrange(len(moves) + (kind == 2)) if moves else 0
    if moves and kind == 0:
        j = rng.randrange(len(moves))
        moves[i], moves[j] = moves[j], moves[i]
        return moves
    state = tree.rung.after(*line[i - 1]) if i else root
    others = list(tree.moves(state))
    new = [rng.choice(others)] if others and rng.random() < 0.9 else []
    return [*moves[:i], *new, *moves[i + (kind == 1) :]]


def climb(
    tree: Tree, root: State, wishes: list[Move], tries: int, rng: Random
) -> Iterator[tuple[list[Move], Any]]:
    """The best plan so far and its score: from these moves, and after each change that is tried."""
    best = follow(tree, root, wishes, rng)
    yield [move for _, move in best.line], best.score
    for _ in range(tries):
        new = follow(tree, root, changed(tree, root, best.line, rng), rng)
        if best.score is None or (new.score is not None and not tree.worse(new.score, best.score)):
            best = new
        yield [move for _, move in best.line], best.score
