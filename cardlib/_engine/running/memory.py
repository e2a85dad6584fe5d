"""Find what a function keeps between calls, by calling it again with that made fresh."""

import dis
import inspect
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from copy import copy, deepcopy
from functools import cache, partial
from math import inf
from typing import Any, NamedTuple

from cardlib._engine.running.stubs import codes_in, own_functions, reachable
from cardlib._engine.wording import Function

NUMBERS = [inf, -inf, 0]  # with which a least, a best or a count may start
STORES, ADDING = ("STORE_GLOBAL", "STORE_DEREF", "STORE_ATTR"), ("add", "append", "setdefault")


class Place(NamedTuple):
    """Somewhere that outlives a call."""

    name: str
    get: Callable[[], Any]
    put: Callable[[Any], object]


def default(function: Any, i: int) -> Place:
    """A default argument, counted from the last."""

    def put(value: Any) -> None:
        defaults = list(function.__defaults__)
        defaults[-i] = value
        function.__defaults__ = tuple(defaults)

    name = function.__code__.co_varnames[function.__code__.co_argcount - i]
    return Place(name, lambda: function.__defaults__[-i], put)


def named(table: dict[str, Any]) -> list[Place]:
    return [Place(n, partial(table.get, n), partial(table.__setitem__, n)) for n in table]


def places(function: Function) -> Iterator[Place]:
    """The globals, defaults, outer variables and attributes of a function and its helpers."""
    own = own_functions(function)
    if inspect.ismethod(function):
        yield from named(getattr(function.__self__, "__dict__", {}))
    for f in own:
        yield from named(vars(f))
        yield from named(f.__kwdefaults__ or {})
        yield from (default(f, i + 1) for i in range(len(f.__defaults__ or ())))
        for name, cell in zip(f.__code__.co_freevars, f.__closure__ or ()):
            get = partial(getattr, cell, "cell_contents")
            yield Place(name, get, partial(setattr, cell, "cell_contents"))
    if own:
        used = reachable(function)
        yield from (place for place in named(own[0].__globals__) if place.name in used)


def pickled(place: Place) -> bytes | None:
    """What a place holds, if that is plain data."""
    with suppress(Exception):  # such as an empty cell, or a lambda in a list
        if isinstance(value := place.get(), int | float | dict | list | set | None):
            return pickle.dumps(value)
    return None


def held(place: Place) -> Any:
    with suppress(ValueError):  # an empty cell
        return place.get()


def written(function: Function) -> tuple[set[str], bool]:
    """The outer names that a function assigns to; and does it ever add to a container?"""
    codes = [code for f in own_functions(function) for code in codes_in(f)]
    steps = [step for code in codes for step in dis.get_instructions(code)]
    names = {step.argval for step in steps if step.opname in STORES}
    adds = any(step.opname == "STORE_SUBSCR" for step in steps)
    adds |= any(name in ADDING for code in codes for name in code.co_names)
    return names, adds


def passes_with(fresh: list[tuple[Place, Any]], passes: Callable[[], bool]) -> bool:
    """Try the test with these values in their places, and then put back what was there."""
    with ExitStack() as undo:
        for place, value in fresh:
            undo.callback(place.put, place.get())
            place.put(cache(value) if callable(value) else deepcopy(value))
        return passes()


def needed(fresh: list[tuple[Place, Any]], passes: Callable[[], bool]) -> list[str]:
    """The names that must have these values for the test to pass; none if it fails even so."""
    if not fresh or not passes_with(fresh, passes):
        return []
    for one in list(fresh):
        if passes_with(fewer := [pair for pair in fresh if pair is not one], passes):
            fresh = fewer
    return sorted({place.name for place, _ in fresh})


class Memory:
    """All that some functions could keep, as it was before a check."""

    def __init__(self, functions: Sequence[Function]) -> None:
        self.functions = functions
        self.before = [(place, pickled(place)) for f in functions for place in places(f)]

    def changed(self) -> list[tuple[Place, Any]]:
        """The places that hold something else now, with what they held."""
        return [(p, pickle.loads(was)) for p, was in self.before if was and pickled(p) != was]

    def restore(self) -> None:
        """Undo what a call that was cut off may have left half done."""
        for place, value in self.changed():
            place.put(value)

    def kept(self, passes: Callable[[], bool]) -> list[str]:
        """What must be put back as it was, or be an empty cache, for a failed test to pass."""
        caches = [
            (p, held(p).__wrapped__) for p, _ in self.before if hasattr(held(p), "cache_info")
        ]
        return needed(self.changed() + caches, passes)

    def suspected(self, passes: Callable[[], bool]) -> list[str]:
        """The same, but with likely starting values: a call before the check may have left some."""
        writes = [*map(written, self.functions)]
        numbers, emptied = [], []
        for place, _ in self.before:
            value = held(place)
            if isinstance(value, int | float) and any(place.name in names for names, _ in writes):
                numbers.append(place)
            elif isinstance(value, dict | list | set) and any(adds for _, adds in writes):
                emptied.append((place, empty := copy(value)))
                empty.clear()
        tries: list[list[tuple[Place, Any]]] = []
        tries += [[(place, start) for place in numbers] for start in NUMBERS if numbers]
        tries += [[one] for one in emptied] + [emptied]
        return next(filter(None, (needed(fresh, passes) for fresh in tries)), [])
