"""MkDocs hooks that show the search plugin each page as plain prose, under all its names.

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
TITLE = re.compile(r"(<h1[^>]*>)([^<]*)")

# What a student may type for a page whose title has other words.
OTHER_NAMES = {
    "sheet-5/5-5-feature-maps.md": "polynomial · Gaussian · RBF",
    "concept-check/4-kernelized-lad.md": "kernelised LAD",
    "lessons/3-feature-maps.md": "kernel trick",
    "lessons/4-kernel-ridge.md": "regularisation",
    "reference/notation.md": "formula or cheat sheet",
}

set_aside: list[str | None] = []


def as_text(formula: re.Match[str]) -> str:
    """P(A|B) can stand in a search result. A fraction or a power would be misread."""
    return "…" if TWO_DIMENSIONAL.search(formula[1]) else TAG.sub("", formula[1])


def with_other_names(title: str, source: str) -> str:
    """The title for a search result: 5-3 is also exercise 5.3, and Q6 is question 6."""
    names = [f"exercise {sheet}.{n}" for sheet, n in re.findall(r"^(\d+)-(\d+) ", title)]
    names += [f"question {n}" for n in re.findall(r"^Q(\d+) ", title)]
    if source.startswith("lessons/"):
        names.append("lesson")
    if source in OTHER_NAMES:
        names.append(OTHER_NAMES[source])
    # The search takes punctuation as part of a word, so a bracket would hide the first name.
    return " · ".join([title, *names])


@event_priority(10)
def simplify(context: object, /, page: Page, **_: object) -> None:
    set_aside.append(page.content)
    prose = SPAN.sub("", FORMULA.sub(as_text, FIGURE_CODE.sub("", page.content or "")))
    page.content = TITLE.sub(lambda h1: h1[1] + with_other_names(h1[2], page.file.src_uri), prose)


@event_priority(-10)
def restore(context: object, /, page: Page, **_: object) -> None:
    page.content = set_aside.pop()


on_page_context = CombinedEvent(simplify, restore)
