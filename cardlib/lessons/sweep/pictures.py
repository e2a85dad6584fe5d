"""Pictures and widgets for the Dou Dizhu sweep and census."""

from collections.abc import Iterator
from math import comb
from typing import Any, NamedTuple

from cardlib._engine.drawing.cards import small_groups, strip
from cardlib._engine.drawing.shapes import Point
from cardlib._engine.wording import count
from cardlib.problems import doudizhu
from cardlib.problems.doudizhu import census, sweep
from cardlib.problems.doudizhu.leftovers import table
from cardlib.problems.doudizhu.rules import CHAIN, DECK, Hand
from cardlib.show import Board, Drawing, beside, live, stack, words
from cardlib.show.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    LIGHT,
    ORANGE,
    PALE_BLUE,
    PALE_ORANGE,
    PAPER,
    WIDTH,
)

__all__ = ["census_map", "state_graph", "worst_board"]

ROWS, STEP, RADIUS = 8, 28, 12  # of the states drawn in one layer
PASTS = 3  # the most ways into a state that are spelled out


class Node(NamedTuple):
    layer: int
    opened: sweep.Open
    behind: sweep.Behind


class Swept(NamedTuple):
    hand: Hand
    layers: list[sweep.Layer]
    best: list[Node]  # the path of a shortest game
    columns: list[list[Node]]  # the states that are drawn
    chosen: Node

    def score(self, node: Node) -> int:
        """The fewest straights that reach a state."""
        return sweep.played(node.behind, self.layers[node.layer][node.opened][node.behind])

    def size(self, layer: int) -> int:
        return sum(map(len, self.layers[layer].values()))

    def ways_in(self, node: Node) -> list[tuple[int, Node, sweep.Move]]:
        """Each edge into a state, cheapest first: the score that it brings, from where, and how."""
        if not node.layer:
            return []
        room, found = sweep.rooms(self.hand)[node.layer - 1], []
        for opened, costs in self.layers[node.layer - 1].items():
            move = sweep.moves(opened, room).get(node.opened)
            if not move:
                continue
            before = node.behind.replace(str(move[0]), "", 1)
            if before in costs and sweep.leaving(move[0], before) == node.behind:
                parent = Node(node.layer - 1, opened, before)
                found.append((self.score(parent) + move[1], parent, move))
        return sorted(found)

    def past(self, node: Node, way: int = 0) -> sweep.Path:
        """A cheapest path that ends with one of the edges into a state."""
        if not node.layer:
            return []
        _, parent, move = self.ways_in(node)[way]
        return [*self.past(parent), (node.opened, move)]


def children(hand: Hand, node: Node) -> Iterator[Node]:
    for after, (left, _, _) in sweep.moves(node.opened, sweep.rooms(hand)[node.layer]).items():
        yield Node(node.layer + 1, after, sweep.leaving(left, node.behind))


def swept(hand: Hand) -> Swept:
    """Sweep a hand, and choose the states to draw: the best path, and others as room allows."""
    best = [Node(0, (), sweep.aside(hand))]
    for opened, (left, _, _) in sweep.chosen_path(hand):
        best.append(Node(len(best), opened, sweep.leaving(left, best[-1].behind)))
    held = [i for i, rank in enumerate(CHAIN) if rank in hand] or [0]
    columns = [[best[held[0]]]]
    for on_path in best[held[0] + 1 : held[-1] + 3]:  # nothing changes outside these layers
        reached = dict.fromkeys(child for node in columns[-1] for child in children(hand, node))
        drawn = list(reached)[:ROWS]
        columns.append(drawn if on_path in drawn else [*drawn[:-1], on_path])
    state = Swept(hand, sweep.sweep(hand), best, columns, columns[-1][0])
    nodes = [node for column in columns[::-1] for node in column]
    merges = (n for n in sorted(nodes, key=lambda n: n not in best) if len(state.ways_in(n)) > 1)
    return state._replace(chosen=next(merges, best[columns[-1][0].layer]))


def graph_act(state: Swept, key: str) -> Swept:
    column, place = map(int, key.split())
    return state._replace(chosen=state.columns[column][place])


