"""Failures that no particular input brings about, and what is probably behind them."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from random import Random

from cardlib._engine.programs.inputs import Batch
from cardlib._engine.programs.marking import Marker, last_words
from cardlib._engine.programs.program import DATA, Program, existing, head
from cardlib._engine.report import CRASH, MALFORMED, TIME_OUT, Report

PROBE_SIZES = (1, 5, 2, 8, 11, 14, 17, 20)
SLOW_PROBES, SLOW_LIMIT = 2, 2.0  # after a time-out: how many, and the seconds for each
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

    slow = report.verdict == TIME_OUT
    for batch in list(probes(marker))[: SLOW_PROBES if slow else None]:
        if not alike():
            return False
        marker.run(batch, min(marker.seconds, SLOW_LIMIT) if slow else None)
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
    if report.verdict == TIME_OUT:
        return "Probably it waits for more input than there is, or loops at the end of it."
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
