"""The Markdown extension that renders the book's maths, figures, answer boxes and comments."""

import logging
import re
from itertools import pairwise

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from math_core import LatexError

from booktools import answers, figures
from booktools.claims import DIRECTIVE
from booktools.mathml import to_mathml
from booktools.page import Block, Page, Span

log = logging.getLogger("mkdocs.booktools")  # a warning here fails the strict build

CHECKLIST_ITEM = re.compile(r"^- \[ \] (.+(?:\n  .+)*)", re.MULTILINE)
CHECKBOX = r'- <label class="tick"><input type="checkbox"> \1</label>'
PUNCTUATED = re.compile(r"\(?<math[^<]*+(?:<(?!/math>)[^<]*+)*+</math>[.,;:?)]+")


class BookPreprocessor(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        return self.render("\n".join(lines)).split("\n")

    def render(self, text: str) -> str:
        page = Page(text)
        edits = {}
        refutations = page.comments("refute")
        mistakes = {span for span, after in pairwise(page.spans) if after in refutations}
        for span in page.spans:
            if span.kind in ("inline", "display"):
                edits[span] = self.maths(span, span in mistakes)
            elif span.kind == "comment" and DIRECTIVE.fullmatch(span.text):
                edits[span] = ""
            elif span.kind == "dollar":
                log.warning("A $ has no partner: %s", page.text[span.start :][:60])
            elif page.is_image_without_alt(span):
                log.warning("The image %s has no alt text", span.text)
        for block in page.blocks:
            if block.figure or "plt.show()" in block.code:
                edits |= self.figure(block, page)
        for ask in page.comments("ask"):
            edits[ask] = self.answer_box(ask, page)
        return CHECKLIST_ITEM.sub(CHECKBOX, page.edited(edits))

    def answer_box(self, ask: Span, page: Page) -> str:
        try:
            question = answers.cached_question(ask, page)
        except Exception as error:  # the author's code may raise anything
            log.warning("Cannot make a box of “%s”: %r", ask.text.splitlines()[0], error)
            return ""
        return f"\n\n{self.render(answers.box(question))}\n\n"

    def maths(self, span: Span, is_mistake: bool) -> str:
        try:
            html = to_mathml(span.text, span.kind == "display")
        except LatexError as error:
            log.warning("Bad TeX in %s: %s", span.text, error)
            return span.text
        if is_mistake:
            html = html.replace("<math", '<math class="mistake"', 1)
        placeholder = self.md.htmlStash.store(html)
        return f"\n\n{placeholder}\n\n" if span.kind == "display" else placeholder

    def figure(self, block: Block, page: Page) -> dict[Span, str]:
        """The figure, then its code folded away."""
        if not (block.figure and block.alt):
            log.warning("A figure has no alt text:\n%s", block.code)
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


class BookExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.ESCAPED_CHARS.append("$")
        md.preprocessors.register(BookPreprocessor(md), "book", 28)  # before fences are read
        md.postprocessors.register(KeepPunctuation(md), "punctuation", 5)


def makeExtension() -> BookExtension:
    return BookExtension()
