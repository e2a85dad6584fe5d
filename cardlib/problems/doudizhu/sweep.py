"""The fewest plays for any hand, by one sweep over the ranks."""

from collections.abc import Iterator

from cardlib.problems.doudizhu.leftovers import finish, shape, table
from cardlib.problems.doudizhu.rules import CHAIN, SHORTEST, Hand, Play, without

__all__ = ["best_plays"]

Open = tuple[tuple[int, int], ...]  # the width and the length so far of each open straight


def choices(opened: Open, count: int, least: int = 1) -> Iterator[Open]:
    """Every way to end, extend and start straights with at most count cards of the next rank."""
    if opened:
        (width, length), rest = opened[0], opened[1:]
        if length >= SHORTEST[width]:
            yield from choices(rest, count)
        if width <= count:
            yield from (((width, length + 1), *more) for more in choices(rest, count - width))
    else:
        yield ()
        for width in range(least, min(count, 3) + 1):
            yield from (((width, 1), *more) for more in choices((), count - width, width))


def best_plays(hand: Hand) -> list[Play]:
    """A shortest list of plays that empties the hand."""
    layer: dict[object, tuple[int, Open, Hand, list[Play]]] = {0: (0, (), "", [])}
    for i, rank in enumerate(CHAIN + "-"):
        before, layer = layer, {}
        for cost, opened, left, done in before.values():
            for after in choices(opened, hand.count(rank)):
                ended = list(opened)
                for width, length in after:
                    if length > 1:
                        ended.remove((width, length - 1))
                if any((width, 1) in after for width, _ in ended):
                    continue
                rest = left + rank * (hand.count(rank) - sum(width for width, _ in after))
                key = tuple(sorted((w, min(n, SHORTEST[w])) for w, n in after)), shape(rest)
                if key not in layer or cost + len(ended) < layer[key][0]:
                    new = ["".join(r * w for r in CHAIN[i - n : i]) for w, n in ended]
                    layer[key] = cost + len(ended), after, rest, done + new
    tail = hand.lstrip(CHAIN)
    done = min(layer.values(), key=lambda way: way[0] + table(shape(way[2] + tail)))[3]
    return done + finish(without(hand, "".join(done)))
