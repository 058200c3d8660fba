"""MkDocs hooks that write the book's sections as plain text, for docs/assets/search/.

The theme's own search forgives no typo, and every page would fetch its index. So it keeps its
dialog, and indexes nothing.
"""

import json
import re
import tomllib
from collections import defaultdict
from html import escape, unescape
from importlib.resources import files as package_files
from pathlib import Path
from typing import TypedDict
from urllib.parse import urljoin

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from booktools.site.plain_maths import plain

WORDS = tomllib.loads(Path(__file__).with_name("search_words.toml").read_text(encoding="utf-8"))
LUNR = package_files("mkdocs") / "contrib/search/templates/search/lunr.js"

PIECE = re.compile(r"<math\b.*?</math>", re.DOTALL)
FORMULA = re.compile(rf"{PIECE.pattern}(?:(?:</?span[^>]*>|<wbr>)*{PIECE.pattern})*", re.DOTALL)
HEADING = re.compile(r'<h([1-3]) [^>]*?\bid="([^"]*)"[^>]*>(.*?)</h\1>', re.DOTALL)
CONTROL = re.compile(
    r"<(summary|button|script|style|svg)\b.*?</\1>"
    r'|<(\w+) [^>]*class="(?:md-button|headerlink|filename|screen-only)\b.*?</\2>',
    re.DOTALL,
)
NOT_PROSE = re.compile(r"<(pre|form)\b.*?</\1>", re.DOTALL)
DEFINED_TERM = re.compile(r"<strong>([^<]*[^<.:?])</strong>")
PARAGRAPH_HEAD = re.compile(r"<strong>([^<]*[.?])</strong>")
LINK = re.compile(r'<a href="([^"]*)">(.*?)</a>', re.DOTALL)
END_OF_CELL = re.compile(r"</t[dh]>\s*(?=<t[dh])")
END_OF_BLOCK = re.compile(r"</(?:p|li|tr)>(?!\s*<div class=\"formula)")
TAG = re.compile(r"<[^>]*>")


class Section(TypedDict):
    """As docs/assets/search/ranking.js describes it."""

    location: str
    title: str
    names: list[str]
    labels: list[str]
    text: str
    unseen: str
    boost: float


def on_env(env: object, config: MkDocsConfig, files: Files) -> None:
    pages = [file.page for file in files.documentation_pages() if file.page]
    book = {"sections": book_sections(pages), "synonyms": WORDS["synonyms"]}
    index = json.dumps(book, ensure_ascii=False, separators=(",", ":"))
    files.append(File.generated(config, "assets/search/book.json", content=index))
    files.append(File.generated(config, "assets/search/lunr.js", content=LUNR.read_bytes()))
    for page in pages:
        page.meta["search"] = {"exclude": True}


def book_sections(pages: list[Page]) -> list[Section]:
    html = {page.url: readable(page.content or "") for page in pages}
    links = defaultdict(set)  # the words of a link describe the place that it leads to
    for url, content in html.items():
        for address, words in LINK.findall(content):
            links[urljoin(f"/{url}", address)[1:]].add(as_text(words))
    found = [section for page in pages for section in sections(page, html[page.url])]
    for section in found:
        section["labels"] += sorted(links[section["location"]])
    return found


def readable(html: str) -> str:
    def written_out(formula: re.Match[str]) -> str:
        line = " ".join(map(plain, PIECE.findall(formula[0])))
        return escape(line) + " (wrong)" * ('class="mistake"' in formula[0])

    return CONTROL.sub("", FORMULA.sub(written_out, html))


def sections(page: Page, html: str) -> list[Section]:
    """The first stands for the page, and has its address."""
    found: list[Section] = []
    boost = next((x for start, x in WORDS["boosts"].items() if page.url.startswith(start)), 1)
    _, *pieces = HEADING.split(html)
    for anchor, heading, body in zip(pieces[1::4], pieces[2::4], pieces[3::4], strict=True):
        title, prose = as_text(heading), NOT_PROSE.sub("", body)
        unseen = as_text(" ".join(part[0] for part in NOT_PROSE.finditer(body)))
        location = f"{page.url}#{anchor}" if found else page.url
        found.append(
            Section(
                location=location,
                title=title,
                names=numbered_names(title, location) + WORDS["names"].get(location, []),
                labels=sorted(set(map(as_text, PARAGRAPH_HEAD.findall(prose)))),
                text=as_text(DEFINED_TERM.sub(r"⟦\1⟧", prose)),
                unseen=" ".join(dict.fromkeys(re.findall(r"[^\W\d]{4,}", unseen))),
                boost=boost,
            )
        )
    return found


def numbered_names(title: str, location: str) -> list[str]:
    """5-3 is also exercise 3 of sheet 5, Q6 is question 6, and so on."""
    if found := re.match(r"(\d+)-(\d+) ", title):
        return [f"exercise {found[1]}-{found[2]}", f"sheet {found[1]} exercise {found[2]}"]
    if found := re.match(r"Q(\d+) ", title):
        return [f"{word} {found[1]}" for word in ("q", "question", "problem", "concept check")]
    if (found := re.match(r"(\d+)\. ", title)) and location.startswith("lessons/"):
        return [f"lesson {found[1]}"]
    return []


def as_text(html: str) -> str:
    """One line for each paragraph, item or row."""
    html = END_OF_CELL.sub(" · ", " ".join(html.split()))
    lines = (unescape(TAG.sub("", block)).split() for block in END_OF_BLOCK.split(html))
    return "\n".join(" ".join(words) for words in lines if words)
