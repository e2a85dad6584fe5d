"""Write down what the installed cardlib promises: `python -m tests.released.pin FOLDER`."""

import ast
import inspect
import io
import json
import os
import pkgutil
import re
import shutil
import sys
from argparse import ArgumentParser
from contextlib import redirect_stdout, suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import nbformat

import cardlib
from cardlib import cheater, deal, doudizhu, highcard, increasing, merge, show
from cardlib.check import check_answer
from cardlib.cli import main
from cardlib.exercises import Exercises
from cardlib.problems.doudizhu import census, leftovers
from cardlib.search import search
from cardlib.show.lessons import MODULES

HEADER = """\
# What this release promised.
#
# A name's value is its signature, or "" if it need only exist. A default of ... may be any default.
# A command's arguments go by flag, or by place. `values` is how many each takes, as in argparse.
# An exercise's value is how many answers it takes, or "report" if it takes the report of a check.
"""
RUNG = doudizhu.LADDER[0]

# For each kind of object: how to get one, and the attributes and methods that the manual names.
OBJECTS = {
    "Run": (lambda: deal.solve("3C 4C"), "answer run dealt sorted"),
    "Lowered": (lambda: increasing.solve([2, 1]), "answer sequence"),
    "Merges": (lambda: merge.solve([2, 1]), "answer merges"),
    "Plan": (lambda: highcard.solve([1]), "answer plan"),
    "Pairing": (lambda: cheater.solve("3C", "4C"), "answer plan"),
    "Plays": (lambda: doudizhu.solve("33"), "answer plays"),
    "Row": (lambda: census.load()[0], "cards plays hands"),
    "Shape": (lambda: leftovers.shape("33"), "singles pairs triples fours jokers"),
    "Problem": (
        lambda: cardlib.Problem("mine", [RUNG], lambda n, rng: "3" * n),
        "name ladder random read write rows solve shrink size largest",
    ),
    "Rung": (
        lambda: RUNG,
        "name start moves after points finish label rows maximise rules order bound remember "
        "strategy but with_rule",
    ),
    "Search": (
        lambda: search(RUNG, "33"),
        "best path nodes held capped stopped_by rounds outcomes cuts ruled_out history visits",
    ),
    "Node": (
        lambda: search(RUNG, "33", record=True).visits[0],
        "number parent children move state score value best outcome reason",
    ),
    "Report": (
        lambda: check_answer(1, bool),
        "verdict text instance expected got tried nodes require",
    ),
    "Drawing": (
        lambda: show.rows([("hand", "33")]),
        "width height box text arrow dot line place scaled",
    ),
    "Figure": (lambda: show.figure(show.words("A"), "a", "A."), "save"),
    "Line": (lambda: show.Line("A."), "text after fails why"),
    "Exercises": (lambda: Exercises("start"), "mark progress"),
    "InputError": (lambda: cardlib.InputError("bad"), "line token reason"),
    "PuzzleError": (lambda: cardlib.PuzzleError("bad"), "line token reason"),
}

# In `folders.zip`: the lessons and figures that it keeps, and the files that somebody has edited.
UNTOUCHED, CLEARED, EDITED = "00_start_here.ipynb", "02_increasing.ipynb", "03_merge.ipynb"
FIGURES = ["start-surprise", "start-explorer"]
WORK = {
    "lab": [EDITED],
    "export": [f"student/{EDITED}", "answers.html"],
    "figures": ["start-explorer.svg"],
    "homework": ["source/04_exchange/04_exchange.ipynb"],
}


def run(*words):
    """Run a command, and return what it prints. `cardlib lab` stops short of the server."""
    with (
        TemporaryDirectory() as home,
        patch.dict(os.environ, JUPYTER_DATA_DIR=home),
        patch("jupyterlab.labapp.LabApp.launch_instance"),
        redirect_stdout(io.StringIO()) as printed,
    ):
        assert main([str(word) for word in words]) == 0
    return printed.getvalue()


def arguments_of(command):
    """The argparse actions that a command declares."""
    actions, add = [], ArgumentParser.add_argument

    def note(*args, **kwargs):
        actions.append(add(*args, **kwargs))
        return actions[-1]

    with patch.object(ArgumentParser, "add_argument", note), suppress(SystemExit):
        main([command, "--help"])
    return actions


def by_flag(actions):
    """The actions by each of their flags, or by their place if they have none."""
    unnamed = [action for action in actions if not action.option_strings]
    found = {str(place): action for place, action in enumerate(unnamed, 1)}
    return found | {flag: action for action in actions for flag in action.option_strings}


def required(action):
    return action.required and action.nargs != "*"


def figure_names():
    return [line.split("\t")[0] for line in run("figures", "--list").splitlines()]


def code_of(path):
    """A notebook's code and model answers as text, each cell under a line that gives its kind."""
    text = ""
    for cell in nbformat.read(path, 4).cells:
        tags = cell.metadata.get("tags", [])
        if "solution" in tags:
            (answer,) = re.findall(r"```python\n(.*?)```", cell.source, re.S)
            text += f"# %% solution\n{answer}"
        elif cell.cell_type == "code":
            kind = "exercise" if "exercise" in tags else "code"
            if cell.metadata.get("nbgrader", {}).get("grade"):
                kind = "graded"
            text += f"# %% {kind}\n{cell.source}\n"
    return text


