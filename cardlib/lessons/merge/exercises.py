"""The markers of lesson 3."""

from itertools import accumulate
from random import Random
from typing import Any

from cardlib._engine.input.numbers import read_numbers
from cardlib._engine.marking import (
    Exercise,
    best_found,
    insist,
    insist_on_line,
    insist_on_pass,
    of_subject,
    reject,
)
from cardlib._engine.report import TOO_SLOW, Report, Subject, adding
from cardlib.check import check_met
from cardlib.lessons.steps import COMPARISONS, LINES, Steps
from cardlib.problems import merge

WITH_FEES = Subject("with fees", "two moves")
LONG_ROW = Random(1).choices(range(-4, 7), k=200)
GAMES = 19_901  # of at most two moves, on that row
MOST = {COMPARISONS: 10_000, LINES: 300_000}  # too few for a search, but enough for nested loops


def bars_to_moves(moves: list[int]) -> str:
    cards = [5, -7, 4, 1, -6, 8]
    sums, ends = [0, *accumulate(cards)], [1]
    for i, k in enumerate(moves, start=1):
        left = len(cards) - ends[-1] + 1
        insist(k >= 2, f"move {i} merges {k}, but a move takes at least 2 cards.")
        hint = " Are these end points, and not moves?" if moves == sorted(set(moves)) else ""
        insist(k <= left, f"move {i} merges {k}, but the row then has only {left}.{hint}")
        ends.append(ends[-1] + k - 1)
    rows = [("cards", cards), ("prefix sums", sums[1:])]
    for end in range(2, len(sums)):
        if sums[end] < 0 and end in ends:
            reject(f"your game has the end point {end}, which is a loss.", rows)
        if sums[end] > 0 and end not in ends:
            reject(f"your game skips the end point {end}, which is a gain.", rows)
    return f"It takes every gain and no loss, and scores {merge.verify(cards, moves)}."


def at_most_three(typed: Any, claim: int) -> str:
    cards = read_numbers(typed)
    insist(1 <= len(cards) <= 12, "use from 1 to 12 cards.")
    short = merge.EVERY_GAME.with_rule("at most three", lambda cards, k: k <= 3)
    no_loss = short.with_rule("no loss", lambda cards, k: sum(cards[:k]) >= 0)
    best, without = (best_found(rung, cards) for rung in (short, no_loss))
    reason = f"on this hand a game with no loss reaches the optimum, {best}."
    insist(best != without, reason, [("cards", cards)])
    reasons = {
        1: "claim 1 holds after every merge, and so after every short one.",
        3: "claim 3 still holds. Taking moves away cannot make a better game.",
    }
    insist_on_line(claim, 2, 4, reasons, "claim")
    scores = f"With a loss you reach {best}, and without one {without}."
    return f"{scores} Not every set of end points is a game now."


def unsearched(given: Any, bound: Any = None, game: Any = None) -> Report:
    """Takes the puzzle, a bound and a game. Older copies of the lesson give only their report."""
    if bound is None:
        report = insist_on_pass(of_subject(WITH_FEES, given))
        return adding(report, "This check cannot see whether you searched: that is up to you.")
    report = insist_on_pass(of_subject(WITH_FEES, check_met(given, bound, game)))
    for name, function in ("bound", bound), ("game", game):
        work = Steps(MOST[LINES] + MOST[COMPARISONS]).taken(function, LONG_ROW)
        for kind, most in MOST.items():
            if work[kind] > most:
                text = (
                    f"Not yet: your {name} is right, but on {len(LONG_ROW)} cards it takes over "
                    f"{most:,} {kind}.\nDoes it try all {GAMES:,} games? "
                    "Ask what each end point is worth by itself."
                )
                return Report(TOO_SLOW, text, tried=report.tried)
    return report


EXERCISES = {
    "moves": Exercise("from bars to moves", bars_to_moves, ([2, 4],)),
    "gap": Exercise(
        "fill the gap",
        subject=Subject("merge", "to one card"),
        why="Why can no game beat your bound?",
    ),
    "three": Exercise("break the proof", at_most_three, ("3 -1 4", 1)),
    "limited": Exercise(
        "your own bound",
        unsearched,
        subject=WITH_FEES,
        why="Why can no game beat your bound, and why is your game legal?",
    ),
}
