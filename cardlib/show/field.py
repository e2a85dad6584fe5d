"""The controls that change a widget's hand: type it, deal it from a seed, or click its cards."""

import warnings
from collections.abc import Callable
from random import Random
from typing import Any

import ipywidgets as ui

from cardlib.problem import Instance, Problem
from cardlib.reading import InputError, InputNotice
from cardlib.show.canvas import Canvas
from cardlib.show.pickers import PICKERS

__all__: list[str] = []

LONGEST_TEXT = 2000


def button(text: str, press: Callable[[], None], tooltip: str = "") -> Any:
    """A button that calls a function."""
    made = ui.Button(description=text, tooltip=tooltip or text)
    made.on_click(lambda _: press())
    return made


def on_change(control: Any, changed: Callable[[], None]) -> Any:
    """The control, which from now on calls a function when its value changes."""
    control.observe(lambda _: changed(), "value")
    return control


class HandField(ui.VBox):  # type: ignore[misc]
    """Hands each good hand to `use`. A bad one, or one that `use` refuses, gets a message."""

    def __init__(
        self, problem: Problem, hand: Any, use: Callable[[Instance], None], max_size: int
    ) -> None:
        self.problem, self.use, self.max_size = problem, use, max_size
        self.hand: Instance = None
        self.waiting: str | None = None
        wide = {"flex": "1 1 240px", "max_width": "430px"}
        self.text = ui.Text(description="Hand", continuous_update=False, layout=wide)
        narrow = {"width": "125px"}
        self.size = ui.BoundedIntText(1, min=1, max=max_size, description="size", layout=narrow)
        self.seed = ui.IntText(1, description="seed", layout=narrow)
        self.picking = ui.ToggleButton(description="Pick cards")
        self.message = ui.Label(layout={"display": "none"}).add_class("cardlib-message")
        self.picker = Canvas(self.pick)
        self.picker.layout.display = "none"
        deal = button("Deal", self.deal, "Deal from this seed. Press again for the next seed.")
        controls = [self.text.add_class("cardlib-field"), self.size, self.seed, deal]
        controls += [self.picking] if problem.name in PICKERS else []
        super().__init__([ui.HBox(controls), self.message, self.picker])
        self.take(hand)
        on_change(self.text, self.typed)
        on_change(self.picking, self.show_picker)

    def take(self, typed: Any) -> None:
        """Make this the hand, or raise InputError and leave everything as it was."""
        if isinstance(typed, str) and len(typed) > LONGEST_TEXT:
            raise InputError(f"too long for a widget: the limit is {LONGEST_TEXT:,} characters")
        hand = self.problem.read(typed)
        if (size := self.problem.size(hand)) > self.max_size:
            raise InputError(f"this widget takes hands up to size {self.max_size}, not {size}")
        self.use(hand)
        self.hand, self.waiting = hand, None
        self.text.value, self.size.value = self.problem.write(hand), size
        self.show_picker()

    def offer(self, typed: Any) -> None:
        """Take the hand if it is good, and say what was wrong or odd about it."""
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", InputNotice)
            try:
                self.take(typed)
                self.say("; ".join(str(w.message) for w in caught if w.category is InputNotice))
            except InputError as error:
                self.say(f"{str(error).removeprefix('line 1: ')}. The last good hand is kept.")

    def say(self, message: str) -> None:
        # A label is plain text, except that Lab typesets anything between dollar signs.
        self.message.value = message.replace("$", "\uff04").replace("\\", "\uff3c")
        self.message.layout.display = None if message else "none"

    def typed(self) -> None:
        if self.text.value == self.problem.write(self.hand):
            self.say("")
        else:
            self.offer(self.text.value)

    def deal(self) -> None:
        """Deal from the seed shown. If that hand is already on the table, move to the next seed."""
        dealer = self.problem.dealer
        size = min(self.size.value, self.max_size)
        if dealer(size, Random(self.seed.value)) == self.hand:
            self.seed.value += 1
        self.offer(dealer(size, Random(self.seed.value)))

    def show_picker(self) -> None:
        self.picker.layout.display = None if self.picking.value else "none"
        if self.picking.value:
            drawing, self.choices = PICKERS[self.problem.name](self.hand, self.waiting)
            self.picker.show(drawing)

    def pick(self, key: str) -> None:
        if key in self.choices:
            self.offer(self.choices[key])
        else:
            self.waiting = key
            self.show_picker()
