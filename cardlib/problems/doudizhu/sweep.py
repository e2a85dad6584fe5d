"""The fewest plays for any hand, by one sweep over the ranks from 3 to A.

At each rank we choose which straights pass through it. What can happen later depends only on the
straights still open and on the shape of the cards left behind, so all the ways to reach one such
state merge into the cheapest. The table finishes what is left at the end.
"""

from collections import Counter
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement
from typing import NamedTuple

from cardlib.problems.doudizhu.leftovers import KINDS, SHAPES, Shape, finish, table
from cardlib.problems.doudizhu.rules import CHAIN, SHORTEST, Hand, Play, without

__all__ = ["Edge", "Graph", "State", "best_plays", "graph", "layer_sizes", "tree_sizes"]

Open = tuple[tuple[int, int], ...]  # each open straight: its width, and the ranks it still owes
Room = bytes  # the least count among the next 1, 2, 3, 4 and 5 ranks
Tally = int  # a shape with one hexadecimal digit for each kind, so that shapes add as numbers
Layer = dict[Open, dict[Tally, int]]  # the states between two ranks, each with its least cost
Move = tuple[Tally, int, list[int]]  # the group left behind, the cost, the widths that just ended
Path = list[tuple[Open, Tally, list[int]]]  # after each rank: the state, the widths that ended

# A straight costs 3, and a rank with cards left behind costs 1. No other play touches more than
# three ranks, so a way to empty the hand in n plays never costs more than 3 n.
PLAY = 3
NO_LIMIT = 99  # more plays than any hand has cards
GROUP = (0, 0x1, 0x10, 0x100, 0x1000)  # the tally of one rank with 0, 1, 2, 3 or 4 cards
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
        if not started or all(sum(w for w, n in after if n >= d) <= room[d] for d in range(1, 5)):
            found[tuple(sorted(after))] = GROUP[left], PLAY * started + (left > 0), ending
    return found


def sweep(first: Layer, rooms: list[Room], budget: int = NO_LIMIT) -> list[Layer]:
    """The layers of states, less those that cost too much to finish within a budget of plays."""
    layers = [first]
    too_dear = PLAY * budget + 1
    for room in rooms:
        layer: Layer = {}
        for opened, costs in layers[-1].items():
            for after, (group, price, _) in moves(opened, room).items() if costs else ():
                merged = layer.setdefault(after, {})
                for tally, cost in costs.items():
                    if cost + price < merged.get(tally + group, too_dear):
                        merged[tally + group] = cost + price
        layers.append(layer)
    return layers


def rooms_of(hand: Hand) -> list[Room]:
    """The room at each rank from 3 to A, and then none, so that every straight ends."""
    counts = bytes(map(hand.count, CHAIN)) + bytes(5)
    return [room_in(counts[i : i + 5]) for i in range(len(CHAIN) + 1)]


@lru_cache(maxsize=5**5)
def room_in(counts: bytes) -> Room:
    """A straight is no wider than the thinnest rank on its way."""
    return bytes(accumulate(counts, min))


def first_layer(hand: Hand) -> Layer:
    """Twos and jokers join no straight, so they are left behind before the sweep starts."""
    twos, jokers = hand.count("2"), hand.count("B") + hand.count("R")
    return {(): {GROUP[twos] + 0x10000 * jokers: (twos > 0) + jokers}}


@lru_cache(maxsize=SHAPES)
def unpack(tally: Tally) -> Shape:
    """The shape that a tally stands for."""
    return Shape(*[tally >> 4 * kind & 15 for kind in KINDS])


@lru_cache(maxsize=SHAPES)
def least_extra(tally: Tally) -> int:
    """A lower bound on what the cards left behind will cost, beyond the 1 a rank already paid."""
    singles, pairs, _, fours, jokers = left = unpack(tally)
    # No play lowers this sum by more than 1: a four that takes two kickers goes with them.
    loose = singles + pairs + (jokers > 0) - fours
    return max(0, PLAY * loose - sum(left))


def best_end(costs: dict[Tally, int]) -> tuple[int, Tally]:
    """The fewest plays through any state of the last layer, and that state."""
    fewest, best = NO_LIMIT, 0
    for bound, tally in sorted([(cost + least_extra(t), t) for t, cost in costs.items()]):
        if bound > PLAY * (fewest - 1):  # no state from here on can do better: spare the table
            break
        left = unpack(tally)
        plays = (costs[tally] - sum(left)) // PLAY + table(left)
        if plays < fewest:
            fewest, best = plays, tally
    return fewest, best


