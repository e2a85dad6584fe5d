"""The markers of lesson 10. The puzzles are the notebook's own; these only know their answers."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import accumulate
from random import Random
from typing import Any, NamedTuple

from cardlib._engine.input.errors import InputError
from cardlib._engine.marking import Exercise, insist, insist_on_line, insist_on_pass
from cardlib._engine.report import (
    NOT_YET,
    PASSED,
    TIME_OUT,
    TOO_SLOW,
    UNSAFE,
    WRONG_ANSWER,
    Subject,
    adding,
)
from cardlib._engine.running.stubs import is_stub
from cardlib._engine.wording import Function, brief
from cardlib.check import Report, check_against, check_greedy
from cardlib.check.answers import WrongForm, formed
from cardlib.problem import Problem
from cardlib.search import Rung, search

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
    }
    insist_on_line(line, 3, 5, reasons, praise="the piles are right")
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


# The puzzles that the learner models alone, and finds to be greedy or not.

Cards = tuple[int, ...]

LARGE, NODES = 24, 20_000  # a search that stands in for a greedy rule must finish this size
ENDLESS = f"no end within {NODES:,} nodes"  # what a search finds that needs more


def deals(*sizes: int) -> list[Cards]:
    """Rows of cards from 1 to 9."""
    rng = Random(1)
    return [tuple(rng.choices(range(1, 10), k=n)) for n in sizes]


SMALL = deals(*(n for n in range(1, 6) for _ in range(12 * n)))


class Statement(NamedTuple):
    """A puzzle on a row of cards. If no greedy rule solves it, it has the rule that tempts most."""

    optimum: Callable[[Cards], int]
    tempting: Callable[[Cards], int] | None

    def agrees(self, rung: Rung, rows: list[Cards], who: str) -> Report:
        """Does the rung find the optimum of each row, within the nodes allowed?"""

        def your_search(cards: Cards) -> str:
            run = search(rung, cards, cap=NODES)
            if run.capped:
                return ENDLESS
            return "no answer" if run.best is None else str(run.best)

        def optimum(cards: Cards) -> str:
            return str(self.optimum(cards))

        report = check_against(optimum, your_search, zip(rows))
        if report.verdict != WRONG_ANSWER:
            return report
        text = f"Not yet: {who} finds {report.got} here, but the optimum is {report.expected}."
        return replace(report, text=text)

    def mark(self, rung: Any, rule: Function, evidence: Any) -> Report | str:
        """The model must be right. Then a report proves the rule, or a row refutes it."""
        if is_stub(rule):
            return NOT_YET
        if not isinstance(rung, Rung):
            raise InputError(f"the search must be a Rung, not {brief(rung)}")
        insist_on_pass(self.agrees(rung, SMALL, "your search"))
        greedy = rung.with_rule("your rule", rule)
        if isinstance(evidence, Report) and evidence.verdict == UNSAFE:
            evidence = evidence.instance  # the row on which `check_rule` broke it
        if isinstance(evidence, Report):
            return self.proved(greedy, rung, evidence)
        try:
            cards = tuple(formed([1], evidence))
        except WrongForm:
            raise InputError("the evidence must be a proof's report, or a row of cards") from None
        return self.refuted(greedy, rung, cards)

    def proved(self, greedy: Rung, rung: Rung, proof: Report) -> Report:
        insist_on_pass(proof)
        reason = "that report is not of a proof about your search. Use check_exchange, with rule=."
        insist(proof.about and proof.about.rung == rung.name, reason)
        insist_on_pass(self.agrees(greedy, SMALL, "your rule"))
        insist(not self.tempting, "a rule may not search ahead. No simple rule solves this one.")
        rows = Problem("your puzzle", [rung], lambda n, rng: SMALL[0], cases=SMALL, largest=1)
        insist_on_pass(check_greedy(rows, greedy.rules["your rule"]))
        return proof

    def refuted(self, greedy: Rung, rung: Rung, cards: Cards) -> Report | str:
        reason = "give 1 to 8 cards, from 1 to 9."
        insist(0 < len(cards) <= 8 and {*cards} <= {*range(1, 10)}, reason)
        best, lost = self.optimum(cards), self.agrees(greedy, [cards], "your rule")
        insist(lost.verdict != PASSED, f"your rule finds the optimum of this row, {best}.")
        if lost.verdict != WRONG_ANSWER or lost.got == ENDLESS:
            return lost
        insist(self.tempting, "that row refutes your rule. But another greedy rule is right.")
        assert self.tempting
        reason = "that row refutes your rule, but not “take the highest card first”. Refute both."
        insist(self.tempting(cards) != best, reason)
        large = self.agrees(rung, deals(LARGE, LARGE), "your search")
        if large.verdict in (TOO_SLOW, TIME_OUT) or large.got == ENDLESS:
            advice = "Find a smaller state." if rung.remember else "Do states repeat?"
            return adding(large, f"Your row is right. {advice}")
        insist_on_pass(large)
        return f"Your rule finds {lost.got} where {best} is possible, and your search is exact."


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
