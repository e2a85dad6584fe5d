"""What the checks of a bound and of a rule share: the rung, its values, and the bad news."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from cardlib._engine.checking.cases import Effort, Schedule
from cardlib._engine.checking.exam import Exam, schedule_for
from cardlib._engine.checking.optima import Line
from cardlib._engine.checking.plans import with_line
from cardlib._engine.checking.reference import Truth, direction, root_of
from cardlib._engine.input.errors import InputError
from cardlib._engine.puzzles.puzzle import Judge
from cardlib._engine.report import INADMISSIBLE, UNSAFE, Failure, Report
from cardlib._engine.running.describe import brief
from cardlib._engine.running.learner import Learner
from cardlib.problem import Instance
from cardlib.search import Rung
from cardlib.search.rung import State

LARGEST = 100  # a search goes no higher, whatever the contest allows
SHRINK_TRIALS = 400
LEAD = 5  # times the usual steps, for a hand that is known to be dangerous
KNOWN = Effort(small=3000, random=25, planted=5000, steps=40_000)  # if values need no search
SEARCHED = KNOWN._replace(steps=30_000)


def chosen(ladder: Sequence[Rung], rung: Rung | str | None, usual: Rung) -> Rung:
    """The rung given, the ladder's rung of that name, or the usual one."""
    if rung is None or isinstance(rung, Rung):
        return rung or usual
    for step in ladder:
        if step.name == rung:
            return step
    names = ", ".join(repr(step.name) for step in ladder)
    raise InputError(f"unknown rung {brief(rung)}: expected one of {names}")


class TreeExam(Exam):
    """An exam on the tree of one rung, whose own moves, rules and scores give the optimum."""

    judge: Judge

    def __init__(self, learner: Learner, judge: Judge, rung: Rung, max_size: int | None) -> None:
        super().__init__(learner, judge)
        self.truth, self.max_size = Truth(judge, self.meter), max_size
        self.tree = self.truth.tree(rung)
        self.schedule = self.first_cases()

    def first_cases(self) -> Schedule:
        return self.cases(KNOWN if self.tree.known else SEARCHED)

    def cases(self, effort: Effort, largest: int = LARGEST) -> Schedule:
        """A new schedule."""
        size = self.max_size if self.max_size is not None else largest
        return schedule_for(self.judge, size, effort, self.meter)

    def root(self, instance: Instance) -> State:
        """The first state of an instance, once the puzzle is found to be sound on it."""
        if not self.judge.hands:
            self.truth.answer(instance)
            self.meter.next_case()
        if not self.tree.roots_suffice:  # reading a long hand is work too
            self.meter.steps += 8 * self.judge.size(instance)
        return root_of(self.tree, instance)

    def find(
        self, trial: Callable[[Instance], None], schedule: Schedule | None = None
    ) -> Report | None:
        """The smallest failure that can be found."""
        return self.hunt(trial, schedule or self.schedule, SHRINK_TRIALS)

    def follow(
        self, trial: Callable[[Instance], None], lead: Callable[[], Report]
    ) -> Report | None:
        """On a changed game: try the hand, if any, that refutes the idea in the standard one.

        Few hands of a changed game can be searched, and that hand is the likeliest of them.
        """
        if not self.judge.hands or self.tree.known:
            return None
        if (found := lead()).verdict not in (UNSAFE, INADMISSIBLE):
            return None
        self.meter.per_case *= LEAD
        with self.sitting():
            return self.hunt(trial, Schedule([found.instance]), shrink_trials=0)

    def covered(self, schedule: Schedule) -> str:
        text = super().covered(schedule)
        if self.judge.hands and not self.tree.known:
            text += "\nThis rung's optimum must be searched for, so it got few hands of each size."
        return text

    def loses(self, instance: Instance, found: object, why: str, line: Line) -> Failure:
        """The failure of a search that misses the optimum, which this line of play reaches."""
        best = self.tree.best(root_of(self.tree, instance))
        on = "" if self.judge.problem.rows(instance) else f"on {brief(instance)} "
        finds = (
            "falls short" if found is ... else f"finds {'no answer' if found is None else found}"
        )
        text = f"Not yet: {on}the search {finds}, but the optimum is {best}.\n{why}"
        text += "" if self.judge.hands else f"\n{direction(self.tree.rung)}"
        failure = Failure(UNSAFE, text, expected=best, got=None if found is ... else found)
        report = replace(failure.report, instance=instance)
        failure.report = with_line(report, self.judge, self.tree.rung, line)
        return failure
