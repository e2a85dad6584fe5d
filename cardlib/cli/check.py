"""`cardlib check`: find a small input on which a learner's program fails."""

import json
import signal
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cardlib._engine.catalogue import contest_of, our_name, puzzle_of
from cardlib._engine.input.errors import InputError
from cardlib._engine.programs.check import TIME_LIMIT, Finding, check_program
from cardlib._engine.programs.marking import printable
from cardlib._engine.report import INCONCLUSIVE, PASSED
from cardlib._engine.rows import rows_text
from cardlib.problems import NAMES

MOST_LINES, MOST_COLUMNS = 50, 160  # of an input or output, as shown
LONGEST_LIMIT = 3600
STATUS = {PASSED: 0, INCONCLUSIVE: 3}  # a failure is 1, and a wrong call 2


def file_name(text: str) -> str:
    """A name that stays inside the folder in which the program runs."""
    path = Path(text)
    if not path.name or path.anchor or ".." in path.parts:
        raise ArgumentTypeError(f"expected a name such as data.in, found {text!r}")
    return str(path)


def configure(parser: ArgumentParser) -> None:
    parser.usage = "cardlib check PROBLEM [OPTION ...] -- COMMAND [ARGUMENT ...]"
    parser.epilog = "The command runs with your own rights: this is not a sandbox."
    names = f"{', '.join(NAMES)}; or the contest's name, such as landlords"
    parser.add_argument("problem", type=our_name, choices=NAMES, metavar="PROBLEM", help=names)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    text = "of CPU time, for each run (default: %(default)g)"
    parser.add_argument(
        "--time-limit", type=float, default=TIME_LIMIT, metavar="SECONDS", help=text
    )
    for side, verb in ("input", "reads"), ("output", "writes"):
        text = f"the file that the program {verb}, if it is not the contest's"
        parser.add_argument(f"--{side}-file", type=file_name, metavar="NAME", help=text)
    parser.set_defaults(takes_rest=True)


@contextmanager
def tidy_exit() -> Iterator[None]:
    """Let a closed terminal or a request to stop end the learner's program too, as Ctrl-C does."""
    signals = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    before = [signal.signal(number, signal.default_int_handler) for number in signals]
    try:
        yield
    finally:
        for number, handler in zip(signals, before):
            signal.signal(number, handler)


def block(title: str, text: str) -> list[str]:
    """A titled excerpt. The lines are not indented, so they can be pasted into a file."""
    lines = text.splitlines() or ["(nothing)"]
    shown = [printable(line[:MOST_COLUMNS]) for line in lines[:MOST_LINES]]
    whole = len(lines) <= MOST_LINES and all(len(line) <= MOST_COLUMNS for line in lines)
    return ["", f"{title}:", *shown, *([] if whole else ["... (cut short: --json has more)"])]


def explain(finding: Finding) -> list[str]:
    """The verdict, line by line. An input is shown if there is something to see in it."""
    report = finding.report
    lines = [report.text, *rows_text(report.rows())]
    if finding.counterexample or report.got:
        texts = {"Input": finding.given, "Expected": report.expected, "Got": report.got}
        lines += [line for title, text in texts.items() for line in block(title, text or "")]
    return lines


def run(args: Namespace) -> int:
    if not args.rest:
        raise InputError(f"name the program after '--': cardlib check {args.problem} -- ./a.out")
    if not 0 < args.time_limit <= LONGEST_LIMIT:
        raise InputError(f"the time limit must be above 0 and at most {LONGEST_LIMIT} seconds")
    contest = contest_of(args.problem)
    files = args.input_file or contest.files[0], args.output_file or contest.files[1]
    if files[0] and files[0] == files[1]:
        raise InputError("the input file and the output file need different names")
    with tidy_exit():
        finding = check_program(puzzle_of(args.problem), contest, args.rest, args.time_limit, files)
    report = finding.report
    if args.json:
        found = {"input": finding.given, "expected": report.expected, "got": report.got}
        found |= {"tried": report.tried, "message": report.text}
        found |= {"depends_on_input": finding.counterexample}
        print(json.dumps({"verdict": report.verdict, **found}))
    else:
        print(*explain(finding), sep="\n")
    return STATUS.get(report.verdict, 1)
