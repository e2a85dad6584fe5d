"""What it means that a call of a learner's function gave no answer."""

import queue
import sys
from traceback import walk_tb

from cardlib._engine.checking.schedule import Schedule
from cardlib._engine.report import ERROR, TIME_OUT, TOO_SLOW, Failure, inconclusive, not_yet
from cardlib._engine.running.learner import Learner
from cardlib._engine.running.threads import TICK, Stuck
from cardlib._engine.wording import count, last_line

LEAP = 3  # a size this many times the one before can turn a quick call into a very long one
BUSY = "If the machine is very busy, run it again later."


def smaller(schedule: Schedule) -> str:
    """How to ask for less."""
    size = schedule.within_reach()
    return f"To try only smaller inputs, add max_size={size} to the check." if size else ""


def right_so_far(schedule: Schedule) -> str:
    if below := schedule.below():
        return f"Right as far as size {below:,}"
    return f"Right on {count(schedule.tried.total(), 'case')}"


def too_deep(learner: Learner, error: RecursionError, schedule: Schedule) -> Failure:
    raised = f"{learner.last_call()} raised RecursionError."
    if not schedule.tried:
        return not_yet(ERROR, f"{raised} Is a base case missing?", final=True, got=error)
    depth, limit = sum(1 for _ in walk_tb(error.__traceback__)), sys.getrecursionlimit()
    if limit < 10 * depth:  # one call may count several times
        why = f"Python allows only {limit:,} calls inside one another here."
    else:
        why = (
            "Here a recursion has a fixed limit, which sys.setrecursionlimit does not raise. "
            "It is lowest through `@cache`, `map` or `key=`."
        )
    text = (
        f"{right_so_far(schedule)}, then too deep: {raised}\n{why} If this input needs more, use "
        f"a loop. If not, is a base case missing?\n{smaller(schedule)}"
    )
    return Failure(ERROR, text.strip(), final=True, got=error)


def too_long(learner: Learner, schedule: Schedule) -> Failure:
    """It is too slow if it was slowing down already. If not, it may never end."""
    size, below = schedule.size, schedule.below()
    if max(learner.recent, default=0) > TICK / 4 or 0 < LEAP * below <= size:
        where = f" at size {size:,}" if size else ""
        text = (
            f"{right_so_far(schedule)}, then too slow: one call took over {learner.limit:g} s"
            f"{where}.\nNo answer was wrong. Can it take fewer steps? If not, give it more time "
            f"with seconds={10 * learner.seconds:g}.\n{smaller(schedule)}"
        )
        return Failure(TOO_SLOW, text.strip(), final=True)
    reason = (
        f"{learner.last_call()} was stopped after {learner.limit:g} s. Is there an endless loop, "
        "or a search that is far too large?"
    )
    if passed := schedule.tried.total():
        reason += f"\nIt was right, and quick, on {count(passed, 'case')} before this one."
    return not_yet(TIME_OUT, reason, final=True)


def waiting(learner: Learner, stuck: Stuck) -> Failure:
    (stack,) = stuck.args
    reason = f"{learner.last_call()} stood waiting until it was stopped"
    reason += last_line(stack, learner.file()) or "."
    if any(frame.filename == queue.__file__ for frame in stack):
        reason += (
            "\n`get()` on an empty queue waits for ever. And a queue is true even when it is "
            "empty: write `while not q.empty()`, and not `while q`."
        )
    return not_yet(TIME_OUT, reason, final=True)


def unfinished(learner: Learner, cause: BaseException, schedule: Schedule) -> Failure:
    """The verdict on the learner's last call, which was ended by this cause."""
    if isinstance(cause, RecursionError):
        return too_deep(learner, cause, schedule)
    if learner.last.overworked():
        return too_long(learner, schedule)
    if isinstance(cause, Stuck):
        return waiting(learner, cause)
    why = f"{learner.last_call()} got almost no time on the processor"
    return inconclusive(why, f"Does it sleep, or wait for something? {BUSY}")
