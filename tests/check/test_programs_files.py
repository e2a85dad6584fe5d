"""Programs that use files, and the learner's folder."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from cardlib._engine.programs import program as folder
from cardlib.cli import main
from tests.check import learner
from tests.check.running import PYTHON, checked, few_inputs

READ, WRITE = "sys.stdin = open('{}.in')", "sys.stdout = open('{}.out', '{}')"
FILES = f"{READ.format('highcard')}; {WRITE.format('highcard', 'w')}"
SAMPLE = "3\n1\n6\n4\n"

pytestmark = pytest.mark.thorough
# Windows may have an `sh`, from Git, but it starts no file by its "#!" line.
posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot start a shell script")


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def solution(opening, problem="highcard"):
    return f"import os, sys, sibling\n{opening}\nsibling.main('{problem}')\n"


def contents(top):
    return {path: path.is_file() and path.read_bytes() for path in top.rglob("*")}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A learner's folder, with samples and old answers in it."""
    (home := tmp_path / "my work").mkdir()
    monkeypatch.chdir(home)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.delenv("PYTHONPYCACHEPREFIX", raising=False)
    shutil.copy(learner.__file__, "sibling.py")
    for stem in ("highcard", "landlords", "mine"):
        write(f"{stem}.in", SAMPLE)
        write(f"{stem}.out", "2\n")
    few_inputs(monkeypatch, 3)
    return home


@pytest.fixture
def verdict(capsys, tmp_path):
    """Check a command, and make sure that it has left the learner's files alone."""

    def run(command, *options, name="highcard"):
        before = contents(tmp_path)
        found = checked(capsys, name, command, *options)
        assert contents(tmp_path) == before
        return found["verdict"], found["message"]

    return run


@pytest.mark.parametrize(
    "opening",
    [
        "",
        FILES,
        READ.format("highcard"),
        WRITE.format("highcard", "w"),
        WRITE.format("highcard", "a"),
        f"print('debugging'); {FILES}",
        "open('highcard.out', 'w').close()",
        f"if os.path.exists('mine.in'): {READ.format('mine')}",
        f"{FILES}; open('log', 'w'); open('sibling.py', 'a').write('#')",
    ],
)
def test_streams_files_or_one_of_each(verdict, opening):
    write("sol.py", solution(opening))
    assert verdict([*PYTHON, "sol.py"])[0] == "passed"


def test_landlords(verdict):
    write("sol.py", solution(FILES.replace("highcard", "landlords"), "doudizhu"))
    assert verdict([*PYTHON, "-m", "sol"], name="landlords")[0] == "passed"


@pytest.mark.parametrize("path", ["a b/sol.py", "../bin/sol.py", "{}/sol.py", "{}/../bin/sol.py"])
def test_a_script_that_works_beside_itself(verdict, home, path):
    script = Path(path.format(home))
    write(script, solution(f"os.chdir(os.path.dirname(__file__)); {FILES}"))
    shutil.copy(learner.__file__, script.with_name("sibling.py"))
    write(script.with_name("highcard.in"), SAMPLE)
    assert verdict([*PYTHON, str(script)])[0] == "passed"


@posix
@pytest.mark.parametrize("command", [["sh", "run.sh"], ["./run.sh"], ["sh", "-c", "../bin/a.out"]])
def test_a_script_that_starts_the_program(verdict, command):
    write("sol.py", solution(FILES))
    write("../bin/a.out", f'#!/bin/sh\nexec "{PYTHON[0]}" -S sol.py\n\0')  # as if compiled
    write("run.sh", "#!/bin/sh\n../bin/a.out\n")
    for name in ("../bin/a.out", "run.sh"):
        Path(name).chmod(0o755)
    assert verdict(command)[0] == "passed"


def test_a_python_script_that_starts_the_program(verdict):
    write("sol.py", solution(FILES))
    write("run.py", f"import subprocess\nsubprocess.run({[*PYTHON, 'sol.py']}, check=True)\n")
    assert verdict([*PYTHON, "run.py"])[0] == "passed"


def test_links_are_not_needed(verdict, monkeypatch):
    def refuse(*args, **kwargs):
        raise OSError

    monkeypatch.setattr(Path, "symlink_to", refuse)
    write("venv/pyvenv.cfg", "home = .")
    write("sol.py", solution(FILES))
    assert verdict([*PYTHON, "sol.py"])[0] == "passed"


def test_a_program_is_found_without_its_exe():
    write("a.exe", "\0")
    Path("a.exe").chmod(0o755)
    assert folder.executable(f".{os.sep}a").samefile("a.exe")


def test_a_large_folder_is_copied_in_part(verdict, monkeypatch):
    monkeypatch.setattr(folder, "MOST_ENTRIES", 0)
    write("sol.py", solution(""))
    kind, message = verdict([*PYTHON, "sol.py"])
    assert kind == "crash" and "No module named 'sibling'" in message and "too large" in message


@pytest.mark.parametrize(
    "opening",
    [
        FILES.replace("highcard", "mine"),
        f"{WRITE.format('mine', 'w')}",
        f"try: {READ.format('mine')}\nexcept OSError: sys.exit()",
    ],
)
def test_an_unknown_file_is_named_with_the_options_that_work(verdict, opening):
    write("sol.py", solution(opening))
    kind, message = verdict([*PYTHON, "sol.py"])
    options = "--input-file mine.in --output-file mine.out"
    assert kind != "passed" and message.endswith(options) and "counterexample" not in message
    assert verdict([*PYTHON, "sol.py"], *options.split())[0] == "passed"


def test_an_old_answer_does_not_count(verdict):
    write("sol.py", "if input() == '1': open('highcard.out', 'w').write(str(2 - int(input())))")
    assert verdict([*PYTHON, "sol.py"])[0] == "malformed output"


def test_a_flood_into_the_output_file_is_stopped(verdict):
    write("sol.py", "f = open('highcard.out', 'w')\nwhile True: f.write('0' * 999)")
    kind, message = verdict([*PYTHON, "sol.py"], "--time-limit", "60")
    assert kind == "malformed output" and "more than" in message and "in a loop" in message


def test_a_mistyped_path(capsys, home):
    write("sol.py", solution(""))
    assert main(["check", "highcard", "--", *PYTHON, "sool.py"]) == 1
    text = capsys.readouterr().out
    assert "There is no file 'sool.py'. Is it 'sol.py'?" in text
    assert "Input:" not in text and "cardlib-" not in text
