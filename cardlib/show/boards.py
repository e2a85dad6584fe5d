"""The two kinds of widget: a board to play on, and a film to step through.

Each owns its state, and draws it with a pure function.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import ipywidgets as ui
from traitlets import link

from cardlib._engine.catalogue import AnyPuzzle
from cardlib._engine.drawing.shapes import Drawing
from cardlib._engine.widgets.hand_field import button, on_change
from cardlib._engine.widgets.panel import Panel
from cardlib.problem import Instance

State = Any  # immutable: whatever the view needs


class Board(Panel):
    """A game. `start(hand)` gives a state, `view(state)` draws it, `act(state, key)` moves on.

    The key is that of the part clicked, or of a button: `buttons` has each key's label, or is a
    list of keys that are their own labels. With no `act`, the board is simply
    a picture of whichever hand is chosen.
    """

    def __init__(
        self,
        problem: AnyPuzzle,
        hand: Any,
        start: Callable[[Instance], State],
        view: Callable[[State], Drawing],
        act: Callable[[State, str], State] | None = None,
        buttons: Sequence[str] | Mapping[str, str] = (),
        max_size: int | None = None,
    ) -> None:
        self.start, self.view, self.act = start, view, act
        self.states: list[State] = []
        self.undo = button("Undo", lambda: self.go(self.states[:-1] or self.states))
        self.restart = button("Start again", lambda: self.go(self.states[:1]))
        labels = buttons if isinstance(buttons, Mapping) else {name: name for name in buttons}
        self.buttons = {key: button(text, partial(self.click, key)) for key, text in labels.items()}
        controls = [*self.buttons.values(), self.undo, self.restart]
        super().__init__(problem, hand, controls if act else [], max_size)

    def go(self, states: list[State]) -> None:
        self.canvas.show(self.view(states[-1]))
        self.states = states
        self.undo.disabled = self.restart.disabled = len(states) == 1

    def begin(self, hand: Instance) -> None:
        self.go([self.start(hand)])

    def click(self, key: str) -> None:
        if self.act and (state := self.act(self.states[-1], key)) != self.states[-1]:
            self.go([*self.states, state])


class Stepper(Panel):
    """A film. `frames(hand)` gives the states in order, and `view(state)` draws one.

    The hand given opens on the frame numbered `first`, and any other on frame 0. A negative
    `first` counts from the end, for every hand. A clicked key is a frame's number.
    """

    def __init__(
        self,
        problem: AnyPuzzle,
        hand: Any,
        frames: Callable[[Instance], Sequence[State]],
        view: Callable[[State], Drawing],
        first: int = 0,
        max_size: int | None = None,
        menus: Sequence[Any] = (),
    ) -> None:
        self.frames, self.view, self.first = frames, view, first
        self.film: Sequence[State] = ()
        self.opening: list[Instance] = []  # the hand given, once it has been read
        self.slider = ui.IntSlider(readout=False, layout={"flex": "1 1 80px", "max_width": "170px"})
        self.player = ui.Play(interval=800, show_repeat=False, layout={"width": "80px"})
        link((self.slider, "max"), (self.player, "max"))
        link((self.slider, "value"), (self.player, "value"))
        self.back = button("◂ Back", lambda: self.move(-1))
        self.next = button("Next ▸", lambda: self.move(+1))
        controls = [*menus, self.back, self.next, on_change(self.slider, self.draw), self.player]
        super().__init__(problem, hand, controls, max_size)
        for menu in menus:
            on_change(menu, lambda: self.field.offer(lambda: self.field.hand))

    def begin(self, hand: Instance) -> None:
        film, self.film = self.frames(hand), ()  # draw nothing while the slider is reset
        self.player.playing = False
        self.slider.max = len(film) - 1
        self.opening = self.opening or [hand]
        first = self.first if self.first < 0 or [hand] == self.opening else 0
        self.slider.value = len(film) + first if first < 0 else first
        self.film = film
        self.draw()

    def move(self, by: int) -> None:
        """Step through the film, stopping at its ends."""
        self.slider.value += by  # the slider keeps itself in range

    def click(self, key: str) -> None:
        self.slider.value = int(key)

    def draw(self) -> None:
        if self.film:
            self.canvas.show(self.view(self.film[self.slider.value]))
            self.back.disabled = self.slider.value == 0
            self.next.disabled = self.slider.value == self.slider.max
