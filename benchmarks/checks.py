"""Time each check on a right answer, which is its longest run: python -m benchmarks.checks"""

import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from benchmarks.solvers import print_table
from cardlib import doudizhu
from cardlib._engine.catalogue import AnyPuzzle, puzzle_of
from cardlib.check import Report, check, check_ahead, check_bound, check_exchange, check_rule
from cardlib.problems import NAMES
from tests.check import learner, proofs
from tests.puzzles import PILES, huffman

BOUNDS: dict[str, Callable[[Any], int]] = {
    "deal": lambda state: 133,
    "increasing": lambda state: 0,
    "merge": lambda cards: len(cards) * sum(map(abs, cards)),
    "highcard": lambda state: len(state[0]),
    "cheater": lambda state: len(state[0]),
    "doudizhu": doudizhu.plays_needed,
    "piles": lambda piles: sum(piles) * (len(piles) > 1),
}
SOLVERS = {"piles": huffman, "doudizhu": lambda hand: doudizhu.solve(hand).answer}


def timed(name: str, kind: int) -> str:
    """A solver, a rule or a bound."""
    puzzle: AnyPuzzle = PILES if name == "piles" else name
    *_, rule = puzzle_of(puzzle).ladder[-1].rules.values()
    checks: list[Callable[[], Report]] = [
        lambda: check(puzzle, SOLVERS.get(name) or getattr(learner, name)),
        lambda: check_rule(puzzle, rule),
        lambda: check_bound(puzzle, BOUNDS[name]),
    ]
    return seconds(checks[kind])


def timed_proof(name: str) -> str:
    """One of the lessons' swaps or claims."""
    if name not in proofs.SWAPS:
        return seconds(lambda: check_ahead("increasing", getattr(proofs, name)))
    puzzle, swap, options = proofs.SWAPS[name]
    return seconds(lambda: check_exchange(puzzle, swap, **options))


def seconds(run: Callable[[], Report]) -> str:
    """A check that must pass: its seconds and its cases."""
    start = time.perf_counter()
    report = run()
    assert report.verdict == "passed", report
    return f"{time.perf_counter() - start:.1f} s, {report.tried:,} cases"


def main() -> None:
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:  # so that no cache is warm
        print_table(
            "Puzzle | `check` | `check_rule` | `check_bound`",
            ((f"`{name}`", *pool.map(timed, [name] * 3, range(3))) for name in (*NAMES, "piles")),
        )
        names = [*proofs.SWAPS, *(claim.__name__ for claim in proofs.CLAIMS)]
        print_table("Swap or claim | Check", zip(names, pool.map(timed_proof, names)))


if __name__ == "__main__":
    main()
