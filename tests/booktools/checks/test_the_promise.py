"""How much of the book is evaluated, and whether spoiling it is noticed."""

import random
import re
from collections import Counter

import pytest

from booktools import ROOT
from booktools.checks.rules import teaching_pages
from booktools.coverage import count
from booktools.spoil import SLIPS, spoilings


def test_the_manual_gives_the_current_count_and_no_relation_is_out_of_scope():
    total = sum((count(path)[0] for path in teaching_pages()), Counter())
    assert total["out of scope"] == 0
    manual = " ".join((ROOT / "docs/reference/writing.md").read_text(encoding="utf-8").split())
    inline = f"{total['inline evaluated']:,} of the {total['inline']:,} inline relations"
    assert f"{inline} and all {total['displayed']} displayed" in manual
    assert f"{total['quoted']:,} quoted claims" in manual
    assert total["displayed evaluated"] == total["displayed"]


def test_a_sample_of_spoilt_relations_fails_the_pages():
    spoilt = [s for path in teaching_pages() for s in spoilings(path) if s.group != "expression"]
    survivors = [str(s) for s in random.Random(0).sample(spoilt, 100) if s.survives()]
    assert len(survivors) <= 15, "\n".join(survivors)


@pytest.mark.parametrize(
    ("slip", "tex", "spoilt"),
    [
        ("sign", "X^+ - y", "X^+ + y"),
        ("index", "K_{ij}", "K_{jj}"),
        ("exponent", "x^2", "x^3"),
        ("square", "x^2 + y", "x + y"),
        ("root", r"\sqrt{n}", "{n}"),
        ("term", r"(n - 1) + \mu x", r"(n) + \mu x"),
        ("fraction", r"\frac{a}{2b}", r"\frac{2b}{a}"),
        ("transpose", r"x^\top y", "x y"),
        ("reversed", r"a \le \left(b\right)", r"a \ge \left(b\right)"),
        ("strict", r"a \le b", "a < b"),
        ("condition", r"P(A \mid B)", r"P(B \mid A)"),
        ("integer", r"2 x_1^2 + 0.5", r"3 x_1^2 + 0.5"),
    ],
)
def test_each_kind_of_slip(slip, tex, spoilt):
    assert re.sub(*SLIPS[slip], tex) == spoilt
