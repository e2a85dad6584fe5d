"""A program's verdict does not depend on how busy the machine is, or on a pause."""

import os
import subprocess
import sys
import time
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from cardlib._engine.programs import process, stopwatch
from cardlib._engine.programs.process import Outcome, run_once
from cardlib._engine.programs.program import Program
from cardlib._engine.programs.stopwatch import Late, Stopwatch
from tests.check.running import LEARNER, PYTHON, checked, few_inputs

pytestmark = pytest.mark.thorough

BURN = "import time\nwhile time.process_time() < {}: pass\n"
SPAWN = "import subprocess, sys\nfor _ in range({}): subprocess.run([*{}, '-c', {!r}])"
RIGHT = [*LEARNER, "merge", "upper"]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def late(code, seconds):
    return run_once([*PYTHON, "-c", code], "", seconds, Path.cwd()).late


@pytest.mark.parametrize(
    "code",
    [
        BURN.format(60),
        SPAWN.format(1, PYTHON, BURN.format(60)),
        SPAWN.format(100, PYTHON, BURN.format(0.1)),
        "import threading\nthreading.Thread(target=lambda: sum(range(10**12))).start()",
    ],
)
def test_cpu_time_is_counted_in_children_and_threads(code):
    assert late(code, 0.5) == Late.COMPUTING


def test_a_program_that_ends_between_two_looks_is_still_timed(monkeypatch):
    monkeypatch.setattr(process, "GLANCE", 60)
    expected = Late.UNSEEN if sys.platform == "win32" else Late.COMPUTING
    assert late(BURN.format(0.4), 0.2) == expected


@pytest.mark.parametrize(
    ("status", "spare", "expected"),
    [
        ("running", 0.02, Late.WAITING),
        ("running", 0.0, Late.HELD_UP),
        ("stopped", 0.02, Late.HELD_UP),
    ],
)
def test_where_threads_are_hidden_only_an_idle_core_shows_waiting(
    monkeypatch, status, spare, expected
):
    class Member:
        def cpu_times(self):
            return SimpleNamespace(user=0.1, system=0, children_user=0, children_system=0)

        def status(self):
            return status

    idle = count(0, spare)
    monkeypatch.setattr(stopwatch, "SHOWS_THREADS", False)
    monkeypatch.setattr(psutil, "cpu_times", lambda: SimpleNamespace(idle=next(idle)))
    watch, family = Stopwatch(1), [Member()]
    assert next(filter(None, (watch.look(family) for _ in range(1000)))) == expected


def test_a_program_that_seldom_gets_a_turn_is_in_time(monkeypatch):
    """It is stopped for longer than its limit, bit by bit, while the checker looks on."""
    look, turns = Stopwatch.look, count()

    def starving(self, family):
        if (turn := next(turns)) <= 150:
            for member in family:
                member.resume() if turn % 30 == 0 else member.suspend()
        return look(self, family)

    monkeypatch.setattr(Stopwatch, "look", starving)
    assert late(BURN.format(0.3), 2) is None
    assert next(turns) > 150


@pytest.mark.skipif(sys.platform == "win32", reason="it needs SIGSTOP")
def test_a_program_that_never_gets_a_turn_is_inconclusive(capsys, monkeypatch):
    monkeypatch.setattr(stopwatch, "LEAST_PATIENCE", 0)
    monkeypatch.setattr(stopwatch, "PATIENCE", 2)
    code = "import os, signal; os.kill(os.getpid(), signal.SIGSTOP)"
    found = checked(capsys, "merge", [*PYTHON, "-c", code], "--time-limit", "0.5")
    assert (found["verdict"], found["input"], found["tried"]) == ("inconclusive", None, 0)


ONE_INPUT = """
import sys
from cardlib._engine.programs import check
from cardlib.cli import main
check.batches = lambda *_: [((0,),)]
sys.exit(main(["check", "merge", "--time-limit=1", "--", *sys.argv[1:]]))
"""


@pytest.mark.parametrize(
    ("work", "status"), [(BURN.format(0.3), 0), (BURN.format(1.5), 1), ("time.sleep(2)\n", 1)]
)
def test_a_pause_of_checker_and_program_changes_no_verdict(tmp_path, work, status):
    started, go = tmp_path / "started", tmp_path / "go"
    code = f"import os, time\nopen({str(started)!r}, 'w')\n{work}"
    code += f"while not os.path.exists({str(go)!r}): pass\nprint(0)"
    command = [sys.executable, "-c", ONE_INPUT, *PYTHON, "-c", code]
    root = {"PYTHONPATH": str(Path(__file__).parents[2])}
    with subprocess.Popen(command, env=os.environ | root) as checker:
        while not started.exists() and checker.poll() is None:
            time.sleep(0.01)
        family = [parent := psutil.Process(checker.pid), *parent.children(recursive=True)]
        for member in family:
            member.suspend()
        time.sleep(2.5)
        go.touch()
        for member in reversed(family):
            member.resume()
    assert checker.returncode == status


def test_pauses_in_every_run_are_inconclusive(capsys, monkeypatch):
    monkeypatch.setattr(stopwatch, "monotonic", count(0, 14).__next__)
    assert checked(capsys, "merge", RIGHT)["verdict"] == "inconclusive"


def test_a_clock_that_stands_still_lets_no_sleeper_pass(capsys, monkeypatch):
    few_inputs(monkeypatch, 3)
    monkeypatch.setattr(stopwatch, "monotonic", lambda: 0)
    assert checked(capsys, "merge", RIGHT)["verdict"] == "passed"
    assert late("import time; time.sleep(60)", 0.3) == Late.WAITING


def test_a_failure_stands_though_later_runs_cannot_be_timed(capsys, monkeypatch):
    runs = iter([Outcome(0, "77", "", False)])
    held_up = Outcome(None, "", "", False, Late.HELD_UP)
    monkeypatch.setattr(Program, "run", lambda *_: next(runs, held_up))
    found = checked(capsys, "merge", RIGHT)
    assert (found["verdict"], found["got"]) == ("wrong answer", "77")
