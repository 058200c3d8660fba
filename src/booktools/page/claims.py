"""Pairs each formula and number of a page with the comments that say how to check it."""

import re
from dataclasses import dataclass, replace

from booktools.page.boxes import MARKS, boxes, visible_pieces
from booktools.page.source import NUMBER, PageSource, Span, parse

GIVEN = re.compile(r"given (\w+)")
DIRECTIVE = re.compile(rf"\s*(=|check |refute )(.+)|(?P<mark>{MARKS})|{GIVEN.pattern}", re.DOTALL)
TOUCHING = re.compile(r"[*.,;:)]* *\n? *")
NUMBERS_ONLY = re.compile(r"(\\([dt]?frac|sqrt|times|cdot|approx)|[^a-zA-Z])+")


@dataclass
class Claim:
    span: Span  # in a box or a figure's text, the whole comment
    tex: str
    source: str = ""  # as it is typed
    at: int = 0
    tie: str = ""  # Python expressions for its results, separated by semicolons
    cell: tuple[int, int] | None = None  # for a table's tie: this is value i of n
    check: str = ""  # a function in tests/derivations
    refuted: bool = False  # the page shows the formula as a mistake
    mark: str = ""  # under a given: assume, claim, refute, loose or exempt
    reason: str = ""


def claims(page: PageSource) -> list[Claim]:
    """Those of the text, then those that a reader sees in figures' texts and boxes."""
    found = own_claims(page)
    for figure in page.comments("figure"):
        found += claims_within(figure, figure.text, 0)
    for box in boxes(page):
        for piece in visible_pieces(box):
            found += claims_within(box, piece.text, piece.offset)
    return found


def claims_within(comment: Span, text: str, offset: int) -> list[Claim]:
    start = comment.start + len("<!--") + offset
    return [replace(claim, span=comment, at=start + claim.at) for claim in own_claims(parse(text))]


def own_claims(page: PageSource) -> list[Claim]:
    found: list[Claim] = []
    last = None  # the span that a comment must touch to belong to the latest claim
    for span in page.spans:
        if span.kind in ("inline", "display", "number", "code"):
            found.append(Claim(span, as_tex(span), page.text[span.start : span.end], span.start))
            last = span
        elif span.kind == "comment" and (directive := DIRECTIVE.fullmatch(span.text)):
            if GIVEN.fullmatch(span.text):
                continue
            keyword, argument = (directive[1] or "").strip(), (directive[2] or "").strip()
            if keyword == "=" and (cells := table_before(span, page, found)):
                for i, cell in enumerate(cells):
                    cell.tie, cell.cell = argument, (i, len(cells))
                continue
            if not (last and TOUCHING.fullmatch(page.between(last, span))):
                found.append(Claim(span, "", at=span.start))
            last = span
            if directive["mark"]:
                found[-1].mark, _, found[-1].reason = directive["mark"].partition(": ")
            elif keyword == "=":
                found[-1].tie = argument
            else:
                found[-1].check, found[-1].refuted = argument, keyword == "refute"
    return found


def as_tex(span: Span) -> str:
    if span.kind in ("inline", "display"):
        return with_leading_zeros(span.text).replace(r"\cfrac", r"\frac")
    numbers = re.findall(NUMBER, span.text)
    tex = r" \quad ".join(n for n in numbers if span.kind == "number" or re.search("[./%e]", n))
    tex = tex.replace(",", "{,}").replace("−", "-").replace("%", r"\%")
    return re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", with_leading_zeros(tex))


def with_leading_zeros(tex: str) -> str:
    return re.sub(r"(?<!\d)\.(?=\d)", "0.", tex)


def table_before(comment: Span, page: PageSource, found: list[Claim]) -> list[Claim]:
    """The body cells that hold just a number, in the table that ends before `comment`."""
    *_, table = page.text[: comment.start].rstrip().split("\n\n")
    head, *body = table.split("\n")
    if not (body and head.startswith("|") and page.text[comment.start - 1] == "\n"):
        return []
    start = page.text.rindex(table, 0, comment.start) + len(head)
    return [
        claim
        for claim in found
        if claim.span.start > start
        and NUMBERS_ONLY.fullmatch(claim.tex)
        and page.text[start : claim.span.start].rstrip(" *").endswith("|")
        and page.text[claim.span.end : comment.start].lstrip(" *").startswith("|")
    ]
