"""Pictures and widgets for the Card Game Cheater."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cardlib._engine.drawing.cards import CARD_WIDTH
from cardlib._engine.wording import count
from cardlib.cards import Card
from cardlib.lessons.pairing import MOST, Step, beats, exchange, lane, lay, middle
from cardlib.problems import cheater
from cardlib.problems.cheater import CARD_OF, Cards, Game, strength
from cardlib.search import search
from cardlib.show import Board, Drawing, beside, card, stack, words
from cardlib.show.style import BLUE, GREY, INK, LIGHT, PALE_BLUE, PAPER

__all__ = ["exchange_board", "pointers", "reduction", "staircase"]

BEST, WORST, SACRIFICE = "best", "worst", "sacrifice"
BUTTONS = {BEST: "Best on best", WORST: "Worst on worst", SACRIFICE: "Sacrifice"}
ENDS = {BEST: (-1, -1), WORST: (0, 0), SACRIFICE: (-1, 0)}  # of his cards left, and of hers


def in_order(cards: Sequence[Card]) -> Cards:
    return tuple(sorted(cards, key=strength))


def reduction(hand: Any) -> Drawing:
    """Both hands in one sorted line, over their strengths and their numbers from 1."""
    adam, eve = cheater.read(hand)
    line = in_order(adam + eve)
    drawing = Drawing(110 + 66 * len(line), 226)
    for label, y in (("held by", 12), ("card", 66), ("strength", 126), ("number", 186)):
        drawing.text(96, y, label, colour=GREY, anchor="end")
    for i, face in enumerate(line):
        x, mark = 110 + 66 * i, "picked" if face in adam else None
        drawing.text(x + CARD_WIDTH / 2, 12, "Adam" if mark else "Eve", 16, anchor="middle")
        drawing.text(x + CARD_WIDTH / 2, 126, strength(face), 19, anchor="middle")
        drawing.place(card(face, mark), x, 28).place(card(i + 1, mark), x, 148)
    return drawing


def greedy_steps(game: Game) -> list[Step]:
    """The one path of the top rung."""
    steps, state = [], cheater.GREEDY.start(game)
    clues = {
        1: "Her best card left beats his best: case 1.",
        2: "Her worst card left beats his worst: case 2.",
        3: "No card left beats his best: case 3, the sacrifice.",
    }
    for pair in search(cheater.GREEDY, game).path:
        his, hers = (CARD_OF[value] for value in pair)
        steps.append(Step(game[0].index(his), hers, clues[cheater.case(state)]))
        state = cheater.GREEDY.after(state, pair)
    return steps


def exchange_board(hand: Any) -> Board:
    """Turn any row of Eve's into the two-ended one, pair by pair."""
    return exchange(cheater, hand, greedy_steps)


class Ends(NamedTuple):
    adam: Cards  # both hands are sorted
    eve: Cards
    pairs: tuple[tuple[Card, Card], ...] = ()  # his card and hers
    news: str = "Compare the cards at the pointers. Which move is proved safe?"

    def left(self) -> Game:
        used = {face for pair in self.pairs for face in pair}
        adam, eve = (tuple(c for c in hand if c not in used) for hand in (self.adam, self.eve))
        return adam, eve

    def score(self) -> int:
        return sum(beats(hers, his) for his, hers in self.pairs)

    def reachable(self) -> int:
        return self.score() + cheater.solve(*self.left()).answer


def ends_act(ends: Ends, key: str) -> Ends:
    adam, eve = ends.left()
    if not adam:
        return ends
    his, hers = adam[ENDS[key][0]], eve[ENDS[key][1]]
    end = 0 if key == WORST else -1  # where the claim for this move looks
    wins = beats(eve[end], adam[end])
    fact = f"{eve[end]} {'beats' if wins else 'loses to'} {adam[end]}"
    after = ends._replace(pairs=(*ends.pairs, (his, hers)))
    if len(adam) == 1:
        return after._replace(news=f"Only one pair was left, so there was no choice. {fact}.")
    if wins != (key == SACRIFICE):
        if key == SACRIFICE:
            fact += f", so nothing beats {his}, and {hers} is sacrificed"
        return after._replace(news=f"Safe. {fact}.")
    harm = after.reachable() < ends.reachable()
    cost = "It would lose a point." if harm else "On this hand it would lose no point."
    return ends._replace(news=f"No claim proves that move safe, since {fact}. {cost}")


