"""Pictures and widgets for the Dou Dizhu leftovers."""

from collections.abc import Callable, Iterable, Mapping
from itertools import product
from operator import mul
from random import Random
from typing import Any, NamedTuple

from cardlib._engine.drawing.cards import labelled, small_groups, strip
from cardlib._engine.drawing.pager import MORE, Pager, TableLine
from cardlib._engine.wording import count
from cardlib.lessons.doudizhu.puzzle import CONTEST_SIZE
from cardlib.problems import doudizhu
from cardlib.problems.doudizhu.leftovers import SIZE, Shape, finish, groups, shape, steps, table
from cardlib.problems.doudizhu.rules import Hand, Play, sort_hand
from cardlib.show import Board, Drawing, beside, live, stack, words
from cardlib.show.style import GREY, INK, LIGHT, PALE_BLUE, PALE_GREEN, PAPER, WIDTH

__all__ = ["failure_map", "rename", "walk"]

SMALL = 0.72
ROOM = WIDTH - 130  # for a row of cards beside its label


def piles(parts: Iterable[str]) -> Drawing:
    """Small cards with a gap between the parts, on a strip whose height never changes."""
    return strip(small_groups(parts, ROOM, SMALL), SMALL)


def grouped(hand: Hand) -> list[str]:
    """The groups of a hand, in the order in which a shape counts them."""
    return [rank * size for ranks, size in zip(groups(hand), SIZE) for rank in ranks]


def in_words(hand: Hand) -> str:
    """'Shape (1, 0, 2, 0, 0): 1 single, 2 triples.'"""
    counts = shape(hand)
    parts = [count(n, kind[:-1]) for n, kind in zip(counts, Shape._fields) if n]
    return f"Shape {tuple(counts)}: {', '.join(parts) or 'no cards'}."


class Twin(NamedTuple):
    hand: Hand
    seed: int = 1

    def renamed(self, cards: str) -> str:
        ranks = doudizhu.RANKS[:13]
        names = "".join(Random(self.seed).sample(ranks, len(ranks)))
        return cards.translate(str.maketrans(ranks, names))


def twin_view(twin: Twin) -> Drawing:
    parts, game = grouped(twin.hand), finish(twin.hand)
    lines = [
        ("your hand", piles(parts)),
        ("renamed", piles(map(twin.renamed, parts))),
        ("your plays", piles(game)),
        ("renamed", piles(map(twin.renamed, game))),
    ]
    news = f"Without straights, both hands need {count(len(game), 'play')}."
    title = words(in_words(twin.hand), 18, bold=True)
    verdict = words(news, 18, bold=True)
    return stack([title, labelled(lines[:2], 4), verdict, labelled(lines[2:], 4)])


def rename(hand: Any) -> Board:
    """Rename the ranks of a hand, and see its shortest game without straights survive."""

    def act(twin: Twin, key: str) -> Twin:
        return twin._replace(seed=twin.seed + 1)

    return Board(doudizhu, hand, Twin, twin_view, act, {"rename": "Rename the ranks"})


COLUMNS = {"play": 10, "kind": 140, "splits": 345, "shape left": 545, "1 + table": 720}
PAGER = Pager(COLUMNS, 6, bold_first=True)


class Option(NamedTuple):
    play: Play
    splits: list[str]
    left: Shape


class Walk(NamedTuple):
    hand: Hand
    played: tuple[Play, ...] = ()
    page: int = 0

    def left(self) -> Hand:
        return doudizhu.without(self.hand, "".join(self.played))


def options(hand: Hand) -> list[Option]:
    """One real play for each step from the hand's shape, the best first."""
    found = []
    for step, left in steps(shape(hand)):
        ranks = groups(hand)
        main, *kickers = parts = [ranks[kind].pop(0) * n for n, kind in step.takes]
        wholes = [part[0] * hand.count(part[0]) for part in parts]
        splits = [whole for whole in wholes if whole not in parts]
        found.append(Option(main + sort_hand("".join(kickers)), splits, left))
    return sorted(found, key=lambda option: (table(option.left), len(option.splits)))


def walk_act(state: Walk, key: str) -> Walk:
    if key == MORE:
        return state._replace(page=PAGER.after(state.page, len(options(state.left()))))
    return Walk(state.hand, (*state.played, key))


def walk_news(state: Walk) -> str:
    used, best = len(state.played), table(shape(state.hand))
    to_go = table(shape(state.left()))
    lost = f" The table could do it in {best}." if used + to_go > best else ""
    if to_go:
        return f"{used} played, and the table says {to_go} more.{lost or live(' Click a line.')}"
    with_straights = doudizhu.solve(state.hand).answer
    if with_straights < best:
        return f"Done in {count(used, 'play')}.{lost} Straights would make it {with_straights}."
    return f"Done in {count(used, 'play')}.{lost or ' Nobody can do better.'}"


