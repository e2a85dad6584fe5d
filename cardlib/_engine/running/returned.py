"""Take what a learner's function returned. Each raises TypeError with what was wanted."""

from numbers import Integral, Real
from typing import Any


def an_integer(value: Any) -> int:
    """Python's or NumPy's, as an int."""
    if type(value) is not int and (isinstance(value, bool) or not isinstance(value, Integral)):
        raise TypeError("an int")
    return int(value)


def a_number(value: Any) -> Any:
    """Anything that can be compared as a number."""
    if type(value) is int:
        return value
    if isinstance(value, bool) or not isinstance(value, Real) or value != value:
        raise TypeError("a number")
    return value.item() if hasattr(value, "item") else value


def a_truth(value: Any) -> bool:
    """True or False: Python's or NumPy's, or as 1 or 0."""
    if getattr(value, "ndim", 0) or value not in (True, False):
        raise TypeError("True or False")
    return bool(value)


def a_plan(value: Any) -> list[Any]:
    """A list of moves."""
    if not isinstance(value, list | tuple):
        raise TypeError("a list of moves")
    return list(value)


def a_measure(value: Any) -> int:
    """A number that cannot fall for ever."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 0:
        raise TypeError("a whole number from 0 up")
    return int(value)
