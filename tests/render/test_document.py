"""Prose, formulas and users' text, as each writer of the document model renders them."""

import re
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from latex_compiler import compile_latex, requires_pdflatex, wrap_in_article
from rich.console import Console

import rrla
from rrla.render.document import (
    Display,
    Link,
    Listing,
    Math,
    Number,
    Paragraph,
    Table,
    Verbatim,
    iter_pieces,
    latex,
    make_paragraphs,
)
from rrla.render.document.html import Html
from rrla.render.document.markdown import Markdown
from rrla.render.document.mathml import convert_to_mathml
from rrla.render.document.terminal import Terminal
from rrla.render.document.unicode_math import convert_to_unicode

SPECIAL_TEXT = '<script>alert(1)</script> a|b $x_1$ "q" [red] \\(y\\) 100% #&~^{ 日 f̂ f**′ r₀₁ʲ²'


def print_to_string(blocks, width):
    console = Console(file=StringIO(), width=width, markup=False)
    Terminal(console).print_blocks(blocks)
    return console.file.getvalue()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("my_lemma.py by Li and Wu, x^2", ["my_lemma.py by Li and Wu, x^2"]),
        (r"so $\gamma(x) > 0$.", ["so ", Math(r"\gamma(x) > 0"), "."]),
        ("from $5 to $6, or 5 $ and 6 $", ["from $5 to $6, or 5 $ and 6 $"]),
        (r"\$x\$", ["$", "x", "$"]),
        (t"$T = {7}$", [Math("T = 7")]),
        (Verbatim("$x$"), [Verbatim("$x$")]),
    ],
)
def test_only_explicit_delimiters_make_mathematics(line, expected):
    assert list(iter_pieces(line)) == expected


def test_make_paragraphs_splits_at_blank_lines_and_finds_displays():
    assert make_paragraphs("a\n\n$$x = 1$$\n\nb", "") == [
        Paragraph("a"),
        Display("x = 1"),
        Paragraph("b"),
    ]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (r"\frac{V - 1}{V} \, \lambda(x)", "(V − 1)/V · λ(x)"),
        (r"\frac{1}{2} x", "1/2 · x"),
        (r"\frac{1}{2 \, m} \le {c}^{2}", "1/(2 m) ≤ c²"),
        (r"\frac{1}{2m} + \sqrt{2n}", "1/(2m) + √(2n)"),
        (r"\sqrt{a(T)} + r_{h(x)}", "√(a(T)) + r_{h(x)}"),
        (r"\hat{f} \ne f^{\ast\ast}, r_0^j \in \mathbb{N}", "f̂ ≠ f**, r₀ʲ ∈ ℕ"),
    ],
)
def test_convert_to_unicode_preserves_grouping(formula, expected):
    assert convert_to_unicode(formula) == expected


@given(st.text("a xT_^{}()$\\<>&*√₀²γ=%[]`\n"))
def test_verbatim_text_is_escaped_in_latex_and_html(text):
    unescaped = re.sub(r"\\.", "", latex.render_line(Verbatim(text)))
    assert unescaped.count("{") == unescaped.count("}")
    assert not re.search("[%&#$_^]", unescaped)
    assert not re.search("[<>]", Html().render_line(Verbatim(text)))


def test_markdown_escapes_cells_and_headers():
    text = Markdown().render_blocks([Table([SPECIAL_TEXT], [[Verbatim(SPECIAL_TEXT)]])])
    assert not re.search(r"(?<!\\)(<[\w/]|\[red|\$)", text)


@requires_pdflatex
def test_latex_compiles_special_characters_and_exponents(tmp_path):
    line = t"{Verbatim(SPECIAL_TEXT + r' \input{none}')} {Number('-1.5e-7')}"
    body = latex.render_blocks([Paragraph(line), Display("x" * 100)])
    assert "U+2080" not in body and "U+0302" not in body
    assert "Overfull" in compile_latex(wrap_in_article(body), tmp_path)


def test_html_links_use_titles_and_anchors():
    html = Html({"id": "page.html"}, {"id": "Title"})
    assert html.render_line(Link("id", "id", "coq")) == '<a href="page.html#coq">Title</a>'
    assert html.render_line(Link("text", "unknown")) == "text"
    listing = html.render_blocks([Listing("f x < f", anchor="top", links={6: "f-1"})])
    assert listing == '<pre id="top">f x &lt; <a href="#f-1">f</a></pre>'


def test_mathml_breaks_between_terms():
    assert convert_to_mathml(r"a = -b + (c - d) - \frac{e + f}{2}", True).count("<math") == 4
    assert convert_to_mathml(rf"\left({' + '.join('x' * 60)}\right)^2").count("<math") > 1
    assert "<b>" not in convert_to_mathml(r"\text{<b>} < 1")


def test_mathml_rejects_invalid_latex():
    with pytest.raises(rrla.InputError, match="x_1_2"):
        convert_to_mathml("x_1_2")


def test_terminal_breaks_a_display_between_outer_terms():
    lines = print_to_string([Display("y = (aaaaaa + bbbbbb) + (cccccc + dddddd)")], 36).splitlines()
    assert [line.strip() for line in lines] == ["y = (aaaaaa + bbbbbb)", "+ (cccccc + dddddd)"]


def test_terminal_keeps_numbers_whole_in_a_narrow_table():
    values = ["[0.4505, 0.4781]", "12447/18745", "[0.6215, 0.7151]"]
    text = print_to_string([Table(["case", "a", "b", "c"], [["base", *values]])], 30)
    assert all(value in text for value in values)
    assert max(map(len, text.splitlines())) <= 30
