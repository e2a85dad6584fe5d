"""Stop code that runs for too long, on any system and in any thread."""

from collections.abc import Callable
from contextlib import ExitStack
from itertools import takewhile
from math import inf
from time import monotonic
from typing import Any, Self

from cardlib._engine.running.interrupts import TICK, look_from_now
from cardlib._engine.running.tracing import callers, corner, tracer_kept

GRACE = 5 * TICK  # seconds in which late code may end in good order


class OutOfTime(BaseException):
    """Raised inside code that ran for too long. `except Exception` does not catch it."""


class StillRunning(OutOfTime):
    """For code that swallows OutOfTime with a bare `except:`. It is raised again in the handler."""

    def __init__(self) -> None:
        inside = takewhile(lambda frame: frame.f_code is not Watchdog.run.__code__, callers())
        corner(inside, OutOfTime)


class Watchdog:
    """While it is entered, `run` can stop a call.

    Python code is stopped wherever it is. One long call into C, such as a sleep, is stopped only
    when it returns.
    """

    def __init__(self) -> None:
        self.deadline, self.took = inf, 0.0

    def __enter__(self) -> Self:
        self.undo = ExitStack()
        self.undo.enter_context(tracer_kept())
        self.undo.callback(look_from_now(self.look))
        return self

    def __exit__(self, *_: object) -> None:
        self.undo.close()

    def look(self) -> type[OutOfTime] | None:
        """What to raise in the call, for as long as it is late."""
        late = monotonic() - self.deadline
        if late <= 0:
            return None
        return OutOfTime if late < GRACE else StillRunning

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
