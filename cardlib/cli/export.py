"""`cardlib export`: write the reading edition, the student editions and the answer key."""

import argparse
from pathlib import Path

from cardlib._engine.input.errors import notices
from cardlib._publish import sources
from cardlib._publish.editions import export


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument(
        "--out", metavar="DIR", type=Path, required=True, help="the folder to write to"
    )
    parser.add_argument("--decks", action="store_true", help="also print the slides as PDF")
    sources.add_option(parser)


def run(args: argparse.Namespace) -> int:
    """Write the editions, and say where they are."""
    with notices(printed=True):
        paths = sources.find(args.sources)
        sources.tell(paths, args.sources)
        print(*export(paths, args.out, args.decks), sep="\n")
    return 0
