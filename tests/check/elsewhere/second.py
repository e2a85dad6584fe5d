"""Sixteen more textbook puzzles, each with a right solver and three wrong ideas, written blind."""

from functools import cache
from itertools import accumulate, combinations, groupby, pairwise
from math import ceil, inf

from cardlib import Problem
from cardlib.search import Rung


def drop(items, i):
    """The items without the one at i."""
    return items[:i] + items[i + 1 :]


# Bin packing: the fewest bins of size 20. The state is the items left and the room in each bin.


def pack(state, i):
    """Put the next item in bin i, which may be a new one."""
    items, rooms = state
    room = (*rooms, 20)[i] - items[0]
    return items[1:], tuple(sorted((*drop(rooms, i), room)))


BINS = Problem(
    "bin packing",
    [
        Rung(
            "any bin",
            start=lambda items: (tuple(sorted(items, reverse=True)), ()),
            moves=lambda s: [i for i, room in enumerate((*s[1], 20)) if s[0] and room >= s[0][0]],
            after=pack,
            points=lambda s, i: int(i == len(s[1])),
            finish=lambda s: None if s[0] else 0,
        )
    ],
    lambda n, rng: [rng.randint(2, 14) for _ in range(n)],
)


def bins_by_subsets(items):
    """For each subset, the fewest bins and then the lightest last bin."""
    best = [(0, 20)]
    for mask in range(1, 1 << len(items)):
        before = [(*best[mask ^ 1 << i], x) for i, x in enumerate(items) if mask >> i & 1]
        best.append(min((k, w + x) if w + x <= 20 else (k + 1, x) for k, w, x in before))
    return best[-1][0]


def first_or_worst_fit(items):
    """Largest item first, by first fit and by worst fit; keep the better."""

    def run(choose):
        rooms = []
        for item in sorted(items, reverse=True):
            if fits := [room for room in rooms if room >= item]:
                rooms[rooms.index(choose(fits))] -= item
            else:
                rooms.append(20 - item)
        return len(rooms)

    return min(run(lambda fits: fits[0]), run(max))


def fullest_bin_each_time(items):
    """Start a bin with the largest item, fill it as full as subset sum can, and repeat."""
    left, bins = sorted(items, reverse=True), 0
    while left:
        ways = {left[0]: (left[0],)}
        for x in left[1:]:
            ways = {total + x: (*way, x) for total, way in ways.items() if total + x <= 20} | ways
        for x in ways[max(ways)]:
            left.remove(x)
        bins += 1
    return bins


def open_only_when_forced(state, i):
    """Open a new bin only if the item fits in none of the open ones."""
    items, rooms = state
    return i < len(rooms) or all(room < items[0] for room in rooms)


# Total tardiness: order jobs (length, due) on one machine.

TARDY = Problem(
    "total tardiness",
    [
        Rung(
            "any order",
            start=lambda jobs: (0, tuple(jobs)),
            moves=lambda s: range(len(s[1])),
            after=lambda s, i: (s[0] + s[1][i][0], drop(s[1], i)),
            points=lambda s, i: max(0, s[0] + s[1][i][0] - s[1][i][1]),
            finish=lambda s: None if s[1] else 0,
        )
    ],
    lambda n, rng: [(rng.randint(1, 9), rng.randint(1, 25)) for _ in range(n)],
)


def best_last_job(jobs):
    """For each subset, try each job as the last."""

    @cache
    def cost(left):
        end = sum(length for length, _ in left)
        tries = (max(0, end - due) + cost(drop(left, i)) for i, (_, due) in enumerate(left))
        return min(tries, default=0)

    return cost(tuple(jobs))


def tardiness(order, now=0):
    """The total tardiness of jobs in this order."""
    ends = accumulate(length for length, _ in order)
    return sum(max(0, now + end - due) for end, (_, due) in zip(ends, order, strict=True))


def modified_due_date(state, i):
    """Next comes a job for which the later of its due date and its finish is least."""
    now, jobs = state
    keys = [max(due, now + length) for length, due in jobs]
    return keys[i] == min(keys)


def due_order_then_swaps(jobs):
    """Sort by due date, then make the best swap of any two jobs while that helps."""
    order = sorted(jobs, key=lambda job: job[::-1])
    while True:
        tries = [order]
        for i, j in combinations(range(len(order)), 2):
            tries.append([*order[:i], order[j], *order[i + 1 : j], order[i], *order[j + 1 :]])
        if (best := min(tries, key=tardiness)) is order:
            return tardiness(order)
        order = best


def better_of_two_orders(state):
    """No order halves the tardiness of both the shortest-first and the earliest-due order."""
    now, jobs = state
    by_due = sorted(jobs, key=lambda job: job[::-1])
    return min(tardiness(sorted(jobs), now), tardiness(by_due, now)) // 2