def signature(function):
    """Its parameters as text, with no types, and with ... for a default that is no literal."""
    parameters = []
    for parameter in inspect.signature(function).parameters.values():
        default = parameter.default
        if default is not parameter.empty:
            try:
                ast.literal_eval(repr(default))
            except (ValueError, SyntaxError):
                default = ...
        parameters.append(parameter.replace(annotation=parameter.empty, default=default))
    return str(inspect.Signature(parameters)).replace("=Ellipsis", "=...")


def public_names():
    found = pkgutil.walk_packages(cardlib.__path__, "cardlib.")
    names = [
        module.name for module in found if not re.search(r"\._|^cardlib\.lessons", module.name)
    ]
    pictures = [f"cardlib.show.lessons.{name}" for name in MODULES]
    for name in ["cardlib", *names, *pictures]:
        module, table = import_module(name), {}
        for key in sorted(getattr(module, "__all__", [])):
            table[key] = ""
            with suppress(TypeError, ValueError):  # a constant, or a class with no signature
                table[key] = signature(getattr(module, key))
        if table:
            yield f'modules."{name}"', table


def objects():
    for kind, (example, names) in OBJECTS.items():
        values = {name: getattr(example(), name) for name in names.split()}
        table = {k: signature(v) if inspect.ismethod(v) else "" for k, v in values.items()}
        yield f"objects.{kind}", table


def commands():
    with redirect_stdout(io.StringIO()) as printed, suppress(SystemExit):
        main(["--help"])
    for command in re.findall(r"^ {4}(\w+)", printed.getvalue(), re.M):
        table = {}
        for flag, action in by_flag(arguments_of(command)).items():
            table[flag] = promise = {"values": 1 if action.nargs is None else action.nargs}
            if required(action):
                promise["required"] = True
            if action.choices:
                promise["choices"] = list(action.choices)
            if isinstance(action.default, int | float):
                promise["default"] = action.default
        yield f"commands.{command}", table


def exercises(lessons):
    for text in map(code_of, lessons):
        lesson, table = re.search(r'Exercises\("(\w+)"\)', text)[1], {}
        for line in re.findall(r"^lesson\.mark\(.*", text, re.M):
            name, *answers = ast.parse(line).body[0].value.args
            try:
                Exercises(lesson).mark(name.value, *[...] * len(answers))
                table[name.value] = len(answers)
            except cardlib.InputError:
                table[name.value] = "report"
        yield f"exercises.{lesson}", table


def toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(part)}" for key, part in value.items()) + " }"
    return json.dumps(value)


def promises(lessons):
    lines = [HEADER, f"figures = {json.dumps(figure_names(), indent=4)}"]
    for title, table in *public_names(), *objects(), *commands(), *exercises(lessons):
        lines += ["", f"[{title}]", *(f"{key} = {toml(value)}" for key, value in table.items())]
    return "\n".join([*lines, ""])


def clear_outputs(path):
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    nbformat.write(notebook, path)


def edit(path):
    """Add a last cell to a notebook, or a comment to a page or a picture."""
    if path.suffix == ".ipynb":
        notebook = nbformat.read(path, 4)
        notebook.cells.append(nbformat.v4.new_markdown_cell("My own work.", id="my-own-work"))
        nbformat.write(notebook, path)
    else:
        path.write_bytes(path.read_bytes() + b"<!-- My own work. -->\n")


def use(folders):
    """Do what users do with their folders, and keep only a few lessons, to save space."""
    run("export", "--out", folders / "export")
    run("figures", *FIGURES, "--width", "6cm", "--out", folders / "figures")
    for path in [*folders.glob("lab/[0-9]*"), *folders.glob("export/*/[0-9]*")]:
        if path.name in (CLEARED, EDITED):
            clear_outputs(path)
        elif path.stem != Path(UNTOUCHED).stem:
            path.unlink()
    for folder, names in WORK.items():
        for name in names:
            edit(folders / folder / name)


def pin(out):
    with TemporaryDirectory() as scratch:
        folders = Path(scratch)
        run("lab", folders / "lab")
        run("homework", "--out", folders / "homework")
        lessons = sorted(folders.glob("lab/*.ipynb"))
        sets = sorted(folders.glob("homework/source/*/*.ipynb"))
        for kind, paths in ("notebooks", lessons), ("homework", sets):
            (out / kind).mkdir(parents=True)
            for path in paths:
                (out / kind / f"{path.stem}.txt").write_bytes(code_of(path).encode("utf-8"))
        (out / "promises.toml").write_bytes(promises(lessons).encode("utf-8"))
        use(folders)
        shutil.make_archive(str(out / "folders"), "zip", folders)


if __name__ == "__main__":
    pin(Path(sys.argv[1]))
