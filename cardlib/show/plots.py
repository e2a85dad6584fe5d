"""Plots in the course's one look, and the measurements behind the tree-size plot."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from random import Random
from types import ModuleType
from typing import Any

import matplotlib
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.rcsetup import cycler

from cardlib.problems import find
from cardlib.search import CUT, DEAD_END, EXPANDED, SOLUTION, Rung, count_nodes, search
from cardlib.show.style import BLUE, GREEN, GREY, INK, LIGHT, ORANGE, PAPER, PURPLE, RED

__all__: list[str] = []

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


def panels(n: int, xlabel: str, ylabel: str, height: float = 3.9, sharey: bool = True) -> Any:
    """n pairs of axes side by side, as wide as a slide."""
    matplotlib.rcParams.update(LOOK)
    figure = Figure(figsize=(8.8, height), layout="constrained")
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


def compare(rungs: Iterable[Rung], hand: Any, cap: int = 100_000) -> pd.DataFrame:
    """What each rung finds on one hand, and its nodes by outcome."""
    table = {}
    for rung in rungs:
        run = search(rung, hand, cap=cap)
        counts = {"nodes": run.nodes} | {o: run.outcomes[o] for o in (EXPANDED, SOLUTION)}
        counts |= {o: run.outcomes[o] for o in (DEAD_END, CUT)}
        shown = {column: "≥ " * run.capped + f"{n:,}" for column, n in counts.items()}
        table[rung.name] = {"answer": f"{run.best}" + " so far" * run.capped} | shown
    frame = pd.DataFrame(table).T
    return frame.loc[:, ~frame.isin(["0", "≥ 0"]).all() | (frame.columns == "answer")]


def measure(
    rungs: Iterable[Rung],
    dealer: ModuleType | Callable[[int, Random], Any],
    sizes: Iterable[int],
    samples: int = 15,
    seed: int = 1,
    cap: int = 5000,
    counted: Collection[Rung] = (),
) -> pd.DataFrame:
    """The nodes that each rung visits on the same seeded hands, one row for each search.

    The dealer is a problem, or a function of a size and a random generator. The trees of the
    counted rungs are counted and not walked. A rung is dropped after the first size at which
    most of its searches reach the cap.
    """
    if isinstance(dealer, ModuleType):
        dealer = find(dealer).dealer
    rngs = {size: Random(1000 * seed + size) for size in sizes}
    hands = {size: [dealer(size, rng) for _ in range(samples)] for size, rng in rngs.items()}
    rows = []
    for rung in rungs:
        for size in hands:
            for sample, hand in enumerate(hands[size]):
                run = None if rung in counted else search(rung, hand, cap=cap)
                nodes = run.nodes if run else count_nodes(rung, hand)
                rows.append((rung.name, size, seed, sample, nodes, bool(run and run.capped)))
            if sum(row[-1] for row in rows[-samples:]) > samples / 2:
                break
    return pd.DataFrame(rows, columns=["rung", "size", "seed", "sample", "nodes", "capped"])


@dataclass
class Plot:
    """Axes together with the table that they show."""

    ax: Axes
    data: pd.DataFrame


def spread(runs: pd.DataFrame) -> pd.DataFrame:
    """For each size: the quartiles of the nodes, and whether the cap hides the upper two."""
    rows = {}
    for size, group in runs.groupby("size"):
        ranked = group.sort_values(["nodes", "capped"])
        quarter = (len(ranked) - 1) // 4
        places = [quarter, (len(ranked) - 1) // 2, len(ranked) - 1 - quarter]
        hidden = ranked["capped"].cummax().iloc[places[1:]]
        rows[size] = [*map(float, ranked["nodes"].iloc[places]), *hidden]
    columns = ["low", "median", "high", "median capped", "high capped"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns)


def size_plot(table: pd.DataFrame, xlabel: str = "cards in the hand") -> Plot:
    """Tree size against hand size for each rung. A column 'kind' splits it into panels."""
    kinds = list(table.groupby("kind", sort=False)) if "kind" in table else [("", table)]
    made = panels(len(kinds), xlabel, "nodes visited (log scale)", height=4.3)
    looks = dict(zip(table["rung"].unique(), LOOK["axes.prop_cycle"]()))
    handles, at_least = {}, None
    for ax, (kind, part) in zip(made, kinds):
        for name, runs in part.groupby("rung", sort=False):
            stats, look = spread(runs), looks[name]
            exact = [not hidden for hidden in stats["median capped"]]
            (line,) = ax.plot(stats.index, stats["median"], markevery=exact, **look)
            handles[str(name).replace("$", r"\$")] = line
            ax.fill_between(stats.index, stats.low, stats.high, fc=look["color"], alpha=0.11)
            if len(capped := stats[stats["high capped"]]):
                arrow: dict[str, Any] = {
                    "marker": "^",
                    "ms": 11,
                    "mfc": PAPER,
                    "mew": 1.8,
                    "ls": "none",
                }
                ax.plot(capped.index, capped["high"], color=INK, zorder=3, **arrow)
                at_least = Line2D([], [], color=INK, **arrow)
        ax.set(yscale="log", title=kind)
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
