"""Finds links to pages and headings that do not exist, without building the site."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from markdown.extensions.toc import slugify


def is_broken(link: str, source: Path) -> bool:
    address = urlsplit(link)
    if address.scheme:
        return False
    target = source.parent / address.path if address.path else source
    if not target.exists():
        return True
    if not address.fragment or target.suffix != ".md":
        return False
    return address.fragment not in anchors(target.read_text(encoding="utf-8-sig"))


def anchors(text: str) -> set[str]:
    """Headings, explicit ids, and the names in the API reference."""
    headings = re.findall(r"^#+ ([^{\n]+)$", text, re.MULTILINE)
    explicit = re.findall(r'(?:\{ ?#|id="|::: )([\w.-]+)', text)
    return {slugify(heading, "-") for heading in headings} | set(explicit)
