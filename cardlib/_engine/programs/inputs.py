"""The inputs that a program is given, and simpler ones. A batch is the cases of one input."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice, product
from math import inf
from random import Random

from cardlib._engine.checking.cases import LARGEST_LISTED, Cases, Effort
from cardlib._engine.puzzles.contest import Contest, Written
from cardlib._engine.puzzles.puzzle import Puzzle, one_fewer
from cardlib.problem import Instance

Batch = tuple[Written, ...]

BATCHED, ALONE = Effort(4000, 300, 1000), Effort(40, 4, 12)
MOST_RUNS = 36  # for each size past the small ones, since a program is slow to start
MIXED = 6  # inputs that mix cases of all sizes


def scheduled(puzzle: Puzzle, contest: Contest, below: float = inf) -> tuple[list[Instance], Cases]:
    """The instances below a size, and their schedule as it stands once they have all passed."""
    tiny = next(iter(puzzle.every(1)))
    schedule = Cases(puzzle, BATCHED if contest.fit_one_input([tiny, tiny]) else ALONE, None)
    instances = []
    for instance in filter(contest.in_time, schedule):
        if schedule.size >= below:
            break
        instances.append(instance)
        schedule.tried[schedule.size] += 1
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


def batches(puzzle: Puzzle, contest: Contest, instances: list[Instance]) -> list[Batch]:
    """Inputs of rising size, each shuffled. Then, where an input may hold them, odd mixtures."""
    rng, groups = Random(0), []
    for size, same in groupby(packed(contest, instances), lambda group: puzzle.size_of(group[0])):
        runs = list(same)
        kept = rng.sample(range(len(runs)), min(len(runs), MOST_RUNS))
        groups += runs if size <= LARGEST_LISTED else [runs[i] for i in sorted(kept)]
    if len(groups[0]) > 1:
        case = rng.choice(groups[len(groups) // 4])
        groups += [[case], [case, case]]
        groups += [next(packed(contest, rng.choices(instances, k=100))) for _ in range(MIXED)]
    vary = contest.layout.vary
    return [tuple(vary(case, rng) for case in rng.sample(g, len(g))) for g in groups]


def neighbours(puzzle: Puzzle, contest: Contest, batch: Batch) -> Iterator[Batch]:
    """Fewer cases; one of them simpler; or, since sizes may have to agree, all of them."""
    layout = contest.layout

    def smaller(case: Written) -> Iterator[Written]:
        return (layout.like(case, part) for part in puzzle.simpler(layout.meaning(case)))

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
