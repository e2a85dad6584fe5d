"""Check a learner's function."""

import inspect
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from typing import Any

from cardlib._engine.catalogue import Puzzle, judge_of
from cardlib._engine.checking.cases import Effort, Schedule
from cardlib._engine.checking.exam import Exam, schedule_for
from cardlib._engine.checking.optima import TooBig, equal
from cardlib._engine.checking.plans import with_line
from cardlib._engine.checking.reference import Truth, root_of
from cardlib._engine.input.errors import InputError
from cardlib._engine.puzzles.puzzle import Judge, Marking, an_integer
from cardlib._engine.report import NOT_YET, WRONG_ANSWER, Failure, Report, witness
from cardlib._engine.rows import Row
from cardlib._engine.running.describe import Function, brief, call_text
from cardlib._engine.running.learner import SECONDS, Learner, a_number
from cardlib._engine.running.stubs import is_stub
from cardlib.cards import DECK, RANKS
from cardlib.problem import Instance, fresh

EFFORT = Effort(small=4000, random=40, planted=5000)
VETTING, SOLVING = 20_000, 10  # steps: for rung 0 at each size, and for one call of a fast solver


def marking_of(judge: Judge) -> Marking:
    """How a solver is called: as its puzzle says, or else on the instance, for a number."""
    return judge.marking or Marking(lambda instance: (fresh(instance),), a_number)


def check(
    problem: Puzzle, function: Function, *, max_size: int | None = None, seconds: float = SECONDS
) -> Report:
    """Look for a small input on which the function is wrong, among sizes up to max_size."""
    judge = judge_of(problem)
    exam = Exam(Learner(function, seconds), judge)
    schedule = schedule_for(judge, max_size, EFFORT, exam.meter)
    if is_stub(function):
        return NOT_YET
    marking, truth = marking_of(judge), Truth(judge, exam.meter)
    searched = Counter[int]()  # the steps that rung 0 has had, by size

    def right_answers(instance: Instance) -> Sequence[Any]:
        """A fast solver takes over at each size, once it has agreed with rung 0 for a while."""
        if not judge.hands and (not judge.problem.solve or searched[schedule.size] < VETTING):
            before = exam.meter.steps
            try:
                return [truth.answer(instance)]
            except TooBig:
                if not judge.problem.solve or not schedule.tried:
                    raise
                searched.update(dict.fromkeys(range(schedule.size, 1000), VETTING))
            finally:
                searched[schedule.size] += exam.meter.steps - before
        exam.meter.steps += SOLVING
        return judge.right_answers(instance)

    def trial(instance: Instance) -> None:
        right = right_answers(instance)
        try:
            got = exam.learner.call(lambda: marking.arguments(instance), marking.returned)
            if got not in right and not equal(got, right[0]):
                raise wrong(function, marking.arguments(instance), right[0], got)
        except Failure as failure:
            failure.report = replace(failure.report, expected=right[0])
            raise

    with exam.sitting():
        report = exam.hunt(trial, schedule) or exam.passed(schedule)
    if report.verdict != WRONG_ANSWER:
        return report
    if judge.hands:
        return replace(report, cards=evidence(judge, marking, report))
    plain = truth.tree(judge.problem.ladder[0])
    with suppress(TooBig):
        exam.meter.next_case()
        return with_line(
            report, judge, plain.rung, plain.best_line(root_of(plain, report.instance))
        )
    return report


def wrong(function: Function, arguments: Sequence[Any], expected: Any, got: Any) -> Failure:
    """The failure of a call that returned the wrong value."""
    text = (
        f"Not yet: {call_text(function, arguments)} returned {brief(got)}, "
        f"but the answer is {brief(expected)}."
    )
    return Failure(WRONG_ANSWER, text, expected=expected, got=got)


def evidence(judge: Judge, marking: Marking, report: Report) -> list[Row]:
    """The input, and the optimal witness."""
    if not marking.answer_cards:
        return witness(judge, report.instance)
    answers = {"yours": report.got, "best": report.expected}
    return [*report.cards, *((label, marking.answer_cards(run)) for label, run in answers.items())]


def check_against(
    reference: Function,
    function: Function,
    cases: Iterable[Sequence[Any]],
    *,
    seconds: float = SECONDS,
) -> Report:
    """Compare a function with a reference on each tuple of arguments, in the order given."""
    exam, schedule = Exam(Learner(function, seconds)), Schedule(cases)
    if is_stub(function):
        return NOT_YET

    def trial(case: Sequence[Any]) -> None:
        if not isinstance(case, tuple):
            raise InputError(f"each case must be a tuple of arguments, not {brief(case)}")
        expected = reference(*deepcopy(case))
        got = exam.learner.call(lambda: deepcopy(case), lambda value: like(expected, value))
        if got != plain(expected):
            raise wrong(function, case, expected, got)

    with exam.sitting():
        report = exam.hunt(trial, schedule)
    if report is None:
        if not schedule.tried:
            raise InputError("there are no cases to try")
        return exam.passed(schedule)
    named: Iterable[Row] = []
    with suppress(ValueError):  # some built-in functions name no parameters
        named = zip(inspect.signature(reference).parameters, report.instance or ())
    return replace(report, cards=[row for row in named if is_cards(row[1])])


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
