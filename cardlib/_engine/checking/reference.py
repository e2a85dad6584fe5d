"""Get a puzzle's right answers, and find the mistakes in the puzzle itself on the way."""

import traceback
from pathlib import Path
from typing import Any

from cardlib._engine.checking.optima import STEPS_PER_CASE, Meter, TooBig, Tree, equal
from cardlib._engine.puzzles.puzzle import Judge
from cardlib._engine.running.describe import brief, error_text
from cardlib.problem import Instance, fresh
from cardlib.search import Rung, search
from cardlib.search.rung import DEPTH_FIRST, PuzzleError, State

STEPS_PER_NODE = 4  # what a node of `search` costs, in steps of a tree
PACKAGE = Path(__file__).parents[2]


def blame(error: Exception, doing: str) -> PuzzleError:
    """An exception from the puzzle's own code, with the first line of it that was reached."""
    files = (frame.filename for frame in traceback.extract_tb(error.__traceback__))
    theirs = next((file for file in files if not Path(file).is_relative_to(PACKAGE)), None)
    return PuzzleError(f"{doing}, the puzzle's own code raised {error_text(error, theirs)}")


def direction(rung: Rung) -> str:
    """Which way the scores count, for an author may forget `maximise`."""
    return f"Here {'high' if rung.maximise else 'low'} scores are better."


def root_of(tree: Tree, instance: Instance) -> State:
    """The first state of an instance, from which there must be a way to finish."""
    if tree.optimum(root := tree.rung.start(fresh(instance))) is None:
        raise PuzzleError(
            f"there is no way to finish {brief(instance)} on '{tree.rung.name}': `finish` is None "
            "wherever its moves lead. Mend `finish` or `moves`, or deal no such instance."
        )
    return root


class Truth:
    """The answers of rung 0, with which the other rungs and the fast solver must agree."""

    def __init__(self, judge: Judge, meter: Meter) -> None:
        self.judge, self.meter = judge, meter
        self.trees = {id(rung): Tree(judge, rung, meter) for rung in judge.problem.ladder}

    def tree(self, rung: Rung) -> Tree:
        """The tree of any rung, with the values found so far."""
        return self.trees.get(id(rung)) or Tree(self.judge, rung, self.meter)

    def found_by(self, rung: Rung, instance: Instance) -> float | None:
        """What a rung answers, with all its pruning."""
        if rung.bound or rung.strategy != DEPTH_FIRST:
            run = search(rung, fresh(instance), cap=STEPS_PER_CASE // STEPS_PER_NODE)
            self.meter.steps += STEPS_PER_NODE * run.nodes
            if run.capped:
                raise TooBig
            return run.best
        return self.tree(rung).optimum(rung.start(fresh(instance)))

    def answer(self, instance: Instance) -> float:
        """The optimum; or PuzzleError, or TooBig."""
        plain, *others = self.judge.problem.ladder
        right = self.tree(plain).best(root_of(self.tree(plain), instance))

        def compare(who: str, got: Any) -> None:
            if not equal(got, right):
                raise PuzzleError(
                    f"{who} disagrees with rung 0 on {brief(instance)}: it finds "
                    f"{'no answer' if got is None else brief(got)}, and '{plain.name}' finds "
                    f"{right}. Mend one of them. An idea that may be wrong belongs in a check, "
                    "not in the Problem."
                )

        for rung in others:
            self.meter.next_case()
            compare(f"the rung '{rung.name}'", self.found_by(rung, instance))
        if self.judge.problem.solve:
            compare("`solve`", self.judge.right_answers(instance)[0])
        return right
