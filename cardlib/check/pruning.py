"""Check a learner's bound or pruning rule against the exact value of each state."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from numbers import Real
from random import Random
from types import ModuleType
from typing import Any

from cardlib.check.calls import Function, brief, call, call_text, is_stub, quietly
from cardlib.check.cases import Schedule
from cardlib.check.hunt import Hunt
from cardlib.check.report import (
    INADMISSIBLE,
    INTERRUPTED,
    NOT_YET,
    PASSED,
    UNANSWERED,
    UNSAFE,
    Failure,
    Report,
)
from cardlib.problem import Instance, Problem
from cardlib.problems import find
from cardlib.reading import InputError
from cardlib.result import Face, Row, count, spaced
from cardlib.search import BY_BOUND, Move, Rule, Rung, Search, State, search

__all__: list[str] = []

MOST_SMALL, PER_SIZE = 3000, 25
STEPS, STEPS_PER_CASE = 150_000, 4000  # moves looked at, to find exact values
SAMPLES, SAMPLE_NODES = 5, 2000  # the comparison grows until the plain search needs this many
CAP = 3000


class TooBig(Exception):
    """The tree is too large to value exactly."""


class Tree:
    """A rung's moves and rules, without its bound or memory, and the value of each state."""

    def __init__(self, problem: Problem, rung: Rung) -> None:
        self.problem, self.rung = problem, rung
        self.sign = -1 if rung.maximise else 1
        self.values: dict[State, float] = {}
        self.steps, self.limit = 0, STEPS_PER_CASE

    def root(self, instance: Instance) -> State:
        """Start on an instance, with a fresh allowance of steps."""
        self.limit = self.steps + STEPS_PER_CASE
        return self.rung.start(instance)

    def children(self, state: State) -> Iterator[tuple[Move, State]]:
        """The moves that the rung allows, and where each leads."""
        for move in self.rung.moves(state):
            self.steps += 1
            if self.steps > self.limit:
                raise TooBig
            if all(rule(state, move) for rule in self.rung.rules.values()):
                yield move, self.rung.after(state, move)

    def best(self, state: State) -> float:
        """The best that the rest can add; infinitely bad at a dead end."""
        if state not in self.values:
            value: float | None = self.problem.best_from(state)
            if value is None:
                ways = [self.rung.points(state, m) + self.best(s) for m, s in self.children(state)]
                if (stop := self.rung.finish(state)) is not None:
                    ways.append(stop)
                value = (
                    max(ways, default=-math.inf) if self.sign < 0 else min(ways, default=math.inf)
                )
            self.values[state] = value
        return self.values[state]

    def best_line(
        self, state: State, rule: Rule = lambda state, move: True
    ) -> list[tuple[State, Move]] | None:
        """An optimal line of play that the rule allows, if there is one."""
        dead = set()

        def line(state: State) -> list[tuple[State, Move]] | None:
            if self.rung.finish(state) == self.best(state):
                return []
            for move, child in self.children(state):
                optimal = self.rung.points(state, move) + self.best(child) == self.best(state)
                if (
                    optimal
                    and child not in dead
                    and rule(state, move)
                    and (rest := line(child)) is not None
                ):
                    return [(state, move), *rest]
            dead.add(state)
            return None

        return line(state)

    def picture(self, instance: Instance, moves: list[Move]) -> list[Row]:
        """The instance, and a best line of play."""
        return [*self.problem.rows(instance), ("best moves", spaced(map(self.faces, moves)))]

    def faces(self, move: Move) -> list[Face]:
        """A move as cards: a string of ranks, a number, or whichever cards its label names."""
        if isinstance(move, str):
            return list(move)
        words = self.rung.label(move).split()
        return [int(w) if w.lstrip("-").isdigit() else w for w in words if not w.islower()]


