"""Running `cardlib check` on a program, for the tests."""

import json
import sys

from cardlib._engine.programs import check as programs
from cardlib._engine.programs.inputs import batches
from cardlib.cli import main
from tests.check import learner

PYTHON = [sys.executable, "-S"]  # starts sooner
LEARNER = [*PYTHON, learner.__file__]


def checked(capsys, name, command, *options):
    status = main(["check", name, "--json", *options, "--", *command])
    printed = capsys.readouterr()
    assert printed.err == ""  # no progress bar, since this is no terminal
    found = json.loads(printed.out)
    assert status == {"passed": 0, "inconclusive": 3}.get(found["verdict"], 1)
    return found


def few_inputs(monkeypatch, n):
    """Keep about n of the inputs, evenly spread."""

    def few(*arguments):
        inputs = batches(*arguments)
        return inputs[:: len(inputs) // n]

    monkeypatch.setattr(programs, "batches", few)
