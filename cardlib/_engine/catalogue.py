"""Find the lessons, and what they bring, by their folders in `cardlib/lessons/`."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from cardlib._engine.input.errors import InputError, quote
from cardlib.problem import Problem
from cardlib.problems import NAMES

if TYPE_CHECKING:
    from cardlib._engine.puzzles.contest import Contest
    from cardlib._engine.puzzles.puzzle import Puzzle

LESSONS = "cardlib.lessons"
AnyPuzzle = Problem | ModuleType | str  # a puzzle of one's own; or one of ours, by module or name


class Lesson(NamedTuple):
    """A lesson's notebook, and what the site's front page says of it."""

    notebook: str  # its file in notebooks/, without .ipynb
    about: str = ""  # what the learner will write or do
    core: bool = False  # is it on the shortest route through the course?
    label: str = ""  # if it is not: its part in the course, such as "warm-up"
    exercises: str = ""  # its name for `Exercises`, if that is not the folder's


def all_lessons() -> dict[str, Lesson]:
    """The lessons under the names of their folders, in the order of their notebooks."""
    from pkgutil import iter_modules  # `cardlib solve` starts sooner without it

    folders = [found.name for found in iter_modules(import_module(LESSONS).__path__) if found.ispkg]
    lessons = {folder: import_module(f"{LESSONS}.{folder}").LESSON for folder in folders}
    return dict(sorted(lessons.items(), key=lambda item: item[1].notebook))


def has_part(folder: str, name: str) -> bool:
    """Does a lesson's folder hold this module?"""
    return find_spec(f"{LESSONS}.{folder}.{name}") is not None


def part(folder: str, name: str) -> ModuleType:
    """One module of a lesson's folder."""
    return import_module(f"{LESSONS}.{folder}.{name}")


def contest_of(name: str) -> "Contest":
    """The contest of one of our puzzles."""
    contest: Contest = part(name, "contest").CONTEST
    return contest


def our_name(name: str) -> str:
    """Our name for a problem, from its contest's, in any case or spacing. Others stay as given."""
    key = "".join(filter(str.isalnum, name.lower()))
    if key in NAMES:
        return key
    return next((ours for ours in NAMES if key in contest_of(ours).titles), name)


def puzzle_of(problem: AnyPuzzle) -> "Puzzle":
    """The puzzle, with all that is known about it."""
    from cardlib._engine.puzzles.puzzle import Puzzle, from_problem  # not for `cardlib solve`

    if isinstance(problem, Problem):
        return problem if isinstance(problem, Puzzle) else from_problem(problem)
    name = our_name(problem) if isinstance(problem, str) else problem
    if isinstance(problem, ModuleType):
        name = problem.__name__.removeprefix("cardlib.problems.")
    if not isinstance(name, str) or name not in NAMES:
        known = ", ".join(NAMES)
        raise InputError(f"unknown problem {quote(name)}: expected a Problem, or one of {known}")
    puzzle: Puzzle = part(name, "puzzle").PUZZLE
    return puzzle
