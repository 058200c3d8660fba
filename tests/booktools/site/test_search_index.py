import json
import re
from types import SimpleNamespace

import pytest

from booktools.site.search_index import WORDS, as_text, book_sections, readable
from booktools.tex.mathml import to_mathml


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"P(A \mid B)", "P(A ∣ B)"),
        (r"\|x\|^2 = x^\top x", "‖x‖² = xᵀx"),
        (r"\sum_{i=1}^n \alpha_i k(x_i, x)", "∑ᵢ₌₁ⁿ αᵢk(xᵢ, x)"),
        (r"\frac{a + b}{2c}", "(a + b)/(2c)"),
        (r"\frac{1}{a} b", "1/a b"),
        (r"e^{-x/2} y", "e^(−x/2) y"),
        (r"\sqrt{n + 1}", "√(n + 1)"),
        (r"\binom{n}{k}", "(n choose k)"),
        (r"\begin{pmatrix} 1 & -2 \\ 3 & 4 \end{pmatrix}", "(1, −2; 3, 4)"),
        (r"\begin{aligned} a &< b \\ &= c \end{aligned}", "a < b = c"),
    ],
)
def test_a_formula_is_written_on_one_line(tex, text):
    assert as_text(readable(to_mathml(tex, True))) == text


def test_a_mistake_is_not_quoted_as_if_it_were_right():
    assert as_text(readable(to_mathml("1 = 2", False, is_mistake=True))) == "1 = 2 (wrong)"


def test_a_section_keeps_its_prose_and_nothing_else():
    html = """<h1 id="a">A</h1><p>See <a href="#b">the rule</a>.</p>
    <h2 id="b">B<a class="headerlink" href="#b">&para;</a></h2>
    <p><span class="screen-only">Move the slider.</span> A <strong>norm</strong> is a length.</p>
    <form class="ask"><p>Guess</p></form><pre><code>eigvalsh(K)</code></pre>
    <details><summary>Hint</summary><p><strong>Why?</strong> 1 &lt; 2.</p></details>
    <p><a class="md-button" href="x/">Practise</a></p>"""
    first, second = book_sections([SimpleNamespace(url="one/", content=html)])
    assert (first["location"], second["location"], second["title"]) == ("one/", "one/#b", "B")
    assert second["text"] == "A ⟦norm⟧ is a length.\nWhy? 1 < 2."
    assert second["unseen"] == "Guess eigvalsh"
    assert second["labels"] == ["Why?", "the rule"]


def test_the_index_has_every_named_place_and_no_markup(site):
    sections = json.loads((site / "assets/search/book.json").read_bytes())["sections"]
    assert WORDS["names"].keys() <= {section["location"] for section in sections}
    assert all(s["location"] == "print/" for s in sections if s["location"].startswith("print/"))
    taught = " ".join(s["text"] for s in sections if not s["location"].startswith("reference/"))
    assert re.findall(r"</\w+>|&\w+;|¶|Code for the figure|How to type maths", taught) == []
