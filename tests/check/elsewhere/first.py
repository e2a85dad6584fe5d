"""Ten textbook puzzles, each with a right solver and three wrong ideas, written blind."""

from functools import cache
from itertools import accumulate, combinations, pairwise

from cardlib import Problem
from cardlib.search import Rung

# Coin change: pay the amount with the fewest coins. There is always a coin of 1.

COINS = Problem(
    "coin change",
    [
        Rung(
            "any coin",
            start=tuple,
            moves=lambda s: [coin for coin in s[0] if coin <= s[1]],
            after=lambda s, coin: (s[0], s[1] - coin),
            points=lambda s, coin: 1,
            finish=lambda s: 0 if s[1] == 0 else None,
        )
    ],
    lambda n, rng: ((1, *sorted(rng.sample(range(2, 16), 3))), rng.randint(1, 4 * n + 1)),
)


def fewest_coins(instance):
    """The fewest coins for every amount in turn."""
    coins, amount = instance
    best = [0]
    for total in range(1, amount + 1):
        best.append(1 + min(best[total - coin] for coin in coins if coin <= total))
    return best[amount]


def cashier(coins, amount):
    """How many coins we use if the largest goes first."""
    used = 0
    for coin in sorted(coins, reverse=True):
        used, amount = used + amount // coin, amount % coin
    return used


def cashier_from_every_coin(instance):
    """Run the greedy once with each coin as the largest allowed, and keep the best."""
    coins, amount = instance
    return min(cashier(coins[: i + 1], amount) for i in range(len(coins)))


def one_of_two_largest(state, coin):
    """Only the two largest coins that fit are worth trying."""
    return coin in [c for c in state[0] if c <= state[1]][-2:]


def largest_while_far(state, coin):
    """While at least twice the largest coin is owed, pay the largest coin."""
    coins, owed = state
    return owed < 2 * coins[-1] or coin == coins[-1]


# Knapsack: items are (weight, value); carry the most value.

KNAPSACK = Problem(
    "knapsack",
    [
        Rung(
            "take or leave",
            start=lambda bag: (tuple(bag["items"]), bag["capacity"]),
            moves=lambda s: (
                [] if not s[0] else ["take", "leave"] if s[0][0][0] <= s[1] else ["leave"]
            ),
            after=lambda s, m: (s[0][1:], s[1] - (s[0][0][0] if m == "take" else 0)),
            points=lambda s, m: s[0][0][1] if m == "take" else 0,
            finish=lambda s: None if s[0] else 0,
            maximise=True,
        )
    ],
    lambda n, rng: {
        "items": [(rng.randint(1, 10), rng.randint(1, 20)) for _ in range(n)],
        "capacity": rng.randint(n, 4 * n),
    },
)


def knapsack_table(bag):
    """The best value for every capacity, item by item."""
    best = [0] * (bag["capacity"] + 1)
    for weight, value in bag["items"]:
        for room in range(bag["capacity"], weight - 1, -1):
            best[room] = max(best[room], best[room - weight] + value)
    return best[-1]


def fill(items, room, key=lambda item: -item[1] / item[0]):
    """The value of taking whatever fits, the densest first unless a key is given."""
    total = 0
    for weight, value in sorted(items, key=key):
        if weight <= room:
            room, total = room - weight, total + value
    return total


def densest_or_dearest(bag):
    """The better of two greedies: by value per weight, and by value."""
    items, room = bag["items"], bag["capacity"]
    return max(fill(items, room), fill(items, room, lambda item: (-item[1], item[0])))


def force_one_then_densest(bag):
    """Force each item into the bag in turn, and fill the rest by density."""
    items, room = bag["items"], bag["capacity"]
    tries = [
        value + fill(items[:i] + items[i + 1 :], room - weight)
        for i, (weight, value) in enumerate(items)
        if weight <= room
    ]
    return max(tries, default=0)


def densest_plus_least(state):
    """No packing beats the greedy one by more than the value of the least item."""
    items, room = state
    return fill(items, room) + min((value for _, value in items), default=0)


# Makespan: share jobs among three machines, so that the last one stops soonest.

