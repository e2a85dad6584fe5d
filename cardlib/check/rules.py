"""Check a learner's pruning rule: it must leave an optimal line of play on every instance."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import Any

from cardlib._engine.catalogue import AnyPuzzle, puzzle_of
from cardlib._engine.checking.optima import Line, Meter, TooBig, Tree
from cardlib._engine.checking.plans import end_of, number
from cardlib._engine.checking.proof_exam import NO_CHOICE, ProofExam
from cardlib._engine.checking.savings import savings
from cardlib._engine.checking.tree_exam import TreeExam, chosen
from cardlib._engine.checking.walk import Idea
from cardlib._engine.puzzles.puzzle import Puzzle
from cardlib._engine.report import (
    ERRATIC,
    INCONCLUSIVE,
    INTERRUPTED,
    NOT_GREEDY,
    NOT_YET,
    UNANSWERED,
    UNSAFE,
    WRONG_TYPE,
    Failure,
    Report,
    adding,
    not_yet,
)
from cardlib._engine.running.learner import RANDOM, SECONDS, Learner
from cardlib._engine.running.stubs import is_stub
from cardlib._engine.wording import Function, brief
from cardlib.problem import Instance, fresh
from cardlib.search import Rung
from cardlib.search.rung import Move, Rule, State

PRUNED_STEPS = 5000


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


class Pruning(TreeExam):
    """Holds a rule to one obligation: it must leave an optimal line of play."""

    def __init__(self, puzzle: Puzzle, learner: Learner, rung: Rung, max_size: int | None) -> None:
        super().__init__(learner, puzzle, rung, max_size)
        self.decisions, self.safe = Decisions(), dict[State, bool]()
        self.yours = rung.with_rule("with your rule", self.allows)

    def allows(self, state: State, move: Move) -> bool:
        return bool(self.learner.ask(self.decisions, state, move))

    def pruned(self) -> Tree:
        """The tree that the rule leaves, with few steps of its own to spend."""
        return Tree(self.puzzle, self.yours, Meter(PRUNED_STEPS))

    def trial(self, instance: Instance) -> None:
        tree, root = self.tree, self.root(instance)
        if tree.roots_suffice and any(self.allows(root, move) for move in tree.hints(root)):
            return
        if dead_end(tree, root, self.allows, self.safe) is None:
            return
        if (line := dead_end(tree, root, self.allows, {})) is None:
            reason = f"your rule forbade a best move, and then allowed it.\n{RANDOM}"
            raise not_yet(ERRATIC, reason, final=True)
        raise self.refuted(instance, root, line)

    def own_line(self, root: State, start: Line) -> tuple[Line, Any, str]:
        """The rule's best line, its score, and that in words. If there is none, some line."""
        news = "every plan that the rule allows falls short"
        with suppress(TooBig):
            if (score := (pruned := self.pruned()).optimum(root)) is not None:
                return pruned.best_line(root), score, f"the rule scores {number(score)}"
            news = "the rule has no way to finish"
        line, pruned = list(start), self.pruned()
        with suppress(TooBig):
            while moves := list(islice(pruned.moves(end_of(self.yours, root, line)), 1)):
                line.append((end_of(self.yours, root, line), moves[0]))
        return line, None, news

    def refuted(self, instance: Instance, root: State, start: Line) -> Failure:
        """The rule's plan over a best one, which parts from it at the first move that loses."""
        tree = self.tree
        mine, score, news = self.own_line(root, start)
        slip = next((i for i, step in enumerate(mine) if not tree.is_best(*step)), len(mine))
        state = end_of(tree.rung, root, mine[:slip])
        best = mine[:slip] + tree.best_line(state)
        where = f"Move {slip + 1} is the first that loses."
        if slip == len(mine):
            when = f"after move {slip}" if slip else "before the first move"
            where = f"The rule's plan ends {when}, but a best plan goes on."
        why = [where, f"State: {brief(state)}"]
        why += [f"The rule's move: {brief(move)}" for _, move in mine[slip : slip + 1]]
        for _, move in best[slip : slip + 1]:
            forbidden = "" if self.allows(state, move) else ", which the rule forbids"
            why.append(f"A best move: {brief(move)}{forbidden}")
        plans = [
            self.plans.of_line("the rule", root, mine, [slip]),
            self.plans.of_line("best", root, best),
        ]
        if self.decisions.odd is not None:
            why.append(
                f"It returned {brief(self.decisions.odd)}, which counts as True. {NO_CHOICE}"
            )
        return self.loses(instance, score, news, [*why, self.clash(root)], plans)

    def clash(self, root: State) -> str:
        """A note, if it is only with the rung's other rules that this one loses."""
        rules, usual = self.tree.rung.rules, self.puzzle.rule_rung.rules
        kept = {name: rule for name, rule in rules.items() if name in usual}
        alone = Tree(self.puzzle, self.tree.rung.but("alone", rules=kept), Meter(PRUNED_STEPS))
        with suppress(TooBig):
            same = len(kept) < len(rules) and alone.best(root) == self.tree.best(root)
            if same and dead_end(alone, root, self.allows, {}) is None:
                others = " and ".join(name for name in rules if name not in kept)
                return f"Alone it is safe here, but not with '{others}'."
        return ""

    def verdict(self, beat: int | None, hands: Iterable[Instance]) -> Report:
        idea = Idea(
            lambda instance: self.pruned().optimum(self.yours.start(fresh(instance))),
            UNSAFE,
            lambda instance, score: f"on {brief(instance)} the rule scores {number(score)}",
        )
        if report := self.outdone(idea, self.trial):
            return report
        if (odd := self.decisions.odd) is not None and not self.decisions.refused:
            reason = (
                f"your rule returned {brief(odd)}, not True or False, and so it forbade nothing."
            )
            tried = self.schedule.tried.total()
            return not_yet(WRONG_TYPE, f"{reason}\n{NO_CHOICE}", got=odd, tried=tried).report
        return savings(self, self.yours, "it always kept an optimum", beat, hands)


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
    base = chosen(puzzle.ladder, rung, puzzle.rule_rung)
    exam = Pruning(puzzle, Learner(rule, seconds), base, max_size)
    if is_stub(rule):
        return NOT_YET
    standard = partial(check_rule, problem, rule, max_size=max_size, seconds=seconds)
    return exam.follow(exam.run(lambda: exam.verdict(beat, hands)), exam.trial, standard)


def blame_the_rule(exam: ProofExam, report: Report) -> Report:
    """No proof can save a wrong rule, so if the learner's is wrong, say that instead."""
    settled = UNANSWERED, NOT_GREEDY, WRONG_TYPE, INCONCLUSIVE, INTERRUPTED
    if exam.rule is None or report.verdict in settled:
        return report
    size, seconds = exam.schedule.size + 2, exam.learner.seconds
    found = check_rule(exam.puzzle, exam.rule, exam.base, max_size=size, seconds=seconds)
    if found.verdict != UNSAFE:
        return report
    return adding(found, "Mend the rule first: no proof can save this one.")
