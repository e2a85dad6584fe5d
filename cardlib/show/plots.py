"""Plots in the course's one look. Nothing heavy is imported until one is made."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cardlib._engine.drawing.style import GREY, INK, PAPER
from cardlib._engine.plots.plot import Plot

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

CAPPED: dict[str, Any] = {"marker": "^", "ms": 11, "mfc": PAPER, "mew": 1.8, "ls": "none"}


def panels(n: int, xlabel: str, ylabel: str, height: float = 3.9, sharey: bool = True) -> Any:
    """n pairs of axes side by side, as wide as a slide."""
    from cardlib._engine.plots.look import CourseFigure

    figure = CourseFigure(figsize=(8.8, height), layout="constrained")
    made = list(figure.subplots(1, n, sharey=sharey, squeeze=False)[0])
    for ax in made:
        ax.set_xlabel(xlabel)
    made[0].set_ylabel(ylabel)
    return made


def axes(xlabel: str, ylabel: str, title: str = "", height: float = 3.9) -> Axes:
    """Labelled matplotlib axes, to draw on and then pass to `figure`."""
    ax: Axes = panels(1, xlabel, ylabel, height)[0]
    ax.set_title(title)
    return ax


def literal(name: object) -> str:
    """A name, written so that matplotlib finds no formula in it."""
    return str(name).replace("$", r"\$")


def spread(runs: pd.DataFrame, y: str = "nodes") -> pd.DataFrame:
    """For each size: the quartiles of one column, and whether the cap hides the upper two."""
    import pandas as pd

    rows = {}
    for size, group in runs.groupby("size"):
        ranked = group.sort_values([y, "capped"])
        quarter = (len(ranked) - 1) // 4
        places = [quarter, (len(ranked) - 1) // 2, len(ranked) - 1 - quarter]
        hidden = ranked["capped"].cummax().iloc[places[1:]]
        rows[size] = [*map(float, ranked[y].iloc[places]), *hidden]
    columns = ["low", "median", "high", "median capped", "high capped"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns)


def size_plot(table: pd.DataFrame, xlabel: str = "cards in the hand", held: bool = False) -> Plot:
    """Tree size against hand size for each rung. A column 'kind' splits it into panels.

    With `held`, there are two panels: the nodes visited, and the most held at once.
    """
    from matplotlib.lines import Line2D

    from cardlib._engine.plots.look import LOOK

    parts = table.groupby("kind", sort=False) if "kind" in table else [("", table)]
    kinds, ylabel = [(kind, part, "nodes") for kind, part in parts], "nodes visited"
    if held:
        kinds = [("time: nodes visited", table, "nodes"), ("memory: most held", table, "held")]
        ylabel = "nodes"
    made = panels(len(kinds), xlabel, f"{ylabel} (log scale)", height=4.3)
    looks = dict(zip(table["rung"].unique(), LOOK["axes.prop_cycle"]()))
    handles, at_least = {}, None
    for ax, (kind, part, y) in zip(made, kinds):
        for name, runs in part.dropna(subset=y).groupby("rung", sort=False):
            stats, look = spread(runs, y), looks[name]
            exact = [not hidden for hidden in stats["median capped"]]
            (line,) = ax.plot(stats.index, stats["median"], markevery=exact, **look)
            handles[literal(name)] = line
            ax.fill_between(stats.index, stats.low, stats.high, fc=look["color"], alpha=0.11)
            if len(capped := stats[stats["high capped"]]):
                ax.plot(capped.index, capped["high"], color=INK, zorder=3, **CAPPED)
                at_least = Line2D([], [], color=INK, **CAPPED)
        ax.set(yscale="log", title=literal(kind))
        sizes = sorted(table["size"].unique())
        ax.set_xticks(sizes[:: 1 + len(sizes) * len(kinds) // 18])
    if at_least:
        handles["at least (search stopped)"] = at_least
    figure = made[0].figure
    figure.legend(handles.values(), handles.keys(), loc="outside right center", fontsize=11.5)
    hands, seed = table["sample"].nunique(), table["seed"].iloc[0]
    note = f"Line: median of {hands} hands of each size (seed {seed}). Band: their middle half."
    figure.supxlabel(note, fontsize=11, color=GREY, x=0.01, ha="left")
    return Plot(made[0], table)