MACHINES = Problem(
    "three machines",
    [
        Rung(
            "any machine",
            start=lambda jobs: (tuple(sorted(jobs, reverse=True)), (0, 0, 0)),
            moves=lambda s: range(3) if s[0] else [],
            after=lambda s, m: (
                s[0][1:],
                tuple(load + s[0][0] * (i == m) for i, load in enumerate(s[1])),
            ),
            points=lambda s, m: 0,
            finish=lambda s: None if s[0] else max(s[1]),
        )
    ],
    lambda n, rng: [rng.randint(1, 20) for _ in range(n)],
)


def all_loads(jobs):
    """Keep every triple of loads that can be reached."""
    loads = {(0, 0, 0)}
    for job in jobs:
        loads = {
            tuple(sorted(new))
            for a, b, c in loads
            for new in ((a + job, b, c), (a, b + job, c), (a, b, c + job))
        }
    return min(load[2] for load in loads)


def longest_first_then_swap(jobs):
    """Longest job to the idlest machine, then move or swap jobs while that evens two machines."""
    machines = [[0], [0], [0]]  # a swap with the 0 is a plain move
    for job in sorted(jobs, reverse=True):
        min(machines, key=sum).append(job)
    while True:
        machines.sort(key=sum, reverse=True)
        swaps = (
            (high, low, x, y)
            for high, low in combinations(machines, 2)
            for x in high
            for y in low
            if 0 < x - y < sum(high) - sum(low)
        )
        if (swap := next(swaps, None)) is None:
            return sum(machines[0])
        high, low, x, y = swap
        high.remove(x)
        low.append(x)
        if y:
            low.remove(y)
            high.append(y)


def never_the_busiest(state, machine):
    """Never give a job to a machine that is busier than both the others."""
    loads = state[1]
    return loads[machine] <= sorted(loads)[1]


def three_longest_apart(state, machine):
    """While a machine is empty, the next longest job goes to an empty machine."""
    return 0 not in state[1] or state[1][machine] == 0


# Bridge and torch: two cross at the slower pace, and one brings the torch back.


def crossings(state):
    """Who crosses, and who comes back (0 if nobody needs to)."""
    near, far = state
    if len(near) <= 2:
        return [(near, 0)] if near else []
    return [(pair, back) for pair in combinations(near, 2) for back in sorted({*far, *pair})]


def cross(state, move):
    """Both banks after a round trip."""
    near, far = list(state[0]), list(state[1])
    for person in move[0]:
        near.remove(person)
        far.append(person)
    if move[1]:
        far.remove(move[1])
        near.append(move[1])
    return tuple(sorted(near)), tuple(sorted(far))


BRIDGE = Problem(
    "bridge and torch",
    [
        Rung(
            "any round trip",
            start=lambda times: (tuple(sorted(times)), ()),
            moves=crossings,
            after=cross,
            points=lambda s, m: max(m[0]) + m[1],
            finish=lambda s: None if s[0] else 0,
        )
    ],
    lambda n, rng: tuple(rng.choices(range(1, 16), k=n)),
)


def slowest_two_at_a_time(times):
    """Send the two slowest over in the cheaper of two ways, and repeat."""
    t, total = sorted(times), 0
    while len(t) > 3:
        total += min(t[0] + 2 * t[1] + t[-1], 2 * t[0] + t[-2] + t[-1])
        del t[-2:]
    return total + (sum(t) if len(t) == 3 else max(t, default=0))


def escort_all_or_pair_all(times):
    """The better of two plans: the fastest escorts everyone, or the slow always go in pairs."""
    t = sorted(times)
    if len(t) <= 2:
        return max(t, default=0)
    escort, paired = sum(t[1:]) + (len(t) - 2) * t[0], 0
    while len(t) > 3:
        paired += t[0] + 2 * t[1] + t[-1]
        del t[-2:]
    return min(escort, paired + (sum(t) if len(t) == 3 else t[1]))


def fastest_returns(state, move):
    """The fastest person of all is the one to bring the torch back."""
    return move[1] in (0, min(state[0] + state[1]))