# Assignment: give each worker (row) another task (column), at the least cost.


def strike(costs, row, column):
    """The matrix without a row and a column."""
    return tuple(drop(line, column) for line in drop(costs, row))


ASSIGN = Problem(
    "assignment",
    [
        Rung(
            "any task",
            start=lambda costs: tuple(map(tuple, costs)),
            moves=lambda costs: range(len(costs)),
            after=lambda costs, j: strike(costs, 0, j),
            points=lambda costs, j: costs[0][j],
            finish=lambda costs: None if costs else 0,
        )
    ],
    lambda n, rng: [rng.choices(range(1, 10), k=n) for _ in range(n)],
)


def assign_by_subsets(costs):
    """The least cost of each set of free tasks."""

    @cache
    def cost(free):
        tries = (costs[-len(free)][j] + cost(drop(free, i)) for i, j in enumerate(free))
        return min(tries, default=0)

    return cost(tuple(range(len(costs))))


def largest_regret_first(costs):
    """Serve first the worker who loses most by missing their cheapest task."""
    total = 0
    while len(costs) > 1:
        row = max(costs, key=lambda line: sorted(line)[1] - min(line))
        total, costs = total + min(row), strike(costs, costs.index(row), row.index(min(row)))
    return total + sum(map(sum, costs))


def cheapest_then_trade(costs):
    """Each worker takes the cheapest free task, then pairs trade tasks while that helps."""
    n, task = len(costs), []
    for row in costs:
        task.append(min((j for j in range(n) if j not in task), key=row.__getitem__))
    while trades := [
        (a, b)
        for a, b in combinations(range(n), 2)
        if costs[a][task[b]] + costs[b][task[a]] < costs[a][task[a]] + costs[b][task[b]]
    ]:
        a, b = trades[0]
        task[a], task[b] = task[b], task[a]
    return sum(row[j] for row, j in zip(costs, task, strict=True))


def among_three_cheapest(costs, j):
    """A worker needs only to look at their three cheapest free tasks."""
    return costs[0][j] <= max(sorted(costs[0])[:3])


# Travelling salesman: the shortest round trip through points, by city blocks.


