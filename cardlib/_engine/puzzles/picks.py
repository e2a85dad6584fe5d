"""Ways to change a hand by clicking cards, as data for a widget to draw."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from cardlib._engine.rows import Face
from cardlib.problem import Instance


class Pick(NamedTuple):
    """A card on offer."""

    face: Face
    key: str | None = None  # None if it cannot be clicked
    gives: Any = None  # the hand after the click; None if that waits for a second click
    mark: str | None = None


class Offer(NamedTuple):
    """A line of help, and labelled rows of cards."""

    help: str
    rows: Sequence[tuple[str, Sequence[Pick]]]


Picker = Callable[[Instance, str | None], Offer]  # gets the hand, and the key that is waiting


def up_and_down(values: Sequence[int], waiting: str | None) -> Offer:
    """Raise or lower a number card by one."""

    def arrows(sign: str, step: int) -> list[Pick]:
        return [
            Pick(sign, f"{i} {step}", [*values[:i], value + step, *values[i + 1 :]])
            for i, value in enumerate(values)
        ]

    rows = [arrows("▲", 1), [Pick(value) for value in values], arrows("▼", -1)]
    return Offer("Click an arrow to change a card.", [("", row) for row in rows])


def swapping(
    lines: Mapping[str, Sequence[Face]],
    waiting: str | None,
    hand: Callable[[list[list[Face]]], Any],
) -> Offer:
    """Swap any two cards. `hand` gets all the rows after the swap."""
    first = next((face for faces in lines.values() for face in faces if str(face) == waiting), None)

    def pick(face: Face) -> Pick:
        if first is None:
            return Pick(face, str(face))
        swap = {first: face, face: first}
        swapped = [[swap.get(f, f) for f in line] for line in lines.values()]
        return Pick(face, str(face), hand(swapped), "picked" if face == first else None)

    rows = [(label, [pick(face) for face in faces]) for label, faces in lines.items()]
    return Offer("Click two cards to swap them.", rows)
