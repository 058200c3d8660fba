"""Applies the page rules to everything on a page but its Python blocks."""

from collections.abc import Iterator
from pathlib import Path

from math_core import LatexError

from booktools.answers import question
from booktools.backing import check
from booktools.blocks import fence_faults
from booktools.claims import Claim, claims
from booktools.links import is_broken
from booktools.mathml import to_mathml
from booktools.page import Page
from booktools.slips import slips
from booktools.tex.truth import Untrue, verify

Fault = tuple[int, str]  # a position in the page, and a message


def page_faults(page: Page, path: Path) -> list[str]:
    """Each fault of the page that is stored at `path`, with its file and line."""
    derivations = derivations_of(path)
    faults = [*fence_faults(page, derivations is not None), *markup_faults(page, path)]
    if derivations:
        faults += [*claim_faults(claims(page), page, derivations), *ask_faults(page), *slips(page)]
    return [f"{path}:{page.line(at)}: {fault}" for at, fault in sorted(set(faults))]


def derivations_of(path: Path) -> Path | None:
    """The file that backs a teaching page's formulas; None for the README and the manual."""
    docs = next((folder for folder in path.parents if folder.name == "docs"), None)
    is_manual = path.parent.name == "reference" and path.stem not in ("errata", "notation")
    if docs is None or is_manual:
        return None
    return docs.parent / "tests" / "derivations" / path.relative_to(docs).with_suffix(".py")


def claim_faults(found: list[Claim], page: Page, derivations: Path) -> Iterator[Fault]:
    for claim in found:
        try:
            check(claim, page, derivations)
        except Exception as error:  # the author's code may raise anything
            yield claim.span.start, f"{type(error).__name__}: {error}"


def ask_faults(page: Page) -> Iterator[Fault]:
    for ask in page.comments("ask"):
        try:
            question(ask, page)
        except Exception as error:
            yield ask.start, f"{type(error).__name__}: {error}"


def markup_faults(page: Page, path: Path) -> Iterator[Fault]:
    for span in page.spans:
        if span.kind == "dollar":
            yield span.start, r"a $ has no partner. For the currency write \$"
        elif span.kind == "link" and is_broken(span.text, path):
            yield span.start, f"broken link to {span.text}"
        elif page.is_image_without_alt(span):
            yield span.start, "an image needs alt text"
        elif span.kind in ("inline", "display"):
            try:
                to_mathml(span.text, span.kind == "display")
            except LatexError as error:
                yield span.start, f"bad TeX: {error}"


def arithmetic_faults(markdown: str) -> list[str]:
    """The chains of arithmetic in `markdown` that do not hold as written."""
    faults = []
    for claim in claims(Page(markdown)):
        try:
            verify(claim.tex)
        except Untrue as error:
            faults.append(str(error))
    return faults
