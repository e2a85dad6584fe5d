"""The schedule of cases: at each size, every small one, then hard ones, then random ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from random import Random

from cardlib.problem import Instance, Problem
from cardlib.result import count

__all__: list[str] = []

LARGEST_SMALL = 5
SIZES = (*range(1, 27), 39, 100, 1000, 10_000)  # of random cases, with the largest allowed


@dataclass(frozen=True)
class Schedule:
    """The same cases every time, smallest first, so a slow solution meets large ones last."""

    problem: Problem
    largest: int  # no case is larger
    most_small: int  # sizes are tried in full while their cases number no more than this
    per_size: int  # random cases of each size, and fewer of the large ones

    @cached_property
    def small(self) -> dict[int, list[Instance]]:
        """Every small case, for each size that is tried in full."""
        small, room = {}, self.most_small
        for size in range(1, min(self.largest, LARGEST_SMALL) + 1):
            cases = list(islice(self.problem.small(size), room + 1))
            if (room := room - len(cases)) < 0:
                break
            small[size] = cases
        return small

    def __iter__(self) -> Iterator[Instance]:
        problem = self.problem
        hard: dict[int, list[Instance]] = {}
        for case in problem.hard():
            hard.setdefault(problem.size(case), []).append(case)
        for size in sorted(n for n in {*SIZES, *hard, self.largest} if n <= self.largest):
            rng = Random(size)
            draws = max(1, min(self.per_size, self.per_size * 50 // size))
            random = [problem.random(size, rng) for _ in range(draws)]
            cases = dict.fromkeys([*self.small.get(size, []), *hard.get(size, []), *random])
            yield from filter(problem.fair, cases)

    def passed(self, tried: int) -> str:
        """What a pass does and does not show."""
        every = f"all inputs up to size {len(self.small)} {self.problem.small_scope}".strip()
        return (
            f"Passed {count(tried, 'case')}. That is a test, not a proof.\n"
            + (f"Tried {every},\nthen" if self.small else "Tried")
            + f" hard and random ones up to size {self.largest:,}."
        )

    def how_small(self, found: Instance, first: Instance, minimal: bool) -> str:
        """What may be claimed of a counterexample, if all that came before `first` passed."""
        scope, size = self.problem.small_scope, self.problem.size(found)
        if size == 1:
            return "That is a smallest counterexample."
        if size - 1 > min(self.problem.size(first) - 1, len(self.small)):
            return "Shrunk until nothing more could be taken away." if minimal else ""
        if scope:
            return f"Of the inputs {scope}, every shorter one passed."
        return "That is a smallest counterexample: every shorter input passed."
