"""The Markdown extension that renders the book's maths, figures, answer boxes and comments."""

import logging
import re
from itertools import pairwise

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor

from booktools.page.boxes import boxes
from booktools.page.claims import DIRECTIVE
from booktools.page.listings import listing, listings
from booktools.page.markup import markup_faults
from booktools.page.questions import question_of
from booktools.page.source import Block, PageSource, Span, parse
from booktools.site import figures
from booktools.site.answer_boxes import box
from booktools.tex.mathml import to_mathml

log = logging.getLogger("mkdocs.booktools")  # a warning here fails the strict build

CHECKLIST_ITEM = re.compile(r"^- \[ \] (.+(?:\n  .+)*)", re.MULTILINE)
CHECKBOX = r'- <label class="tick"><input type="checkbox"> \1</label>'
PUNCTUATED = re.compile(r"\(?<math[^<]*+(?:<(?!/math>)[^<]*+)*+</math>[.,;:?)]+")


class BookPreprocessor(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        return self.render("\n".join(lines)).split("\n")

    def render(self, text: str) -> str:
        page = parse(text.rstrip())
        faults = dict(markup_faults(page))
        for span, fault in faults.items():
            log.warning("%s: %s", page.text[span.start :][:60].partition("\n")[0], fault)
        refutations = page.comments("refute")
        mistakes = {span for span, after in pairwise(page.spans) if after in refutations}
        ids = boxes(page)
        listed = listings(page)
        edits = {}
        for span in page.spans:
            if span in faults:
                continue
            if span.kind in ("inline", "display"):
                edits[span] = self.maths(span, span in mistakes)
            elif span.kind == "comment" and DIRECTIVE.fullmatch(span.text):
                edits[span] = ""
            elif span in listed:
                edits[span] = listing(span)
            elif span in ids:
                markdown = box(question_of(span, page), ids[span])
                edits[span] = f"\n\n{self.render(markdown)}\n\n"
        for block in page.blocks:
            edits |= self.figure(block, page)
        return CHECKLIST_ITEM.sub(CHECKBOX, page.edited(edits)) + "\n\n"

    def maths(self, span: Span, is_mistake: bool) -> str:
        html = to_mathml(span.text, span.kind == "display", is_mistake)
        placeholder = self.md.htmlStash.store(html)
        return f"\n\n{placeholder}\n\n" if span.kind == "display" else placeholder

    def figure(self, block: Block, page: PageSource) -> dict[Span, str]:
        """The figure, then its code folded away."""
        if not (block.figure and block.alt):
            return {}
        try:
            figure = figures.markup(block)
        except ValueError as error:
            log.warning("Cannot draw “%s”: %s", block.alt, error)
            return {}
        last = block.output or block.fence
        return {
            block.figure: f"{figure}\n\n{figures.FOLD}\n",
            last: f"{page.text[last.start : last.end]}\n\n</details>",
        }


class KeepPunctuation(Postprocessor):
    """A browser would break the line between a formula and its full stop, or before a ∎."""

    def run(self, text: str) -> str:
        return PUNCTUATED.sub(r'<span class="unbroken">\g<0></span>', text.replace(" ∎", "&nbsp;∎"))


class ReachableTables(Postprocessor):
    """A table may scroll sideways on a phone, and a keyboard scrolls only what it can reach.

    The body takes the focus: the theme adds a class to whatever has it, and styles only tables
    that have none.
    """

    def run(self, text: str) -> str:
        return text.replace("<tbody>", '<tbody tabindex="0">')


class BookExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.ESCAPED_CHARS.append("$")
        md.preprocessors.register(BookPreprocessor(md), "book", 28)  # before fences are read
        md.postprocessors.register(KeepPunctuation(md), "punctuation", 5)
        md.postprocessors.register(ReachableTables(md), "tables", 4)


def makeExtension() -> BookExtension:
    return BookExtension()