def pairs_and_second_fastest(state):
    """Everyone crosses in pairs at best, and each return takes at least the second-best time."""
    near, far = state
    if len(near) <= 2:
        return max(near, default=0)
    return sum(near[::-2]) + (len(near) - 2) * sorted(near + far)[1]


# Matrix chain: n matrices have n + 1 dimensions; a product removes an inner one.

CHAIN = Problem(
    "matrix chain",
    [
        Rung(
            "any product",
            start=tuple,
            moves=lambda d: range(1, len(d) - 1),
            after=lambda d, i: d[:i] + d[i + 1 :],
            points=lambda d, i: d[i - 1] * d[i] * d[i + 1],
            finish=lambda d: 0 if len(d) <= 2 else None,
        )
    ],
    lambda n, rng: [rng.randint(1, 12) for _ in range(n + 1)],
)


def chain_table(d):
    """The best last product for every stretch of the chain."""

    @cache
    def cost(i, j):
        splits = (cost(i, k) + cost(k, j) + d[i] * d[k] * d[j] for k in range(i + 1, j))
        return min(splits, default=0)

    return cost(0, len(d) - 1)


def peel_either_end(d):
    """A DP over stretches, in which the last product takes in the first or the last matrix."""

    @cache
    def cost(i, j):
        if j - i < 2:
            return 0
        return min(cost(i, k) + cost(k, j) + d[i] * d[k] * d[j] for k in (i + 1, j - 1))

    return cost(0, len(d) - 1)


def widest_or_cheapest(d, i):
    """Remove a largest inner dimension, or else make a cheapest product."""
    costs = [d[k - 1] * d[k] * d[k + 1] for k in range(1, len(d) - 1)]
    return d[i] == max(d[1:-1]) or costs[i - 1] == min(costs)


def fan_from_smallest(d):
    """Every product should involve the smallest dimension, so spread outwards from it."""
    if len(d) <= 2:
        return 0
    edges = list(pairwise([*range(len(d)), 0]))
    return min(
        sum(d[k] * d[a] * d[b] for a, b in edges if k not in (a, b))
        for k in range(len(d))
        if d[k] == min(d)
    )


# Activity selection: attend the most talks. A talk is (start, end), and talks may touch.


def clash(a, b):
    """Do two talks overlap?"""
    return a[0] < b[1] and b[0] < a[1]


TALKS = Problem(
    "activity selection",
    [
        Rung(
            "any talk",
            start=lambda talks: tuple(sorted(talks)),
            moves=lambda talks: talks,
            after=lambda talks, t: tuple(u for u in talks if not clash(t, u)),
            points=lambda talks, t: 1,
            finish=lambda talks: 0,
            maximise=True,
        )
    ],
    lambda n, rng: [(s, s + rng.randint(1, 6)) for s in rng.choices(range(16), k=n)],
)


def earliest_end(talks):
    """Always attend the talk that ends first."""
    free = attended = 0
    for start, end in sorted(talks, key=lambda t: t[1]):
        if start >= free:
            free, attended = end, attended + 1
    return attended


def fewest_clashes(talks, talk):
    """Attend the talk that clashes with the fewest others left, the earliest on a tie."""
    return talk == min(talks, key=lambda t: (sum(clash(t, u) for u in talks), t))


def shortest_or_earliest(talks):
    """The better of two greedies: the shortest first, and the earliest start first."""

    def attend(order):
        chosen = []
        for talk in order:
            if not any(clash(talk, other) for other in chosen):
                chosen.append(talk)
        return len(chosen)

    return max(attend(sorted(talks, key=lambda t: (t[1] - t[0], t))), attend(sorted(talks)))


def drop_worst_clasher(talks):
    """Cancel the talk with the most clashes, the longest on a tie, until none clash."""
    left = list(talks)
    while any(clash(a, b) for a, b in combinations(left, 2)):
        left.remove(max(left, key=lambda t: (sum(clash(t, u) for u in left), t[1] - t[0])))
    return len(left)


# Cheapest path: go right or down from corner to corner, paying for each cell entered.


