"""Finds the markup that cannot be rendered. The build and the tests both report it from here."""

from collections.abc import Iterator

from math_core import LatexError

from booktools.page.boxes import boxes, prose_in_comments
from booktools.page.listings import listing, listings
from booktools.page.questions import question_of
from booktools.page.source import PageSource, Span
from booktools.tex.mathml import to_mathml


def markup_faults(page: PageSource) -> Iterator[tuple[Span, str]]:
    for span in page.spans:
        if span.kind == "dollar":
            yield span, r"a $ has no partner. For the currency write \$"
        elif span.kind == "link" and page.text.endswith("![", 0, span.start):
            yield span, "this image has no alt text"
        elif span.kind in ("inline", "display"):
            try:
                to_mathml(span.text, span.kind == "display")
            except LatexError as error:
                yield span, f"bad TeX: {error}"
    for block in page.blocks:
        if block.lacks_alt:
            yield block.fence, "this figure has no alt text. Put <!--figure its text--> above it"
    for comment in listings(page):
        try:
            listing(comment)
        except (AttributeError, ImportError, TypeError, ValueError) as error:
            yield comment, f"there is no source to show: {error}"
    ids = boxes(page)
    taken = [*ids.values(), *page.anchors]
    for box, name in ids.items():
        if taken.count(name) > 1:
            yield box, f"the id #{name} is used twice on this page"
        try:
            question_of(box, page)
        except Exception as error:  # the author's code may raise anything
            yield box, f"{type(error).__name__}: {error}"
    for comment, prose in prose_in_comments(page).items():
        yield from ((comment, fault) for _, fault in markup_faults(prose))
