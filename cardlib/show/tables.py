"""Tables of what searches cost. pandas is not imported until one is made."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from random import Random
from typing import TYPE_CHECKING, Any

from cardlib._engine.catalogue import AnyPuzzle, puzzle_of
from cardlib._engine.input.values import rereadable, whole
from cardlib.problem import fresh
from cardlib.search import Rung, count_nodes, search
from cardlib.search.record import CUT, DEAD_END, EXPANDED, SOLUTION, WAITING
from cardlib.search.rung import DEPTH_FIRST, named

if TYPE_CHECKING:
    import pandas as pd


def compare(rungs: Iterable[Rung], hand: Any, cap: int = 100_000) -> pd.DataFrame:
    """What each rung finds on one hand, and its nodes by outcome.

    Once there is a strategy other than depth first, it also gives the most nodes held at once.
    """
    import pandas as pd

    rungs, hand, table = list(rungs), rereadable(hand), {}
    used = {"answer"}  # the columns with something in them
    other_orders = any(rung.strategy != DEPTH_FIRST for rung in rungs)
    for name, rung in named(rungs).items():
        run = search(rung, fresh(hand), cap=cap)
        counts = {"nodes": run.nodes} | {o: run.outcomes[o] for o in (EXPANDED, SOLUTION)}
        counts |= {o: run.outcomes[o] for o in (DEAD_END, CUT, WAITING)}
        counts |= {"most held": run.held, "rounds": len(run.rounds)} if other_orders else {}
        shown = {column: f"≥ {n:,}" if run.capped else f"{n:,}" for column, n in counts.items()}
        used |= {column for column, n in counts.items() if n}
        if run.capped:
            used.add("stopped by")
        answer = f"{run.best} so far" if run.capped else f"{run.best}"
        if run.best is None:
            answer = "none found yet" if run.capped else "no answer"
        table[name] = {"answer": answer} | shown | {"stopped by": run.stopped_by}
    frame = pd.DataFrame(table).T
    return frame[[column for column in frame.columns if column in used]]


def measure(
    rungs: Iterable[Rung],
    dealer: AnyPuzzle | Callable[[int, Random], Any],
    sizes: Iterable[int],
    samples: int = 15,
    seed: int = 1,
    cap: int = 5000,
    counted: Collection[Rung] = (),
) -> pd.DataFrame:
    """The nodes that each rung visits, and holds at once, on the same seeded hands.

    The dealer is a problem, or a function of a size and a random generator. The trees of the
    counted rungs are counted and not walked. A rung is dropped after the first size at which
    most of its searches reach the cap.
    """
    import pandas as pd

    if not callable(dealer):
        dealer = puzzle_of(dealer).random
    seed, counted, rows = whole(seed), list(counted), []
    rngs = {size: Random(1000 * seed + size) for size in map(whole, sizes)}
    hands = {n: [rereadable(dealer(n, rng)) for _ in range(samples)] for n, rng in rngs.items()}
    for name, rung in named(rungs).items():
        for size in hands:
            for sample, hand in enumerate(hands[size]):
                run = None if rung in counted else search(rung, fresh(hand), cap=cap)
                nodes = run.nodes if run else count_nodes(rung, fresh(hand))
                capped, held = (run.capped, run.held) if run else (False, None)
                rows.append((name, size, seed, sample, nodes, capped, held))
            if sum(row[5] for row in rows[-samples:]) > samples / 2:
                break
    return pd.DataFrame(rows, columns=["rung", "size", "seed", "sample", "nodes", "capped", "held"])
