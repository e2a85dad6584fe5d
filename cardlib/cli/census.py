"""`cardlib census`: count the plays needed by every Dou Dizhu hand."""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile

from tqdm import tqdm

from cardlib._engine.input.errors import InputError
from cardlib.lessons.sweep import count_census
from cardlib.problems.doudizhu import census


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        type=Path,
        default=census.FOLDER,
        metavar="DIR",
        help=f"where to write {census.COUNTS} and {census.WORST} (default: over the shipped ones)",
    )


def run(args: Namespace) -> int:
    try:  # find out now, not after minutes of counting
        args.out.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=args.out).close()
    except OSError as error:
        raise InputError(f"cannot write in {args.out}: {error.strerror} (see --out)") from None
    rows, worst = count_census.count(progress=partial(tqdm, desc="twos and jokers", unit="case"))
    count_census.save(rows, worst, args.out)
    total = sum(row.hands for row in rows)
    print(f"Counted {total:,} hands. Wrote {census.COUNTS} and {census.WORST} in {args.out}")
    return 0
