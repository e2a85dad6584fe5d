"""One row of cards laid against another, and the swap: shared by the two pairing lessons."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import ModuleType
from typing import Any, NamedTuple

from cardlib._engine.catalogue import puzzle_of
from cardlib._engine.drawing.cards import CARD_HEIGHT, CARD_WIDTH
from cardlib._engine.input.errors import InputError
from cardlib._engine.rows import Face
from cardlib.problem import Instance
from cardlib.problems import cheater
from cardlib.result import mark
from cardlib.show import Board, Drawing, beside, card, live, stack, words
from cardlib.show.style import BLUE, GREEN, GREY, WIDTH
from cardlib.show.swapping import trail_view

__all__ = ["before_and_after", "play", "swap_picture"]

LEFT, STEP = 70, 62  # pixels: the room for a name, and for each card
MOST = (WIDTH - LEFT) // STEP  # cards in a row


def beats(ours: Face, theirs: Face) -> bool:
    """Does our number card, or playing card, win?"""
    high, low = (cheater.strength(c) if isinstance(c, str) else c for c in (ours, theirs))
    return high > low


class Table(NamedTuple):
    """Their row, which is fixed, and ours opposite it."""

    names: tuple[str, str]
    theirs: tuple[Face, ...]
    ours: tuple[Face, ...]

    def won(self) -> list[bool]:
        return list(map(beats, self.ours, self.theirs))

    def score(self) -> int:
        return sum(self.won())

    def swap(self, i: int, j: int) -> "Table":
        ours = list(self.ours)
        ours[i], ours[j] = ours[j], ours[i]
        return self._replace(ours=tuple(ours))


def lay(problem: ModuleType, hand: Any) -> Table:
    """Both hands on the table, as the problem lists them."""
    spec = puzzle_of(problem)
    (them, theirs), (us, ours) = spec.rows(spec.read(hand) if spec.read else hand)
    if not theirs:
        raise InputError("each player needs at least one card")
    return Table((them, us), tuple(theirs), tuple(ours))


def middle(place: int) -> float:
    """How far from the left the middle of a card is."""
    return LEFT + STEP * place + CARD_WIDTH / 2


def lane(
    name: str, faces: Sequence[Face], marks: Mapping[int, str], keys: Iterable[int] = ()
) -> Drawing:
    """A name and a row of cards. The places among the keys can be clicked."""
    drawing, clickable = Drawing(LEFT + STEP * len(faces), CARD_HEIGHT), set(keys)
    drawing.text(LEFT - 12, CARD_HEIGHT / 2, name, colour=GREY, anchor="end")
    for i, face in enumerate(faces):
        key, said = i if i in clickable else None, f"{name}'s {face}"
        drawing.place(card(face, marks.get(i)), LEFT + STEP * i, key=key, name=said)
    return drawing


def table_view(
    table: Table, ours: Mapping[int, str], theirs: Mapping[int, str], keys: Iterable[int] = ()
) -> Drawing:
    """The two rows with their marks, and under each pair whether we won it."""
    results = Drawing(0, 22)
    for i, won in enumerate(table.won()):
        results.text(middle(i), 11, mark(won), 17, GREEN if won else GREY, "middle", won)
    them, us = table.names
    return stack([lane(them, table.theirs, theirs), lane(us, table.ours, ours, keys), results], 6)


def side_by_side(before: Table, after: Table, picked: Iterable[int] = ()) -> Drawing:
    marks = dict.fromkeys(picked, "picked")

    def scored(table: Table) -> Drawing:
        title = Drawing(0, 24).text(LEFT, 12, f"score {table.score()}", 18, bold=True)
        return stack([title, table_view(table, marks, {})], 4)

    arrow = Drawing(40, 10).arrow((0, 5), (40, 5), BLUE, 3)
    whole = beside([scored(before), arrow, scored(after)], 10, 0.5)
    return whole.scaled(min(1, WIDTH / whole.width))


def before_and_after(problem: ModuleType, hand: Any) -> Drawing:
    """The cards as they come, and the same cards in a best pairing."""
    table = lay(problem, hand)
    return side_by_side(table, table._replace(ours=problem.solve(hand).plan))


def swap_picture(
    problem: ModuleType, hand: Any, i: int, j: int, plan: Sequence[Face] = ()
) -> Drawing:
    """A pairing, before and after our cards in places i and j change places."""
    table = lay(problem, hand)
    table = table._replace(ours=tuple(plan or table.ours))
    return side_by_side(table, table.swap(i, j), (i, j))


class Game(NamedTuple):
    """A table whose cards are swapped by clicking one and then another."""

    table: Table
    best: tuple[Face, ...] = ()
    picked: int | None = None

    def click(self, place: int) -> "Game":
        if self.picked is None:
            return self._replace(picked=place)
        return self._replace(table=self.table.swap(self.picked, place), picked=None)

    def view(self) -> Drawing:
        marks = {} if self.picked is None else {self.picked: "picked"}
        return table_view(self.table, marks, {}, range(len(self.table.ours)))


def play(problem: ModuleType, hand: Any) -> Board:
    """Rearrange our row by swaps, until it scores the optimum."""

    def start(cards: Instance) -> Game:
        return Game(lay(problem, cards), problem.solve(cards).plan)

    def act(game: Game, key: str) -> Game:
        if key == "optimum":
            return Game(game.table._replace(ours=game.best), game.best)
        return game.click(int(key))

    def view(game: Game) -> Drawing:
        table = game.table
        done = table.score() == table._replace(ours=game.best).score()
        news = f"Score: {table.score()} of {len(table.ours)}. "
        news += "Nobody can do better." if done else f"{table.names[1]} can do better."
        tip = words(live(f"Click two of {table.names[1]}'s cards to swap them."), 16, GREY)
        return stack([words(news, 18, bold=True), game.view(), tip])

    return Board(problem, hand, start, view, act, {"optimum": "Show the optimum"}, MOST)


class Step(NamedTuple):
    """One choice of a greedy rule: our card for a place, and a clue to finding it."""

    place: int
    card: Face
    clue: str


class Exchange(NamedTuple):
    game: Game
    steps: Sequence[Step]
    trail: tuple[int, ...] = ()  # the score before the first step and after each; empty till then
    news: str = live(
        "Click two cards to swap them. Build any pairing, then press “Start the proof”."
    )

    def done(self) -> int:
        return max(0, len(self.trail) - 1)


def exchange_act(state: Exchange, key: str) -> Exchange:
    table, steps, trail = state.game.table, state.steps, state.trail
    if key == "start":
        news = "The proof starts from your pairing."
        return state if trail else Exchange(Game(table), steps, (table.score(),), news)
    if not trail:
        return state._replace(game=state.game.click(int(key)))
    step, place = steps[state.done()], int(key)
    if table.ours[place] != step.card:
        return state._replace(news=f"Not {table.ours[place]}. {step.clue}")
    after = table.swap(step.place, place)
    here, there = (after.won()[i] - table.won()[i] for i in (step.place, place))
    change = {-1: "loses a win", 0: "keeps its result", 1: "gains a win"}
    news = (
        f"{step.card} was already in place."
        if place == step.place
        else f"Swapped. The pair with {table.theirs[step.place]} {change[here]}, "
        f"and the pair with {table.theirs[place]} {change[there]}."
    )
    return Exchange(Game(after), steps, (*trail, after.score()), news)


def exchange_view(state: Exchange) -> Drawing:
    table, done = state.game.table, state.done()
    settled = {step.place: "faded" for step in state.steps[:done]}
    ahead = [step.place for step in state.steps[done:]]
    if not state.trail:
        task = "Each step will swap one greedy card into place. Can the score fall?"
        cards = state.game.view()
    elif ahead:
        task = live(f"Click the card that the greedy rule puts opposite {table.theirs[ahead[0]]}.")
        cards = table_view(table, settled, settled | {ahead[0]: "picked"}, ahead)
    else:
        task = f"This is the greedy pairing. It scores {table.score()}; yours, {state.trail[0]}."
        cards = table_view(table, {}, {})
    trail = trail_view(state.trail or [table.score()])
    return stack([words(state.news, 17, lines=1), words(task, 18, bold=True), cards, trail], 6)


def exchange(problem: ModuleType, hand: Any, steps: Callable[[Instance], Sequence[Step]]) -> Board:
    """Build any pairing, and then turn it into the greedy one, a swap for each step."""

    def start(cards: Instance) -> Exchange:
        return Exchange(Game(lay(problem, cards)), steps(cards))

    buttons = {"start": "Start the proof"}
    return Board(problem, hand, start, exchange_view, exchange_act, buttons, MOST)
