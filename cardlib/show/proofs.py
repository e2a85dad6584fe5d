"""Proofs made of given lines: put them in order, or find the one that is false.

The ordering follows Proof Blocks (Poulsen, Viswanathan, Herman and West, arXiv 2106.11032). Here a
false line is also run, to find a hand that refutes it.
"""

from collections.abc import Callable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from cardlib._engine.catalogue import AnyPuzzle, puzzle_of
from cardlib._engine.checking.cases import Cases, Effort
from cardlib._engine.drawing.results import plans_view
from cardlib._engine.drawing.shapes import Drawing, beside, stack, tile, words
from cardlib._engine.drawing.style import (
    GREEN,
    GREY,
    INK,
    LIGHT,
    PALE_GREEN,
    PALE_ORANGE,
    PAPER,
    WIDTH,
)
from cardlib._engine.input.errors import InputError
from cardlib._engine.widgets.quiz import Quiz, prose
from cardlib._engine.wording import count
from cardlib.problem import Instance

LARGEST, MOST_HANDS = 4, 400  # on which a line is run
EFFORT = Effort(listed=200, deals=60, planted=0)
DONE: dict[str, Any] = {"fill": PALE_GREEN, "stroke": GREEN}
FAULTY: dict[str, Any] = {"fill": PALE_ORANGE, "stroke": INK, "weight": 3}
ROOM = WIDTH - 80  # for a line, between its number and its arrow


class Line(NamedTuple):
    """One line of a proof."""

    text: str
    after: Sequence[str] = ()  # the names of the lines that it uses
    fails: Callable[[Instance], object] | None = None  # on a hand: a sentence on how, or nothing
    why: str = ""  # it is true, or false


class Verdict(NamedTuple):
    """What came of running a line."""

    text: str
    false: bool = False
    cards: Drawing | None = None

    def html(self) -> str:
        return prose(self.text) + (f"<br>{self.cards.html(repr(self.cards))}" if self.cards else "")


def run(line: Line, problem: AnyPuzzle) -> Verdict:
    """Look for a small hand on which the line is false."""
    puzzle, tried = puzzle_of(problem), 0
    if not line.fails:
        return Verdict(line.why)
    for hand in islice(Cases(puzzle, EFFORT, LARGEST), MOST_HANDS):
        if how := line.fails(hand):
            cards = puzzle.rows(hand)
            told = how if isinstance(how, str) else ""
            text = f"Take the hand {puzzle.write(hand)}. {told} {line.why}"
            return Verdict(" ".join(text.split()), True, plans_view(cards, []) if cards else None)
        tried += 1
    return Verdict(f"{line.why} It also held on all {count(tried, 'hand')} that we tried.".strip())


def news(headline: str, verdict: Verdict | None = None) -> Drawing:
    """A headline, and the reason with its hand."""
    cards = verdict.cards if verdict and verdict.cards else Drawing(0, 0)
    width = WIDTH - cards.width - 20
    reason = words(verdict.text.replace("`", "") if verdict else "", 16, width=width)
    return beside([stack([words(headline, 17, bold=True, width=width), reason], 2), cards], 20)


def numbered(number: int | None, part: Drawing, key: str) -> Drawing:
    """A line that can be clicked, with its number on the left."""
    line = Drawing(WIDTH, part.height).place(part, 34, key=key)
    return line.text(26, part.height / 2, f"{number}.", 16, GREY, "end") if number else line


