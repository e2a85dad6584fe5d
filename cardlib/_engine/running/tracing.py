"""Act at each line of running code. Nothing else in cardlib sets a trace function."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType
from typing import Any, NoReturn


class Enough(BaseException):
    """The function has had far more steps than it should need."""


@contextmanager
def tracer_kept() -> Iterator[None]:
    """Afterwards, give tracing back to the debugger or the coverage tool that had it."""
    before = sys.gettrace()
    try:
        yield
    finally:
        sys.settrace(before)


@contextmanager
def at_each_line(act: Callable[[], None], skipped_file: str) -> Iterator[None]:
    """Act as each line begins, in the calls that the block makes, except in one file."""

    def trace(frame: FrameType, event: str, _: Any) -> Any:
        if frame.f_code.co_filename in (__file__, skipped_file):
            return None
        if event == "line":
            act()
        return trace

    with tracer_kept():
        sys.settrace(trace)
        yield


@contextmanager
def at_each_built_in(act: Callable[[Any], None]) -> Iterator[None]:
    """Act on each function or method in C that the block calls."""
    before = sys.getprofile()
    sys.setprofile(lambda _, event, called: act(called) if event == "c_call" else None)
    try:
        yield
    finally:
        sys.setprofile(before)


def callers() -> list[FrameType]:
    """The frames around the function that asks, from the inside out."""
    return [frame for frame, _ in walk_stack(sys._getframe(2))]


def corner(frames: Iterable[FrameType], error: type[BaseException]) -> None:
    """Raise the error at the next line that any of these frames begins."""

    def stop() -> NoReturn:
        raise error

    for frame in frames:
        frame.f_trace = lambda frame, event, _: stop() if event == "line" else frame.f_trace
    sys.settrace(lambda *_: None)
