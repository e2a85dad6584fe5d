"""The fewest plays for any hand, by one sweep over the ranks from 3 to A.

At each rank we choose which straights pass through it. What can happen later depends only on the
straights still open and on the shape of the cards left behind, so all the ways to reach one such
state merge into the cheapest. The table finishes what is left at the end.
"""

from collections import Counter
from functools import lru_cache, partial
from itertools import combinations_with_replacement
from typing import Any

from cardlib.problems.doudizhu.leftovers import SHAPES, Shape, finish, table
from cardlib.problems.doudizhu.rules import CHAIN, SHORTEST, Hand, Play, without

__all__ = ["layer_sizes", "moves", "rooms", "tree_sizes"]

Open = tuple[tuple[int, int], ...]  # each open straight: its width, and the ranks it still owes
Room = bytes  # the least count among the next 1, 2, 3, 4 and 5 ranks
Behind = str  # the size of each group left behind, largest first, and B for a joker: "B4211"
Layer = dict[Open, dict[Behind, int]]  # the states between two ranks, each with its least cost
Move = tuple[int, int, list[int]]  # cards left behind, straights started, the widths that ended
Path = list[tuple[Open, Move]]  # for each rank: the straights open after it, and the move

# A straight costs 3, and a rank with cards left behind costs 1. No other play touches more than
# three ranks, so a way to empty the hand in n plays never costs more than 3 n.
PLAY = 3
NO_LIMIT = 99  # more plays than any hand needs
LOOSE = (0, 1, 1, 0, -1)  # what a rank with 0, 1, 2, 3 or 4 cards left adds to `loose`
WIDTHS = [w for n in range(5) for w in combinations_with_replacement(SHORTEST, n) if sum(w) <= 4]


@lru_cache(maxsize=8192)
def moves(opened: Open, room: Room) -> dict[Open, Move]:
    """Each way through one rank, under the straights that are open after it."""
    owing = [(width, owed - 1) for width, owed in opened if owed]
    spare = room[0] - sum(width for width, _ in owing)
    found = {}
    for widths in WIDTHS:  # the straights that pass through by choice
        if (left := spare - sum(widths)) < 0:
            continue
        ending = [width for width, owed in opened if not owed]
        after, started = owing.copy(), 0
        for width in widths:
            # Never end a straight and start one as wide: joining the two would save a play.
            if width in ending:
                ending.remove(width)
                after.append((width, 0))
            else:
                after.append((width, SHORTEST[width] - 1))
                started += 1
        # Never start a straight unless the ranks ahead hold all the cards that will be owed.
        fits = (sum(w for w, n in after if n >= d) <= room[d] for d in range(1, 5))
        if not started or all(fits):
            found[tuple(sorted(after))] = left, started, ending
    return found


def leaving(cards: int, behind: Behind) -> Behind:
    """What is behind us, once we have left so many cards of one more rank."""
    return "".join(sorted(behind + str(cards), reverse=True)) if cards else behind


LEAVE = [lru_cache(SHAPES)(partial(leaving, cards)) for cards in range(5)]  # the same, remembered


def sweep(hand: Hand, budget: int = NO_LIMIT) -> list[Layer]:
    """The layers of states, less those that cost too much to finish within a budget of plays."""
    layers: list[Layer] = [{(): {aside(hand): len(aside(hand))}}]
    too_much = PLAY * budget + 1
    for room in rooms(hand):
        layer: Layer = {}
        for opened, costs in layers[-1].items():
            for after, (left, started, _) in moves(opened, room).items():
                price, leave = PLAY * started + (left > 0), LEAVE[left]
                merged = layer.setdefault(after, {})
                for behind, cost in costs.items():
                    if (total := cost + price) < too_much:
                        now = leave(behind) if left else behind
                        if now not in merged or total < merged[now]:
                            merged[now] = total
        layers.append({opened: costs for opened, costs in layer.items() if costs})
    return layers


def rooms(hand: Hand) -> list[Room]:
    """The room at each rank from 3 to A, and then none, so that every straight ends."""
    counts = bytes(map(hand.count, CHAIN)) + bytes(5)
    return [room_in(counts[i : i + 5]) for i in range(len(CHAIN) + 1)]


@lru_cache(maxsize=5**5)
def room_in(counts: bytes) -> Room:
    """A straight is no wider than the thinnest rank on its way."""
    return bytes([min(counts[:n]) for n in range(1, 6)])


def aside(hand: Hand) -> Behind:
    """Twos and jokers join no straight, so they are left behind before the sweep starts."""
    return LEAVE[hand.count("2")]("B" * (hand.count("B") + hand.count("R")))


@lru_cache(maxsize=SHAPES)
def shape_of(behind: Behind) -> Shape:
    """The shape of the cards left behind."""
    return Shape(*map(behind.count, "1234B"))


