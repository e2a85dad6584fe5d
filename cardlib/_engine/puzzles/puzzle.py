"""A `Problem`, with all else that the checker and the widgets know about it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from itertools import product
from numbers import Number
from random import Random
from typing import Any

from cardlib._engine.drawing.shapes import Drawing
from cardlib._engine.puzzles.picks import Picker
from cardlib._engine.rows import Face, Row, plain_rows
from cardlib._engine.running.learner import a_number, an_integer
from cardlib._engine.wording import brief
from cardlib.problem import Instance, Problem, fresh
from cardlib.search import Rung
from cardlib.search.rung import Move, PuzzleError, State


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Puzzle(Problem):
    """Every check takes one of these. Each addition is optional: see `from_problem`."""

    # Cases to try, beside deals.
    limit: int | None = None  # the largest size that its contest allows
    every: Callable[[int], Iterable[Instance]] = lambda size: ()  # of one size, within `scope`
    scope: str = ""  # what `every` keeps to, as a phrase; empty if it leaves nothing out
    hard: Callable[[], Iterable[Instance]] = tuple  # extremes, and instances built to hurt
    planted: Callable[[Random], Instance] | None = None  # a small one with few optimal plans
    varied: Callable[[int, Random], Instance] | None = None  # a deal of more range than `random`
    in_contest: Callable[[Instance], bool] = lambda instance: True  # keeps its promises?

    # How a learner's solver is called, and what it may return.
    arguments: Callable[[Instance], tuple[Any, ...]] = lambda row: (list(row),)  # fresh ones
    returned: Callable[[Any], Any] = an_integer  # to an answer; TypeError names what was wanted
    answers: Callable[[Instance], Sequence[Any]] | None = None  # all, if not just the optimum
    answer_cards: Callable[[Any], Sequence[Face]] | None = None  # if an answer is cards

    # How a learner's rule or bound is tried.
    rule_rung: Rung  # where a rule goes, unless another rung is named
    bound_rung: Rung | None = None  # where a bound goes, if not there too
    search_size: int | None = None  # the largest size at which to search
    move_cards: Callable[[Move], Sequence[Face]] | None = None
    # The optimum from any state of `rule_rung`'s game, with or without the ladder's rules.
    best_from: Callable[[State], float] | None = None
    best_moves: Callable[[State], Iterable[Move]] = lambda state: ()  # some that reach it
    any_order: bool = False  # is a plan a set of moves, which the tree puts in an order of its own?
    backwards: bool = False  # are the cards decided from right to left?
    states_are_hands: bool = False  # if so, a new hand teaches more than a deeper look would

    tested: bool = True  # do our tests show that its rungs and its solver agree?
    has_witness: bool = True  # does `solve` return a `Result`?
    reads_values: bool = True  # does `read` take Python values, as well as text?
    picker: Picker | None = None

    def deal(self, size: int, rng: Random) -> Instance:
        """An instance from the whole range that a solver may meet."""
        return (self.varied or self.random)(size, rng)

    def size_of(self, instance: Instance) -> int:
        """The size of an instance; 1 if the puzzle does not say."""
        return self.size(instance) if self.size else 1

    def drawn(self, instance: Instance) -> list[Row]:
        """An instance as labelled rows: its own, or its first state's, or those of any value."""
        plain = self.ladder[0]
        return (
            self.rows(instance) or plain.rows(plain.start(fresh(instance))) or plain_rows(instance)
        )

    def picture(self, instance: Instance, plan: Sequence[Move]) -> Drawing:
        """What the puzzle's `draw` makes of an instance, and of some first moves."""
        assert self.draw
        if not isinstance(drawing := self.draw(fresh(instance), list(plan)), Drawing):
            raise PuzzleError(f"`draw` returned {brief(drawing)}, and not a Drawing")
        return drawing

    def simpler(self, instance: Instance) -> Iterable[Instance]:
        """The instances one step simpler, less any that the contest would not set."""
        return filter(self.in_contest, self.shrink(fresh(instance))) if self.shrink else ()

    def solved(self, instance: Instance) -> Any:
        """What the fast solver returns."""
        assert self.solve
        return self.solve(fresh(instance))

    def right_answers(self, instance: Instance) -> Sequence[Any]:
        """Every answer to accept, by the fast solver, with its own first."""
        if self.answers:
            return self.answers(instance)
        result = self.solved(instance)
        return [getattr(result, "answer", result)]


def from_problem(problem: Problem) -> Puzzle:
    """A puzzle of one's own, of which nothing more is known."""

    def returned(value: Any) -> Any:
        none = problem.impossible
        if type(value) is type(none) and value == none:
            return value
        if none is not ... and not isinstance(value, Number):
            raise TypeError(f"a number, or {brief(none)} for no solution")
        return a_number(value)

    return Puzzle(
        **{field.name: getattr(problem, field.name) for field in fields(Problem)},
        arguments=lambda instance: (fresh(instance),),
        returned=returned,
        rule_rung=problem.ladder[0],
        tested=False,
        has_witness=False,
        reads_values=False,
    )


def one_fewer(row: Any) -> Iterator[Any]:
    """The row without a stretch of it: halves first, single items last, never all of it."""
    width = len(row) // 2
    while width:
        for start in range(0, len(row), width):
            if not start or row[start - width : start] != row[start : start + width]:  # no repeat
                yield row[:start] + row[start + width :]
        width //= 2


def shrink_numbers(row: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """The row with fewer values, or with values nearer to zero."""
    yield from one_fewer(row)
    if len(row) > 100:
        return
    if max(map(abs, row), default=0) > 1:
        yield tuple(int(value / 2) for value in row)
    for i, value in enumerate(row):
        step = value
        while step:
            yield (*row[:i], value - step, *row[i + 1 :])
            step = int(step / 2)


def rows_of(values: Iterable[int], n: int) -> list[tuple[int, ...]]:
    """Every row of n of these values, the plainest first."""
    return sorted(product(values, repeat=n), key=lambda row: sum(map(abs, row)))
