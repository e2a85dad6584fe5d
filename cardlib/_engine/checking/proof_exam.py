"""What the checks of a proof share: the rung to be proved, its plans, and the hands to try."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from cardlib._engine.catalogue import AnyPuzzle, puzzle_of
from cardlib._engine.checking.cases import LARGEST, Effort, Schedule
from cardlib._engine.checking.plans import Plans, frozen, whole_tree
from cardlib._engine.checking.tree_exam import TreeExam, chosen
from cardlib._engine.report import NOT_GREEDY, ONLY_A_TEST, UNTRIED, Failure, Report, Subject
from cardlib._engine.rows import Played
from cardlib._engine.running.learner import Learner, a_truth
from cardlib._engine.running.stubs import has_gap, is_stub
from cardlib._engine.wording import Function, brief, count
from cardlib.search import Rung
from cardlib.search.rung import Move, State, allowed_moves

# A proof is tried on every plan, so its hands must have few moves.
LARGEST_PLANTED = 14
EFFORT = Effort(listed=3000, deals=40, planted=1500, steps=20_000, share=0.5, extremes=False)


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
            asked = partial(self.also(rule).ask, a_truth)
            self.rung = self.base.with_rule("your rule", asked)
        self.plans = Plans(puzzle, self.tree)
        self.kept: dict[State, dict[Hashable, Move]] = {}
        self.count = 0  # of whatever the proof was tried on

    def cases(self, effort: Effort, largest: int = LARGEST) -> Schedule:
        return super().cases(effort, LARGEST_PLANTED if self.puzzle.planted else largest)

    def unanswered(self) -> bool:
        """Is any of the learner's functions still a stub, or left with a gap?"""
        return any(is_stub(function) or has_gap(function) for function in self.functions)

    def allowed(self, state: State) -> dict[Hashable, Move]:
        """The moves that the rung allows. A learner's own greedy rule may allow only one."""
        if state not in self.kept:
            moves = {frozen(m): m for m in allowed_moves(self.rung, state, self.meter.step)}
            if self.rule is not None and len(moves) > 1:
                text = (
                    f"Not yet: a greedy rule allows just one move, but yours allows {len(moves)}."
                    f"\nIn the state {brief(state)} it allows {brief(list(moves.values()))}."
                )
                raise Failure(NOT_GREEDY, text)
            self.kept[state] = moves
        return self.kept[state]

    def failure(
        self, verdict: str, text: str, state: State, *plans: Played, **details: Any
    ) -> Failure:
        """What went wrong, with the cards of a state and some plans from it."""
        cards = self.rung.rows(state)
        text += "" if cards else f"\nThe state is {brief(state)}."
        return Failure(verdict, f"Not yet: {text}", cards=cards, plans=plans, **details)

    def conclude(self, claim: Callable[[str], str], things: str, nothing: str) -> Report:
        """The verdict when nothing was found. `claim` gets the number of things that were tried."""
        if self.schedule.tried and not self.count:
            return Report(UNTRIED, f"There was nothing to try, so this is no pass.\n{nothing}")
        headline = f"Passed: {claim(count(self.count, things))}. {ONLY_A_TEST}"
        return self.passed(self.schedule, headline)