def loose(left: Shape) -> int:
    """A lower bound on the table, since no play lowers this sum by more than 1.

    Only a four can take away two small groups at once, and then the four goes too.
    """
    return left.singles + left.pairs + (left.jokers > 0) - left.fours


def played(behind: Behind, cost: int) -> int:
    """How many straights a state's cost pays for."""
    return (cost - len(behind)) // PLAY


def best_end(costs: dict[Behind, int]) -> tuple[int, Behind]:
    """The fewest plays through any state of the last layer, and that state."""
    bounds = {
        behind: max(cost / PLAY, played(behind, cost) + loose(shape_of(behind)))
        for behind, cost in costs.items()
    }
    best = NO_LIMIT, ""
    for behind in sorted(bounds, key=bounds.__getitem__):
        if bounds[behind] > best[0] - 1:  # no state from here on can do better: spare the table
            break
        best = min(best, (played(behind, costs[behind]) + table(shape_of(behind)), behind))
    return best


def best_path(hand: Hand) -> Path:
    """A way through the layers that empties the hand in the fewest plays."""
    # Any first budget gives the right answer. Big hands have many states, but need few plays.
    budget = (62 - len(hand)) // 3
    while True:
        layers = sweep(hand, budget)
        fewest, behind = best_end(layers[-1].get((), {}))
        if fewest <= budget + 1:  # a better way would be within budget, so we would have kept it
            return trace_back(hand, layers, behind)
        budget += 1


def trace_back(hand: Hand, layers: list[Layer], behind: Behind) -> Path:
    """A cheapest way to a state of the last layer, found by asking where each cost came from."""
    here: Open = ()
    cost = layers[-1][here][behind]
    path = []
    for layer, room in zip(layers[-2::-1], reversed(rooms(hand))):
        for opened, costs in layer.items():
            if move := moves(opened, room).get(here):
                left, started, _ = move
                before, paid = behind.replace(str(left), "", 1), cost - PLAY * started - (left > 0)
                if costs.get(before) == paid and LEAVE[left](before) == behind:
                    path.append((here, move))
                    here, behind, cost = opened, before, paid
                    break
    return path[::-1]


def shortcut(hand: Hand) -> Path | None:
    """A best path, if a sweep that trusts `loose` in place of the table can prove one best.

    `loose` adds up rank by rank, so states merge whatever their shape. No path beats the least
    sum of straights and `loose`; so if the table agrees with `loose` on that path, it is best.
    """
    ways: dict[Open, Any] = {(): (0, None)}  # the least sum, and (the way before, open, move)
    for room in rooms(hand):
        before, ways = ways, {}
        for opened, (so_far, way) in before.items():
            for after, move in moves(opened, room).items():
                total = so_far + LOOSE[move[0]] + move[1]
                if after not in ways or total < ways[after][0]:
                    ways[after] = total, (way, after, move)
    path, behind, way = [], aside(hand), ways[()][1]
    while way:
        way, opened, move = way
        path.append((opened, move))
        behind = LEAVE[move[0]](behind)
    return path[::-1] if table(shape_of(behind)) == loose(shape_of(behind)) else None


def chosen_path(hand: Hand) -> Path:
    """A best path. The shortcut seldom works on big hands, which are short of kickers."""
    return (shortcut(hand) if len(hand) <= 32 else None) or best_path(hand)


def straights_on(path: Path) -> list[Play]:
    """The straights along a path. Of those of one width, the oldest ends first."""
    straights = []
    firsts: dict[int, list[int]] = {1: [], 2: [], 3: []}
    for i, (opened, (_, started, ended)) in enumerate(path):
        for width in ended:
            straights.append("".join([rank * width for rank in CHAIN[firsts[width].pop(0) : i]]))
        if started:
            for width, owed in opened:
                if owed == SHORTEST[width] - 1:
                    firsts[width].append(i)
    return straights


def best_plays(hand: Hand) -> list[Play]:
    """A shortest list of plays that empties the hand."""
    straights = straights_on(chosen_path(hand))
    return straights + finish(without(hand, "".join(straights)))


# The same sweep, measured. It has 14 layers: the start, one after each rank from 3 to A, and the
# end, where no straight is open.


def layer_sizes(hand: Hand, budget: int = NO_LIMIT) -> list[int]:
    """The number of states in each layer."""
    return [sum(map(len, layer.values())) for layer in sweep(hand, budget)]


def tree_sizes(hand: Hand) -> list[int]:
    """The number of nodes in each layer if the same moves were made and no states merged."""
    layers: list[Counter[Open]] = [Counter([()])]
    for room in rooms(hand):
        layers.append(Counter())
        for opened, ways in layers[-2].items():
            layers[-1].update(dict.fromkeys(moves(opened, room), ways))
    return [layer.total() for layer in layers]
