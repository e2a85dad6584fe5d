"""`cardlib figures`: write the lessons' figures as files."""

import argparse
import sys
from pathlib import Path

from tqdm import tqdm

from cardlib.course.figures import catalogue, choose, write_figures, write_index
from cardlib.course.lessons import lessons
from cardlib.reading import InputError

__all__: list[str] = []


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument("names", metavar="NAME", nargs="*", help="a figure (default: all)")
    parser.add_argument("--out", metavar="DIR", type=Path, help="the folder to write to")
    parser.add_argument("--list", action="store_true", help="name the figures, and draw none")


def run(args: argparse.Namespace) -> int:
    """List the figures, or draw them."""
    if args.list == (args.out is not None):
        raise InputError("give either --out DIR or --list")
    everything = catalogue(lessons())
    figures = choose(everything, args.names)
    if args.list:
        for figure in figures:
            print(figure.name, figure.notebook.stem, figure.caption, sep="\t")
        return 0
    args.out.mkdir(parents=True, exist_ok=True)
    try:
        with tqdm(total=len(figures), unit="figure", leave=False, disable=None) as progress:
            for path, count in write_figures(figures, args.out):
                progress.update(count)
                progress.write(f"{path.name}: drew {count} of {len(figures)}", file=sys.stderr)
    finally:
        write_index(everything, args.out)
    print(f"The figures and their captions are in {args.out / 'index.html'}")
    return 0
