"""Input one step off the usual gives the right value, or an error that says what to pass."""

import tracemalloc
from random import Random

import numpy as np
import pandas as pd
import pytest

from cardlib import (
    InputError,
    InputNotice,
    Problem,
    cheater,
    deal,
    doudizhu,
    highcard,
    increasing,
    merge,
)
from cardlib.check import check
from cardlib.lessons.start.pictures import pruned_trees
from cardlib.search import count_nodes, search
from cardlib.show import compare, explorer, measure, tree


@pytest.mark.parametrize("problem", [deal, increasing, merge, highcard, cheater, doudizhu])
def test_a_table_is_not_read_as_its_labels(problem):
    with pytest.raises(InputError, match="pass one row"):
        problem.solve(pd.DataFrame([[5, 3, 7, 6]]))


def test_a_series_of_cards_or_of_counts():
    cards, ranks = pd.Series(list("444888KKK")), pd.Series([4, 4, 4, 8, 8, 8, 13, 13, 13])
    for hand in cards, ranks, ranks[::-1], cards.value_counts(), ranks.value_counts():
        assert doudizhu.read(hand) == "444888KKK"
    with pytest.raises(InputError, match=r"tolist\(\) for cards"):
        doudizhu.read(ranks.to_frame("rank").groupby("rank").size())
    with pytest.raises(InputError):
        deal.solve(pd.Series(["AH"]).value_counts())
    assert increasing.solve(pd.Series([5, 3, 7, 5], index=list("abcd"))).answer == 6


def test_an_iterator_is_read_once():
    assert list(compare(merge.LADDER, map(int, ["2", "-1", "2"]))["answer"]) == ["4"] * 3
    assert list(compare(cheater.LADDER, (iter(["JD"]), iter(["JH"])))["answer"]) == ["1"] * 4
    assert search(highcard.LADDER[0], iter([1, 6, 4])).best == 2
    assert cheater.verify(iter(["JD"]), iter(["JH"]), iter(["JH"])) == 1
    with pytest.raises(ValueError, match="the hand does not"):
        deal.verify("3C", iter(["4C"]))
    assert repr(pruned_trees(merge.LADDER, iter([2, 1]))) == repr(
        pruned_trees(merge.LADDER, [2, 1])
    )
    lazy = Problem("lazy", merge.LADDER, lambda n, rng: (rng.randint(-3, 3) for _ in range(n)))
    assert check(lazy, lambda row: merge.solve(row).answer, max_size=3).verdict == "passed"
    runs = measure(iter(merge.LADDER[:1] * 2), lazy, iter([4]), counted=iter(merge.LADDER[:1]))
    assert set(runs.nodes) == {8} and runs.held.isna().all()
    widget = explorer(lazy, iter([2, -1, 2]))
    widget.children[1].children[0].value = 2
    assert "answer 4" in repr(widget.still())


def test_rungs_of_one_name_stay_apart():
    rungs = [rung.but("same") for rung in merge.LADDER]
    assert list(compare(rungs, "2 -1 2").index) == ["same", "same (2)", "same (3)"]
    assert measure(rungs, merge, [3], samples=1).rung.nunique() == 3


def test_a_witness_is_not_trusted():
    for sequence in [4.8, 4.9, 5], [3, 4, float("nan")], ["3", "4", "5"]:
        with pytest.raises(ValueError, match="whole numbers"):
            increasing.verify([5, 5, 5], sequence)
    assert increasing.verify([5, 5, 5], [3.0, 4.0, 5.0]) == increasing.verify(
        "5 5 5", iter([3, 4, 5])
    )
    assert increasing.verify([100] * 3, np.array([-100, -99, 100], dtype=np.int8)) == 399
    assert doudizhu.verify("34567", "34567") == 1
    assert doudizhu.verify("333BR", "3 3 3 B | R") == doudizhu.verify("333BR", "333B R") == 2
    assert doudizhu.verify("3D 4D", ["3D", "4D"]) == 2
    with pytest.raises(InputError, match="For one play, write '34567'.*'3 | 4"):
        doudizhu.verify("34567", "3 4 5 6 7")


