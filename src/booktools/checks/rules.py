"""Applies the page rules to everything on a page but its Python blocks."""

from collections.abc import Iterator
from pathlib import Path

from booktools.checks.backing import check
from booktools.checks.blocks import fence_faults
from booktools.checks.links import link_faults
from booktools.checks.unchecked_forms import unchecked_forms
from booktools.page.claims import Claim, claims
from booktools.page.markup import markup_faults
from booktools.page.source import PageSource
from booktools.tex.truth import Untrue, verify

type Fault = tuple[int, str]  # a position in the page, and a message


def page_faults(page: PageSource, path: Path) -> list[str]:
    """Each fault of the page that is stored at `path`, with its file and line."""
    derivations = derivations_of(path)
    faults = [(span.start, fault) for span, fault in markup_faults(page)]
    faults += [*fence_faults(page, derivations is not None), *link_faults(page, path)]
    if derivations:
        faults += [*claim_faults(claims(page), page, derivations), *unchecked_forms(page)]
    return [f"{path}:{page.line(at)}: {fault}" for at, fault in sorted(set(faults))]


def derivations_of(path: Path) -> Path | None:
    """The file that backs a teaching page's formulas; None for the README and the manual."""
    docs = next((folder for folder in path.parents if folder.name == "docs"), None)
    is_manual = path.parent.name == "reference" and path.stem not in ("errata", "notation")
    if docs is None or is_manual:
        return None
    return docs.parent / "tests" / "derivations" / path.relative_to(docs).with_suffix(".py")


def claim_faults(found: list[Claim], page: PageSource, derivations: Path) -> Iterator[Fault]:
    for claim in found:
        try:
            check(claim, page, derivations)
        except Exception as error:  # the author's code may raise anything
            yield claim.span.start, f"{type(error).__name__}: {error}"


def arithmetic_faults(markdown: str) -> list[str]:
    """The chains of arithmetic in `markdown` that do not hold as written."""
    faults = []
    for claim in claims(PageSource(markdown)):
        try:
            verify(claim.tex)
        except Untrue as error:
            faults.append(str(error))
    return faults
