"""The markers of lesson 9."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import wraps
from itertools import pairwise
from random import Random
from typing import Any

from cardlib._engine.marking import Calls, Exercise, insist
from cardlib._engine.report import INADMISSIBLE, PASSED, WRONG_ANSWER
from cardlib._engine.running.learner import a_number
from cardlib._engine.wording import Function, brief, call_text
from cardlib.check import Report, check_against
from cardlib.search import Rung, search

Cards = tuple[int, ...]
Roads = Mapping[str, int]  # the cost of each move, under its two ends: "SA" goes from S to A

ROADS = {"SA": 1, "SB": 1, "AC": 1, "BC": 3, "CG": 4}  # of the lesson's map
TEST_ROWS = [tuple(Random(seed).sample(range(1, 10), 9)) for seed in range(1, 6)]


def flips(cards: Cards) -> list[tuple[int, Cards]]:
    return [(1, cards[:k][::-1] + cards[k:]) for k in range(2, len(cards) + 1)]


def in_order(cards: Cards) -> bool:
    return cards == tuple(sorted(cards))


def gaps(cards: Cards) -> int:
    return sum(abs(a - b) != 1 for a, b in pairwise((*cards, len(cards) + 1)))


def fewest_flips(cards: Cards, bound: Function = gaps, after: Function = lambda row: row) -> Any:
    """By best first. `after` sees each new node."""
    rung = Rung(
        "flips",
        start=tuple,
        moves=lambda row: [] if in_order(row) else [flipped for _, flipped in flips(row)],
        after=lambda row, flipped: after(flipped),
        points=lambda row, flipped: 1,
        finish=lambda row: 0 if in_order(row) else None,
        bound=bound,
        remember=True,
        strategy="best-first",
    )
    return search(rung, cards).best


def leaving(roads: Roads) -> Callable[[str], list[tuple[int, str]]]:
    return lambda place: [(cost, ends[1]) for ends, cost in roads.items() if ends[0] == place]


def distance(roads: Roads, place: str) -> int:
    """To G. No road leads back."""
    return min((cost + distance(roads, to) for cost, to in leaving(roads)(place)), default=0)


def random_map(places: str, rng: Random) -> tuple[Roads, dict[str, int]]:
    """Roads that all lead on to G, and bounds that are admissible but often not consistent."""
    ends = [a + b for i, a in enumerate(places) for b in places[i + 1 :]]
    roads = {e: rng.randint(1, 6) for e in ends if e in places or rng.random() < 0.6}
    return roads, {place: rng.choice([0, distance(roads, place)]) for place in places}


def general_search(function: Function, beat: int, advice: str) -> Report:
    """It must be right on small maps, and expand few nodes on rows of cards."""

    @wraps(function)
    def on_map(roads: Roads, bounds: Mapping[str, int]) -> Any:
        return function("S", leaving(roads), bounds.__getitem__, lambda place: place == "G")

    rng, calls = Random(1), Calls(beat)
    maps = [random_map(places, rng) for places in ("SAG", "SABG", "SABCG") for _ in range(150)]
    maps.append((ROADS, dict.fromkeys("SBCG", 0) | {"A": 5}))  # C must be expanded twice
    report = check_against(lambda roads, _: distance(roads, "S"), on_map, maps)
    if report.verdict == WRONG_ANSWER:
        roads, bounds = report.instance
        if report.got > report.expected:
            news = f"from S to G you find {brief(report.got)}, but {report.expected} is possible"
        else:
            news = f"you find {brief(report.got)}, but S to G costs {report.expected}"
        moves = ", ".join(f"{ends[0]} → {ends[1]} costs {cost}" for ends, cost in roads.items())
        given = ", ".join(f"{place} {n}" for place, n in bounds.items())
        hint = "Can a state be reached again, at a lower score?"
        return replace(report, text=f"Not yet: {news}.\nMoves: {moves}.\nBounds: {given}.\n{hint}")
    if report.verdict != PASSED:
        return report
    return calls.verdict(
        report,
        lambda: [function(row, calls.counting(flips), gaps, in_order) for row in TEST_ROWS],
        [fewest_flips(row) for row in TEST_ROWS],
        "expansions",
        advice,
    )


def best_first(function: Function) -> Report:
    return general_search(function, 1000, "Is the frontier sorted by score plus bound?")


def deepening(function: Function) -> Report:
    return general_search(function, 3000, "Do you compare score plus bound with the limit?")


def fooling(bounds: dict[str, int], never_again: Function) -> str:
    for place, bound in bounds.items():
        truth = distance(ROADS, place)
        insist(0 <= bound <= truth, f"the bound of {place} must be from 0 to the truth, {truth}.")
    found = never_again("S", leaving(ROADS), lambda at: bounds.get(at, 0), lambda at: at == "G")
    insist(found != (best := distance(ROADS, "S")), f"with these bounds it still finds {best}.")
    return f"Every bound is admissible, and yet it says {found}. The optimum is {best}."


def exact_flips(n: int) -> dict[Cards, int]:
    """For every row of n cards. A flip undoes itself, so go breadth first from the sorted row."""
    rows = [tuple(range(1, n + 1))]
    needs = {rows[0]: 0}
    for row in rows:  # which grows as we go
        new = [flipped for _, flipped in flips(row) if flipped not in needs]
        needs |= dict.fromkeys(new, needs[row] + 1)
        rows += new
    return needs


def relaxed(function: Function) -> Report:
    needs = {row: least for n in range(1, 8) for row, least in exact_flips(n).items()}

    @wraps(function)
    def at_least_truth(row: Cards) -> Any:
        bound = function(row)
        return None if bound is None else max(needs[row], a_number(bound))

    report, calls = check_against(needs.__getitem__, at_least_truth, zip(needs)), Calls(3000)
    if report.verdict == WRONG_ANSWER:
        call = call_text(function, report.instance)
        text = f"Not yet: {call} returned {report.got}, but the optimum is {report.expected}."
        return replace(report, verdict=INADMISSIBLE, text=text, cards=[("row", report.instance[0])])
    if report.verdict != PASSED:
        return report
    return calls.verdict(
        report,
        lambda: [fewest_flips(row, function, calls.counting(tuple)) for row in TEST_ROWS],
        [fewest_flips(row) for row in TEST_ROWS],
        "nodes",
        "The bound is safe, but too low to guide the search.",
    )


EXERCISES = {
    "best": Exercise("best first", best_first),
    "relax": Exercise("a bound by relaxation", relaxed, why="Why is it never too high?"),
    "fool": Exercise("fool a careless search", fooling, ({"A": 0, "B": 0, "C": 0}, "never_again")),
    "deepen": Exercise("deepening", deepening),
}
