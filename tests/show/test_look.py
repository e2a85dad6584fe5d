"""The course's look stays on the course's plots."""

import matplotlib
import pytest
from matplotlib.figure import Figure
from matplotlib.ticker import AutoMinorLocator

from cardlib import merge
from cardlib._engine.plots.look import LOOK
from cardlib._engine.plots.render import file_bytes
from cardlib.show import axes, figure, measure, panels, size_plot


def marks(ax):
    ax.plot([1, 5, 2], label="line")
    ax.errorbar([0, 1], [2, 3], [0.5, 1], capsize=4, label="whiskers")
    ax.scatter([1], [1])
    ax.bar([2], [3])
    ax.axvline(0.5)
    ax.legend(title="key")


def texts(ax):
    ax.set(title="title", ylabel="y")
    ax.text(0.2, 0.2, "text")
    ax.annotate("note", (0.5, 0.5), size="small")
    ax.figure.suptitle("above")
    ax.figure.supxlabel("below")


def late_ticks(ax):
    ax.xaxis.set_ticks(range(12))
    ax.xaxis.set_minor_locator(AutoMinorLocator())
    ax.set(yscale="log", ylim=(2, 9))


def turned_labels(ax):
    for label in ax.get_xticklabels():
        label.set_rotation(45)


def more_axes(ax):
    ax.twinx().plot([1e9, 2e9])
    ax.inset_axes((0.6, 0.2, 0.3, 0.3)).plot([2, 1])
    ax.figure.colorbar(ax.scatter([0, 1], [0, 1], c=[1, 2]), label="colour")


def cleared(ax):
    ax.clear()
    ax.plot([1, 2], label="line")
    ax.figure.legend(loc="outside right center")


def picture(ax, draw):
    draw(ax)
    return file_bytes(ax.figure, "png", dpi=50)


def plain_axes():
    return Figure(figsize=(8.8, 3.9), layout="constrained").subplots()


@pytest.mark.parametrize("draw", [marks, texts, late_ticks, turned_labels, more_axes, cleared])
def test_what_is_drawn_later_looks_as_if_the_settings_were_global(draw):
    with matplotlib.rc_context(LOOK):
        expected = picture(plain_axes(), draw)
    assert picture(panels(1, "", "")[0], draw) == expected != picture(plain_axes(), draw)


def test_the_global_settings_are_untouched(tmp_path):
    with matplotlib.rc_context({"font.size": 7, "axes.grid": False}):
        before = matplotlib.rcParams.copy()
        ax = axes("x", "y")
        marks(ax)
        with pytest.raises(ValueError, match="same first dimension"):
            ax.plot([1, 2], [1])
        figure(size_plot(measure(merge.LADDER, merge, [2], 1)), "sizes", "Sizes.").save(tmp_path)
        assert matplotlib.rcParams.copy() == before
        assert ax.text(0, 0, "ours").get_size() == LOOK["font.size"]
        assert plain_axes().text(0, 0, "theirs").get_size() == 7
