"""Time a program by what it does, so that a busy or a paused machine is not held against it."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from time import monotonic

import psutil

GLANCE = 0.02  # seconds between looks at a program
PATIENCE, LEAST_PATIENCE = 10, 10.0  # for a program that is held up: times its limit, and seconds
ASLEEP = psutil.STATUS_SLEEPING, psutil.STATUS_ZOMBIE
SHOWS_THREADS = sys.platform == "linux"  # elsewhere a process that sleeps is "running" too


class Late(Enum):
    """Why a run does not count as within its limit."""

    COMPUTING = auto()
    WAITING = auto()
    HELD_UP = auto()  # by the machine: it hardly got a turn
    UNSEEN = auto()  # it ended, but may have passed its limit while we were paused


def reaped_seconds() -> float:
    """The CPU time of our descendants that have ended. Windows does not tell, and gives 0."""
    times = os.times()
    return times.children_user + times.children_system


def is_asleep(process: psutil.Process, spare: float) -> bool:
    """Did it use no CPU time by its own choice? `spare` is how long the cores were idle."""
    try:
        if SHOWS_THREADS:
            return all(psutil.Process(one.id).status() in ASLEEP for one in process.threads())
        return spare > GLANCE / 2 and process.status() != psutil.STATUS_STOPPED
    except psutil.Error:
        return False


class Stopwatch:
    """One run's CPU time, and its waiting. Waiting is counted in looks, so a pause adds one."""

    def __init__(self, limit: float) -> None:
        self.limit, self.reaped = limit, reaped_seconds()
        self.used = self.waited = self.watched = self.longest_gap = 0.0
        self.own: dict[psutil.Process, float] = {}  # as last seen, also of those that have ended
        self.looked, self.idle = monotonic(), psutil.cpu_times().idle

    def look(self, family: Sequence[psutil.Process]) -> Late | None:
        """Take one look at the program's processes. Must it be stopped?"""
        now, idle, with_children = monotonic(), psutil.cpu_times().idle, 0.0
        for process in family:  # parents first, so that a child which ends is not counted twice
            with suppress(psutil.Error):
                times = process.cpu_times()
                self.own[process] = times.user + times.system
                with_children += self.own[process] + times.children_user + times.children_system
        used = max(self.used, with_children, sum(self.own.values()))
        if used == self.used and all(is_asleep(p, idle - self.idle) for p in family):
            self.waited += GLANCE
        self.longest_gap = max(self.longest_gap, now - self.looked)
        self.used, self.watched, self.looked, self.idle = used, self.watched + GLANCE, now, idle
        if self.used > self.limit:
            return Late.COMPUTING
        if self.waited > self.limit:
            return Late.WAITING
        return Late.HELD_UP if self.watched > max(PATIENCE * self.limit, LEAST_PATIENCE) else None

    def finish(self) -> Late | None:
        """The program has ended by itself, and been cleared away. Was it in time?"""
        used = max(self.used, reaped_seconds() - self.reaped)
        if used > self.limit:
            return Late.COMPUTING
        unseen = max(self.longest_gap, monotonic() - self.looked)
        return Late.UNSEEN if max(self.used, self.waited) + unseen > self.limit else None
