"""Pairs each formula and number of a page with the comments that say how to check it."""

import re
from dataclasses import dataclass, replace

from booktools.page.boxes import prose_in_comments
from booktools.page.source import NUMBER, PageSource, Span

DIRECTIVE = re.compile(r"\s*(=|check |refute )(.+)", re.DOTALL)
TOUCHING = re.compile(r"[*.,;:)]* *\n? *")
NUMBERS_ONLY = re.compile(r"(\\([dt]?frac|sqrt|times|cdot|approx)|[^a-zA-Z])+")


@dataclass
class Claim:
    span: Span
    tex: str
    tie: str = ""  # Python expressions for its results, separated by semicolons
    cell: tuple[int, int] | None = None  # for a table's tie: this is value i of n
    check: str = ""  # a function in tests/derivations
    refuted: bool = False  # the page shows the formula as a mistake


def claims(page: PageSource) -> list[Claim]:
    found: list[Claim] = []
    last = None  # the span that a comment must touch to belong to the latest claim
    for span in page.spans:
        if span.kind in ("inline", "display", "number", "code"):
            found.append(Claim(span, as_tex(span)))
            last = span
        elif span.kind == "comment" and (directive := DIRECTIVE.fullmatch(span.text)):
            keyword, argument = directive[1].strip(), directive[2].strip()
            if keyword == "=" and (cells := table_before(span, page, found)):
                for i, cell in enumerate(cells):
                    cell.tie, cell.cell = argument, (i, len(cells))
                continue
            if not (last and TOUCHING.fullmatch(page.between(last, span))):
                found.append(Claim(span, ""))
            last = span
            if keyword == "=":
                found[-1].tie = argument
            else:
                found[-1].check, found[-1].refuted = argument, keyword == "refute"
    for comment, prose in prose_in_comments(page).items():
        found += [replace(claim, span=comment) for claim in claims(prose)]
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
