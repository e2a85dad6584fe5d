"""Each solver against brute force, with its witness checked by the problem's verifier."""

import subprocess
import sys
from itertools import combinations, permutations, product
from random import Random

import numpy as np
import pytest

from cardlib import InputError, cheater, deal, doudizhu, highcard, increasing, merge
from cardlib.cards import DECK
from cardlib.lessons.doudizhu.puzzle import every_hand
from tests import brute


def test_deal():
    rng = Random(1)
    near_the_aces = [0, 1, 11, 12, 13, 14, 24, 25, 26, 38, 39, 51]
    small = [hand for n in (1, 2, 3, 4) for hand in combinations(near_the_aces, n)]
    for hand in small + [deal.deal(rng.randint(1, 52), rng) for _ in range(300)]:
        result = deal.solve(hand)
        assert result.run == brute.deal(hand)[0]
        assert deal.verify(hand, result.run) == result.answer


def test_deal_prints_the_pinned_example():
    assert deal.solve("AH 2S KH 3S QH 9C").judged() == "9C QH KH AH 2S 3S\nQH KH AH"
    assert (deal.name(15), deal.name(38)) == ("4D", "AC")


def test_every_sequence_of_draws_deals_a_different_hand():
    class Scripted(Random):
        def randrange(self, low, high):
            assert high == 52
            return low + self.script.pop(0)

    hands, rng = set(), Scripted()
    for script in product(range(52), range(51)):
        rng.script = list(script)
        hands.add(tuple(deal.deal(2, rng)))
    assert hands == set(permutations(range(52), 2))


def test_increasing():
    rng = Random(2)
    small = [row for n in range(5) for row in product(range(3), repeat=n)]
    for row in small + [[rng.randint(-3, 4) for _ in range(4)] for _ in range(40)]:
        result = increasing.solve(row)
        assert result.answer == brute.increasing(row) == increasing.verify(row, result.sequence)


def test_increasing_with_a_floor():
    for row in product(range(1, 5), repeat=3):
        if (best := brute.increasing(row, floor=1)) is None:
            with pytest.raises(InputError, match="impossible with a floor of 1"):
                increasing.solve(row, floor=1)
        else:
            assert increasing.verify(row, increasing.solve(row, floor=1).sequence, floor=1) == best


def test_merge():
    rng = Random(3)
    small = [row for n in range(5) for row in product(range(-2, 3), repeat=n)]
    for row in small + [[rng.randint(-99, 99) for _ in range(9)] for _ in range(100)]:
        result = merge.solve(row)
        assert result.answer == brute.merge(row) == merge.verify(row, result.merges)


def test_highcard():
    rng = Random(4)
    small = [bob for n in range(5) for bob in permutations(range(1, 2 * n + 1), n)]
    for bob in small + [rng.sample(range(1, 13), 6) for _ in range(60)]:
        result = highcard.solve(bob)
        assert result.answer == brute.highcard(bob) == highcard.verify(bob, result.plan)


def test_cheater():
    rng = Random(5)
    two_ranks = [rank + suit for rank in "9T" for suit in "CDHS"]
    small = [*permutations(DECK, 2), *permutations(two_ranks, 4)]
    for cards in small + [rng.sample(DECK, 12) for _ in range(60)]:
        adam, eve = cards[: len(cards) // 2], cards[len(cards) // 2 :]
        result = cheater.solve(adam, eve)
        assert result.answer == brute.cheater(adam, eve) == cheater.verify(adam, eve, result.plan)


PINNED = {
    "": 0,
    "5789TJAA": 3,
    "345667789T": 2,
    "444888KKK": 2,
    "33355557999": 2,
    "99JJJBR": 2,
    "5555888JJJJQQQ": 2,
    "333344": 1,
    "33337777": 1,
    "3333BR": 1,
    "333BR": 2,
    "JQKA2": 5,
    "33344456": 2,
    doudizhu.DECK: 3,
}


@pytest.mark.parametrize(("hand", "answer"), PINNED.items())
def test_doudizhu_pinned(hand, answer):
    result = doudizhu.solve(hand)
    assert result.answer == doudizhu.verify(hand, result.plays) == answer


def test_doudizhu():
    rng = Random(6)
    hands = [hand for n in range(5) for hand in every_hand(n)]
    hands += [doudizhu.random_hand(rng.randint(5, 17), rng) for _ in range(100)]
    hands += [doudizhu.crowded_hand(rng.randint(5, 15), rng) for _ in range(150)]
    for hand in hands:
        result = doudizhu.solve(hand)
        assert result.answer == brute.doudizhu(hand) == doudizhu.verify(hand, result.plays)


def test_plays_and_the_referee_agree_with_the_rules():
    legal = brute.doudizhu_plays(doudizhu.DECK)
    assert sorted("".join(sorted(play)) for play in doudizhu.plays(doudizhu.DECK)) == sorted(legal)
    rng = Random(7)
    near = [doudizhu.read(play)[1:] for play in sorted(legal)]
    near += [doudizhu.crowded_hand(rng.randint(4, 9), rng) for _ in range(2000)]
    for cards in [*sorted(legal), *near, *every_hand(4)]:
        assert bool(doudizhu.kind(cards)) == ("".join(sorted(cards)) in legal)


@pytest.mark.parametrize(
    ("verify", "arguments"),
    [
        (deal.verify, ("AH 2D", "AH 2D")),
        (deal.verify, ("2H 4H", "2H 4H")),
        (deal.verify, ("2H", "2H 3H")),
        (increasing.verify, ([5, 5], [5, 5])),
        (increasing.verify, ([5, 5], [5, 6])),
        (increasing.verify, ([5, 5], [5])),
        (merge.verify, ([1, 2], [1])),
        (merge.verify, ([1, 2], [2, 2])),
        (highcard.verify, ([1, 2], [4, 4])),
        (cheater.verify, ("2H", "3H", "4H")),
        (doudizhu.verify, ("333BR", ["333BR"])),
        (doudizhu.verify, ("334", ["33"])),
        (doudizhu.verify, ("334", ["33", "4", "4"])),
    ],
)
def test_verifiers_reject_false_witnesses(verify, arguments):
    with pytest.raises(ValueError, match="this breaks a rule: "):
        verify(*arguments)


def test_a_witness_may_be_typed():
    assert highcard.verify("1 6 4", "2, 3, 5") == 2
    assert merge.verify("2 -1 2", "2 2") == 4
    assert increasing.verify("5 3 7 5", "2 3 4 5") == 6


def test_natural_python_values():
    assert merge.solve(np.array([2, -1, 2])).answer == merge.solve(iter([2, -1, 2])).answer == 4
    assert doudizhu.solve({"3": 3, "K": 1}).plays == ("333K",)
    assert doudizhu.solve([10, 11, 12, 13, 1]).plays == ("TJQKA",)
    assert deal.solve(["QH", "KH"]).run == deal.solve([10, 11]).run


def test_a_result_prints_its_witness():
    assert str(highcard.solve([1, 6, 4])).splitlines() == [
        "Alice wins 2 of 3 rounds.",
        "  Bob       1    6    4",
        "  Alice     2    3    5",
        "          won lost  won",
    ]
    assert len(str(merge.solve([1] * 5000))) < 3000


def test_solving_imports_nothing_heavy():
    program = (
        "import sys; from cardlib import *; print(doudizhu.solve('33'));"
        "sys.exit(bool({'numpy', 'pandas', 'matplotlib', 'ipywidgets'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0
