"""The obligations of a swap and of a claim, tested on one hand by brute force."""

from collections import namedtuple
from contextlib import suppress
from itertools import product

Position = namedtuple("Position", "state score")


def plans(rung, state):
    found = {} if rung.finish(state) is None else {(): rung.finish(state)}
    for move in rung.moves(state):
        for rest, score in plans(rung, rung.after(state, move)).items():
            found[move, *rest] = rung.points(state, move) + score
    return found


def allowed(rung, state):
    return [m for m in rung.moves(state) if all(rule(state, m) for rule in rung.rules.values())]


def new_choices(rung, state, old, new):
    """The fewest choices of the new plan to leave out, so that the rest are part of the old."""
    if not new:
        return 0
    after = rung.after(state, new[0])
    forced = len(set(rung.moves(state))) == 1 and rung.finish(state) is None
    ways = [new_choices(rung, after, old, new[1:]) + (not forced)]
    if new[0] in old:
        ways.append(new_choices(rung, after, old[old.index(new[0]) + 1 :], new[1:]))
    return min(ways)


def swap_fails(rung, hand, swap, changes=2, measure=None, any_order=False) -> bool:
    def holds(state, old, scores, firsts):
        with suppress(Exception):
            new = tuple(swap(state, list(old)))
            new = next(p for p in scores if sorted(p) == sorted(new)) if any_order else new
            worse = scores[new] < scores[old] if rung.maximise else scores[new] > scores[old]
            changed = len(set(new) - set(old)) if any_order else new_choices(rung, state, old, new)
            nearer = not new or new[0] in firsts
            nearer = nearer or (measure and 0 <= measure(state, [*new]) < measure(state, [*old]))
            return not worse and changed <= changes and nearer

    def fails(state):
        scores, firsts = plans(rung, state), allowed(rung, state)
        here = all(holds(state, p, scores, firsts) for p in scores if p and p[0] not in firsts)
        return not here or any(fails(rung.after(state, move)) for move in firsts)

    return fails(rung.start(hand))


def claim_fails(rung, hand, claim) -> bool:
    def steps(at, moves):
        return {Position(rung.after(at[0], m), at[1] + rung.points(at[0], m)) for m in moves}

    def holds(level):
        onward = {p: steps(p, rung.moves(p.state)) for p in level}
        alive = {q for p in level for q in onward[p] if plans(rung, q.state)}
        for ours, theirs in (pair for pair in product(level, level) if claim(*pair)):
            if alive:
                greedy = steps(ours, allowed(rung, ours.state))
                pairs = product(greedy, onward[theirs] & alive)
                good = greedy and greedy <= alive and all(claim(*pair) for pair in pairs)
            else:
                a, b = (p.score + rung.finish(p.state) for p in (ours, theirs))
                good = a >= b if rung.maximise else a <= b
            if not good:
                return False
        return not alive or holds(alive)

    with suppress(Exception):
        return not (claim(root := Position(rung.start(hand), 0), root) and holds({root}))
    return True
