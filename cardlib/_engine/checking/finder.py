"""Try cases until one fails, then shrink it. A trial passes by returning, or raises Failure."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from math import inf
from typing import Any

from cardlib._engine.report import INTERRUPTED, TIME_OUT, Failure, Report

Case = Any  # an instance, a batch of them, or a function's arguments

SHRINK_TRIALS = 3000
SHRINK_CARDS = 1_000_000  # in all the cases looked at
SHRINK_TIME_OUTS = 10  # each is a wait


def key(case: Case) -> Hashable:
    """What tells a case from the others, even if it holds lists."""
    try:
        hash(case)
    except TypeError:
        return repr(case)
    return (case,)


@dataclass
class Finder:
    """One look for a counterexample, and how far it has got."""

    trial: Callable[[Case], object]
    size: Callable[[Case], int] = lambda case: 1
    neighbours: Callable[[Case], Iterable[Case]] = lambda case: ()  # the cases one step simpler
    shrink_trials: int = SHRINK_TRIALS
    work: Callable[[], int] = lambda: 0  # a meter, of which shrinking may use `most_work`
    most_work: float = inf
    minimal: bool = False  # has every neighbour of the counterexample been tried?
    final: bool = False  # does the last failure forbid any more trials?

    def attempt(self, case: Case) -> Report | None:
        """What goes wrong with the case, if anything."""
        try:
            self.trial(case)
        except Failure as failure:
            self.final = failure.final
            return replace(failure.report, instance=case)
        except KeyboardInterrupt:
            self.final = True
            return Report(INTERRUPTED, "Interrupted.", case)
        return None

    def run(self, cases: Iterable[Case]) -> Report | None:
        """The first failure, shrunk."""
        for case in cases:
            if report := self.attempt(case):
                return report if self.final else self.shrink(report)
        return None

    def shrink(self, report: Report) -> Report:
        """Move to a simpler case that fails in the same way, while there is one, within budget."""
        seen = {key(report.instance)}
        cards, time_outs, stop = 0, 0, self.work() + self.most_work
        self.minimal = False
        while True:
            for case in self.neighbours(report.instance):
                cards += self.size(case)
                spent = len(seen) > self.shrink_trials or cards >= SHRINK_CARDS
                if spent or self.work() > stop or time_outs >= SHRINK_TIME_OUTS:
                    return report
                if key(case) in seen:
                    continue
                seen.add(key(case))
                found = self.attempt(case)
                if self.final:
                    return report
                time_outs += bool(found and found.verdict == TIME_OUT)
                if found and found.verdict == report.verdict:
                    report = found
                    break
            else:
                self.minimal = True
                return report
