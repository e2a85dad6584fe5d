"""Look in on running code every so often: from a thread, or in a browser by a signal."""

import signal
import sys
import threading
from collections.abc import Callable
from functools import cache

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
