"""The inputs that programs get, and the mistakes that are named. No program is started here."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardlib._engine.catalogue import contest_of, puzzle_of
from cardlib._engine.programs.check import look_into
from cardlib._engine.programs.inputs import batches, scheduled
from cardlib._engine.programs.marking import Marker
from cardlib._engine.programs.process import Outcome
from cardlib.problems import NAMES
from tests.check import learner

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
MODELS = {mistake.name: mistake.model for mistake in contest_of("doudizhu").mistakes}


def message(name, solve, instance):
    """What is said of a program with these answers, once it has failed on the instance."""
    contest = contest_of(name)

    def run(text, seconds):
        lines = (contest.printed(case, solve(case)) for case in contest.parse(text))
        return Outcome(0, "\n".join(lines), "", False)

    marker = Marker(puzzle_of(name), contest, SimpleNamespace(run=run), 1)
    first = marker.run((instance,))
    assert first.verdict != "passed"
    return look_into(marker, first, 1).report.text


def cards(hand):
    words = iter(map(int, contest_of("doudizhu").format([hand]).split()[2:]))
    return tuple(zip(words, words))


@pytest.mark.parametrize("name", NAMES)
def test_each_mistake_points_to_a_section_of_its_lesson(name):
    for mistake in contest_of(name).mistakes:
        (lesson,) = NOTEBOOKS.glob(f"{mistake.lesson:02}_*.ipynb")
        assert re.search(f'"#+ {re.escape(mistake.section)}[\\\\"]', lesson.read_text("utf-8"))


@pytest.mark.parametrize(
    ("name", "fault", "instance", "words"),
    [
        ("deal", "gaps", (11, 12, 20), "never records a run that ends at the ace"),
        ("increasing", "forwards", (5, 5, 5), "left to right"),
        ("merge", "first card", (7,), "first card alone"),
        ("merge", "gives up", (-4, 3, 0, 7), "first negative"),
        ("highcard", "highest", (1, 3), "always plays the highest"),
        ("doudizhu", "two", cards("JQKA2"), "go on to the 2"),
        ("doudizhu", "greedy", cards("444888KKK"), "never splits"),
        ("doudizhu", "greedy", cards("33334444"), "never splits"),
    ],
)
def test_a_learners_mistake_is_named(name, fault, instance, words):
    def solve(case):
        return getattr(learner, name)(case if name == "doudizhu" else list(case), fault)

    assert words in message(name, solve, instance)


@pytest.mark.parametrize(
    ("words", "hand", "answer"),
    [
        ("jokers for a pair", "333BR", 1),
        ("jokers together", "BR", 2),
        ("joker be a kicker", "333B", 2),
        ("on to the 2", "JQKA2", 1),
        ("ace low", "345A2", 1),
        ("two kickers of one rank", "333344", 2),
        ("two pairs of one rank", "33337777", 2),
        ("longest straight", "345667789T", 3),
        ("never splits", "444888KKK", 3),
    ],
)
def test_the_dou_dizhu_mistakes_are_told_apart(words, hand, answer):
    (model,) = (model for name, model in MODELS.items() if words in name)
    assert model(hand) == answer
    assert words in message("doudizhu", model, cards(hand))


def test_a_guess_that_fits_only_the_counterexample_is_not_named():
    def solve(hand):
        return 1 if hand == "333BR" else learner.doudizhu(hand)

    text = message("doudizhu", solve, cards("333BR"))
    assert text.startswith("Wrong answer") and "lesson" not in text


@pytest.mark.parametrize("name", ["deal", "cheater", "doudizhu"])
def test_inputs_are_legal_and_vary(name):
    puzzle, contest = puzzle_of(name), contest_of(name)
    inputs = batches(puzzle, contest, scheduled(puzzle, contest)[0])
    assert len(inputs) <= 450 and {1, 2, 100} <= set(map(len, inputs))
    read = [contest.parse(contest.write(batch)) for batch in inputs[::5] + inputs[-8:]]
    assert all(map(contest.fit_one_input, read))
    assert read[-1] == list(map(contest.layout.meaning, inputs[-1]))
    assert name == "doudizhu" or len(set(map(puzzle.size_of, read[-1]))) > 10
    cases = [case for batch in inputs[::5] for case in batch]
    assert 0 < sum(contest.layout.plain(case) == case for case in cases) < len(cases) / 2
