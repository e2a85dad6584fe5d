"""Time the solvers beside their yardsticks, and print the tables of docs/performance.md.

From the top of the checkout: python -m benchmarks.solvers
"""

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

from cardlib import doudizhu
from cardlib.lessons.doudizhu.contest import format_hands
from cardlib.lessons.doudizhu.layout import vary, write
from cardlib.problems.doudizhu import census, leftovers, rules, sweep
from cardlib.problems.doudizhu.rules import DECK, Hand, Play, sort_hand, without
from cardlib.search import Rung, search

HANDS = 5000
NODE_CAP = 50_000
CLIMBS, STEPS = 5, 60
CARDLIB = shutil.which("cardlib", path=sysconfig.get_path("scripts")) or "cardlib"
SORT = "import sys; sorted(map(int, open(sys.argv[1]).read().split()))"

Solver = Callable[[Hand], int | None]  # None if it gave up


def filtered(hand: Hand) -> Iterator[Play]:
    """The plays that use the lowest card, picked from all that the rules allow."""
    # No hand is asked twice, so the cache on `plays` would only slow it.
    return (play for play in rules.plays.__wrapped__(hand) if hand[0] in play)


def tailored(hand: Hand) -> Iterator[Play]:
    """The same plays, without building the groups and straights that lack the lowest card."""
    low = hand[0]
    yield from (low * n for n in range(1, hand.count(low) + 1))
    yield from (play for play in rules.carriers(hand) if low in play)
    if hand == "BR":
        yield hand
    for width, shortest in rules.SHORTEST.items() if low in rules.CHAIN else ():
        run = ""
        for rank in rules.CHAIN[rules.CHAIN.index(low) :]:
            if rank * width not in hand:
                break
            run += rank * width
            if len(run) >= width * shortest:
                yield run


def exhaustive(options: Callable[[Hand], Iterator[Play]], hand: Hand) -> int:
    """Try every option, remembering the hands that have been solved."""

    @cache
    def fewest(hand: Hand) -> int:
        return 1 + min(fewest(without(hand, play)) for play in options(hand)) if hand else 0

    return fewest(hand)


def searcher(rung: Rung) -> Solver:
    """A search from the lessons, run by the engine that counts its nodes."""
    return lambda hand: None if (run := search(rung, hand, cap=NODE_CAP)).capped else run.best


CONTESTANTS: dict[str, tuple[Solver, int]] = {  # each with the number of hands that it is given
    "baseline": (partial(exhaustive, filtered), 200),
    "baseline with a tailored move generator": (partial(exhaustive, tailored), 200),
    "contest search": (searcher(doudizhu.CONTEST), 10),
    "straights and table": (searcher(doudizhu.STRAIGHTS_ONLY), 500),
    "straights in order and table": (searcher(doudizhu.STRAIGHTS_IN_ORDER), 500),
    "sweep (`best_plays`)": (lambda hand: len(sweep.best_plays(hand)), HANDS),
    "sweep, reading the hand (`solve`)": (lambda hand: doudizhu.solve(hand).answer, HANDS),
}


def forget() -> None:
    """Empty every cache of the solver."""
    for cached in sweep.LEAVE:
        cached.cache_clear()
    for module in (rules, leftovers, sweep):
        for function in vars(module).values():
            if hasattr(function, "cache_clear"):
                function.cache_clear()


def from_cold(solver: Solver, hands: Sequence[Hand]) -> tuple[float, list[int | None]]:
    """The CPU seconds a hand, starting with empty caches, and the answers."""
    forget()
    start = time.process_time()
    answers = list(map(solver, hands))
    return (time.process_time() - start) / len(hands), answers


