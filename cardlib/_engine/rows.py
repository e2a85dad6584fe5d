"""Rows of cards and plans: what a result or a report shows, as data and as text."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeGuard

from cardlib._engine.wording import brief

Face = str | int  # a card ("QH"), a Dou Dizhu rank ("Q"), a number card (7), GAP, or a word
Row = tuple[str, Sequence[Face]]  # a label, and the cards beside it

GAP = ""
MOST_PRINTED = 80  # cards in one row of text
MOST_ROWS = 8  # of a value that has no picture of its own


def spaced(groups: Iterable[Iterable[Face]]) -> list[Face]:
    """Groups of cards in one row, with a gap between them."""
    return [face for group in groups for face in (GAP, *group)][1:]


def plain_rows(value: object, name: str = "case") -> list[Row]:
    """Any value as rows of numbers and words, each labelled as Python would reach it."""

    def face(item: object) -> Face:
        return item if type(item) is int else brief(item)

    def is_row(part: object) -> TypeGuard[Sequence[object]]:
        return isinstance(part, list | tuple)

    if isinstance(value, Mapping):
        parts = {f"{name}[{brief(key)}]": part for key, part in value.items()}
    elif fields := getattr(value, "_fields", None):
        parts = {f"{name}.{field}": getattr(value, field) for field in fields}
    elif is_row(value) and any(map(is_row, value)):
        lengths = {len(part) if type(part) is tuple else 0 for part in value}
        records = len(value) > 2 and lengths in ({2}, {3})  # such as intervals, or edges
        parts = {name: value} if records else {f"{name}[{i}]": p for i, p in enumerate(value)}
    else:
        parts = {name: value}
    rows: list[Row] = [(label, [*map(face, p if is_row(p) else [p])]) for label, p in parts.items()]
    return rows if len(rows) <= MOST_ROWS else [*rows[: MOST_ROWS - 1], ("and so on", ())]


def rows_text(rows: Sequence[Row]) -> list[str]:
    """Rows of cards as lines of text. Rows of equal length line up in columns."""
    cells = [[str(face) or "|" for face in faces[:MOST_PRINTED]] for _, faces in rows]
    aligned = len({len(faces) for _, faces in rows}) == 1
    width = max((len(cell) for row in cells for cell in row), default=0) if aligned else 0
    margin = max((len(label) for label, _ in rows), default=0)
    return [
        f"  {label:<{margin}}  {' '.join(cell.rjust(width) for cell in row)}".rstrip()
        + (f" ... and {len(faces) - len(row):,} more" if len(faces) > len(row) else "")
        for (label, faces), row in zip(rows, cells)
    ]


class Turn(NamedTuple):
    """One move of a plan, as it is shown."""

    move: Sequence[Face] | str  # its cards, or its label
    points: str = ""
    mark: str | None = None  # as for a card


class Played(NamedTuple):
    """A plan, as it is shown."""

    label: str
    turns: Sequence[Turn]
    note: str = ""
    drawing: Any = None  # of the case with this plan, if its puzzle has `draw`

    def __str__(self) -> str:
        def text(turn: Turn) -> str:
            move = turn.move if isinstance(turn.move, str) else " ".join(map(str, turn.move))
            move = f"[{move}]" if turn.mark == "picked" else move
            return f"{move} ({turn.points})" if turn.points else move

        moves = ", ".join(text(turn) for turn in self.turns if turn.move != "") or "no moves"
        return f"  {self.label}: {moves}" + (f"; {self.note}" if self.note else "")


class Told(ABC):
    """Some news, with cards and plans to back it up. It prints as text."""

    @abstractmethod
    def headline(self) -> str:
        """The news, in a sentence or a few lines."""

    @abstractmethod
    def rows(self) -> list[Row]:
        """The cards that back it up."""

    def played(self) -> Sequence[Played]:
        """Any plans to show under the cards."""
        return ()

    def picture(self) -> Any:
        """A drawing to show in place of the cards, if there is one."""
        return None

    def __repr__(self) -> str:
        return "\n".join([self.headline(), *rows_text(self.rows()), *map(str, self.played())])