def graph_picture(state: Swept) -> Drawing:
    picture = Drawing(WIDTH, 46 + ROWS * STEP)
    across = min(130, (WIDTH - 70) / (len(state.columns) - 1))
    at = {
        node: (30 + i * across, 38 + j * STEP)
        for i, column in enumerate(state.columns)
        for j, node in enumerate(column)
    }
    for column in state.columns[:-1]:
        for node in column:
            for child in filter(at.__contains__, children(state.hand, node)):
                pen: dict[str, Any] = {"stroke": INK if child == state.chosen else LIGHT}
                if node in state.best and child in state.best:
                    pen = {"stroke": GREEN, "weight": 5}
                picture.curve(at[node], at[child], **pen)
    for i, column in enumerate(state.columns):
        x, layer = at[column[0]][0], column[0].layer
        name = {0: "start", len(state.columns) - 1: "end"}.get(i) or CHAIN[layer - 1]
        picture.text(x, 10, name, 16, INK, "middle", True)
        if folded := state.size(layer) - len(column):
            more = f"+{folded}" if folded < 1000 else f"+{folded / 1000:.0f}k"
            picture.text(x, 36 + ROWS * STEP, more, 15, GREY, "middle")
        for j, node in enumerate(column):
            mark = state_mark(state.score(node), node == state.chosen)
            name = f"column {i + 1}, state {j + 1}, score {state.score(node)}"
            picture.place(mark, x - RADIUS, at[node][1] - RADIUS, key=f"{i} {j}", name=name)
    return picture


def state_mark(score: int, chosen: bool) -> Drawing:
    side = 2 * RADIUS
    radius, fill, weight = (2, PALE_ORANGE, 3) if chosen else (RADIUS, PAPER, 1.2)
    mark = Drawing(side, side).box(0, 0, side, side, radius, fill=fill, stroke=INK, weight=weight)
    return mark.text(RADIUS, RADIUS, score, 15, anchor="middle")


def past_in_words(hand: Hand, path: sweep.Path) -> str:
    """The straights of a path, with … after those still open, and the cards that it left."""
    widths = [width for width, _ in path[-1][0]] if path else []
    straights = sweep.straights_on([*path, ((), (0, 0, widths))])
    closed = len(straights) - len(widths)
    left = "".join(rank * move[0] for rank, (_, move) in zip(CHAIN, path)) + hand.lstrip(CHAIN)
    played = " ".join([*straights[:closed], *(f"{cards}…" for cards in straights[closed:])])
    return f"{played or 'no straight'}, leaving {left or 'nothing'}"


def graph_view(state: Swept) -> Drawing:
    node, nodes = state.chosen, sum(map(state.size, range(len(state.layers))))
    best = state.score(state.best[-1]) + table(sweep.shape_of(state.best[-1].behind))
    opened = ", ".join(map(str, node.opened)) or "none"
    news = f"{count(best, 'play')}, from {nodes:,} states. " + live("Click a state.")
    about = f"Open: {opened}. Shape: {tuple(sweep.shape_of(node.behind))}."
    lines = [words(news, 18, bold=True), graph_picture(state), words(about, 17, bold=True)]
    ways = state.ways_in(node)
    pasts = [
        f"{'✂ cut' if i else '✓ kept'}, score {score}: "
        + past_in_words(state.hand, state.past(node, i))
        for i, (score, _, _) in enumerate(ways[:PASTS])
    ]
    if len(ways) > PASTS:
        pasts.append(f"and {len(ways) - PASTS} more cut")
    return stack([*lines, words("\n".join(pasts) or "No choice yet.", 16, lines=PASTS + 1)], 4)


def state_graph(hand: Any) -> Board:
    """The sweep's graph for any hand. Click a state to see the pasts that merge in it."""
    return Board(doudizhu, hand, swept, graph_view, graph_act)


LEFT, COLUMN = 50, 15  # of the charts with a column for each size of hand
SHADES = {  # by the least share of the hands of one size
    "at least 1 in 5": (5, "#08306b"),
    "1 in 20": (20, BLUE),
    "1 in 1,000": (1000, "#7db8de"),
    "rarer": (2**54, PALE_BLUE),
}


