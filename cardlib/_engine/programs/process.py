"""Run a command once, without a shell, within limits, and leave none of its processes behind."""

import codecs
import ctypes
import locale
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import IO, NamedTuple

import psutil

from cardlib._engine.input.errors import InputError
from cardlib._engine.programs.stopwatch import GLANCE, Late, Stopwatch

OUTPUT_CAP = 2**20  # bytes; no right answer comes near it
ERRORS_KEPT = 2**18  # bytes, from the end of standard error; a deep Java stack fits
PR_SET_CHILD_SUBREAPER = 36


class Outcome(NamedTuple):
    """How a run ended. The status is None if we had to stop it."""

    status: int | None
    output: str
    errors: str
    flooded: bool
    late: Late | None = None


def decoded(data: bytes | bytearray) -> str:
    """What a program wrote, in the system's encoding."""
    return data.removeprefix(codecs.BOM_UTF8).decode(locale.getpreferredencoding(False), "replace")


def run_once(
    command: Sequence[str],
    text: str,
    seconds: float,
    folder: Path,
    overflows: Callable[[], bool] = lambda: False,
) -> Outcome:
    """Run the command in the folder, with the text as its input, and collect what it prints."""
    output, errors, done = bytearray(), bytearray(), Event()

    def collect(pipe: IO[bytes], kept: bytearray) -> None:
        with pipe:
            while len(output) <= OUTPUT_CAP and (chunk := pipe.read(2**16)):
                kept += chunk
                del errors[:-ERRORS_KEPT]
        if len(output) > OUTPUT_CAP:
            done.set()

    def wait() -> None:
        process.wait()
        done.set()

    older, stopwatch, late = set(psutil.pids()), Stopwatch(seconds), None
    adopt_orphans(True)
    process = start(command, text, folder)
    try:
        pipes = [(process.stdout, output), (process.stderr, errors)]
        threads = [Thread(target=collect, args=pipe, daemon=True) for pipe in pipes]
        threads.append(Thread(target=wait, daemon=True))
        for thread in threads:
            thread.start()
        while not (late or done.wait(GLANCE) or overflows()):
            late = stopwatch.look(descendants({process.pid, os.getpid()}, older))
        status = process.returncode
    finally:
        stop(process, older)
        adopt_orphans(False)
    late = late or stopwatch.finish()
    for thread in threads:
        thread.join(1)
    flooded = len(output) > OUTPUT_CAP or overflows()
    return Outcome(status, decoded(output), decoded(errors), flooded, late)


def start(command: Sequence[str], text: str, folder: Path) -> subprocess.Popen[bytes]:
    """The running command, in a process group of its own where the system has them."""
    with tempfile.TemporaryFile() as source:
        source.write(text.encode())
        source.seek(0)
        try:
            return subprocess.Popen(
                command,
                bufsize=0,
                cwd=folder,
                env={**os.environ, "PWD": str(folder), "PYTHONDONTWRITEBYTECODE": "1"},
                stdin=source,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise InputError(f"cannot start {command[0]!r}: {error.strerror}") from None


def adopt_orphans(adopt: bool) -> None:
    """On Linux, become the parent of any descendant that loses its own, so that we can find it."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, int(adopt), 0, 0, 0)


def stop(process: subprocess.Popen[bytes], older: set[int]) -> None:
    """End the process, its group, and every descendant of ours that is newer than `older`."""
    family = descendants({process.pid, os.getpid()}, older | {process.pid})
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    for member in family:
        with suppress(psutil.Error):
            member.kill()
    psutil.wait_procs(family, timeout=1)


def descendants(ancestors: set[int], older: set[int]) -> list[psutil.Process]:
    """The new processes that come from these. On Windows an orphan still names its dead parent."""
    parents = {}
    for pid in set(psutil.pids()) - older:
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            parents[process] = process.ppid()
    family = []
    while children := [child for child, parent in parents.items() if parent in ancestors]:
        family += children
        parents = {child: parent for child, parent in parents.items() if parent not in ancestors}
        ancestors = {child.pid for child in children}
    return family
