"""The puzzles, one module each."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from cardlib.reading import InputError

if TYPE_CHECKING:
    from cardlib.problem import Problem

__all__: list[str] = []

NAMES = ("deal", "increasing", "merge", "highcard", "cheater", "doudizhu")


def find(problem: str | ModuleType) -> "Problem":
    """The description of a problem, given its module or its name."""
    if isinstance(problem, str) and problem in NAMES:
        problem = import_module(f"{__name__}.{problem}")
    found: Problem | None = getattr(problem, "PROBLEM", None)
    if found is None:
        raise InputError(f"unknown problem {problem!r}: expected one of {', '.join(NAMES)}")
    return found
