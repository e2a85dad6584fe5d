import pytest
from nbformat.v4 import new_output

from cardlib import InputNotice
from cardlib._publish.markup import cell_html, plain, prose, result
from tests.publish.scratch import code, text


@pytest.mark.parametrize(
    ("source", "formulas"),
    [
        ("$a_1 * b_2$ and $c_3 * d$", 2),
        ("$$\na\n- b\n$$", 1),
        ("| size |\n|---|\n| $|S|$ |", 1),
        ("<details><summary>Is $a < b$?</summary>\n\nYes: $a$.\n\n</details>", 2),
        ("`$a$` and ``$b$``", 0),
        ("```\n$ make\n$ make test\n```", 0),
        (r"\$5 or \$6", 0),
        ("It costs $5.\n\nOr $6.", 0),
        ("It costs $5.\n\nSo $n$ grows.", 1),
        ("    $ make\n    $ make test", 0),
        ("~~~\n$ make\n$ make test\n~~~", 0),
        ("[a](https://example.org/$a$)", 0),
        (r"\\(a_1\\) and \\[b_2\\]", 2),
        ("\\begin{align}\na &= b \\\\\n- c &= d\n\\end{align}", 1),
        ("> $$\n> a\n> $$", 1),
    ],
)
def test_formulas_are_found_where_jupyter_finds_them(source, formulas):
    html = prose(source)
    assert html.count("<math") == formulas
    assert "<em>" not in html and "<li>" not in html
    assert ("$" in html) == (formulas == 0 or "costs" in source)
    assert "@@" not in html and "&gt;" not in html


def test_a_formula_is_mathml():
    assert "<msup><mi>n</mi><mn>2</mn></msup>" in prose("$n^2$")
    assert 'display="block"' in prose("$$n$$")
    assert plain(prose("$a<b$")).strip() == "a<b"


def test_links_to_lessons_lead_to_pages():
    html = prose("[a](03_merge.ipynb#The-proof) [b](https://example.org/x.ipynb)")
    assert 'href="03_merge.html#The-proof"' in html
    assert 'href="https://example.org/x.ipynb"' in html


def test_headings_have_jupyters_anchors():
    assert 'id="What\'s-solve-for?"' in prose("## What's `solve` for?")
    assert 'id="Up-to-"' in prose("## Up to $n$")


def test_python_is_highlighted():
    assert '<span class="k">return</span>' in prose("```python\nreturn 1\n```")


def test_text_stays_text():
    assert "&lt;b&gt;" in result(new_output("stream", text="<b>"))
    label = {"name": "a", "caption": "<b>", "widget": False}
    metadata = {"image/png": {"alt": '"<b>', "width": 5}, "cardlib": label}
    html = result(new_output("display_data", {"image/png": "AAAA"}, metadata=metadata))
    assert '<img alt="&quot;&lt;b&gt;" width="5" src="data:image/png;base64,AAAA">' in html
    assert "<b>" not in html


def test_code_is_left_out_only_if_it_does_nothing_but_show_a_figure():
    label = {"name": "a", "caption": "A picture.", "widget": False}
    figure = new_output("display_data", {"text/html": "<img>"}, metadata={"cardlib": label})
    assert plain(cell_html(code("figure(a)", figure))) == "A picture."
    assert plain(cell_html(code("caption = 1\nfigure(a, caption)", figure))) == "A picture."
    assert "a = 1" in plain(cell_html(code("a = 1\nfigure(a)", figure)))
    assert "%time" in plain(cell_html(code("%time figure(a)", figure)))
    assert "solve(a)" in plain(cell_html(code("solve(a)", new_output("stream", text="2"))))


@pytest.mark.parametrize("name", ["aligned", "eqnarray*", "gathered"])
def test_lines_are_aligned(name):
    html = prose(rf"$$\begin{{{name}}} a &= b \\ c &= d \end{{{name}}}$$")
    assert html.count("<mtr>") == 2 and plain(html).strip() == "a=bc=d"


@pytest.mark.parametrize("source", [r"$\frac{1}{$", "$x^$", r"$\nosuch <b>$"])
def test_a_bad_formula_is_shown_as_typed(source):
    with pytest.warns(InputNotice, match="cannot be typeset"):
        assert plain(prose(source)).strip() == source


def test_words_in_a_formula_stay_words():
    assert "<b>" not in prose(r"$\text{<b>}$")


def test_pictures_are_carried_in_the_page(tmp_path):
    (tmp_path / "my card.png").write_bytes(b"card")
    cell = text('![](attachment:a%20b.png) <img src="attachment:a b.png"> ![](my%20card.png)')
    cell.attachments = {"a b.png": {"image/png": "AAAA"}}
    html = cell_html(cell, tmp_path)
    assert html.count('"data:image/png;base64,AAAA"') == 2 and "base64,Y2FyZA==" in html
    with pytest.warns(InputNotice, match="the picture gone.png is missing"):
        prose("![](gone.png)")


def test_html_has_no_script_and_stays_in_its_cell():
    assert prose('<details onclick="a()"><script>b()</script>c').split() == [
        "<details>c",
        "</details>",
    ]


def test_errors_and_other_pictures_are_shown():
    error = new_output("error", ename="E", evalue="", traceback=["\x1b[31mE\x1b[0m: <oops>"])
    assert plain(result(error)) == "E: <oops>"
    assert "base64,PHN2Zy8+" in result(new_output("display_data", {"image/svg+xml": "<svg/>"}))
    assert "<math" in result(new_output("display_data", {"text/latex": "$n$"}))