class Ordering(Quiz):
    """Lines to choose from and put in order. Any order is right in which each follows its needs."""

    def __init__(self, problem: AnyPuzzle, claim: str, lines: Mapping[str, Line]) -> None:
        self.lines = lines
        self.verdicts = {name: run(line, problem) for name, line in lines.items()}
        true = {name: line.after for name, line in lines.items() if not self.verdicts[name].false}
        if unknown := [need for needs in true.values() for need in needs if need not in true]:
            raise InputError(f"a line uses {unknown[0]!r}, which is missing or false")
        try:
            self.proof = list(TopologicalSorter(true).static_order())
        except CycleError:
            raise InputError("the lines use one another in a circle") from None
        shuffles = (Random(seed).sample(list(lines), len(lines)) for seed in range(1, 50))
        jumbled = (s for s in shuffles if self.too_early([n for n in s if n in true]))
        self.pool = next(jumbled, [*lines])
        self.placed: list[str] = []
        question = f"<b>Put the proof in order.</b> {prose(claim)}"
        if spare := len(lines) - len(true):
            which = "the one that is" if spare == 1 else f"the {spare} that are"
            question += f" Leave out {which} false."
        super().__init__(question)
        self.draw()

    def too_early(self, order: Sequence[str]) -> str | None:
        """The first line that uses one that has not come yet."""
        early = (n for i, n in enumerate(order) if not {*self.lines[n].after} <= {*order[:i]})
        return next(early, None)

    def judged(self) -> tuple[Drawing, str | None, bool]:
        """What to say of the lines placed, which is at fault, and whether they are a proof."""
        if name := next((name for name in self.placed if self.verdicts[name].false), None):
            text = f"Line {self.placed.index(name) + 1} is false."
            return news(text, self.verdicts[name]), name, False
        if name := self.too_early(self.placed):
            text = "is true, but it uses something that has not been said yet."
            return news(f"Line {self.placed.index(name) + 1} {text}"), name, False
        if missing := len(self.proof) - len(self.placed):
            text = f"Nothing is wrong so far, but it needs {count(missing, 'more line')}."
            return news(text), None, False
        return news("That is a proof: each line uses only lines above it."), None, True

    def click(self, key: str) -> None:
        action, _, name = key.partition(" ")
        if action == "add":
            self.placed.append(name)
        elif action == "drop":
            self.placed.remove(name)
        elif action == "raise":
            place = self.placed.index(name)
            self.placed.insert(place - 1, self.placed.pop(place))
        self.draw(checked=action == "check")

    def reveal(self) -> None:
        right = [name for name in self.placed if name in self.proof]
        if right != self.placed or self.too_early(right):
            self.placed = []
        self.placed += [name for name in self.proof if name not in self.placed][:1]
        self.draw(checked=len(self.placed) == len(self.proof))

    def draw(self, checked: bool = False) -> None:
        told, fault, done = self.judged() if checked else (Drawing(0, 0), None, False)
        self.set_answered(done)
        parts = [words("Your proof (choose a line to take it back):", 15, GREY)]
        for i, name in enumerate(self.placed):
            pen = FAULTY if name == fault else {"fill": PAPER, "stroke": INK}
            part = tile(self.lines[name].text, ROOM, **(DONE if done else pen))
            line = numbered(i + 1, part, f"drop {name}")
            if i:
                line.place(tile("up", fill=PAPER, stroke=LIGHT), ROOM + 36, key=f"raise {name}")
            parts.append(line)
        if spare := [name for name in self.pool if name not in self.placed]:
            how = "click, or use the arrow keys and Enter"
            parts.append(words(f"Lines to choose from ({how}):", 15, GREY))
            parts += [numbered(None, tile(self.lines[n].text, ROOM), f"add {n}") for n in spare]
        check = tile("Check my proof", **DONE)
        self.canvas.show(stack([*parts, numbered(None, check, "check"), told], 4))

    def on_paper(self) -> tuple[str, str]:
        def items(names: Sequence[str]) -> str:
            return "".join(f"<li>{prose(self.lines[name].text)}</li>" for name in names)

        false = "".join(
            f"<p><b>False:</b> “{prose(self.lines[name].text)}” {verdict.html()}</p>"
            for name, verdict in self.verdicts.items()
            if verdict.false
        )
        answer = f"<p>One right order:</p><ol>{items(self.proof)}</ol>{false}"
        return f"<ul>{items(self.pool)}</ul>", answer


class Hole(Quiz):
    """The lines of an argument for something false. Which is the first that fails?"""

    def __init__(self, problem: AnyPuzzle, claim: str, lines: Sequence[Line]) -> None:
        self.lines, self.verdicts = lines, [run(line, problem) for line in lines]
        if not any(verdict.false for verdict in self.verdicts):
            raise InputError("no line is refuted by any small hand, so there is no hole to find")
        self.hole = [verdict.false for verdict in self.verdicts].index(True)
        super().__init__(f"<b>Find the hole.</b> {prose(claim)} Which is the first false line?")
        self.click("")

    def reveal(self) -> None:
        self.click(str(self.hole))

    def click(self, key: str) -> None:
        self.set_answered(key == str(self.hole))
        parts = []
        for i, line in enumerate(self.lines):
            picked = DONE | {"weight": 3} if i == self.hole else FAULTY
            pen = picked if key == str(i) else {}
            parts.append(numbered(i + 1, tile(line.text, ROOM, **pen), str(i)))
        if key:
            i, verdict = int(key), self.verdicts[int(key)]
            kind = "is the hole" if i == self.hole else "is false, but an earlier one fails first"
            parts.append(news(f"Line {i + 1} {kind if verdict.false else 'is true'}.", verdict))
        self.canvas.show(stack(parts, 4))

    def on_paper(self) -> tuple[str, str]:
        items = "".join(f"<li>{prose(line.text)}</li>" for line in self.lines)
        answer = f"<p><b>Line {self.hole + 1}.</b> {self.verdicts[self.hole].html()}</p>"
        return f"<ol>{items}</ol>", answer


def order_proof(problem: AnyPuzzle, claim: str, lines: Mapping[str, Line]) -> Ordering:
    """A proof to put in order. A line that its `fails` refutes on a small hand must be left out."""
    return Ordering(problem, claim, lines)


def find_hole(problem: AnyPuzzle, claim: str, lines: Sequence[Line]) -> Hole:
    """A false argument, in which to find the first line that its `fails` refutes."""
    return Hole(problem, claim, lines)
