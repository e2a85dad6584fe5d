"""A better plan refutes an idea, and needs no optimum. So look for one where trees are large.

Deal a case, and climb to a plan that is as good as the idea says is possible. Then nudge the case,
again and again, and keep the plan. On a case where the idea goes wrong, that plan often beats it.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from math import inf
from random import Random
from typing import Any, NamedTuple

from cardlib._engine.checking.cases import Cases
from cardlib._engine.checking.climbing import climb
from cardlib._engine.checking.draws import REFUSALS, Leaning, Recorder, Replay, nudged
from cardlib._engine.checking.exam import Exam, Trial
from cardlib._engine.checking.optima import TooBig, Tree
from cardlib._engine.checking.plans import Plans, number
from cardlib._engine.checking.reference import blame
from cardlib._engine.checking.schedule import Schedule
from cardlib._engine.report import Report, not_yet
from cardlib._engine.running.tracing import Enough, at_each_line
from cardlib.problem import Instance, fresh
from cardlib.search.rung import Move

STEPS, LARGEST = 600_000, 12
CHEAP = 150  # steps for a case, below which the optimum is as quickly found
TRIES, NUDGES = 150, 80  # at most: changes of a plan, and then of its case
LINES_PER_STEP, MOST_LINES = 25, 100_000  # of the idea's own code, on one case
SHRINK_TRIALS = 150


class Idea(NamedTuple):
    """What a learner's function says that no plan can beat."""

    score: Callable[[Instance], Any]  # None if it says nothing of this case
    verdict: str  # if a plan does
    says: Callable[[Instance, Any], str]  # that score, in words


class Walk(Schedule):
    """Cases that depend on how the trial of the one before went. A trial sets `found`."""

    def __init__(self, exam: Exam, cases: Cases, ask: Callable[[Instance], Any]) -> None:
        super().__init__()
        self.memory, self.meter, self.dealt, self.ask = exam.memory, exam.meter, cases, ask
        self.tried, self.rng = cases.tried.copy(), Random(0)
        self.plan: list[Move] = []  # where a trial starts
        self.found: tuple[float, list[Move]] = inf, []  # how far it fell short, and with what
        self.climbed = 0  # changes that it took to get there, and so the nudges that it earns
        self.new = self.shrinking = False  # is the case newly dealt? Has a plan won?
        self.cost = 0  # steps for a call of the idea

    def __iter__(self) -> Iterator[Instance]:
        sizes = [n for n in range(1, min(LARGEST, self.dealt.largest) + 1) if self.is_costly(n)]
        stop = self.meter.steps + STEPS
        for i, size in enumerate(sizes):
            self.size = size
            share = self.meter.steps + (stop - self.meter.steps) / (len(sizes) - i)
            while self.meter.steps < share and not self.hurried:
                yield from self.one_walk()
                if self.cost * LINES_PER_STEP > MOST_LINES:
                    return

    def is_costly(self, size: int) -> bool:
        if size not in self.dealt.dealers:
            return size > max(self.dealt.tried) and self.dealt.too_costly
        return not self.dealt.is_thorough(size) and self.dealt.cost(size) > CHEAP

    def deal(self, recorder: Recorder) -> Iterator[Instance]:
        """The case of these draws, unless the dealer refuses them."""
        self.found, self.climbed = (inf, []), 0
        try:
            instance = self.dealt.deal(self.size, recorder)
        except REFUSALS:
            self.meter.steps += CHEAP + len(recorder.draws)
        except Exception as error:
            raise blame(error, f"while dealing size {self.size}") from error
        else:
            yield instance

    def one_walk(self) -> Iterator[Instance]:
        """A case that was easy for the plan is unlikely to be hard for the idea, so it gets few."""
        recorder: Recorder = Leaning(self.rng, 0, 0)
        self.new, self.plan = True, []
        yield from self.deal(recorder)
        self.new, (gap, self.plan), draws = False, self.found, recorder.draws
        for _ in range(min(NUDGES, self.climbed) if draws and gap < inf else 0):
            yield from self.deal(recorder := Replay(nudged(draws, self.rng)))
            if self.found[0] <= gap:
                (gap, self.plan), draws = self.found, recorder.draws

    def claimed(self, instance: Instance) -> Any:
        """What the idea says. Its lines are counted on a new case, so a slow idea gets fewer."""
        if not self.new:
            self.meter.steps += self.cost
            return self.ask(instance)
        lines = 0

        def count() -> None:
            nonlocal lines
            lines += 1
            if lines > 10 * MOST_LINES:
                raise Enough

        try:
            with suppress(Enough), at_each_line(count, skipped_file=__file__):
                return self.ask(instance)
        finally:
            self.cost = lines // LINES_PER_STEP
            self.meter.steps += 5 * self.cost  # for counting is slow
        self.memory.restore()
        raise TooBig

    def simpler(self, case: Instance) -> Iterable[Instance]:
        return self.dealt.simpler(case)

    def how_small(self, found: Instance, minimal: bool) -> str:
        return ""


class Outdoing(Walk):
    """A walk whose trial looks for a plan that beats the idea."""

    def __init__(self, exam: Exam, cases: Cases, tree: Tree, idea: Idea) -> None:
        super().__init__(exam, cases, idea.score)
        self.tree, self.idea = tree, idea

    def trial(self, instance: Instance) -> None:
        tree, root = self.tree, self.tree.rung.start(fresh(instance))
        if (claim := self.claimed(instance)) is None or claim == tree.puzzle.impossible:
            return
        tries = TRIES if self.new or self.shrinking else 0
        rng = Random(0) if self.shrinking else self.rng
        for changes, (moves, score) in enumerate(climb(tree, root, self.plan, tries, rng)):
            self.climbed = changes
            if score is not None and tree.worse(claim, score):
                self.plan, self.new, self.shrinking = moves, False, True
                plans = Plans(self.dealt.puzzle, tree)
                plans.instance = instance
                shown = plans.shown("a better plan", plans.replay(root, moves))
                reason = f"{self.idea.says(instance, claim)}, but a plan scores {number(score)}."
                raise not_yet(self.idea.verdict, reason, plans=[shown], expected=score, got=claim)
            self.found = inf if score is None else tree.sign * (score - claim), moves
            if self.found[0] <= 0 and not self.shrinking:
                return


def outdone(exam: Exam, cases: Cases, tree: Tree, idea: Idea, exact: Trial) -> Report | None:
    """A case on which some plan beats the idea. If it can be searched, `exact` gives the report."""
    if not cases.deep or not cases.tried or tree.searcher:  # a random plan would never end
        return None
    walk = Outdoing(exam, cases, tree, idea)
    report = exam.find(walk.trial, walk, SHRINK_TRIALS)
    if report and report.verdict == idea.verdict:
        return exam.sharpened(exact, report)
    return report