def blocks(a, b):
    """The distance between two points."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


TOUR = Problem(
    "travelling salesman",
    [
        Rung(
            "any town",
            start=lambda towns: (towns[0], towns[0], frozenset(towns[1:])),
            moves=lambda s: sorted(s[2]),
            after=lambda s, town: (s[0], town, s[2] - {town}),
            points=lambda s, town: blocks(s[1], town),
            finish=lambda s: None if s[2] else blocks(s[1], s[0]),
        )
    ],
    lambda n, rng: [(rng.randint(0, 9), rng.randint(0, 9)) for _ in range(n + 1)],
)


def held_karp(towns):
    """The shortest way home from each town through each subset."""

    @cache
    def home(here, left):
        tries = (blocks(here, town) + home(town, drop(left, i)) for i, town in enumerate(left))
        return min(tries, default=blocks(here, towns[0]))

    return home(towns[0], tuple(towns[1:]))


def round_trip(tour):
    """The length of a closed tour."""
    return sum(blocks(a, b) for a, b in pairwise([*tour, tour[0]]))


def nearest_then_two_opt(towns):
    """Go to the nearest town each time, then reverse stretches while that shortens the tour."""
    tour, left = [towns[0]], list(towns[1:])
    while left:
        tour.append(min(left, key=lambda town: blocks(tour[-1], town)))
        left.remove(tour[-1])
    while True:
        cuts = combinations(range(1, len(tour) + 1), 2)
        best = min(
            [tour, *(tour[:i] + tour[i:j][::-1] + tour[j:] for i, j in cuts)], key=round_trip
        )
        if best is tour:
            return round_trip(tour)
        tour = best


def never_the_farthest(state, town):
    """Never go to a town that is farther off than all the others that are left."""
    _, here, left = state
    return len(left) == 1 or any(blocks(here, town) <= blocks(here, t) for t in left - {town})


def nearest_unvisited_each(state):
    """Every town that is left costs at least the way to its nearest other town that is left."""
    _, _, left = state
    return sum(min((blocks(a, b) for b in left - {a}), default=0) for a in left)


# Set cover: the fewest words that hold every letter that any of the words holds.

SETS = Problem(
    "set cover",
    [
        Rung(
            "any word",
            start=lambda words: (tuple(words), frozenset("".join(words))),
            moves=lambda s: [word for word in s[0] if s[1] & set(word)],
            after=lambda s, word: (s[0], s[1] - set(word)),
            points=lambda s, word: 1,
            finish=lambda s: None if s[1] else 0,
        )
    ],
    lambda n, rng: ["".join(rng.sample("abcdefgh", rng.randint(1, 4))) for _ in range(n)],
)


def cover_first_letter(words):
    """Some word must hold the first letter that is missing."""

    @cache
    def need(missing):
        if not missing:
            return 0
        return 1 + min(need(missing - set(word)) for word in words if min(missing) in word)

    return need(frozenset("".join(words)))


def most_new_letters(state, word):
    """Take a word with the most new letters, whichever of them works out best."""
    words, missing = state
    return len(missing & set(word)) == max(len(missing & set(w)) for w in words)


def greedy_then_prune(words):
    """Take the word with the most new letters each time, then drop the words not needed."""
    letters, chosen = set("".join(words)), []
    while missing := letters - set("".join(chosen)):
        chosen.append(max(words, key=lambda word: len(missing & set(word))))
    for word in chosen[:]:
        if set("".join(w for w in chosen if w != word)) == letters:
            chosen.remove(word)
    return len(chosen)


def rarest_letter_first(words):
    """Cover the rarest missing letter, by the word with the most new letters."""
    missing, used = set("".join(words)), 0
    while missing:
        rare = min(sorted(missing), key="".join(words).count)
        missing -= set(max((w for w in words if rare in w), key=lambda w: len(missing & set(w))))
        used += 1
    return used


# Frog: jump one to three stones at a time to the last, paying each change of height.

FROG = Problem(
    "frog jumps",
    [
        Rung(
            "any jump",
            start=tuple,
            moves=lambda h: range(1, min(4, len(h))),
            after=lambda h, k: h[k:],
            points=lambda h, k: abs(h[k] - h[0]),
            finish=lambda h: 0 if len(h) == 1 else None,
        )
    ],
    lambda n, rng: tuple(rng.randint(1, 20) for _ in range(n + 1)),
)


def frog_table(h):
    """The cheapest way to each stone."""
    best = [0]
    for i in range(1, len(h)):
        best.append(min(best[j] + abs(h[i] - h[j]) for j in range(max(0, i - 3), i)))
    return best[-1]


def gentlest_from_either_bank(heights):
    """Take the gentlest jump (the longest on a tie) unless the end is in reach; try both ways."""

    def hop(h):
        if len(h) <= 4:
            return abs(h[-1] - h[0])
        k = min((3, 2, 1), key=lambda k: abs(h[k] - h[0]))
        return abs(h[k] - h[0]) + hop(h[k:])

    return min(hop(heights), hop(heights[::-1]))


def single_step_only_if_gentlest(h, k):
    """A jump of one stone is only worth it if it is the gentlest."""
    return k > 1 or abs(h[1] - h[0]) == min(abs(x - h[0]) for x in h[1:4])


def least_detour(h, k):
    """Jump to a stone that adds the least detour on the way to the last height."""
    detours = [abs(x - h[0]) + abs(h[-1] - x) for x in h[1:4]]
    return detours[k - 1] == min(detours)


# House robber: take the most from a street, never from two neighbours.

ROBBER = Problem(
    "house robber",
    [
        Rung(
            "rob or pass",
            start=tuple,
            moves=lambda street: ["rob", "pass"] if street else [],
            after=lambda street, m: street[2:] if m == "rob" else street[1:],
            points=lambda street, m: street[0] if m == "rob" else 0,
            finish=lambda street: 0,
            maximise=True,
        )
    ],
    lambda n, rng: rng.choices(range(1, 13), k=n),
)


def rob_table(street):
    """The best haul from each prefix."""
    before = best = 0
    for cash in street:
        before, best = best, max(best, before + cash)
    return best


def switch_parity_once(street):
    """Rob every other house, with at most one wider gap."""
    tries = (
        sum(street[a:i:2]) + sum(street[i + 1 :: 2]) for a in (0, 1) for i in range(len(street))
    )
    return max(sum(street[::2]), sum(street[1::2]), *tries)


def compare_four_houses(street, move):
    """Rob the first house just when a best plan for the next four houses does."""
    rob = street[0] + rob_table(street[2:4]) >= rob_table(street[1:4])
    return rob == (move == "rob")


def richer_of_each_pair(street):
    """At most one of two neighbours is robbed, so add the richer house of each whole pair."""
    pairs = sum(max(street[i : i + 2]) for i in range(0, len(street) - 1, 2))
    return max(pairs, sum(street[::2]))


# Rod cutting: a rod of length n, and a price for each length from 1 to n.

ROD = Problem(
    "rod cutting",
    [
        Rung(
            "any cut",
            start=tuple,
            moves=lambda prices: range(1, len(prices) + 1),
            after=lambda prices, k: prices[:-k],
            points=lambda prices, k: prices[k - 1],
            finish=lambda prices: None if prices else 0,
            maximise=True,
        )
    ],
    lambda n, rng: list(accumulate(rng.randint(1, 5) for _ in range(n))),
)


def rod_table(prices):
    """The best takings for each length."""
    best = [0]
    for n in range(1, len(prices) + 1):
        best.append(max(prices[k - 1] + best[n - k] for k in range(1, n + 1)))
    return best[-1]


def best_price_per_length(prices, k):
    """Cut a piece with the best price per length, or sell what is left whole."""
    rates = [price / length for length, price in enumerate(prices, 1)]
    return k == len(prices) or rates[k - 1] == max(rates)


def equal_pieces_and_a_rest(prices):
    """A best cutting is some equal pieces, and at most one other piece."""
    n, price = len(prices), [0, *prices]
    return max(c * price[k] + price[n - c * k] for k in range(1, n + 1) for c in range(n // k + 1))


def best_rate_and_a_stub(prices):
    """Nothing beats pieces of the best rate, with the stub sold at the best rate that fits it."""
    if not prices:
        return 0
    k = max(range(1, len(prices) + 1), key=lambda k: prices[k - 1] / k)
    count, stub = divmod(len(prices), k)
    rate = max((price / length for length, price in enumerate(prices[:stub], 1)), default=0)
    return count * prices[k - 1] + ceil(stub * rate)


# Palindrome partition: cut a word into the fewest palindromes.


def palindromic_prefixes(word):
    """The lengths of the prefixes that are palindromes."""
    return [k for k in range(1, len(word) + 1) if word[:k] == word[:k][::-1]]


PALINDROMES = Problem(
    "palindrome partition",
    [
        Rung(
            "any prefix",
            start=str,
            moves=palindromic_prefixes,
            after=lambda word, k: word[k:],
            points=lambda word, k: 1,
            finish=lambda word: None if word else 0,
        )
    ],
    lambda n, rng: "".join(rng.choice("abc") for _ in range(n)),
)


def palindrome_table(word):
    """The fewest pieces for each suffix."""
    best = {len(word): 0}
    for i in reversed(range(len(word))):
        best[i] = 1 + min(best[i + k] for k in palindromic_prefixes(word[i:]))
    return best[0]


def longest_from_either_end(word):
    """Keep cutting off the longest palindrome; do it from the left and from the right."""

    def pieces(w):
        return 1 + pieces(w[palindromic_prefixes(w)[-1] :]) if w else 0

    return min(pieces(word), pieces(word[::-1]))


def longest_anywhere(word):
    """Cut out a longest palindrome, trying all that tie, and do the same on both sides."""
    if not word:
        return 0
    longest = [palindromic_prefixes(word[i:])[-1] for i in range(len(word))]
    return 1 + min(
        longest_anywhere(word[:i]) + longest_anywhere(word[i + k :])
        for i, k in enumerate(longest)
        if k == max(longest)
    )


def one_letter_or_longest(word, k):
    """The first piece is a single letter, or else the longest palindrome there."""
    return k in (1, palindromic_prefixes(word)[-1])


# Edit distance: the fewest insertions, deletions and replacements.

EDITS = Problem(
    "edit distance",
    [
        Rung(
            "any edit",
            start=tuple,
            moves=lambda s: ["pair", "delete", "insert"] if s[0] and s[1] else [],
            after=lambda s, m: (s[0][m != "insert" :], s[1][m != "delete" :]),
            points=lambda s, m: int(m != "pair" or s[0][0] != s[1][0]),
            finish=lambda s: None if s[0] and s[1] else len(s[0] + s[1]),
        )
    ],
    lambda n, rng: tuple("".join(rng.choices("acgt", k=rng.randint(1, n))) for _ in range(2)),
)


def edit_table(words):
    """The usual table over two prefixes."""
    a, b = words
    row = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        old, row = row, [i]
        for j, y in enumerate(b):
            row.append(min(old[j] + (x != y), old[j + 1] + 1, row[j] + 1))
    return row[-1]


def longer_less_common(words):
    """The distance is the longer length, less the longest common subsequence."""

    @cache
    def common(a, b):
        if not a or not b:
            return 0
        return 1 + common(a[1:], b[1:]) if a[0] == b[0] else max(common(a[1:], b), common(a, b[1:]))

    return max(map(len, words)) - common(*words)


def never_widen_the_gap(state, move):
    """Never insert or delete if that widens a gap between the two lengths."""
    a, b = state
    return move == "pair" or (len(a) >= len(b) if move == "delete" else len(b) >= len(a))


def missing_pairs_of_letters(state):
    """An edit spoils two pairs of neighbours at most, and each extra letter needs one too."""
    a, b = sorted(state, key=len)
    spoilt = sum(x + y not in b for x, y in pairwise(a))
    return spoilt // 2 + len(b) - len(a)


# Word wrap: lines of width 12; each line but the last costs the square of its spare room.


def spare(words):
    """The room left on a line with words of these lengths."""
    return 12 - sum(words) - (len(words) - 1)


def line_lengths(words):
    """How many words the next line may hold."""
    return [k for k in range(1, len(words) + 1) if spare(words[:k]) >= 0]


WRAP = Problem(
    "word wrap",
    [
        Rung(
            "any break",
            start=tuple,
            moves=line_lengths,
            after=lambda words, k: words[k:],
            points=lambda words, k: spare(words[:k]) ** 2 if words[k:] else 0,
            finish=lambda words: None if words else 0,
        )
    ],
    lambda n, rng: [rng.randint(1, 8) for _ in range(n)],
)


def wrap_table(words):
    """The least cost of each suffix."""
    best = {}
    for i in reversed(range(len(words))):
        rest = words[i:]
        tries = (spare(rest[:k]) ** 2 + best[i + k] if rest[k:] else 0 for k in line_lengths(rest))
        best[i] = min(tries)
    return best[0]


def full_or_one_short(words, k):
    """A line is as full as it can be, or one word short of that."""
    return k >= line_lengths(words)[-1] - 1


def fill_then_push_down(words):
    """Fill each line, then push a last word down to the next line while that helps."""

    def cost(cuts):
        rooms = [spare(words[i:j]) for i, j in pairwise(cuts)]
        return inf if min(rooms) < 0 else sum(room**2 for room in rooms[:-1])

    cuts = [0]
    while cuts[-1] < len(words):
        cuts.append(cuts[-1] + line_lengths(words[cuts[-1] :])[-1])
    while True:
        pushed = ([*cuts[:i], cuts[i] - 1, *cuts[i + 1 :]] for i in range(1, len(cuts) - 1))
        if (best := min([cuts, *pushed], key=cost)) is cuts:
            return cost(cuts)
        cuts = best


def spare_room_of_full_lines(words):
    """Full lines waste the least room, so each costs at least twice its spare room, less one."""
    total = 0
    while words and (k := line_lengths(words)[-1]) < len(words):
        total, words = total + max(0, 2 * spare(words[:k]) - 1), words[k:]
    return total


# Burst balloons: a burst earns the product of a balloon and its neighbours (1 beyond the ends).


def burst(row, i):
    """What bursting balloon i earns."""
    padded = (1, *row, 1)
    return padded[i] * padded[i + 1] * padded[i + 2]


BALLOONS = Problem(
    "burst balloons",
    [
        Rung(
            "any balloon",
            start=tuple,
            moves=lambda row: range(len(row)),
            after=drop,
            points=burst,
            finish=lambda row: None if row else 0,
            maximise=True,
        )
    ],
    lambda n, rng: [rng.randint(1, 9) for _ in range(n)],
)


def last_balloon_table(row):
    """The best last balloon for every stretch."""
    p = (1, *row, 1)

    @cache
    def gain(i, j):
        tries = (gain(i, k) + gain(k, j) + p[i] * p[k] * p[j] for k in range(i + 1, j))
        return max(tries, default=0)

    return gain(0, len(p) - 1)


def smallest_inner_first(row):
    """Burst the smallest inner balloon until three are left, and try every order for those."""
    if len(row) <= 3:
        return last_balloon_table(row)
    i = min(range(1, len(row) - 1), key=lambda i: (row[i], -burst(row, i)))
    return burst(row, i) + smallest_inner_first(drop(row, i))


def keep_the_largest(row, i):
    """While more than three are left, never burst a balloon that is larger than all the rest."""
    return len(row) <= 3 or row[i] <= max(drop(row, i))


def largest_goes_last(row):
    """A DP over stretches, in which the last to burst is a largest balloon or one at an end."""
    p = (1, *row, 1)

    @cache
    def gain(i, j):
        last = (k for k in range(i + 1, j) if k in (i + 1, j - 1) or p[k] == max(p[i + 1 : j]))
        return max((gain(i, k) + gain(k, j) + p[i] * p[k] * p[j] for k in last), default=0)

    return gain(0, len(p) - 1)


# Graph colouring: the fewest colours, with the ends of each edge unlike.


def neighbours(edges, v):
    """The vertices joined to v."""
    return {a + b - v for a, b in edges if v in (a, b)}


def free_colours(state):
    """The colours that the next vertex may take: those in use, and one new one."""
    n, edges, colours = state
    if len(colours) == n:
        return []
    taken = {colours[u] for u in neighbours(edges, len(colours)) if u < len(colours)}
    return [c for c in range(len(set(colours)) + 1) if c not in taken]


COLOURS = Problem(
    "graph colouring",
    [
        Rung(
            "any colour",
            start=lambda graph: (graph["vertices"], tuple(graph["edges"]), ()),
            moves=free_colours,
            after=lambda s, c: (s[0], s[1], (*s[2], c)),
            points=lambda s, c: int(c not in s[2]),
            finish=lambda s: 0 if len(s[2]) == s[0] else None,
        )
    ],
    lambda n, rng: {
        "vertices": n,
        "edges": [pair for pair in combinations(range(n), 2) if rng.random() < 0.5],
    },
)


def one_more_colour(graph):
    """Backtrack with one colour, then two, until it works."""
    n, edges = graph["vertices"], graph["edges"]

    def works(colours, k):
        options = free_colours((n, edges, colours))
        return len(colours) == n or any(works((*colours, c), k) for c in options if c < k)

    return next(k for k in range(n + 1) if works((), k))


def most_saturated_first(graph):
    """Give the lowest free colour to the vertex that sees the most colours, then most edges."""
    near = {v: neighbours(graph["edges"], v) for v in range(graph["vertices"])}
    colour = {}
    while seen := {v: {colour[u] for u in near[v] if u in colour} for v in near if v not in colour}:
        v = max(seen, key=lambda v: (len(seen[v]), len(near[v])))
        colour[v] = min(set(near) - seen[v])
    return len(set(colour.values()))


def largest_clique(graph):
    """We need just as many colours as the largest clique has vertices."""
    n, edges = graph["vertices"], set(graph["edges"])
    groups = (group for k in range(n + 1) for group in combinations(range(n), k))
    return max(len(group) for group in groups if edges.issuperset(combinations(group, 2)))


def new_colour_only_if_forced(state, c):
    """Use a new colour only if no old one is free."""
    return c in state[2] or len(free_colours(state)) == 1


# Flow shop: each job passes three machines in turn; finish all of them soonest.


def run_job(clocks, job):
    """When each machine is free after one more job."""
    a = clocks[0] + job[0]
    b = max(a, clocks[1]) + job[1]
    return a, b, max(b, clocks[2]) + job[2]


SHOP = Problem(
    "flow shop",
    [
        Rung(
            "any job",
            start=lambda jobs: ((0, 0, 0), tuple(jobs)),
            moves=lambda s: range(len(s[1])),
            after=lambda s, i: (run_job(s[0], s[1][i]), drop(s[1], i)),
            points=lambda s, i: 0,
            finish=lambda s: None if s[1] else s[0][2],
        )
    ],
    lambda n, rng: [tuple(rng.choices(range(1, 10), k=3)) for _ in range(n)],
)


def undominated_clocks(jobs):
    """For each subset, keep the clocks that no others beat on every machine."""

    @cache
    def front(done):
        found = {run_job(c, job) for i, job in enumerate(done) for c in front(drop(done, i))}
        kept = []
        for clocks in sorted(found):
            if not kept or clocks[2] < kept[-1][2]:
                kept.append(clocks)
        return kept or [(0, 0, 0)]

    return front(tuple(jobs))[-1][2]


def one_clock_per_subset(jobs):
    """For each subset, keep only the order that leaves the last machine free soonest."""

    @cache
    def best(done):
        tries = (run_job(best(drop(done, i)), job) for i, job in enumerate(done))
        return min(tries, key=lambda clocks: clocks[::-1], default=(0, 0, 0))

    return best(tuple(jobs))[2]


def johnson_two_ways(jobs):
    """Use Johnson's rule on the outer machines, and with the middle added to both; the better."""
    ends = []
    for share in (0, 1):
        clocks, pairs = (0, 0, 0), [(j[0] + share * j[1], j[2] + share * j[1], j) for j in jobs]
        for *_, job in sorted(pairs, key=lambda p: (0, p[0]) if p[0] < p[1] else (1, -p[1])):
            clocks = run_job(clocks, job)
        ends.append(clocks[2])
    return min(ends)


