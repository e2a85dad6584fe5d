"""Try cases until one fails, then shrink it. A trial passes by returning, or raises Failure."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from cardlib.check.report import INTERRUPTED, TIME_OUT, UNANSWERED, Failure, Report

__all__: list[str] = []

Case = Any  # hashable if it is to be shrunk: an instance, or a batch of them

SHRINK_TRIALS = 3000
SHRINK_CARDS = 3_000_000  # in all the cases tried
SHRINK_TIME_OUTS = 10  # each is a wait


@dataclass
class Hunt:
    """One look for a counterexample, and how far it has got."""

    trial: Callable[[Case], object]
    size: Callable[[Case], int] = lambda case: 1
    smaller: Callable[[Case], Iterable[Case]] = lambda case: ()
    shrink_trials: int = SHRINK_TRIALS
    passed: int = 0
    first: Case = None  # the first case that failed, before shrinking
    minimal: bool = False  # has every smaller neighbour of the counterexample been tried?

    def attempt(self, case: Case) -> Report | None:
        """What goes wrong with the case, if anything."""
        try:
            self.trial(case)
        except Failure as failure:
            return replace(failure.report, instance=case)
        except KeyboardInterrupt:
            return Report(INTERRUPTED, "Interrupted.", case)
        return None

    def run(self, cases: Iterable[Case]) -> Report | None:
        """The first failure, shrunk."""
        for case in cases:
            if report := self.attempt(case):
                self.first = case
                if report.verdict not in (INTERRUPTED, UNANSWERED):
                    report = self.shrink(report)
                return replace(report, tried=self.passed + 1)
            self.passed += 1
        return None

    def shrink(self, report: Report) -> Report:
        """Move to a smaller case that fails in the same way, while there is one, within budget."""
        seen: set[Case] = set()
        cards = time_outs = 0
        while True:
            for case in self.smaller(report.instance):
                if case in seen:
                    continue
                if (
                    len(seen) >= self.shrink_trials
                    or cards >= SHRINK_CARDS
                    or time_outs >= SHRINK_TIME_OUTS
                ):
                    return report
                seen.add(case)
                cards += self.size(case)
                found = self.attempt(case)
                if found and found.verdict == INTERRUPTED:
                    return report
                time_outs += bool(found and found.verdict == TIME_OUT)
                if found and found.verdict == report.verdict:
                    report = found
                    break
            else:
                self.minimal = True
                return report
