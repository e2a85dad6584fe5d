"""`cardlib solve`: answer input in a judge's format."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial
from importlib import import_module

from cardlib._engine.catalogue import contest_of, our_name, puzzle_of
from cardlib._engine.input.errors import InputError, notices
from cardlib._engine.input.text import MAX_BYTES
from cardlib.problems import NAMES
from cardlib.result import Result


def configure(parser: ArgumentParser) -> None:
    names = f"{', '.join(NAMES)}; or the contest's name, such as landlords"
    parser.add_argument("problem", type=our_name, choices=NAMES, metavar="PROBLEM", help=names)
    parser.add_argument("file", nargs="?", metavar="FILE", help="standard input if left out")
    parser.add_argument("--hand", metavar="TEXT", help="one typed hand, in place of a file")
    parser.add_argument("--floor", type=int, metavar="N", help="no value may fall below N")
    parser.add_argument("--explain", action="store_true", help="show the witness too")
    parser.add_argument("--json", action="store_true", help="one JSON object for each case")


def load(file: str | None) -> bytes:
    """The file or standard input, read no further than just past the limit."""
    if file in (None, "-"):
        if sys.stdin.isatty():
            print("Type the input, then Ctrl-D (on Windows, Ctrl-Z and Enter).", file=sys.stderr)
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    from pathlib import Path  # slow to import, and standard input does without it

    with Path(str(file)).open("rb") as stream:
        return stream.read(MAX_BYTES + 1)


def results(args: Namespace) -> Iterator[Result]:
    """Read all the input, so that a fault in it gives no partial answers, and then solve."""
    solve = import_module(f"cardlib.problems.{args.problem}").solve
    contest = contest_of(args.problem)
    if args.floor is not None:
        if "floor" not in contest.options:
            takers = ", ".join(repr(n) for n in NAMES if "floor" in contest_of(n).options)
            raise InputError(f"--floor goes with the problem {takers} only")
        solve = partial(solve, floor=args.floor)
    if args.hand is not None and args.file is not None:
        raise InputError("give a file or --hand, not both")
    with notices() as said:
        try:
            read = None if args.hand is None else puzzle_of(args.problem).read
            cases = [read(args.hand)] if read else contest.parse(load(args.file))
        except InputError as error:
            raise error.adding("".join(f"; {line}" for line in said)) from None
    for line in said:
        print(f"cardlib: note: {line}", file=sys.stderr)
    return map(solve, cases)


def run(args: Namespace) -> int:
    for result in results(args):
        if args.json:
            import json

            print(json.dumps({"answer": result.answer, **result.witness()}))
        else:
            print(result if args.explain else result.judged())
    return 0