def steps(state):
    """The cells to the right and below."""
    grid, r, c = state
    return [(y, x) for y, x in ((r, c + 1), (r + 1, c)) if y < len(grid) and x < len(grid[0])]


GRID = Problem(
    "grid path",
    [
        Rung(
            "right or down",
            start=lambda grid: (tuple(map(tuple, grid)), 0, 0),
            moves=steps,
            after=lambda s, cell: (s[0], *cell),
            points=lambda s, cell: s[0][cell[0]][cell[1]],
            finish=lambda s: None if steps(s) else 0,
        )
    ],
    lambda n, rng: [[rng.randint(1, 9) for _ in range(n)] for _ in range(3)],
)


def look_ahead(state, depth):
    """The least that the next few steps can cost."""
    grid, options = state[0], steps(state) if depth else []
    return min((grid[r][c] + look_ahead((grid, r, c), depth - 1) for r, c in options), default=0)


def grid_table(grid):
    """The cheapest way to every cell."""
    best = {}
    for r, row in enumerate(grid):
        for c, cost in enumerate(row):
            before = [best[cell] for cell in ((r - 1, c), (r, c - 1)) if cell in best]
            best[r, c] = min(before) + cost if before else 0
    return best[len(grid) - 1, len(grid[0]) - 1]


def three_steps_ahead(state, cell):
    """Take the step that begins the cheapest three steps."""
    grid = state[0]
    return cell == min(steps(state), key=lambda p: grid[p[0]][p[1]] + look_ahead((grid, *p), 2))


def at_most_three_turns(grid):
    """A best path never needs to turn more than three times."""

    @cache
    def cost(r, c, heading, turns):
        if turns > 3:
            return float("inf")
        ways = (
            grid[y][x] + cost(y, x, y - r, turns + (heading == x - c))
            for y, x in steps((grid, r, c))
        )
        return min(ways, default=0)

    return cost(0, 0, None, 0)


def rows_plus_columns(state):
    """Each row and each column still to be entered costs at least its cheapest cell ahead."""
    grid, r, c = state
    rows = sum(min(row[c + 1 :] or row[c:]) for row in grid[r + 1 :])
    return rows + sum(min(row[x] for row in grid[r:]) for x in range(c + 1, len(grid[0])))


# Longest common subsequence of two strings.

LCS = Problem(
    "common subsequence",
    [
        Rung(
            "match or skip",
            start=tuple,
            moves=lambda s: (
                [(1, 0), (0, 1)] + [(1, 1)] * (s[0][0] == s[1][0]) if s[0] and s[1] else []
            ),
            after=lambda s, m: (s[0][m[0] :], s[1][m[1] :]),
            points=lambda s, m: int(m == (1, 1)),
            finish=lambda s: 0,
            maximise=True,
        )
    ],
    lambda n, rng: ("".join(rng.choices("abc", k=n)), "".join(rng.choices("abc", k=n))),
)


def lcs_table(words):
    """The usual table over two prefixes."""
    a, b = words
    row = [0] * (len(b) + 1)
    for x in a:
        old = row[:]
        for j, y in enumerate(b):
            row[j + 1] = old[j] + 1 if x == y else max(old[j + 1], row[j])
    return row[-1]


def scan_from_every_start(words):
    """From every start in either word, match each letter to its next place in the other."""

    def scan(a, b):
        at = matched = 0
        for letter in a:
            if (found := b.find(letter, at)) >= 0:
                at, matched = found + 1, matched + 1
        return matched

    tries = (scan(a[i:], b) for a, b in (words, words[::-1]) for i in range(len(a)))
    return max(tries, default=0)


def stay_near_diagonal(state, move):
    """A best alignment never has one word more than three letters ahead of the other."""
    return abs(len(state[0]) - move[0] - len(state[1]) + move[1]) <= 3


def nearest_match_from_either_end(words):
    """Match the equal pair that skips the fewest letters; try it forwards and backwards."""

    def run(a, b):
        pairs = [(i + b.find(x), i, b.find(x)) for i, x in enumerate(a) if x in b]
        if not pairs:
            return 0
        _, i, j = min(pairs)
        return 1 + run(a[i + 1 :], b[j + 1 :])

    a, b = words
    return max(run(a, b), run(a[::-1], b[::-1]))