def option_line(option: Option, best: int) -> TableLine:
    rest = table(option.left)
    cells = [option.play, doudizhu.kind(option.play), " ".join(option.splits), tuple(option.left)]
    if 1 + rest == best:
        return TableLine([*cells, f"1 + {rest} = {best} ★"], option.play, PALE_GREEN)
    return TableLine([*cells, f"1 + {rest} = {1 + rest}"], option.play, PAPER)


def menu(hand: Hand, page: int) -> Drawing:
    """A page of the steps from a hand, to click on."""
    every = options(hand)
    places = PAGER.places(page, len(every))
    lines = [option_line(every[i], table(shape(hand))) for i in places]
    note = f"Steps {places.start + 1} to {places.stop} of {len(every)}."
    return PAGER.draw(lines, len(every), note)


def walk_view(state: Walk) -> Drawing:
    left = state.left()
    cards = labelled([("played", piles(state.played)), ("your hand", piles(grouped(left)))], 4)
    news = words(walk_news(state), 18, bold=True)
    return stack([news, cards, words(in_words(left)), menu(left, state.page)], 6)


def walk(hand: Any) -> Board:
    """Empty a hand without straights, seeing what the table says of every step."""
    return Board(doudizhu, hand, Walk, walk_view, walk_act)


Finish = Callable[[Shape], int]

SINGLES, PAIRS, TRIPLES, FOURS = 7, 4, 5, 4  # how many values of each the map shows
SQUARE = 20
SHADES = {0: PAPER, 1: PALE_BLUE, 10: "#9ccbea"}  # by the fewest hands


def square(hands: int = 0, greedy_wrong: bool = False, patch_wrong: bool = False) -> Drawing:
    """One shape on the map: shaded by the hands that land there, and marked if a rule fails."""
    fill = SHADES[max(least for least in SHADES if least <= hands)]
    drawing = Drawing(SQUARE, SQUARE)
    drawing.box(0, 0, SQUARE, SQUARE, 0, fill=fill, stroke=LIGHT, weight=1)
    if greedy_wrong or patch_wrong:
        drawing.dot(SQUARE / 2, SQUARE / 2, 5.5, fill=INK if patch_wrong else PAPER, stroke=INK)
    return drawing


def map_legend() -> Drawing:
    marks = {"greedy wrong": square(0, True), "patch wrong too": square(0, True, True)}
    marks |= {"1 to 9 hands landed": square(1), "10 or more": square(10)}
    return beside((beside([mark, words(text, 15)], 6) for text, mark in marks.items()), 22)


def failure_map(greedy: Finish, patched: Finish, landed: Mapping[Shape, int]) -> Drawing:
    """The small shapes without jokers: where two rules miss the table, and where hands land."""
    left, top, across, down = 112, 24, SINGLES * SQUARE + 12, PAIRS * SQUARE + 10
    chart = Drawing(left + TRIPLES * across, top + FOURS * down + 12)
    for counts in product(range(SINGLES), range(PAIRS), range(TRIPLES), range(FOURS)):
        if sum(map(mul, counts, SIZE)) <= CONTEST_SIZE:
            here = Shape(*counts)
            wrong = [rule(here) != table(here) for rule in (greedy, patched)]
            x = left + here.triples * across + here.singles * SQUARE
            y = top + here.fours * down + here.pairs * SQUARE
            chart.place(square(landed.get(here, 0), *wrong), x, y)
    bottom = top + FOURS * down + 2
    for triples in range(TRIPLES):
        x = left + triples * across
        chart.text(x + SINGLES * SQUARE / 2, 10, count(triples, "triple"), 16, INK, "middle", True)
        for singles in range(SINGLES):
            chart.text(x + (singles + 0.5) * SQUARE, bottom, singles, 15, GREY, "middle")
    for fours in range(FOURS):
        y = top + fours * down
        chart.text(0, y + PAIRS * SQUARE / 2, count(fours, "four"), 16, bold=True)
        for pairs in range(PAIRS):
            chart.text(left - 6, y + (pairs + 0.5) * SQUARE, pairs, 15, GREY, "end")
    chart.text(left - 6, 10, "pairs ↓", 15, GREY, "end")
    chart.text(left - 6, bottom, "singles →", 15, GREY, "end")
    return stack([chart, map_legend()], 8, 0.5)
