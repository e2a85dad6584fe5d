"""Luogu P6625: n, then n integers."""

from cardlib._engine.input.numbers import counted_numbers
from cardlib._engine.puzzles.contest import Contest, format_numbers

CONTEST = Contest(
    parse=lambda data: [tuple(counted_numbers(data)[0])],
    format=lambda cases: format_numbers(cases, " "),
    titles=["p6625"],
)
