"""Input as people type and save it gives the clean answer, or a message that names the cause."""

import contextlib
import warnings
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlib import InputError, InputNotice, cheater, deal, doudizhu, increasing, merge
from cardlib._engine.catalogue import contest_of, puzzle_of
from cardlib._engine.input.text import MAX_BYTES
from cardlib._engine.input.values import MAX_VALUES
from cardlib.problems import NAMES

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)

SAMPLES = {
    "deal": "AH 2S KH 3S QH 9C\nTD 9D\n",
    "increasing": "4\n5\n3\n7\n5\n",
    "merge": "7\n-4 3 0 7 -3 -5 -3\n",
    "highcard": "3\n1\n6\n4\n",
    "cheater": "2\n1\nJD\nJH\n2\n5D TC\n4C 5H\n",
    "doudizhu": "2 3\n7 4\n7 1\n0 2\n1 1\n13 2\n10 3\n",
}
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}
SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16 le": lambda text: ("\ufeff" + text).encode("utf-16-le"),
    "utf-16 be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "gb18030": lambda text: text.translate(FULL_WIDTH).encode("gb18030"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no final newline": str.rstrip,
    "ctrl-z": lambda text: text.encode() + b"\x1a",
    "utf-16 and ctrl-z": lambda text: text.encode("utf-16") + b"\x1a",
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "minus": lambda text: text.replace("-", "\u2212"),
    "commas": lambda text: text.replace(" ", ","),
    "semicolons": lambda text: text.replace(" ", "; "),
    "lower case": str.lower,
}


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("way", SAVED)
def test_saved_another_way(name, way):
    parse = contest_of(name).parse
    assert parse(SAVED[way](SAMPLES[name])) == parse(SAMPLES[name])


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("caption", ["Sample input", "Sample Input 2:", "输入 #1", "A sample"])
def test_a_caption_is_skipped_with_a_notice(name, caption):
    parse = contest_of(name).parse
    with pytest.warns(InputNotice, match="line 1: skipped the caption"):
        assert parse(f"{caption}\n{SAMPLES[name]}") == parse(SAMPLES[name])


@pytest.mark.parametrize("name", NAMES[1:])
@pytest.mark.parametrize("between", [" ", "\n"])
def test_values_on_one_line_or_on_many(name, between):
    parse = contest_of(name).parse
    assert parse(between.join(SAMPLES[name].split())) == parse(SAMPLES[name])


def test_the_count_decides_what_a_comma_means():
    parse = contest_of("merge").parse
    assert parse("2\n1,000 -2,500") == [(1000, -2500)]
    assert parse("2\n1,200") == [(1, 200)]
    assert parse("1,000\n" + "1 " * 1000) == [(1,) * 1000]
    with pytest.raises(InputError, match="'1,000' as one number either"):
        parse("3\n1,000 2,000")
    with pytest.raises(InputError, match="could be one number or several"):
        merge.solve("1,000 5")
    assert merge.solve("[1, 200, 5]").cards == (1, 200, 5)


def test_a_doudizhu_file_may_lose_its_t_or_repeat_a_suit():
    with pytest.warns(InputNotice, match="one hand of 2"):
        assert contest_of("doudizhu").parse("2\n3 1\n3 2\n") == ["33"]
    with pytest.warns(InputNotice, match="line 3: a card repeats its suit"):
        assert contest_of("doudizhu").parse("1 2\n0 1\n0 1\n") == ["BR"]


@seeded
@given(
    st.integers(0, 3), st.integers(0, 3), st.lists(st.sampled_from([*"0012345", "13", "14", "03"]))
)
def test_doudizhu_read_in_bulk_agrees_with_word_by_word(hands, n, words):
    def outcome(between):
        text = f"{hands} {n}\n" + between.join(words[: 2 * hands * n + len(words) % 2]) + between
        with warnings.catch_warnings(record=True, action="always") as notices:
            try:
                return contest_of("doudizhu").parse(text), [str(n.message) for n in notices]
            except InputError as error:
                return str(error)

    assert outcome("\n") == outcome(",\n")  # a comma calls for the closer look


@pytest.mark.parametrize(
    "typed",
    ["th as", "10H,AS", "H10 SA", "♥T ♠\ufe0fA", "10♡ A♤", "红桃10 黑桃A", "红心T黑桃a", "THAS"],
)
def test_ways_to_type_suited_cards(typed):
    assert deal.read(typed) == deal.read("TH AS")


