"""Stop code that runs for too long: from a thread, or in a browser by a signal.

Nothing else in cardlib raises an exception in other code from outside.
"""

import signal
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from itertools import takewhile
from math import inf
from time import monotonic
from typing import Any, Self

from cardlib._engine.running.tracing import callers, corner, tracer_kept

TICK = 0.02  # seconds between looks

Look = Callable[[], type[BaseException] | None]  # gives what to raise in the code, if anything

# Pyodide has no threads and no timers that interrupt. But as Python runs, it keeps reading place 0
# of its "interrupt buffer" for the number of a signal. This one answers by the clock.
CLOCK = """(milliseconds, signal) => {
    let due = 0;
    return {
        get 0() {
            const now = performance.now();
            if (now < due) return 0;
            due = now + milliseconds;
            return signal;
        },
        set 0(_) {},
    };
}"""

if sys.platform == "emscripten":

    @cache
    def start_clock() -> None:
        """From now on, running code gets SIGALRM at every tick."""
        from pyodide.code import run_js
        from pyodide_js import setInterruptBuffer

        setInterruptBuffer(run_js(CLOCK)(1000 * TICK, int(signal.SIGALRM)))

    def look_from_now(look: Look) -> Callable[[], object]:
        """Make this the only look that is taken. Return a way to go back to the one before."""

        def handle(*_: object) -> None:
            if error := look():
                raise error

        start_clock()
        before = signal.signal(signal.SIGALRM, handle)
        return lambda: signal.signal(signal.SIGALRM, before)

else:

    def look_from_now(look: Look) -> Callable[[], object]:
        """Start looking in on this thread. Return a way to stop."""
        import ctypes

        done, watched = threading.Event(), ctypes.c_ulong(threading.get_ident())

        def watch() -> None:
            while not done.wait(TICK):
                if error := look():
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(watched, ctypes.py_object(error))

        def finish() -> None:
            done.set()
            thread.join()

        thread = threading.Thread(target=watch, daemon=True)
        thread.start()
        return finish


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
