"""Which cases a check tries, and what may be claimed once they have passed."""

from collections.abc import Generator, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, islice, zip_longest
from math import inf
from random import Random
from typing import NamedTuple

from cardlib._engine.checking.optima import Meter
from cardlib._engine.checking.reference import blame, direction
from cardlib._engine.checking.shrinking import Case, key
from cardlib._engine.input.values import rereadable
from cardlib._engine.puzzles.puzzle import Judge
from cardlib._engine.running.watchdog import OutOfTime
from cardlib._engine.wording import count
from cardlib.problem import Instance, Problem
from cardlib.search.rung import PuzzleError

SHRUNK = "Shrunk until nothing more could be taken away."


class Schedule:
    """Cases in the order given, with no sizes. Those of a puzzle go up in size."""

    def __init__(self, cases: Iterable[Case] = ()) -> None:
        self.cases = cases
        self.size = 0  # of the case that was handed out last
        self.tried: dict[int, int] = {}  # how many cases passed, by size
        self.skipped: dict[int, int] = {}  # and how many were too large to try

    def __iter__(self) -> Iterator[Case]:
        return iter(self.cases)

    def record(self, tried: bool) -> None:
        """The last case passed, or else it could not be tried."""
        counts = self.tried if tried else self.skipped
        counts[self.size] = counts.get(self.size, 0) + 1

    def below(self) -> int:
        """The largest size that has been left behind."""
        return max((size for size in self.tried if size < self.size), default=0)

    def second_look(self) -> Iterator[Case]:
        """After a failure: more cases of the smaller sizes, where they had few."""
        return iter(())

    def covered(self) -> str:
        """The range of the cases that passed."""
        return "They are the cases that this check was given."

    def how_small(self, found: Case, minimal: bool) -> str:
        """What may be claimed of a counterexample."""
        passed = sum(self.tried.values())
        return f"It passed {count(passed, 'case')} before this one." if passed else ""


LARGEST_SMALL = 5
SIZES = (*range(1, 27), 39, 100, 300, 1000, 3000, 10_000)  # of random cases, with the largest


class Effort(NamedTuple):
    """How many cases to try."""

    small: int  # sizes are tried in full while their cases number no more than this
    random: int  # of each size, and fewer of the large ones
    planted: int  # in all
    steps: float = inf  # at each size; the small cases may take four times as many
    share: float = 1  # of the usual steps, for a puzzle of one's own


@lru_cache(maxsize=12)
def built(judge: Judge, planted: int) -> dict[int, list[Instance]]:
    """The hard cases and the planted ones, by size, taking turns."""
    assert judge.hands
    rng = Random(0)
    kinds: dict[int, tuple[list[Instance], list[Instance]]] = {}
    for kind, cases in enumerate(
        [judge.hands.hard(), (judge.hands.planted(rng) for _ in range(planted))]
    ):
        for case in cases:
            kinds.setdefault(judge.size(case), ([], []))[kind].append(case)
    return {size: in_turns(*lists) for size, lists in kinds.items()}


def in_turns(*lists: list[Instance]) -> list[Instance]:
    """The first of each list, then the second of each, and so on."""
    return [case for cases in zip_longest(*lists) for case in cases if case is not None]


class Cases(Schedule):
    """The same cases every time, smallest first, so a slow solution meets large ones last."""

    def __init__(
        self, judge: Judge, largest: int, effort: Effort, meter: Meter | None = None
    ) -> None:
        assert judge.hands
        super().__init__()
        self.judge, self.hands, self.effort = judge, judge.hands, effort
        self.largest, self.meter = min(largest, judge.hands.limit), meter or Meter()
        self.complete = 0  # every small case up to this size has been handed out

    def __iter__(self) -> Iterator[Instance]:
        hands, effort, room = self.hands, self.effort, self.effort.small
        special = built(self.judge, effort.planted)
        for size in sorted(n for n in {*SIZES, *special, self.largest} if n <= self.largest):
            self.size, small, rng = size, [], Random(size)
            if self.complete == size - 1 and size <= LARGEST_SMALL:
                small = list(islice(hands.every(size), room + 1))
                if (room := room - len(small)) < 0:
                    small = []
            finished = yield from self.within(4 * effort.steps, small)
            if small and finished and size not in self.skipped:
                self.complete = size
            draws = max(1, min(effort.random, effort.random * 50 // size))
            random = [hands.varied(size, rng) for _ in range(draws)]
            others = dict.fromkeys(chain(small, in_turns(special.get(size, []), random)))
            rest = filter(hands.in_contest, islice(others, len(set(small)), None))
            yield from self.within(effort.steps / max(1, size / 8), rest)  # long states are slow
            if size not in self.tried and size in self.skipped:
                return

    def within(self, steps: float, cases: Iterable[Instance]) -> Generator[Instance, None, bool]:
        """The cases, until they have taken so many steps. Returns whether all were given."""
        stop = self.meter.steps + steps
        for case in cases:
            if self.meter.steps > stop:
                return False
            yield case
        return True

    def covered(self) -> str:
        every = f"all inputs up to size {self.complete} {self.hands.scope}".strip()
        skipped = sum(self.skipped.values())
        return (
            (f"Tried {every},\nthen" if self.complete else "Tried")
            + f" hard and random ones up to size {max(self.tried):,}."
            + (f" Left out as too large: {skipped:,}." if skipped else "")
        )

    def how_small(self, found: Instance, minimal: bool) -> str:
        size = self.judge.size(found)
        if size == 1:
            return "That is a smallest counterexample."
        if size - 1 > self.complete:
            return SHRUNK if minimal else ""
        if self.hands.scope:
            return f"Of the inputs {self.hands.scope}, every shorter one passed."
        return "That is a smallest counterexample: every shorter input passed."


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
