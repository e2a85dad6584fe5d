"""The markers of lesson 4."""

from random import Random
from typing import Any

from cardlib._engine.marking import (
    Exercise,
    first_slip,
    insist,
    insist_on_line,
    insist_on_pass,
    reject,
)
from cardlib._engine.report import TOO_SLOW, Subject
from cardlib._engine.running.console import swapped
from cardlib._engine.wording import Function
from cardlib.check import Report, check
from cardlib.lessons.steps import AllSteps, Work
from cardlib.problems import highcard
from cardlib.search import search

FEW, MANY = 50, 1600  # cards, at which the steps are counted
MOST = 600  # steps for each card, after which the function is stopped
GROWTH = 1.5  # in the steps for each card. Sorting makes them grow about twice as much


def greedy_plan(plan: list[int]) -> str:
    bob = highcard.read("6 10 3 7 4")
    alice, right = highcard.alice_cards(bob), search(highcard.GREEDY, bob).path
    if (i := first_slip(plan, right, "cards")) is not None:
        card, rows = plan[i], [("Bob", bob), ("yours", plan)]
        reason = f"in round {i + 1} she does not hold the {card}."
        insist(card in set(alice) - set(plan[:i]), reason, rows)
        reason = f"in round {i + 1} your {card} loses, though she could win."
        insist(card > bob[i] or right[i] < bob[i], reason, rows)
        reject(f"in round {i + 1} a lower card than your {card} gives the same result.", rows)
    return f"She wins {highcard.verify(bob, plan)} rounds."


def last_round_double(typed: Any, line: int) -> str:
    bob = highcard.read(typed)
    insist(1 <= len(bob) <= 6, "give Bob from 1 to 6 cards.")

    def points(state: highcard.State, card: int) -> int:
        worth = 2 if len(state[0]) == 1 else 1
        return worth if card > state[0][0] else 0

    best, greedy = (search(r.but(r.name, points=points), bob) for r in highcard.LADDER[::2])
    rows = [("Bob", bob), ("greedy", greedy.path)]
    reason = f"on this hand the greedy plan scores {greedy.best}, and no plan scores more."
    insist(best.best != greedy.best, reason, rows)
    reasons = {
        1: "line 1 is still true: a plan plays every card.",
        2: "line 2 is still true: this round is not the last, so it is worth 1.",
        4: "line 4 is still true: a swap touches only two rounds.",
    }
    insist_on_line(line, 3, 4, reasons)
    scores = f"Greedy scores {greedy.best}, and {best.best} is possible."
    return f"{scores} The later round may be worth 2."


def certificate(fence: int, optimum: int) -> str:
    bob = (14, 2, 9, 4, 10, 13, 8)
    insist(0 <= fence <= 14, "the fences are numbered from 0 to 14.")
    his, hers = sum(c <= fence for c in bob), sum(c > fence for c in highcard.alice_cards(bob))
    counts = f"fence {fence} has {his} of Bob's cards below it and {hers} of Alice's above it"
    insist(his + hers == highcard.solve(bob).answer, f"{counts}. Another fence counts fewer.")
    insist(optimum == his + hers, f"the fence is right, but not the optimum: {counts}.")
    return f"Your {counts}, and a plan meets that bound."


def steps_taken(function: Function, n: int) -> Work:
    """The function's steps on a seeded hand."""
    bob = Random(n).sample(range(1, 2 * n + 1), n)
    hers = highcard.alice_cards(bob)
    with swapped(vars(highcard), "alice_cards", lambda his: [*map(type([*his][0]), hers)]):
        return AllSteps(MOST * n, n).taken(function, bob)


def linear(function: Function) -> Report:
    report = insist_on_pass(check(highcard, function, max_size=FEW))
    few, many = steps_taken(function, FEW), steps_taken(function, MANY)
    for kind in many:
        before, after = few[kind] / FEW, many[kind] / MANY
        if after > min(GROWTH * before + 0.5, MOST / 3):
            text = (
                "Your answers are right, but the work grows faster than n.\n"
                f"With {FEW} cards it takes {before:.0f} {kind} for each card. With {MANY:,}, "
                f"{after:.0f} or more.\n"
                "Is there a sort, or a loop inside a loop? Asking `in` of a list is a loop too."
            )
            return Report(TOO_SLOW, text, tried=report.tried)
    return check(highcard, function)


EXERCISES = {
    "gap": Exercise(
        "fill the gap",
        subject=Subject("highcard", highcard.GREEDY.name),
        why="What is line 3 of the proof?",
    ),
    "plan": Exercise("play the greedy rule", greedy_plan, ([1, 2, 5],)),
    "double": Exercise("break the proof", last_round_double, ("1 6 4", 1)),
    "spare": Exercise(
        "your own exchange",
        subject=Subject("spare cards", "every way"),
        why="Why is the score never lower, in each case of your swap?",
    ),
    "fence": Exercise("find the certificate", certificate, (1, 2)),
    "linear": Exercise("no sorting, no plan", linear),
}
