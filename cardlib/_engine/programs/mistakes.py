"""Name the known mistake that a program makes, once more hands have borne the guess out."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby, islice
from random import Random

from cardlib._engine.checking.cases import Cases, Effort
from cardlib._engine.input.errors import InputError
from cardlib._engine.programs.marking import Marker
from cardlib._engine.puzzles.contest import Mistake
from cardlib._engine.report import MALFORMED, PASSED, WRONG_ANSWER, Report
from cardlib.problem import Instance

# Small hands, on which a second mistake seldom gets in the way.
LARGEST, EFFORT = 12, Effort(200, 60, 1000)
EACH_SIZE, WRONG, FEWEST_WRONG = 3, 12, 6  # hands on which the mistake gives a wrong answer
OTHERS = 4  # hands on which it does no harm; and as many that tell it from each rival


def fits(marker: Marker, mistake: Mistake, report: Report) -> bool:
    """Is this run of one case what the mistake would lead to?"""
    (instance,) = marker.instances(report.instance)
    if report.verdict not in (PASSED, WRONG_ANSWER, MALFORMED):
        return False
    if (answer := mistake.model(instance)) is None:
        return True
    if is_right(marker, instance, answer):
        return report.verdict == PASSED
    try:
        return marker.read(report.got) == marker.lines(instance, answer)
    except InputError:
        return False


def is_right(marker: Marker, instance: Instance, answer: object) -> bool:
    rights = marker.puzzle.right_answers(instance)
    return marker.lines(instance, answer) in [marker.lines(instance, right) for right in rights]


def test_hands(
    marker: Marker, mistake: Mistake, rivals: Iterable[Mistake], found: Instance
) -> list[Instance]:
    """More hands to test a guess on; none, if too few would show the mistake."""
    puzzle, model, rng = marker.puzzle, mistake.model, Random(0)
    pool = mistake.hands() if mistake.hands else Cases(puzzle, EFFORT, LARGEST)
    sizes = [list(same) for _, same in groupby(pool, puzzle.size_of)]

    def some(test: Callable[[Instance], bool], each: int) -> Iterator[Instance]:
        for same in sizes:
            usable = (h for h in rng.sample(same, len(same)) if h != found and model(h) is not None)
            yield from islice(filter(test, usable), each)

    def apart(rival: Mistake) -> Iterator[Instance]:
        return islice(some(lambda hand: rival.model(hand) not in (None, model(hand)), 1), OTHERS)

    for each in (EACH_SIZE, WRONG):  # of several sizes, unless it shows at only one
        wrong = list(islice(some(lambda h: not is_right(marker, h, model(h)), each), WRONG))
        if len(wrong) >= FEWEST_WRONG:
            break
    else:
        return []
    least = 0 if mistake.hands else puzzle.size_of(wrong[0])
    harmless = some(lambda h: puzzle.size_of(h) >= least and is_right(marker, h, model(h)), 1)
    return list(dict.fromkeys(chain(wrong, islice(harmless, OTHERS), *map(apart, rivals))))


def known_mistake(marker: Marker, report: Report) -> str:
    """What the program does wrong, if a known mistake fits this failure and every further test."""
    (found,) = marker.instances(report.instance)
    likely = [m for m in marker.contest.mistakes if fits(marker, m, report)]
    vary, rng = marker.contest.layout.vary, Random(0)
    for mistake in likely:
        hands = test_hands(marker, mistake, (m for m in likely if m.name != mistake.name), found)
        if hands and all(fits(marker, mistake, marker.run((vary(h, rng),))) for h in hands):
            return (
                f"It answers like a program that {mistake.name}:\n"
                f"that guess held on {len(hands)} more inputs, chosen to test it. "
                f'See lesson {mistake.lesson}, "{mistake.section}".'
            )
    return ""