def growing_jobs_first(state, i):
    """Jobs that are no longer on the first machine than on the last go before all the others."""
    jobs = state[1]
    return jobs[i][0] <= jobs[i][2] or all(job[0] >= job[2] for job in jobs)


# Travel passes: cover the days of travel with passes for 1, 3 and 7 days, each with its price.


def uncovered(days, span):
    """The days that remain after a pass that starts on the first of them."""
    return tuple(day for day in days if day >= days[0] + span)


PASSES = Problem(
    "travel passes",
    [
        Rung(
            "any pass",
            start=lambda trip: (tuple(trip[0]), tuple(zip((1, 3, 7), trip[1], strict=True))),
            moves=lambda s: s[1] if s[0] else [],
            after=lambda s, offer: (uncovered(s[0], offer[0]), s[1]),
            points=lambda s, offer: offer[1],
            finish=lambda s: None if s[0] else 0,
        )
    ],
    lambda n, rng: (
        sorted(rng.sample(range(1, 2 * n + 2), n)),
        sorted(rng.sample(range(2, 16), 3)),
    ),
)


def calendar_table(trip):
    """The least cost up to each day of the calendar."""
    days, prices = trip
    best = [0]
    for day in range(1, max(days, default=0) + 1):
        tries = (best[max(0, day - k)] + p for k, p in zip((1, 3, 7), prices, strict=True))
        best.append(min(tries) if day in days else best[-1])
    return best[-1]


