"""Count the wrong ideas that the checker refutes on other puzzles: python -m benchmarks.ideas"""

import time
from statistics import median

from benchmarks.solvers import print_table
from tests.check.elsewhere import CHECKS, REFUTED, SETS, ideas


def main() -> None:
    rows, survivors = [], []
    for name, module in SETS.items():
        seconds, refuted = [], 0
        for problem, kind, function, _ in ideas(name):
            start = time.process_time()
            report = CHECKS[kind](problem, function)
            seconds.append(time.process_time() - start)
            if report.verdict in REFUTED:
                refuted += 1
            else:
                survivors.append(function.__name__)
        times = f"{median(seconds):.1f}", f"{max(seconds):.1f}", sum(s > 5 for s in seconds)
        rows.append((f"`{name}`", len(module.PUZZLES), f"{refuted} of {len(seconds)}", *times))
    print_table("Set | Puzzles | Refuted | Median, s | Longest, s | Over 5 s", rows)
    print("Survivors:", *survivors)


if __name__ == "__main__":
    main()
