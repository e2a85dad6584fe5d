"""Time a call by the work that it does, and stop it when that is too much.

A second of work is a second on the processor, or more on a slow machine. So a check takes no
notice of a busy machine, or of one that is put to sleep.
"""

import sys
from collections.abc import Callable
from itertools import takewhile
from math import inf
from time import monotonic, perf_counter, process_time
from typing import Any, TypeVar

from cardlib._engine.running.threads import TICK, Stuck, watched
from cardlib._engine.running.tracing import callers, corner

T = TypeVar("T")

YARDSTICK = 0.001  # seconds that `yardstick` takes on a machine that needs no allowance
LONGEST_TICK = 0.2  # seconds; the rest of a longer one was a pause
PATIENCE, IDLE = 2.0, 0.05  # a call is stopped too, if for so long it works less than this share
GRACE = 5 * TICK  # seconds in which late code may end in good order
LAST_CHANCE = 1.0  # and after which it is left


def yardstick() -> float:
    """The seconds that a fixed, short piece of work takes."""
    start = perf_counter()
    sum(i * i % 7 for i in range(10_000))
    return perf_counter() - start


class OutOfTime(BaseException):
    """Raised inside code that ran for too long. `except Exception` does not catch it."""


class StillRunning(OutOfTime):
    """For code that swallows OutOfTime with a bare `except:`. It is raised again in the handler."""

    def __init__(self) -> None:
        inside = takewhile(lambda frame: frame.f_code is not Watchdog.run.__code__, callers())
        corner(inside, OutOfTime)


class Call:
    """The time of one call, less that of the calls inside it. It is brought up at every look."""

    work = 0.0  # all the ticks that ended in it: right on average, however short the call
    took = 0.0  # the whole ticks: never too much
    awake = 0.0  # the same, by the clock on the wall
    late = 0.0  # by that clock, since it was told to stop

    def __init__(self, limit: float = inf) -> None:
        self.limit = limit

    def overworked(self) -> bool:
        return self.took > self.limit

    def idle(self) -> bool:
        """Does it wait for something, or get next to nothing of the processor?"""
        return self.awake > max(self.limit, PATIENCE) and self.took < IDLE * self.awake


class Watchdog:
    """Inside `watch`, `run` can stop a call."""

    def __init__(self) -> None:
        self.call = Call()
        self.awake = 0.0  # seconds of watching, without the pauses

    def watch(self, action: Callable[[], T], cached: bool = False) -> T:
        """The action's value; or Stuck, if a call that is late cannot be made to end."""
        self.slowness = max(1, min(yardstick() for _ in range(3)) / YARDSTICK)
        self.last = monotonic(), process_time()
        return watched(action, self.look, cached)

    def tick(self) -> tuple[float, float]:
        """The seconds since the last look: awake, and at work."""
        (then, worked), self.last = self.last, (monotonic(), process_time())
        awake, work = min(self.last[0] - then, LONGEST_TICK), self.last[1] - worked
        if sys.platform == "emscripten":  # where both clocks run on through a pause
            work = awake
        return awake, work / self.slowness

    def look(self) -> type[BaseException] | None:
        """What to raise in the call, for as long as it is late."""
        call, (awake, work) = self.call, self.tick()
        self.awake += max(awake, work)
        # A tick that is all one long call into C ends at the first look, and must count too.
        if call.awake or work > LONGEST_TICK:
            call.took += work
        call.work, call.awake = call.work + work, call.awake + awake
        if not (call.late or call.overworked() or call.idle()):
            return None
        call.late += min(awake, TICK)
        if call.late > LAST_CHANCE:
            return Stuck
        return OutOfTime if call.late < GRACE else StillRunning

    def run(self, call: Call, action: Callable[..., T], *arguments: Any) -> T:
        """The action's value, or OutOfTime. The time of an enclosing call stands still."""
        outer = self.call
        try:
            self.call = call
            return action(*arguments)
        finally:
            self.call = outer
