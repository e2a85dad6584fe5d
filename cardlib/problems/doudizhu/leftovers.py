"""The fewest plays for a hand when straights are not allowed: a table over shapes."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from operator import add, ge
from typing import NamedTuple

from cardlib.problems.doudizhu.rules import Hand, Play, sort_hand

__all__ = ["Shape", "shape", "steps", "table"]

SINGLE, PAIR, TRIPLE, FOUR, JOKER = KINDS = range(5)  # a group is all the cards of one rank
SIZE = (1, 2, 3, 4, 1)  # the cards in a group of each kind
SHAPES = 7140  # 13 ranks make C(17, 4) shapes, each with 0, 1 or 2 jokers

PATTERNS = {  # the cards that a play takes from each of its ranks, which all differ
    "four with a four": (4, 4),
    "four with two pairs": (4, 2, 2),
    "four with two singles": (4, 1, 1),
    "four with a pair": (4, 2),
    "triple with a pair": (3, 2),
    "triple with a single": (3, 1),
    "bomb": (4,),
    "triple": (3,),
    "pair": (2,),
    "single": (1,),
}


class Shape(NamedTuple):
    """How many groups of each kind a hand holds."""

    singles: int = 0
    pairs: int = 0
    triples: int = 0
    fours: int = 0
    jokers: int = 0


class Step(NamedTuple):
    """A play with its ranks forgotten."""

    name: str
    takes: tuple[tuple[int, int], ...]  # for each rank used: how many cards, from what kind

    def __str__(self) -> str:
        splits = [
            f"{n} from a {Shape._fields[kind][:-1]}" for n, kind in self.takes if n < SIZE[kind]
        ]
        return f"{self.name} ({', '.join(splits)})" if splits else self.name


def every_step() -> Iterator[Step]:
    """Every pattern, taken from every choice of groups that are big enough; and the rocket."""
    for name, amounts in PATTERNS.items():
        choices = [[(n, kind) for kind in KINDS if SIZE[kind] >= n] for n in amounts]
        for takes in product(*choices):
            if takes[1:] == tuple(sorted(takes[1:])):  # the order of the kickers is no choice
                yield Step(name, takes)
    yield Step("rocket", ((1, JOKER), (1, JOKER)))


def effect(step: Step) -> tuple[list[int], list[int]]:
    """The groups that a step needs, and the change that it makes to a shape."""
    needs, change = [0] * 5, [0] * 5
    for n, kind in step.takes:
        needs[kind] += 1
        change[kind] -= 1
        if rest := SIZE[kind] - n:  # a split group stays in the hand as a smaller one
            change[SIZE.index(rest)] += 1
    return needs, change


EFFECTS = [(step, *effect(step)) for step in every_step()]
USING = [[(step, needs, change) for step, needs, change in EFFECTS if needs[k]] for k in KINDS]


def groups(hand: Hand) -> list[list[str]]:
    """The ranks of each kind in the hand."""
    found: list[list[str]] = [[], [], [], [], []]
    for rank in dict.fromkeys(hand):
        found[JOKER if rank in "BR" else hand.count(rank) - 1].append(rank)
    return found


def shape(hand: Hand) -> Shape:
    """The shape of a hand."""
    return Shape(*map(len, groups(hand)))


def steps(shape: Shape, using: int | None = None) -> Iterator[tuple[Step, Shape]]:
    """Each play but a straight (or each that uses one kind of group), and the shape it leaves."""
    for step, needs, change in EFFECTS if using is None else USING[using]:
        if all(map(ge, shape, needs)):
            yield step, Shape(*map(add, shape, change))


def smallest(shape: Shape) -> int:
    """The smallest kind of group in a shape that is not empty."""
    return next(kind for kind in (JOKER, SINGLE, PAIR, TRIPLE, FOUR) if shape[kind])


@lru_cache(maxsize=SHAPES)
def table(shape: Shape) -> int:
    """The fewest plays, none a straight, that empty a hand of this shape."""
    if not any(shape):
        return 0
    # Some play must use the smallest group, so let it come first.
    return 1 + min(table(left) for _, left in steps(shape, using=smallest(shape)))


@lru_cache(maxsize=SHAPES)
def route(shape: Shape) -> tuple[Step, ...]:
    """The steps of a shortest walk down the table, from this shape to the empty one."""
    if not any(shape):
        return ()
    step, left = min(steps(shape, using=smallest(shape)), key=lambda option: table(option[1]))
    return step, *route(left)


def finish(hand: Hand) -> list[Play]:
    """A shortest list of plays, none a straight, that empties the hand. Big plays come first."""
    ranks = groups(hand)
    plays = []
    for step in route(Shape(*map(len, ranks))):
        parts = []
        for n, kind in step.takes:
            rank = ranks[kind].pop(0)
            parts.append(rank * n)
            if rest := SIZE[kind] - n:
                ranks[SIZE.index(rest)].append(rank)
        if len(parts) == 3:  # two kickers are spelled from low to high
            parts = [parts[0], sort_hand(parts[1] + parts[2])]
        plays.append("".join(parts))
    return sorted(plays, key=len, reverse=True)
