"""Pictures and widgets for lowering a row until it increases."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from cardlib._engine.drawing.bars import MOST_CARDS, Chart, require_drawable
from cardlib._engine.drawing.shapes import number
from cardlib._engine.input.errors import InputError
from cardlib._engine.input.numbers import read_numbers
from cardlib.problems import increasing
from cardlib.problems.increasing import Values
from cardlib.show import Board, Drawing, beside, stack, words
from cardlib.show.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    LIGHT,
    PALE_BLUE,
    PALE_ORANGE,
    PAPER,
    RED,
    WIDTH,
)

__all__ = ["lifted", "lowered", "play", "skyline"]

MOST_LEVELS = 24  # any more would be too thin to click
LINE = 23  # of the table under a chart


def chart_for(old: Values, height: float = 240) -> Chart:
    """A chart with room for the old values, one step above them, and the answer below."""
    require_drawable(old)
    first = increasing.lower(old)[0]
    low, high = 0 if 2 <= first <= 5 else first - 2, max(old) + 1
    if high - low > MOST_LEVELS:
        raise InputError("these values are too far apart to draw: keep them within about 10")
    return Chart(low, high, 90, 12, min(100, (WIDTH - 100) / len(old)), height)


def bars(chart: Chart, old: Values, new: Values, table: dict[str, Sequence[int]]) -> Drawing:
    """New values as solid bars inside the dashed old ones, over rows of numbers."""
    n, bottom = len(old), chart.y(chart.low)
    drawing = Drawing(chart.x(n - 0.5), bottom + 6 + LINE * len(table))
    sparse = chart.height / (chart.high - chart.low) < 18
    for value in range(chart.low, chart.high + 1):
        chart.level(drawing, value, n, stroke=LIGHT, weight=0.6)
        if not (sparse and value % 2):
            drawing.text(chart.left - 6, chart.y(value), number(value), 15, GREY, "end")
    for i in range(n):
        chart.bar(drawing, i, chart.low, old[i], stroke=GREY, dashed=True)
        chart.bar(drawing, i, chart.low, new[i], fill=PALE_BLUE, stroke=BLUE, weight=2)
    for line, (label, values) in enumerate(table.items()):
        y, bold = bottom + 19 + LINE * line, label == "new"
        drawing.text(0, y, label, 16, GREY)
        for i, value in enumerate(values):
            drawing.text(chart.x(i), y, number(value), 17, INK if bold else GREY, "middle", bold)
    return drawing


def outline(drawing: Drawing, chart: Chart, values: Sequence[int], colour: str) -> None:
    """Draw a thick line that steps along the values."""
    corners = [(chart.x(i + s), chart.y(v)) for i, v in enumerate(values) for s in (-0.5, 0.5)]
    drawing.line(*corners, stroke=colour, weight=4.5)


def make_clickable(drawing: Drawing, chart: Chart, n: int) -> None:
    """Give each height of each column the key 'place height'. It reaches half a step each way."""
    for i in range(n):
        for value in range(chart.low + 1, chart.high + 1):
            top, name = max(0, chart.y(value + 0.5)), f"place {i}, value {number(value)}"
            chart.target(drawing, i, top, chart.y(value - 0.5), f"{i} {value}", name)


def lowered(hand: Any, sequence: Any) -> Drawing:
    """A hand, and a sequence to which it is lowered, as bars."""
    old, new = read_numbers(hand), read_numbers(sequence)
    taken = [a - b for a, b in zip(old, new)]
    return bars(chart_for(old, 170), old, new, {"old": old, "new": new, "taken off": taken})


def lifted(hand: Any, sequence: Any) -> Drawing:
    """A valid sequence that dips under the staircase, beside the same sequence lifted onto it."""
    old, new = read_numbers(hand), read_numbers(sequence)
    stairs = [increasing.choices(old, i)[-1] for i in range(len(old))]
    chart = Chart(min(*new, *stairs) - 1, max(old), 80, 12, 330 / len(old), 200)

    def panel(title: str, values: Values) -> Drawing:
        drawing = bars(chart, old, values, {"old": old, "staircase": stairs, "new": values})
        outline(drawing, chart, stairs, INK)
        score = words(f"{title}: score {increasing.verify(old, values)}", bold=True)
        return stack([score, drawing])

    return beside([panel("Before", new), panel("Lifted", tuple(map(max, new, stairs)))], 44)


class Game(NamedTuple):
    old: Values
    new: Values
    revealed: bool = False
    refused: bool = False


def game_act(game: Game, key: str) -> Game:
    if key == "optimum":
        return game._replace(revealed=True, refused=False)
    i, value = map(int, key.split())
    if value > game.old[i]:
        return game._replace(refused=True)
    return game._replace(new=(*game.new[:i], value, *game.new[i + 1 :]), refused=False)


def game_view(game: Game) -> Drawing:
    old, new, chart, best = game.old, game.new, chart_for(game.old), increasing.solve(game.old)
    faults = [i for i, (a, b) in enumerate(pairwise(new)) if a >= b]
    score = sum(old) - sum(new)
    if game.refused:
        news = "A card may not be raised above its old value."
    elif faults:
        news = f"Score {score} so far. Each ✗ marks a bar that is not below the next."
    else:
        verdict = "Nobody can do better." if score == best.answer else "A lower score is possible."
        news = f"It increases, with a score of {score}. {verdict}"
    table: dict[str, Sequence[int]] = {"old": old, "new": new}
    if game.revealed:
        table["best"] = best.sequence
        news += f" The optimum is {best.answer}."
    drawing = bars(chart, old, new, table)
    for i in faults:
        drawing.text(chart.x(i), chart.y(new[i]) + 13, "✗", 20, RED, "middle", bold=True)
    make_clickable(drawing, chart, len(old))
    return stack([words(news, 18, bold=True, lines=2), drawing], 4)


def play(hand: Any) -> Board:
    """Lower the bars by clicking, and compare with the optimum."""
    buttons = {"optimum": "Show the optimum"}
    return Board(
        increasing, hand, lambda old: Game(old, old), game_view, game_act, buttons, MOST_CARDS
    )


class Attempt(NamedTuple):
    old: Values
    new: Values  # always valid
    refused: tuple[int, int] | None = None  # a place, and the height asked for


def pushed(new: Values, place: int, value: int) -> Values:
    """Set one value, and move the others just enough to keep the row increasing."""
    before = [min(new[i], value + i - place) for i in range(place)]
    after = [max(new[i], value + i - place) for i in range(place + 1, len(new))]
    return (*before, value, *after)


def chain(old: Values, place: int, value: int) -> list[tuple[int, int]]:
    """The least heights forced from a place rightwards, up to one that its card forbids, if any."""
    forced = [(i, value + i - place) for i in range(place, len(old))]
    return next((forced[: k + 1] for k, (i, least) in enumerate(forced) if least > old[i]), [])


def attempt_start(old: Values) -> Attempt:
    """A low staircase, and the try just above the skyline that has the longest chain."""
    low = chart_for(old).low
    tries = [(i, value + 1) for i, value in enumerate(increasing.lower(old))]
    longest = max(tries, key=lambda poke: len(chain(old, *poke)))
    return Attempt(old, tuple(low + 1 + i for i in range(len(old))), longest)


def attempt_act(attempt: Attempt, key: str) -> Attempt:
    place, value = map(int, key.split())
    new = pushed(attempt.new, place, value)
    if chain(attempt.old, place, value) or new[0] <= chart_for(attempt.old).low:
        return attempt._replace(refused=(place, value))
    return Attempt(attempt.old, new)


def attempt_news(attempt: Attempt, links: list[tuple[int, int]], gap: int) -> tuple[str, str]:
    """A headline, and the reason for it."""
    if links:
        (first, value), (last, _) = links[0], links[-1]
        steps = [f"{number(least)} at place {i}" for i, least in links[1:]]
        if len(steps) > 4:
            steps = [steps[0], "…", steps[-1]]
        needs = f"That needs at least {', then '.join(steps)}. But the" if steps else "The"
        reason = f"{needs} card at place {last} is only {number(attempt.old[last])}."
        return f"Place {first} cannot be {number(value)}.", reason
    if attempt.refused:
        return "That would move a bar below the picture.", "Try a higher value."
    score = sum(attempt.old) - sum(attempt.new)
    if gap:
        reason = f"The gaps under the skyline add up to {gap}, and greedy scores {score - gap}."
        return f"Valid, with a score of {score}.", reason
    return f"You are on the skyline, with a score of {score}.", "Now try to go above it, anywhere."


def attempt_view(attempt: Attempt) -> Drawing:
    old, new, refused = attempt
    chart, greedy = chart_for(old), increasing.lower(old)
    links = chain(old, *refused) if refused else []
    table = {"place": range(len(old)), "old": old, "greedy": greedy, "new": new}
    drawing = bars(chart, old, new, dict(table))
    outline(drawing, chart, greedy, GREEN)
    for (i, a), (j, b) in pairwise(links):
        drawing.arrow((chart.x(i) + 23, chart.y(a)), (chart.x(j) - 25, chart.y(b)), RED)
    for i, least in links:
        x, y, last = chart.x(i), chart.y(least), i == links[-1][0]
        drawing.box(x - 24, y - 10, 48, 20, 10, fill=RED if last else PALE_ORANGE, stroke=RED)
        text = f"{number(least)} ✗" if last and len(number(least)) < 3 else number(least)
        drawing.text(x, y, text, 15, PAPER if last else INK, "middle", bold=True)
    make_clickable(drawing, chart, len(old))
    headline, reason = attempt_news(attempt, links, sum(greedy) - sum(new))
    return stack([words(headline, 18, bold=True), words(reason, 16, lines=2), drawing], 2)


def skyline(hand: Any) -> Board:
    """Move the bars of a valid sequence, and see what stops each from passing the greedy one."""
    return Board(increasing, hand, attempt_start, attempt_view, attempt_act, max_size=MOST_CARDS)
