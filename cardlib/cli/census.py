"""`cardlib census`: count the plays needed by every Dou Dizhu hand."""

from argparse import ArgumentParser, Namespace
from functools import partial

from tqdm import tqdm

from cardlib._engine.files import make_writable
from cardlib._engine.input.errors import InputError
from cardlib.cli._options import add_out
from cardlib.lessons.sweep import count_census
from cardlib.problems.doudizhu import census


def configure(parser: ArgumentParser) -> None:
    where = f"where to write {census.COUNTS} and {census.WORST} (default: over the shipped ones)"
    add_out(parser, where, default=census.FOLDER)


def run(args: Namespace) -> int:
    try:
        make_writable(args.out)
    except InputError as error:
        raise error.adding(" (see --out)") from None
    rows, worst = count_census.count(progress=partial(tqdm, desc="twos and jokers", unit="case"))
    count_census.save(rows, worst, args.out)
    total = sum(row.hands for row in rows)
    print(f"Counted {total:,} hands. Wrote {census.COUNTS} and {census.WORST} in {args.out}")
    return 0
