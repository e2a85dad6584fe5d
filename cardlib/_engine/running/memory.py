"""Find what a function keeps between calls, by calling it again with that made fresh."""

import dis
import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from copy import copy, deepcopy
from functools import cache, partial
from math import inf
from typing import Any, NamedTuple

from cardlib._engine.running.stubs import codes_in, own_functions, reachable
from cardlib._engine.wording import Function

NUMBERS = [inf, -inf, 0]  # with which a least, a best or a count may start


class Place(NamedTuple):
    """Somewhere that outlives a call."""

    name: str
    get: Callable[[], Any]
    put: Callable[[Any], object]
    suspect: bool  # even if it does not change during the check


def default(function: Any, i: int) -> Place:
    """A default argument, counted from the last."""

    def put(value: Any) -> None:
        defaults = list(function.__defaults__)
        defaults[-i] = value
        function.__defaults__ = tuple(defaults)

    name = function.__code__.co_varnames[function.__code__.co_argcount - i]
    is_number = isinstance(function.__defaults__[-i], int | float)
    return Place(name, lambda: function.__defaults__[-i], put, not is_number)


def places(function: Function) -> Iterator[Place]:
    """The globals, defaults, outer variables and attributes of a function and its helpers."""
    own = own_functions(function)
    steps = [step for f in own for code in codes_in(f) for step in dis.get_instructions(code)]
    assigned = {step.argval for step in steps if step.opname in ("STORE_GLOBAL", "STORE_DEREF")}

    def named(table: dict[str, Any], names: Iterable[str]) -> Iterator[Place]:
        for name in names:
            get, put = partial(table.get, name), partial(table.__setitem__, name)
            yield Place(name, get, put, name in assigned)

    for f in own:
        yield from named(vars(f), list(vars(f)))
        yield from named(f.__kwdefaults__ or {}, f.__kwdefaults__ or ())
        yield from (default(f, i + 1) for i in range(len(f.__defaults__ or ())))
        for name, cell in zip(f.__code__.co_freevars, f.__closure__ or ()):
            get = partial(getattr, cell, "cell_contents")
            yield Place(name, get, partial(setattr, cell, "cell_contents"), name in assigned)
    if own:
        yield from named(own[0].__globals__, reachable(function))


def frozen(place: Place) -> bytes | None:
    """What a place holds, if that is plain data."""
    with suppress(Exception):  # such as an empty cell, or a lambda in a list
        if isinstance(value := place.get(), int | float | dict | list | set | None):
            return pickle.dumps(value)
    return None


def fresh_values(place: Place, before: bytes | None) -> list[Any]:
    """What the place might hold before any call, likeliest first; nothing if it keeps nothing."""
    changed = frozen(place) != before
    values = [pickle.loads(before)] if before and changed else []
    with suppress(ValueError):  # an empty cell
        value = place.get()
        if hasattr(value, "cache_info"):
            values.append(value.__wrapped__)
        elif isinstance(value, int | float) and (changed or place.suspect):
            values += NUMBERS
        elif isinstance(value, dict | list | set) and (changed or place.suspect):
            values.append(emptied := copy(value))
            emptied.clear()
    return values


def passes_with(fresh: list[tuple[Place, Any]], passes: Callable[[], bool]) -> bool:
    """Try the test with these values in their places, and then put back what was there."""
    with ExitStack() as undo:
        for place, value in fresh:
            undo.callback(place.put, place.get())
            place.put(cache(value) if callable(value) else deepcopy(value))
        return passes()


class Memory:
    """All that some functions could keep, as it was before a check."""

    def __init__(self, functions: Iterable[Function]) -> None:
        self.before = [(place, frozen(place)) for f in functions for place in places(f)]

    def to_blame(self, passes: Callable[[], bool]) -> list[str]:
        """The names that must be made fresh for a failed test to pass; none if that is no help."""
        options = [(place, fresh_values(place, before)) for place, before in self.before]
        for i in range(max((len(values) for _, values in options), default=0)):
            fresh = [(place, values[: i + 1][-1]) for place, values in options if values]
            if passes_with(fresh, passes):
                for one in list(fresh):
                    if passes_with(fewer := [pair for pair in fresh if pair is not one], passes):
                        fresh = fewer
                return sorted({place.name for place, _ in fresh})
        return []
