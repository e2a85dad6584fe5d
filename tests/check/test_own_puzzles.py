"""Every check on a puzzle that is only a ladder and a dealer."""

import itertools
from dataclasses import replace
from fractions import Fraction
from zlib import crc32

import pytest

from cardlib import Problem, PuzzleError
from cardlib.check import check, check_bound, check_rule
from cardlib.search import Rung
from tests.puzzles import COINS, EVERY_COIN, EVERY_WAY, PILES, huffman, random_piles

pytestmark = pytest.mark.thorough


def left_to_right(piles):
    return sum(itertools.accumulate(sorted(piles))) - min(piles)


def test_a_right_function_rule_and_bound_pass_and_say_how_far():
    report = check(PILES, huffman)
    assert report.verdict == "passed" and "thorough up to size 6, and thin" in repr(report)
    assert "`solve=`" in repr(report)
    report = check_rule(PILES, lambda piles, pair: pair[0] == 0, max_size=5)
    assert report.verdict == "passed" and "thorough up to size 5." in repr(report)
    assert report.nodes["every way"] > report.nodes["with your rule"] > report.nodes["two smallest"]
    report = check_bound(PILES, lambda piles: sum(piles) * (len(piles) > 1), max_size=5)
    assert report.verdict == "passed" and "saves" in repr(report)


def test_counterexamples_are_of_the_smallest_size_and_drawn():
    report = check(PILES, left_to_right)
    assert (report.verdict, len(report.instance)) == ("wrong answer", 4)
    assert (report.got, report.expected) == (
        left_to_right(report.instance),
        huffman(report.instance),
    )
    assert (report.instance, report.rows()) == ((1, 1, 1, 1), [("case", [1, 1, 1, 1])])
    assert [(plan.label, plan.note) for plan in report.plans] == [("best", "score 8")]
    assert "<img" in report._repr_mimebundle_()["text/html"]
    report = check_rule(PILES, lambda piles, pair: pair[1] == len(piles) - 1)
    assert (report.verdict, len(report.instance)) == ("loses the optimum", 3)
    assert str(report.instance) in repr(report)
    assert check_bound(PILES, sum).verdict in ("not admissible", "loses the optimum")


@pytest.mark.parametrize("size", [1, 3, 5])
@pytest.mark.parametrize("unlucky", [7, 123, 499])
def test_a_fault_of_once_in_500_is_found_at_its_own_size(size, unlucky):
    tagged = Problem(
        "tagged",
        [EVERY_WAY.but("every way", start=lambda case: tuple(sorted(case[0])))],
        lambda n, rng: (random_piles(n, rng), rng.randrange(500)),
    )
    report = check(tagged, lambda c: huffman(c[0]) + (c[1] == unlucky and len(c[0]) >= size))
    assert (report.verdict, len(report.instance[0])) == ("wrong answer", size)


def test_only_instances_that_were_dealt_are_tried():
    dealt, tried = set(), set()

    def random(n, rng):
        dealt.add(piles := tuple(2 * pile for pile in random_piles(n, rng)))
        return piles

    check(replace(PILES, random=random), lambda piles: tried.add(piles) or left_to_right(piles))
    assert tried and tried <= dealt


def test_a_shrinker_is_used():
    def lower(piles):
        return (piles[:i] + (p - 1,) + piles[i + 1 :] for i, p in enumerate(piles) if p > 1)

    report = check(replace(PILES, random=lambda n, rng: (5,) * n, shrink=lower), left_to_right)
    assert sum(report.instance) < 20 and "Shrunk" in repr(report)


