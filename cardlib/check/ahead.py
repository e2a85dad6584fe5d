"""Check a proof that greedy stays ahead: a claim that starts true, stays true, and settles it."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property
from itertools import islice, product
from math import inf
from random import Random
from typing import Any, NamedTuple

from cardlib._engine.catalogue import AnyPuzzle
from cardlib._engine.checking.plans import frozen, number
from cardlib._engine.checking.proof_exam import EFFORT, ProofExam
from cardlib._engine.report import (
    FALSE_CLAIM,
    FALSE_START,
    INCONCLUSIVE,
    NOT_YET,
    WEAK_END,
    WEAK_STEP,
    Failure,
    Report,
)
from cardlib._engine.running.learner import SECONDS, a_truth
from cardlib._engine.wording import Function, count
from cardlib.check.greedy import check_greedy
from cardlib.check.rules import blame_the_rule
from cardlib.problem import Instance
from cardlib.search import Rung
from cardlib.search.rung import Move, State

WIDEST = 24  # positions at one depth; past that they are sampled


class Position(NamedTuple):
    """Where some moves have led."""

    state: State
    score: Any


Layer = dict[Position, tuple[Move, ...]]  # the positions at one depth, and a way to each


class Ahead(ProofExam):
    """Holds a claim to the three parts of an induction."""

    @cached_property
    def worst(self) -> dict[State, float]:
        return {}

    def children(self, position: Position) -> Iterator[tuple[Move, Position]]:
        """The moves after which we can still finish."""
        for move, points, after in self.plans.options(position.state).values():
            if self.tree.optimum(after) is not None:
                yield move, Position(after, position.score + points)

    def greedy(self, position: Position) -> list[tuple[Move, Position]]:
        """The rung's moves: more than one at a tie. Any that lead nowhere are left out."""
        return [step for step in self.children(position) if self.obeys(position.state, step[0])]

    def greedy_end(self, state: State) -> float:
        """The worst that a greedy run from here adds: infinitely bad if it may get stuck."""
        if state not in self.worst:
            options, sign = self.plans.options(state), self.tree.sign
            steps = [options[frozen(move)] for move in self.allowed(state)]
            ends = [sign * (step.points + self.greedy_end(step.after)) for step in steps]
            stop = self.tree.stop(state)
            self.worst[state] = sign * max(ends, default=inf if stop is None else sign * stop)
        return self.worst[state]

    def layers(self, root: State) -> Iterator[tuple[Layer, list[Position]]]:
        """Each depth's positions, and those of them that a greedy run has reached."""
        ours = [Position(root, 0)]
        layer: Layer = {Position(root, 0): ()}
        while layer:
            yield layer, ours
            steps = {new: (*layer[old], move) for old in ours for move, new in self.greedy(old)}
            below: Layer = dict(islice(steps.items(), WIDEST // 4))
            ours = list(below)
            for position, way in layer.items():
                for move, child in self.children(position):
                    self.meter.step()
                    below.setdefault(child, (*way, move))
            if len(below) > WIDEST:
                others = Random(0).sample(list(below)[len(ours) :], WIDEST - len(ours))
                below = {position: below[position] for position in ours + others}
            layer = below

    def holds(self, ours: Position, theirs: Position) -> bool:
        self.meter.steps += 1
        return bool(self.learner.ask(a_truth, ours, theirs))

    def broken(
        self, verdict: str, text: str, root: State, *ways: tuple[Move, ...], last: bool = True
    ) -> Failure:
        """A failure that shows our moves and theirs, and marks the last of each."""
        plans = []
        for label, way in zip(("ours", "theirs"), ways):
            replay = self.plans.replay(root, way)
            note = "" if replay.score is not None else f"score {number(sum(replay.points))} so far"
            marked = [len(way) - 1] if last and len(way) == max(map(len, ways)) else []
            plans.append(self.plans.shown(label, replay, marked, note, self.plans.places(root)))
        return self.failure(verdict, text, root, *plans)

    def is_true(self, instance: Instance) -> None:
        """The claim must hold of the real greedy run, against every rival."""
        root = self.opening(instance)
        for depth, (layer, greedy) in enumerate(self.layers(root)):
            for ours, theirs in product(greedy, layer):
                if not self.holds(ours, theirs):
                    if not depth:
                        text = (
                            "the claim is false at the start.\nBefore any move the two are level, "
                            "and that must count as ahead."
                        )
                        raise self.failure(FALSE_START, text, root)
                    text = (
                        "the claim is false: a step breaks it.\n"
                        f"After {count(depth, 'move')} of the real greedy run, it does not hold "
                        "against this rival.\nClaim less, or split the claim into cases."
                    )
                    raise self.broken(FALSE_CLAIM, text, root, layer[ours], layer[theirs])

    def pairs(self, root: State, at_an_end: bool) -> Iterator[tuple[Layer, Position, Position]]:
        """The pairs at one depth for which the claim holds: where we go on, or where one ends."""
        for layer, _ in self.layers(root):
            stopping = [theirs for theirs in layer if self.tree.stop(theirs.state) is not None]
            for ours in layer:
                if self.has_ended(ours.state):
                    rivals = [*layer] if at_an_end else []
                else:
                    rivals = stopping if at_an_end else [*layer]
                yield from ((layer, ours, theirs) for theirs in rivals if self.holds(ours, theirs))

    def has_ended(self, state: State) -> bool:
        """Has the rule no move here, where we may stop?"""
        return not self.allowed(state) and self.tree.stop(state) is not None

    def steps(self, instance: Instance) -> None:
        """From any two positions of which it holds, a move each must keep it."""
        root = self.opening(instance)
        weak = (
            "the claim is too weak to carry the step.\nIt was true of every real greedy run that "
            "we tried. But a step may assume only the claim"
        )
        greedy = cache(self.greedy)
        rivals = cache(lambda theirs: list(islice(self.children(theirs), WIDEST)))
        for layer, ours, theirs in self.pairs(root, at_an_end=False):
            steps = greedy(ours)
            if not steps or len(steps) < len(self.allowed(ours.state)):
                text = f"{weak}, which holds here, where the greedy rule has no way to finish."
                raise self.broken(WEAK_STEP, text, root, layer[ours], layer[theirs], last=False)
            for (mine, ahead), (move, child) in product(steps, rivals(theirs)):
                self.count += child != ahead
                if not self.holds(ahead, child):
                    text = (
                        f"{weak}.\nIt holds before the marked moves. "
                        "After the greedy move and theirs, it does not.\n"
                        "What else is true of a real greedy run? Add that to the claim."
                    )
                    ways = (*layer[ours], mine), (*layer[theirs], move)
                    raise self.broken(WEAK_STEP, text, root, *ways)

    def ends(self, instance: Instance) -> None:
        """Where it holds, and either of us has finished, ours must end no worse."""
        root, tree = self.opening(instance), self.tree
        for layer, ours, theirs in self.pairs(root, at_an_end=True):
            ended = self.has_ended(ours.state)
            a = ours.score + self.greedy_end(ours.state)
            b = theirs.score + (tree.best if ended else tree.stop)(theirs.state)
            if not tree.worse(a, b):
                continue
            if not ended:
                goes_on = "gets stuck" if abs(a) == inf else f"goes on to {number(a)}"
                here = f"here, where they may stop with {number(b)}. But greedy {goes_on}."
            elif tree.may_stop(theirs.state):
                scores = f"{number(a)} against {number(b)}"
                here = f"of these two whole plans, and yet ours is worse: {scores}."
            else:
                here = f"here, where we end with {number(a)}. But they can go on to {number(b)}."
            text = (
                f"the claim is too weak to finish the proof.\nIt holds {here}\n"
                "It was true of every real greedy run that we tried, and it carries the step. "
                "But it must settle the score wherever it holds, also where greedy never goes."
            )
            raise self.broken(WEAK_END, text, root, layer[ours], layer[theirs], last=False)

    def trial(self, instance: Instance) -> None:
        for part in (self.is_true, self.steps, self.ends):
            part(instance)

    def again(self, part: Callable[[Instance], None], effort: float) -> Report | None:
        """One part alone, on a new schedule with this share of the usual effort."""
        less = EFFORT._replace(steps=effort * EFFORT.steps, share=effort * EFFORT.share)
        report = self.refute(part, self.cases(less))
        return None if report and report.verdict == INCONCLUSIVE else report

    def first_fault(self) -> Report | None:
        """A claim is called weak only once we have tried to show that an earlier part fails."""
        report = self.refute(self.trial)
        if not report or report.verdict not in (WEAK_STEP, WEAK_END):
            return report
        earlier = self.again(self.is_true, 0.5)
        if not earlier and report.verdict == WEAK_END:
            earlier = self.again(self.steps, 0.7)
        return earlier or report


def check_ahead(
    problem: AnyPuzzle,
    ahead: Function,
    rung: Rung | str | None = None,
    *,
    rule: Function | None = None,
    max_size: int | None = None,
    seconds: float = SECONDS,
) -> Report:
    """Try ahead(ours, theirs), of two positions with a `.state` and a `.score`, as an induction.

    It must hold at the start, survive any greedy move and any move of theirs, and mean that ours is
    no worse once either has finished. The rung is the top one, unless you give a greedy `rule`.
    """
    exam = Ahead(problem, ahead, rung, rule, max_size, seconds)
    if exam.unanswered():
        return NOT_YET
    if report := exam.run(exam.first_fault):
        return blame_the_rule(exam, report, check_greedy)
    return exam.conclude(
        lambda steps: f"the claim held at the start, through {steps}, and at the end",
        "step",
        "No rival ever differed from the greedy run.",
    )
