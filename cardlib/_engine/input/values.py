"""Input that comes as Python values: lists, iterators, NumPy's integers, pandas' series."""

import operator
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from random import Random
from typing import Any

from cardlib._engine.input.errors import InputError, quote

MAX_VALUES = 1_000_000
MAX_DIGITS = 18


def items(values: Any, what: str, limit: int) -> list[Any]:
    """The items of a Python collection, of which there may be at most limit."""
    if hasattr(values, "columns"):  # going through a table gives the labels of its columns
        raise InputError(
            f"expected a list of {what}, found a table: pass one row, such as table.iloc[0], "
            "or one column, such as table['name']"
        )
    if isinstance(values, Mapping) or not isinstance(values, Iterable):
        raise InputError(f"expected text or a list of {what}, found {quote(values)}")
    found = list(islice(values, limit + 1))
    if len(found) > limit:
        raise InputError(f"too many {what}: the limit is {limit:,}")
    return found


def as_counts(cards: Any) -> Any:
    """A pandas Series that holds a number for each card, as a dict. Anything else as it is."""
    if not hasattr(cards, "value_counts") or not hasattr(cards, "items") or cards.ndim != 1:
        return cards
    if cards.dtype.kind not in "iu":
        return cards
    if cards.name == "count" or cards.index.dtype.kind not in "iu":
        counts: Counter[Any] = Counter()
        for card, n in cards.items():
            counts[card] += n
        return dict(counts)
    if cards.index.name:
        raise InputError(
            "this Series could hold cards, or a count for each card in its index: "
            "pass series.tolist() for cards, or series.to_dict() for counts"
        )
    return cards


def rereadable(value: Any) -> Any:
    """The value, with any iterator in it made a tuple: an iterator is empty the second time."""
    if isinstance(value, Iterator):
        value = tuple(items(value, "values", MAX_VALUES))
    if type(value) in (tuple, list) and any(isinstance(part, Iterator) for part in value):
        return type(value)(map(rereadable, value))
    return value


def whole(value: Any) -> int:
    """A Python or NumPy integer as a plain int."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or isinstance(value, Iterable):
        raise InputError(f"expected a whole number, found {quote(value)}")
    if abs(found := operator.index(value)) >= 10**MAX_DIGITS:
        raise InputError(f"{quote(found)} has more than the limit of {MAX_DIGITS} digits")
    return found


def seeded(seed: Any) -> Random:
    """A random generator: the one given, or a new one. NumPy's integers are seeds too."""
    if isinstance(seed, Random):
        return seed
    return Random(operator.index(seed) if hasattr(seed, "__index__") else seed)
