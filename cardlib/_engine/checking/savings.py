"""Count the nodes that a safe bound or rule saves."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from cardlib._engine.checking.cases import Schedule
from cardlib._engine.checking.tree_exam import TreeExam
from cardlib._engine.report import PASSED, TOO_MANY, Report
from cardlib._engine.wording import count
from cardlib.problem import Instance, fresh
from cardlib.search import Rung, Search, search
from cardlib.search.rung import named, same_game

SAMPLES, SAMPLE_NODES = 5, 2000  # the comparison grows until the plain search needs this many
CAP = 3000

Sample = tuple[str, list[Instance], list[Search]]  # in words; the instances; their plain searches


class Goal(NamedTuple):
    """What an exercise asks of a safe idea."""

    beat: int | None = None  # it must take fewer nodes than this, in all
    hands: Sequence[Instance] = ()  # on these; or else on seeded ones


def given(plain: Rung, hands: Sequence[Instance], cap: int) -> Sample:
    """The exercise's own instances."""
    runs = [search(plain, fresh(hand), cap=cap) for hand in hands]
    return f"the {count(len(runs), 'test hand')}", list(hands), runs


def samples(exam: TreeExam) -> Sample:
    """Seeded instances, of a size at which the plain search has work to do."""
    largest = exam.judge.pruning.search_size if exam.judge.pruning else max(exam.schedule.tried)
    for size in sorted(size for size in exam.schedule.tried if size <= largest):
        instances = [exam.judge.problem.random(size, Random(seed)) for seed in range(SAMPLES)]
        runs = [search(exam.tree.rung, fresh(instance), cap=CAP) for instance in instances]
        if sum(run.nodes for run in runs) >= SAMPLE_NODES:
            break
    return f"{SAMPLES} seeded inputs of size {size}", instances, runs


def total(runs: list[Search]) -> str:
    """The nodes of some searches, which are only 'at least' if one was capped."""
    return "at least " * any(run.capped for run in runs) + f"{sum(run.nodes for run in runs):,}"


def effect(before: list[Search], after: list[Search], new_bound: bool) -> str:
    """How the second searches compare with the first, where the caps let us say."""
    old, new = (sum(run.nodes for run in runs) for runs in (before, after))
    old_capped, new_capped = (any(run.capped for run in runs) for runs in (before, after))
    if new > old and not old_capped:
        why = "it replaces a stronger bound" if new_bound else "good answers are now found later"
        return f", which makes the search larger: {why}"
    if old_capped or new_capped:
        return ""
    saved = 100 - 100 * new / old
    return f", which saves {f'{int(saved)}%' if saved >= 1 else 'under 1%' if saved else 'nothing'}"


def verdict(report: Report, before: list[Search], mine: list[Search], beat: int | None) -> Report:
    """The pass, headed by the news if the idea misses its target, or is of no use."""
    old, new = (sum(run.nodes for run in runs) for runs in (before, mine))
    capped = any(run.capped for run in mine)
    if beat is not None and (capped or new >= beat):
        news = (
            f"Not yet: it is safe, but it takes {total(mine)} nodes. The number to beat is "
            f"{beat:,}."
        )
        details = report.text.splitlines()[1:]
        return replace(report, verdict=TOO_MANY, text="\n".join([news, *details]))
    if beat is not None:
        return replace(report, text=f"Safe, and {new:,} nodes beats {beat:,}.\n{report.text}")
    if new >= old and not capped or [r.outcomes for r in before] == [r.outcomes for r in mine]:
        return replace(report, text=f"Safe, but useless here: it saves no nodes.\n{report.text}")
    return report


def savings(exam: TreeExam, yours: Rung, claim: str, goal: Goal) -> Report:
    """A pass, with the nodes of some instances without the idea, with it, and further up."""
    report = exam.passed(exam.schedule, f": it {claim}")
    if report.verdict != PASSED or exam.stalled:
        return report
    plain, ladder = exam.tree.rung, list(exam.judge.problem.ladder)
    cap = max(CAP, goal.beat or 0)
    where, instances, before = given(plain, goal.hands, cap) if goal.hands else samples(exam)
    mine: list[Search] = []

    def run(instance: Instance) -> None:
        mine.append(search(yours, fresh(instance), cap=cap))

    if failure := exam.hunt(run, Schedule(instances), shrink_trials=0):
        return failure
    above = ladder[ladder.index(plain) + 1 :] if plain in ladder else ladder[-1:]
    own_rules = any(rule not in ladder[-1].rules.values() for rule in plain.rules.values())
    if goal.beat or plain not in ladder and (own_rules or not same_game(plain, ladder[-1])):
        above = []  # the target is the news; or they may be playing another game
    others = {
        name: [search(rung, fresh(case), cap=CAP) for case in instances]
        for name, rung in list(named([plain, yours, *above]).items())[2:]
    }
    change = effect(before, mine, yours.bound is not plain.bound)
    text = (
        f"{report.text}\nNodes on {where}: "
        f"{plain.name} {total(before)}; {yours.name} {total(mine)}{change}."
    )
    if others:
        listed = "; ".join(f"{name} {total(runs)}" for name, runs in others.items())
        text += f"\nHigher rungs: {listed}."
    runs = {plain.name: before, yours.name: mine, **others}
    nodes = {name: sum(run.nodes for run in found) for name, found in runs.items()}
    return verdict(replace(report, text=text, nodes=nodes), before, mine, goal.beat)