class Trials(Hunt):
    """A hunt through trees, which passes over those too large to value and does not count them."""

    def __init__(self, tree: Tree, trial: Callable[[Instance], None], largest: int) -> None:
        super().__init__(trial, tree.problem.size, tree.problem.simpler, shrink_trials=300)
        problem = replace(tree.problem, random=tree.problem.dealer)
        self.tree, self.skipped = tree, list[Instance]()
        self.schedule = Schedule(problem, largest, MOST_SMALL, PER_SIZE)

    def attempt(self, case: Instance) -> Report | None:
        try:
            return super().attempt(case)
        except TooBig:
            self.skipped.append(case)
            return None

    def find(self) -> Report | None:
        """The first failure within the budget of steps, in words."""
        stop = self.tree.steps + STEPS
        with quietly():
            report = self.run(takewhile(lambda case: self.tree.steps < stop, self.schedule))
        if report is None or report.verdict == UNANSWERED:
            return report and NOT_YET
        if report.verdict == INTERRUPTED:
            note = "Is there an endless loop?"
        else:
            first = min([self.first, *self.skipped], key=self.size)
            note = self.schedule.how_small(
                report.instance, first, self.minimal and not self.skipped
            )
        cards = report.cards or self.tree.problem.rows(report.instance)
        return replace(report, text=f"{report.text}\n{note}".strip(), cards=cards)


def a_number(value: Any) -> Any:
    """What a bound returned, if it can be compared."""
    if isinstance(value, bool) or not isinstance(value, Real) or value != value:
        raise TypeError("a number")
    return value.item() if hasattr(value, "item") else value


def a_decision(value: Any) -> bool:
    """What a rule returned, as True or False."""
    with suppress(ValueError):
        if value is not None:
            return bool(value)
    raise TypeError("True or False")


def chosen(problem: Problem, rung: Rung | str | None, usual: Rung | None) -> Rung:
    """The rung given, the ladder's rung of that name, or the usual one."""
    if rung is None or isinstance(rung, Rung):
        return rung or usual or problem.ladder[0]
    for step in problem.ladder:
        if step.name == rung:
            return step
    names = ", ".join(repr(step.name) for step in problem.ladder)
    raise InputError(f"unknown rung {brief(rung)}: expected one of {names}")


def check_bound(
    problem: str | ModuleType, bound: Function, rung: Rung | str | None = None
) -> Report:
    """Put bound(state) on a rung: find where it promises too little, or count what it saves."""
    puzzle = find(problem)
    tree = Tree(puzzle, chosen(puzzle, rung, puzzle.bound_rung))
    if is_stub(bound):
        return NOT_YET
    admissible: set[State] = set()
    # If values are known without a search, try many roots, and large ones, rather than whole trees.
    known = puzzle.best_from(tree.root(next(iter(puzzle.small(1))))) is not None

    def estimate(state: State) -> Any:
        return call(bound, lambda: (state,), a_number)

    yours = tree.rung.but("with your bound", bound=estimate)

    def too_gloomy(state: State) -> bool:
        return bool(tree.sign * estimate(state) > tree.sign * tree.best(state))

    def mistake(state: State) -> str:
        truth = f"the optimum from there is {tree.best(state)}"
        return f"{call_text(bound, [state])} returned {brief(estimate(state))}, but {truth}."

    def compare(instance: Instance) -> None:
        states = [tree.root(instance)]
        for state in states:  # which grows as we go
            if state in admissible:
                continue
            if too_gloomy(state):
                text = (
                    f"Not yet: {mistake(state)}\nNo search that we tried lost its optimum, "
                    "but a bound must never rule out what is possible."
                )
                raise Failure(INADMISSIBLE, text, expected=tree.best(state), got=estimate(state))
            admissible.add(state)
            if not known or (len(states) == 1 and puzzle.size(instance) <= puzzle.search_size):
                states += [child for _, child in tree.children(state)]

    def run(instance: Instance) -> None:
        root = tree.root(instance)
        line = tree.best_line(root) or []
        if not any(too_gloomy(yours.after(*step)) for step in line):
            return  # nothing on this optimal line can be cut
        found = search(yours, instance, cap=CAP, record=True)
        tree.steps += found.nodes
        if found.capped:
            raise TooBig
        if found.best != (optimum := tree.best(root)):
            cut = (node for node in found.visits if node.reason == BY_BOUND)
            node = next(node for node in cut if node.score + tree.best(node.state) == optimum)
            text = f"{loses(found.best, optimum)}\nIt cuts off the optimum: {mistake(node.state)}"
            cards = tree.picture(instance, [move for _, move in line])
            raise Failure(UNSAFE, text, expected=optimum, got=found.best, cards=cards)

    trials = Trials(tree, compare, puzzle.contest_size if known else puzzle.search_size)
    report = trials.find()
    if report and report.verdict == INADMISSIBLE:
        return Trials(tree, run, puzzle.search_size).find() or report
    return report or savings(trials, yours, "never ruled out what was possible")


