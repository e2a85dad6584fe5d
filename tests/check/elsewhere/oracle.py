"""Confirm a wrong idea by a brute force that shares nothing with the checker."""

from copy import deepcopy
from functools import cache


def optimum(rung, rule=None):
    """A function from a state to the best that the rest can add, or None if it cannot end."""
    pick = max if rung.maximise else min

    @cache
    def best(state):
        scores = [rung.finish(state)]
        for move in rung.moves(state):
            if rule is None or rule(state, move):
                rest = best(rung.after(state, move))
                if rest is not None:
                    scores.append(rung.points(state, move) + rest)
        return pick((score for score in scores if score is not None), default=None)

    return best


def reachable(rung, root):
    """Every state that some moves lead to, and the root."""
    seen, stack = {root}, [root]
    while stack:
        state = stack.pop()
        yield state
        for move in rung.moves(state):
            if (child := rung.after(state, move)) not in seen:
                seen.add(child)
                stack.append(child)


def is_wrong(problem, kind, function, case) -> bool:
    """Does the case prove the solver, rule or bound wrong?"""
    rung = problem.ladder[0]
    root, best = rung.start(deepcopy(case)), optimum(rung)
    if best(root) is None:
        raise ValueError(f"{problem.name}: {case!r} has no solution")
    if kind == "solver":
        return function(deepcopy(case)) != best(root)
    if kind == "rule":
        return optimum(rung, function)(root) != best(root)
    if kind == "bound":
        sign = 1 if rung.maximise else -1
        return any(
            best(state) is not None and sign * function(state) < sign * best(state)
            for state in reachable(rung, root)
        )
    raise ValueError(f"unknown kind {kind!r}")