def cheapest_per_day(state, offer):
    """Buy a day ticket, or else a pass with the least price per day of travel that it covers."""
    days, offers = state
    rates = {o: o[1] / (len(days) - len(uncovered(days, o[0]))) for o in offers}
    return offer[0] == 1 or rates[offer] == min(rates.values())


def two_kinds_of_pass(trip):
    """A best plan never needs all three kinds of pass."""

    @cache
    def cost(days, offers):
        return min(p + cost(uncovered(days, k), offers) for k, p in offers) if days else 0

    pairs = combinations(zip((1, 3, 7), trip[1], strict=True), 2)
    return min(cost(tuple(trip[0]), offers) for offers in pairs)


def single_kind_less_a_ticket(state):
    """Mixing passes saves at most one day ticket against the best plan of a single kind."""
    days, offers = state

    def cost(left, span, price):
        return price + cost(uncovered(left, span), span, price) if left else 0

    return max(0, min(cost(days, *offer) for offer in offers) - offers[0][1])


# Remove boxes: remove a run of k equal boxes, and score k squared.


def runs(boxes):
    """Each run of equal boxes, as (start, length)."""
    lengths = [len(list(group)) for _, group in groupby(boxes)]
    return list(zip(accumulate([0, *lengths]), lengths, strict=False))


