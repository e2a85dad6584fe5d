"""Check a learner's pruning rule: it must leave an optimal line of play on every instance."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

from cardlib._engine.catalogue import AnyPuzzle, puzzle_of
from cardlib._engine.checking.optima import Line, TooBig, Tree
from cardlib._engine.checking.proof_exam import ProofExam
from cardlib._engine.checking.savings import savings
from cardlib._engine.checking.tree_exam import TreeExam, chosen
from cardlib._engine.report import (
    ERRATIC,
    NOT_GREEDY,
    NOT_YET,
    UNANSWERED,
    UNSAFE,
    WRONG_TYPE,
    Failure,
    Report,
    adding,
)
from cardlib._engine.running.learner import RANDOM, SECONDS, Learner
from cardlib._engine.running.stubs import is_stub
from cardlib._engine.wording import Function, brief, call_text
from cardlib.problem import Instance
from cardlib.search import Rung
from cardlib.search.rung import Move, Rule, State


def dead_end(tree: Tree, state: State, rule: Rule, safe: dict[State, bool]) -> Line | None:
    """None if the rule allows an optimal line from here. Else, best moves up to where it cannot."""
    if safe.get(state) or tree.may_stop(state):
        return None
    if state in safe:
        return []
    way: Line = []
    hints = list(tree.hints(state))
    for move in chain(hints, tree.moves(state)):
        if rule(state, move) and (move in hints or tree.is_best(state, move)):
            rest = dead_end(tree, tree.rung.after(state, move), rule, safe)
            if rest is None:
                safe[state] = True
                return None
            way = way or [(state, move), *rest]
    safe[state] = False
    return way


class Decisions:
    """Reads what a rule returns as True or False, and notices a rule that decides nothing."""

    def __init__(self) -> None:
        self.refused = False
        self.odd: Any = None  # a value that is true, but is not True

    def __call__(self, value: Any) -> bool:
        if value is True:
            return True
        with suppress(ValueError):  # an array of several truths
            if value is not None:
                if not value:
                    self.refused = True
                elif self.odd is None and value != 1:
                    self.odd = value
                return bool(value)
        raise TypeError("True or False")


def check_rule(
    problem: AnyPuzzle,
    rule: Function,
    rung: Rung | str | None = None,
    *,
    max_size: int | None = None,
    seconds: float = SECONDS,
    beat: int | None = None,
    hands: Iterable[Instance] = (),
) -> Report:
    """Put rule(state, move) on a rung: find where it loses the optimum, or count what it saves."""
    puzzle = puzzle_of(problem)
    usual = puzzle.rule_rung
    exam = TreeExam(Learner(rule, seconds), puzzle, chosen(puzzle.ladder, rung, usual), max_size)
    if is_stub(rule):
        return NOT_YET
    tree, decisions, safe = exam.tree, Decisions(), dict[State, bool]()

    def allows(state: State, move: Move) -> bool:
        return bool(exam.learner.ask(decisions, state, move))

    yours = tree.rung.with_rule("with your rule", allows)

    def trial(instance: Instance) -> None:
        root = exam.root(instance)
        if tree.roots_suffice and any(allows(root, move) for move in tree.hints(root)):
            return
        if dead_end(tree, root, allows, safe) is None:
            return
        if (line := dead_end(tree, root, allows, {})) is None:
            text = f"Not yet: your rule forbade a best move, and then allowed it.\n{RANDOM}"
            raise Failure(ERRATIC, text, final=True)
        rest = tree.best_line(tree.rung.after(*line[-1]) if line else root)
        why = f"It forbids a best move: {call_text(rule, rest[0])} is false."
        found: Any = ...
        with suppress(TooBig):
            exam.meter.limit = exam.meter.steps + 3000
            found = Tree(puzzle, yours, exam.meter).optimum(root)
            added = [name for name in tree.rung.rules if name not in usual.rules]
            kept = {name: r for name, r in tree.rung.rules.items() if name not in added}
            alone = Tree(puzzle, tree.rung.but("alone", rules=kept), exam.meter)
            same = added and alone.best(root) == tree.best(root)
            if same and dead_end(alone, root, allows, {}) is None:
                why += f"\nAlone it is safe here, but not with '{' and '.join(added)}'."
        raise exam.loses(instance, found, why, line + rest)

    with exam.running():
        if report := exam.refute(trial):
            return report
        if decisions.odd is not None and not decisions.refused:
            text = (
                f"Not yet: your rule returned {brief(decisions.odd)}, not True or False, and so it "
                "forbade nothing.\nA rule does not choose a move. "
                "It says whether the move that it is given may be tried."
            )
            passed = exam.passed(exam.schedule)
            return replace(passed, verdict=WRONG_TYPE, text=text, got=decisions.odd)
        report = savings(exam, yours, "it always kept an optimum", beat, hands)
    standard = partial(check_rule, problem, rule, max_size=max_size, seconds=seconds)
    return exam.follow(trial, standard) or report


def blame_the_rule(exam: ProofExam, report: Report) -> Report:
    """No proof can save a wrong rule, so if the learner's is wrong, say that instead."""
    if exam.rule is None or report.verdict in (UNANSWERED, NOT_GREEDY):
        return report
    found = check_rule(exam.puzzle, exam.rule, exam.base, max_size=exam.schedule.size + 2)
    if found.verdict != UNSAFE:
        return report
    return adding(found, "Mend the rule first: no proof can save this one.")
