"""Call a learner's function within its time, and turn whatever goes wrong into a failure."""

import inspect
import sys
from collections import deque
from collections.abc import Callable, Sequence
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

from cardlib._engine.input.errors import InputError
from cardlib._engine.report import (
    ERRATIC,
    ERROR,
    NOT_YET,
    UNANSWERED,
    WRONG_TYPE,
    Failure,
    inconclusive,
    not_yet,
)
from cardlib._engine.running.console import AskedForInput
from cardlib._engine.running.stubs import may_be_stub, met_a_gap
from cardlib._engine.running.threads import Stuck
from cardlib._engine.running.watchdog import Call, OutOfTime, Watchdog
from cardlib._engine.wording import Function, brief, call_text, count, error_text, message

# Each of these takes what a function returned, or raises TypeError with what was wanted.


def an_integer(value: Any) -> int:
    """Python's or NumPy's, as an int."""
    if type(value) is not int and (isinstance(value, bool) or not isinstance(value, Integral)):
        raise TypeError("an int")
    return int(value)


def a_number(value: Any) -> Any:
    """Anything that can be compared as a number."""
    if type(value) is int:
        return value
    value = float(value) if isinstance(value, Decimal) else value
    if isinstance(value, bool) or not isinstance(value, Real) or value != value:
        raise TypeError("a number")
    return value.item() if hasattr(value, "item") else value


def a_truth(value: Any) -> bool:
    """True or False: Python's or NumPy's, or as 1 or 0."""
    if getattr(value, "ndim", 0) or value not in (True, False):
        raise TypeError("True or False")
    return bool(value)


def a_plan(value: Any) -> list[Any]:
    """A list of moves."""
    if not isinstance(value, list | tuple):
        raise TypeError("a list of moves")
    return list(value)


def a_measure(value: Any) -> int:
    """A number that cannot fall for ever."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 0:
        raise TypeError("a whole number from 0 up")
    return int(value)


SECONDS = 10.0  # of work, for a function in one check
ONE_CALL = 0.2  # the share of those that one call may take
FREE = 0.001  # seconds of each call that do not count: it is we who make so many
ASKED_TWICE = 300  # first calls of a function whose answers a search must be able to rely on
RANDOM = "Does it choose at random, or keep something between calls?"


def needs_main_thread(error: BaseException) -> bool:
    """Is it a signal's handler or a database's connection, which belong to the caller's thread?"""
    return any(words in message(error) for words in ("main thread", "same thread"))


class Unfinished(Exception):
    """A learner's last call gave no answer, for want of time or of room on the stack."""

    def __init__(self, learner: "Learner", cause: BaseException) -> None:
        self.learner, self.cause = learner, cause


class Spent(Exception):
    """No call was too long, but together they have had all their time."""


class WrongType(Exception):
    """Holds the value that was returned, and what was wanted."""


class Learner:
    """A learner's function, and the time that it has had."""

    def __init__(
        self, function: Function, seconds: float, watchdog: Watchdog | None = None
    ) -> None:
        if not hasattr(seconds, "__float__") or not seconds > 0:
            raise InputError(f"seconds must be a number above 0, not {brief(seconds)}")
        self.function, self.seconds = function, seconds
        self.watchdog, self.limit = watchdog or Watchdog(), seconds * ONE_CALL
        self.left, self.to_repeat = seconds, ASKED_TWICE
        self.recent = deque[float](maxlen=50)  # how long the last calls took
        self.last, self.calling = Call(), False
        self.arguments: Callable[[], Sequence[Any]] = tuple  # of that call

    def last_call(self) -> str:
        """The call that it is in, or has just left, as the learner could type it."""
        return call_text(self.function, self.arguments())

    def file(self) -> str | None:
        """The file or cell in which it is written."""
        code = getattr(inspect.unwrap(self.function), "__code__", None)
        return code and code.co_filename

    def takes(self, arguments: Sequence[Any]) -> bool:
        """Can it be called with so many arguments, as far as we can tell?"""
        try:
            inspect.signature(self.function, follow_wrapped=False).bind(*arguments)
        except (TypeError, ValueError) as error:
            return isinstance(error, ValueError)
        return True

    def attempt(self, arguments: Sequence[Any], returned: Function) -> Any:
        """The call itself. A lazy result does its work as it is read, so that belongs here too."""
        value = self.function(*arguments)
        if value is ... or (value is None and not self.recent and may_be_stub(self.function)):
            raise NotImplementedError
        if hasattr(value, "__next__"):
            value = [item for item, _ in zip(value, range(10**6))]
        try:
            return returned(value)
        except TypeError as wanted:
            raise WrongType(value, wanted) from None

    def call(self, arguments: Callable[[], Sequence[Any]], returned: Function) -> Any:
        """Its value on fresh arguments, through `returned`; or Failure, Unfinished or Spent."""
        if self.left < 0:
            raise Spent
        self.last, self.arguments, self.calling = Call(self.limit), arguments, True
        try:
            value = self.watchdog.run(self.last, self.attempt, arguments(), returned)
        except (Exception, SystemExit, AskedForInput, OutOfTime) as error:
            raise self.fault(error) from None
        finally:
            self.calling = isinstance(sys.exception(), Stuck)
            self.left = min(self.seconds, self.left + FREE) - self.last.work
        self.recent.append(self.last.took)
        return value

    def ask(self, returned: Function, *arguments: Any) -> Any:
        """Its value on arguments that cannot be changed. It must give the same one every time."""
        value = self.call(lambda: arguments, returned)
        self.to_repeat -= 1
        if self.to_repeat >= 0 and (again := self.call(lambda: arguments, returned)) != value:
            twice = f"{self.last_call()} returned {brief(value)}, and then {brief(again)}."
            raise not_yet(ERRATIC, f"{twice}\n{RANDOM}", final=True)
        return value

    def fault(self, error: BaseException) -> Exception:
        """What an exception from the last call means."""
        if isinstance(error, OutOfTime | RecursionError):
            return Unfinished(self, error)
        call = self.last_call()
        if isinstance(error, WrongType):
            value, wanted = error.args
            kind = f"Its type is {type(value).__name__}."
            hint = "Is a `return` missing?" if value is None else kind
            reason = f"{call} returned {brief(value)}, not {wanted}.\n{hint}"
            return not_yet(WRONG_TYPE, reason, got=value)
        if isinstance(error, NotImplementedError) or met_a_gap(error):
            return Failure(UNANSWERED, NOT_YET.text, final=True)
        if needs_main_thread(error):
            why = f"{call} raised {error_text(error, self.file())}"
            return inconclusive(why, "A check calls your function in a thread of its own.")
        if isinstance(error, TypeError) and not self.takes(self.arguments()):
            text = (
                f"does not fit its `def`.\nIt must take {count(len(self.arguments()), 'argument')}."
            )
        elif isinstance(error, AskedForInput):
            text = "tried to read typed input.\nAll that it needs is in its arguments."
        elif isinstance(error, SystemExit):
            text = "called exit().\nA function gives its answer with `return`."
        else:
            text = f"raised {error_text(error, self.file())}"
        return not_yet(ERROR, f"{call} {text}", got=error)
