"""Check a proof that greedy stays ahead: a claim that starts true, stays true, and settles it."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from cardlib._engine.catalogue import AnyPuzzle
from cardlib._engine.checking.plans import number
from cardlib._engine.checking.proof_exam import EFFORT, ProofExam
from cardlib._engine.input.errors import InputError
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
from cardlib._engine.wording import Function, brief, count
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

    def children(self, position: Position) -> Iterator[tuple[Move, Position]]:
        """The moves after which we can still finish."""
        for move, points, after in self.plans.options(position.state).values():
            if self.tree.optimum(after) is not None:
                yield move, Position(after, position.score + points)

    def greedy(self, position: Position) -> tuple[Move, Position] | None:
        """The rung's one move, unless it has none or that leads nowhere."""
        allowed = list(self.allowed(position.state).values())
        if len(allowed) > 1:
            raise InputError(
                f"'{self.rung.name}' is not greedy: it allows {len(allowed)} moves in the state "
                f"{brief(position.state)}. Staying ahead needs a rung with one branch."
            )
        return next((child for child in self.children(position) if child[0] in allowed), None)

    def layers(self, root: State) -> Iterator[tuple[Layer, Position | None]]:
        """Each depth's positions, and the one that the greedy run has reached."""
        ours: Position | None = Position(root, 0)
        layer: Layer = {Position(root, 0): ()}
        while layer:
            yield layer, ours
            ends = {self.tree.stop(position.state) is not None for position in layer}
            step = ours and self.greedy(ours)
            below: Layer = {step[1]: (*layer[ours], step[0])} if ours and step else {}
            for position, way in layer.items():
                for move, child in self.children(position):
                    self.meter.step()
                    below.setdefault(child, (*way, move))
            if below and True in ends:
                raise InputError(
                    f"from {brief(root)} some plans are longer than others, so there is no step "
                    "at which to compare them. Try check_exchange."
                )
            if len(below) > WIDEST:
                first, *others = below
                below = {p: below[p] for p in [first, *Random(0).sample(others, WIDEST - 1)]}
            layer, ours = below, step[1] if step else None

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
        root = self.root(instance)
        for depth, (layer, ours) in enumerate(self.layers(root)):
            for theirs in layer:
                if ours and not self.holds(ours, theirs):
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

    def pairs(self, root: State, last: bool) -> Iterator[tuple[Layer, Position, Position]]:
        """The pairs for which the claim holds: at the last depth, or at all the others."""
        *early, end = (layer for layer, _ in self.layers(root))
        for layer in [end] if last else early:
            yield from ((layer, a, b) for a in layer for b in layer if self.holds(a, b))

    def steps(self, instance: Instance) -> None:
        """From any two positions of which it holds, a move each must keep it."""
        root = self.root(instance)
        weak = (
            "the claim is too weak to carry the step.\nIt was true of every real greedy run that "
            "we tried. But a step may assume only the claim"
        )
        for layer, ours, theirs in self.pairs(root, last=False):
            if not (step := self.greedy(ours)):
                text = f"{weak}, which holds here, where the greedy rule has no way to finish."
                raise self.broken(WEAK_STEP, text, root, layer[ours], layer[theirs], last=False)
            for move, child in islice(self.children(theirs), WIDEST):
                self.count += child != step[1]
                if not self.holds(step[1], child):
                    text = (
                        f"{weak}.\nIt holds before the marked moves. "
                        "After the greedy move and theirs, it does not.\n"
                        "What else is true of a real greedy run? Add that to the claim."
                    )
                    ways = (*layer[ours], step[0]), (*layer[theirs], move)
                    raise self.broken(WEAK_STEP, text, root, *ways)

    def ends(self, instance: Instance) -> None:
        """If it holds when both have finished, ours must be no worse."""
        root = self.root(instance)
        for layer, ours, theirs in self.pairs(root, last=True):
            a, b = (p.score + self.tree.stop(p.state) for p in (ours, theirs))
            if self.tree.worse(a, b):
                text = (
                    "the claim is too weak to finish the proof.\nIt holds of these two whole "
                    f"plans, and yet ours is worse: {number(a)} against {number(b)}.\n"
                    "It was true of every real greedy run that we tried, and it carries the step. "
                    "But it must also settle the score."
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

    It must hold at the start, survive the greedy move and any move of theirs, and at the end mean
    that ours is no worse. The rung is the top one, unless a greedy `rule` of your own is given.
    """
    exam = Ahead(problem, ahead, rung, rule, max_size, seconds)
    if exam.unanswered():
        return NOT_YET
    if report := exam.run(exam.first_fault):
        return blame_the_rule(exam, report)
    return exam.conclude(
        lambda steps: f"the claim held at the start, through {steps}, and at the end",
        "step",
        "No rival ever differed from the greedy run.",
    )