# Trading: buy and sell one share at most twice, for the most profit.

TRADES = Problem(
    "two trades",
    [
        Rung(
            "any trade",
            start=lambda prices: (tuple(prices), 2),
            moves=lambda s: combinations(range(len(s[0])), 2) if s[1] else [],
            after=lambda s, m: (s[0][m[1] + 1 :], s[1] - 1),
            points=lambda s, m: s[0][m[1]] - s[0][m[0]],
            finish=lambda s: 0,
            maximise=True,
        )
    ],
    lambda n, rng: [rng.randint(1, 15) for _ in range(n)],
)


def best_trade(prices):
    """The most that one trade can make."""
    return max((p - low for p, low in zip(prices, accumulate(prices, min), strict=True)), default=0)


def split_the_days(prices):
    """One trade on each side of every cut."""
    return max(best_trade(prices[:i]) + best_trade(prices[i:]) for i in range(len(prices) + 1))


def rises(prices):
    """The gain of each unbroken climb, the largest first."""
    gains = [0]
    for today, tomorrow in pairwise(prices):
        if tomorrow >= today:
            gains[-1] += tomorrow - today
        else:
            gains.append(0)
    return sorted(gains, reverse=True)


def best_then_rest_or_two_rises(prices):
    """Make the best trade and the best one outside it, or ride the two largest climbs."""
    top = best_trade(prices)
    tries = [
        top + max(best_trade(prices[:i]), best_trade(prices[j + 1 :]))
        for i, j in combinations(range(len(prices)), 2)
        if prices[j] - prices[i] == top
    ]
    return max([sum(rises(prices)[:2]), *tries])


def buy_among_lowest(state, move):
    """Buy only at one of the three lowest prices that are left."""
    prices = state[0]
    return prices[move[0]] in sorted(set(prices))[:3]


def best_trade_plus_largest_rise(state):
    """The first trade makes at most the best trade, and a second at most the largest climb."""
    prices, left = state
    return (best_trade(prices) if left else 0) + (rises(prices)[0] if left == 2 else 0)


# Vertex cover: the fewest vertices that touch every edge.


def degrees(edges):
    """How many edges meet at each vertex, in the order of the vertices."""
    ends = [v for edge in edges for v in edge]
    return {v: ends.count(v) for v in sorted(set(ends))}


def without(edges, v):
    """The edges that a vertex does not touch."""
    return tuple(edge for edge in edges if v not in edge)


COVER = Problem(
    "vertex cover",
    [
        Rung(
            "any vertex",
            start=tuple,
            moves=lambda edges: list(degrees(edges)),
            after=without,
            points=lambda edges, v: 1,
            finish=lambda edges: None if edges else 0,
        )
    ],
    lambda n, rng: [edge for edge in combinations(range(n), 2) if rng.random() < 0.4],
)


def branch_on_an_edge(edges):
    """One end of the first edge must be taken."""
    return 1 + min(branch_on_an_edge(without(edges, v)) for v in edges[0]) if edges else 0


def highest_degree(edges, v):
    """Take a vertex of the highest degree, whichever of them works out best."""
    degree = degrees(edges)
    return degree[v] == max(degree.values())


def leaves_then_highest_degree(edges):
    """Take the neighbour of a leaf if there is one, and the busiest vertex if not."""
    taken = 0
    while edges:
        degree = degrees(edges)
        forced = [v for a, b in edges for u, v in ((a, b), (b, a)) if degree[u] == 1]
        edges, taken = (
            without(edges, forced[0] if forced else max(degree, key=degree.get)),
            taken + 1,
        )
    return taken


def spare_the_quietest(edges):
    """Leave out a vertex of the lowest degree, take all its neighbours, and repeat."""
    taken = 0
    while edges:
        degree = degrees(edges)
        spared = min(degree, key=degree.get)
        for v in [a + b - spared for a, b in edges if spared in (a, b)]:
            edges, taken = without(edges, v), taken + 1
    return taken


