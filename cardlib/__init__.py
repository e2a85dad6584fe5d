"""Six card puzzles with exact solvers, and `Problem` for a puzzle of your own."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from cardlib._engine.input.errors import InputError, InputNotice
from cardlib.problem import Problem
from cardlib.problems import NAMES
from cardlib.search.rung import PuzzleError

if TYPE_CHECKING:
    from cardlib.problems import cheater, deal, doudizhu, highcard, increasing, merge

__all__ = [
    "InputError",
    "InputNotice",
    "Problem",
    "PuzzleError",
    "cheater",
    "deal",
    "doudizhu",
    "highcard",
    "increasing",
    "merge",
]


def __getattr__(name: str) -> ModuleType:
    """Import a problem on first use, so that the command line starts quickly."""
    if name in NAMES:
        return import_module(f"cardlib.problems.{name}")
    raise AttributeError(f"module 'cardlib' has no attribute {name!r}")
