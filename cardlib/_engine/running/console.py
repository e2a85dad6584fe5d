"""Keep a learner's code away from the notebook or terminal, and show progress there."""

import builtins
import io
import logging
import sys
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from secrets import token_hex
from time import monotonic
from typing import Any, NoReturn

from cardlib._engine.report import shell

QUIET_FOR, EVERY = 1.0, 0.25  # seconds before progress is first shown, and between changes


class AskedForInput(BaseException):
    """The function tried to read from the keyboard."""


def refuse_input(*_: Any) -> NoReturn:
    raise AskedForInput


class Silence(io.StringIO):
    """A stream that drops what is printed, and cannot be read."""

    read = readline = readlines = __next__ = refuse_input

    def write(self, text: str) -> int:
        return len(text)

    @property
    def buffer(self) -> Any:
        return self


@contextmanager
def swapped(names: MutableMapping[str, Any], name: str, value: Any) -> Iterator[None]:
    """Give a name another value for a while."""
    before, names[name] = names[name], value
    try:
        yield
    finally:
        names[name] = before


def figures() -> set[int]:
    """The open pyplot figures, which a notebook will show when the cell ends."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()


def close_figures(keep: set[int]) -> None:
    for number in figures() - keep:
        sys.modules["matplotlib.pyplot"].close(number)


@contextmanager
def shielded() -> Iterator[None]:
    """Thousands of calls may each print, log, draw, ask or exit: let none of it through."""
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(Silence()))
        stack.enter_context(redirect_stderr(Silence()))
        stack.enter_context(swapped(vars(sys), "stdin", Silence()))
        stack.enter_context(swapped(vars(builtins), "input", refuse_input))
        stack.callback(logging.disable, logging.root.manager.disable)
        logging.disable()
        # A first call of `logging.debug` would add a handler that keeps writing to the silence.
        logging.root.addHandler(placeholder := logging.NullHandler())
        stack.callback(logging.root.removeHandler, placeholder)
        stack.callback(close_figures, figures())
        if notebook := shell():
            from IPython.utils.capture import capture_output

            stack.enter_context(capture_output(stdout=False, stderr=False))
            for name in ("exit", "quit"):  # IPython's own would end the kernel
                if notebook.user_ns.get(name) is notebook.exiter:
                    stack.enter_context(swapped(notebook.user_ns, name, sys.exit))
        yield


def status_line() -> Callable[[str], object]:
    """A function that rewrites one line where a person is watching; elsewhere it does nothing."""
    notebook, terminal = shell(), sys.stderr
    if not hasattr(notebook, "kernel"):
        if terminal and terminal.isatty():
            return lambda text: print(f"\r{text:<70}\r", end="", file=terminal, flush=True)
        return len
    # Programs that run a notebook to save or test it take no typed input, and want no progress.
    if not notebook.kernel.get_parent().get("content", {}).get("allow_stdin"):
        return len
    publisher, place, shown = notebook.display_pub, {"display_id": token_hex()}, False

    def show(text: str) -> None:
        nonlocal shown
        publisher.publish({"text/plain": text} if text else {}, transient=place, update=shown)
        shown = True

    return show


@contextmanager
def progress() -> Iterator[Callable[[Callable[[], str]], None]]:
    """A function to call often, with a way to get the news. A quick check shows nothing."""
    show, due, shown = status_line(), monotonic() + QUIET_FOR, False

    def update(news: Callable[[], str]) -> None:
        nonlocal due, shown
        if monotonic() > due:
            due, shown = monotonic() + EVERY, True
            show(news())

    try:
        yield update
    finally:
        if shown:
            show("")
