"""The markers of lesson 6. The learner's functions get a hand as a count for each rank."""

import builtins
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from functools import cache
from io import BytesIO, StringIO, TextIOWrapper
from random import Random
from typing import Any

from cardlib._engine.marking import (
    Calls,
    Exercise,
    has_case,
    insist,
    insist_on_line,
    insist_on_own_work,
    insist_on_pass,
    reject,
)
from cardlib._engine.report import PASSED, TOO_MANY, WRONG_ANSWER, Subject, adding
from cardlib._engine.running.console import swapped
from cardlib._engine.wording import Function, brief, standing_for
from cardlib.check import Report, check_against, check_bound, check_rule
from cardlib.lessons.doudizhu.layout import vary, write
from cardlib.lessons.doudizhu.objections import objection
from cardlib.lessons.doudizhu.puzzle import every_hand, planted
from cardlib.lessons.steps import LINES, Steps
from cardlib.problems import doudizhu
from cardlib.problems.doudizhu.ladder import BIG_FIRST, LOWER_BOUND, LOWEST_CARD
from cardlib.problems.doudizhu.rules import DECK, RANKS, Hand, sort_hand, without
from cardlib.problems.doudizhu.table_game import airplanes

UNBOUND = BIG_FIRST.but("with no bound")
NO_GAME = 99  # the best answer known at the start
TEST_HANDS = [doudizhu.random_hand(18, seed) for seed in range(1, 6)]
TRAPS = ["3444", "333BR", "444888KKK", "345667789T", "44JJJJKABR", "789TTJJQKKA", "33337777"]
# A hand that `cardlib check` sends. Past this many lines on it, a program's slowest input there
# takes seconds. The model answer runs a tenth as many.
HARD_HAND, MOST_LINES = "3344456678889TTJJJQKA22", 3_000_000


def optimum(hand: Hand) -> int:
    return doudizhu.solve(hand).answer


def counts(hand: Hand) -> dict[str, int]:
    return {rank: hand.count(rank) for rank in RANKS}


def as_counts(hand: Hand) -> str:
    """How the learner would write those counts."""
    return f"counts({hand!r})"


@cache
def hands_up_to(size: int) -> list[Hand]:
    """Every tiny hand, some known traps, and planted hands, the shortest first."""
    rng = Random(1)
    hands = [*every_hand(1), *every_hand(2), *TRAPS, *(planted(rng) for _ in range(700))]
    return sorted((hand for hand in dict.fromkeys(hands) if len(hand) <= size), key=len)


def moves(function: Function) -> Report:
    @standing_for(function, as_counts)
    def listed(hand: Hand) -> Any:
        plays = function(counts(hand))
        if isinstance(plays, Iterable) and not isinstance(plays, str):
            plays = list(plays)
            with suppress(TypeError):
                return {"".join(sorted(play)) for play in plays}
        return plays

    def right(hand: Hand) -> set[str]:
        return {"".join(sorted(play)) for play in doudizhu.plays(hand)}

    cases = [(hand,) for hand in [*hands_up_to(12), "TJQKA2BR", "KKAA22", "AAA222", DECK]]
    report = check_against(right, listed, cases)
    if report.verdict != WRONG_ANSWER:
        return report
    (hand,), cards = report.instance, [("hand", report.instance[0])]
    if not isinstance(report.got, set):
        reject(f"return a list of strings, not {brief(report.got)}.", cards)
    if report.got - report.expected:
        extra = min(report.got - report.expected)
        held = len(without(hand, extra)) == len(hand) - len(extra)
        insist(extra and held, f"you list {extra!r}, which this hand does not hold.", cards)
        reject(f"you list {sort_hand(extra)}. {objection(sort_hand(extra))}", cards)
    missed = sort_hand(min(sorted(report.expected - report.got), key=len))
    text = f"Not yet: you miss {missed}, which is a {doudizhu.kind(missed)}."
    return replace(report, text=text, cards=cards)


def searches(
    function: Function, cases: list[Hand], tests: list[Hand], beat: int, advice: str, memory: bool
) -> Report:
    """A recursive search must be right, leave the hand as it was, and make few calls."""
    spoilt, memories, calls = [], [], Calls(beat, "nodes")
    rest = f"0, {NO_GAME}, {{}}" if memory else f"0, {NO_GAME}"

    @standing_for(function, lambda hand: f"{as_counts(hand)}, {rest}")
    def solve(hand: Hand) -> Any:
        held, seen = counts(hand), dict[Any, int]()
        found = function(held, 0, NO_GAME, seen) if memory else function(held, 0, NO_GAME)
        if held != counts(hand):
            spoilt.append(hand)
        memories.append(bool(seen))
        return found

    report = check_against(optimum, solve, [(hand,) for hand in cases])
    if spoilt:
        reject(f"the search of {spoilt[0]} leaves the hand changed. Undo each play that you make.")
    insist_on_pass(report)
    insist(function.__name__ in getattr(function, "__globals__", ()), "write it with `def`.")
    answers = {hand: optimum(hand) for hand in tests}
    with swapped(function.__globals__, function.__name__, calls.counting(function)):
        report = calls.verdict(report, solve, answers, f"Your answers are right. {advice}")
    if report.verdict not in (PASSED, TOO_MANY):
        return report
    insist(calls.made, f"{function.__name__} must call itself, so that its nodes can be counted.")
    insist(any(memories) or not memory, "your search writes nothing in `seen`.")
    return report


