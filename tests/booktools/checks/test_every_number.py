"""Changes every decimal, fraction and percentage of the book in turn, and expects a fault.

It finds the numbers with a pattern of its own, so it also catches one that the page reader misses.
"""

import re

import pytest

from booktools.checks.blocks import block_faults
from booktools.checks.rules import derivations_of, formula_faults, page_faults, teaching_pages
from booktools.page.source import PageSource

UNSEEN = r"```python\n.*?```|<!--.*?-->|\]\([^)]*\)|data-boxes=\S*"
FRACTION = r"(?<![_^])\d+/\d+|frac\{-?[\d{},]+\}\{\d+(?:\{,\}\d+)*(?=\})|frac\d\d"
NUMBER = rf"\d+\.\d+|{FRACTION}|\d+(?=\\?%)"


def changed_pages(text):
    for match in re.finditer(f"{UNSEEN}|({NUMBER})", text, re.DOTALL):
        if match[1]:
            at = match.end() - 1
            yield at, PageSource(f"{text[:at]}{(int(text[at]) + 1) % 10}{text[at + 1 :]}")


def is_noticed(page, at, path):
    for block in page.blocks:
        if block.output and block.output.start < at < block.output.end:
            return any(block_faults(block, page))
    return any(formula_faults(page, derivations_of(path), near=at))


@pytest.mark.parametrize("path", teaching_pages(), ids=lambda path: path.stem)
def test_changing_any_number_fails_the_page(path, record_property):
    text = path.read_text(encoding="utf-8")
    assert page_faults(PageSource(text), path) == []
    noticed = {at: is_noticed(page, at, path) for at, page in changed_pages(text)}
    record_property("numbers", len(noticed))
    assert [text[at - 30 : at + 10] for at in noticed if not noticed[at]] == []