def test_an_instance_may_be_a_number():
    report = check(COINS, lambda n: n // 25 + n % 25 // 10 + n % 25 % 10)
    assert (report.instance, report.got, report.expected) == (30, 6, 3)


def test_an_instance_may_be_a_list_that_the_function_spoils():
    listed = replace(PILES, random=lambda n, rng: list(random_piles(n, rng)))
    report = check(listed, lambda piles: (left_to_right(piles), piles.clear())[0])
    assert len(report.instance) == 4


@pytest.mark.parametrize("unit", [0.1, Fraction(1, 3)])
def test_scores_need_not_be_whole(unit):
    scaled = replace(PILES, random=lambda n, rng: tuple(unit * p for p in random_piles(n, rng)))
    assert check(scaled, huffman, max_size=4).verdict == "passed"
    assert check_bound(scaled, huffman, max_size=4).verdict == "passed"
    assert check(scaled, left_to_right).verdict == "wrong answer"


def test_a_fast_solver_goes_on_where_rung_0_stops():
    def careless(piles):
        return huffman(piles[:20])

    assert check(PILES, careless).verdict == "passed"
    assert len(check(replace(PILES, solve=huffman), careless).instance) == 21


def test_sizes_that_cannot_be_dealt_are_passed_over():
    def random(n, rng):
        return tuple(rng.sample(range(1, rng.randint(2, n) * 0 + 5), n))

    report = check(replace(PILES, random=random), huffman)
    assert report.tried == 4 * 3 + 4 * 3 * 2 * 2 and "wider values" in repr(report)


def test_sizes_go_on_past_one_that_is_refused():
    def even(n, rng):
        if n % 2:
            raise ValueError("pairs")
        return random_piles(n, rng)

    assert len(check(replace(PILES, random=even), left_to_right).instance) == 4
    assert check(replace(PILES, random=even), huffman, max_size=4).verdict == "passed"


@pytest.mark.parametrize("unlucky", [1, 2, 3])
def test_with_a_fast_solver_a_rare_fault_is_found_at_a_larger_size(unlucky):
    wide = replace(PILES, random=lambda n, rng: rng.choices(range(1, 100), k=n), solve=huffman)
    report = check(
        wide, lambda p: huffman(p) + (len(p) == 6 and crc32(repr(p).encode()) % 500 == unlucky)
    )
    assert (report.verdict, len(report.instance)) == ("wrong answer", 6)


def test_the_puzzles_own_code_cannot_spoil_an_instance():
    def start(piles):
        piles.sort()
        return tuple(piles)

    def solve(piles):
        return huffman([piles.pop() for _ in list(piles)])

    ladder = [EVERY_WAY.but("every way", start=start)]
    rough = Problem("rough", ladder, lambda n, rng: list(random_piles(n, rng)), solve=solve)
    assert check(rough, huffman, max_size=3).verdict == "passed"
    assert (
        check(rough, lambda p: sum(itertools.accumulate(p)) - p[0], max_size=3).verdict
        == "wrong answer"
    )
    assert (
        check_rule(rough, lambda piles, pair: pair[1] == len(piles) - 1).verdict
        == "loses the optimum"
    )


def test_slow_or_endless_code_in_the_puzzle_is_stopped(monkeypatch):
    monkeypatch.setattr("cardlib._engine.checking.exam.OUR_CALL", 0.5)

    def never(n, rng):
        while True:
            pass

    with pytest.raises(PuzzleError, match="`random` did not come back with an instance of size 1"):
        check(replace(PILES, random=never), huffman)
    slow = broken(moves=lambda piles: never(0, 0) if piles[3:] else EVERY_WAY.moves(piles))
    report = check_rule(slow, lambda piles, pair: True)
    assert report.verdict == "inconclusive" and "max_size=3" in repr(report)
    with pytest.raises(PuzzleError, match="never came back"):
        check(replace(PILES, shrink=lambda piles: never(0, 0)), left_to_right)
    with pytest.raises(PuzzleError, match="while shrinking"):
        check(replace(PILES, shrink=lambda piles: piles[9]), left_to_right)


def test_a_right_recursion_on_a_large_number_is_not_called_endless():
    def coins(owed):
        return owed and 1 + coins(owed - 1)

    ones = Problem(
        "ones",
        [EVERY_COIN.but("ones", moves=lambda owed: [1] * bool(owed))],
        lambda n, rng: 10**n,
        solve=int,
    )
    assert repr(check(ones, coins)).startswith("Right as far as size")


def test_a_puzzle_named_like_one_of_ours_is_still_its_own():
    assert check(replace(PILES, name="merge"), huffman, max_size=3).verdict == "passed"


def broken(**changes):
    return Problem("broken", [EVERY_WAY.but("every way", **changes)], random_piles)


def shuffle(piles, pair):
    return piles[::-1]


MISTAKES = {
    "not hashable": broken(start=sorted),
    "no way to finish": broken(finish=lambda piles: None if piles else 0),
    "cycle": broken(after=shuffle),
    "returned True": broken(finish=lambda piles: len(piles) == 1),
    "IndexError": broken(points=lambda piles, pair: piles[9]),
    "'last two' disagrees with rung 0": replace(
        PILES, ladder=[EVERY_WAY, EVERY_WAY.with_rule("last two", lambda s, m: m[1] == len(s) - 1)]
    ),
    "'rash' disagrees with rung 0": replace(
        PILES, ladder=[EVERY_WAY, EVERY_WAY.but("rash", bound=lambda s: 99, order=lambda m: -m[0])]
    ),
    "`solve` disagrees with rung 0": replace(PILES, solve=left_to_right),
    "while dealing size 1": replace(PILES, random=lambda n: n),
}


@pytest.mark.parametrize("words", MISTAKES)
@pytest.mark.parametrize(
    ("checker", "function"),
    [(check, huffman), (check_rule, lambda piles, pair: True), (check_bound, lambda piles: 0)],
)
def test_a_mistake_in_the_puzzle_is_named_and_not_blamed_on_the_learner(words, checker, function):
    with pytest.raises(PuzzleError, match=words) as caught:
        checker(MISTAKES[words], function)
    assert "huffman" not in str(caught.value) and "your_function" not in str(caught.value)


@pytest.mark.parametrize(
    "rung",
    [
        EVERY_COIN.but("deep", moves=lambda owed: [-1]),
        EVERY_COIN.but("wide", moves=lambda owed: itertools.repeat(1) if owed else []),
    ],
    ids=repr,
)
@pytest.mark.parametrize("checker", [check, check_rule, check_bound])
def test_a_check_that_could_try_nothing_does_not_pass(rung, checker):
    report = checker(replace(COINS, ladder=[rung]), lambda *state: 1)
    assert (report.verdict, report.tried) == ("nothing tried", 0)


@pytest.mark.parametrize("ladder", [[], EVERY_WAY, ["every way"]])
def test_a_ladder_is_a_list_of_rungs(ladder):
    with pytest.raises(PuzzleError, match="list of rungs"):
        Problem("piles", ladder, random_piles)


def test_a_check_ends_at_the_size_where_most_trees_are_too_large():
    def deal(n, rng):
        kind = rng.randrange(4)
        return n, kind, 1000 if n >= 3 and kind else 1

    countdown = Rung(
        "countdown",
        start=lambda instance: instance[2],
        moves=lambda left: [1] if left else [],
        after=lambda left, move: left - move,
        points=lambda left, move: 0,
        finish=lambda left: None if left else 0,
    )
    report = check(Problem("countdown", [countdown], deal), lambda instance: 0, max_size=6)
    assert (report.verdict, report.tried) == ("passed", 4 + 4 + 1)