# (problem, right solver, [(kind, function, case), ...])
PUZZLES = [
    (
        COINS,
        fewest_coins,
        [
            ("solver", cashier_from_every_coin, ((1, 3, 4, 15), 10)),
            ("rule", one_of_two_largest, ((1, 4, 5, 6), 8)),
            ("rule", largest_while_far, ((1, 4, 6, 7), 16)),
        ],
    ),
    (
        KNAPSACK,
        knapsack_table,
        [
            ("solver", densest_or_dearest, {"items": [(6, 10), (6, 7), (7, 13)], "capacity": 12}),
            ("solver", force_one_then_densest, {"items": [(3, 7), (7, 8), (5, 9)], "capacity": 12}),
            ("bound", densest_plus_least, {"items": [(2, 2), (6, 6)], "capacity": 6}),
        ],
    ),
    (
        MACHINES,
        all_loads,
        [
            ("solver", longest_first_then_swap, [6, 11, 20, 13, 11, 7]),
            ("rule", never_the_busiest, [9, 12, 16, 11, 14, 20, 12, 11]),
            ("rule", three_longest_apart, [9, 9, 8, 2, 18, 8]),
        ],
    ),
    (
        BRIDGE,
        slowest_two_at_a_time,
        [
            ("solver", escort_all_or_pair_all, (3, 4, 1, 10, 7, 3)),
            ("rule", fastest_returns, (13, 3, 6, 2)),
            ("bound", pairs_and_second_fastest, (3, 7, 10, 4)),
        ],
    ),
    (
        CHAIN,
        chain_table,
        [
            ("solver", peel_either_end, [3, 2, 1, 9, 2]),
            ("rule", widest_or_cheapest, [3, 1, 2, 10, 3]),
            ("solver", fan_from_smallest, [4, 10, 5, 3]),
        ],
    ),
    (
        TALKS,
        earliest_end,
        [
            (
                "rule",
                fewest_clashes,
                [
                    (2, 8),
                    (10, 13),
                    (6, 10),
                    (14, 16),
                    (3, 4),
                    (12, 17),
                    (15, 17),
                    (8, 11),
                    (3, 8),
                    (1, 5),
                ],
            ),
            ("solver", shortest_or_earliest, [(6, 9), (5, 11), (8, 10), (9, 15)]),
            ("solver", drop_worst_clasher, [(15, 19), (4, 9), (8, 14), (1, 6), (13, 18)]),
        ],
    ),
    (
        GRID,
        grid_table,
        [
            ("rule", three_steps_ahead, [[9, 5, 1, 2], [2, 1, 7, 8], [8, 9, 5, 8]]),
            ("solver", at_most_three_turns, [[1, 6, 8, 3], [7, 5, 4, 6], [6, 5, 3, 6]]),
            ("bound", rows_plus_columns, [[8, 4], [6, 5], [1, 5]]),
        ],
    ),
    (
        LCS,
        lcs_table,
        [
            ("solver", scan_from_every_start, ("ccaba", "cbcba")),
            ("rule", stay_near_diagonal, ("aacccc", "bbabba")),
            ("solver", nearest_match_from_either_end, ("acac", "bcab")),
        ],
    ),
    (
        TRADES,
        split_the_days,
        [
            ("solver", best_then_rest_or_two_rises, [4, 14, 6, 12, 11, 15]),
            ("rule", buy_among_lowest, [13, 15, 11, 5, 9]),
            ("bound", best_trade_plus_largest_rise, [7, 13, 11, 15, 2, 9, 5, 12]),
        ],
    ),
    (
        COVER,
        branch_on_an_edge,
        [
            ("rule", highest_degree, [(0, 6), (1, 4), (2, 3), (2, 5), (3, 4), (3, 6)]),
            (
                "solver",
                leaves_then_highest_degree,
                [(0, 4), (0, 5), (1, 3), (1, 4), (1, 5), (2, 3), (2, 4), (3, 5)],
            ),
            (
                "solver",
                spare_the_quietest,
                [(0, 3), (0, 4), (1, 2), (1, 3), (1, 5), (2, 4), (2, 5)],
            ),
        ],
    ),
]
