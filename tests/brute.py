"""Brute force for each problem, straight from its rules. Nothing here imports cardlib."""

from collections import Counter
from functools import lru_cache
from itertools import combinations, pairwise, permutations, product


def deal(hand):
    """The best runs (several if one suit has equal ones), as tuples of codes."""
    place = {"C": 0, "D": 1, "H": 2, "S": 3}
    runs = [
        (high - low, place[suit], run)
        for s, suit in enumerate("HDCS")
        for low, high in combinations(range(14), 2)
        if set(run := tuple(range(13 * s + low, 13 * s + high))) <= set(hand)
    ]
    return [run for length, suit, run in runs if (length, suit) == max(runs)[:2]]


def increasing(values, floor=None):
    """The least total taken off, or None if the floor forbids every way."""
    if not values:
        return 0
    low = min(values) - len(values) - 1 if floor is None else floor
    rows = product(*(range(low, value + 1) for value in values))
    valid = (row for row in rows if all(a < b for a, b in pairwise(row)))
    return min((sum(values) - sum(row) for row in valid), default=None)


def merge(cards):
    games = [sum(cards[:k]) + merge([sum(cards[:k]), *cards[k:]]) for k in range(2, len(cards) + 1)]
    return max([0, *games])


def most_wins(theirs, ours):
    return max(sum(a > b for a, b in zip(row, theirs)) for row in permutations(ours))


def highcard(bob):
    return most_wins(bob, set(range(1, 2 * len(bob) + 1)) - set(bob))


def cheater(adam, eve):
    def key(card):
        return "23456789TJQKA".index(card[0]), "CDSH".index(card[1])

    return most_wins(list(map(key, adam)), list(map(key, eve)))


def doudizhu_plays(hand):
    """Every play in the hand, as a sorted string."""
    held = Counter(hand)
    found = [rank * n for rank in held for n in (1, 2, 3, 4)] + ["BR"]
    for main in held:
        others = [rank for rank in held if rank != main]
        if held[main] >= 3:
            found += [main * 3 + other * n for other in others for n in (1, 2)]
        if held[main] == 4:
            found += [main * 4 + (a + b) * n for a in others for b in others for n in (1, 2)]
    for width, shortest in ((1, 5), (2, 3), (3, 2)):
        spans = [(i, j) for i, j in combinations(range(13), 2) if j - i >= shortest]
        found += ["3456789TJQKA"[i:j] * width for i, j in spans]
    return {"".join(sorted(p)) for p in found if all(p.count(c) <= held[c] for c in set(p))}


@lru_cache(maxsize=200_000)
def doudizhu(hand):
    """The fewest plays. Some play must take the first card, so try each one that does."""
    if not hand:
        return 0
    rests = (Counter(hand) - Counter(play) for play in doudizhu_plays(hand) if hand[0] in play)
    return 1 + min(doudizhu("".join(sorted(rest.elements()))) for rest in rests)
