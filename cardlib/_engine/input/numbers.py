"""Rows of whole numbers, as people type them and as judges give them."""

import re
from collections.abc import Iterable, Set

from cardlib._engine.input.errors import InputError, notice, quote
from cardlib._engine.input.text import (
    SEPARATORS,
    WORD,
    Words,
    clean,
    error_at,
    nth_word,
    number,
    skip_caption,
)
from cardlib._engine.input.values import MAX_DIGITS, MAX_VALUES, items, whole

THOUSANDS = r"(?<![0-9])(?<![0-9],)[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5}(?!,?[0-9])"


def numbers(text: str, limit: int) -> list[int]:
    """All the words of a text, as numbers."""
    for separator in SEPARATORS:
        text = text.replace(separator, " ")
    words = text.split(None, limit)
    if len(words) > limit:
        raise InputError(f"too many values: the limit is {MAX_VALUES:,} in a sequence")
    # int() also accepts 1_000 and the digits of other scripts, so rule those out first.
    if not re.search(r"[^\s0-9+-]", text) and max(map(len, words), default=0) <= MAX_DIGITS:
        try:
            return list(map(int, words))
        except ValueError:
            pass
    return [number(word) for word in WORD.finditer(text)]


def counted_numbers(data: str | bytes) -> tuple[list[int], str]:
    """Read 'n, then n numbers'. Also return the text, in which value i is word i + 1."""
    text = skip_caption(clean(data))
    try:
        return _counted(text), text
    except InputError as error:
        grouped = re.search(THOUSANDS, text) if "," in text else None
        if not grouped:
            raise
        also = f" (the count does not fit with {quote(grouped[0])} as one number either)"
        fault = error.adding(also)
    text = re.sub(THOUSANDS, lambda match: match[0].replace(",", ""), text, count=MAX_VALUES + 1)
    try:
        return _counted(text), text
    except InputError:
        raise fault from None


def _counted(text: str) -> list[int]:
    words = Words(text)
    n = words.number("the number of values", 0, MAX_VALUES)
    values = numbers(text, MAX_VALUES + 1)[1:]
    if len(values) < n:
        raise words.error(f"too few values: '{n}' promises {n:,}, but {len(values):,} follow")
    if len(values) > n:
        extra = nth_word(text, n + 1)
        raise error_at(extra, f"too many values: found {quote(extra[0])} after the {n:,} promised")
    return values


def read_numbers(values: str | bytes | Iterable[int]) -> tuple[int, ...]:
    """A row of whole numbers, typed as text or given as Python values."""
    if isinstance(values, Set):
        raise InputError("expected a list of numbers: a set has no order")
    if not isinstance(values, str | bytes):
        found = items(values, "values", MAX_VALUES)
        if set(map(type, found)) == {int} and max(max(found), -min(found)) < 10**MAX_DIGITS:
            return tuple(found)
        return tuple(map(whole, found))
    text = skip_caption(clean(values))
    if "," in text and (grouped := re.search(THOUSANDS + r"|[0-9],0[0-9]{2}", text)):
        advice = "leave out its commas, or put a space after each"
        raise error_at(grouped, f"{quote(grouped[0])} could be one number or several: {advice}")
    row = tuple(numbers(text, MAX_VALUES))
    if len(row) > 1 and row[0] == len(row) - 1 and re.match(r"\W*\d+[^\w\n]*\n", text):
        notice(
            f"the first line, {row[0]}, was read as a value. If it is the judge's count of the "
            "values, leave it out, or pass the file to `cardlib solve`"
        )
    return row


def write_numbers(row: Iterable[int]) -> str:
    """Numbers as people type them."""
    return " ".join(map(str, row))
