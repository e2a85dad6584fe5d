"""The exact value of each state of a rung's tree, found within an allowance of steps."""

from collections.abc import Iterator
from itertools import chain
from math import inf, isclose
from numbers import Real
from typing import Any

from cardlib._engine.puzzles.puzzle import Puzzle
from cardlib._engine.wording import brief
from cardlib.search import Rung
from cardlib.search.rung import Move, PuzzleError, State, allowed_moves, cycle, hashable, same_game
from cardlib.search.strategies import MAX_DEPTH

STEPS_PER_CASE = 60_000

Line = list[tuple[State, Move]]  # each move, with the state in which it is made


class TooBig(Exception):
    """The case is too large to be tried."""


def equal(a: Any, b: Any) -> bool:
    """Are two scores the same? Floats are, if they differ only by rounding."""
    if a == b or float not in (type(a), type(b)) or a is None or b is None:
        return bool(a == b)
    return isclose(a, b, abs_tol=1e-12)


class Meter:
    """Counts work in steps, not seconds, so that a check does the same on every machine."""

    def __init__(self, per_case: int = STEPS_PER_CASE) -> None:
        self.steps = 0
        self.limit = self.per_case = per_case

    def next_case(self) -> None:
        self.limit = self.steps + self.per_case

    def step(self, _: object = None) -> None:
        """One move has been looked at."""
        self.steps += 1
        if self.steps > self.limit:
            raise TooBig


def has_shortcuts(puzzle: Puzzle, rung: Rung) -> bool:
    """Has the puzzle quick ways to value a state, and are they proved for this rung?"""
    if not puzzle.best_from or not same_game(rung, puzzle.rule_rung):
        return False
    needed, proved = puzzle.rule_rung.rules.values(), puzzle.ladder[-1].rules.values()
    rules = rung.rules.values()
    return all(rule in rules for rule in needed) and all(rule in proved for rule in rules)


class Tree:
    """A rung's moves and rules, without its bound or memory, and the value of each state."""

    def __init__(self, puzzle: Puzzle, rung: Rung, meter: Meter) -> None:
        self.rung, self.meter = rung, meter
        quick = has_shortcuts(puzzle, rung)
        self.known = puzzle.best_from if quick else None
        self.changed = bool(puzzle.best_from) and not quick  # from the game that it knows
        self.hinted = rung.but("hints", moves=puzzle.best_moves if quick else lambda state: ())
        self.roots_suffice = quick and puzzle.states_are_hands
        self.sign = -1 if rung.maximise else 1  # so that "better" always means "smaller"
        self.values: dict[State, float] = {}
        self.above: set[State] = set()

    def moves(self, state: State) -> Iterator[Move]:
        """The moves that the rung allows."""
        return allowed_moves(self.rung, state, self.meter.step)

    def hints(self, state: State) -> Iterator[Move]:
        """Some allowed moves that are known to be best, if the puzzle can tell at once."""
        return allowed_moves(self.hinted, state, self.meter.step)

    def stop(self, state: State) -> float | None:
        """What stopping here adds, if we may."""
        value = self.rung.finish(state)
        if value is None or type(value) is int:
            return value
        if isinstance(value, bool) or not isinstance(value, Real):
            raise PuzzleError(
                f"`finish` of '{self.rung.name}' returned {brief(value)} for {brief(state)}. It "
                "must return what stopping adds to the score (often 0), or None if we may not stop."
            )
        return value

    def best(self, state: State) -> float:
        """The best that the rest can add; infinitely bad if there is no way to finish."""
        try:
            return self.values[state]
        except (KeyError, TypeError):
            hashable(self.rung, state)
        if self.known:
            self.values[state] = self.known(state)
            return self.values[state]
        if state in self.above:
            raise PuzzleError(cycle(self.rung, state))
        if len(self.above) > MAX_DEPTH:
            raise TooBig
        points, after, sign, stop = self.rung.points, self.rung.after, self.sign, self.stop(state)
        least = inf if stop is None else sign * stop
        self.above.add(state)
        try:
            for move in self.moves(state):
                if (way := sign * (points(state, move) + self.best(after(state, move)))) < least:
                    least = way
        finally:
            self.above.remove(state)
        self.values[state] = sign * least
        return sign * least

    def optimum(self, state: State) -> float | None:
        """The best that the rest can add, or None if there is no way to finish."""
        value = self.best(state)
        return None if abs(value) == inf else value

    def worse(self, score: Any, than: Any) -> bool:
        """Is one score worse than another, by more than rounding?"""
        return bool(self.sign * score > self.sign * than) and not equal(score, than)

    def may_stop(self, state: State) -> bool:
        """Is stopping here as good as any move?"""
        return equal(self.stop(state), self.best(state))

    def is_best(self, state: State, move: Move) -> bool:
        """Does the move keep the optimum within reach?"""
        rest = self.best(self.rung.after(state, move))
        return equal(self.rung.points(state, move) + rest, self.best(state))

    def best_line(self, state: State) -> Line:
        """An optimal line of play from a state that can be finished."""
        line: Line = []
        while not self.may_stop(state):
            best = (move for move in self.moves(state) if self.is_best(state, move))
            line.append((state, next(chain(self.hints(state), best))))
            state = self.rung.after(*line[-1])
        return line
