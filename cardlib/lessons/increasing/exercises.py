"""The markers of lesson 2."""

from itertools import pairwise

from cardlib._engine.marking import Exercise, first_slip, insist, reject
from cardlib._engine.report import Subject
from cardlib.problems import increasing


def insist_it_increases(old: list[int], new: list[int]) -> None:
    rows = [("old", old), ("new", new)]
    for i, (a, b) in enumerate(pairwise(new)):
        insist(a < b, f"the {a} at place {i} is not below the {b} after it.", rows)


def skyline(new: list[int]) -> str:
    old = [7, 3, 9, 9, 8, 12]
    best, rows = increasing.lower(old), [("old", old), ("new", new)]
    from_the_right = first_slip(new[::-1], best[::-1], "values")
    for i, (was, now) in enumerate(zip(old, new)):
        insist(now <= was, f"the {was} at place {i} may not be raised to {now}.", rows)
    insist_it_increases(old, new)
    if from_the_right is not None:
        place = len(old) - 1 - from_the_right
        reject(f"that is valid, but the card at place {place} could stay higher.", rows)
    return f"No card could be higher, and the score is {sum(old) - sum(new)}."


def raised_too(old: list[int], new: list[int], line: int) -> str:
    insist(0 < len(old) == len(new), "give two lists of the same length.")
    insist_it_increases(old, new)
    greedy = increasing.lower(old)
    yours, theirs = (sum(abs(a - b) for a, b in zip(old, row)) for row in (new, greedy))
    rows = [("old", old), ("new", new), ("greedy", greedy)]
    reason = f"your sequence scores {yours} and greedy's {theirs}, so it does not beat greedy."
    insist(yours < theirs, reason, rows)
    wrong = "your sequence does beat greedy. But"
    insist(line in (1, 2, 3), f"{wrong} choose line 1, 2 or 3.", rows)
    raised = [place for place in range(len(old)) if new[place] > old[place]]
    if line == 1 and len(old) - 1 not in raised:
        reject(f"{wrong} line 1 is true here: your last card is not raised.", rows)
    if line == 2:
        why = "It says only what follows if the hypothesis is true."
        reject(f"{wrong} line 2 still holds. {why}", rows)
    if line == 3 and set(raised) <= {len(old) - 1}:
        reject(f"{wrong} line 3 is true here: you raise only the last card.", rows)
    false = f"line {line} is false: it says that a card is not raised"
    return f"You score {yours} against {theirs}, and {false}."


EXERCISES = {
    "skyline": Exercise("draw a skyline", skyline, ([1, 2, 3],)),
    "gap": Exercise(
        "fill the gap",
        subject=Subject("raising", "every raise"),
        why="Why does each half of the claim survive a step?",
    ),
    "raised": Exercise("break the proof", raised_too, ([7, 4], [3, 4], 2)),
    "breaks": Exercise(
        "your own induction",
        subject=Subject("breaks", "every way"),
        why="Why does the step hold on every hand?",
    ),
}
