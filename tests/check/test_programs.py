import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from cardlib._engine.catalogue import contest_of, puzzle_of
from cardlib._engine.programs.process import run_once
from cardlib.cli import main
from cardlib.problems import NAMES
from tests.check.running import LEARNER, PYTHON, checked, few_inputs

pytestmark = pytest.mark.thorough


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", NAMES)
def test_a_right_program_passes(capsys, monkeypatch, name):
    few_inputs(monkeypatch, 8)
    found = checked(capsys, name, [*LEARNER, name, "upper"])
    assert (found["verdict"], found["input"]) == ("passed", None)
    assert "up to size" in found["message"]


@pytest.mark.parametrize(
    ("name", "fault", "cases", "size", "words"),
    [
        ("deal", "no ace", 1, 2, "every shorter one passed"),
        ("deal", "code order", 1, 2, "order of the codes"),
        ("deal", "leak", 1, 2, "from an ace into the next suit"),
        ("increasing", "equal", 1, 2, "neighbours be equal"),
        ("merge", "overflow", 1, 207, "32 bits"),
        ("highcard", "by position", 1, 2, "pairs them by place"),
        ("cheater", "suit order", 1, 1, "spades above hearts"),
        ("cheater", "unsorted", 1, 2, "right when the hand comes sorted"),
        ("doudizhu", "joker pair", 1, 5, "jokers for a pair"),
        ("doudizhu", "not cleared", 2, 2, "not cleared"),
        ("doudizhu", "rare", 1, 9, "Shrunk"),
    ],
)
def test_a_wrong_program_gets_an_input_that_reproduces(capsys, name, fault, cases, size, words):
    command = [*LEARNER, name, fault]
    found, problem = checked(capsys, name, command), puzzle_of(name)
    assert found["verdict"] == "wrong answer" and found["depends_on_input"]
    batch = contest_of(name).parse(found["input"])
    assert len(batch) == cases and max(map(problem.size, batch)) <= size
    assert found["expected"].split() == " ".join(problem.solve(c).judged() for c in batch).split()
    again = subprocess.run(command, input=found["input"], text=True, capture_output=True)
    assert again.stdout.split() == found["got"].split() != found["expected"].split()
    assert ("not cleared" in found["message"]) == (cases == 2)
    assert words in found["message"]
    unknown = fault in ("no ace", "unsorted", "not cleared", "rare")
    assert ("See lesson" in found["message"]) != unknown
    if fault == "joker pair":  # its fault needs no order and no suits
        assert found["input"] == contest_of(name).format(batch)


@pytest.mark.parametrize(
    ("fault", "size", "suits"),
    [("runs", 3, "112"), ("suit counts", 2, None), ("big joker", 2, "12")],
)
def test_order_and_suits_vary_and_stay_where_the_fault_needs_them(capsys, fault, size, suits):
    command = [*LEARNER, "doudizhu", fault]
    found, contest = checked(capsys, "landlords", command), contest_of("doudizhu")
    (hand,) = contest.parse(found["input"])
    assert size <= len(hand) <= 5 and "smallest" not in found["message"]
    assert "sorted, with suits that count up" in found["message"]
    assert suits is None or "".join(sorted(found["input"].split()[3::2])) == suits
    again = subprocess.run(command, input=found["input"], text=True, capture_output=True)
    assert again.stdout.split() == found["got"].split() != found["expected"].split()


