"""`cardlib deal`: thirteen cards as dealt, then sorted, then the best run."""

from argparse import ArgumentParser, Namespace

from cardlib.problems import deal


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, metavar="N", help="the same N deals the same hand")


def run(args: Namespace) -> int:
    result = deal.solve(deal.deal(13, args.seed))
    print(deal.write(result.dealt), result.judged(), sep="\n")
    return 0