def best_path(hand: Hand) -> Path:
    """A way through the layers that empties the hand in the fewest plays."""
    rooms = rooms_of(hand)
    # Any first budget gives the right answer. Big hands have many states, but need few plays.
    budget = (62 - len(hand)) // 3
    while True:
        layers = sweep(first_layer(hand), rooms, budget)
        fewest, tally = best_end(layers[-1].get((), {}))
        if fewest <= budget + 1:  # a better way would be within budget, so we would have kept it
            return trace_back(layers, rooms, tally)
        budget += 1


def trace_back(layers: list[Layer], rooms: list[Room], tally: Tally) -> Path:
    """A cheapest way to a state of the last layer, found by asking where each cost came from."""
    here: Open = ()
    cost = layers[-1][here][tally]
    path = []
    for layer, room in zip(layers[-2::-1], reversed(rooms)):
        for opened, costs in layer.items():
            if costs and (move := moves(opened, room).get(here)):
                group, price, ended = move
                if costs.get(tally - group) == cost - price:
                    path.append((here, tally, ended))
                    here, tally, cost = opened, tally - group, cost - price
                    break
    return path[::-1]


def straights_on(path: Path) -> list[Play]:
    """The straights along a path. Of those of one width, the oldest ends first."""
    straights = []
    firsts: dict[int, list[int]] = {1: [], 2: [], 3: []}
    for i, (opened, _, ended) in enumerate(path):
        for width in ended:
            straights.append("".join([rank * width for rank in CHAIN[firsts[width].pop(0) : i]]))
        for width, owed in opened:
            if owed == SHORTEST[width] - 1:
                firsts[width].append(i)
    return straights


def best_plays(hand: Hand) -> list[Play]:
    """A shortest list of plays that empties the hand."""
    straights = straights_on(best_path(hand))
    return straights + finish(without(hand, "".join(straights)))


# The same sweep, laid open to be drawn and measured. It has 14 layers: the start, one after each
# rank from 3 to A, and the end, where no straight is open.


class State(NamedTuple):
    """A node of the sweep's graph."""

    layer: int
    opened: Open
    left: Shape


class Edge(NamedTuple):
    """One way through a rank."""

    before: State
    after: State
    started: int  # how many straights start at this rank


class Graph(NamedTuple):
    """The sweep of one hand."""

    layers: list[dict[State, int]]  # each state, with the fewest straights that reach it
    edges: list[Edge]
    path: list[State]  # a state in each layer: the way that `best_plays` takes


def graph(hand: Hand, budget: int = NO_LIMIT) -> Graph:
    """The states and edges of a sweep, and the best path (which a small budget may cut)."""
    rooms = rooms_of(hand)
    swept = sweep(first_layer(hand), rooms, budget)
    layers = [
        {
            State(i, opened, unpack(tally)): (cost - sum(unpack(tally))) // PLAY
            for opened, costs in layer.items()
            for tally, cost in costs.items()
        }
        for i, layer in enumerate(swept)
    ]
    edges = [
        Edge(State(i, opened, unpack(t)), State(i + 1, after, unpack(t + group)), price // PLAY)
        for i, room in enumerate(rooms)
        for opened, costs in swept[i].items()
        for after, (group, price, _) in moves(opened, room).items()
        for t, cost in costs.items()
        if cost + price <= PLAY * budget
    ]
    path = [State(i, opened, unpack(t)) for i, (opened, t, _) in enumerate(best_path(hand), 1)]
    return Graph(layers, edges, [*layers[0], *path])


def layer_sizes(hand: Hand, budget: int = NO_LIMIT) -> list[int]:
    """The number of states in each layer."""
    layers = sweep(first_layer(hand), rooms_of(hand), budget)
    return [sum(map(len, layer.values())) for layer in layers]


def tree_sizes(hand: Hand) -> list[int]:
    """The number of nodes in each layer if the same moves were made and no states merged."""
    layers: list[Counter[Open]] = [Counter([()])]
    for room in rooms_of(hand):
        layers.append(Counter())
        for opened, ways in layers[-2].items():
            layers[-1].update(dict.fromkeys(moves(opened, room), ways))
    return [layer.total() for layer in layers]
