"""The cases of a puzzle of one's own: only what its `random` deals, from size 1 upwards."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from random import Random

from cardlib.check.hunt import key
from cardlib.check.schedule import SHRUNK, Schedule
from cardlib.check.values import Meter
from cardlib.check.vetting import blame, direction
from cardlib.check.watchdog import OutOfTime
from cardlib.problem import Instance, Problem
from cardlib.reading import rereadable
from cardlib.result import count
from cardlib.search.rung import PuzzleError

__all__: list[str] = []

LARGEST = 100  # unless the check or the puzzle says otherwise
# A fault that shows once in 500 deals escapes 4,000 of them about once in 3,000 puzzles.
THOROUGH, THOROUGH_STEPS = 4000, 600_000
FEW, FEW_STEPS, STEPS_PER_SIZE = 50, 200_000, 20_000  # for the sizes after those
LONGEST_GAP = 10  # `random` may refuse fewer sizes in a row, such as the odd ones for pairs


@dataclass
class Dealer:
    """The deals of one size so far."""

    rng: Random
    deals: int = 0
    seen: set[Hashable] = field(default_factory=set)


class Deals(Schedule):
    """Thousands of deals of each size while that is cheap, and then a few of each."""

    def __init__(self, problem: Problem, largest: int | None, share: float, meter: Meter) -> None:
        super().__init__()
        self.problem, self.share, self.meter = problem, share, meter
        self.largest = min(filter(None, [largest or LARGEST, problem.largest]))
        self.dealers: dict[int, Dealer] = {}
        self.ending = ""  # why no larger size was tried

    def deal(self, size: int, deals: int, stop: float) -> Iterator[Instance]:
        """New instances of one size, until it has had so many deals or the meter says stop."""
        self.size, dealer = size, self.dealers.setdefault(size, Dealer(Random(size)))
        while dealer.deals < deals and self.meter.steps < stop:
            instance = rereadable(self.problem.random(size, dealer.rng))
            dealer.deals += 1
            self.meter.steps += 1 + size // 2
            if (name := key(instance)) not in dealer.seen:
                dealer.seen.add(name)
                yield instance

    def __iter__(self) -> Iterator[Instance]:
        thorough = self.meter.steps + self.share * THOROUGH_STEPS
        for size in range(1, self.largest + 1):
            try:
                yield from self.deal(size, THOROUGH, thorough)
                yield from self.deal(size, FEW, self.meter.steps + STEPS_PER_SIZE)
            except OutOfTime:
                raise PuzzleError(
                    f"`random` did not come back with an instance of size {size}. "
                    "If there is none, it should raise ValueError."
                ) from None
            except Exception as error:
                refused = (
                    isinstance(error, ValueError | IndexError) and not self.dealers[size].deals
                )
                hopeless = size >= min(self.below() + LONGEST_GAP, self.largest)
                if not refused or (hopeless and not self.tried):
                    raise blame(error, f"while dealing size {size}") from error
                del self.dealers[size]
                if hopeless:
                    self.ending = f"`random` cannot deal size {self.below() + 1}."
                    return
            if self.skipped.get(size, 0) > self.tried.get(size, 0):
                self.ending = f"At size {size} the trees grew too large to finish."
                return
            if self.meter.steps > thorough + self.share * FEW_STEPS:
                self.ending = "Larger ones would take too long."
                return

    def second_look(self) -> Iterator[Instance]:
        failed, stop = self.size, self.meter.steps + self.share * THOROUGH_STEPS
        for size in [size for size in self.dealers if size < failed]:
            yield from self.deal(size, THOROUGH, stop)
        self.size = failed

    def thorough(self) -> int:
        """The size up to which every size had all its deals."""
        thin = (n for n, d in self.dealers.items() if d.deals < THOROUGH or n in self.skipped)
        end = min(thin, default=self.size + 1)
        return max((size for size in self.tried if size < end), default=0)

    def covered(self) -> str:
        low, full = min(self.tried), self.thorough()
        thin = {n: self.dealers[n].deals - self.skipped.get(n, 0) for n in self.tried if n > full}
        parts = [f"{THOROUGH:,} deals of each size from {low} to {full}"] if full else []
        parts += [f"{deals:,} of size {size}" for size, deals in list(thin.items())[:2]]
        if later := list(thin.values())[2:]:
            parts.append(f"{min(later):,} or more of each size up to {max(thin)}")
        gaps = (
            ""
            if len(self.tried) > max(self.tried) - low
            else ", less the sizes that `random` refuses"
        )
        tried = f"Tried {', then '.join(parts)}{gaps}; a repeat counts once."
        return f"{tried} {direction(self.problem.ladder[0])} {self.ending}".strip()

    def how_small(self, found: Instance, minimal: bool) -> str:
        thin = [size for size in self.dealers if self.thorough() < size < self.size]
        if not self.below():
            text = "That is of the smallest size."
        elif thin:
            least = count(min(self.dealers[size].deals for size in thin), "deal")
            text = f"That is of size {self.size}. Each smaller size passed {least} or more."
        else:
            text = f"That is of size {self.size}. Each smaller size passed {THOROUGH:,} deals."
        return SHRUNK if minimal and self.problem.shrink else text
