import json
import subprocess
import sys

import pytest

from cardlib import deal, doudizhu
from cardlib._engine.catalogue import contest_of, puzzle_of
from cardlib.cli import main


def run(capsys, *words):
    status = main(words)
    return status, *capsys.readouterr()


def test_standard_input_through_python_m():
    done = subprocess.run(
        [sys.executable, "-m", "cardlib", "solve", "cheater"],
        input="Sample input\n2\n1\nJD\nJH\n3\n2H 3H 4H\n2D 3D 4D\n".encode("utf-16"),
        capture_output=True,
    )
    assert (done.returncode, done.stdout.split()) == (0, [b"1", b"2"])
    assert b"skipped the caption" in done.stderr


@pytest.mark.parametrize(
    ("problem", "hand", "printed"),
    [
        ("deal", "AH 2S KH 3S QH 9C", "9C QH KH AH 2S 3S\nQH KH AH\n"),
        ("increasing", "5 3 7 5", "6\n"),
        ("merge", "-4,3,0,7,-3,-5,-3", "9\n"),
        ("highcard", "1 6 4", "2\n"),
        ("cheater", "5D TC / 4C 5H", "1\n"),
        ("doudizhu", "5789TJAA", "3\n"),
    ],
)
def test_a_typed_hand(capsys, problem, hand, printed):
    assert run(capsys, "solve", problem, "--hand", hand) == (0, printed, "")
    assert len(json.loads(run(capsys, "solve", problem, "--hand", hand, "--json")[1])) > 1


@pytest.mark.parametrize(
    ("name", "ours"),
    [("landlords", "doudizhu"), ("P2540", "doudizhu"), ("Razine", "increasing"), ("p6625", "merge")]
    + [("High Card Wins", "highcard"), ("card-game-cheater", "cheater")],
)
def test_a_contests_name_for_a_problem(capsys, name, ours):
    hand = "2C / 3C" if ours == "cheater" else "3 2"
    assert run(capsys, "solve", name, "--hand", hand) == run(capsys, "solve", ours, "--hand", hand)
    assert puzzle_of(name) is puzzle_of(ours)


def test_json_and_explain_show_each_witness(capsys, tmp_path):
    hands = ["444888KKK", "3456789BR"]
    (file := tmp_path / "hands.in").write_text(
        contest_of("doudizhu").format(hands), encoding="utf-8"
    )
    lines = run(capsys, "solve", "doudizhu", "--json", str(file))[1].splitlines()
    for hand, case in zip(hands, map(json.loads, lines), strict=True):
        assert doudizhu.verify(hand, case["plays"]) == case["answer"] == 2
    assert "3 4 5 6 7 8 9 | B R" in run(capsys, "solve", "doudizhu", str(file), "--explain")[1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["solve", "deal", "late.in"], "line 2: unknown card 'ZZ'"),
        (["solve", "deal", "missing.in"], "missing.in"),
        (["solve", "deal", "late.in", "--hand", "AH"], "not both"),
        (["solve", "poker"], "invalid choice"),
        (["solve", "merge", "--hand", "1", "--floor", "1"], "'increasing' only"),
        (["solve", "increasing", "--hand", "1 1", "--floor", "1"], "impossible"),
        (["deal", "--seed", "x"], "--seed"),
        (["shuffle"], "invalid choice"),
    ],
)
def test_bad_input_gets_one_message_and_no_answers(capsys, tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "late.in").write_text("AH\nZZ\n", encoding="utf-8")
    status, out, err = run(capsys, *words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_deal(capsys):
    _, out, _ = run(capsys, "deal", "--seed", "7")
    dealt, _, rest = out.partition("\n")
    assert len(set(dealt.split())) == 13
    assert rest == deal.solve(dealt).judged() + "\n"
    assert out == run(capsys, "deal", "--seed", "7")[1] != run(capsys, "deal", "--seed", "8")[1]
