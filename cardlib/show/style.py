"""The colours and the width of the course's pictures."""

from cardlib._engine.drawing.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    LIGHT,
    ORANGE,
    PALE_BLUE,
    PALE_GREEN,
    PALE_GREY,
    PALE_ORANGE,
    PAPER,
    PURPLE,
    RED,
    WIDTH,
)

__all__ = [
    "BLUE",
    "GREEN",
    "GREY",
    "INK",
    "LIGHT",
    "ORANGE",
    "PALE_BLUE",
    "PALE_GREEN",
    "PALE_GREY",
    "PALE_ORANGE",
    "PAPER",
    "PURPLE",
    "RED",
    "WIDTH",
]