def with_cut(function: Function) -> Report:
    cases = [hand for hand in hands_up_to(7) if optimum(hand) <= 2]
    advice = (
        "Do you cut a node that can only equal the best? Do big plays come first, as in `plays`?"
    )
    return searches(function, cases, ["345667789T", "33344455", "34567KKK9"], 1000, advice, False)


def with_symmetry(function: Function) -> Report:
    advice = "Do you keep the cut, and skip every play that holds no card of the lowest rank left?"
    return searches(function, hands_up_to(11), TEST_HANDS[:3], 3000, advice, False)


def with_memory(function: Function) -> Report:
    advice = "It takes all four ideas. Is the bound in the cut? Does an equal score count as seen?"
    return searches(function, hands_up_to(13), TEST_HANDS, 700, advice, True)


def bound(function: Function) -> Report:
    @standing_for(function, as_counts)
    def on_hand(hand: Hand) -> Any:
        return function(counts(hand))

    return check_bound(doudizhu, on_hand, UNBOUND, beat=1500, hands=TEST_HANDS)


def program(main: Function) -> Report:
    """Run it as a judge would, on inputs of one hand and of several."""

    @standing_for(main, lambda *hands: "")
    def printed(*hands: Hand) -> list[str]:
        rng, out = Random(1), StringIO()
        stdin = TextIOWrapper(BytesIO(write([vary(h, rng) for h in hands]).encode()))
        with (
            swapped(vars(sys), "stdin", stdin),
            swapped(vars(builtins), "input", lambda *_: stdin.readline().rstrip("\n")),
            redirect_stdout(out),
        ):
            main()
        return out.getvalue().split()

    cases: list[tuple[Hand, ...]] = [(h,) for h in [*TRAPS, "BR", "JQKA2", *hands_up_to(13)[::3]]]
    cases += [("33", "33"), ("345", "346"), tuple(TEST_HANDS), (doudizhu.random_hand(23, 1),)]
    report = check_against(lambda *hands: [str(optimum(h)) for h in hands], printed, cases)
    if report.verdict == WRONG_ANSWER:
        got, right = (brief(" ".join(lines)) for lines in (report.got, report.expected))
        report = replace(report, text=f"Not yet: it prints {got}, and not {right}.")
    if has_case(report):
        return replace(report, cards=[("hand", hand) for hand in report.instance])
    insist_on_pass(report)
    insist_on_own_work(main, "No judge has cardlib.")
    if Steps(MOST_LINES).taken(printed, HARD_HAND)[LINES] > MOST_LINES:
        warning = (
            f"But it may be too slow for `cardlib check`: it runs over {MOST_LINES:,} lines on the "
            f"hand {HARD_HAND}.\nDoes it have the symmetry, the bound and the memory? Do big plays "
            "come first?"
        )
        return adding(report, warning)
    return report


def at_the_table(line: int, typed: Any) -> str:
    hand = doudizhu.read(typed)
    insist(len(hand) <= 20, "give at most 20 cards.")
    in_straights = set("".join(doudizhu.straights(hand)))
    riders = [card for play in airplanes(hand) for card in play if card not in in_straights]
    insist(riders, "on this hand no loner can leave in a straight, even one with wings.")
    insist_on_line(line, 1, 4, {})
    return f"The {riders[0]} is a loner, and yet it can leave as a wing."


def scarce(rule: Function) -> Report:
    plain = LOWER_BOUND.but("the bound, with no rule", rules={})
    return check_rule(doudizhu, rule, plain, beat=500, hands=TEST_HANDS)


def single_first(typed: Any) -> str:
    hand = doudizhu.read(typed)
    games = {card: 1 + optimum(without(hand, card)) for card in hand}
    insist(hand, "give at least one card.")
    lowest, best = games[hand[0]], min(games.values())
    insist(best < lowest, f"opening with the {hand[0]} takes {lowest}, and no card does better.")
    return f"Opening with the {hand[0]} takes {lowest} plays, and {best} are enough."


EXERCISES = {
    "moves": Exercise("the moves", moves),
    "cut": Exercise("the cut", with_cut),
    "swap": Exercise(
        "prove the symmetry",
        subject=Subject("doudizhu", LOWEST_CARD.name),
        why="Why is there such a play, and why is the new list a game of the same length?",
    ),
    "symmetry": Exercise("break the symmetry", with_symmetry),
    "bound": Exercise("a bound", bound, why="Why is your bound never too high?"),
    "memory": Exercise("the memory", with_memory),
    "program": Exercise("the whole program", program),
    "table": Exercise(
        "the table game", at_the_table, (1, "55JK"), why="Mend the proof. Why does the bound hold?"
    ),
    "scarce": Exercise("a better card to choose", scarce),
    "opening": Exercise("a single card first", single_first, ("55JK",)),
}