@pytest.mark.parametrize(
    ("code", "verdict", "words"),
    [
        ("print(0); 1 / 0", "crash", "ZeroDivisionError"),
        ("import time; time.sleep(60)", "time-out", "--time-limit"),
        ("while True: print('0' * 9999)", "malformed output", "more than"),
        ("print('Answer:', input())", "malformed output", "such as a prompt"),
        ("print(0); print(0)", "malformed output", "expected 1 line, got 2"),
        ("pass", "malformed output", "prints nothing"),
        ("import os; os.write(1, bytes([255, 0]))", "malformed output", "whole number"),
        (
            "import os; os.write(2, bytes(2**21)); print(1)",
            "wrong answer",
            "always prints the same",
        ),
        ("print(0)", "wrong answer", "always prints the same"),
    ],
)
def test_a_failure_on_any_input_is_no_counterexample(capsys, code, verdict, words):
    limit = "0.3" if verdict == "time-out" else "20"
    found = checked(capsys, "merge", [*PYTHON, "-c", code], "--time-limit", limit)
    assert (found["verdict"], found["depends_on_input"]) == (verdict, False)
    assert words in found["message"] and "counterexample" not in found["message"]
    assert found["input"] == "1\n0\n" or code == "print(0)"


@pytest.mark.parametrize(
    ("code", "verdict"),
    [("1 / 0", "crash"), ("import time; time.sleep(60)", "time-out"), ("pass", "malformed output")],
)
def test_a_failure_on_the_first_input_alone_is_one(capsys, code, verdict):
    program = f"if input() == '1': {code}\nelse: print(0)"
    limit = "0.4" if verdict == "time-out" else "20"
    found = checked(capsys, "merge", [*PYTHON, "-c", program], "--time-limit", limit)
    assert (found["verdict"], found["input"]) == (verdict, "1\n0\n")
    assert "a smallest counterexample" in found["message"]


def test_a_crash_shows_a_cause_above_a_long_stack_in_the_systems_encoding(capsys, monkeypatch):
    monkeypatch.setattr("locale.getpreferredencoding", lambda _: "gbk")
    stack = "debug\n" * 99 + "Exception: 数组越界\n" + "\tat f\n" * 1024 + "\tat main\n"
    Path("stack").write_bytes(stack.encode("gbk"))
    code = "import sys; sys.stderr.buffer.write(open('stack', 'rb').read()); sys.exit(1)"
    message = checked(capsys, "merge", [*PYTHON, "-c", code])["message"]
    assert "Exception: 数组越界" in message and "at main" in message and message.count("\n") < 30


def test_progress_shows_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["check", "merge", "--", *PYTHON, "-c", "pass"]) == 1
    assert "checking" in capsys.readouterr().err


def test_an_exit_status_after_an_answer_is_named(capsys):
    found = checked(capsys, "merge", [*PYTHON, "-c", "print(0); raise SystemExit(1)"])
    assert found["verdict"] == "crash" and "`return 0`" in found["message"]


def test_plain_text_keeps_the_terminal_safe(capsys):
    assert main(["check", "merge", "--", *PYTHON, "-c", r"print('\x1b[2J')"]) == 1
    text = capsys.readouterr().out
    assert "Input:\n1\n0\n" in text and "Expected:\n0\n" in text and "\x1b" not in text


@pytest.mark.parametrize(
    "words",
    [
        ["merge"],
        ["poker", "--", "x"],
        ["merge", "--", "./no-such-program"],
        ["merge", "--", f"{sys.executable} -c pass"],  # no shell splits it
        ["merge", "--input-file", "../up.in", "--", sys.executable],
        ["highcard", "--output-file", "highcard.in", "--", sys.executable],
        ["merge", "--time-limit", "nan", "--", sys.executable],
    ],
)
def test_wrong_calls(capsys, words):
    assert main(["check", *words]) == 2
    printed = capsys.readouterr()
    assert printed.out == "" and printed.err.count("\n") == 1


@pytest.mark.parametrize("detached", [False, sys.platform == "linux"])
@pytest.mark.parametrize("stay", [0, 60])
def test_no_process_is_left(detached, stay):
    code = f"""
import subprocess, sys, time
nap = [sys.executable, "-S", "-c", "import time; time.sleep(60)"]
print(subprocess.Popen(nap, start_new_session={detached}).pid, flush=True)
time.sleep({stay})"""
    outcome = run_once([*PYTHON, "-c", code], "", 1 if stay else 20, Path.cwd())
    assert outcome.status == (None if stay else 0)
    assert not psutil.pid_exists(int(outcome.output))