def lift(boxes, run):
    """The boxes without a run."""
    return boxes[: run[0]] + boxes[run[0] + run[1] :]


BOXES = Problem(
    "remove boxes",
    [
        Rung(
            "any run",
            start=str,
            moves=runs,
            after=lift,
            points=lambda boxes, run: run[1] ** 2,
            finish=lambda boxes: None if boxes else 0,
            maximise=True,
        )
    ],
    lambda n, rng: "".join(rng.choices("RGB", k=n)),
)


def boxes_table(boxes):
    """A DP over stretches, which also counts the equal boxes that wait on the left."""

    @cache
    def gain(i, j, waiting):
        if i == j:
            return 0
        same = (k for k in range(i + 1, j) if boxes[k] == boxes[i])
        joins = [gain(i + 1, k, 0) + gain(k, j, waiting + 1) for k in same]
        return max([(waiting + 1) ** 2 + gain(i + 1, j, 0), *joins])

    return gain(0, len(boxes), 0)


def all_of_a_colour_or_split(boxes):
    """A DP over stretches: split in two, or gather every box of the first colour."""

    @cache
    def gain(row):
        if not row:
            return 0
        gather = row.count(row[0]) ** 2 + sum(map(gain, row.split(row[0])))
        return max([gather, *(gain(row[:k]) + gain(row[k:]) for k in range(1, len(row)))])

    return gain(boxes)


