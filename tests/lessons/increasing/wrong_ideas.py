"""Wrong ideas about lowering numbers until they strictly increase."""

from ctypes import c_int16
from itertools import pairwise
from math import inf

from tests.check.ideas import bound, rule, solver

LARGEST = 19_999


def cuts(values, ceiling=inf, gap=1):
    """What each place loses, from the right, when all must stay below the ceiling."""
    taken = []
    for value in reversed(values):
        ceiling = min(value, ceiling - gap)
        taken.append(value - ceiling)
    return taken


def sweeps(values, count):
    """The total taken by some left-to-right passes that each mend neighbours."""
    row = list(values)
    for _ in range(count):
        for i in range(len(row) - 1):
            row[i] = min(row[i], row[i + 1] - 1)
    return sum(values) - sum(row)


def drops(values):
    return [max(0, left - right + 1) for left, right in pairwise(values)]


def staircase(values):
    """The total taken by steps of one that end at the last value."""
    return sum(max(0, value - values[-1] + i) for i, value in enumerate(reversed(values)))


def rest(state):
    """The old values still to be settled, and the new value to their right."""
    old, new = state
    return old[: len(old) - len(new)], new[0] if new else inf


@solver("3 4 4")
def left_to_right(values):
    """One pass from the left mends every pair of neighbours."""
    return sweeps(values, 1)


