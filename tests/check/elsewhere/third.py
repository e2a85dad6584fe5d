"""Fifteen judge puzzles, each with a right solver and two rarely wrong ideas, written blind."""

from functools import cache
from itertools import accumulate, combinations, permutations, product
from math import ceil, gcd, inf

from cardlib import Problem
from cardlib.search import Rung


def without(items, *places):
    """The items that are not at these places."""
    return tuple(item for i, item in enumerate(items) if i not in places)


def replaced(items, place, item):
    """The items with one of them replaced."""
    return (*items[:place], item, *items[place + 1 :])


def descend(start, neighbours, cost):
    """Step to the cheapest neighbour while that helps, and return the last cost."""
    while cost(step := min(neighbours(start), key=cost, default=start)) < cost(start):
        start = step
    return cost(start)


def swaps(order):
    """Every order that one exchange of two items gives."""
    for i, j in combinations(range(len(order)), 2):
        yield replaced(replaced(order, i, order[j]), j, order[i])


# Even groups: split the numbers into k groups with the least sum of squared group totals.

GROUPS = Problem(
    "even groups",
    [
        Rung(
            "any group",
            start=lambda case: (tuple(case[0]), (0,) * case[1]),
            moves=lambda s: range(len(s[1])) if s[0] else [],
            after=lambda s, g: (s[0][1:], replaced(s[1], g, s[1][g] + s[0][0])),
            points=lambda s, g: 0,
            finish=lambda s: None if s[0] else sum(total**2 for total in s[1]),
        )
    ],
    lambda n, rng: ([rng.randint(1, 20) for _ in range(n)], rng.randint(2, 3)),
)


def all_sorted_totals(case):
    """Keep every sorted tuple of totals that the numbers so far can make."""
    numbers, k = case
    layer = {(0,) * k}
    for x in numbers:
        layer = {tuple(sorted(replaced(t, g, t[g] + x))) for t in layer for g in range(k)}
    return min(sum(total**2 for total in totals) for totals in layer)


def largest_to_lightest(numbers, groups):
    """Add each number, the largest first, to the lightest group."""
    for x in sorted(numbers, reverse=True):
        min(groups, key=sum).append(x)
    return groups


def resplit_every_two_groups(case):
    """Start greedily, then split any two groups perfectly by subset sum until none improves."""
    numbers, k = case
    groups = largest_to_lightest(numbers, [[] for _ in range(k)])
    improved = True
    while improved:
        improved = False
        for a, b in combinations(range(k), 2):
            both, parts = groups[a] + groups[b], {0: []}
            for x in both:
                parts = {total + x: [*part, x] for total, part in parts.items()} | parts
            half = max(total for total in parts if 2 * total <= sum(both))
            if half > min(sum(groups[a]), sum(groups[b])):
                for x in parts[half]:
                    both.remove(x)
                groups[a], groups[b], improved = parts[half], both, True
    return sum(sum(group) ** 2 for group in groups)


def two_starts_then_trades(case):
    """Start from the greedy split and from differencing, and move or swap while that helps."""
    numbers, k = case
    splits = [((x,), *[()] * (k - 1)) for x in numbers] or [((),) * k]
    while len(splits) > 1:
        splits.sort(key=lambda split: sum(split[0]) - sum(split[-1]))
        joined = (a + b for a, b in zip(splits.pop(), reversed(splits.pop()), strict=True))
        splits.append(tuple(sorted(joined, key=sum, reverse=True)))
    splits.append(tuple(map(tuple, largest_to_lightest(numbers, [[] for _ in range(k)]))))

    def trades(groups):
        for a, b in permutations(range(k), 2):
            for i, j in product(range(len(groups[a])), range(len(groups[b]) + 1)):
                first = without(groups[a], i) + groups[b][j : j + 1]
                second = (*without(groups[b], j), groups[a][i])
                yield replaced(replaced(groups, a, first), b, second)

    return min(descend(s, trades, lambda t: sum(sum(group) ** 2 for group in t)) for s in splits)


# Minimum incompatibility: equal groups without repeats; each costs its largest less its smallest.


def deal_groups(n, rng):
    """About n cards and a group size, made by shuffling some legal groups together."""
    size = rng.randint(2, 4)
    cards = [x for _ in range(ceil(n / size)) for x in rng.sample(range(1, 11), size)]
    rng.shuffle(cards)
    return cards, size


SPREAD = Problem(
    "minimum incompatibility",
    [
        Rung(
            "any group",
            start=lambda case: (tuple(sorted(case[0])), case[1]),
            moves=lambda s: list(combinations(sorted(set(s[0])), s[1])),
            after=lambda s, group: (without(s[0], *map(s[0].index, group)), s[1]),
            points=lambda s, group: group[-1] - group[0],
            finish=lambda s: None if s[0] else 0,
        )
    ],
    deal_groups,
)


def group_the_smallest_card(case):
    """Try every group for the smallest card, and remember the answers."""
    cards, size = case

    @cache
    def best(left):
        if not left:
            return 0
        return min(
            (
                others[-1] - left[0] + best(without(left, 0, *map(left.index, others)))
                for others in combinations(sorted(set(left))[1:], size - 1)
            ),
            default=inf,
        )

    return best(tuple(sorted(cards)))


