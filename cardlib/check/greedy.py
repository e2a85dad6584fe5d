"""Check a greedy rule: every run that it allows must be optimal, however its ties fall."""

from functools import partial
from random import Random
from typing import Any

from cardlib._engine.catalogue import AnyPuzzle, puzzle_of
from cardlib._engine.checking.optima import Line
from cardlib._engine.checking.plans import number
from cardlib._engine.checking.rule_exam import RuleExam
from cardlib._engine.checking.runs import comes_back, on_course, run_on
from cardlib._engine.checking.tree_exam import chosen
from cardlib._engine.checking.walk import Idea
from cardlib._engine.report import NOT_YET, UNSAFE, Report, passed_cases
from cardlib._engine.running.learner import SECONDS, Learner
from cardlib._engine.running.stubs import is_stub
from cardlib._engine.wording import Function, brief
from cardlib.problem import Instance, fresh
from cardlib.search import Rung


class Greedy(RuleExam):
    """Holds a rule to two obligations: each move that it allows is best, and so is its stop."""

    def trial(self, instance: Instance) -> None:
        tree, root = self.tree, self.root(instance)
        for way, state in on_course(tree, self.allowed, root, self.done, []):
            moves = self.allowed(state)
            if tree.searcher and comes_back(way, state):
                raise self.parted(instance, way, None, "the rule may go round for ever")
            if bad := [move for move in moves if not tree.is_best(state, move)]:
                raise self.bad_run(instance, [*way, (state, bad[0])])
            if not moves and not tree.may_stop(state):
                raise self.bad_run(instance, way)

    def some_score(self, instance: Instance) -> Any:
        """That of one run, whose ties fall by chance."""
        root, rng = self.yours.start(fresh(instance)), Random(0)
        line: Line = run_on(self.tree, self.allowed, root, [], rng.choice)
        return self.plans.score(root, line)

    def verdict(self) -> Report:
        def says(instance: Instance, score: Any) -> str:
            return f"on {brief(instance)} the rule may score {number(score)}"

        if report := self.outdone(Idea(self.some_score, UNSAFE, says), self.trial):
            return report
        claim = "the rule was optimal, however its ties fell"
        return self.passed(self.schedule, passed_cases(self.schedule.tried.total(), claim))


def check_greedy(
    problem: AnyPuzzle,
    rule: Function,
    rung: Rung | str | None = None,
    *,
    max_size: int | None = None,
    seconds: float = SECONDS,
) -> Report:
    """Follow rule(state, move) until it allows no move: find where some such run is not optimal."""
    puzzle = puzzle_of(problem)
    base = chosen(puzzle.ladder, rung, puzzle.rule_rung)
    exam = Greedy(puzzle, Learner(rule, seconds), base, max_size)
    if is_stub(rule):
        return NOT_YET
    standard = partial(check_greedy, problem, rule, max_size=max_size, seconds=seconds)
    return exam.follow(exam.run(exam.verdict), exam.trial, standard)
