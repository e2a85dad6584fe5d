"""What describes a contest: its input and output, and the usual mistakes in programs for it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from cardlib._engine.input.errors import InputError
from cardlib.problem import Instance

if TYPE_CHECKING:
    from random import Random


Written = Any  # an instance, with a choice made wherever the format leaves one


def printed_integer(line: str) -> int:
    """The one integer on a line of a program's output."""
    if not re.fullmatch(r"[+-]?[0-9]{1,40}", line):
        raise InputError("expected one whole number")
    return int(line)


class Layout(NamedTuple):
    """What a format leaves free. By default an instance says it all, and is its own writing."""

    plain: Callable[[Written], Written] = lambda case: case  # with the same right answer
    plainly: str = "sorted"  # what `plain` does, as a phrase
    plainer: Callable[[Written], Iterable[Written]] = lambda case: ()  # small steps towards that
    vary: Callable[[Instance, "Random"], Written] = lambda instance, rng: instance
    varies: str = ""  # what `vary` does, as a sentence
    meaning: Callable[[Written], Instance] = lambda case: case
    like: Callable[[Written, Instance], Written] = lambda case, part: part  # keeps its choices
    write: Callable[[Sequence[Written]], str] | None = None  # in place of the contest's `format`


class Mistake(NamedTuple):
    """A way to be wrong, and where the course treats it."""

    name: str  # it completes "a program that ..."
    lesson: int
    section: str  # a heading in that lesson
    model: Callable[[Instance], Any]  # such a program's answer; None where they would differ
    hands: Callable[[], Iterable[Instance]] | None = None  # that show it, if no small ones do


@dataclass(frozen=True)
class Contest:
    """A judge's format. The defaults suit one case in an input, and one integer as its answer."""

    parse: Callable[[str | bytes], list[Instance]]
    format: Callable[[Sequence[Instance]], str]
    titles: Sequence[str] = ()  # the problem's other names: small letters and digits only
    options: Sequence[str] = ()  # of `cardlib solve`, which the solver takes by name
    printed: Callable[[Instance, Any], str] = lambda instance, answer: str(answer)
    read_line: Callable[[str], Any] = printed_integer  # of output; InputError if malformed
    fit_one_input: Callable[[Sequence[Instance]], bool] = lambda cases: len(cases) == 1
    in_time: Callable[[Instance], bool] = lambda instance: True  # for the intended solution?
    files: tuple[str, str] | tuple[None, None] = None, None  # that a program reads and writes
    layout: Layout = Layout()
    mistakes: Sequence[Mistake] = ()  # a name comes again if programs vary in detail

    def write(self, cases: Sequence[Written]) -> str:
        """The input that holds these cases."""
        return (self.layout.write or self.format)(cases)


def format_numbers(cases: Sequence[Sequence[int]], between: str = "\n") -> str:
    """The judge format 'n, then n numbers', which holds one case."""
    (row,) = cases
    return f"{len(row)}\n{between.join(map(str, row))}\n"
