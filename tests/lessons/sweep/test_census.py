from collections import Counter
from functools import partial
from itertools import combinations, product
from math import comb, prod

import pytest

from cardlib.cli import main
from cardlib.lessons.sweep import count_census
from cardlib.problems.doudizhu import DECK, census, read
from cardlib.problems.doudizhu.sweep import best_plays


def test_a_reduced_deck_agrees_with_the_solver_on_every_hand():
    expected = Counter()
    for counts in product(range(5), repeat=5):
        hand = "".join(rank * n for rank, n in zip("34562", counts))
        for jokers, ways in [("", 1), ("R", 2), ("BR", 1)]:
            key = len(hand + jokers), len(best_plays(hand + jokers))
            expected[key] += ways * prod(comb(4, n) for n in counts)
    rows, worst = count_census.count("3456")
    assert {(row.cards, row.plays): row.hands for row in rows} == expected
    for cards, hand in worst.items():
        assert (len(hand), len(best_plays(hand))) == max(key for key in expected if key[0] == cards)


def test_a_grid_with_long_straights_agrees_with_the_solver():
    grid = count_census.without_straights("3456789T", "22B")
    count_census.allow_straights(grid, "3456789T")
    for hand, plays in list(zip(count_census.hands_over("3456789T"), grid.flat))[::197]:
        assert plays == len(best_plays(hand + "22B")), hand


def test_the_shipped_rows_count_every_hand_once():
    totals = Counter()
    for row in census.load():
        totals[row.cards] += row.hands
    assert totals == {n: comb(54, n) for n in range(55)}


@pytest.mark.parametrize("cards", [2, 3, 53])
def test_the_shipped_rows_agree_with_the_solver_on_every_hand_of_a_size(cards):
    found = Counter(len(best_plays("".join(hand))) for hand in combinations(DECK, cards))
    assert found == {row.plays: row.hands for row in census.load() if row.cards == cards}


def test_the_shipped_examples_need_the_most_plays_for_their_size():
    listed = census.read_rows(census.FOLDER / census.WORST)
    assert list(census.worst_hands()) == list(range(55))
    for cards, hand in census.worst_hands().items():
        most = max(row.plays for row in census.load() if row.cards == cards)
        assert (len(read(hand)), len(best_plays(hand))) == (cards, most)
        assert listed[cards] == [str(cards), str(most), hand]


def test_the_command_writes_files_that_load(tmp_path, monkeypatch, capsys):
    rows, worst = count_census.count("345")
    monkeypatch.setattr(count_census, "count", partial(count_census.count, "345"))
    assert main(["census", "--out", str(tmp_path / "new")]) == 0
    out, err = capsys.readouterr()
    assert f"{2**18:,} hands" in out and "15/15" in err
    assert (tmp_path / "new" / "census.csv").read_bytes().startswith(b"cards,plays,hands\n0,0,1\n")
    monkeypatch.setattr(census, "FOLDER", tmp_path / "new")
    assert (census.load(), census.worst_hands()) == (rows, worst)


def test_an_interrupted_run_leaves_the_old_files(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    count_census.save(*count_census.count("34"), tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    monkeypatch.setattr(count_census, "count", partial(count_census.count, "345"))
    monkeypatch.setattr(count_census, "allow_straights", interrupt)
    assert main(["census", "--out", str(tmp_path)]) == 130
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_bad_folder_is_refused_before_counting(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(count_census, "count", lambda **_: pytest.fail("counted"))
    (tmp_path / "file").touch()
    assert main(["census", "--out", str(tmp_path / "file")]) == 2
    assert "cannot write in" in capsys.readouterr().err
