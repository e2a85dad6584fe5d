"""`cardlib export`: write the reading edition, the student edition and the answer key."""

import argparse
from pathlib import Path

from cardlib.course.editions import export
from cardlib.course.lessons import lessons

__all__: list[str] = []


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument(
        "--out", metavar="DIR", type=Path, required=True, help="the folder to write to"
    )


def run(args: argparse.Namespace) -> int:
    """Write the editions, and say where they are."""
    for line in export(lessons(), args.out):
        print(line)
    print(f"Reading edition: {args.out / 'reading' / 'index.html'}")
    print(f"Student edition: {args.out / 'student'}")
    print(f"Answer key:      {args.out / 'answers.html'}")
    return 0