def peel_low_groups(cards, size):
    """Fill each group with the values that cannot wait, and then with the lowest."""
    cards, total = list(cards), 0
    while cards:
        groups = len(cards) // size
        group = sorted(set(cards), key=lambda x: (cards.count(x) < groups, x))[:size]
        total += max(group) - min(group)
        for x in group:
            cards.remove(x)
    return total


def peel_from_either_end(case):
    """The better of peeling groups from the low end and from the high end."""
    cards, size = case
    return min(peel_low_groups(cards, size), peel_low_groups([-x for x in cards], size))


def tightest_group_at_an_end(state, group):
    """Take the lowest or the highest values as a group, unless some value cannot wait."""
    cards, size = state
    values = tuple(sorted(set(cards)))
    urgent = any(cards.count(x) == len(cards) // size for x in values)
    return urgent or group in (values[:size], values[-size:])


# Shortest superstring: the shortest text that holds every word. The words are equally long.


@cache
def overlap(left, right):
    """How many letters at the end of one word begin the other."""
    return max(k for k in range(len(right) + 1) if left.endswith(right[:k]))


SUPERSTRING = Problem(
    "shortest superstring",
    [
        Rung(
            "any word next",
            start=lambda words: ("", tuple(words)),
            moves=lambda s: range(len(s[1])),
            after=lambda s, i: (s[1][i], without(s[1], i)),
            points=lambda s, i: len(s[1][i]) - overlap(s[0], s[1][i]),
            finish=lambda s: None if s[1] else 0,
        )
    ],
    lambda n, rng: ["".join(rng.choices("abc", k=4)) for _ in range(n)],
)


def superstring_by_subsets(words):
    """The least length for every last word and set of words left."""

    @cache
    def best(last, left):
        return min((len(w) - overlap(last, w) + best(w, left - {w}) for w in left), default=0)

    return best("", frozenset(words))


def glue_greedily(words):
    """The length we get by always gluing the two pieces that overlap most."""
    while len(words) > 1:
        pairs = permutations(range(len(words)), 2)
        i, j = max(pairs, key=lambda p: overlap(words[p[0]], words[p[1]]))
        words = (*without(words, i, j), words[i] + words[j][overlap(words[i], words[j]) :])
    return len(words[0])


def glue_after_every_first_pair(words):
    """Force each pair of words together in turn, and glue the rest greedily."""
    words = sorted(set(words))
    return min(
        (
            glue_greedily((*without(words, i, j), a + b[overlap(a, b) :]))
            for (i, a), (j, b) in permutations(enumerate(words), 2)
        ),
        default=sum(map(len, words)),
    )


def best_for_one_of_the_two(state, i):
    """The next word is the best follower of the last, or the last is its best leader."""
    last, left = state
    shared = overlap(last, left[i])
    return all(overlap(last, word) <= shared for word in left) or all(
        overlap(word, left[i]) <= shared for word in without(left, i)
    )


# Settle debts: the balances add up to zero; clear them with the fewest payments.


def deal_balances(n, rng):
    """The balances of n people after some random loans."""
    balances = [0] * n
    for _ in range(2 * n):
        amount = rng.randint(1, 9)
        balances[rng.randrange(n)] += amount
        balances[rng.randrange(n)] -= amount
    return balances


def pay(balances, move):
    """The balances after a debtor pays a creditor as much as makes sense."""
    i, j = move
    amount = min(-balances[i], balances[j])
    return replaced(replaced(balances, i, balances[i] + amount), j, balances[j] - amount)


def payments(balances):
    """Every debtor with every creditor."""
    return [(i, j) for (i, a), (j, b) in permutations(enumerate(balances), 2) if a < 0 < b]


DEBTS = Problem(
    "settle debts",
    [
        Rung(
            "any payment",
            start=tuple,
            moves=payments,
            after=pay,
            points=lambda s, m: 1,
            finish=lambda s: None if any(s) else 0,
        )
    ],
    deal_balances,
)


def most_closed_circles(balances):
    """One payment a person, less one for each group that adds up to zero."""

    @cache
    def circles(left):
        if not left:
            return 0
        return (sum(left) == 0) + max(circles(without(left, i)) for i in range(len(left)))

    return len(balances) - circles(tuple(sorted(balances)))


def cancel_small_circles(balances, sizes):
    """Settle zero-sum groups of these sizes in turn; return the payments and who is left."""
    left, paid = tuple(x for x in balances if x), 0
    for size in sizes:
        while group := next((g for g in combinations(left, size) if sum(g) == 0), None):
            for x in group:
                left = without(left, left.index(x))
            paid += size - 1
    return paid, left


def smallest_circles_first(balances):
    """Settle pairs, then triples, fours and fives, and the rest as one group."""
    paid, left = cancel_small_circles(balances, (2, 3, 4, 5))
    return paid + max(len(left) - 1, 0)


def pairs_triples_and_three_quarters(state):
    """Once pairs and triples are gone, every four people need at least three payments."""
    paid, left = cancel_small_circles(state, (2, 3))
    return paid + ceil(3 * len(left) / 4)


# Weighted tardiness: jobs are (length, weight, due); pay the weight for each unit of lateness.

WEIGHTED = Problem(
    "weighted tardiness",
    [
        Rung(
            "any job next",
            start=lambda jobs: (0, tuple(jobs)),
            moves=lambda s: range(len(s[1])),
            after=lambda s, i: (s[0] + s[1][i][0], without(s[1], i)),
            points=lambda s, i: s[1][i][1] * max(0, s[0] + s[1][i][0] - s[1][i][2]),
            finish=lambda s: None if s[1] else 0,
        )
    ],
    lambda n, rng: [
        (rng.randint(1, 9), rng.randint(1, 5), rng.randint(1, 4 * n)) for _ in range(n)
    ],
)


def choose_the_last_job(jobs):
    """The least fine for every set of jobs that could run first."""

    @cache
    def best(left):
        end = sum(job[0] for job in left)
        return min(
            (w * max(0, end - due) + best(without(left, i)) for i, (_, w, due) in enumerate(left)),
            default=0,
        )

    return best(tuple(jobs))


def total_fine(order):
    """What the jobs cost in this order."""
    ends = accumulate(job[0] for job in order)
    return sum(w * max(0, end - due) for (_, w, due), end in zip(order, ends, strict=True))


def swaps_and_shifts(order):
    """Every order that one exchange, or one job moved elsewhere, gives."""
    yield from swaps(order)
    for i, j in permutations(range(len(order)), 2):
        rest = without(order, i)
        yield (*rest[:j], order[i], *rest[j:])


def polish_two_orders(jobs):
    """Improve the order by due date and the order by ratio with local search."""
    keys = (lambda job: job[2], lambda job: job[0] / job[1])
    return min(descend(tuple(sorted(jobs, key=key)), swaps_and_shifts, total_fine) for key in keys)


def earlier_shorter_denser_first(state, i):
    """A job waits for any other that is shorter, due sooner and heavier per unit of length."""
    length, weight, due = state[1][i]
    return not any(p < length and d < due and w * length > weight * p for p, w, d in state[1])


# Stickers: spell the target from letters cut out of the fewest stickers; each can be reused.


def deal_stickers(n, rng):
    """Five short stickers, and a target of n letters that appear on them."""
    stickers = ["".join(rng.choices("abcdef", k=rng.randint(2, 4))) for _ in range(5)]
    return stickers, "".join(rng.choices(sorted(set("".join(stickers))), k=n))


def stick(target, sticker):
    """The letters still missing after one sticker."""
    for letter in sticker:
        target = target.replace(letter, "", 1)
    return target


STICKERS = Problem(
    "stickers",
    [
        Rung(
            "any useful sticker",
            start=lambda case: (tuple(case[0]), case[1]),
            moves=lambda s: [sticker for sticker in s[0] if set(sticker) & set(s[1])],
            after=lambda s, sticker: (s[0], stick(s[1], sticker)),
            points=lambda s, sticker: 1,
            finish=lambda s: None if s[1] else 0,
        )
    ],
    deal_stickers,
)


def cover_the_first_letter(case):
    """Try every sticker that has the first missing letter."""
    stickers, target = case

    @cache
    def best(left):
        return 1 + min(best(stick(left, s)) for s in stickers if left[0] in s) if left else 0

    return best("".join(sorted(target)))


def stick_greedily(stickers, target):
    """How many stickers we use if the one that gives most letters always goes next."""
    used = 0
    while target:
        target, used = min((stick(target, s) for s in stickers), key=len), used + 1
    return used


def greedy_after_every_sticker(case):
    """Try each sticker first, and finish greedily."""
    stickers, target = case
    return min(1 + stick_greedily(stickers, stick(target, s)) for s in stickers) if target else 0


def most_letters_or_only_source(state, sticker):
    """Use a sticker that gives the most letters, or one that alone has a missing letter."""
    stickers, target = state
    if len(stick(target, sticker)) == min(len(stick(target, s)) for s in stickers):
        return True
    return any(sum(x in s for s in stickers) == 1 for x in sticker if x in target)


# Dominating set: guard the fewest towns so that each is guarded or next to a guarded one.


def circles_of(graph):
    """For each town, itself and its neighbours."""
    n, roads = graph
    return tuple(frozenset({v}.union(*(road for road in roads if v in road))) for v in range(n))


GUARDS = Problem(
    "dominating set",
    [
        Rung(
            "any useful town",
            start=lambda graph: (circles_of(graph), frozenset(range(graph[0]))),
            moves=lambda s: [v for v, near in enumerate(s[0]) if near & s[1]],
            after=lambda s, v: (s[0], s[1] - s[0][v]),
            points=lambda s, v: 1,
            finish=lambda s: None if s[1] else 0,
        )
    ],
    lambda n, rng: (n, [pair for pair in combinations(range(n), 2) if rng.random() < 0.35]),
)


def guard_the_first_town(graph):
    """Try every way to guard the first town that is still open."""
    near = circles_of(graph)

    @cache
    def best(left):
        return 1 + min(best(left - near[v]) for v in near[min(left)]) if left else 0

    return best(frozenset(range(graph[0])))


def guard_greedily_from_every_town(graph):
    """Try each first guard, add the most useful ones, and dismiss any that became needless."""
    near = circles_of(graph)
    towns, counts = set(range(graph[0])), []
    for first in near:
        chosen, left = [first], towns - first
        while left:
            chosen.append(max(near, key=lambda circle: len(circle & left)))
            left -= chosen[-1]
        for i in reversed(range(len(chosen))):
            if set().union(*without(chosen, i)) == towns:
                del chosen[i]
        counts.append(len(chosen))
    return min(counts, default=0)


def greedy_guards_less_one(state):
    """On a small map the greedy wastes at most one guard."""
    near, left = state
    used = 0
    while left:
        left, used = min((left - circle for circle in near), key=len), used + 1
    return max(used - 1, 0)


# Maximum cut: edges are (u, v, weight) with u < v; pick sides so that the most weight crosses.

CUT = Problem(
    "maximum cut",
    [
        Rung(
            "either side",
            start=lambda graph: (graph[0], tuple(graph[1]), ()),
            moves=lambda s: [0, 1] if len(s[2]) < s[0] else [],
            after=lambda s, side: (s[0], s[1], (*s[2], side)),
            points=lambda s, side: sum(w for u, v, w in s[1] if v == len(s[2]) and s[2][u] != side),
            finish=lambda s: 0 if len(s[2]) == s[0] else None,
            maximise=True,
        )
    ],
    lambda n, rng: (
        n,
        [(u, v, rng.randint(1, 9)) for u, v in combinations(range(n), 2) if rng.random() < 0.5],
    ),
)


def crossing(edges, sides):
    """The weight of the edges whose ends are on different sides."""
    return sum(w for u, v, w in edges if sides[u] != sides[v])


def every_cut(graph):
    """Fix the first vertex, and try all sides for the others."""
    n, edges = graph
    return max(crossing(edges, (0, *sides)) for sides in product((0, 1), repeat=max(n - 1, 0)))


def flips(sides):
    """Every cut that moving one vertex gives."""
    return [replaced(sides, v, 1 - side) for v, side in enumerate(sides)]


def climb_from_every_vertex(graph):
    """Start with each vertex alone on its side, and make the best flip while one helps."""
    n, edges = graph
    starts = flips((0,) * n)
    return -min((descend(s, flips, lambda t: -crossing(edges, t)) for s in starts), default=0)


def heavy_forest_then_flips(graph):
    """Two-colour a heaviest spanning forest, then flip one or two vertices while that helps."""
    n, edges = graph
    tree, sides = list(range(n)), [0] * n
    for u, v, _ in sorted(edges, key=lambda edge: -edge[2]):
        if tree[u] != tree[v]:
            clash = sides[u] == sides[v]
            for x in [x for x in range(n) if tree[x] == tree[v]]:
                tree[x], sides[x] = tree[u], sides[x] ^ clash
    return -descend(
        tuple(sides),
        lambda s: [two for one in flips(s) for two in (one, *flips(one))],
        lambda s: -crossing(edges, s),
    )


# Job shop: each of three jobs is a list of (machine, length) steps; end them all soonest.


def deal_steps(n, rng):
    """Share n steps among three jobs, on three machines."""
    jobs = [[], [], []]
    for _ in range(n):
        rng.choice(jobs).append((rng.randrange(3), rng.randint(1, 9)))
    return jobs


def empty_shop(jobs):
    """The steps left, when each job is ready, and when each machine is free."""
    return tuple(map(tuple, jobs)), (0,) * len(jobs), (0, 0, 0)


def waiting(state):
    """The jobs that have a step left."""
    return [j for j, steps in enumerate(state[0]) if steps]


def begins(state, j):
    """The soonest that a job's next step can begin."""
    jobs, ready, free = state
    return max(ready[j], free[jobs[j][0][0]])


def run_step(state, j):
    """The shop after a job's next step is booked as early as it can be."""
    jobs, ready, free = state
    machine, length = jobs[j][0]
    end = begins(state, j) + length
    return replaced(jobs, j, jobs[j][1:]), replaced(ready, j, end), replaced(free, machine, end)


JOB_SHOP = Problem(
    "job shop",
    [
        Rung(
            "any job's next step",
            start=empty_shop,
            moves=waiting,
            after=run_step,
            points=lambda s, j: 0,
            finish=lambda s: None if any(s[0]) else max(s[1]),
        )
    ],
    deal_steps,
)


def rivals(state):
    """The jobs that could take the machine of the step that can end first, before it ends."""
    jobs = state[0]
    end, machine = min((begins(state, j) + jobs[j][0][1], jobs[j][0][0]) for j in waiting(state))
    return [j for j in waiting(state) if jobs[j][0][0] == machine and begins(state, j) < end]


def active_schedules(jobs):
    """Branch only on the rivals for one machine, as Giffler and Thompson do."""

    @cache
    def best(state):
        if not any(state[0]):
            return max(state[1])
        return min(best(run_step(state, j)) for j in rivals(state))

    return best(empty_shop(jobs))


def work(steps):
    """How long these steps take together."""
    return sum(length for _, length in steps)


def idle_only_for_a_longer_tail(state, j):
    """A machine waits for a job only if more work follows that step than any it passes over."""
    jobs = state[0]
    return all(
        work(jobs[j][1:]) > work(jobs[k][1:])
        for k in waiting(state)
        if jobs[k][0][0] == jobs[j][0][0] and begins(state, k) < begins(state, j)
    )


def busiest_machine_alone(state):
    """Schedule each machine alone, in the best of three orders, with heads and tails added."""
    jobs, ready, free = state
    bound = max(ready)
    for machine, opens in enumerate(free):
        steps = [
            (ready[j] + work(job[:i]), length, work(job[i + 1 :]))
            for j, job in enumerate(jobs)
            for i, (m, length) in enumerate(job)
            if m == machine
        ]
        spans = []
        for key in (lambda s: (s[0], -s[2]), lambda s: (-s[2], s[0]), lambda s: s[0] - s[2]):
            now, span = opens, 0
            for head, length, tail in sorted(steps, key=key):
                now = max(now, head) + length
                span = max(span, now + tail)
            spans.append(span)
        bound = max(bound, min(spans))
    return bound


# Ring of stones: merge two neighbouring piles and pay their sum, until one pile is left.


def merge_in_ring(piles, i):
    """The ring after pile i joins the pile before it."""
    return without(replaced(piles, (i - 1) % len(piles), piles[i - 1] + piles[i]), i)


RING = Problem(
    "ring of stones",
    [
        Rung(
            "any neighbours",
            start=tuple,
            moves=lambda p: range(len(p)) if len(p) > 1 else [],
            after=merge_in_ring,
            points=lambda p, i: p[i - 1] + p[i],
            finish=lambda p: 0 if len(p) <= 1 else None,
        )
    ],
    lambda n, rng: [rng.randint(1, 20) for _ in range(n)],
)


def cheapest_opening(piles, cuts):
    """The least cost of merging the row that one of these cuts makes of the ring."""

    @cache
    def best(row):
        if len(row) < 2:
            return 0
        return sum(row) + min(best(row[:k]) + best(row[k:]) for k in range(1, len(row)))

    return min((best((*piles[i:], *piles[:i])) for i in cuts), default=0)


def open_the_ring_anywhere(piles):
    """The interval table, for every place to open the ring."""
    return cheapest_opening(piles, range(len(piles)))


def one_of_two_cheapest_merges(piles, i):
    """Only the two cheapest merges are worth trying."""
    return piles[i - 1] + piles[i] <= sorted(piles[k - 1] + piles[k] for k in range(len(piles)))[1]


def split_near_the_middle(piles):
    """Open the ring anywhere, and split each row only on either side of its halfway pile."""

    @cache
    def best(row):
        if len(row) < 2:
            return 0
        middle = next(i for i, total in enumerate(accumulate(row)) if 2 * total >= sum(row))
        cuts = [k for k in (middle, middle + 1) if 0 < k < len(row)]
        return sum(row) + min(best(row[:k]) + best(row[k:]) for k in cuts)

    return min((best((*piles[i:], *piles[:i])) for i in range(len(piles))), default=0)


def halve_or_merge_cheapest(piles):
    """The better of splitting near the middle and always making the cheapest merge."""
    ring, total = tuple(piles), 0
    while len(ring) > 1:
        cost, i = min((ring[i - 1] + ring[i], i) for i in range(len(ring)))
        ring, total = merge_in_ring(ring, i), total + cost
    return min(total, split_near_the_middle(piles))


# Treasure: enter any room free; a tunnel costs its length times the depth of the room it leaves.


def deal_tunnels(n, rng):
    """A symmetric table of tunnel lengths between n rooms."""
    lengths = [[0] * n for _ in range(n)]
    for u, v in combinations(range(n), 2):
        lengths[u][v] = lengths[v][u] = rng.randint(1, 20)
    return lengths


def digs(state):
    """Every (open room, closed room), or (None, room) for the entrance."""
    depths = state[1]
    opened = [u for u, depth in enumerate(depths) if depth] or [None]
    return [(u, v) for u in opened for v, depth in enumerate(depths) if not depth]


def dig(state, move):
    """The depths after one more room is opened."""
    (lengths, depths), (u, v) = state, move
    return lengths, replaced(depths, v, 1 if u is None else depths[u] + 1)


def dig_cost(state, move):
    """What one tunnel costs."""
    (lengths, depths), (u, v) = state, move
    return 0 if u is None else lengths[u][v] * depths[u]


TREASURE = Problem(
    "treasure",
    [
        Rung(
            "any tunnel",
            start=lambda lengths: (tuple(map(tuple, lengths)), (0,) * len(lengths)),
            moves=digs,
            after=dig,
            points=dig_cost,
            finish=lambda s: 0 if all(s[1]) else None,
        )
    ],
    deal_tunnels,
)


def dig_layer_by_layer(lengths):
    """The least cost for every depth and set of closed rooms, a whole layer at a time."""
    rooms = frozenset(range(len(lengths)))

    @cache
    def best(depth, closed):
        reach = {v: depth * min(lengths[u][v] for u in rooms - closed) for v in closed}
        return min(
            (
                sum(reach[v] for v in layer) + best(depth + 1, closed.difference(layer))
                for size in range(1, len(closed) + 1)
                for layer in combinations(closed, size)
            ),
            default=0,
        )

    return min((best(1, rooms - {v}) for v in rooms), default=0)


def one_of_two_cheapest_tunnels(state, move):
    """After the entrance, only the two cheapest tunnels are worth trying."""
    return dig_cost(state, move) in sorted(dig_cost(state, m) for m in digs(state))[:2]


def prim_after_every_first_tunnel(lengths):
    """Try each entrance with each first tunnel, and then always dig the cheapest."""
    totals = []
    for entrance, room in permutations(range(len(lengths)), 2):
        state = dig(dig((lengths, (0,) * len(lengths)), (None, entrance)), (entrance, room))
        total = lengths[entrance][room]
        while not all(state[1]):
            cost, _, move = min((dig_cost(state, m), state[1][m[0]], m) for m in digs(state))
            state, total = dig(state, move), total + cost
        totals.append(total)
    return min(totals, default=0)


# Parallel courses: take at most k courses a term, each after those it needs; use the fewest terms.


def open_courses(state):
    """The courses left whose prerequisites are all passed."""
    left, needs, _ = state
    return sorted(left - {b for a, b in needs if a in left})


def timetables(state):
    """Every choice of one to k open courses."""
    ready = open_courses(state)
    return [term for size in range(1, state[2] + 1) for term in combinations(ready, size)]


def deal_courses(n, rng):
    """How many courses, the (before, after) pairs, and the limit for a term."""
    order = rng.sample(range(n), n)
    return n, sorted(p for p in combinations(order, 2) if rng.random() < 0.3), rng.randint(2, 3)


COURSES = Problem(
    "parallel courses",
    [
        Rung(
            "any open courses",
            start=lambda case: (frozenset(range(case[0])), tuple(case[1]), case[2]),
            moves=timetables,
            after=lambda s, term: (s[0].difference(term), s[1], s[2]),
            points=lambda s, term: 1,
            finish=lambda s: None if s[0] else 0,
        )
    ],
    deal_courses,
)


def every_full_term(case):
    """Try every term that is as full as it can be."""
    n, needs, k = case

    @cache
    def best(left):
        if not left:
            return 0
        ready = open_courses((left, needs, k))
        return 1 + min(best(left.difference(t)) for t in combinations(ready, min(k, len(ready))))

    return best(frozenset(range(n)))


@cache
def chain_from(needs, course):
    """How many courses the longest chain that starts here has."""
    return 1 + max((chain_from(needs, b) for a, b in needs if a == course), default=0)


@cache
def unlocked_by(needs, course):
    """Every course that needs this one, directly or not."""
    return frozenset().union(*({b} | unlocked_by(needs, b) for a, b in needs if a == course))


def longest_chain_then_most_unlocked(case):
    """Each term take the courses with the longest chains, and break ties by what they unlock."""
    left, needs, k, terms = set(range(case[0])), tuple(case[1]), case[2], 0
    while left:
        ready = open_courses((left, needs, k))
        ready.sort(key=lambda c: (-chain_from(needs, c), -len(unlocked_by(needs, c))))
        left, terms = left.difference(ready[:k]), terms + 1
    return terms


def never_pass_over_more_unlocked(state, term):
    """No open course waits while one that unlocks fewer courses is taken."""
    counts = {c: len(unlocked_by(state[1], c)) for c in open_courses(state)}
    return all(counts[c] <= min(counts[t] for t in term) for c in counts if c not in term)


# Pairs by gcd: the i-th pair we remove scores i times its gcd; score the most.

GCD_PAIRS = Problem(
    "pairs by gcd",
    [
        Rung(
            "any pair",
            start=lambda numbers: (1, tuple(numbers)),
            moves=lambda s: list(combinations(range(len(s[1])), 2)),
            after=lambda s, pair: (s[0] + 1, without(s[1], *pair)),
            points=lambda s, pair: s[0] * gcd(s[1][pair[0]], s[1][pair[1]]),
            finish=lambda s: None if s[1] else 0,
            maximise=True,
        )
    ],
    lambda n, rng: [rng.randint(1, 30) for _ in range(n + n % 2)],
)


def choose_the_last_pair(numbers):
    """The best score for every set of numbers that could go first."""

    @cache
    def best(left):
        return max(
            (
                len(left) // 2 * gcd(a, b) + best(without(left, i, j))
                for (i, a), (j, b) in combinations(enumerate(left), 2)
            ),
            default=0,
        )

    return best(tuple(sorted(numbers)))


def spare_a_best_pair(state, pair):
    """Some pair with the largest gcd is kept for the last turn."""
    left = state[1]
    top = max(gcd(a, b) for a, b in combinations(left, 2))
    return len(left) == 2 or any(gcd(a, b) == top for a, b in combinations(without(left, *pair), 2))


def pair_greedily_after_every_pair(numbers):
    """Force each pair in turn, pair off the rest by largest gcd, and play the best last."""
    best = 0
    for first in combinations(range(len(numbers)), 2):
        left, gains = without(numbers, *first), [gcd(numbers[first[0]], numbers[first[1]])]
        while left:
            g, i, j = max((gcd(a, b), i, j) for (i, a), (j, b) in combinations(enumerate(left), 2))
            left, gains = without(left, i, j), [*gains, g]
        best = max(best, sum(turn * g for turn, g in enumerate(sorted(gains), 1)))
    return best


# Street lamps: lamps are (place, power); walk from 0 and switch all off with the least waste.

LAMPS = Problem(
    "street lamps",
    [
        Rung(
            "any lamp next",
            start=lambda lamps: (0, tuple(lamps)),
            moves=lambda s: range(len(s[1])),
            after=lambda s, i: (s[1][i][0], without(s[1], i)),
            points=lambda s, i: abs(s[1][i][0] - s[0]) * sum(power for _, power in s[1]),
            finish=lambda s: None if s[1] else 0,
        )
    ],
    lambda n, rng: [(rng.randint(-20, 20), rng.randint(1, 9)) for _ in range(n)],
)


def walk_with_turns(lamps, turns):
    """The least waste of a walk that turns round at most so many times."""
    left = sorted((lamp for lamp in lamps if lamp[0] < 0), reverse=True)
    right = sorted(lamp for lamp in lamps if lamp[0] >= 0)

    @cache
    def best(here, done, side, spare):
        rest = (left[done[0] :], right[done[1] :])
        burning = sum(power for _, power in rest[0] + rest[1])
        if not burning:
            return 0
        options = [inf]
        for way, ahead in enumerate(rest):
            if ahead and (remaining := spare - (way != side)) >= 0:
                there, further = ahead[0][0], replaced(done, way, done[way] + 1)
                options.append(abs(there - here) * burning + best(there, further, way, remaining))
        return min(options)

    return min(best(0, (0, 0), side, turns) for side in (0, 1))


def grow_the_dark_stretch(lamps):
    """The dark lamps always form one stretch, and we stand at one of its ends."""
    return walk_with_turns(lamps, inf)


def turn_at_most_three_times(lamps):
    """Turning is costly, so three turns are enough."""
    return walk_with_turns(lamps, 3)


def towards_nearer_and_brighter(state, i):
    """Never walk away from a side that has the nearer lamp, the brighter one and more in all."""
    here, lamps = state
    way = lamps[i][0] - here
    ahead = sorted((abs(x - here), power) for x, power in lamps if (x - here) * way > 0)
    behind = sorted((abs(x - here), power) for x, power in lamps if (x - here) * way < 0)
    if not behind:
        return True
    nearer, brighter = behind[0][0] < ahead[0][0], behind[0][1] > ahead[0][1]
    return not (nearer and brighter and sum(p for _, p in behind) > sum(p for _, p in ahead))


# Missile defence: a battery fires ever higher or ever lower; stop all missiles with the fewest.


def shots(state):
    """Every (direction, battery) that can take the next missile; battery None is a new one."""
    heights, batteries = state
    if not heights:
        return []
    old = [(way, i) for i, (way, last) in enumerate(batteries) if way * (heights[0] - last) > 0]
    return [*old, (1, None), (-1, None)]


def shoot(state, move):
    """The missiles and batteries after one shot."""
    (heights, batteries), (way, i) = state, move
    return heights[1:], tuple(sorted((*without(batteries, i), (way, heights[0]))))


MISSILES = Problem(
    "missile defence",
    [
        Rung(
            "any battery",
            start=lambda heights: (tuple(heights), ()),
            moves=shots,
            after=shoot,
            points=lambda s, m: int(m[1] is None),
            finish=lambda s: None if s[0] else 0,
        )
    ],
    lambda n, rng: rng.sample(range(1, 3 * n + 1), n),
)


def tightest_shot(state, way):
    """The battery of this direction that is closest to the missile, or else a new one."""
    fits = [(w * state[1][i][1], i) for w, i in shots(state) if w == way and i is not None]
    return way, max(fits)[1] if fits else None


def deepen_on_batteries(heights):
    """Allow one more battery at a time, and branch only on each missile's direction."""

    def enough(state, limit):
        if len(state[1]) > limit:
            return False
        return not state[0] or any(
            enough(shoot(state, tightest_shot(state, way)), limit) for way in (1, -1)
        )

    return next(k for k in range(len(heights) + 1) if enough((tuple(heights), ()), k))


def keep_the_roomiest_batteries(heights):
    """For each count of rising and falling batteries, keep only the set with the most room."""
    layer = [(tuple(heights), ())]
    for _ in heights:
        children = [shoot(state, tightest_shot(state, way)) for state in layer for way in (1, -1)]
        children.sort(key=lambda state: -sum(way * last for way, last in state[1]))
        layer = {tuple(way for way, _ in state[1]): state for state in children}.values()
    return min(len(batteries) for _, batteries in layer)


def roomiest_from_either_end(heights):
    """The better of keeping the roomiest batteries forwards and backwards in time."""
    return min(keep_the_roomiest_batteries(heights), keep_the_roomiest_batteries(heights[::-1]))


def second_of_a_kind_only_when_needed(state, move):
    """Buy a second battery of one direction only when no old battery can take the missile."""
    way, i = move
    if i is not None or all(w != way for w, _ in state[1]):
        return True
    return all(old is None for _, old in shots(state))


PUZZLES = [
    (
        GROUPS,
        all_sorted_totals,
        [
            ("solver", resplit_every_two_groups, ([11, 8, 7, 18, 10, 5], 3)),
            ("solver", two_starts_then_trades, ([6, 17, 16, 9, 13, 6], 2)),
        ],
    ),
    (
        SPREAD,
        group_the_smallest_card,
        [
            ("solver", peel_from_either_end, ([4, 10, 8, 1, 8, 4, 3, 9], 2)),
            ("rule", tightest_group_at_an_end, ([4, 10, 8, 1, 8, 4, 3, 9], 2)),
        ],
    ),
    (
        SUPERSTRING,
        superstring_by_subsets,
        [
            (
                "solver",
                glue_after_every_first_pair,
                ["caca", "acab", "bbcb", "baca", "cbaa", "cbcb"],
            ),
            ("rule", best_for_one_of_the_two, ["bbcb", "cacb", "bbcb", "cbba"]),
        ],
    ),
    (
        DEBTS,
        most_closed_circles,
        [
            ("solver", smallest_circles_first, [2, -12, -20, 6, 10, 5, 16, 10, -23, 6]),
            ("bound", pairs_triples_and_three_quarters, [-13, 22, 14, -5, -6, -16, -9, 14, -1]),
        ],
    ),
    (
        WEIGHTED,
        choose_the_last_job,
        [
            (
                "solver",
                polish_two_orders,
                [(8, 5, 19), (4, 1, 21), (5, 1, 1), (7, 2, 19), (2, 2, 19), (6, 5, 9)],
            ),
            ("rule", earlier_shorter_denser_first, [(8, 3, 8), (3, 2, 7)]),
        ],
    ),
    (
        STICKERS,
        cover_the_first_letter,
        [
            ("solver", greedy_after_every_sticker, (["eead", "cbe", "fee", "ca", "db"], "dbbeeb")),
            ("rule", most_letters_or_only_source, (["bea", "dfe", "bcee", "aad", "dcf"], "aefecf")),
        ],
    ),
    (
        GUARDS,
        guard_the_first_town,
        [
            (
                "solver",
                guard_greedily_from_every_town,
                (
                    9,
                    [
                        (0, 3),
                        (0, 7),
                        (1, 3),
                        (1, 4),
                        (2, 3),
                        (2, 5),
                        (3, 6),
                        (3, 8),
                        (4, 6),
                        (5, 8),
                    ],
                ),
            ),
            (
                "bound",
                greedy_guards_less_one,
                (
                    9,
                    [
                        (0, 1),
                        (0, 8),
                        (1, 2),
                        (1, 7),
                        (2, 5),
                        (2, 6),
                        (2, 8),
                        (3, 8),
                        (4, 6),
                        (4, 7),
                        (5, 7),
                        (6, 8),
                    ],
                ),
            ),
        ],
    ),
    (
        CUT,
        every_cut,
        [
            (
                "solver",
                climb_from_every_vertex,
                (
                    7,
                    [
                        (0, 2, 7),
                        (0, 3, 9),
                        (0, 6, 2),
                        (1, 2, 3),
                        (1, 3, 5),
                        (1, 5, 7),
                        (2, 3, 7),
                        (2, 4, 5),
                        (2, 5, 4),
                        (3, 5, 1),
                        (4, 5, 5),
                        (4, 6, 9),
                        (5, 6, 3),
                    ],
                ),
            ),
            (
                "solver",
                heavy_forest_then_flips,
                (
                    6,
                    [
                        (0, 2, 7),
                        (0, 4, 7),
                        (1, 2, 4),
                        (1, 3, 8),
                        (1, 4, 3),
                        (2, 5, 2),
                        (3, 4, 6),
                        (3, 5, 5),
                    ],
                ),
            ),
        ],
    ),
    (
        JOB_SHOP,
        active_schedules,
        [
            (
                "rule",
                idle_only_for_a_longer_tail,
                [[(2, 1), (1, 1), (0, 5)], [(1, 6), (0, 6)], [(1, 2)]],
            ),
            ("bound", busiest_machine_alone, [[(2, 4)], [(2, 3)], [(0, 6), (2, 5), (1, 6)]]),
        ],
    ),
    (
        RING,
        open_the_ring_anywhere,
        [
            ("solver", halve_or_merge_cheapest, [3, 8, 2, 15, 4, 9]),
            ("rule", one_of_two_cheapest_merges, [17, 14, 5, 12, 7, 11, 12, 1]),
        ],
    ),
    (
        TREASURE,
        dig_layer_by_layer,
        [
            (
                "solver",
                prim_after_every_first_tunnel,
                [
                    [0, 8, 18, 17, 10, 14],
                    [8, 0, 2, 20, 16, 2],
                    [18, 2, 0, 4, 12, 1],
                    [17, 20, 4, 0, 19, 1],
                    [10, 16, 12, 19, 0, 11],
                    [14, 2, 1, 1, 11, 0],
                ],
            ),
            (
                "rule",
                one_of_two_cheapest_tunnels,
                [
                    [0, 16, 17, 14, 20, 8, 3, 3],
                    [16, 0, 5, 13, 16, 17, 3, 18],
                    [17, 5, 0, 20, 17, 4, 12, 2],
                    [14, 13, 20, 0, 6, 17, 5, 12],
                    [20, 16, 17, 6, 0, 16, 8, 13],
                    [8, 17, 4, 17, 16, 0, 18, 18],
                    [3, 3, 12, 5, 8, 18, 0, 14],
                    [3, 18, 2, 12, 13, 18, 14, 0],
                ],
            ),
        ],
    ),
    (
        COURSES,
        every_full_term,
        [
            (
                "solver",
                longest_chain_then_most_unlocked,
                (9, [(2, 0), (4, 8), (5, 3), (6, 0), (6, 1), (6, 8), (7, 3), (7, 6)], 3),
            ),
            (
                "rule",
                never_pass_over_more_unlocked,
                (8, [(0, 4), (0, 7), (2, 4), (2, 6), (3, 2), (4, 6), (5, 2), (7, 1)], 2),
            ),
        ],
    ),
    (
        GCD_PAIRS,
        choose_the_last_pair,
        [
            ("solver", pair_greedily_after_every_pair, [26, 29, 27, 5, 15, 8, 20, 5, 2, 19]),
            ("rule", spare_a_best_pair, [24, 28, 30, 25]),
        ],
    ),
    (
        LAMPS,
        grow_the_dark_stretch,
        [
            (
                "solver",
                turn_at_most_three_times,
                [(-1, 9), (3, 6), (-12, 4), (16, 1), (-1, 4), (0, 7), (6, 4)],
            ),
            ("rule", towards_nearer_and_brighter, [(-7, 6), (17, 6), (5, 7)]),
        ],
    ),
    (
        MISSILES,
        deepen_on_batteries,
        [
            ("solver", roomiest_from_either_end, [4, 17, 9, 7, 11, 18, 8]),
            ("rule", second_of_a_kind_only_when_needed, [27, 10, 2, 25, 16, 9, 23, 12, 22]),
        ],
    ),
]
