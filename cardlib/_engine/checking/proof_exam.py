"""What the checks of a proof share: the rung to be proved, its plans, and the hands to try."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from cardlib._engine.catalogue import AnyPuzzle, puzzle_of
from cardlib._engine.checking.cases import LARGEST, Cases, Effort
from cardlib._engine.checking.plans import frozen, whole_tree
from cardlib._engine.checking.tree_exam import TreeExam, chosen
from cardlib._engine.report import (
    NOT_GREEDY,
    ONLY_A_TEST,
    UNTRIED,
    WRONG_TYPE,
    Failure,
    Report,
    Subject,
    not_yet,
)
from cardlib._engine.rows import Played, plain_rows
from cardlib._engine.running.learner import Learner, a_truth
from cardlib._engine.running.stubs import has_gap, is_stub
from cardlib._engine.wording import Function, brief, count
from cardlib.search import Rung
from cardlib.search.rung import Move, State, allowed_moves

# A proof is tried on every plan, so its hands must have few moves.
LARGEST_PLANTED = 14
EFFORT = Effort(listed=3000, deals=40, planted=1500, steps=20_000, share=0.5, extremes=False)
NO_CHOICE = "A rule does not choose a move. It says whether the move that it is given may be tried."


class ProofExam(TreeExam):
    """An exam of a proof that a rung keeps the optimum of its whole tree."""

    def __init__(
        self,
        problem: AnyPuzzle,
        function: Function,
        rung: Rung | str | None,
        rule: Function | None,
        max_size: int | None,
        seconds: float,
    ) -> None:
        puzzle = puzzle_of(problem)
        ladder = puzzle.ladder
        self.base = chosen(ladder, rung, ladder[-1] if rule is None else puzzle.rule_rung)
        whole = whole_tree(puzzle, self.base)
        super().__init__(Learner(function, seconds), puzzle, whole, max_size)
        self.schedule = self.cases(EFFORT)
        self.rule, self.rung = rule, self.base
        self.subject = Subject(puzzle.name, self.base.name)
        if rule is not None:
            self.asked = self.also(rule)
            self.rung = self.base.with_rule("your rule", partial(self.asked.ask, a_truth))
        self.kept: dict[State, dict[Hashable, Move]] = {}
        self.count = 0  # of whatever the proof was tried on

    def cases(self, effort: Effort, largest: int = LARGEST) -> Cases:
        return super().cases(effort, LARGEST_PLANTED if self.puzzle.planted else largest)

    def unanswered(self) -> bool:
        """Is any of the learner's functions still a stub, or left with a gap?"""
        return any(is_stub(function) or has_gap(function) for function in self.functions)

    def allowed(self, state: State) -> dict[Hashable, Move]:
        """The moves that the rung allows. A learner's own greedy rule may allow only one."""
        if state not in self.kept:
            moves = {frozen(m): m for m in allowed_moves(self.rung, state, self.meter.step)}
            if self.rule is not None and len(moves) > 1:
                raise self.not_greedy(state, list(moves.values()))
            self.kept[state] = moves
        return self.kept[state]

    def not_greedy(self, state: State, moves: list[Move]) -> Failure:
        """The failure of a rule that leaves a choice, or that returns the move it chose."""
        said = self.asked.ask(lambda value: value, state, moves[0])
        if type(said) is int and len(moves) == len(self.plans.options(state)):
            reason = f"{self.asked.last_call()} returned {said}, not True or False.\n{NO_CHOICE}"
            return not_yet(WRONG_TYPE, reason, got=said)
        reason = f"a greedy rule allows just one move, but yours allows {len(moves)}."
        return not_yet(NOT_GREEDY, f"{reason}\nState: {brief(state)}\nMoves: {brief(moves)}")

    def failure(
        self, verdict: str, text: str, state: State, *plans: Played, **details: Any
    ) -> Failure:
        """What went wrong, with the cards of a state and some plans from it."""
        cards = self.rung.rows(state)
        text += "" if cards else f"\nState: {brief(state)}"
        cards = cards or plain_rows(state, "state")
        return not_yet(verdict, text, cards=cards, plans=plans, **details)

    def conclude(self, claim: Callable[[str], str], things: str, nothing: str) -> Report:
        """The verdict when nothing was found. `claim` gets the number of things that were tried."""
        if self.schedule.tried and not self.count:
            return Report(UNTRIED, f"There was nothing to try, so this is no pass.\n{nothing}")
        headline = f"Passed: {claim(count(self.count, things))}. {ONLY_A_TEST}"
        return self.passed(self.schedule, headline)
