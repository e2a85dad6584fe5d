"""Mark a puzzle that the learner has modelled alone, and found to be greedy or not."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from cardlib._engine.input.errors import InputError
from cardlib._engine.marking import insist
from cardlib._engine.report import NOT_YET, PASSED, UNSAFE, WRONG_ANSWER, adding
from cardlib._engine.running.stubs import is_stub
from cardlib._engine.wording import Function, brief
from cardlib.check import Report, check_against
from cardlib.check.answers import WrongForm, formed
from cardlib.search import Rung, search

Cards = tuple[int, ...]

LARGE, NODES = 24, 20_000  # a search that stands in for a greedy rule must finish this size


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
                return f"no end within {NODES:,} nodes"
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
        if (model := self.agrees(rung, SMALL, "your search")).verdict != PASSED:
            return model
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
        if proof.verdict != PASSED:
            return proof
        insist(
            proof.about and proof.about.rung == rung.name,
            "that report is not of a proof about your search. Use check_exchange, with rule=.",
        )
        if (rule := self.agrees(greedy, SMALL, "your rule")).verdict != PASSED:
            return rule
        insist(not self.tempting, "a rule may not search ahead. No simple rule solves this one.")
        for cards in SMALL:
            forks = any(
                len(node.children) > 1 for node in search(greedy, cards, record=True).visits
            )
            insist(not forks, "a greedy rule allows just one move.", [("cards", cards)])
        return proof

    def refuted(self, greedy: Rung, rung: Rung, cards: Cards) -> Report | str:
        insist(
            0 < len(cards) <= 8 and {*cards} <= {*range(1, 10)}, "give 1 to 8 cards, from 1 to 9."
        )
        best, lost = self.optimum(cards), self.agrees(greedy, [cards], "your rule")
        insist(lost.verdict != PASSED, f"your rule finds the optimum of this row, {best}.")
        if lost.verdict != WRONG_ANSWER:
            return lost
        insist(self.tempting, "that row refutes your rule. But another greedy rule is right.")
        assert self.tempting
        insist(
            self.tempting(cards) != best,
            "that row refutes your rule, but not “take the highest card first”. Refute both.",
        )
        if (large := self.agrees(rung, deals(LARGE, LARGE), "your search")).verdict != PASSED:
            advice = "Find a smaller state." if rung.remember else "Do states repeat?"
            return adding(large, f"Your row is right. {advice}")
        return f"Your rule finds {lost.got} where {best} is possible, and your search is exact."
