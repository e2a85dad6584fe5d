"""Call a learner's function quietly, and put whatever goes wrong into words."""

import dis
import inspect
import io
import re
import reprlib
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any

from cardlib.check.report import ERROR, NOT_YET, UNANSWERED, WRONG_TYPE, Failure
from cardlib.reading import InputError

__all__: list[str] = []

Function = Callable[..., Any]


class Brief(reprlib.Repr):
    """Writes values short, and the same on every run."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = 13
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


class Silence(io.StringIO):
    """A stream that drops what is printed."""

    def write(self, text: str) -> int:
        return len(text)


@contextmanager
def quietly() -> Iterator[None]:
    """Thousands of calls may each print something: show none of it."""
    with redirect_stdout(Silence()), redirect_stderr(Silence()):
        yield


def is_stub(function: Any) -> bool:
    """Is the function's body only `...`, `pass` or a docstring?"""
    if function is ...:
        return True
    if not callable(function):
        raise InputError(f"expected a function, found {brief(function)}: give its name, with no ()")
    if not inspect.isfunction(function) or function.__name__ == "<lambda>":
        return False
    idle = ("RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST")
    for op in dis.get_instructions(function):
        if op.opname not in idle or ("CONST" in op.opname and op.argval is not None):
            return False
    with suppress(OSError):  # `return None` compiles to the same code, but is an attempt
        return not re.search(r"(^|:)\s*return( None)?\s*$", inspect.getsource(function), re.M)
    return True


def call_text(function: Function, arguments: Sequence[Any]) -> str:
    """The call, as the learner could type it."""
    name = getattr(function, "__name__", "")
    return f"{name if name.isidentifier() else 'your_function'}({', '.join(map(brief, arguments))})"


def error_text(error: BaseException, function: Function) -> str:
    """The exception, and the last line of the function's own file or cell that it came through."""
    file = getattr(getattr(function, "__code__", None), "co_filename", None)
    lines = [f.line for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
    text = one_line(f"{type(error).__name__}: {error}").removesuffix(":")
    return f"{text}\nin the line: {one_line(lines[-1])}" if lines and lines[-1] else text


def call(function: Function, arguments: Callable[[], Sequence[Any]], returned: Function) -> Any:
    """The function's value on fresh arguments, through `returned`, or else Failure."""
    try:
        value = function(*arguments())
    except (Exception, SystemExit) as error:
        if isinstance(error, NotImplementedError) or "'ellipsis'" in str(error):
            raise Failure(UNANSWERED, NOT_YET.text) from None
        text = f"{call_text(function, arguments())} raised {error_text(error, function)}"
        raise Failure(ERROR, f"Not yet: {text}", got=error) from None
    if value is ...:
        raise Failure(UNANSWERED, NOT_YET.text)
    try:
        return returned(value)
    except TypeError as wanted:
        hint = "Is a `return` missing?" if value is None else f"Its type is {type(value).__name__}."
        text = f"{call_text(function, arguments())} returned {brief(value)}, not {wanted}."
        raise Failure(WRONG_TYPE, f"Not yet: {text}\n{hint}", got=value) from None
