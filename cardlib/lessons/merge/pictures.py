"""Pictures and widgets for merging cards from the left."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple

from cardlib._engine.drawing.bars import MOST_CARDS, Chart, require_drawable
from cardlib._engine.drawing.cards import labelled
from cardlib._engine.drawing.shapes import number
from cardlib._engine.input.numbers import read_numbers
from cardlib.problems import merge
from cardlib.problems.merge import Cards
from cardlib.show import Board, Drawing, live, row, stack, words
from cardlib.show.style import BLUE, GREY, INK, LIGHT, PALE_BLUE, PALE_GREY, PAPER, WIDTH

__all__ = ["cut_board", "game", "play"]

LEFT, RIGHT = 100, 110  # the room for labels on each side of the columns


def total(terms: Sequence[int]) -> str:
    """A sum written out, such as '3 − 1 = 2'."""
    if len(terms) < 2:
        return number(sum(terms))
    rest = (f"− {-term}" if term < 0 else f"+ {term}" for term in terms[1:])
    return f"{number(terms[0])} {' '.join(rest)} = {number(sum(terms))}"


def game(hand: Any, merges: Iterable[int]) -> Drawing:
    """The row of cards after each move of a game."""
    cards, merges = read_numbers(hand), list(merges)
    score = merge.verify(cards, merges)
    lines = [("start", row(cards))]
    for k in merges:
        cards = merge.merged(cards, k)
        lines.append((f"merge {k}", row(cards, {0: "picked"})))
    picture = labelled([(label, line.scaled(0.7)) for label, line in lines])
    return stack([picture, words(f"Score: {number(score)}", 18, bold=True)])


class Game(NamedTuple):
    hand: Cards
    cards: Cards
    scored: tuple[int, ...] = ()
    stopped: bool = False


def game_start(hand: Cards) -> Game:
    require_drawable(hand)
    return Game(hand, hand)


def game_act(state: Game, key: str) -> Game:
    if key == "stop":
        return state._replace(stopped=True)
    cards = merge.merged(state.cards, int(key))
    return Game(state.hand, cards, (*state.scored, cards[0]))


def game_view(state: Game) -> Drawing:
    news = live("Click a card in the lower row, to merge it with all on its left.")
    room = WIDTH - 100
    keys = {i: i + 1 for i in range(1, len(state.cards))}
    if state.stopped or not keys:
        score, best, keys = sum(state.scored), merge.solve(state.hand).answer, {}
        verdict = "Nobody can do better." if score == best else f"The optimum is {best}."
        news = f"You scored {number(score)}. {verdict}"
    lines = [
        ("dealt", row(state.hand, width=room).scaled(0.7)),
        ("now", row(state.cards, {0: "picked"} if state.scored else {}, keys, room)),
        ("score", words(total(state.scored), 18, width=room)),
    ]
    return stack([words(news, 18, bold=True), labelled(lines)])


def play(hand: Any) -> Board:
    """Merge cards by clicking, and compare with the optimum."""
    return Board(merge, hand, game_start, game_view, game_act, {"stop": "Stop here"}, MOST_CARDS)


class Choice(NamedTuple):
    cards: Cards
    points: frozenset[int]  # the cut points chosen


def prefix_plot(chart: Chart, sums: Sequence[int], points: Collection[int], term: str) -> Drawing:
    """A bar for each prefix sum, solid and ticked if it is chosen. Each cut point is a key."""
    drawing = Drawing(chart.x(len(sums) - 0.5), chart.top + chart.height + 46)
    drawing.text(0, chart.y(0), "prefix sum", 16, GREY)
    drawing.text(0, drawing.height - 12, term, 16, GREY)
    for i, value in enumerate(sums):
        k, x = i + 1, chart.x(i)
        chosen, ink = k in points, INK if i else GREY
        if chosen:
            fill, edge, label = BLUE, BLUE, f"{k} ✓"
        elif i:
            fill, edge, label = PAPER, GREY, f"{k}"
        else:
            fill, edge, label = PALE_GREY, LIGHT, "never"
        chart.bar(drawing, i, 0, value, fill=fill, stroke=edge)
        y = chart.y(value) + (11 if value < 0 else -11)
        drawing.text(x, y, number(value), 16, ink, "middle", chosen)
        drawing.text(x, drawing.height - 12, label, 16, ink, "middle", chosen)
        if i:
            name = f"{term} {k}, prefix sum {number(value)}" + (", chosen" if chosen else "")
            chart.target(drawing, i, 0, drawing.height, k, name)
    chart.level(drawing, 0, len(sums), weight=1.5)
    return drawing


def piles(chart: Chart, cards: Cards, points: Collection[int]) -> Drawing:
    """The game played move by move, with each pile as wide as the cards that went into it."""
    n, used = len(cards), 1
    step = min(30, 210 / n)
    drawing = Drawing(chart.x(n - 0.5) + RIGHT, step * (len(points) + 1))
    for line, point in enumerate([1, *sorted(points)]):
        y, k = step * (line + 0.5), point - used + 1
        cards, used = merge.merged(cards, k), point
        drawing.text(0, y, f"merge {k}" if line else "start", 16, GREY)
        for i, value in enumerate(cards):
            last, pile = used - 1 + i, bool(line) and not i
            left, right = chart.x(last - 0.45 if i else -0.45), chart.x(last + 0.45)
            fill, edge = (PALE_BLUE, BLUE) if pile else (PAPER, GREY)
            drawing.box(left, y - step / 2 + 1.5, right - left, step - 3, fill=fill, stroke=edge)
            drawing.text(chart.x(last), y, number(value), 16, INK, "middle", pile)
        if line:
            drawing.text(chart.x(n - 0.5) + 6, y, f"gives {number(cards[0])}", 15)
    return drawing


def audit(sums: Sequence[int], points: Collection[int]) -> str:
    """How far the game is from the bound, and why."""
    bound = sum(value for value in sums[1:] if value > 0)
    skipped = sum(v for k, v in enumerate(sums[1:], start=2) if v > 0 and k not in points)
    lost = -sum(sums[k - 1] for k in points if sums[k - 1] < 0)
    if not skipped and not lost:
        return f"The bound is {bound}, and this game meets it. Nobody can do better."
    return f"The bound is {bound}. This game skips {skipped} in gains, and takes {lost} in losses."


def choice_view(choice: Choice, bound: bool, term: str = "cut point") -> Drawing:
    cards, points = choice
    sums, column = list(accumulate(cards)), min(84, (WIDTH - LEFT - RIGHT) / len(cards))
    chart = Chart(min(0, *sums), max(0, *sums), LEFT, 22, column, 110)
    score = total([sums[k - 1] for k in sorted(points)])
    news = audit(sums, points) if bound else live(f"Click a bar, to add or remove its {term}.")
    news = news if len(cards) > 1 else f"A single card has no {term}."
    text = [words(f"Score: {score}", 18, bold=True), words(news, 16)]
    return stack([*text, prefix_plot(chart, sums, points, term), piles(chart, cards, points)], 3)


def cut_board(
    hand: Any, points: Collection[int] = (), bound: bool = False, term: str = "cut point"
) -> Board:
    """Choose cut points on the prefix sums, and see their game. Each hand opens on these points.

    The term is what the picture calls such a point.
    """

    def start(cards: Cards) -> Choice:
        require_drawable(cards)
        return Choice(cards, frozenset(k for k in points if 2 <= k <= len(cards)))

    def act(choice: Choice, key: str) -> Choice:
        return choice._replace(points=choice.points ^ {int(key)})

    view = partial(choice_view, bound=bound, term=term)
    return Board(merge, hand, start, view, act, max_size=MOST_CARDS)
