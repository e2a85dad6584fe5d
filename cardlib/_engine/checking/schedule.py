"""The cases that a check tries, with a tally of how it went."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import takewhile

from cardlib._engine.checking.finder import Case
from cardlib._engine.wording import count

END = object()  # of an iterator


class Schedule:
    """Cases in the order given, with no sizes."""

    def __init__(self, cases: Iterable[Case] = ()) -> None:
        self.cases = cases
        self.size = 0  # of the case that was handed out last
        self.tried = Counter[int]()  # how many cases passed, by size
        self.skipped = Counter[int]()  # and how many were too large to try
        self.quick = 0  # the size up to which the function's calls took next to no time
        self.hurried = False  # is it cut down to one case of each size?

    def __iter__(self) -> Iterator[Case]:
        return takewhile(lambda _: not self.hurried, self.cases)

    def simpler(self, case: Case) -> Iterable[Case]:
        """The cases one step simpler than one of these."""
        return ()

    def below(self) -> int:
        """The largest size that has been left behind."""
        return max((size for size in self.tried if size < self.size), default=0)

    def within_reach(self) -> int:
        """A size up to which a slow function could pass."""
        return self.below()

    def second_look(self, found: Case) -> Iterator[Case]:
        """After a failure: more cases of the smaller sizes, where they had few."""
        return iter(())

    def covered(self) -> str:
        """One sentence on the range of the cases that passed, if there is anything to say."""
        return ""

    def how_small(self, found: Case, minimal: bool) -> str:
        """What may be claimed of a counterexample."""
        passed = self.tried.total()
        return f"It passed {count(passed, 'case')} before this one." if passed else ""
