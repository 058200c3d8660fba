"""Reads a Markdown page into its Python blocks and its spans of maths, numbers and comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import accumulate, pairwise
from pathlib import Path

from markdown.extensions.toc import slugify
from markdown_it import MarkdownIt

OUTPUT = 'text title="Output"'
NUMBER = (
    r"(?<![^\W_]|\.)(?<![^\W_]_)"  # not within a name, but perhaps in _italics_
    r"[-−+]?(?:\d+(?:,\d{3}(?!\d))*(?:\.\d+)?|\.\d+)"
    r"(?:e[-+]?\d+|/\d+(?:,\d{3}(?!\d))*(?:\.\d+)?)?(?:[ \u00a0\u202f]?%)?"
)
SPAN = re.compile(
    r"\\[$`]|<!--(?P<comment>.*?)-->"
    r"|(?P<ticks>`+)(?P<code>.+?)(?P=ticks)"
    r"|\$\$(?P<display>.+?)\$\$"
    r"|\$(?P<inline>(?:[^$\n]|\n(?!\n))+)\$|(?P<dollar>\$)"
    r"|\]\((?P<link>[^)\s]*)[^)]*\)"
    r"|</?[a-z][^<>$]*>|\{ ?[#.][a-z][^}]*\}"
    rf"|(?P<number>{NUMBER})",
    re.DOTALL,
)


@cache
def markdown_parser() -> MarkdownIt:
    """A parser that also finds fences that are indented or follow an HTML tag."""
    return MarkdownIt("commonmark").disable(["code", "html_block", "inline"])


@dataclass(frozen=True)
class Span:
    """A stretch of the page. Its kind is a group of `SPAN`, or "fence"."""

    kind: str
    text: str
    start: int
    end: int
    info: str = ""  # the header of a fence


@dataclass(frozen=True)
class Block:
    """A Python fence, with the Output fence after it and the figure comment before it."""

    fence: Span
    output: Span | None
    figure: Span | None

    @property
    def code(self) -> str:
        return self.fence.text

    @property
    def alt(self) -> str:
        return " ".join(self.figure.text.split()[1:]) if self.figure else ""

    @property
    def lacks_alt(self) -> bool:
        return not self.alt and (self.figure is not None or "plt.show()" in self.code)


@dataclass(frozen=True)
class PageSource:
    text: str

    def line(self, position: int) -> int:
        return self.text.count("\n", 0, position) + 1

    @cached_property
    def fences(self) -> list[Span]:
        starts = [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]
        return [
            Span("fence", t.content, starts[t.map[0]], starts[t.map[1]] - 1, t.info.strip())
            for t in markdown_parser().parse(self.text)
            if t.type == "fence" and t.map
        ]

    @cached_property
    def spans(self) -> list[Span]:
        """All spans, fences too, in reading order."""
        spans, position = [], 0
        for fence in self.fences:
            spans += [*self._spans_between(position, fence.start), fence]
            position = fence.end
        return [*spans, *self._spans_between(position, len(self.text))]

    def _spans_between(self, start: int, end: int) -> Iterator[Span]:
        for match in SPAN.finditer(self.text, start, end):
            if kind := match.lastgroup:
                yield Span(kind, match[kind], *match.span())

    def comments(self, *keywords: str) -> list[Span]:
        """The comments that open with one of `keywords`."""
        comments = (span for span in self.spans if span.kind == "comment")
        return [span for span in comments if "".join(span.text.split()[:1]) in keywords]

    @cached_property
    def blocks(self) -> list[Block]:
        touching = [(a, b) for a, b in pairwise(self.spans) if not self.between(a, b).strip()]
        figures = self.comments("figure")
        output = {a: b for a, b in touching if b.info == OUTPUT}
        figure = {b: a for a, b in touching if a in figures}
        return [Block(f, output.get(f), figure.get(f)) for f in self.fences if f.info == "python"]

    @cached_property
    def anchors(self) -> set[str]:
        """Headings, explicit ids, and the names in the API reference."""
        headings = re.findall(r"^#+ ([^{\n]+)$", self.text, re.MULTILINE)
        explicit = re.findall(r'(?:\{ ?#|id="|::: )([\w.-]+)', self.text)
        return {slugify(heading, "-") for heading in headings} | set(explicit)

    def between(self, first: Span, second: Span) -> str:
        return self.text[first.end : second.start]

    def edited(self, edits: dict[Span, str]) -> str:
        """The page's text with each span in `edits` replaced."""
        text = self.text
        for span in sorted(edits, key=lambda span: -span.start):
            text = text[: span.start] + edits[span] + text[span.end :]
        return text


@lru_cache(maxsize=2048)
def parse(text: str) -> PageSource:
    """One `PageSource` for each text, so that its readers share the work."""
    return PageSource(text)


def read(path: Path) -> PageSource:
    """The page at `path`, decoded as MkDocs decodes it."""
    try:
        return parse(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not in UTF-8. Save it again with that encoding") from None
