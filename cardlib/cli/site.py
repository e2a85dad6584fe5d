"""`cardlib site`: build a static web site where the lessons run in the browser."""

import argparse
from pathlib import Path

from cardlib._engine.input.errors import notices
from cardlib._publish import sources
from cardlib._publish.site.build import build_site


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument(
        "--out", metavar="DIR", type=Path, required=True, help="the folder of the site"
    )
    parser.add_argument(
        "--pyodide",
        metavar="DIR",
        type=Path,
        help="an unpacked Pyodide to serve with the site (default: browsers get it from its CDN)",
    )
    sources.add_option(parser)


def run(args: argparse.Namespace) -> int:
    """Build the site, and say how to look at it."""
    with notices(printed=True):
        sources.tell(paths := sources.find(args.sources), args.sources)
        print(f"Front page: {build_site(paths, args.out, args.pyodide)}")
    print("Copy the folder to any web host. To try it first, at http://127.0.0.1:8000, run:")
    print(f'python -m http.server --bind 127.0.0.1 --directory "{args.out}"')
    return 0