def check_rule(problem: str | ModuleType, rule: Function, rung: Rung | str | None = None) -> Report:
    """Put rule(state, move) on a rung: find where it loses the optimum, or count what it saves."""
    puzzle = find(problem)
    tree = Tree(puzzle, chosen(puzzle, rung, puzzle.rule_rung))
    if is_stub(rule):
        return NOT_YET

    def allows(state: State, move: Move) -> bool:
        return bool(call(rule, lambda: (state, move), a_decision))

    yours = tree.rung.with_rule("with your rule", allows)

    def run(instance: Instance) -> None:
        root = tree.root(instance)
        if tree.best_line(root, allows) is not None or not (line := tree.best_line(root)):
            return
        step = next(step for step in line if not allows(*step))
        found = search(yours, instance, cap=CAP)
        got = None if found.capped else found.best
        text = (
            "Not yet: the optimum is out of reach." if found.capped else loses(got, tree.best(root))
        )
        text += f"\nIt forbids a best move: {call_text(rule, step)} is false."
        alone = Tree(puzzle, tree.rung.but("alone", rules={}))
        with suppress(TooBig):
            if alone.best_line(root, allows) is not None and alone.best(root) == tree.best(root):
                text += f"\nAlone it is safe here, but not with '{' and '.join(tree.rung.rules)}'."
        cards = tree.picture(instance, [move for _, move in line])
        raise Failure(UNSAFE, text, expected=tree.best(root), got=got, cards=cards)

    trials = Trials(tree, run, puzzle.search_size)
    return trials.find() or savings(trials, yours, "always kept an optimum")


def loses(found: object, optimum: float) -> str:
    """The first line of the bad news."""
    best = "no answer" if found is None else found
    return f"Not yet: the search finds {best}, but the optimum is {optimum}."


def savings(trials: Trials, yours: Rung, claim: str) -> Report:
    """The nodes that seeded instances take with the learner's idea, without it, and further up."""
    problem, plain = trials.schedule.problem, trials.tree.rung
    for size in range(2, problem.search_size + 1):
        samples = [problem.random(size, Random(seed)) for seed in range(SAMPLES)]
        runs = {plain.name: [search(plain, case, cap=CAP) for case in samples]}
        if sum(run.nodes for run in runs[plain.name]) >= SAMPLE_NODES:
            break
    ladder = list(problem.ladder)
    above = ladder[ladder.index(plain) + 1 :] if plain in ladder else ladder[-1:]
    runs[yours.name] = []
    hunt = Hunt(lambda case: runs[yours.name].append(search(yours, case, cap=CAP)))
    with quietly():
        if report := hunt.run(samples):
            return replace(report, cards=problem.rows(report.instance))
    runs |= {rung.name: [search(rung, case, cap=CAP) for case in samples] for rung in above}
    before, after, *others = (f"{name} {total(found)}" for name, found in runs.items())
    nodes = {name: sum(run.nodes for run in found) for name, found in runs.items()}
    saved = 100 - 100 * nodes[yours.name] / nodes[plain.name]
    if not any(run.capped for run in runs[plain.name] + runs[yours.name]):
        share = f"{int(saved)}%" if saved >= 1 else "under 1%" if saved > 0 else "nothing"
        after += f", which saves {share}"
    tried = trials.passed - len(trials.skipped)
    text = (
        f"Passed {count(tried, 'case')}: it {claim}. That is a test, not a proof.\n"
        f"Nodes on {SAMPLES} seeded inputs of size {size}: {before}; {after}."
    )
    if others:
        text += f"\nBuilt-in rungs: {'; '.join(others)}."
    return Report(PASSED, text, tried=tried, nodes=nodes)


def total(runs: list[Search]) -> str:
    """The nodes of some searches, which are only 'at least' if one was capped."""
    return "at least " * any(run.capped for run in runs) + f"{sum(run.nodes for run in runs):,}"
