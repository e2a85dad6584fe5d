from xml.etree import ElementTree

import pandas as pd
import pytest
from matplotlib.image import imread

from cardlib import doudizhu, highcard, merge
from cardlib._engine.drawing.shapes import Drawing, words
from cardlib.show import axes, compare, explorer, figure, measure, rows, size_plot, source
from cardlib.show.plots import spread
from cardlib.show.style import WIDTH


def line_plot(heights):
    ax = axes("x", "y")
    ax.plot(heights)
    return figure(ax, "line", "A line.", data=pd.DataFrame({"=name": ["=1+1"], "y": [1]}))


def test_text_stays_text():
    drawing = words('<script>&"$x^$')
    assert '<script>&"$x^$' in "".join(ElementTree.fromstring(drawing.svg()).itertext())
    assert "<script>" not in drawing.html("<script>")


def test_the_summary_follows_what_is_drawn():
    assert repr(line_plot([1, 2, 3])) == repr(line_plot([1, 2, 3])) != repr(line_plot([1, 3, 2]))


def test_saving_twice_gives_the_same_bytes(tmp_path):
    saved = []
    for _ in range(2):
        line_plot([1, 2]).save(tmp_path)
        figure(doudizhu.solve("444888KKKB"), "cards", "Cards.").save(tmp_path)
        saved.append({file.name: file.read_bytes() for file in tmp_path.glob("[!.]*")})
    assert saved[0] == saved[1] and len(saved[0]) == 7
    assert saved[0]["line.csv"] == b"'=name,y\n'=1+1,1\n"


def test_a_widget_carries_a_still_with_alternative_text():
    data, metadata = figure(explorer(doudizhu, "33"), "pair", "A pair.")._repr_mimebundle_()
    assert 'alt="A pair."' in data["text/html"] and "answer 1" in data["text/plain"]
    assert metadata["cardlib"]["widget"] and len(data) == 3


def test_a_name_cannot_leave_its_folder():
    with pytest.raises(ValueError, match="name"):
        figure(words("x"), "../x", "x")


def test_what_cannot_be_a_figure_is_refused():
    with pytest.raises(TypeError, match="not str"):
        figure("345", "hand", "A hand.")
    with pytest.raises(ValueError, match="needs its table"):
        figure(axes("x", "y"), "line", "A line.")


def test_a_saved_drawing_keeps_its_order(tmp_path):
    def word(drawing):
        return drawing.text(10, 20, "word")

    def cover(drawing):
        return drawing.box(0, 0, 80, 40, fill="#ff0000")

    def pixels(drawing):
        figure(drawing, "order", "Order.").save(tmp_path)
        return imread(tmp_path / "order.png").tobytes()

    hidden, shown = cover(word(Drawing(80, 40))), word(cover(Drawing(80, 40)))
    assert pixels(hidden) == pixels(cover(Drawing(80, 40))) != pixels(shown)


def test_a_capped_search_is_never_shown_as_a_value():
    table = measure(highcard.LADDER, highcard, [3, 6, 7], samples=3, cap=100)
    stats = spread(table[table.rung == "every pairing"])
    assert stats["median capped"].to_dict() == {3: False, 6: True}
    legend = size_plot(table).ax.figure.legends[0]
    assert legend.get_texts()[-1].get_text().startswith("at least")
    assert compare(highcard.LADDER[:1], [1, 2, 3, 4], cap=10).nodes.item() == "≥ 10"


@pytest.mark.parametrize(
    "result",
    [merge.solve([10**17] * 900), doudizhu.solve(doudizhu.DECK), merge.solve([])],
    ids=["long", "deck", "empty"],
)
def test_results_of_any_size_fit_the_page(result):
    assert rows(result.rows()).width <= WIDTH + 1
    assert "<img alt=" in result._repr_mimebundle_()["text/html"]


def test_source_is_the_real_source():
    assert "return hand[0] in play" in source(doudizhu.uses_lowest)._repr_markdown_()
