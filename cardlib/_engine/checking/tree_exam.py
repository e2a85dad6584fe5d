"""What the checks of a bound and of a rule share: the rung, its values, and the bad news."""

from collections.abc import Callable, Sequence

from cardlib._engine.checking.cases import LARGEST, Cases, Effort, Schedule
from cardlib._engine.checking.exam import Exam, Trial
from cardlib._engine.checking.optima import Line
from cardlib._engine.checking.plans import with_line
from cardlib._engine.checking.reference import Reference, caution, root_of
from cardlib._engine.input.errors import InputError
from cardlib._engine.puzzles.puzzle import Puzzle
from cardlib._engine.report import INADMISSIBLE, UNSAFE, Failure, Report, adding
from cardlib._engine.running.learner import Learner
from cardlib._engine.wording import brief
from cardlib.problem import Instance
from cardlib.search import Rung
from cardlib.search.rung import State

SHRINK_TRIALS = 400
LEAD = 5  # times the usual steps, for a hand that is known to be dangerous
KNOWN = Effort(listed=3000, deals=25, planted=5000, steps=40_000)  # if values need no search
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

    puzzle: Puzzle

    def __init__(self, learner: Learner, puzzle: Puzzle, rung: Rung, max_size: int | None) -> None:
        super().__init__(learner, puzzle)
        self.reference, self.max_size = Reference(puzzle, self.meter), max_size
        self.tree = self.reference.tree(rung)
        self.schedule = self.cases(KNOWN if self.tree.known else SEARCHED)

    def cases(self, effort: Effort, largest: int = LARGEST) -> Schedule:
        """A new schedule. A search goes no higher than this, whatever the contest allows."""
        size = self.max_size if self.max_size is not None else largest
        return Cases(self.puzzle, effort, size, self.meter)

    def root(self, instance: Instance) -> State:
        """The first state of an instance, once the puzzle is found to be sound on it."""
        self.reference.vet(instance)
        if not self.tree.roots_suffice:  # reading a long hand is work too
            self.meter.steps += 8 * self.puzzle.size_of(instance)
        return root_of(self.tree, instance)

    def refute(self, trial: Trial, schedule: Schedule | None = None) -> Report | None:
        """The smallest failure that can be found."""
        return self.find(trial, schedule or self.schedule, SHRINK_TRIALS)

    def follow(self, trial: Trial, lead: Callable[[], Report]) -> Report | None:
        """On a changed game: try the hand, if any, that refutes the idea in the standard one.

        Few hands of a changed game can be searched, and that hand is the likeliest of them.
        """
        if not self.tree.changed or (found := lead()).verdict not in (UNSAFE, INADMISSIBLE):
            return None
        self.meter.per_case *= LEAD
        with self.running():
            return self.find(trial, Schedule([found.instance]), shrink_trials=0)

    def covered(self, schedule: Schedule) -> str:
        text = super().covered(schedule)
        if self.tree.changed:
            text += "\nThis rung's optimum must be searched for, so it got few hands of each size."
        return text

    def loses(self, instance: Instance, found: object, why: str, line: Line) -> Failure:
        """The failure of a search that misses the optimum, which this line of play reaches."""
        best = self.tree.best(root_of(self.tree, instance))
        on = "" if self.puzzle.rows(instance) else f"on {brief(instance)} "
        if found is ...:
            finds, found = "falls short", None
        else:
            finds = "finds no answer" if found is None else f"finds {found}"
        text = f"Not yet: {on}the search {finds}, but the optimum is {best}."
        report = Report(UNSAFE, text, instance, expected=best, got=found)
        report = adding(report, why, caution(self.puzzle, self.tree.rung))
        return Failure(**vars(with_line(report, self.puzzle, self.tree.rung, line)))
