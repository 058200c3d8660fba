"""Applies the page rules to everything on a page but its Python blocks."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from booktools import ROOT
from booktools.checks.arguments import Fault, argument_faults, read_argument
from booktools.checks.backing import check
from booktools.checks.blocks import fence_faults
from booktools.checks.links import link_faults
from booktools.checks.quotations import quotation_faults
from booktools.checks.samples import draws, load
from booktools.checks.unchecked_forms import unchecked_forms
from booktools.page.claims import claims
from booktools.page.markup import markup_faults
from booktools.page.source import PageSource
from booktools.tex.truth import Untrue, verify


def page_faults(page: PageSource, path: Path) -> list[str]:
    """Each fault of the page that is stored at `path`, with its file and line."""
    derivations = derivations_of(path)
    faults = [(span.start, fault) for span, fault in markup_faults(page)]
    faults += [*fence_faults(page, derivations is not None), *link_faults(page, path)]
    if derivations:
        faults += [*formula_faults(page, derivations), *unchecked_forms(page)]
        faults += quotation_faults(page, claims_of(derivations))
    return [f"{path}:{page.line(at)}: {fault}" for at, fault in sorted(set(faults))]


def derivations_of(path: Path) -> Path | None:
    """The file that backs a teaching page's formulas; None for the README and the manual."""
    docs = next((folder for folder in path.parents if folder.name == "docs"), None)
    is_manual = path.parent.name == "reference" and path.stem not in ("errata", "notation")
    if docs is None or is_manual:
        return None
    return docs.parent / "tests" / "derivations" / path.relative_to(docs).with_suffix(".py")


def claims_of(derivations: Path) -> Path:
    """The file that backs the same page's claims in words."""
    folder = next(folder for folder in derivations.parents if folder.name == "derivations")
    return folder.with_name("claims") / derivations.relative_to(folder)


def teaching_pages() -> list[Path]:
    return [path for path in sorted((ROOT / "docs").rglob("*.md")) if derivations_of(path)]


def formula_faults(page: PageSource, derivations: Path, near: int | None = None) -> Iterator[Fault]:
    """Rules 3 and 4. Of the claims that stand by themselves, try only those `near` a position."""
    reading, faults = read_argument(page, derivations)
    yield from faults
    in_scope = {claim.at for claim in reading.in_scope}
    for claim in claims(page):
        if claim.mark and claim.at not in in_scope:
            yield (
                claim.at,
                f"`{claim.mark}` must touch a formula that comes after a <!--given name-->",
            )
        is_near = near is None or claim.span.start <= near < claim.span.end
        if is_near and claim.at not in reading.answered:
            yield from attempt(claim.at, partial(check, claim, page, derivations))
    yield from argument_faults(reading, page)
    for name in load(derivations) if near is None and derivations.exists() else ():
        if name.startswith("test_"):
            yield from attempt(0, partial(draws, derivations, name), f"{name}: ")


def attempt(at: int, action: Callable[[], object], prefix: str = "") -> Iterator[Fault]:
    try:
        action()
    except Exception as error:  # the author's code may raise anything
        yield at, f"{prefix}{type(error).__name__}: {error}"


def arithmetic_faults(markdown: str) -> list[str]:
    """The chains of arithmetic in `markdown` that do not hold as written."""
    faults = []
    for claim in claims(PageSource(markdown)):
        try:
            verify(claim.tex)
        except Untrue as error:
            faults.append(str(error))
    return faults
