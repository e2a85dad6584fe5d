"""A puzzle: a ladder of searches, and a way to deal instances to them."""

from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any

from cardlib._engine.rows import Row
from cardlib.search import Rung
from cardlib.search.rung import PuzzleError

if TYPE_CHECKING:
    from random import Random

Instance = Any  # one case of a puzzle: whatever `random` returns and a rung's `start` accepts


def fresh(instance: Instance) -> Instance:
    """The instance, copied if the function that gets it could change it."""
    try:
        hash(tuple(instance) if type(instance) is list else instance)
    except TypeError:
        return deepcopy(instance)
    return instance.copy() if type(instance) is list else instance


@dataclass(frozen=True, eq=False, repr=False)
class Problem:
    """One puzzle. Rung 0 of its ladder gives the right answers."""

    name: str
    ladder: Sequence[Rung]
    random: Callable[[int, "Random"], Instance]  # an instance of size n, drawn with this generator
    _: KW_ONLY
    read: Callable[[Any], Instance] | None = None  # from typed text; ValueError if it is bad
    write: Callable[[Instance], str] = repr  # to text, which `read` must accept
    rows: Callable[[Instance], list[Row]] = lambda instance: []  # to cards for a picture
    solve: Callable[[Instance], Any] | None = None  # the optimum, sooner than rung 0 finds it
    shrink: Callable[[Instance], Iterable[Instance]] | None = None  # instances one step simpler
    size: Callable[[Instance], int] | None = None  # the n of an instance
    largest: int | None = None  # the greatest n that `random` can deal

    def __post_init__(self) -> None:
        ladder = tuple(self.ladder) if isinstance(self.ladder, Iterable) else ()
        if not ladder or not all(isinstance(rung, Rung) for rung in ladder):
            raise PuzzleError("the ladder must be a list of rungs, with the plain search first")
        if not callable(self.random):
            raise PuzzleError("`random` must be a function of a size and a random generator")
        object.__setattr__(self, "ladder", ladder)

    def __repr__(self) -> str:
        return f"<problem: {self.name}, with {', '.join(rung.name for rung in self.ladder)}>"
