"""The inputs that a program is given, and simpler ones. A batch is the cases of one input."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice, product
from random import Random

from cardlib._engine.checking.cases import LARGEST_SMALL, Cases, Effort
from cardlib._engine.puzzles.contest import Contest, Written
from cardlib._engine.puzzles.puzzle import Judge
from cardlib._engine.puzzles.simpler import one_fewer
from cardlib.problem import Instance

Batch = tuple[Written, ...]

BATCHED, ALONE = Effort(4000, 300, 1000), Effort(40, 4, 12)
MOST_RUNS = 36  # for each size past the small ones, since a program is slow to start
MIXED = 6  # inputs that mix cases of all sizes


def scheduled(judge: Judge, contest: Contest, largest: int) -> tuple[list[Instance], Cases]:
    """The instances up to a size, and their schedule as it stands once they have all passed."""
    assert judge.hands
    tiny = next(iter(judge.hands.every(1)))
    schedule = Cases(judge, largest, BATCHED if contest.fit_one_input([tiny, tiny]) else ALONE)
    instances = []
    for instance in filter(contest.in_time, schedule if largest else ()):
        instances.append(instance)
        schedule.record(True)
    return instances, schedule


def packed(contest: Contest, instances: Iterable[Instance]) -> Iterator[list[Instance]]:
    """As many neighbours as an input may hold."""
    group: list[Instance] = []
    for instance in instances:
        if group and not contest.fit_one_input([*group, instance]):
            yield group
            group = []
        group.append(instance)
    yield group


def batches(judge: Judge, contest: Contest, instances: list[Instance]) -> list[Batch]:
    """Inputs of rising size, each shuffled. Then, where an input may hold them, odd mixtures."""
    rng, groups = Random(0), []
    for size, same in groupby(packed(contest, instances), lambda group: judge.size(group[0])):
        runs = list(same)
        kept = rng.sample(range(len(runs)), min(len(runs), MOST_RUNS))
        groups += runs if size <= LARGEST_SMALL else [runs[i] for i in sorted(kept)]
    if len(groups[0]) > 1:
        case = rng.choice(groups[len(groups) // 4])
        groups += [[case], [case, case]]
        groups += [next(packed(contest, rng.choices(instances, k=100))) for _ in range(MIXED)]
    vary = contest.layout.vary
    return [tuple(vary(case, rng) for case in rng.sample(g, len(g))) for g in groups]


def neighbours(judge: Judge, contest: Contest, batch: Batch) -> Iterator[Batch]:
    """Fewer cases; one of them simpler; or, since sizes may have to agree, all of them."""
    layout = contest.layout

    def smaller(case: Written) -> Iterator[Written]:
        return (layout.like(case, part) for part in judge.shrink(layout.meaning(case)))

    def fits(cases: Batch) -> bool:
        return contest.fit_one_input(list(map(layout.meaning, cases)))

    if len(batch) > 1:
        yield batch[:1]
    yield from one_fewer(batch)
    yield tuple(map(layout.plain, batch))
    if 2 < len(batch) <= 6:
        yield from product(batch, repeat=2)
    for simpler in (smaller, layout.plainer):
        for i, case in enumerate(batch):
            yield from filter(fits, ((*batch[:i], new, *batch[i + 1 :]) for new in simpler(case)))
    if 2 <= len(batch) <= 3:
        yield from filter(fits, product(*(islice(smaller(case), 30) for case in batch)))