def print_table(header: str, rows: Iterable[Sequence[object]]) -> None:
    print(f"| {header} |\n" + "|---" * (header.count("|") + 1) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()


def random_hands() -> float:
    """Race the contestants on 23 cards, and return the baseline's seconds a hand."""
    rng = Random(0)
    hands = [doudizhu.random_hand(23, rng) for _ in range(HANDS)]
    expected = [len(sweep.best_plays(hand)) for hand in hands]
    seconds, gave_up = dict.fromkeys(CONTESTANTS, float("inf")), {}
    for _ in range(3):  # in turns, so that a busy spell does not fall on one contestant alone
        for name, (solver, n) in CONTESTANTS.items():
            taken, answers = from_cold(solver, hands[:n])
            if any(answer not in (None, right) for answer, right in zip(answers, expected)):
                sys.exit(f"{name} and the sweep disagree")
            seconds[name], gave_up[name] = min(seconds[name], taken), answers.count(None)
    print_table(
        "Random 23-card hands | Hands | ms a hand | Speed against the baseline",
        (
            (
                name,
                f"{n:,}" + (f" ({gave_up[name]} stopped at the cap)" if gave_up[name] else ""),
                "at least " * bool(gave_up[name]) + f"{1000 * seconds[name]:.3g}",
                "at most " * bool(gave_up[name]) + f"{seconds['baseline'] / seconds[name]:.3g}×",
            )
            for name, (_, n) in CONTESTANTS.items()
        ),
    )
    return seconds["baseline"]


def cold_seconds(hand: Hand, tries: int = 1) -> float:
    """The CPU time of `solve` on one hand, with empty caches."""
    return min(from_cold(lambda h: doudizhu.solve(h).answer, [hand])[0] for _ in range(tries))


def neighbour(hand: Hand, rng: Random) -> Hand:
    """The hand with a card added, removed or swapped."""
    held, spare = list(hand), list(without(DECK, hand))
    add, remove = rng.choice([(1, 0), (0, 1), (1, 1)])
    rng.shuffle(held)
    return sort_hand(held[remove:] + rng.sample(spare, min(add, len(spare))))


def climb(hand: Hand, rng: Random) -> Hand:
    """Keep each small change that makes the hand slower."""
    record = cold_seconds(hand, tries=2)
    for _ in range(STEPS):
        other = neighbour(hand, rng)
        if (taken := cold_seconds(other)) > record and (again := cold_seconds(other)) > record:
            hand, record = other, min(taken, again)
    return hand


def slowest_hands(yardstick: float) -> None:
    rng = Random(1)
    deals = [doudizhu.random_hand] * 4 + [doudizhu.crowded_hand] * 2
    found = {
        "random and crowded hands": [deal(n, rng) for n in range(55) for deal in deals],
        "the census's worst hands": list(census.worst_hands().values()),
    }
    found = {way: sorted(hands, key=cold_seconds)[-CLIMBS:] for way, hands in found.items()}
    starts = sorted(sum(found.values(), []), key=cold_seconds)[-CLIMBS:]
    found["hill-climbing from those"] = [climb(hand, rng) for hand in starts]
    slowest = {way: max((cold_seconds(h, 5), h) for h in hands) for way, hands in found.items()}
    print_table(
        "Slowest among | Hand | Cards | ms | Time against the baseline's mean",
        (
            (way, f"`{hand}`", len(hand), f"{1000 * taken:.0f}", f"{taken / yardstick:.1f}×")
            for way, (taken, hand) in slowest.items()
        ),
    )


def wall_seconds(commands: Sequence[list[str]], tries: int) -> list[float]:
    """The least time of each command, run in turns."""

    def once(command: list[str]) -> float:
        start = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start

    return [min(times) for times in zip(*(map(once, commands) for _ in range(tries)))]


def peak_megabytes(command: list[str]) -> int:
    """The most resident memory seen, looking every millisecond."""
    peak = 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process, suppress(psutil.Error):
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.001)
    return round(peak / 1e6)


def long_input(file: Path, problem: str, n: int) -> Sequence[object]:
    rng = Random(2)
    if problem == "highcard":
        values = rng.sample(range(1, 2 * n + 1), n)
    else:
        values = rng.choices(range(-100_000, 100_001), k=n)
    file.write_text("\n".join(map(str, [n, *values])), encoding="utf-8")
    command = [CARDLIB, "solve", problem, str(file)]
    ours, sort = wall_seconds([command, [sys.executable, "-c", SORT, str(file)]], tries=2)
    times = f"{ours:.2f}", f"{sort:.2f}", f"{ours / sort:.1f}×"
    return f"`{problem}`", f"{n:,}", *times, peak_megabytes(command)


def many_hands(file: Path) -> Sequence[object]:
    """The whole command on a file of shuffled hands, beside the solving alone."""
    rng = Random(0)
    hands = [doudizhu.random_hand(23, rng) for _ in range(HANDS)]
    file.write_text(write([vary(hand, rng) for hand in hands]), encoding="utf-8")
    whole = solving = float("inf")
    for _ in range(7):
        whole = min(whole, *wall_seconds([[CARDLIB, "solve", "doudizhu", str(file)]], tries=1))
        solving = min(solving, HANDS * from_cold(lambda h: len(sweep.best_plays(h)), hands)[0])
    return f"{HANDS:,}", f"{whole:.2f}", f"{solving:.2f}", f"{whole / solving:.2f}×"


def start_up(file: Path, problem: str, sample: str) -> Sequence[object]:
    file.write_text(sample, encoding="utf-8")
    commands = [[CARDLIB, "solve", problem, str(file)], [sys.executable, "-c", "pass"]]
    ours, bare = wall_seconds(commands, tries=15)
    return f"`{problem}`", f"{1000 * ours:.0f}", f"{1000 * bare:.0f}", f"{ours / bare:.1f}×"


def main() -> None:
    print(f"Python {platform.python_version()}, {platform.system()}, {psutil.cpu_count()} cores\n")
    slowest_hands(yardstick=random_hands())
    samples = {
        "deal": "AH 2S KH 3S QH 9C",
        "increasing": "4 5 3 7 5",
        "merge": "3 2 -1 2",
        "highcard": "3 1 6 4",
        "cheater": "1 2 5D TC 4C 5H",
        "doudizhu": format_hands(["5789TJAA"]),
    }
    with TemporaryDirectory() as folder:
        # An installed package has its bytecode, so let the first run of each command save it.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = folder
        file = Path(folder, "input.txt")
        print_table(
            "Hands of 23 cards | `cardlib solve`, s | Solving alone, s | Ratio", [many_hands(file)]
        )
        print_table(
            "Problem | Values | `cardlib solve`, s | Read and sort, s | Ratio | Peak MB",
            (
                long_input(file, problem, n)
                for problem in ("increasing", "merge", "highcard")
                for n in (500_000, 1_000_000)
            ),
        )
        print_table(
            "Sample | `cardlib solve`, ms | Bare Python, ms | Ratio",
            (start_up(file, problem, sample) for problem, sample in samples.items()),
        )


if __name__ == "__main__":
    main()
