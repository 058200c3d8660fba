"""Joins the book's pages into one, to print.

mkdocs-print-site-plugin does not fit: its page loads the site's modules as classic scripts.
"""

import re
from html import unescape
from itertools import groupby
from posixpath import relpath
from urllib.parse import urljoin, urlsplit

from mkdocs.structure.pages import Page

PATH = "print.md"
INTRODUCTION = """---
hide: [toc]
---
# The whole book

**{site_name}**. {site_description}. {copyright}

The exercises, lessons and labs, with their hints and solutions open. Print them, or choose
“Save as PDF” in the print dialog, for a book that needs no connection. Chrome and Edge number the
pages and the contents, and put the chapter's name at the head of each page.
{{ .screen-only }}

<button id="print-book" class="md-button" type="button">Print</button>
"""
LEFT_OUT = (  # they are of use only at a computer, so a link to one leads to the site
    PATH,
    "practice.md",
    "progress.md",
    "reference/answers.md",
    "reference/api.md",
    "reference/benchmarks.md",
    "reference/changelog.md",
    "reference/running.md",
    "reference/saved-work.md",
    "reference/sheets.md",
    "reference/writing.md",
)
# In prose and code a quotation mark may be bare, so an attribute counts only inside a tag.
TAG = re.compile(r'<\w+ (?:[^<>]* )?(?:id|href|src)="[^<>]*>')
ATTRIBUTE = re.compile(r' (id|href|src)="([^"]*)"')
SECTION = re.compile(r'<h2 id="([^"]*)">(.*?)<a class="headerlink"')
FOLDED = re.compile(r'<details(?! class="figure-code")')


def whole_book(pages: list[Page], url: str) -> str:
    """A list of contents and then the pages, for the page at `url`."""
    pages = [page for page in pages if page.file.src_uri not in LEFT_OUT]
    names = {page.url: page.file.src_uri.rsplit(".", 1)[0].replace("/", "-") for page in pages}
    heads = "".join(running_head(page, names[page.url]) for page in pages)
    chapters = "".join(chapter(page, names, url) for page in pages)
    return f"<style>{heads}</style>{contents(pages, names)}{chapters}"


def contents(pages: list[Page], names: dict[str, str]) -> str:
    """Each part, its chapters, and a lesson's sections. docs/assets/print.js numbers them."""
    lines = []
    for part, chapters in groupby(pages, lambda page: page.parent):
        if part:
            lines.append(f'<li class="contents-part">{part.title}</li>')
        for page in chapters:
            name = names[page.url]
            lines.append(f'<li><a href="#{name}">{title(page)}</a></li>')
            if page.url.startswith("lessons/"):
                lines += [
                    f'<li class="contents-section"><a href="#{name}.{id}">{heading}</a></li>'
                    for id, heading in SECTION.findall(page.content or "")
                ]
    return f'<ul class="contents">{"".join(lines)}</ul>'


def running_head(page: Page, name: str) -> str:
    """CSS that gives the chapter a kind of page of its own, with its title at the top."""
    head = re.sub(r'["\\<]', lambda sign: f"\\{ord(sign[0]):06x} ", unescape(title(page)))
    return (
        f'[id="{name}"] {{ page: chapter-{name}; }}'
        f'@page chapter-{name} {{ @top-right {{ content: "{head}"; }} }}'
    )


def title(page: Page) -> str:
    return str(page.title) if page.url else "Introduction"  # “Home” means nothing on paper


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
