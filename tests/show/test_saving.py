"""Figures for a page: their title, width, greys and letters."""

from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager
from PIL import Image
from pypdf import PdfReader

from cardlib import InputError, InputNotice, highcard, merge
from cardlib._engine.drawing.shapes import live, on_paper
from cardlib._engine.plots.export import without_title
from cardlib._engine.plots.fonts import installed_font
from cardlib._engine.plots.greyscale import turn_grey
from cardlib._engine.plots.render import file_bytes
from cardlib.search import search
from cardlib.show import axes, beside, explorer, figure, measure, size_plot, tree, words

PRICE = "wins $1, loses $2"


def in_svg(data):
    texts = ElementTree.fromstring(data).iter("{http://www.w3.org/2000/svg}text")
    return ["".join("".join(text.itertext()).split("\n")) for text in texts]


def in_pdf(data):
    return PdfReader(BytesIO(data)).pages[0].extract_text()


def test_a_plot_for_print_keeps_its_words_and_leaves_the_original_alone():
    ax = axes(PRICE, "$n^2$", "Title")
    ax.bar([PRICE], [1], label=PRICE, color="red")
    ax.bar(["$x^$"], [2], color="blue")
    ax.legend()
    files = figure(ax, "a", "A.", {"y": [1]}).files(title=False, width="5in", grey=True)
    texts = in_svg(files["svg"])
    assert texts.count(PRICE) == in_pdf(files["pdf"]).count(PRICE) == 3
    assert "$x^$" in texts and "$n^2$" not in texts and "Title" not in texts
    assert ElementTree.fromstring(files["svg"]).get("width") == "360pt"
    assert PdfReader(BytesIO(files["pdf"])).pages[0].mediabox.width == pytest.approx(360)
    image = Image.open(BytesIO(files["png"]))
    assert image.width / image.info["dpi"][0] == pytest.approx(5, abs=0.01)
    assert np.ptp(np.asarray(image)[..., :3], axis=2).max() == 0
    assert (ax.get_title("left"), ax.patches[0].get_facecolor()) == ("Title", (1, 0, 0, 1))


def test_in_grey_patterns_do_the_work_of_colours():
    ax = axes("x", "y")
    for colour in "red", "green":
        ax.bar([0], [1], color=colour, label="bar")
        ax.plot([0, 1], color=colour, ls="-", marker="", label="line")
    keys = ax.legend()
    turn_grey(ax.figure)
    for bars, lines in (ax.patches, ax.lines), (keys.get_patches(), keys.get_lines()):
        assert [bar.get_hatch() for bar in bars] == [None, "//"]
        assert [line.get_linestyle() for line in lines] == ["-", "--"]


def test_a_name_is_never_a_formula():
    table = measure([merge.LADDER[0].but("$a$")], merge, [2], 1).assign(kind="$b$")
    assert {"$a$", "$b$", PRICE} <= set(in_svg(file_bytes(size_plot(table, PRICE).page(), "svg")))
    files = figure(words(f"{PRICE} $a$"), "a", "A.").files()
    assert in_svg(files["svg"]) == [f"{PRICE} $a$"] == [in_pdf(files["pdf"])]


def test_a_drawing_loses_its_title_but_not_a_label():
    run = search(highcard.LADDER[0], "1 3", record=True)
    whole = tree(run).scaled(2)
    bare = without_title(whole)
    assert repr(whole) == f"{run!r} {bare!r}" and bare.height < whole.height
    for labelled in words("alone", bold=True), beside([words("left", bold=True), words("x")]):
        assert without_title(labelled) == labelled


def test_live_words_are_left_out_on_paper_and_no_others():
    text = "Score 3. {} Draw the tree and the proof will click. Press on."
    advice = "Press Next, or click a box."
    drawing = words(text.format(live(advice)), width=170)
    assert drawing.svg() == words(text.format(advice), width=170).svg()
    assert repr(on_paper(drawing.scaled(2))).split() == text.format("").split()


@pytest.mark.parametrize("width", [12, "12", "wide", "0cm", "9000in"])
def test_a_width_needs_a_unit_and_sense(tmp_path, width):
    with pytest.raises(InputError, match="give a width"):
        figure(words("x"), "a", "A.").save(tmp_path, width=width)


def test_text_too_small_to_read_is_noticed():
    with pytest.warns(InputNotice, match="too small to read"):
        figure(words("word " * 20), "a", "A.").files(width="2cm")


def test_a_widget_is_saved_as_it_now_is(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    widget = explorer(highcard, "1")
    widget.saver.click()
    assert "cardlib-changed" not in widget._dom_classes
    widget.next.click()
    widget.saver.click()
    assert widget.receipt.value == "Saved figures/widget-2 as SVG, PNG and PDF."
    assert "cardlib-changed" in widget._dom_classes
    first, second = (str(in_svg(p.read_bytes())) for p in sorted(tmp_path.glob("figures/*.svg")))
    assert "Node 1." in second and "Node 1." not in first and "Press" not in first


def test_an_installed_font_is_found_or_one_is_named(tmp_path, monkeypatch):
    builder, pen = FontBuilder(1000, isTTF=True), TTGlyphPen(None)
    builder.setupGlyphOrder([".notdef", "card"])
    builder.setupCharacterMap({ord("牌"): "card"})
    builder.setupGlyf(dict.fromkeys([".notdef", "card"], pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys([".notdef", "card"], (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Tiny", "styleName": "Regular", "psName": "Tiny"})
    builder.setupOS2(usWeightClass=400)
    builder.setupPost()
    builder.save(tmp_path / "tiny.ttf")
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [str(tmp_path / "tiny.ttf")])
    monkeypatch.setattr(font_manager.fontManager, "ttflist", [*font_manager.fontManager.ttflist])
    with pytest.warns(InputNotice, match="No installed font has '手'.*Noto Sans CJK"):
        pdf = figure(words("手牌"), "a", "A.").files()["pdf"]
    installed_font.cache_clear()
    assert b"+Tiny" in pdf and "牌" in in_pdf(pdf)
    assert words("手牌", 20).width == 40
