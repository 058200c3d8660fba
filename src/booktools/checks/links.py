"""Finds links to pages and headings that do not exist, without building the site."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from booktools import ROOT, WHEEL
from booktools.page.boxes import boxes
from booktools.page.source import PageSource, read


def link_faults(page: PageSource, path: Path) -> Iterator[tuple[int, str]]:
    for span in page.spans:
        if span.kind == "link" and is_broken(span.text, path):
            yield span.start, f"broken link to {span.text}"


def is_broken(link: str, source: Path) -> bool:
    address = urlsplit(link)
    if address.scheme:
        return False
    target = source.parent / address.path if address.path else source
    if not target.exists():
        return target.resolve() != ROOT / "docs" / WHEEL  # which the build adds
    if not address.fragment or target.suffix != ".md":
        return False
    return address.fragment not in {*read(target).anchors, *boxes(read(target)).values()}
