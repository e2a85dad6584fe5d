"""Lower some numbers, by as little as possible in all, until they strictly increase."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from numbers import Real
from typing import Any

from cardlib._engine.input.errors import InputError
from cardlib._engine.input.numbers import read_numbers
from cardlib._engine.input.values import MAX_VALUES, items, whole
from cardlib._engine.rows import Row
from cardlib.result import Result, require
from cardlib.search import Rung

__all__ = [
    "LADDER",
    "Lowered",
    "above_left",
    "below_right",
    "choices",
    "highest",
    "lower",
    "solve",
    "verify",
]

Values = tuple[int, ...]


def lower(values: Sequence[int]) -> list[int]:
    """From the right, keep each value as high as it may stay."""
    new = list(values)
    for i in reversed(range(len(new) - 1)):
        new[i] = min(new[i], new[i + 1] - 1)
    return new


@dataclass(frozen=True, repr=False)
class Lowered(Result):
    """The least total taken off, and the new sequence."""

    answer: int
    sequence: Values
    values: Values

    def headline(self) -> str:
        return f"Take off {self.answer:,} in all."

    def rows(self) -> list[Row]:
        return [("before", self.values), ("after", self.sequence)]

    def witness(self) -> dict[str, Any]:
        return {"sequence": self.sequence}


def solve(values: str | Iterable[int], *, floor: int | None = None) -> Lowered:
    """The cheapest way to make the values increase, with none below floor (the contest's is 1)."""
    old = read_numbers(values)
    new = lower(old)
    if floor is not None and new and new[0] < whole(floor):
        raise InputError(
            f"impossible with a floor of {floor}: the first value can be at most {new[0]}"
        )
    return Lowered(sum(old) - sum(new), tuple(new), old)


def verify(values: Any, sequence: str | Sequence[int], *, floor: int | None = None) -> int:
    """The total that a new sequence takes off. Raises ValueError if it breaks a rule."""
    old = read_numbers(values)
    if isinstance(sequence, str | bytes):
        sequence = read_numbers(sequence)
    given = items(sequence, "values", MAX_VALUES)  # which may fall below the limit on digits
    require(all(isinstance(b, Real) and b % 1 == 0 for b in given), "values are whole numbers")
    sequence = [int(b) for b in given]
    require(len(old) == len(sequence), "the sequence keeps its length")
    require(all(b <= a for a, b in zip(old, sequence)), "no value may be raised")
    require(all(a < b for a, b in pairwise(sequence)), "the values must strictly increase")
    require(floor is None or all(b >= whole(floor) for b in sequence), "a value is under the floor")
    return sum(a - b for a, b in zip(old, sequence))


# The ladder. A state is the old values and the new ones chosen so far; a move is a new value.

State = tuple[Values, Values]


def choices(values: Values, i: int) -> range:
    """What place i may become, highest first: no lower than a staircase up to min(values)."""
    staircase = min(values) - (len(values) - 1 - i)
    return range(values[i], staircase - 1, -1)


def finished(state: State) -> int | None:
    """We may stop once every value is chosen, if they increase."""
    old, new = state
    return 0 if len(new) == len(old) and all(a < b for a, b in pairwise(new)) else None


def from_left(state: State) -> range:
    """The choices for the leftmost place still open."""
    old, new = state
    return choices(old, len(new)) if len(new) < len(old) else range(0)


def from_right(state: State) -> range:
    """The choices for the rightmost place still open."""
    old, new = state
    return choices(old, len(old) - 1 - len(new)) if len(new) < len(old) else range(0)


def above_left(state: State, value: int) -> bool:
    """The value must be above its left neighbour."""
    _, new = state
    return not new or value > new[-1]


def below_right(state: State, value: int) -> bool:
    """The value must be below its right neighbour."""
    _, new = state
    return not new or value < new[0]


def highest(state: State, value: int) -> bool:
    """The value is its old self, or just below its right neighbour: it could be no higher."""
    old, new = state
    return value == old[-1 - len(new)] or not below_right(state, value + 1)


EVERY_SEQUENCE = Rung(
    "every sequence",
    start=lambda values: (read_numbers(values), ()),
    moves=from_left,
    after=lambda state, value: (state[0], (*state[1], value)),
    points=lambda state, value: state[0][len(state[1])] - value,
    finish=finished,
    rows=lambda state: [("old", state[0]), ("chosen", state[1])],
)
FROM_THE_LEFT = EVERY_SEQUENCE.but("from the left", rules={"must increase": above_left})
FROM_THE_RIGHT = EVERY_SEQUENCE.but(
    "from the right",
    moves=from_right,
    after=lambda state, value: (state[0], (value, *state[1])),
    points=lambda state, value: state[0][-1 - len(state[1])] - value,
    rules={"must increase": below_right},
)
GREEDY = FROM_THE_RIGHT.with_rule("as high as it may stay", highest)
LADDER = (EVERY_SEQUENCE, FROM_THE_LEFT, FROM_THE_RIGHT, GREEDY)