@pytest.mark.parametrize(
    ("typed", "hand"),
    [
        ("345667789 10", "345667789T"),
        ("3,3,3,j,j", "333JJ"),
        ("2A10", "TA2"),
        ("wW", "BR"),
        ("X", "R"),
        ("x 3", "3B"),
        ("Joker JOKER j", "JBR"),
        ("B joker", "BR"),
        ("大王、小王", "BR"),
        ("方片3 梅花3 4s", "334"),
        ("['3', 'K']", "3K"),
    ],
)
def test_ways_to_type_a_doudizhu_hand(typed, hand):
    assert doudizhu.read(typed) == hand


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("deal", "AH\n2S ZZ", "line 2: unknown card 'ZZ': expected a rank"),
        ("deal", "KING 2S\nAH", "line 1: unknown card 'KING'"),
        ("deal", "AH ah", "line 1: the card 'ah' is dealt twice"),
        ("deal", "", "empty"),
        ("increasing", "2\n5\n5.5", "line 3: expected a whole number, found '5.5'"),
        ("increasing", "1\n5²", "found '5²'"),
        ("increasing", "1\n1_0", "found '1_0'"),
        ("increasing", "Input: 3\n2 5 5", "line 1: expected the number of values"),
        ("merge", "3\n1 2", "line 1: too few values: '3' promises 3, but 2 follow"),
        ("merge", "1\n1\n2", "line 3: too many values: found '2'"),
        ("merge", "1\n" + "9" * 19, "line 2: .* limit of 18 digits"),
        ("merge", f"{10**12}\n1", "from 0 to 1,000,000"),
        ("highcard", "2\n1\n5", r"line 3: the card '5' is outside 1\.\.4"),
        ("highcard", "2\n1\n1", "line 3: the card '1' is dealt twice"),
        ("cheater", "1\n1\nJD\nJD", "line 4: the card 'JD' is dealt twice"),
        ("cheater", "2\n1\nJD\nJH", "line 4: too few values"),
        ("cheater", "1\n27", "line 2: .* from 0 to 26"),
        ("doudizhu", "1 5\n" + "3 1\n" * 5, "line 6: '3' brings a fifth 3"),
        ("doudizhu", "1 3\n" + "0 1\n" * 3, "line 4: '0' brings a third joker"),
        ("doudizhu", "1 1\n14 1", "line 2: expected a rank .* found '14'"),
        ("doudizhu", "2 3\n3 1\n4", "too few values"),
        ("doudizhu", "1 1\n3 1\n4 1", "line 3: too many values"),
        ("merge", "1\n5".encode("utf-16-le"), "not text"),
    ],
)
def test_errors_name_the_cause(name, text, message):
    with pytest.raises(InputError, match=message):
        contest_of(name).parse(text)


@pytest.mark.parametrize(
    ("solve", "bad"),
    [
        (merge.solve, [1.5]),
        (merge.solve, [True]),
        (merge.solve, None),
        (merge.solve, {1, 2}),
        (merge.solve, [10**5000]),
        (deal.solve, [52]),
        (deal.solve, [1, 1]),
        (cheater.solve, "2H 3H / 4H"),
        (cheater.solve, "2H 3H"),
        (doudizhu.solve, "11 14"),
        (doudizhu.solve, "BB"),
        (doudizhu.solve, [14]),
        (doudizhu.solve, {"3": 10**9}),
    ],
    ids=lambda value: "",
)
def test_bad_python_values(solve, bad):
    with pytest.raises(InputError):
        solve(bad)


def test_past_the_limits():
    with pytest.raises(InputError, match="64 MB"):
        contest_of("merge").parse(bytes(MAX_BYTES + 1))
    for values in ("1 " * (MAX_VALUES + 1), range(10**12)):
        with pytest.raises(InputError, match="1,000,000"):
            increasing.solve(values)


@pytest.mark.parametrize("name", NAMES)
@seeded
@given(size=st.integers(1, 23), seed=st.integers(0, 10**6))
def test_writing_then_reading_is_the_identity(name, size, seed):
    problem = puzzle_of(name)
    instance = problem.random(size, Random(seed))
    assert problem.read(problem.write(instance)) == instance
    assert contest_of(name).parse(contest_of(name).format([instance]).encode()) == [instance]


PIECES = [*"0123456789 \n\n\r,;-/AJTHSdcBRx♠\x1a\ufeff", "10", "joker", "小王", "input", "000"]


@pytest.mark.parametrize("name", NAMES)
@seeded
@given(st.text() | st.binary() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_anything_gives_an_answer_or_our_own_error(name, data):
    problem = puzzle_of(name)
    for read in (contest_of(name).parse, lambda data: [problem.read(data)]):
        with warnings.catch_warnings(action="ignore"), contextlib.suppress(InputError):
            assert all(problem.solve(case).answer >= 0 for case in read(data))
