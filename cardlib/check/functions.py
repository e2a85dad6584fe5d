"""Check a learner's function."""

import inspect
from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from types import ModuleType
from typing import Any

from cardlib.cards import DECK, RANKS
from cardlib.check.calls import Function, brief, call, call_text, is_stub, quietly
from cardlib.check.cases import Schedule
from cardlib.check.hunt import Hunt
from cardlib.check.report import (
    INTERRUPTED,
    NOT_YET,
    PASSED,
    UNANSWERED,
    WRONG_ANSWER,
    Failure,
    Report,
    witness,
)
from cardlib.problem import Instance, Problem, an_integer
from cardlib.problems import find
from cardlib.reading import InputError, whole
from cardlib.result import Row, count

__all__: list[str] = []

MOST_SMALL, PER_SIZE = 4000, 40


def check(problem: str | ModuleType, function: Function, *, max_size: int | None = None) -> Report:
    """Look for a small input on which the function is wrong, among sizes up to max_size."""
    puzzle = find(problem)
    if max_size is not None and whole(max_size) < 1:
        raise InputError(f"max_size must be at least 1, not {max_size}")
    if is_stub(function):
        return NOT_YET
    largest = min(puzzle.contest_size, max_size or puzzle.contest_size)
    schedule = Schedule(puzzle, largest, MOST_SMALL, PER_SIZE)

    def trial(instance: Instance) -> None:
        got = call(function, lambda: puzzle.arguments(instance), puzzle.returned)
        if got not in (right := puzzle.right_answers(instance)):
            raise wrong(function, puzzle.arguments(instance), right[0], got)

    hunt = Hunt(trial, puzzle.size, puzzle.simpler)
    with quietly():
        report = hunt.run(schedule)
        if report is None:
            return Report(PASSED, schedule.passed(hunt.passed), tried=hunt.passed)
        if report.verdict == UNANSWERED:
            return NOT_YET
        if report.verdict == INTERRUPTED:
            return interrupted(puzzle, function, report)
        again = hunt.attempt(report.instance)
    if again and again.text == report.text:
        note = schedule.how_small(report.instance, hunt.first, hunt.minimal)
    else:
        note = "A second call went differently. Does it keep something between calls?"
    return replace(
        report,
        text=f"{report.text}\n{note}".strip(),
        expected=puzzle.right_answers(report.instance)[0],
        cards=evidence(puzzle, report),
    )


def wrong(function: Function, arguments: Sequence[Any], expected: Any, got: Any) -> Failure:
    """The failure of a call that returned the wrong value."""
    text = (
        f"Not yet: {call_text(function, arguments)} returned {brief(got)}, "
        f"but the answer is {brief(expected)}."
    )
    return Failure(WRONG_ANSWER, text, expected=expected, got=got)


def interrupted(problem: Problem, function: Function, report: Report) -> Report:
    """Where the function was stopped, and how to go on if it is only slow."""
    size = problem.size(report.instance)
    text = f"Interrupted in {call_text(function, problem.arguments(report.instance))}.\n"
    if size == 1:
        text += "That input is tiny. Is there an endless loop?"
    else:
        text += (
            f"It passed {count(report.tried - 1, 'case')}, and had reached size {size:,}.\n"
            "Is there an endless loop? If it is only slow, "
            f"add max_size={size - 1 if size < 30 else size // 10} or less to the check."
        )
    return replace(report, text=text, cards=problem.rows(report.instance))


def evidence(problem: Problem, report: Report) -> list[Row]:
    """The input; and after a wrong answer, the optimal witness too."""
    given = problem.rows(report.instance)
    if report.verdict != WRONG_ANSWER:
        return given
    if problem.answer_cards:
        answers = {"yours": report.got, "best": report.expected}
        return given + [(label, problem.answer_cards(run)) for label, run in answers.items()]
    return witness(problem, report.instance)


def check_against(
    reference: Function, function: Function, cases: Iterable[Sequence[Any]]
) -> Report:
    """Compare a function with a reference on each tuple of arguments, in the order given."""
    if is_stub(function):
        return NOT_YET

    def trial(case: Sequence[Any]) -> None:
        if not isinstance(case, tuple):
            raise InputError(f"each case must be a tuple of arguments, not {brief(case)}")
        expected = reference(*deepcopy(case))
        got = call(function, lambda: deepcopy(case), lambda value: like(expected, value))
        if got != plain(expected):
            raise wrong(function, case, expected, got)

    hunt = Hunt(trial)
    with quietly():
        report = hunt.run(cases)
    if report is None:
        if not hunt.passed:
            raise InputError("there are no cases to try")
        text = f"Passed {count(hunt.passed, 'case')}. That is a test, not a proof."
        return Report(PASSED, text, tried=hunt.passed)
    if report.verdict == UNANSWERED:
        return NOT_YET
    text = report.text
    if report.verdict == INTERRUPTED:
        text = f"Interrupted in {call_text(function, report.instance)}. Is there an endless loop?"
    if hunt.passed:
        text += f"\nIt passed {count(hunt.passed, 'case')} before this one."
    named: Iterable[Row] = []
    with suppress(ValueError):  # some built-in functions name no parameters
        named = zip(inspect.signature(reference).parameters, report.instance)
    return replace(report, text=text, cards=[row for row in named if is_cards(row[1])])


def plain(value: Any) -> Any:
    """A NumPy number or array as the Python value; anything else as it is."""
    return value.tolist() if hasattr(value, "tolist") else value


def like(expected: Any, value: Any) -> Any:
    """The value, as the type of the expected one. A list will do for a tuple, and the reverse."""
    expected, value = plain(expected), plain(value)
    kind = type(expected)
    if kind is int:
        return an_integer(value)
    if kind in (list, tuple) and isinstance(value, list | tuple):
        return kind(value)
    if kind is bool and not isinstance(value, bool):
        raise TypeError("True or False")
    if value is None and expected is not None:
        raise TypeError(f"a {kind.__name__}")
    return value


def is_cards(value: Any) -> bool:
    """Can the value be drawn as a row of cards?"""
    if isinstance(value, str):
        return bool(value) and set(value) <= set(RANKS + "BR")
    return isinstance(value, list | tuple) and all(type(v) is int or v in DECK for v in value)
