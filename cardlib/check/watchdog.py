"""Stop code that runs for too long, on any system and in any thread."""

import sys
from collections.abc import Callable, Iterable
from itertools import takewhile
from math import inf
from time import monotonic
from traceback import walk_stack
from types import FrameType
from typing import Any, NoReturn, Self

from cardlib.check.ticks import TICK, look_from_now

__all__: list[str] = []

GRACE = 5 * TICK  # seconds in which late code may end in good order


class OutOfTime(BaseException):
    """Raised inside code that ran for too long. `except Exception` does not catch it."""


class StillRunning(OutOfTime):
    """For code that swallows OutOfTime with a bare `except:`. It is raised again in the handler."""

    def __init__(self) -> None:
        corner(takewhile(lambda frame: frame.f_code is not Watchdog.run.__code__, callers()))


def callers() -> list[FrameType]:
    """The frames around the function that asks, from the inside out."""
    return [frame for frame, _ in walk_stack(sys._getframe(2))]


def corner(frames: Iterable[FrameType], error: type[BaseException] = OutOfTime) -> None:
    """Raise the error at the next line that any of these frames begins."""

    def stop() -> NoReturn:
        raise error

    for frame in frames:
        frame.f_trace = lambda frame, event, _: stop() if event == "line" else frame.f_trace
    sys.settrace(lambda *_: None)


class Watchdog:
    """While it is entered, `run` can stop a call.

    Python code is stopped wherever it is. One long call into C, such as a sleep, is stopped only
    when it returns.
    """

    def __init__(self) -> None:
        self.deadline, self.took = inf, 0.0

    def __enter__(self) -> Self:
        self.tracer, self.stop_looking = sys.gettrace(), look_from_now(self.look)
        return self

    def __exit__(self, *_: object) -> None:
        self.stop_looking()
        sys.settrace(self.tracer)

    def look(self) -> type[OutOfTime] | None:
        """What to raise in the call, for as long as it is late."""
        late = monotonic() - self.deadline
        return None if late <= 0 else OutOfTime if late < GRACE else StillRunning

    def run(self, seconds: float, action: Callable[..., Any], *arguments: Any) -> Any:
        """The action's value, or OutOfTime. The clock of an enclosing `run` stands still."""
        outer, start = self.deadline, monotonic()
        self.deadline = start + seconds
        try:
            return action(*arguments)
        finally:
            self.deadline = inf
            self.took = monotonic() - start
            self.deadline = outer + self.took
