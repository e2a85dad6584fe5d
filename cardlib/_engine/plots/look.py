"""A matplotlib figure and axes that keep the course's look, and leave other plots alone.

matplotlib reads its global settings whenever it makes a line, a legend or a tick, which may be long
after the axes were made. So the methods here run under our settings, and then put the user's
back.
"""

import inspect
from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from cardlib._engine.drawing.style import BLUE, GREEN, GREY, INK, LIGHT, ORANGE, PAPER, PURPLE, RED

Class = TypeVar("Class", bound=type)

LOOK: dict[Any, Any] = {
    "font.size": 12.5,
    "figure.facecolor": PAPER,
    "figure.constrained_layout.h_pad": 0.07,
    "figure.constrained_layout.w_pad": 0.07,
    "axes.facecolor": PAPER,
    "axes.titlesize": 13,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": LIGHT,
    "grid.linewidth": 0.5,
    "legend.frameon": False,
    "legend.handlelength": 3,
    "lines.linewidth": 2.2,
    "lines.markersize": 6.5,
    "axes.prop_cycle": cycler(
        color=[INK, RED, BLUE, GREEN, PURPLE, ORANGE, GREY, "#3d9bd1"],
        marker=list("osDPX*ph"),
        linestyle=["-", "--", "-.", ":"] * 2,
    ),
}
IN_FORCE = ContextVar("IN_FORCE", default=False)  # the methods call each other thousands of times


def in_look(method: Callable[..., Any]) -> Callable[..., Any]:
    """The method, run under the course's settings."""

    @wraps(method)
    def run(*args: Any, **kwargs: Any) -> Any:
        if IN_FORCE.get():
            return method(*args, **kwargs)
        token = IN_FORCE.set(True)
        try:
            with rc_context(LOOK):
                return method(*args, **kwargs)
        finally:
            IN_FORCE.reset(token)

    return run


def keeps_look(cls: Class) -> Class:
    """Put a class's constructor and public methods, inherited ones too, under the settings.

    Getters are left as they are: matplotlib refuses twin axes to a class that overrides them.
    """
    for name, method in inspect.getmembers_static(cls, inspect.isfunction):
        if name == "__init__" or not name.startswith(("_", "get_")):
            setattr(cls, name, in_look(method))
    return cls


def ours(options: dict[str, Any]) -> dict[str, Any]:
    """The options for new axes, which are the course's unless another kind is asked for."""
    another_kind = options.keys() & {"projection", "polar"}
    return options if another_kind else {"axes_class": CourseAxes} | options


@keeps_look
class CourseAxes(Axes):
    """Axes in the course's look."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A getter, or `ax.xaxis`, can make ticks while the settings are not in force.
        grid = {"grid_color": LOOK["grid.color"], "grid_linewidth": LOOK["grid.linewidth"]}
        self.tick_params(which="both", labelsize=LOOK["font.size"], **grid)

    def inset_axes(self, *args: Any, **kwargs: Any) -> Axes:
        return super().inset_axes(*args, **ours(kwargs))


@keeps_look
class CourseFigure(Figure):
    """A figure in the course's look, as are the axes that are added to it."""

    def add_subplot(self, *args: Any, **kwargs: Any) -> Any:
        return super().add_subplot(*args, **ours(kwargs))
