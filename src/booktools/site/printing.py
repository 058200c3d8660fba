"""Joins the book's pages into one, to print.

mkdocs-print-site-plugin does not fit: its page loads the site's modules as classic scripts.
"""

import re
from posixpath import relpath
from urllib.parse import urljoin, urlsplit

from mkdocs.structure.pages import Page

PATH = "print.md"
INTRODUCTION = """---
search:
  exclude: true
hide: [toc]
---
# The whole book

**{site_name}**. {site_description}. {copyright}

Every page, with its hints and solutions open. Print it, or choose “Save as PDF” in your browser's
print dialog, for a book that needs no connection.
{{ .screen-only }}
"""
LEFT_OUT = (PATH, "practice.md", "progress.md")
# In prose and code a quotation mark may be bare, so an attribute counts only inside a tag.
TAG = re.compile(r'<\w+ (?:[^<>]* )?(?:id|href|src)="[^<>]*>')
ATTRIBUTE = re.compile(r' (id|href|src)="([^"]*)"')
FOLDED = re.compile(r'<details(?! class="figure-code")')


def whole_book(pages: list[Page], url: str) -> str:
    """A list of contents and then the pages, for the page at `url`."""
    pages = [page for page in pages if page.file.src_uri not in LEFT_OUT]
    names = {page.url: page.file.src_uri.rsplit(".", 1)[0].replace("/", "-") for page in pages}
    entries = "".join(f'<li><a href="#{names[p.url]}">{p.title}</a>' for p in pages)
    chapters = "".join(chapter(page, names, url) for page in pages)
    return f'<ul class="contents">{entries}</ul>{chapters}'


def chapter(page: Page, names: dict[str, str], url: str) -> str:
    """The page unfolded, with its name before each id and its links mended to suit."""

    def moved(match: re.Match[str]) -> str:
        attribute, value = match.groups()
        value = f"{names[page.url]}.{value}" if attribute == "id" else moved_link(value)
        return f' {attribute}="{value}"'

    def moved_link(link: str) -> str:
        address = urlsplit(urljoin(f"/{page.url}", link))
        if address.netloc or address.scheme:
            return link
        if name := names.get(address.path[1:]):
            return f"#{name}.{address.fragment}" if address.fragment else f"#{name}"
        path = relpath(address.path, urljoin(f"/{url}", ".")) + "/" * address.path.endswith("/")
        return address._replace(path=path).geturl()

    html = TAG.sub(lambda tag: ATTRIBUTE.sub(moved, tag[0]), page.content or "")
    html = FOLDED.sub("<details open", html)
    return f'<section class="chapter" id="{names[page.url]}">{html}</section>'
