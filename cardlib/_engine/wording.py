"""Put counts, values, calls and exceptions into a few words, the same on every run."""

import re
import reprlib
from collections.abc import Callable, Iterable, Sequence
from functools import update_wrapper
from typing import Any


def count(n: int, noun: str) -> str:
    """'1 play', '2 plays'."""
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


NO_PROGRAMS = "a browser cannot start a program, so this needs cardlib installed on a computer"


def at_least(amount: str, capped: bool) -> str:
    """An amount of nodes, which is only 'at least' if the search was stopped."""
    return f"at least {amount}" if capped else amount


Function = Callable[..., Any]
WRITTEN = "cardlib_written"  # the attribute that `standing_for` sets


class Brief(reprlib.Repr):
    """Writes values short, and the same on every run."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = self.maxdict = self.maxset = self.maxfrozenset = 13
        self.maxstring = self.maxother = 60

    def repr_int(self, x: int, level: int) -> str:
        return str(x) if abs(x) < 10**40 else "a huge number"

    def repr_instance(self, x: Any, level: int) -> str:
        text = super().repr_instance(x, level)
        return f"<{type(x).__name__}>" if text.startswith("<") else one_line(text)


brief = Brief().repr


def one_line(text: str) -> str:
    """The start of a message, without memory addresses."""
    line = " ".join(re.sub(r" at 0x[0-9a-fA-F]+", "", text[:1000]).split())
    return line if len(line) <= 160 else line[:160] + "..."


def standing_for(function: Function, written: Callable[..., str]) -> Callable[[Function], Function]:
    """Mark a wrapper of a learner's function. `written` gives the arguments that it passes on."""

    def mark(wrapper: Function) -> Function:
        vars(update_wrapper(wrapper, function))[WRITTEN] = written
        return wrapper

    return mark


def call_text(function: Function, arguments: Sequence[Any]) -> str:
    """The call, as the learner could type it."""
    name, written = getattr(function, "__name__", ""), getattr(function, WRITTEN, None)
    inside = written(*arguments) if written else ", ".join(map(brief, arguments))
    return f"{name if name.isidentifier() else 'your_function'}({inside})"


def message(error: BaseException) -> str:
    """What an exception says, even if it holds a number that is too long to be written."""
    try:
        return one_line(str(error))
    except Exception:
        return ", ".join(map(brief, error.args))


def last_line(stack: Iterable[Any], file: str | None) -> str:
    """The innermost line of a file or cell in a stack, on a line of its own; or nothing."""
    lines = [frame.line for frame in stack if frame.filename == file]
    return f"\nin the line: {one_line(lines[-1])}" if lines and lines[-1] else ""


def error_text(error: BaseException, file: str | None) -> str:
    """The exception, and the last line of the file or cell that it came through."""
    import traceback  # `cardlib solve` starts sooner without it

    text = one_line(f"{type(error).__name__}: {message(error)}").removesuffix(":")
    return text + last_line(traceback.extract_tb(error.__traceback__), file)
