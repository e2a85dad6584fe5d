"""Bring an answer, however it was typed, into the form of an example."""

from collections.abc import Mapping, Set
from typing import Any

from cardlib._engine.describe import brief
from cardlib._engine.input.errors import InputError
from cardlib._engine.input.numbers import read_numbers
from cardlib._engine.input.values import MAX_VALUES, items, whole


class WrongForm(Exception):
    """The answer is not of the form that was asked for."""


def formed(example: Any, answer: Any) -> Any:
    """The answer in the example's form, or WrongForm."""
    try:
        return in_form(example, answer)
    except InputError as error:
        raise WrongForm(error) from None


def has_blank(answer: Any) -> bool:
    """Is the answer, or one of its parts, still `...`?"""
    parts = answer.values() if isinstance(answer, dict) else answer
    return answer is ... or (
        isinstance(answer, list | tuple | set | dict) and any(part is ... for part in parts)
    )


def in_form(example: Any, value: Any) -> Any:
    """The value with the example's types. A tuple fixes the length, and a dict the keys."""
    if type(example) is int:
        return one_number(value)
    if isinstance(example, dict):
        if not isinstance(value, Mapping) or value.keys() != example.keys():
            raise InputError(f"expected a dict with the keys {brief(list(example))}")
        return {key: in_form(example[key], value[key]) for key in example}
    if not isinstance(example, list | tuple) or not example:
        return value
    parts = split(value, numbers=all(type(part) is int for part in example))
    if isinstance(example, list):
        return [in_form(example[0], part) for part in parts]
    if len(parts) != len(example):
        raise InputError(f"expected {len(example)} parts in {brief(value)}, found {len(parts)}")
    return tuple(map(in_form, example, parts))


def one_number(value: Any) -> int:
    """A whole number, which may have been typed in quotes or worked out by division."""
    if isinstance(value, str) and len(found := read_numbers(value)) == 1:
        return found[0]
    if isinstance(value, float) and value.is_integer():
        return whole(int(value))
    return whole(value)


def split(value: Any, numbers: bool) -> list[Any]:
    """The parts of a value. Text is a row of numbers, or else has a slash between its parts."""
    if isinstance(value, str):
        return list(read_numbers(value) if numbers else value.split("/"))
    if isinstance(value, Set):
        raise InputError("a set has no order: use square brackets")
    return items(value, "values", MAX_VALUES)
