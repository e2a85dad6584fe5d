"""Change a hand by clicking its cards.

A picker is a function of the hand and of the key clicked just before, if that click is still
waiting for a second. It returns a drawing, and for each key in it the hand that a click gives.
A key with no hand waits for a second click.
"""

from collections.abc import Callable, Sequence
from typing import Any

from cardlib.cards import DECK
from cardlib.problem import Instance
from cardlib.problems import deal, doudizhu, highcard
from cardlib.result import Face
from cardlib.show.cards import card, card_width, labelled, row
from cardlib.show.drawing import Drawing, stack, words
from cardlib.show.style import GREY, WIDTH

__all__: list[str] = []

Choices = tuple[Drawing, dict[str, Any]]
Picker = Callable[[Instance, str | None], Choices]
SMALL = 0.62


def with_help(text: str, drawing: Drawing) -> Drawing:
    return stack([words(text, 15, GREY), drawing], 6)


def from_the_deck(hand: Sequence[int], waiting: str | None) -> Choices:
    """Take any of the 52 cards, or put it back."""
    lines = []
    for codes in (deal.sort_hand(range(52))[i : i + 26] for i in (0, 26)):
        marks = {i: "faded" for i, code in enumerate(codes) if code not in hand}
        faces = [deal.name(code) for code in codes]
        lines.append(row(faces, marks, dict(enumerate(codes)), WIDTH / SMALL).scaled(SMALL))
    hands = {
        str(code): [c for c in hand if c != code] if code in hand else [*hand, code]
        for code in range(52)
    }
    return with_help("Click a card to take it or to put it back.", stack(lines, 4)), hands


def by_rank(hand: str, waiting: str | None) -> Choices:
    """Add a card of any rank, or drop a card of the hand."""
    spare = doudizhu.without(doudizhu.DECK, hand)
    keys = {i: f"add {rank}" for i, rank in enumerate(doudizhu.RANKS) if rank in spare}
    gone = {i: "faded" for i in range(len(doudizhu.RANKS)) if i not in keys}
    drops = {i: f"drop {i}" for i in range(len(hand))}
    hands = {key: hand + doudizhu.RANKS[i] for i, key in keys.items()}
    hands |= {key: hand[:i] + hand[i + 1 :] for i, key in drops.items()}
    lines = [
        ("click to add", row(doudizhu.RANKS, gone, keys, 1200).scaled(SMALL)),
        ("click to drop", row(hand, None, drops, 1200).scaled(SMALL)),
    ]
    return labelled(lines, 4), hands


def up_and_down(values: Sequence[int], waiting: str | None) -> Choices:
    """Raise or lower a number card by one."""
    each, hands = card_width(values), {}
    drawing = Drawing((each + 5) * len(values), 128)
    for i, value in enumerate(values):
        drawing.place(card(value, width=each), i * (each + 5), 26)
        for sign, step, y in (("▲", 1, 0), ("▼", -1, 106)):
            drawing.place(card(sign, width=each), i * (each + 5), y, key=f"{i} {step}")
            hands[f"{i} {step}"] = [*values[:i], value + step, *values[i + 1 :]]
    scale = min(0.8, WIDTH / (drawing.width or 1))
    return with_help("Click an arrow to change a card.", drawing.scaled(scale)), hands


def swapping(lines: dict[str, Sequence[Face]], waiting: str | None) -> Choices:
    """Swap any two cards. A hand here is the list of all the rows."""
    drawn, hands = [], {}
    first = next((face for faces in lines.values() for face in faces if str(face) == waiting), None)
    for label, faces in lines.items():
        marks = {i: "picked" for i, face in enumerate(faces) if face == first}
        drawn.append((label, row(faces, marks, dict(enumerate(faces)), 1300).scaled(SMALL)))
        for face in faces if first is not None else ():
            swap = {first: face, face: first}
            hands[str(face)] = [[swap.get(f, f) for f in line] for line in lines.values()]
    return with_help("Click two cards to swap them.", labelled(drawn, 4)), hands


def bob_and_alice(bob: Sequence[int], waiting: str | None) -> Choices:
    drawing, hands = swapping({"Bob": bob, "Alice": highcard.alice_cards(bob)}, waiting)
    return drawing, {key: lines[0] for key, lines in hands.items()}


def adam_and_eve(game: tuple[Sequence[str], Sequence[str]], waiting: str | None) -> Choices:
    adam, eve = game
    rest = [card for card in DECK if card not in (*adam, *eve)]
    lines: dict[str, Sequence[Face]] = {"Adam": adam, "Eve": eve, "deck": rest[:26], "": rest[26:]}
    drawing, hands = swapping(lines, waiting)
    return drawing, {key: lines[:2] for key, lines in hands.items()}


PICKERS: dict[str, Picker] = {
    "deal": from_the_deck,
    "increasing": up_and_down,
    "merge": up_and_down,
    "highcard": bob_and_alice,
    "cheater": adam_and_eve,
    "doudizhu": by_rank,
}
