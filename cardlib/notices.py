"""Collect notices, to tell them as plain lines and not as Python's warnings."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from cardlib.reading import InputNotice

__all__: list[str] = []


@contextmanager
def notices(printed: bool = False) -> Iterator[list[str]]:
    """A list of the block's notices and other warnings, each once. They can be printed too."""
    said: list[str] = []

    def note(message: Warning | str, *_: object, **__: object) -> None:
        if str(message) not in said:
            said.append(str(message))
            if printed:
                print(message, file=sys.stderr, flush=True)

    with warnings.catch_warnings(action="always", category=InputNotice):
        warnings.showwarning = note
        yield said
