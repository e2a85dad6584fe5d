"""What the checker and the widgets may know about a puzzle, beyond its `Problem`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING, Any

from cardlib._engine.rows import Face
from cardlib.problem import Instance, Problem, fresh
from cardlib.search import Rung
from cardlib.search.rung import Move, State

if TYPE_CHECKING:
    from random import Random

    from cardlib._engine.puzzles.picks import Picker


def an_integer(value: Any) -> int:
    """A returned integer, Python's or NumPy's, as an int."""
    if type(value) is not int and (isinstance(value, bool) or not isinstance(value, Integral)):
        raise TypeError("an int")
    return int(value)


@dataclass(frozen=True)
class Hands:
    """The instances that a check tries, in place of the puzzle's own deals."""

    limit: int  # the largest size that the contest allows
    every: Callable[[int], Iterable[Instance]]  # all instances of one size, within `scope`
    scope: str  # what `every` keeps to, as a phrase; empty if it leaves nothing out
    hard: Callable[[], Iterable[Instance]]  # extremes, and instances built to hurt
    varied: Callable[[int, "Random"], Instance]  # a random one, from the contest's whole range
    planted: Callable[["Random"], Instance]  # a small one with few optimal plans
    in_contest: Callable[[Instance], bool] = lambda instance: True  # keeps its promises?


@dataclass(frozen=True)
class Marking:
    """How a learner's function is called, and what it may return."""

    arguments: Callable[[Instance], tuple[Any, ...]] = lambda row: (list(row),)  # fresh ones
    returned: Callable[[Any], Any] = an_integer  # to an answer; TypeError names what was wanted
    answers: Callable[[Instance], Sequence[Any]] | None = None  # all, if not just the optimum
    answer_cards: Callable[[Any], Sequence[Face]] | None = None  # if an answer is cards


@dataclass(frozen=True)
class Pruning:
    """How a learner's bound or rule is tried."""

    rule_rung: Rung  # where a rule goes, unless another rung is named
    bound_rung: Rung
    search_size: int  # the largest size at which to search
    move_cards: Callable[[Move], Sequence[Face]] | None = None
    # The optimum from any state of `rule_rung`'s game, with or without the ladder's rules.
    best_from: Callable[[State], float] | None = None
    best_moves: Callable[[State], Iterable[Move]] | None = None  # some that reach it, not all
    any_order: bool = False  # is a plan a set of moves, which the tree puts in an order of its own?
    backwards: bool = False  # are the cards decided from right to left?
    states_are_hands: bool = False  # if so, a new hand teaches more than a deeper look would


@dataclass(frozen=True, eq=False)
class Judge:
    """A puzzle and its tests. A puzzle of one's own has only the first field."""

    problem: Problem
    hands: Hands | None = None
    marking: Marking | None = None
    pruning: Pruning | None = None
    picker: "Picker | None" = None

    def plain_rung(self) -> Rung:
        """The search to which a learner's rule is added."""
        return self.pruning.rule_rung if self.pruning else self.problem.ladder[0]

    def size(self, instance: Instance) -> int:
        """The size of an instance; 1 if the puzzle does not say."""
        return self.problem.size(instance) if self.problem.size else 1

    def shrink(self, instance: Instance) -> Iterable[Instance]:
        """The instances one step simpler, less any that the contest would not set."""
        simpler = self.problem.shrink(fresh(instance)) if self.problem.shrink else ()
        return filter(self.hands.in_contest, simpler) if self.hands else simpler

    def solved(self, instance: Instance) -> Any:
        """What the puzzle's fast solver returns."""
        assert self.problem.solve
        return self.problem.solve(fresh(instance))

    def right_answers(self, instance: Instance) -> Sequence[Any]:
        """Every answer to accept, by the fast solver, with its own first."""
        if self.marking and self.marking.answers:
            return self.marking.answers(instance)
        result = self.solved(instance)
        return [getattr(result, "answer", result)]