def test_a_judges_sample_keeps_its_meaning_with_a_notice(recwarn):
    assert highcard.solve("3 1 6 4").answer == merge.solve("2\n-1 1 2").answer - 3 == 4
    assert not recwarn
    for solve, sample, answer in (highcard.solve, "3\n1\n6\n4", 4), (merge.solve, "2\r\n1 1", 7):
        with pytest.warns(InputNotice, match="judge's count"):
            assert solve(sample).answer == answer
    with pytest.raises(InputError, match="judge's input"):
        doudizhu.solve("1 2\n7 4\n8 4")
    with pytest.warns(InputNotice, match="judge's input"):
        assert doudizhu.read("2 2\n7 4\n8 4\n9 3\n9 2") == "344789922" + "2"


@pytest.mark.parametrize(
    ("typed", "hand"),
    [
        ("BJ RJ", "BR"),
        (["BJ", "RJ"], "BR"),
        ("['SA', 'HT', 'BJ']", "TAB"),
        (["RJ"], "R"),
        ("JJJB", "JJJB"),
        ("RBJ99", "99JBR"),
        ("3d4d5d6d7d", "34567"),
        ("345XD", "345BR"),
        (["3", "D"], "3R"),
        (["3", "7D"], "37"),
        ("7h", "7"),
        ("3 3 3 B | R", "333BR"),
        ("2h-2s", "22"),
        ("3h-4h-5h-B", "345B"),
        ("11 12 13", "JQK"),
        ("1, 2, 10, 13", "TKA2"),
    ],
)
def test_hands_that_other_programs_write(typed, hand):
    assert doudizhu.read(typed) == hand


@pytest.mark.parametrize(
    ("typed", "one", "other"),
    [
        ("34567D", "34567", "34567R"),
        ("D2AK", "2AK", "R2AK"),
        ("7D", "7", "7R"),
        ("34567s", "34567", "34567B"),
        ("BJRJ", "BR", "JBJR"),
        ("333 BJ", "B", "JB"),
        ("3h-7h", "3H 7H", "3H 4H 5H 6H 7H"),
    ],
)
def test_two_readings_are_both_shown_and_both_can_be_read(typed, one, other):
    with pytest.raises(InputError, match=f"two readings.*'{one}'.*'{other}'"):
        doudizhu.read(typed)
    assert len(doudizhu.read(one)) < len(doudizhu.read(other))


def test_no_hand_in_douzeros_notation_is_misread():
    for seed in range(500):
        hand = doudizhu.random_hand(1 + seed % 20, seed)
        for typed in hand, hand[::-1]:
            try:
                read = doudizhu.read(typed.replace("B", "X").replace("R", "D"))
            except InputError as error:
                assert "two readings" in str(error) and "R" in hand
            else:
                assert read.replace("R", "B") == hand.replace("R", "B")


def test_a_search_past_a_limit_says_which():
    deep = search(highcard.LADDER[-1], Random(1).sample(range(1, 1001), 500))
    assert "stopped by the limit of 400 moves deep" in repr(deep)
    assert "the cap of 5 nodes" in repr(search(merge.LADDER[0], [1] * 9, cap=5))
    assert list(compare(merge.LADDER[::2], [1] * 9, cap=20)["stopped by"]) == [
        "the cap of 20 nodes",
        "",
    ]
    with pytest.raises(ValueError, match="stopped by the limit of 5,000 moves looked at"):
        tree(search(increasing.LADDER[-1], [1, 10**9], cap=50, record=True))
    assert count_nodes(increasing.LADDER[-1], range(600)) == 601
    with pytest.raises(InputError, match="limit of 1,000 moves deep"):
        count_nodes(increasing.LADDER[-1], range(1500))


def test_a_node_with_endless_moves_takes_little_memory():
    tracemalloc.start()
    run = search(increasing.LADDER[0], [10**9, 1], cap=2000, record=True)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 4_000_000 and "the cap of 2,000 nodes" in repr(tree(run))


def test_numpy_integers_are_sizes_and_seeds():
    n = np.int64
    ours = measure(merge.LADDER, merge, np.arange(2, 5), n(3), n(7), n(500))
    assert ours.equals(measure(merge.LADDER, merge, range(2, 5), 3, 7, 500))
    for dealer in deal.deal, doudizhu.random_hand, doudizhu.crowded_hand:
        assert dealer(n(9), n(4)) == dealer(9, 4)
    assert check(merge, len, max_size=n(3), seconds=n(5)).verdict == "wrong answer"
