"""Check a proof by a bound that is met: no plan beats the bound, and one plan reaches it."""

from cardlib._engine.catalogue import AnyPuzzle
from cardlib._engine.checking.optima import equal
from cardlib._engine.checking.plans import number
from cardlib._engine.checking.proof_exam import ProofExam
from cardlib._engine.report import INADMISSIBLE, NO_PLAN, NOT_MET, NOT_YET, Report
from cardlib._engine.running.learner import SECONDS, a_number, a_plan
from cardlib._engine.wording import Function
from cardlib.problem import Instance
from cardlib.search import Rung


def check_met(
    problem: AnyPuzzle,
    bound: Function,
    plan: Function,
    rung: Rung | str | None = None,
    *,
    max_size: int | None = None,
    seconds: float = SECONDS,
) -> Report:
    """Try bound(hand), a score that no plan beats, and plan(hand), a list of moves that reach it.

    Both get the hand as a solver does. The moves are those of the rung, or of the top one.
    """
    exam = ProofExam(problem, bound, rung, None, max_size, seconds)
    planner, arguments = exam.also(plan), exam.puzzle.arguments
    if exam.unanswered():
        return NOT_YET
    tree, plans = exam.tree, exam.plans

    def trial(instance: Instance) -> None:
        root = exam.root(instance)
        limit, best = exam.learner.call(lambda: arguments(instance), a_number), tree.best(root)
        if tree.worse(limit, best):
            better = plans.replay(root, [move for _, move in tree.best_line(root)])
            text = f"that is not a bound. It says {number(limit)}, and this plan beats it."
            shown = plans.shown("a plan", better)
            raise exam.failure(INADMISSIBLE, text, root, shown, expected=best, got=limit)
        yours = plans.replay(root, planner.call(lambda: arguments(instance), a_plan))
        if yours.score is None:
            shown = plans.shown("yours", yours, [len(yours.points)])
            text = f"your moves are not a plan.\n{plans.fault(yours)}"
            raise exam.failure(NO_PLAN, text, root, shown)
        if not equal(yours.score, limit):
            text = f"the bound is {number(limit)}, but your plan scores {number(yours.score)}."
            if equal(limit, best):
                why = "The bound is right here, and some plan reaches it."
            else:
                why = "The bound is true here, but no plan reaches it. Make it tighter."
            text += f" They must meet.\n{why}"
            shown = plans.shown("yours", yours)
            raise exam.failure(NOT_MET, text, root, shown, expected=best, got=limit)
        exam.count += 1

    report = exam.run(lambda: exam.refute(trial))
    return report or exam.conclude(
        lambda hands: f"on {hands}, no plan beat your bound and your plan met it", "hand", ""
    )
