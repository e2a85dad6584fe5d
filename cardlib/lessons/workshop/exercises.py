"""The markers of lesson 10. The puzzles are the notebook's own; these only know their answers."""

from functools import cache
from itertools import accumulate
from random import Random
from typing import Any

from cardlib._engine.marking import Exercise, insist, insist_on_line
from cardlib._engine.report import Subject
from cardlib._engine.wording import Function
from cardlib.check import Report, check_against
from cardlib.lessons.workshop.unguided import Statement

LIMIT = 10  # on the sum of a box, or of a stretch


def neighbours_cost(piles: tuple[int, ...]) -> int:
    sums = [0, *accumulate(piles)]

    @cache
    def cost(low: int, high: int) -> int:
        splits = (cost(low, cut) + cost(cut, high) for cut in range(low + 1, high))
        return sums[high] - sums[low] + min(splits) if high - low > 1 else 0

    return cost(0, len(piles))


def greedy_cost(piles: list[int]) -> int:
    """Merging the neighbours with the least sum, with the luckiest choice at each tie."""
    sums = [a + b for a, b in zip(piles, piles[1:])]
    least = [i for i, total in enumerate(sums) if total == min(sums)]
    ways = (sums[i] + greedy_cost([*piles[:i], sums[i], *piles[i + 2 :]]) for i in least)
    return min(ways, default=0)


def broken(piles: list[int], line: int) -> str:
    insist(0 < len(piles) <= 8 and min(piles) > 0, "give from 1 to 8 piles, each of 1 or more.")
    greedy, best = greedy_cost(piles), neighbours_cost(tuple(piles))
    insist(greedy > best, f"the greedy rule can pay {greedy} here, and no plan pays less.")
    insist(len(piles) == 4, "the rule does fail on these piles. But fewer piles are enough.")
    reasons = {
        1: "line 1 is still true: each merge pays for every pile inside it.",
        2: "line 2 is still true: its first partner cannot have been merged before.",
        4: "an earlier line is already false.",
        5: "an earlier line is already false.",
    }
    insist_on_line(line, 3, reasons, "the lines are 1 to 5.", "the piles are right")
    return f"Greedy pays {greedy}, and {best} is possible. Piles can no longer trade places."


def dynamic(function: Function) -> Report:
    rng = Random(1)
    sizes = [*(n for n in range(1, 8) for _ in range(40)), 12, 16, 20, 30, 40]
    rows = [(tuple(rng.choices(range(1, 10), k=n)),) for n in sizes]
    return check_against(neighbours_cost, function, rows)


def fewest_boxes(cards: tuple[int, ...]) -> int:
    row = sorted(cards)
    if len(row) < 2:
        return len(row)
    shares = row[0] + row[-1] <= LIMIT  # the lowest card goes in with the highest
    return 1 + fewest_boxes(tuple(row[1:-1] if shares else row[:-1]))


def best_apart(cards: tuple[int, ...]) -> int:
    before = best = 0
    for card in cards:
        before, best = best, max(best, before + card)
    return best


def highest_apart(cards: tuple[int, ...]) -> int:
    if not cards:
        return 0
    i = cards.index(max(cards))
    return cards[i] + highest_apart(cards[: max(0, i - 1)]) + highest_apart(cards[i + 2 :])


def fewest_stretches(cards: tuple[int, ...]) -> int:
    fitting = sum(total <= LIMIT for total in accumulate(cards))
    return 1 + fewest_stretches(cards[fitting:]) if cards else 0


def unguided(title: str, optimum: Function, tempting: Any = None) -> Exercise:
    why = "Why does your search miss nothing?" if tempting else "Why does your proof always work?"
    return Exercise(title, Statement(optimum, tempting).mark, why=why)


EXERCISES = {
    "huffman": Exercise(
        "prove the survivor",
        subject=Subject("any two", "every way"),
        why="Why does neither trade raise the cost?",
    ),
    "break": Exercise("where the proof dies", broken, ([5, 1, 3], 1)),
    "dynamic": Exercise("a smaller state", dynamic, why="Why is no plan missed?"),
    "points": Exercise(
        "another greedy rule",
        subject=Subject("points", "every way"),
        why="Why does your swap never lower the score?",
    ),
    "boxes": unguided("boxes", fewest_boxes),
    "apart": unguided("no neighbours", best_apart, highest_apart),
    "stretches": unguided("stretches", fewest_stretches),
}
