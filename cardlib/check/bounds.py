"""Check a learner's bound against the exact value of each state."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from cardlib._engine.catalogue import AnyPuzzle, puzzle_of
from cardlib._engine.checking.optima import TooBig, Tree, equal
from cardlib._engine.checking.plans import number
from cardlib._engine.checking.savings import savings
from cardlib._engine.checking.tree_exam import SEARCHED, TreeExam, chosen
from cardlib._engine.checking.walk import Idea
from cardlib._engine.report import INADMISSIBLE, NOT_YET, UNSAFE, Report, not_yet
from cardlib._engine.running.learner import SECONDS, Learner, a_number
from cardlib._engine.running.stubs import is_stub
from cardlib._engine.wording import Function, brief, call_text
from cardlib.problem import Instance, fresh
from cardlib.search import Rung, search
from cardlib.search.record import BY_BOUND, BY_LIMIT
from cardlib.search.rung import State

WHOLE_TREE = 4  # up to this size every state is tried, even where values need no search
DESCENT_STEPS = 500
CAP = 3000  # nodes, in a search that is to show the optimum lost
SEARCHING = SEARCHED._replace(steps=5000, share=0.3)


def every_state(tree: Tree, root: State, done: set[State]) -> Iterator[State]:
    """The states of a tree, from the top, less those that are done."""
    states, seen = [root], {root}
    for state in states:  # which grows as we go
        if state not in done:
            yield state
            children = (tree.rung.after(state, move) for move in tree.moves(state))
            new = [child for child in dict.fromkeys(children) if child not in seen]
            seen.update(new)
            states += new
    done |= seen


def descent(tree: Tree, state: State, rng: Random) -> Iterator[State]:
    """The states on one way down a tree, which often takes a best move or an early one."""
    yield state
    tree.meter.limit = tree.meter.steps + DESCENT_STEPS
    with suppress(TooBig):
        while moves := (
            list(tree.hints(state) if rng.random() < 0.8 else ())
            or list(islice(tree.moves(state), rng.choice([1, 3, 100])))
        ):
            state = tree.rung.after(state, rng.choice(moves))
            yield state


def check_bound(
    problem: AnyPuzzle,
    bound: Function,
    rung: Rung | str | None = None,
    *,
    max_size: int | None = None,
    seconds: float = SECONDS,
    beat: int | None = None,
    hands: Iterable[Instance] = (),
) -> Report:
    """Put bound(state) on a rung: find where it promises too little, or count what it saves."""
    puzzle = puzzle_of(problem)
    base = chosen(puzzle.ladder, rung, puzzle.bound_rung or puzzle.rule_rung)
    exam = TreeExam(Learner(bound, seconds), puzzle, base, max_size)
    if is_stub(bound):
        return NOT_YET
    tree, done = exam.tree, set[State]()

    def estimate(state: State) -> Any:
        return exam.learner.ask(a_number, state)

    yours = tree.rung.but("with your bound", bound=estimate)

    def mistake(state: State) -> tuple[Any, str] | None:
        got, best = estimate(state), tree.best(state)
        if not tree.worse(got, best):
            return None
        call = call_text(bound, [state])
        return got, f"{call} returned {brief(got)}, but the optimum from there is {best}."

    def states(instance: Instance) -> Iterator[State]:
        root = exam.root(instance)
        if not tree.known or puzzle.size_of(instance) <= WHOLE_TREE:
            return every_state(tree, root, done)
        return iter([root]) if tree.roots_suffice else descent(tree, root, Random(repr(instance)))

    def compare(instance: Instance) -> None:
        for state in states(instance):
            if found := mistake(state):
                text = (
                    f"{found[1]}\nNo search that we tried lost its optimum, "
                    "but a bound must never rule out what is possible."
                )
                best, got = tree.best(state), found[0]
                finding = (
                    f"In the state {brief(state)} it says {brief(got)}, but {best} is possible."
                )
                raise not_yet(INADMISSIBLE, text, finding, expected=best, got=got)

    def run(instance: Instance) -> None:
        root = exam.root(instance)
        line = tree.best_line(root)
        if not any(mistake(tree.rung.after(*step)) for step in line):
            return  # nothing on this optimal line can be cut
        found = search(yours, fresh(instance), cap=CAP, record=True)
        exam.meter.steps += 10 * found.nodes
        if found.capped:
            raise TooBig
        if equal(found.best, tree.best(root)):
            return
        for node in found.visits:
            cut = node.reason in (BY_BOUND, BY_LIMIT)
            best = cut and equal(node.score + tree.best(node.state), tree.best(root))
            if best and (wrong := mistake(node.state)):
                news = (
                    f"the search finds {'no answer' if found.best is None else number(found.best)}"
                )
                why = f"It cuts off the optimum: {wrong[1]}"
                raise exam.loses(
                    instance, found.best, news, why, plans=[exam.plans.of_line("best", root, line)]
                )

    def verdict() -> Report:
        idea = Idea(
            lambda instance: estimate(tree.rung.start(fresh(instance))),
            INADMISSIBLE,
            lambda instance, score: f"on {brief(instance)} the bound is {number(score)}",
        )
        report = exam.outdone(idea, compare)
        if report and report.verdict == INADMISSIBLE:
            largest = puzzle.search_size or exam.schedule.size + 3
            lost = exam.refute(run, exam.cases(SEARCHING, largest))
            return lost if lost and lost.verdict == UNSAFE else report
        return report or savings(exam, yours, "it never ruled out what was possible", beat, hands)

    standard = partial(check_bound, problem, bound, max_size=max_size, seconds=seconds)
    return exam.follow(exam.run(verdict), compare, standard)
