"""Why a program fails: for a reason that no input brings about, or by a known mistake."""

import re
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from itertools import chain, groupby, islice
from pathlib import Path
from random import Random

from cardlib._engine.checking.cases import Cases, Effort
from cardlib._engine.input.errors import InputError
from cardlib._engine.programs.inputs import Batch
from cardlib._engine.programs.marking import Marker, last_words
from cardlib._engine.programs.program import DATA, Program, existing, head
from cardlib._engine.programs.stopwatch import Late
from cardlib._engine.puzzles.contest import Mistake
from cardlib._engine.report import CRASH, MALFORMED, PASSED, TIME_OUT, WRONG_ANSWER, Report
from cardlib.problem import Instance

PROBE_SIZES = (1, 5, 2, 8, 11, 14, 17, 20)
SLOW_PROBES = 2  # after a time-out
FILE_NAME = rf"\w[\w-]*(?:{'|'.join(map(re.escape, DATA))})\b"
SCRIPT = r"[^-].*\.(py|sh|js|rb|jar|java|exe)"


def probes(marker: Marker) -> Iterator[Batch]:
    """Plain inputs of one case each, with different answers where such can be found."""
    layout, rng, answers = marker.contest.layout, Random(0), set()
    for size in PROBE_SIZES:
        drawn = filter(marker.contest.in_time, [marker.puzzle.deal(size, rng) for _ in range(10)])
        for batch in ((layout.plain(layout.vary(case, rng)),) for case in drawn):
            if (answer := marker.expected(batch)) not in answers:
                answers.add(answer)
                yield batch
                break


def whatever_the_input(marker: Marker, report: Report) -> bool:
    """Does every run break as this one did, or print the same? Try more inputs to find out."""

    def alike() -> bool:
        runs = marker.reports.values()
        broken = report.verdict in (CRASH, MALFORMED, TIME_OUT)
        same_break = broken and all(run.verdict == report.verdict for run in runs)
        return same_break or all(run.got == report.got for run in runs)

    for batch in list(probes(marker))[: SLOW_PROBES if report.verdict == TIME_OUT else None]:
        if not alike():
            return False
        marker.run(batch)
    return alike()


def other_files(program: Program, errors: str) -> list[str]:
    """The data files that it made, complained of or, if it said nothing, names in its code."""
    names = re.findall(FILE_NAME, " ".join([*program.made(), errors]))
    sources = [] if errors.strip() else program.copy.sources
    for source in sources:
        code = re.sub(r"(?m)^\s*(//|#(?!\s*define)).*", "", head(source).decode("latin-1"))
        names += re.findall(f"[\"'\0]({FILE_NAME})(?=[\"'\0])", code, re.ASCII)
    known = {*program.files, "System.in", "System.out", "a.out"}
    known |= {source.name for source in program.copy.sources}
    return [name for name in dict.fromkeys(names) if name not in known]


def options_for(names: list[str]) -> str:
    """The options that would give a program these files."""
    found: dict[str, str] = {}
    for name in names:
        side = "output" if re.search(r"out|ans", name) and not name.endswith(".in") else "input"
        found.setdefault(side, name)
    if (output := found.get("output", "")).endswith(".out"):
        found.setdefault("input", output.removesuffix("out") + "in")
    elif found.get("input", "").endswith(".in"):
        found.setdefault("output", found["input"].removesuffix("in") + "out")
    return " ".join(f"--{side}-file {name}" for side, name in sorted(found.items()))


def probable_cause(marker: Marker, report: Report) -> str:
    """The likeliest reason why every run fails."""
    program, errors = marker.program, marker.last.errors
    for word in program.command[1:]:
        if re.fullmatch(SCRIPT, word) and Path(word).name in errors and not any(existing(word)):
            near = get_close_matches(word, map(str, Path(word).parent.glob("*")), 1)
            return f"There is no file {word!r}." + "".join(f" Is it {n!r}?" for n in near)
    if names := other_files(program, errors):
        return f"Probably it uses the file {names[0]}. If so, add: {options_for(names)}"
    if report.verdict == CRASH and report.got.strip() and not errors.strip():
        return "It prints, and then reports a failure. Does `main` end with `return 0`?"
    if report.verdict == CRASH:
        cut = "" if program.copy.whole else " This folder was too large to copy whole."
        return f"Probably it cannot start, or does not read the judge's format.{cut}"
    if marker.last.late == Late.WAITING:
        return "Probably it sleeps, or waits for a key or for another program."
    if report.verdict == TIME_OUT:
        return "Probably it loops at the end of the input, or takes long to start."
    if marker.last.flooded:
        return "Probably it prints in a loop that does not stop at the end of the input."
    if not report.got.strip():
        return "It prints nothing. If it uses files, name them with --input-file and --output-file."
    if report.verdict == MALFORMED and len({run.got for run in marker.reports.values()}) > 1:
        return "Probably it prints more than the answers, such as a prompt, or lays them out wrong."
    return "It always prints the same. If it reads a file, name that with --input-file."


def explain(marker: Marker, report: Report) -> str:
    """The report's text, for a failure that does not depend on the input."""
    said = "" if report.verdict == CRASH else last_words(marker.last.errors)
    tried = f"No one input is the cause: it did much the same on all {len(marker.reports)} tried."
    return f"{report.text}{said}\n{tried}\n{probable_cause(marker, report)}"


# A known mistake is named only once more hands have borne the guess out.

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
