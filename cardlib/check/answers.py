"""Mark a single answer, however the learner typed it."""

from collections.abc import Callable
from typing import Any

from cardlib._engine.describe import brief, one_line
from cardlib._engine.input.forms import WrongForm, formed, has_blank
from cardlib._engine.running.console import AskedForInput, shielded
from cardlib._engine.running.learner import SECONDS
from cardlib._engine.running.report import (
    ERROR,
    NOT_YET,
    PASSED,
    TIME_OUT,
    WRONG_ANSWER,
    WRONG_TYPE,
    Report,
)
from cardlib._engine.running.watchdog import OutOfTime, Watchdog


def check_answer(answer: Any, test: Callable[[Any], object], *, like: Any = None) -> Report:
    """Mark one answer by a test, without giving the right one away.

    If `like` is an example of the form asked for, the test gets the answer in that form.
    """
    if has_blank(answer):
        return NOT_YET
    try:
        with shielded(), Watchdog() as watchdog:
            right = watchdog.run(SECONDS, lambda: bool(test(formed(like, answer))))
    except WrongForm as error:
        form = "be one number" if type(like) is int else f"have the form {brief(like)}"
        text = f"Not yet: {brief(answer)} should {form}.\n{error}"
        return Report(WRONG_TYPE, text, got=answer, tried=1)
    except OutOfTime:
        text = f"Not yet: marking {brief(answer)} took over {SECONDS:g} s. Try a smaller answer."
        return Report(TIME_OUT, text, got=answer, tried=1)
    except (Exception, SystemExit, AskedForInput) as error:
        kind = "" if isinstance(error, ValueError) else f"{type(error).__name__}: "
        text = f"Not yet: {brief(answer)} will not do.\n{kind}{one_line(str(error))}"
        return Report(ERROR, text, got=answer, tried=1)
    if right:
        return Report(PASSED, f"Yes, {brief(answer)} is right.", got=answer, tried=1)
    text = f"Not yet: {brief(answer)} is not it. Have another look, or open the hint."
    return Report(WRONG_ANSWER, text, got=answer, tried=1)
