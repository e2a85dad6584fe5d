"""The teaching kit: pictures, plots and widgets. Each lesson's own are in `show.lessons`."""

from cardlib.show.arranging import Line, find_hole, order_proof
from cardlib.show.cards import card, row, rows
from cardlib.show.code import source
from cardlib.show.drawing import Drawing, beside, stack, words
from cardlib.show.explore import explorer, side_by_side
from cardlib.show.figures import figure
from cardlib.show.guessing import guess
from cardlib.show.plots import axes, panels, size_plot
from cardlib.show.swapping import watch_swap
from cardlib.show.tables import compare, measure
from cardlib.show.trees import tree
from cardlib.show.widgets import Board, Stepper

__all__ = [
    "Board",
    "Drawing",
    "Line",
    "Stepper",
    "axes",
    "beside",
    "card",
    "compare",
    "explorer",
    "figure",
    "find_hole",
    "guess",
    "measure",
    "order_proof",
    "panels",
    "row",
    "rows",
    "side_by_side",
    "size_plot",
    "source",
    "stack",
    "tree",
    "watch_swap",
    "words",
]
