"""Bad input is an error that names its cause. Odd input is a notice."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """The input cannot be read, or breaks the rules. The message says where and why."""

    def __init__(self, *args: object, line: int | None = None, token: str | None = None) -> None:
        self.reason = str(args[0]) if args else ""  # the message without its line
        self.line, self.token = line, token
        super().__init__(*(args if line is None else [f"line {line}: {self.reason}"]))

    def adding(self, more: str) -> "InputError":
        """The same error, with more words at its end."""
        return InputError(self.reason + more, line=self.line, token=self.token)


class InputNotice(UserWarning):
    """The input was read, but something in it was skipped or mended."""


def notice(message: str) -> None:
    """Tell the user about something odd that did not stop the reading."""
    warnings.warn(message, InputNotice, stacklevel=2)


def quote(value: object) -> str:
    """A short, printable form of something that the user gave us."""
    if isinstance(value, int) and abs(value) >= 10**30:
        return "a huge number"
    return repr(value[:24] + "..." if isinstance(value, str) and len(value) > 24 else value)[:60]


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
