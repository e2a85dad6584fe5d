"""The markers of lesson 5."""

from itertools import permutations, product
from random import Random

from cardlib._engine.marking import Exercise, first_slip, reject
from cardlib._engine.report import Subject
from cardlib._engine.wording import Function
from cardlib.cards import DECK
from cardlib.check import Report, check_against
from cardlib.problems import cheater
from cardlib.search import search


def pointers(cases: list[int]) -> str:
    nodes = search(cheater.GREEDY, "4S 8H JC AS / 4H 6D JD KC", record=True).visits[:-1]
    right = [cheater.case(node.state) for node in nodes]
    if (i := first_slip(cases, right, "cases")) is not None:
        (_, adam), (_, eve) = rows = cheater.GREEDY.rows(nodes[i].state)
        question = f"Does {eve[-1]} beat {adam[-1]}?"
        question += f" If not, does {eve[0]} beat {adam[0]}?" if len(adam) > 1 else ""
        reject(f"step {i + 1} is the first that is wrong. These cards are left.\n{question}", rows)
    return "Each step takes the first case that holds."


def fewest_points(function: Function) -> Report:
    def every_row(adam: list[str], eve: list[str]) -> int:
        if len(adam) > 5:
            return len(adam) - cheater.solve(eve, adam).answer
        return min(cheater.verify(adam, eve, row) for row in permutations(eve))

    deals = product((1, 2, 3, 4, 12, 26), range(20))
    decks = (Random(seed).sample(DECK, 2 * n) for n, seed in deals)
    return check_against(every_row, function, [(d[: len(d) // 2], d[len(d) // 2 :]) for d in decks])


EXERCISES = {
    "gap": Exercise(
        "fill the gap",
        subject=Subject("cheater", cheater.WORST_ON_WORST.name),
        why="What are the two missing parts of the proof?",
    ),
    "pointers": Exercise("follow the pointers", pointers, ([1, 1, 2, 3],)),
    "fewest": Exercise(
        "a reduction of your own", fewest_points, why="Why is the translation right?"
    ),
    "race": Exercise(
        "the horse race",
        subject=Subject("race", "every race"),
        why="Why is the score never lower, even when a tie is broken up?",
    ),
}
