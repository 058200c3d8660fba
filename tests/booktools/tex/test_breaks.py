import re

import pytest
from math_core import LatexToMathML

from booktools.checks.rules import teaching_pages
from booktools.page.source import read
from booktools.tex.mathml import to_mathml


def text(html):
    return re.sub(r"<[^>]*>|\s|&ApplyFunction;", "", html)


def pieces(tex, display=True):
    return [text(piece) for piece in re.findall(r"<math.*?</math>", to_mathml(tex, display))]


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"a = b \le c", ["a", "=b", "≤c"]),
        (r"P(X = 1) = \sum_{i=1}^n \left[i < 2\right]", ["P(X=1)", "=∑i=1n[i&lt;2]"]),
        (r"a = 1, \quad b = 2", ["a", "=1,", "b", "=2"]),
        (r"\begin{aligned} a &= b \\ &\quad - c \\ &= d \end{aligned}", ["a", "=b", "−c", "=d"]),
        (r"A = \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", ["A", "=(1234)"]),
        (r"\begin{aligned} a &= 1 & b &= 2 \end{aligned}", ["a=1b=2"]),
        (r"\leftarrow \lambda", ["←λ"]),
    ],
)
def test_a_display_is_cut_only_outside_brackets(tex, expected):
    assert pieces(tex) == expected


def test_only_a_row_with_its_own_left_side_starts_a_line():
    tex = r"\begin{aligned} a &= b \\ &= c, \\[1ex] d &= e \\ &\left(f\right) \end{aligned}"
    assert to_mathml(tex, True).count('class="left"') == 3


def test_a_long_inline_formula_breaks_after_its_relations():
    assert (
        pieces(r"\|u - tv\|^2 = \|u\|^2 - t\,u^\top v \ge -1 - u^\top u - 1", False)[1][-1] == "≥"
    )
    assert pieces("a = b", False) == ["a=b"]


def test_cutting_loses_no_symbol_of_the_book():
    whole = LatexToMathML().convert_with_local_state
    spans = [s for p in teaching_pages() for s in read(p).spans if s.kind in ("inline", "display")]
    assert len(spans) > 1000
    for span in spans:
        display = span.kind == "display"
        assert text(to_mathml(span.text, display)) == text(whole(span.text, displaystyle=display))
