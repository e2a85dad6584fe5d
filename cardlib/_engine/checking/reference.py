"""Get a puzzle's right answers, and find the mistakes in the puzzle itself on the way."""

import traceback
from collections import Counter
from collections.abc import Sequence
from math import inf
from pathlib import Path
from typing import Any

from cardlib._engine.checking.optima import Meter, TooBig, Tree, equal
from cardlib._engine.puzzles.puzzle import Puzzle
from cardlib._engine.rows import Row
from cardlib._engine.wording import brief, error_text
from cardlib.problem import Instance, fresh
from cardlib.search import Rung
from cardlib.search.rung import DEPTH_FIRST, PuzzleError, State

VETTING, ALL_VETTING = 20_000, 200_000  # steps for rung 0 to vet a fast solver: by size, and in all
SOLVING = 10  # steps for one call of it
MOST_ROWS, MOST_CARDS = 4, 52  # of a witness that is worth drawing
PACKAGE = Path(__file__).parents[2]


def blame(error: Exception, doing: str) -> PuzzleError:
    """An exception from the puzzle's own code, with the first line of it that was reached."""
    files = (frame.filename for frame in traceback.extract_tb(error.__traceback__))
    theirs = next((file for file in files if not Path(file).is_relative_to(PACKAGE)), None)
    return PuzzleError(f"{doing}, the puzzle's own code raised {error_text(error, theirs)}")


def caution(puzzle: Puzzle, rung: Rung) -> str:
    """Which way the scores count, for an author who may have forgotten `maximise`."""
    return "" if puzzle.tested else f"Here {'high' if rung.maximise else 'low'} scores are better."


def witness(puzzle: Puzzle, instance: Instance) -> list[Row]:
    """The input, and under it an optimal solution, unless that is too large to take in."""
    if puzzle.size_of(instance) > MOST_CARDS:
        return puzzle.rows(instance)
    given, *solution = puzzle.solved(instance).rows()
    rows = [given, *((label and f"best: {label}", faces) for label, faces in solution)]
    return rows if len(rows) <= MOST_ROWS else [*rows[: MOST_ROWS - 1], ("and so on", ())]


class Impossible(Exception):
    """The instance has no plan, as its puzzle allows. So no rule, bound or proof can fail on it."""


def root_of(tree: Tree, instance: Instance) -> State:
    """The first state of an instance, from which there must be a way to finish."""
    if tree.optimum(root := tree.rung.start(fresh(instance))) is not None:
        return root
    if tree.puzzle.impossible is not ...:
        raise Impossible
    raise PuzzleError(
        f"there is no way to finish {brief(instance)} on '{tree.rung.name}': `finish` is None "
        "wherever its moves lead. Mend `finish` or `moves`, or deal no such instance. If some "
        "instances have no solution, say what a solver answers then: Problem(..., impossible=-1)."
    )


class Reference:
    """The answers of rung 0, with which the other rungs and the fast solver must agree."""

    def __init__(self, puzzle: Puzzle, meter: Meter) -> None:
        self.puzzle, self.meter = puzzle, meter
        self.trees = {id(rung): Tree(puzzle, rung, meter) for rung in puzzle.ladder}
        self.searched = Counter[int]()  # the steps that rung 0 has had, by size
        self.solve_from = 0 if puzzle.tested else inf  # the size from which rung 0 is not asked

    def tree(self, rung: Rung) -> Tree:
        """The tree of any rung, with the values found so far."""
        return self.trees.get(id(rung)) or Tree(self.puzzle, rung, self.meter)

    def found_by(self, rung: Rung, instance: Instance) -> float | None:
        """What a rung answers, with all its pruning."""
        undone = self.tree(self.puzzle.ladder[0]).searcher  # then its tree searches too
        if rung.bound or rung.stop_at_first or (rung.strategy != DEPTH_FIRST and not undone):
            return self.meter.search(rung, fresh(instance)).best
        return self.tree(rung).optimum(rung.start(fresh(instance)))

    def answer(self, instance: Instance) -> Any:
        """The optimum, or what stands for none; or PuzzleError, or TooBig."""
        plain, *others = self.puzzle.ladder
        try:
            right = self.tree(plain).optimum(root_of(self.tree(plain), instance))
        except Impossible:
            right = None
        answer = self.puzzle.impossible if right is None else right

        def compare(who: str, got: Any, expected: Any) -> None:
            if not equal(got, expected):
                theirs, ours = ("no answer" if v is None else brief(v) for v in (got, right))
                raise PuzzleError(
                    f"{who} disagrees with rung 0 on {brief(instance)}: it finds {theirs}, and "
                    f"'{plain.name}' finds {ours}. Mend one of them. An idea that may be wrong "
                    "belongs in a check, not in the Problem."
                )

        for rung in others:
            self.meter.next_case()
            compare(f"the rung '{rung.name}'", self.found_by(rung, instance), right)
        if self.puzzle.solve:
            compare("`solve`", self.puzzle.right_answers(instance)[0], answer)
        return answer

    def vet(self, instance: Instance) -> None:
        """Look for a mistake in the puzzle on this instance, unless its tests have done so."""
        if not self.puzzle.tested:
            self.answer(instance)
            self.meter.next_case()

    def right_answers(self, instance: Instance, size: int, first: bool) -> Sequence[Any]:
        """A fast solver takes over at each size, once it has agreed with rung 0 for a while."""
        if not self.puzzle.solve:
            return [self.answer(instance)]
        vetted = self.searched[size] >= VETTING or self.searched.total() >= ALL_VETTING
        if size < self.solve_from and not vetted:
            before = self.meter.steps
            try:
                self.answer(instance)
            except TooBig:
                if first:
                    raise
                self.solve_from = size
            self.searched[size] += self.meter.steps - before
            self.meter.steps = before  # or this size would look too costly for more deals
        self.meter.steps += SOLVING
        return self.puzzle.right_answers(instance)
