"""The markers of lesson 7."""

from itertools import product
from typing import Any

from cardlib._engine.marking import (
    Exercise,
    best_found,
    first_slip,
    insist,
    insist_on_line,
    insist_on_own_work,
    insist_on_pass,
    reject,
)
from cardlib._engine.wording import Function
from cardlib.check import Report, check_against
from cardlib.problems import doudizhu
from cardlib.problems.doudizhu.leftovers import Shape, shape, table
from cardlib.problems.doudizhu.rules import Hand, Play
from cardlib.search import Rung


def small_hand(typed: Any, most: int) -> Hand:
    hand = doudizhu.read(typed)
    insist(0 < len(hand) <= most, f"give from 1 to {most} cards, not {len(hand)}.")
    return hand


def right_shape(mine: list[int], right: Shape) -> None:
    """Name the first count that is wrong."""
    if (i := first_slip(mine, right, "counts")) is not None:
        reject(f"count the {Shape._fields[i]} again. Jokers have a count of their own.")


def by_hand(counts: list[int], plays: int) -> str:
    right = shape("333666999QQQB")
    right_shape(counts, right)
    insist(plays <= table(right), "the shape is right, but fewer plays will do. Split a triple?")
    insist(plays == table(right), f"the shape is right, but {plays} plays cannot hold 13 cards.")
    return f"Four triples and a joker need {plays} plays."


def own_table(function: Function) -> Report:
    shapes = sorted(product(range(5), range(5), range(8)), key=sum)
    report = insist_on_pass(check_against(lambda *counts: table(Shape(*counts)), function, shapes))
    insist_on_own_work(function, "Work on the three counts alone.")
    return report


def harder_test(typed: Any, patched: Rung) -> str:
    hand = small_hand(typed, 23)
    insist(not shape(hand).singles and not shape(hand).jokers, "use no single and no joker.")
    found, best = best_found(patched, hand), doudizhu.solve(hand).answer
    insist(found != best, f"the patched search finds {found} here, which is the optimum.")
    return f"The patched search says {found}, and the optimum is {best}."


def winged(typed: Any, claim: int) -> str:
    hand = small_hand(typed, 20)
    rungs = doudizhu.STRAIGHTS_ONLY, doudizhu.TABLE_GAME
    found, best = (best_found(rung, hand) for rung in rungs)
    told = f"and table say {found}, and the table game needs {best}."
    insist(found - best >= 3, f"straights {told} Make the first at least 3 more than the second.")
    reasons = {
        1: "claim 1 is still true: plays are legal in any order.",
        2: "claim 2 is still true: without straights of any kind, only counts matter.",
        3: "claim 3 is still true: it follows from claim 2.",
    }
    insist_on_line(claim, 4, 4, reasons, "claim")
    return f"Straights {told}"


def no_two_rides(hand: Hand, play: Play) -> bool:
    return "2" not in play[1:] or play[0] == "2" or "2222" in play  # either four may carry


def twos_apart(first: Any, second: Any) -> str:
    hands = small_hand(first, 14), small_hand(second, 14)
    insist(shape(hands[0]) == shape(hands[1]), "the two hands must have the same shape.")
    insist(not any(any(doudizhu.straights(h)) for h in hands), "neither may hold a straight.")
    rung = doudizhu.LADDER[-1].with_rule("no 2 as a kicker", no_two_rides)
    one, other = (best_found(rung, hand) for hand in hands)
    insist(one != other, f"under the new rule, both hands need {one}.")
    return f"They need {one} and {other} plays, so the shape is no longer enough."


EXERCISES = {
    "walk": Exercise("walk the table by hand", by_hand, ([1, 0, 2, 1, 0], 9)),
    "table": Exercise(
        "a table of your own", own_table, why="Why does your recursion miss no way to play?"
    ),
    "harder": Exercise("set a harder test", harder_test, ("55JJJ", "patched_search")),
    "wings": Exercise("the table game", winged, ("55JJJ", 1)),
    "twos": Exercise("when twos are special", twos_apart, ("55J", "66K")),
}
