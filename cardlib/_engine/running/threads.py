"""Run code, and look in on it at every tick: in a thread of its own, or in a browser by a signal.

Nothing else in cardlib raises an exception in other code from outside.
"""

import signal
import sys
import threading
from bisect import bisect_left
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import copy_context
from functools import cache
from traceback import extract_stack
from typing import Any, NoReturn, TypeVar

from cardlib._engine.running.console import swapped
from cardlib._engine.running.tracing import tracer_kept

T = TypeVar("T")
Look = Callable[[], type[BaseException] | None]  # gives what to raise in the code, if anything

TICK = 0.02  # seconds between looks
ALARM = 14  # the number of SIGALRM, in Pyodide

# A recursion through C, as with `@cache` or `key=`, kills Python when it fills the thread's stack.
# So a check's stack is as large as Windows allows, and its depth no more than fits.
STACK_BYTES, DEEPEST = 255 * 2**20, 500_000
# Chromium's own stack is full after 315 such calls or more.
USUAL_DEPTH, BROWSER_DEPTH, MARGIN = 1000, 300, 30


class Stuck(BaseException):
    """The code cannot be made to end, and has been left. Holds the calls that it was in."""


@contextmanager
def depth_within(deepest: int) -> Iterator[None]:
    """Keep the limit on recursion down, also if the code sets it. Afterwards, put it back."""
    before, set_limit = sys.getrecursionlimit(), sys.setrecursionlimit
    try:
        with swapped(vars(sys), "setrecursionlimit", lambda n: set_limit(min(n, deepest))):
            sys.setrecursionlimit(before)
            yield
    finally:
        set_limit(before)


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


@cache
def start_clock() -> None:
    """From now on, running code gets SIGALRM at every tick."""
    from pyodide.code import run_js
    from pyodide_js import setInterruptBuffer

    setInterruptBuffer(run_js(CLOCK)(1000 * TICK, ALARM))


def look_from_now(look: Look) -> Callable[[], object]:
    """In a browser, make this the only look. Return a way to go back to the one before."""

    def handle(*_: object) -> None:
        if error := look():
            raise error

    start_clock()
    before = signal.signal(ALARM, handle)
    return lambda: signal.signal(ALARM, before)


if sys.platform == "emscripten":

    def never_woken(*_: Any) -> NoReturn:
        """In place of waiting for another thread, of which there is none."""
        raise Stuck(extract_stack())

    def is_allowed(limit: int) -> bool:
        """Is this limit above the depth that Python counts for the running code?"""
        before = sys.getrecursionlimit()
        try:
            sys.setrecursionlimit(limit)
        except RecursionError:
            return False
        sys.setrecursionlimit(before)
        return True

    def watched(action: Callable[[], T], look: Look, cached: bool = False) -> T:
        """The action's value. Whatever a look returns is raised in it.

        Whatever the limit, Pyodide starts each cell USUAL_DEPTH below it. So only a limit that
        this cell has raised gives more room, which a recursion through a cache must not have.
        """
        limit = sys.getrecursionlimit()
        deepest = BROWSER_DEPTH + max(0, limit - USUAL_DEPTH)
        if cached:
            depth = bisect_left(range(limit), True, lo=1, key=is_allowed)
            deepest = min(deepest, depth + BROWSER_DEPTH - MARGIN)
        waiting, stop_looking = threading.Condition.wait, look_from_now(look)
        threading.Condition.wait = never_woken
        try:
            with tracer_kept(), depth_within(deepest):
                return action()
        finally:
            threading.Condition.wait = waiting
            stop_looking()

else:

    class Asleep(BaseException):
        """Raised in a thread that has been left, so that it does nothing more if it wakes."""

        def __init__(self) -> None:
            threading.Event().wait()

    def raise_in(thread: threading.Thread, error: type[BaseException]) -> None:
        import ctypes

        target = ctypes.c_ulong(thread.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(target, ctypes.py_object(error))

    def started(action: Callable[[], T], outcome: Future[T]) -> threading.Thread:
        """A thread with a large stack, which is running the action."""

        def work() -> None:
            try:
                outcome.set_result(action())
            except BaseException as error:
                outcome.set_exception(error)

        thread = threading.Thread(target=copy_context().run, args=[work], daemon=True)
        usual = threading.stack_size(STACK_BYTES)
        try:
            thread.start()
        finally:
            threading.stack_size(usual)
        return thread

    def look_until(outcome: Future[T], thread: threading.Thread, look: Look) -> None:
        while not wait([outcome], TICK).done:
            if sys.getrecursionlimit() > DEEPEST:  # by a setter that was imported beforehand
                sys.setrecursionlimit(DEEPEST)
            if (error := look()) is Stuck:
                raise Stuck(extract_stack(sys._current_frames().get(thread.ident or 0), 100))
            if error:
                raise_in(thread, error)

    def watched(action: Callable[[], T], look: Look, cached: bool = False) -> T:
        """The action's value. Whatever a look returns is raised in it, and so is an interrupt.

        But Stuck, or a second interrupt, is raised here, and the action is left.
        """
        outcome = Future[T]()
        with depth_within(DEEPEST):
            thread = started(action, outcome)
            try:
                look_until(outcome, thread, look)
            except KeyboardInterrupt:
                raise_in(thread, KeyboardInterrupt)
                look_until(outcome, thread, look)
            finally:
                if not outcome.done():
                    raise_in(thread, Asleep)
        return outcome.result()