@solver("6 8 11 4")
def half_the_passes(values):
    """Each pass settles both ends, so half as many passes as places are enough."""
    return sweeps(values, (len(values) + 1) // 2)


@solver("5 3")
def equal_neighbours(values):
    """Equal neighbours count as increasing."""
    return sum(cuts(values, gap=0))


@solver("3 3")
def mends_only_descents(values):
    """A value is lowered below its neighbour only if it is larger than that neighbour."""
    total, right = 0, inf
    for value in reversed(values):
        right = right - 1 if value > right else value
        total += value - right
    return total


@solver("5 4 6")
def ceiling_never_resets(values):
    """The ceiling starts at the last value and falls by one a place."""
    return staircase(values)


@solver("5 3 7 7")
def stops_once_in_order(values):
    """Once a value fits again after some were lowered, the rest fit too."""
    total = 0
    for cut in cuts(values):
        if total and not cut:
            break
        total += cut
    return total


@solver("4 5 5")
def suffix_minimum(values):
    """Only the smallest value to the right, and its distance, limit a place."""
    total, low = 0, len(values) - 1
    for i in reversed(range(len(values))):
        if values[i] < values[low]:
            low = i
        total += values[i] - min(values[i], values[low] - (low - i))
    return total


@solver("19999")
def largest_value_as_infinity(values):
    """The largest allowed value can stand for the last place's missing neighbour."""
    return sum(cuts(values, LARGEST))


@solver("19999 19999 3")
def short_total(values):
    """The values fit in 16 bits, so the total does."""
    return c_int16(sum(cuts(values))).value


@solver([LARGEST] * 99 + [100])
def total_below_a_million(values):
    """A million is larger than any total, so it can start the search for the least."""
    return min(10**6, sum(cuts(values)))


@solver("3 2")
def never_down_to_one(values):
    """A lowered value must stay above one."""
    return sum(
        cut - 1 if cut and value - cut == 1 else cut
        for value, cut in zip(reversed(values), cuts(values))
    )


@rule("3 5 3")
def not_below_the_minimum(state, value):
    """No value need fall more than one below the smallest."""
    return value >= min(state[0]) - 1


@rule("3 5 4")
def keeps_what_was_in_order(state, value):
    """A value that began below its right neighbour stays as it is."""
    old, new = state
    i = len(old) - len(new) - 1
    return not new or old[i] >= old[i + 1] or value == old[i]


@rule("3 9 6")
def steps_of_one(state, value):
    """Once a place has been lowered, its left neighbour goes exactly one below it."""
    old, new = state
    return not new or new[0] == old[-len(new)] or value == new[0] - 1


@rule("7 4 3")
def cut_within_the_range(state, value):
    """No place loses more than the range of the values, plus one."""
    old, _ = state
    return rest(state)[0][-1] - value <= max(old) - min(old) + 1


@rule("6 2")
def cut_within_the_length(state, value):
    """No place loses more than the number of places."""
    return rest(state)[0][-1] - value <= len(state[0])


@rule("3 5 4")
def keeps_a_unique_minimum(state, value):
    """A value that is smaller than all the others is never lowered."""
    old, _ = state
    here = rest(state)[0][-1]
    return value == here or here > min(old) or old.count(here) > 1


@rule("4 2")
def leaves_room_on_the_left(state, value):
    """A lowered value must exceed the number of places up to and including its own."""
    left, _ = rest(state)
    return value == left[-1] or value > len(left)


@rule("3 4 4")
def keeps_the_first_if_lowest(state, value):
    """A first value that is below all the others is never lowered."""
    old, new = state
    if len(new) < len(old) - 1 or old[0] >= min(old[1:], default=inf):
        return True
    return value == old[0]


@bound("2 4 4")
def charges_settled_places(state):
    """Every drop between old neighbours has still to be paid for."""
    return sum(drops(state[0])) if rest(state)[0] else 0


@bound("5 3 5")
def adds_two_bounds(state):
    """The cost of the drops and the cost of the ceiling can be added."""
    left, ceiling = rest(state)
    return sum(drops(left)) + sum(max(0, value - ceiling + 1) for value in left)


@bound("1 5 7")
def drops_drag_everything(state):
    """A drop costs at least one at every place to its left."""
    left, ceiling = rest(state)
    return max((i + 1 for i, drop in enumerate(drops([*left, ceiling])) if drop), default=0)


@bound("6 2")
def distance_from_sorted(state):
    """The values must move at least as far as sorting would move them."""
    left, _ = rest(state)
    return sum(abs(a - b) for a, b in zip(left, sorted(left)))


@bound("3 8 8")
def largest_goes_to_the_front(state):
    """The largest value left must fall below the ceiling by the number of places left."""
    left, ceiling = rest(state)
    return max(0, max(left) - ceiling + len(left)) if left else 0


@bound("7 9")
def cuts_only_grow(state):
    """If the next place must be lowered, it loses at least as much as its neighbour did."""
    old, _ = state
    left, ceiling = rest(state)
    return old[len(left)] - ceiling if left and left[-1] >= ceiling else 0


@solver("8 10 12 9")
def pools_two_blocks_back(values):
    """A new value drags down at most the last two blocks of consecutive values."""
    blocks = []
    for i, value in enumerate(values):
        level, size = value - i, 1
        for _ in range(2):
            if blocks and blocks[-1][0] >= level:
                size += blocks.pop()[1]
        blocks.append((level, size))
    return sum(value - i for i, value in enumerate(values)) - sum(h * size for h, size in blocks)


@solver("6 5 4")
def doubles_floor_log_times(values):
    """Limits passed left by 1, 2, 4, ... places reach everywhere in floor(log2 n) rounds."""
    row = list(values)
    for power in range(max(1, len(row).bit_length() - 1)):
        step = 2**power
        for i in range(len(row) - step):
            row[i] = min(row[i], row[i + step] - step)
    return sum(values) - sum(row)


@rule("7 8 5")
def sinks_once_for_each_fault(state, value):
    """Values fall below the smallest by at most the number of neighbours out of order."""
    old, _ = state
    return value >= min(old) - sum(a >= b for a, b in pairwise(old))


@bound("6 4 5")
def deepest_plus_farthest(state):
    """A place pays its gap to the lowest later value, plus its distance to the last lower one."""
    old, new = state
    left, total = old[: len(old) - len(new)], 0
    for i, value in enumerate(left):
        lower = [j for j in range(i + 1, len(left)) if left[j] < value]
        if lower:
            total += value - min(left[i:]) + lower[-1] - i
    return total