def size_chart(line: float) -> Drawing:
    """Axes for 0 to 54 cards across and 0 to 12 plays up, with so many pixels to a play."""
    chart = Drawing(WIDTH, 13 * line + 62).text(0, 8, "plays", 15, GREY)
    for plays in range(0, 13, 1 if line > 18 else 4):
        chart.text(LEFT - 8, centre(0, plays, line)[1], plays, 15, GREY, "end")
    for cards in range(0, len(DECK) + 1, 6):
        chart.text(centre(cards, 0, line)[0], 13 * line + 32, cards, 15, GREY, "middle")
    return chart.text(WIDTH / 2, 13 * line + 52, "cards in the hand", 15, GREY, "middle")


def centre(cards: int, plays: float, line: float) -> Point:
    return LEFT + (cards + 0.5) * COLUMN, 20 + (12.5 - plays) * line


def census_map(rows: list[census.Row]) -> Drawing:
    """Every size of hand against every number of plays, shaded by share, with the mean."""
    line, means = 25, [0.0] * (len(DECK) + 1)
    chart = size_chart(line)
    for cards, plays, hands in rows:
        total, (x, y) = comb(len(DECK), cards), centre(cards, plays, line)
        fill = next(shade for one_in, shade in SHADES.values() if hands * one_in >= total)
        chart.box(x - COLUMN / 2, y - line / 2, COLUMN - 1, line - 1, 0, fill=fill)
        means[cards] += plays * hands / total
    points = [centre(cards, mean, line) for cards, mean in enumerate(means)]
    chart.line(*points, stroke=PAPER, weight=6).line(*points, stroke=ORANGE, weight=3)
    keys = {name: Drawing(20, 20).box(0, 0, 20, 20, 0, fill=f) for name, (_, f) in SHADES.items()}
    keys["no hand"] = Drawing(20, 20).box(0, 0, 20, 20, 0, stroke=LIGHT)
    keys["mean"] = Drawing(26, 20).line((0, 10), (26, 10), stroke=ORANGE, weight=3)
    legend = beside((beside([key, words(name, 15)], 6) for name, key in keys.items()), 18)
    return stack([chart, legend], 6, 0.5)


def worst_view(state: tuple[Hand, int]) -> Drawing:
    (hand, size), rows, line = state, census.load(), 11
    chart = size_chart(line)
    for cards, plays in {found.cards: found.plays for found in rows}.items():  # the last is worst
        bar = Drawing(COLUMN, 13 * line)
        fill, top = INK if cards == size else "#7db8de", (12.5 - plays) * line
        bar.box(1, top, COLUMN - 2, max(2, plays * line), 0, fill=fill)
        chart.place(bar, LEFT + cards * COLUMN, 20, key=cards, name=f"hands of size {cards}")
    worst, mine = doudizhu.solve(census.worst_hands()[size]), doudizhu.solve(hand).answer
    ties = sum(r.hands for r in rows if (r.cards, r.plays) == (size, worst.answer))
    harder = sum(r.hands for r in rows if r.cards == len(hand) and r.plays > mine)
    news = f"At worst, {count(size, 'card')}: {count(worst.answer, 'play')}. "
    news += live("Click a bar.")
    cards_drawn = strip(small_groups(worst.plays, WIDTH, 0.8), 0.8)
    notes = (
        f"Hands of this size that are as bad: {ties:,} of {comb(len(DECK), size):,}.\n"
        f"The typed hand of {count(len(hand), 'card')} needs {count(mine, 'play')}. "
        f"Hands of its size that need more: {harder:,}."
    )
    return stack([words(news, 18, bold=True), chart, cards_drawn, words(notes, 16, lines=3)], 6)


def worst_board(hand: Any) -> Board:
    """A worst hand of each size, laid out in its plays; and where one's own hand stands."""

    def act(state: tuple[Hand, int], key: str) -> tuple[Hand, int]:
        return state[0], int(key)

    return Board(doudizhu, hand, lambda cards: (cards, len(cards)), worst_view, act)
