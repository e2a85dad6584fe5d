"""Which cases a check tries, and what may be claimed once they have passed."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from math import inf
from random import Random
from typing import NamedTuple

from cardlib._engine.checking.finder import Case, key
from cardlib._engine.checking.optima import Meter
from cardlib._engine.checking.reference import blame
from cardlib._engine.input.errors import InputError
from cardlib._engine.input.values import rereadable, whole
from cardlib._engine.puzzles.puzzle import Puzzle
from cardlib._engine.running.watchdog import OutOfTime
from cardlib._engine.wording import count
from cardlib.problem import Instance
from cardlib.search.rung import PuzzleError

END = object()  # of an iterator
SHRUNK = "Shrunk until nothing more could be taken away."
LARGEST = 100  # unless the check or the puzzle says otherwise
LARGEST_LISTED = 5  # the size up to which every case may be tried
SIZES = (*range(1, 27), 39, 100, 300, 1000, 3000, 10_000)  # enough, if cases are planted
LONGEST_GAP = 10  # `random` may refuse fewer sizes in a row, such as the odd ones for pairs

# A puzzle that plants no cases makes up for them in deals.
# A fault that shows once in 500 deals escapes 4,000 of them about once in 3,000 puzzles.
THOROUGH, THOROUGH_STEPS = 4000, 600_000
FEW, FEW_STEPS, STEPS_PER_SIZE = 50, 200_000, 20_000  # for the sizes after those


class Schedule:
    """Cases in the order given, with no sizes."""

    def __init__(self, cases: Iterable[Case] = ()) -> None:
        self.cases = cases
        self.size = 0  # of the case that was handed out last
        self.tried = Counter[int]()  # how many cases passed, by size
        self.skipped = Counter[int]()  # and how many were too large to try

    def __iter__(self) -> Iterator[Case]:
        return iter(self.cases)

    def below(self) -> int:
        """The largest size that has been left behind."""
        return max((size for size in self.tried if size < self.size), default=0)

    def second_look(self) -> Iterator[Case]:
        """After a failure: more cases of the smaller sizes, where they had few."""
        return iter(())

    def covered(self, caution: str = "") -> str:
        """The range of the cases that passed."""
        return "They are the cases that this check was given."

    def how_small(self, found: Case, minimal: bool) -> str:
        """What may be claimed of a counterexample."""
        passed = self.tried.total()
        return f"It passed {count(passed, 'case')} before this one." if passed else ""


class Effort(NamedTuple):
    """How many cases a check wants, of those that the puzzle has."""

    listed: int  # sizes are tried in full while their cases number no more than this
    deals: int  # beside the planted cases of each size, and fewer of the large ones
    planted: int  # in all
    steps: float = inf  # for those of one size; the listed ones may take four times as many
    share: float = 1  # of the usual steps, where deals are all that there is
    extremes: bool = True  # hard and varied cases, which may have very many plans


@lru_cache(maxsize=12)
def built(puzzle: Puzzle, planted: int, extremes: bool) -> dict[int, list[Instance]]:
    """The hard cases and the planted ones, by size, taking turns."""
    hard, plants, rng = defaultdict(list), defaultdict(list), Random(0)
    if extremes:
        for case in puzzle.hard():
            hard[puzzle.size_of(case)].append(case)
    if puzzle.planted:
        for case in (puzzle.planted(rng) for _ in range(planted)):
            plants[puzzle.size_of(case)].append(case)
    return {size: list(in_turns(hard[size], plants[size])) for size in {*hard, *plants}}


def in_turns(*sources: Iterable[Instance]) -> Iterator[Instance]:
    """The first case of each source, then the second of each, and so on."""
    waiting = list(map(iter, sources))
    while waiting:
        source = waiting.pop(0)
        for case in islice(source, 1):
            yield case
            waiting.append(source)


@dataclass
class Dealer:
    """The cases of one size so far."""

    rng: Random
    deals: int = 0
    seen: set[Hashable] = field(default_factory=set)


class Cases(Schedule):
    """A puzzle's cases: the same every time, and smallest first, so slow code meets large last.

    Each size gets all that the puzzle lists, and then what it builds, in turn with deals.
    """

    def __init__(
        self, puzzle: Puzzle, effort: Effort, max_size: int | None, meter: Meter | None = None
    ) -> None:
        if max_size is not None and (max_size := whole(max_size)) < 1:
            raise InputError(f"max_size must be at least 1, not {max_size}")
        super().__init__()
        self.puzzle, self.effort, self.meter = puzzle, effort, meter or Meter()
        limits = max_size or puzzle.limit or LARGEST, puzzle.limit, puzzle.largest
        self.largest = min(filter(None, limits))
        self.thorough_steps = 0 if puzzle.planted else effort.share * THOROUGH_STEPS
        self.dealers: dict[int, Dealer] = {}
        self.room = effort.listed
        self.complete = 0  # every listed case up to this size has been tried
        self.ending = ""  # why no larger size was tried

    def __iter__(self) -> Iterator[Instance]:
        # Build them now: each `next` is on the clock, in case a dealer never comes back.
        return self.by_size(built(self.puzzle, self.effort.planted, self.effort.extremes))

    def quotas(self, built_sizes: Iterable[int]) -> Iterator[tuple[int, int, float]]:
        """Each size, with the deals and the steps that it gets once the thorough ones are spent."""
        if self.thorough_steps:
            stop = self.meter.steps + self.thorough_steps + self.effort.share * FEW_STEPS
            for size in range(1, self.largest + 1):
                yield size, FEW, STEPS_PER_SIZE
                if self.meter.steps > stop:
                    self.ending = "Larger ones would take too long."
                    return
        else:
            deals, steps = self.effort.deals, self.effort.steps
            for size in sorted({*SIZES, *built_sizes, self.largest}):
                if size <= self.largest:  # and long states are slow
                    yield size, max(1, min(deals, deals * 50 // size)), steps / max(1, size / 8)

    def by_size(self, special: dict[int, list[Instance]]) -> Iterator[Instance]:
        thorough_until = self.meter.steps + self.thorough_steps
        for size, deals, steps in self.quotas(special):
            self.size, self.dealers[size] = size, Dealer(Random(size))
            try:
                yield from self.listed()
                yield from self.drawn(THOROUGH, thorough_until)
                yield from self.drawn(deals, self.meter.steps + steps, special.get(size, ()))
            except OutOfTime:
                raise PuzzleError(
                    f"`random` did not come back with an instance of size {size}. "
                    "If there is none, it should raise ValueError."
                ) from None
            except Exception as error:
                dealt = self.dealers.pop(size).deals
                refused = isinstance(error, ValueError | IndexError) and not dealt
                hopeless = size >= min(self.below() + LONGEST_GAP, self.largest)
                if not refused or (hopeless and not self.tried):
                    raise blame(error, f"while dealing size {size}") from error
                if hopeless:
                    self.ending = f"`random` cannot deal size {self.below() + 1}."
                    return
            # Deals alone are worth going on with only while most of them can be tried.
            mostly_lost = self.thorough_steps and self.skipped[size] > self.tried[size]
            if mostly_lost or (self.skipped[size] and not self.tried[size]):
                self.ending = f"At size {size} the trees grew too large to finish."
                return

    def listed(self) -> Iterator[Instance]:
        """Every case of this size, if the puzzle lists them and there is room."""
        if self.complete < self.size - 1 or self.size > LARGEST_LISTED:
            return
        cases = list(islice(self.puzzle.every(self.size), self.room + 1))
        self.room -= len(cases)
        if not cases or self.room < 0:
            return
        self.dealers[self.size].seen.update(map(key, cases))
        stop = self.meter.steps + 4 * self.effort.steps
        for case in cases:
            if self.meter.steps > stop:
                return
            yield case
        if not self.skipped[self.size]:
            self.complete = self.size

    def drawn(self, deals: int, stop: float, built: Iterable[Instance] = ()) -> Iterator[Instance]:
        """New cases of this size, until it has had so many deals or the meter says stop."""
        dealer, cases = self.dealers[self.size], in_turns(built, self.dealt(deals))
        while self.meter.steps < stop and (case := next(cases, END)) is not END:
            if (name := key(case)) not in dealer.seen and self.puzzle.in_contest(case):
                dealer.seen.add(name)
                yield case

    def dealt(self, deals: int) -> Iterator[Instance]:
        size, dealer = self.size, self.dealers[self.size]
        deal = self.puzzle.deal if self.effort.extremes else self.puzzle.random
        while dealer.deals < deals:
            instance = rereadable(deal(size, dealer.rng))
            dealer.deals += 1
            if self.thorough_steps:  # among thousands, even the repeats take time
                self.meter.steps += 1 + size // 2
            yield instance

    def second_look(self) -> Iterator[Instance]:
        failed, stop = self.size, self.meter.steps + self.thorough_steps
        for size in [size for size in self.dealers if size < failed]:
            self.size = size
            yield from self.drawn(THOROUGH, stop)
        self.size = failed

    def thorough(self) -> int:
        """The size up to which every size had thousands of deals."""
        thin = (n for n, d in self.dealers.items() if d.deals < THOROUGH or self.skipped[n])
        end = min(thin, default=self.size + 1)
        return max((size for size in self.tried if size < end), default=0)

    def covered(self, caution: str = "") -> str:
        if self.thorough_steps:
            return " ".join(filter(None, [self.deals_covered(), caution, self.ending]))
        rest = f"hard and random ones up to size {max(self.tried):,}."
        if self.skipped:
            rest += f" Left out as too large: {self.skipped.total():,}."
        every = f"all inputs up to size {self.complete} {self.puzzle.scope}".strip()
        return f"Tried {every},\nthen {rest}" if self.complete else f"Tried {rest}"

    def deals_covered(self) -> str:
        """How many deals each size had."""
        low, full = min(self.tried), self.thorough()
        thin = {n: self.dealers[n].deals - self.skipped[n] for n in self.tried if n > full}
        parts = [f"{THOROUGH:,} deals of each size from {low} to {full}"] if full else []
        parts += [f"{deals:,} of size {size}" for size, deals in list(thin.items())[:2]]
        if later := list(thin.values())[2:]:
            parts.append(f"{min(later):,} or more of each size up to {max(thin)}")
        has_gaps = len(self.tried) <= max(self.tried) - low
        gaps = ", less the sizes that `random` refuses" if has_gaps else ""
        return f"Tried {', then '.join(parts)}{gaps}; a repeat counts once."

    def how_small(self, found: Instance, minimal: bool) -> str:
        size, scope = self.puzzle.size_of(found), self.puzzle.scope
        if self.puzzle.planted and size == 1:
            return "That is a smallest counterexample."
        if self.complete and size - 1 <= self.complete:
            if scope:
                return f"Of the inputs {scope}, every shorter one passed."
            return "That is a smallest counterexample: every shorter input passed."
        if minimal and self.puzzle.shrink:
            return SHRUNK
        return self.deals_below() if self.thorough_steps else ""

    def deals_below(self) -> str:
        """How many deals the sizes below a counterexample had."""
        if not self.below():
            return "That is of the smallest size."
        thin = [d.deals for size, d in self.dealers.items() if self.thorough() < size < self.size]
        passed = f"{count(min(thin), 'deal')} or more" if thin else f"{THOROUGH:,} deals"
        return f"That is of size {self.size}. Each smaller size passed {passed}."
