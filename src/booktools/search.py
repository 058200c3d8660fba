"""MkDocs hooks that show the search plugin each page as plain prose.

Reading the tags of formulas and highlighted code would otherwise take a quarter of every rebuild.
"""

import re

from mkdocs.plugins import CombinedEvent, event_priority
from mkdocs.structure.pages import Page

FORMULA = re.compile(r"<math[^>]*>(.*?)</math>", re.DOTALL)
TWO_DIMENSIONAL = re.compile(r"<m(frac|sub|sup|sqrt|under|over|table)")
TAG = re.compile(r"<[^>]*>")
SPAN = re.compile(r"</?span[^>]*>")
FIGURE_CODE = re.compile(r'<details class="figure-code".*?</details>', re.DOTALL)

set_aside: list[str | None] = []


def as_text(formula: re.Match[str]) -> str:
    """P(A|B) can stand in a search result. A fraction or a power would be misread."""
    return "…" if TWO_DIMENSIONAL.search(formula[1]) else TAG.sub("", formula[1])


@event_priority(10)
def simplify(context: object, page: Page, **_: object) -> None:
    set_aside.append(page.content)
    page.content = SPAN.sub("", FORMULA.sub(as_text, FIGURE_CODE.sub("", page.content or "")))


@event_priority(-10)
def restore(context: object, page: Page, **_: object) -> None:
    page.content = set_aside.pop()


on_page_context = CombinedEvent(simplify, restore)
