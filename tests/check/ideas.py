"""Plausible wrong ideas, each marked with a hand that proves it wrong.

They were written by models that had not seen the checker's hands, and they measure the checker.
"""

from importlib import import_module
from pathlib import Path
from typing import NamedTuple


class Idea(NamedTuple):
    kind: str
    puzzle: str
    function: object
    hand: object

    def __repr__(self):
        return f"{self.puzzle}-{self.kind}-{self.function.__name__}"


IDEAS = []


def marker(kind):
    def with_hand(hand):
        def mark(function):
            IDEAS.append(Idea(kind, function.__module__.split(".")[-2], function, hand))
            return function

        return mark

    return with_hand


solver, rule, bound = map(marker, ["solver", "rule", "bound"])


def every_idea():
    """The ideas in the lessons' folders, each of which is named after its puzzle."""
    for path in sorted(Path(__file__).parents[1].glob("lessons/*/wrong_ideas.py")):
        import_module(f"tests.lessons.{path.parent.name}.wrong_ideas")
    return IDEAS
