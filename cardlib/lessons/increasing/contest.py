"""COCI 2010/11, "Razine": n, then n integers. And the usual mistakes."""

from itertools import accumulate, pairwise

from cardlib._engine.input.numbers import counted_numbers
from cardlib._engine.puzzles.contest import Contest, Mistake, format_numbers
from cardlib.problems.increasing import Values


def left_to_right(values: Values) -> int:
    return sum(max(0, value - following + 1) for value, following in pairwise(values))


def allows_equals(values: Values) -> int:
    return sum(values) - sum(accumulate(reversed(values), min))


MISTAKES = [
    Mistake("lowers the values from left to right", 2, "Tempting ideas", left_to_right),
    Mistake("lets neighbours be equal", 2, "The rules", allows_equals),
]


CONTEST = Contest(
    parse=lambda data: [tuple(counted_numbers(data)[0])],
    format=format_numbers,
    titles=["razine"],
    options=["floor"],
    mistakes=MISTAKES,
)
