"""Pictures and widgets for the Dou Dizhu search."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from cardlib._engine.drawing.cards import labelled, small_groups, strip
from cardlib._engine.rows import spaced
from cardlib._engine.wording import count
from cardlib.lessons.doudizhu.objections import objection
from cardlib.problems import doudizhu
from cardlib.problems.doudizhu.rules import Hand, Play, sort_hand
from cardlib.show import Board, Drawing, beside, live, row, stack, words
from cardlib.show.style import BLUE, GREY, RED, WIDTH

__all__ = ["bound_board", "gallery", "play", "reorder"]

SMALL = 0.72


def gallery(*lines: Sequence[Play]) -> Drawing:
    """Lines of example plays, each under the name that the referee gives it."""

    def example(cards: Play) -> Drawing:
        name = doudizhu.kind(cards)
        title = words(name or "✗ not a play", 16, BLUE if name else RED, bold=True)
        return stack([title, row(cards, width=54 + 34 * (len(cards) - 1)).scaled(0.85)], 3)

    return stack((beside(map(example, line), 26) for line in lines), 12)


class Game(NamedTuple):
    hand: Hand
    optimum: tuple[Play, ...]
    played: tuple[Play, ...] = ()
    picked: frozenset[int] = frozenset()
    revealed: bool = False
    refused: bool = False

    def left(self) -> Hand:
        return doudizhu.without(self.hand, "".join(self.played))

    def choice(self) -> Play:
        return "".join(self.left()[i] for i in sorted(self.picked))


def game_act(game: Game, key: str) -> Game:
    if key == "optimum":
        return game._replace(revealed=True)
    if key != "play":
        return game._replace(picked=game.picked ^ {int(key)}, refused=False)
    if not doudizhu.kind(game.choice()):
        return game._replace(refused=True)
    return game._replace(played=(*game.played, game.choice()), picked=frozenset())


def game_news(game: Game) -> str:
    used, best, kind = len(game.played), len(game.optimum), doudizhu.kind(game.choice())
    if not game.left():
        verdict = "Nobody can do better." if used == best else f"It can be done in {best}."
        return f"Done in {count(used, 'play')}. {verdict}"
    if kind:
        return f"That is a {kind}. " + live("Press “Play these cards”.")
    if game.picked:
        return objection(game.choice()) if game.refused else "Not a play yet."
    return "Pick some cards first." if game.refused else live("Click the cards of your next play.")


def game_view(game: Game) -> Drawing:
    left, room = game.left(), WIDTH - 130
    marks, keys = dict.fromkeys(game.picked, "picked"), {i: i for i in range(len(left))}
    optimum = words("hidden until you finish, or ask", colour=GREY)
    if game.revealed or not left:
        optimum = small_groups(game.optimum, room, SMALL)
    lines = [
        ("your hand", row(left, marks, keys, room)),
        (f"played: {len(game.played)}", small_groups(game.played, room, SMALL)),
        ("optimum", strip(optimum, SMALL)),
    ]
    return stack([words(game_news(game), 18, bold=True, lines=2), labelled(lines)])


def play(hand: Any) -> Board:
    """Play out a hand by clicking, and compare with the optimum."""

    def start(cards: Hand) -> Game:
        return Game(cards, doudizhu.solve(cards).plays)

    buttons = {"play": "Play these cards", "optimum": "Show the optimum"}
    return Board(doudizhu, hand, start, game_view, game_act, buttons)


class Order(NamedTuple):
    plays: tuple[Play, ...]
    settled: int = 0  # how many plays, from the first, obey the rule
    news: str = "Which play holds the lowest card? " + live("Click it, to move it to the front.")


def order_act(order: Order, key: str) -> Order:
    plays, settled, i = order.plays, order.settled, int(key)
    left = sort_hand("".join(plays[settled:]))
    if not doudizhu.uses_lowest(left, plays[i]):
        return order._replace(news=f"The lowest card left is {left[0]}, and {plays[i]} has none.")
    moved = (*plays[:settled], plays[i], *plays[settled:i], *plays[i + 1 :])
    news = "Still a legal game, and just as short. Which play must come next?"
    if settled + 1 == len(plays):
        news = f"The same {count(len(plays), 'play')}, in an order that the rule allows."
    return Order(moved, settled + 1, news)


def order_view(order: Order) -> Drawing:
    faces = spaced(order.plays)
    owners = [i for i, cards in enumerate(order.plays) for _ in f"{cards} "][: len(faces)]
    marks = {place: "good" for place, i in enumerate(owners) if i < order.settled}
    keys = {place: i for place, i in enumerate(owners) if i >= order.settled}
    progress = f"{order.settled} of {count(len(order.plays), 'play')} in place (thick borders)"
    return stack([words(order.news, 18, bold=True), row(faces, marks, keys), words(progress, 15)])


def reorder(hand: Any) -> Board:
    """Put an optimal game, given highest play first, into the order of the lowest-card rule."""

    def start(cards: Hand) -> Order:
        plays = doudizhu.solve(cards).plays
        return Order(tuple(sorted(plays, key=lambda p: -min(map(doudizhu.RANKS.index, p)))))

    return Board(doudizhu, hand, start, order_view, order_act)


def bound_view(hand: Hand) -> Drawing:
    in_straights = set("".join(doudizhu.straights(hand)))
    faces = spaced(cards for _, cards in groupby(hand, lambda card: card.replace("R", "B")))
    marks = {i: "faded" for i, face in enumerate(faces) if face in in_straights}
    counts = [hand.count(rank) for rank in set(hand)]
    triples, fours, loners = counts.count(3), counts.count(4), doudizhu.loners(hand)
    sums = (
        f"{count(loners, 'loner')} (the faded ranks fit in a straight). "
        f"{count(triples, 'triple')} and {count(fours, 'four')} "
        f"give {count(triples + 2 * fours, 'seat')}."
    )
    bound, truth = doudizhu.plays_needed(hand), doudizhu.solve(hand).answer
    verdict = f"The bound says at least {bound}. The truth is {truth}."
    return stack([row(faces, marks), words(sums), words(verdict, 18, bold=True)])


def bound_board(hand: Any) -> Board:
    """The loners and the seats of any hand, and the lower bound that they give."""
    return Board(doudizhu, hand, str, bound_view)
