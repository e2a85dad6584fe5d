"""What the checks of a rule share: asking it, and showing its plan over a best one."""

from contextlib import suppress
from typing import Any

from cardlib._engine.checking.optima import Line
from cardlib._engine.checking.plans import end_of, frozen, number
from cardlib._engine.checking.runs import comes_back, run_on
from cardlib._engine.checking.tree_exam import TreeExam
from cardlib._engine.puzzles.puzzle import Puzzle
from cardlib._engine.report import Failure
from cardlib._engine.running.learner import Learner
from cardlib._engine.wording import brief
from cardlib.problem import Instance, fresh
from cardlib.search import Rung
from cardlib.search.rung import Move, State, allowed_moves, rule_against

NO_CHOICE = "A rule does not choose a move. It says whether the move that it is given may be tried."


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


class RuleExam(TreeExam):
    """An exam of what a rule leaves of a tree."""

    if_allowed = "allows too"  # said of a best move, where the rule's plan makes another

    def __init__(self, puzzle: Puzzle, learner: Learner, rung: Rung, max_size: int | None) -> None:
        super().__init__(learner, puzzle, rung, max_size)
        self.decisions, self.done = Decisions(), set[State]()
        self.yours = rung.with_rule("with your rule", self.allows)
        self.kept: dict[State, list[Move]] = {}

    def allows(self, state: State, move: Move) -> bool:
        return bool(self.learner.ask(self.decisions, state, move))

    def allowed(self, state: State) -> list[Move]:
        """The different moves that the rule allows."""
        if state not in self.kept:
            moves = allowed_moves(self.yours, state, self.meter.step)
            self.kept[state] = list({frozen(move): move for move in moves}.values())
        return self.kept[state]

    def bad_run(self, instance: Instance, start: Line) -> Failure:
        """The failure of a greedy run that begins like this, and cannot be optimal."""
        root = self.yours.start(fresh(instance))
        line = run_on(self.tree, self.allowed, root, start, lambda moves: moves[0])
        score = self.plans.score(root, line)
        news = f"the rule scores {number(score)}"
        if score is None:
            circles = comes_back(line, end_of(self.yours, root, line))
            news = "the rule goes round in a circle" if circles else "the rule gets stuck"
        if any(len(self.allowed(state)) > 1 for state, _ in start):
            news = f"if its ties fall like this, {news}"
        return self.parted(instance, line, score, news)

    def parted(
        self, instance: Instance, mine: Line, score: Any, news: str, note: str = ""
    ) -> Failure:
        """The rule's plan over a best one, which parts from it at the first move that loses."""
        tree, root = self.tree, self.yours.start(fresh(instance))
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
            does = "forbids" if rule_against(self.yours, state, move) else self.if_allowed
            why.append(f"A best move: {brief(move)}, which the rule {does}")
        if len(best) == slip:
            why.append("It is best to stop here.")
        if (odd := self.decisions.odd) is not None:
            why.append(f"It returned {brief(odd)}, which counts as True. {NO_CHOICE}")
        plans = [
            self.plans.of_line("the rule", root, mine, [slip]),
            self.plans.of_line("best", root, best),
        ]
        return self.loses(instance, score, news, [*why, note], plans)
