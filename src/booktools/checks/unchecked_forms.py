"""Finds ways of writing that the other rules would pass over, or the site would show wrongly."""

import re
from collections.abc import Container, Iterator
from difflib import get_close_matches

from booktools.page.boxes import KEYS, boxes, prose_in_comments
from booktools.page.claims import DIRECTIVE
from booktools.page.source import PageSource, Span

KEYWORDS = ["ask", "check", "exempt:", "figure", "given", "loose:", "refute"]
BOX_LINE = re.compile(r"^(answer|step \w+):", re.MULTILINE)
COMMA = "this may be a decimal comma. Write 0.75 for a decimal, or a space after a list's comma"
FRACTION = r"this fraction cannot be checked. Write 3/4, or \frac{3}{4} in maths"
GLYPH = "[¼-¾⅐-⅟⁄]"
IN_MATHS = {
    rf"{GLYPH}|\\over(?![a-zA-Z])": FRACTION,
    r"\d\{,\}(?!\d{3}(?!\d))\d|(?<![\d}])0\{,\}\d": COMMA,
    r"(?:^|=|\\approx)\s*-?\d+,\d++(?!,)": COMMA,
}
IN_PROSE = {
    rf"{GLYPH}|\d +/ +\d": FRACTION,
    r"\d,(?!\d{3}(?!\d))\d|(?<![\d,])0,\d": COMMA,
    r"\d per ?cent\b": "this percentage cannot be checked. Write it with %",
    r"\\[(\[]|\\begin\{|\d *[=≈] *\d": "put maths between $ and $, or $$ and $$",
    r"<!--": "this comment is not closed. End it with -->",
    r"<details(?![^>]*markdown=)": 'add markdown="1", or the Markdown inside is shown raw',
    r"(?m)^ *[^|\s].*\n *\|.*\n *\|[ :]*-": "leave a blank line between this and the table",
}


def unchecked_forms(page: PageSource) -> Iterator[tuple[int, str]]:
    """The position of each, and how to mend it."""
    hidden = [span for span in page.spans if span.kind != "number"]
    prose = page.edited({span: "\0" * (span.end - span.start) for span in hidden})
    yield from matches(IN_PROSE, prose)
    rendered = {*page.comments("figure"), *boxes(page)}
    for span in hidden:
        if span.kind in ("inline", "display"):
            yield from ((span.start, fault) for _, fault in matches(IN_MATHS, span.text))
        elif span.kind == "comment":
            yield from ((span.start, fault) for fault in comment_faults(span, rendered))
    for comment, shown in prose_in_comments(page).items():
        yield from ((comment.start, fault) for _, fault in unchecked_forms(shown))


def matches(patterns: dict[str, str], text: str) -> Iterator[tuple[int, str]]:
    for pattern, fault in patterns.items():
        for match in re.finditer(pattern, text):
            yield match.start(), fault


def comment_faults(comment: Span, rendered: Container[Span]) -> Iterator[str]:
    if "<!--" in comment.text:
        yield IN_PROSE["<!--"]
    elif comment not in rendered and not DIRECTIVE.fullmatch(comment.text):
        word = "".join(comment.text.split()[:1])
        if BOX_LINE.search(comment.text):
            yield f"this makes no box. Open it with one of {', '.join(KEYS)}, and then its #id"
        for keyword in get_close_matches(word.lower(), KEYWORDS, n=1, cutoff=0.65):
            yield f"<!--{word} does nothing. Did you mean <!--{keyword} …-->?"
