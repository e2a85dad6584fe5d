"""What the checks of a bound and of a rule share: the rung, its values, and the bad news."""

from collections.abc import Callable, Sequence

from cardlib._engine.checking.cases import LARGEST, Cases, Effort
from cardlib._engine.checking.exam import Exam, Trial
from cardlib._engine.checking.plans import Plans, number
from cardlib._engine.checking.reference import Reference, caution, root_of
from cardlib._engine.checking.schedule import Schedule
from cardlib._engine.checking.walk import Idea, outdone
from cardlib._engine.input.errors import InputError
from cardlib._engine.puzzles.puzzle import Puzzle
from cardlib._engine.report import (
    INADMISSIBLE,
    INCONCLUSIVE,
    INTERRUPTED,
    PASSED,
    TOO_MANY,
    UNSAFE,
    Failure,
    Report,
    not_yet,
)
from cardlib._engine.rows import Played
from cardlib._engine.running.learner import Learner
from cardlib._engine.wording import brief
from cardlib.problem import Instance
from cardlib.search import Rung
from cardlib.search.rung import State

SHRINK_TRIALS = 400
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
        self.plans = Plans(puzzle, self.tree)
        self.schedule = self.cases(KNOWN if self.tree.known else SEARCHED)

    def cases(self, effort: Effort, largest: int = LARGEST) -> Cases:
        """A new schedule. A search goes no higher than this, whatever the contest allows."""
        size = self.max_size if self.max_size is not None else largest
        return Cases(self.puzzle, effort, size, self.meter)

    def outdone(self, idea: Idea, trial: Trial) -> Report | None:
        """The smallest failure of the trial; or a larger case, on which a plan beats the idea."""
        return self.refute(trial) or outdone(self, self.schedule, self.tree, idea, trial)

    def root(self, instance: Instance) -> State:
        """The first state of an instance, once the puzzle is found to be sound on it."""
        self.plans.instance, self.plans.before = instance, ()
        self.reference.vet(instance)
        if not self.tree.roots_suffice:  # reading a long hand is work too
            self.meter.steps += 8 * self.puzzle.size_of(instance)
        return root_of(self.tree, instance)

    def refute(self, trial: Trial, schedule: Schedule | None = None) -> Report | None:
        """The smallest failure that can be found."""
        return self.find(trial, schedule or self.schedule, SHRINK_TRIALS)

    def follow(self, report: Report, trial: Trial, lead: Callable[[], Report]) -> Report:
        """After a pass on a changed game: try any hand that refutes the idea in the standard one.

        Few hands of a changed game can be searched, and that hand is the likeliest of them.
        """
        if report.verdict not in (PASSED, TOO_MANY) or not self.tree.changed:
            return report
        if (found := lead()).verdict not in (UNSAFE, INADMISSIBLE):
            return found if found.verdict in (INCONCLUSIVE, INTERRUPTED) else report
        return self.run(lambda: self.closer_look(trial, found)) or report

    def covered(self, schedule: Schedule) -> str:
        text = super().covered(schedule)
        if self.tree.changed:
            text += "\nThis rung's optimum must be searched for, so it got few hands of each size."
        return text

    def loses(
        self, instance: Instance, got: object, news: str, why: list[str], plans: list[Played]
    ) -> Failure:
        """The failure of an idea that misses the optimum."""
        best = self.tree.best(root_of(self.tree, instance))
        news = f"{news}, but the optimum is {number(best)}."
        case = "" if self.puzzle.rows(instance) else f"Case: {brief(instance)}"
        lines = filter(None, [f"{news} {caution(self.puzzle, self.tree.rung)}".strip(), case, *why])
        return not_yet(
            UNSAFE, "\n".join(lines), f"Here {news}", expected=best, got=got, plans=plans
        )
