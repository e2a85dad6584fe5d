"""`cardlib homework`: write the homework sets as a course for nbgrader."""

import argparse
from importlib.util import find_spec

from cardlib._engine.input.errors import notices
from cardlib._publish.homework import write_course
from cardlib.cli._options import add_out


def configure(parser: argparse.ArgumentParser) -> None:
    add_out(parser, "the course's folder", required=True)
    text = "deals this class's hands (default: 1)"
    parser.add_argument("--seed", metavar="N", type=int, default=1, help=text)


def run(args: argparse.Namespace) -> int:
    """Write the course, and say what comes next."""
    with notices(printed=True):
        names = write_course(args.out, args.seed)
    print(f"The sets, with their solutions, are in {args.out / 'source'}: {', '.join(names)}")
    if not find_spec("nbgrader"):
        print("To hand them out and mark them, install nbgrader: pip install nbgrader")
    print(f"Next, in {args.out}: nbgrader generate_assignment {names[0]}")
    return 0
