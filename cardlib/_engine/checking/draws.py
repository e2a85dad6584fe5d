"""Steer a puzzle's dealer through its random draws, so that every case is still its own.

Draws that lean towards ties and extremes make harder cases. Fewer and lower draws make simpler
ones. The idea of shrinking the draws, and not the case, is that of Hypothesis.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

FRACTION = 2**16  # `random()` is a draw from this many values
GOLDEN = 0.6180339887498949
# A dealer may draw again until it is content, such as with values that all differ.
LEANING_DRAWS, MOST_DRAWS = 200, 50_000
WIDEST = 8  # draws that one item of an instance may take


class Overdrawn(Exception):
    """The dealer wants more draws than there are."""


REFUSALS = ValueError, IndexError, Overdrawn  # from a dealer that has no such case


class Draw(NamedTuple):
    value: int
    choices: int


class Deal(NamedTuple):
    """All that the dealer needs to deal a case again."""

    size: int
    draws: Sequence[Draw]


class Recorder(Random):
    """A generator that takes every random number from `choose`, and notes it."""

    def __init__(self) -> None:
        self.gauss_next = None
        self.draws: list[Draw] = []

    def choose(self, choices: int) -> int:
        raise NotImplementedError

    def _randbelow(self, choices: int) -> int:
        """Random's own `randint`, `choice`, `sample` and `shuffle` all come here."""
        if choices < 1:
            raise ValueError("there is nothing to choose from")
        value = self.choose(choices)
        self.draws.append(Draw(value, choices))
        return value

    def getrandbits(self, k: int) -> int:
        return self._randbelow(2**k)

    def random(self) -> float:
        """A dealer may rely on it that no fraction is 0, and that no two are equal."""
        return (self._randbelow(FRACTION) + len(self.draws) * GOLDEN % 1) / FRACTION


class Leaning(Recorder):
    """Draws at random, but with some chance repeats an earlier draw or takes an extreme."""

    def __init__(self, source: Random, repeats: float, extremes: float) -> None:
        super().__init__()
        self.source, self.repeats, self.extremes = source, repeats, extremes
        self.earlier = defaultdict[int, list[int]](list)

    def choose(self, choices: int) -> int:
        source, earlier = self.source, self.earlier[choices]
        if len(self.draws) > MOST_DRAWS:
            raise Overdrawn(f"it drew over {MOST_DRAWS:,} random numbers for one instance")
        luck = source.random() if len(self.draws) < LEANING_DRAWS else 1
        if luck < self.extremes:
            value = source.choice((0, choices - 1))
        elif luck < self.extremes + self.repeats and earlier:
            value = source.choice(earlier)
        else:
            value = source.randrange(choices)
        earlier.append(value)
        return value


class Replay(Recorder):
    """Gives these draws in turn, each lowered to fit if it must be."""

    def __init__(self, draws: Sequence[Draw]) -> None:
        super().__init__()
        self.given = draws

    def choose(self, choices: int) -> int:
        if len(self.draws) == len(self.given):
            raise Overdrawn
        return min(self.given[len(self.draws)].value, choices - 1)


def nudged(draws: Sequence[Draw], rng: Random) -> list[Draw]:
    """The draws, with one or two a little higher or lower."""
    near = list(draws)
    for i in rng.choices(range(len(near)), k=rng.choice((1, 1, 2))):
        value, choices = near[i]
        value += rng.choice((-1, 1)) * rng.randint(1, max(1, choices // 6))
        near[i] = Draw(max(0, min(choices - 1, value)), choices)
    return near


def weight(deal: Deal) -> tuple[int, int, int]:
    """What shrinking must make less, so that it ends."""
    return deal.size, len(deal.draws), sum(draw.value for draw in deal.draws)


def shorter(draws: Sequence[Draw], size: int) -> Iterator[list[Draw]]:
    """The draws without those of one item: neighbours, or one from each of several rows."""
    for width in range(min(WIDEST, len(draws) // size + 1), 0, -1):
        for start in range(len(draws) - width + 1):
            yield [*draws[:start], *draws[start + width :]]
            dropped = range(start, start + width * size, size)
            if width > 1 and dropped[-1] < len(draws):
                yield [draw for i, draw in enumerate(draws) if i not in dropped]


def lower(draws: Sequence[Draw]) -> Iterator[list[Draw]]:
    """The draws with all of one kind lowered together, or with one lowered alone."""
    for kind in dict.fromkeys(draw.choices for draw in draws):
        least = min(value for value, choices in draws if choices == kind)
        yield [Draw(v - least, c) if c == kind else Draw(v, c) for v, c in draws]
        yield [Draw(v // 2, c) if c == kind else Draw(v, c) for v, c in draws]
    for i, (value, choices) in enumerate(draws):
        for step in dict.fromkeys(-(-value // 2**halvings) for halvings in range(8)):
            yield [*draws[:i], Draw(value - step, choices), *draws[i + 1 :]]


def simpler(deal: Deal) -> Iterator[Deal]:
    """Deals to try in place of this one, the boldest first."""
    size, draws = deal
    yield from (Deal(less, draws) for less in range(1, size))
    if size > 1:
        yield from (Deal(size - 1, fewer) for fewer in shorter(draws, size))
    yield from (Deal(size, lowered) for lowered in lower(draws))
