"""Two ideas that have fooled real judges."""

from cardlib import Problem
from cardlib.search import Rung

SHARING = Problem(
    "sharing",
    [
        Rung(
            "each bag to any child",
            start=lambda case: (case[0], (0,) * case[1]),
            moves=lambda s: range(len(s[1])) if s[0] else [],
            after=lambda s, c: (s[0][1:], (*s[1][:c], s[1][c] + s[0][0], *s[1][c + 1 :])),
            points=lambda s, c: 0,
            finish=lambda s: None if s[0] else max(s[1]),
        )
    ],
    lambda n, rng: (tuple(rng.randint(1, 9) for _ in range(n)), rng.randint(1, n)),
)


def every_sharing(case):
    """Keep every sorted list of shares that can be reached."""
    bags, children = case
    ways = {(0,) * children}
    for bag in bags:
        ways = {
            tuple(sorted((*w[:c], w[c] + bag, *w[c + 1 :]))) for w in ways for c in range(len(w))
        }
    return min(way[-1] for way in ways)


def after_a_fullest_share(bags, limit):
    rests = {0: bags}
    for bag in bags:
        for total, rest in list(rests.items()):
            if total + bag <= limit and total + bag not in rests:
                i = rest.index(bag)
                rests[total + bag] = rest[:i] + rest[i + 1 :]
    return rests[max(rests)]


def fullest_shares(case):
    """Find the limit by bisection, and give each child in turn a fullest share within it."""
    bags, children = case
    low, high = max(bags), sum(bags)
    while low < high:
        limit, rest = (low + high) // 2, bags
        for _ in range(children):
            rest = after_a_fullest_share(rest, limit)
        low, high = (limit + 1, high) if rest else (low, limit)
    return low


def clash(a, b):
    return a[0] < b[1] and b[0] < a[1]


def random_intervals(n, rng):
    starts = [rng.randint(0, 2 * n) for _ in range(n)]
    return tuple((start, start + rng.randint(1, 5)) for start in starts)


INTERVALS = Problem(
    "most intervals",
    [
        Rung(
            "any interval",
            start=lambda case: tuple(sorted(case)),
            moves=lambda left: dict.fromkeys(left),
            after=lambda left, one: tuple(other for other in left if not clash(one, other)),
            points=lambda left, one: 1,
            finish=lambda left: None if left else 0,
            maximise=True,
        )
    ],
    random_intervals,
)


def earliest_end(case):
    """Take the intervals by their ends."""
    now, taken = 0, 0
    for start, end in sorted(case, key=lambda one: one[1]):
        if start >= now:
            now, taken = end, taken + 1
    return taken


def fewest_conflicts(left, one):
    """Take an interval that clashes with the fewest others."""
    return one == min(left, key=lambda a: sum(clash(a, b) for b in left))


def by_fewest_conflicts(case):
    """The same, as a solver."""
    left, taken = sorted(case), 0
    while left:
        one = min(left, key=lambda a: sum(clash(a, b) for b in left))
        left, taken = [other for other in left if not clash(one, other)], taken + 1
    return taken


STACKED = ((0, 3), (3, 6), (6, 9), (9, 12), (5, 7), *[(2, 4), (8, 10)] * 3)
PUZZLES = [
    (SHARING, every_sharing, [("solver", fullest_shares, ((3, 6, 9, 9, 4, 6), 3))]),
    (
        INTERVALS,
        earliest_end,
        [("rule", fewest_conflicts, STACKED), ("solver", by_fewest_conflicts, STACKED)],
    ),
]