def ends_view(ends: Ends) -> Drawing:
    def side(name: str, hand: Cards, left: Cards, down: bool) -> list[Drawing]:
        """A sorted hand, and the pointers to both ends of what is left of it."""
        labels = (
            {left[0]: "worst", left[-1]: "best"} if len(left) > 1 else dict.fromkeys(left, "both")
        )
        marks = {i: "faded" for i, face in enumerate(hand) if face not in left}
        arrows = Drawing(0, 40)
        for face, label in labels.items():
            marks[hand.index(face)], x = "picked", middle(hand.index(face))
            arrows.text(x, 9 if down else 31, label, 16, BLUE, "middle", bold=True)
            arrows.arrow((x, 20), (x, 38 if down else 2), BLUE)
        cards = lane(name, hand, marks)
        return [arrows, cards] if down else [cards, arrows]

    adam, eve = ends.left()
    links = Drawing(0, 44)
    for his, hers in ends.pairs:
        won = beats(hers, his)
        top, bottom = (middle(ends.adam.index(his)), 0), (middle(ends.eve.index(hers)), 44)
        ink, weight = (INK, 3) if won else (GREY, 1.5)
        links.line(top, bottom, stroke=ink, weight=weight, dashed=not won)
    tally = f"{count(ends.score(), 'point')} from {count(len(ends.pairs), 'pair')}"
    tally += " so far." if adam else ", and that is the optimum."
    cards = [*side("Adam", ends.adam, adam, True), links, *side("Eve", ends.eve, eve, False)]
    key = words(f"{tally} Solid lines are wins, and dashed lines are losses.", 16)
    return stack([words(ends.news, 17, bold=True, lines=2), *cards, key], 2)


def pointers(hand: Any) -> Board:
    """Decide each step of the two-ended rule. Only a move that a claim covers is made."""

    def start(game: Game) -> Ends:
        lay(cheater, game)  # refuses empty hands
        return Ends(in_order(game[0]), in_order(game[1]))

    return Board(cheater, hand, start, ends_view, ends_act, BUTTONS, MOST)


def grid(title: str, adam: Cards, eve: Cards, reply: dict[Card, Card]) -> Drawing:
    """A square for each pair: shaded if Eve wins it, and with a dot if she takes that win."""
    n, cell = len(adam), 36
    drawing = Drawing(44 + cell * n, cell * n + 26)
    for i, (his, hers) in enumerate(zip(adam, eve)):
        drawing.text(44 + cell * (i + 0.5), cell * n + 14, his, 15, anchor="middle")
        drawing.text(36, cell * (n - i - 0.5), hers, 15, anchor="end")
    squares = [(beats(e, a), i, j) for i, a in enumerate(adam) for j, e in enumerate(eve)]
    for won, i, j in sorted(squares):  # the shaded ones last, so that their edges show
        x, y = 44 + cell * i, cell * (n - 1 - j)
        fill, edge = (PALE_BLUE, BLUE) if won else (PAPER, LIGHT)
        drawing.box(x, y, cell, cell, 0, fill=fill, stroke=edge, weight=2 if won else 0.7)
        if won and reply[adam[i]] == eve[j]:
            drawing.dot(x + cell / 2, y + cell / 2, 9, fill=INK)
    return stack([words(title, 18, bold=True), drawing], 6)


def staircase_view(game: Game) -> Drawing:
    table, best = lay(cheater, game), cheater.solve(*game)
    reply = dict(zip(game[0], best.plan))
    grids = [
        grid("As dealt", *game, reply),
        grid("Sorted", in_order(game[0]), in_order(game[1]), reply),
    ]
    note = (
        "Rows: Eve's cards. Columns: Adam's. Shaded: her card wins. "
        f"Dots: a largest matching, {best.answer} of {len(table.ours)}."
    )
    return stack([beside(grids, 60), words(note, 16)])


def staircase(hand: Any) -> Board:
    """Who beats whom, as dealt and with both hands sorted."""
    return Board(cheater, hand, lambda game: game, staircase_view, max_size=9)
