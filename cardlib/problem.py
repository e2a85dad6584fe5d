"""A puzzle: a ladder of searches, and a way to deal instances to them."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy, deepcopy
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any

from cardlib._engine.rows import Row
from cardlib.search import Rung
from cardlib.search.rung import Move, PuzzleError

if TYPE_CHECKING:
    from random import Random

Instance = Any  # one case of a puzzle: whatever `random` returns and a rung's `start` accepts


def fresh(instance: Instance) -> Instance:
    """The instance, copied if the function that gets it could change it."""
    if hasattr(instance, "__dict__") and not isinstance(instance, Iterable):  # a plain object
        rows = {k: fresh(v) for k, v in vars(instance).items() if isinstance(v, list | dict | set)}
        vars(other := copy(instance)).update(rows)
        return other
    try:
        hash(tuple(instance) if type(instance) is list else instance)
    except TypeError:
        return deepcopy(instance)
    return instance.copy() if type(instance) is list else instance


@dataclass(frozen=True, eq=False, repr=False)
class Problem:
    """One puzzle. Rung 0 of its ladder gives the right answers.

    name: what reports call it.
    ladder: a list of rungs that prune more and more, with the plain search first.
    random(n, rng): an instance of size n, drawn with the generator rng.
    read(text): the instance that was typed into a widget. It raises ValueError if that is bad.
    write(instance): text that `read` accepts.
    rows(instance): [(label, cards)], for a picture.
    solve(instance): the optimum, sooner than rung 0 finds it.
    shrink(instance): instances that are one step simpler.
    size(instance): its n.
    largest: the greatest n that `random` can deal.
    cases: instances that every check tries, such as a famous counterexample.
    impossible: what a solver answers when there is no plan, such as -1 or None.
    draw(instance, plan): a Drawing, for things that are not cards. The plan is a list of moves
        from the start. It may be unfinished, or empty.
    """

    name: str
    ladder: Sequence[Rung]
    random: Callable[[int, "Random"], Instance]
    _: KW_ONLY
    read: Callable[[Any], Instance] | None = None
    write: Callable[[Instance], str] = repr
    rows: Callable[[Instance], list[Row]] = lambda instance: []
    solve: Callable[[Instance], Any] | None = None
    shrink: Callable[[Instance], Iterable[Instance]] | None = None
    size: Callable[[Instance], int] | None = None
    largest: int | None = None
    cases: Sequence[Instance] = ()
    impossible: Any = ...  # not given: every instance must have a plan
    draw: Callable[[Instance, list[Move]], Any] | None = None

    def __post_init__(self) -> None:
        ladder = tuple(self.ladder) if isinstance(self.ladder, Iterable) else ()
        if not ladder or not all(isinstance(rung, Rung) for rung in ladder):
            raise PuzzleError("the ladder must be a list of rungs, with the plain search first")
        if not callable(self.random):
            raise PuzzleError("`random` must be a function of a size and a random generator")
        if isinstance(self.cases, str | dict) or not isinstance(self.cases, Iterable):
            raise PuzzleError("`cases` must be a list of instances, even if there is only one")
        object.__setattr__(self, "ladder", ladder)
        object.__setattr__(self, "cases", tuple(self.cases))

    def __repr__(self) -> str:
        return f"<problem: {self.name}, with {', '.join(rung.name for rung in self.ladder)}>"