def commonest_colour_last(boxes):
    """Keep a commonest colour for the end, and clear each gap in the same way."""
    most = max(map(boxes.count, boxes), default=0)
    kept = {colour for colour in boxes if boxes.count(colour) == most}
    tries = (most**2 + sum(map(commonest_colour_last, boxes.split(colour))) for colour in kept)
    return max(tries, default=0)


def join_when_we_can(boxes, run):
    """Remove a run that joins two others, or holds all of its colour, whenever there is one."""
    good = [
        r
        for r in runs(boxes)
        if len(runs(lift(boxes, r))) == len(runs(boxes)) - 2 or boxes.count(boxes[r[0]]) == r[1]
    ]
    return run in good or not good


# (problem, right solver, [(kind, function, case), ...])
PUZZLES = [
    (
        BINS,
        bins_by_subsets,
        [
            ("solver", first_or_worst_fit, [5, 6, 4, 7, 11, 7]),
            ("solver", fullest_bin_each_time, [6, 2, 9, 5, 3, 12, 13, 9]),
            ("rule", open_only_when_forced, [5, 6, 5, 10, 5, 9]),
        ],
    ),
    (
        TARDY,
        best_last_job,
        [
            ("rule", modified_due_date, [(3, 13), (8, 3), (4, 9), (7, 11)]),
            ("solver", due_order_then_swaps, [(8, 13), (6, 9), (9, 5)]),
            (
                "bound",
                better_of_two_orders,
                [(1, 20), (9, 18), (2, 13), (2, 17), (3, 6), (8, 11), (2, 19)],
            ),
        ],
    ),
    (
        ASSIGN,
        assign_by_subsets,
        [
            ("solver", largest_regret_first, [[4, 4, 5], [1, 8, 6], [2, 7, 8]]),
            ("solver", cheapest_then_trade, [[3, 1, 2], [4, 4, 9], [1, 7, 4]]),
            (
                "rule",
                among_three_cheapest,
                [[4, 6, 5, 5], [9, 5, 9, 1], [8, 7, 3, 8], [3, 6, 4, 6]],
            ),
        ],
    ),
    (
        TOUR,
        held_karp,
        [
            ("solver", nearest_then_two_opt, [(8, 2), (5, 0), (5, 3), (5, 8), (6, 4)]),
            ("rule", never_the_farthest, [(4, 2), (8, 2), (7, 3), (9, 8)]),
            ("bound", nearest_unvisited_each, [(8, 6), (9, 1), (6, 1), (0, 8)]),
        ],
    ),
    (
        SETS,
        cover_first_letter,
        [
            ("rule", most_new_letters, ["dgba", "bdc", "agh"]),
            ("solver", greedy_then_prune, ["fahg", "degh", "be", "fab"]),
            ("solver", rarest_letter_first, ["hbad", "f", "ehdg", "gdaf", "bghe"]),
        ],
    ),
    (
        FROG,
        frog_table,
        [
            ("solver", gentlest_from_either_bank, (10, 1, 14, 5, 2)),
            ("rule", single_step_only_if_gentlest, (7, 16, 1, 19, 18)),
            ("rule", least_detour, (17, 9, 2, 19, 20, 6)),
        ],
    ),
    (
        ROBBER,
        rob_table,
        [
            ("solver", switch_parity_once, [11, 7, 1, 9, 4, 2, 6]),
            ("rule", compare_four_houses, [3, 11, 12, 5, 12]),
            ("bound", richer_of_each_pair, [3, 11, 3, 6, 11]),
        ],
    ),
    (
        ROD,
        rod_table,
        [
            ("rule", best_price_per_length, [2, 7, 11, 12]),
            ("solver", equal_pieces_and_a_rest, [2, 5, 6, 11, 12, 13, 14]),
            ("bound", best_rate_and_a_stub, [1, 5, 7]),
        ],
    ),
    (
        PALINDROMES,
        palindrome_table,
        [
            ("solver", longest_from_either_end, "aabcbab"),
            ("solver", longest_anywhere, "abaaaa"),
            ("rule", one_letter_or_longest, "aaaca"),
        ],
    ),
    (
        EDITS,
        edit_table,
        [
            ("solver", longer_less_common, ("ag", "ca")),
            ("rule", never_widen_the_gap, ("ctg", "tgaa")),
            ("bound", missing_pairs_of_letters, ("atgcg", "agagg")),
        ],
    ),
    (
        WRAP,
        wrap_table,
        [
            ("rule", full_or_one_short, [8, 1, 1, 2, 2, 8]),
            ("solver", fill_then_push_down, [8, 2, 5, 3, 7, 5]),
            ("bound", spare_room_of_full_lines, [1, 4, 8, 1, 1, 2, 6, 2, 4, 3, 5, 1]),
        ],
    ),
    (
        BALLOONS,
        last_balloon_table,
        [
            ("solver", smallest_inner_first, [3, 7, 8, 9]),
            ("rule", keep_the_largest, [2, 6, 7, 3]),
            ("solver", largest_goes_last, [1, 5, 8, 3]),
        ],
    ),
    (
        COLOURS,
        one_more_colour,
        [
            (
                "solver",
                most_saturated_first,
                {
                    "vertices": 7,
                    "edges": [
                        (0, 3),
                        (0, 4),
                        (0, 6),
                        (1, 2),
                        (1, 3),
                        (1, 5),
                        (2, 3),
                        (2, 4),
                        (3, 6),
                        (4, 5),
                        (5, 6),
                    ],
                },
            ),
            (
                "solver",
                largest_clique,
                {"vertices": 5, "edges": [(0, 1), (0, 2), (1, 4), (2, 3), (3, 4)]},
            ),
            ("rule", new_colour_only_if_forced, {"vertices": 4, "edges": [(0, 2), (1, 3), (2, 3)]}),
        ],
    ),
    (
        SHOP,
        undominated_clocks,
        [
            ("solver", one_clock_per_subset, [(7, 6, 3), (7, 5, 5), (3, 5, 1)]),
            ("solver", johnson_two_ways, [(2, 8, 4), (5, 6, 9)]),
            ("rule", growing_jobs_first, [(3, 9, 4), (9, 3, 6), (3, 7, 5)]),
        ],
    ),
    (
        PASSES,
        calendar_table,
        [
            ("rule", cheapest_per_day, ([2, 4, 5], [7, 8, 14])),
            ("solver", two_kinds_of_pass, ([1, 2, 4, 5, 8, 9, 15], [6, 8, 15])),
            ("bound", single_kind_less_a_ticket, ([2, 6, 7, 8, 9], [4, 9, 10])),
        ],
    ),
    (
        BOXES,
        boxes_table,
        [
            ("solver", all_of_a_colour_or_split, "RGGGRGR"),
            ("solver", commonest_colour_last, "BGGGB"),
            ("rule", join_when_we_can, "BGRBBBRG"),
        ],
    ),
]
