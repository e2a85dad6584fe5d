"""What the checks of a proof share: the rung to be proved, its plans, and the hands to try."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any

from cardlib._engine.catalogue import Puzzle, judge_of
from cardlib._engine.checking.cases import Effort, Schedule
from cardlib._engine.checking.plans import Plans, frozen, whole_tree
from cardlib._engine.checking.tree_exam import TreeExam, chosen
from cardlib._engine.report import NOT_GREEDY, PASSED, UNANSWERED, UNSAFE, UNTRIED, Failure, Report
from cardlib._engine.rows import Played
from cardlib._engine.running.describe import Function, brief
from cardlib._engine.running.learner import Learner, a_truth
from cardlib._engine.running.stubs import has_gap, is_stub
from cardlib._engine.wording import count
from cardlib.check.rules import check_rule
from cardlib.search import Rung
from cardlib.search.rung import Move, State, allowed_moves

LARGEST = 14  # of the hands of our own puzzles
EFFORT = Effort(small=3000, random=40, planted=1500, steps=20_000, share=0.5)


class ProofExam(TreeExam):
    """An exam of a proof that a rung keeps the optimum of its whole tree."""

    def __init__(
        self,
        problem: Puzzle,
        function: Function,
        rung: Rung | str | None,
        rule: Function | None,
        max_size: int | None,
        seconds: float,
    ) -> None:
        judge = judge_of(problem)
        ladder = judge.problem.ladder
        self.base = chosen(ladder, rung, ladder[-1] if rule is None else judge.plain_rung())
        if judge.hands:  # a proof is tried on every plan, so its hands must have few moves
            hands = replace(judge.hands, hard=tuple, varied=judge.problem.random)
            judge = replace(judge, hands=hands)
        super().__init__(Learner(function, seconds), judge, whole_tree(judge, self.base), max_size)
        self.problem, self.rule, self.rung = problem, rule, self.base
        if rule is not None:
            asked = self.also(rule)
            self.rung = self.base.with_rule(
                "your rule", lambda s, m: bool(asked.ask(a_truth, s, m))
            )
        self.plans = Plans(judge, self.tree)
        self.kept: dict[State, dict[Hashable, Move]] = {}
        self.count = 0  # of whatever the proof was tried on

    def first_cases(self) -> Schedule:
        return self.cases(EFFORT)

    def cases(self, effort: Effort, largest: int = 100) -> Schedule:
        return super().cases(effort, LARGEST if self.judge.hands else largest)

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

    def blame_the_rule(self, report: Report) -> Report:
        """No proof can save a wrong rule, so if the learner's is wrong, say that instead."""
        if self.rule is None or report.verdict in (PASSED, UNANSWERED, NOT_GREEDY):
            return report
        found = check_rule(self.problem, self.rule, self.base, max_size=self.schedule.size + 2)
        if found.verdict != UNSAFE:
            return report
        return replace(
            found, text=f"{found.text}\nMend the rule first: no proof can save this one."
        )

    def conclude(self, claim: Callable[[str], str], things: str, nothing: str) -> Report:
        """The verdict when nothing was found. `claim` gets the number of things that were tried."""
        report = self.passed(self.schedule)
        if report.verdict != PASSED:
            return report
        if not self.count:
            return Report(UNTRIED, f"There was nothing to try, so this is no pass.\n{nothing}")
        text = (
            f"Passed: {claim(count(self.count, things))}. That is a test, not a proof.\n"
            + self.covered(self.schedule)
        )
        return replace(report, text=text, subject=f"{report.subject}, {self.base.name}")
