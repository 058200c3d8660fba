"""A page as a reader meets it: sentences, and the signals that open and close a passage."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from booktools.page.boxes import boxes, visible_pieces
from booktools.page.claims import GIVEN, Claim, claims_within, own_claims
from booktools.page.source import PageSource, Span, parse

SHIELD = "§"  # stands for each character of a formula or number, so that only words are searched
STOP = "\x02"
END = re.compile(rf"[.?!][)\"”]*(?=\s|{STOP}|$)|[|{STOP}]")
SIGNALS = re.compile(
    r"(?P<open><details[^>]*>(?:\s*<summary>.*?</summary>)?)|(?P<close></details>)"
    r"|(?P<reset>∎|^#+ .*)|(?P<theorem>\*\*(?:Theorem|Lemma|Corollary)\b)"
    r"|(?P<definition>\*\*Definition\b)|(?P<proof>\*Proof\b)|(?P<answer>\*\*Answer\b)"
    r"|(?P<paragraph>\n\n)",
    re.MULTILINE,
)
MARKUP = re.compile(r"[*\[]|</?[a-z][^<>]*>|\{ ?[#.][a-z][^}]*\}|^ *(?:- \[ \]|-|>) ", re.MULTILINE)


class Signal(NamedTuple):
    """A group of `SIGNALS`; or given, prompt or piece, with a name or the code for a value."""

    kind: str
    at: int
    text: str = ""


class Item(NamedTuple):
    """A formula or a number, and where it stands in its sentence."""

    start: int
    end: int
    claim: Claim


@dataclass
class Sentence:
    text: str = ""  # without markup, and with single spaces
    words: str = ""  # the same, with the items shielded
    items: list[Item] = field(default_factory=list)
    is_answer: bool = False  # it is in a paragraph that opens with **Answer


def sentences(page: PageSource) -> Iterator[Sentence | Signal]:
    """The sentences and signals in reading order, with each box's words in its place."""
    sentence = Sentence()
    for part in parts(page):
        if isinstance(part, Claim):
            shown = " ".join(part.source.split())
            start = len(sentence.text)
            sentence.items.append(Item(start, start + len(shown), part))
            sentence.text += shown
            sentence.words += SHIELD * len(shown)
            continue
        if isinstance(part, Signal) and part.kind in ("paragraph", "answer"):
            sentence.is_answer = part.kind == "answer"  # a display does not end the sentence
            continue
        *finished, rest = END.split(part) if isinstance(part, str) else ["", ""]
        for words in finished:
            add_words(sentence, words)
            yield sentence
            sentence = Sentence(is_answer=sentence.is_answer)
        add_words(sentence, rest)
        if isinstance(part, Signal):
            yield part
    yield sentence


def add_words(sentence: Sentence, words: str) -> None:
    words = re.sub(r"\s+", " ", words)
    if not sentence.text or sentence.text.endswith(" "):
        words = words.lstrip()
    sentence.text += words
    sentence.words += words


def parts(page: PageSource) -> Iterator[str | Claim | Signal]:
    found = {claim.span: claim for claim in own_claims(page)}
    ids = boxes(page)
    position = 0
    for span in page.spans:
        if span.kind == "number" and not is_quantity(span, page):
            continue
        yield from words(page.text, position, span.start)
        position = span.end
        if span.kind == "comment" and (given := GIVEN.fullmatch(span.text)):
            yield Signal("given", span.start, given[1])
        elif span in ids:
            yield from box_parts(span)
        elif span.kind in ("inline", "display", "number"):
            yield found[span]
            if re.search(r"\.\s*(\\end\{\w+\}\s*)?$", span.text):
                yield STOP
        elif span.kind in ("code", "fence"):
            yield STOP if span.kind == "fence" else "code"
    yield from words(page.text, position, len(page.text))


def is_quantity(number: Span, page: PageSource) -> bool:
    """Whether a number says how much, and is not that of a list item or in a heading."""
    line = page.text[page.text.rfind("\n", 0, number.start) + 1 : number.start]
    opens_item = (
        number.text.isdigit() and not line.strip() and page.text.startswith(". ", number.end)
    )
    return not (line.startswith("#") or opens_item)


def words(text: str, start: int, end: int) -> Iterator[str | Signal]:
    for match in SIGNALS.finditer(text, start, end):
        yield MARKUP.sub("", text[start : match.start()]) + " "
        yield Signal(match.lastgroup or "", match.start())
        start = match.start() if match[0].startswith("*") else match.end()
    yield MARKUP.sub("", text[start:end])


def box_parts(box: Span) -> Iterator[str | Claim | Signal]:
    """The prompt and the steps build on each other. Each decoy or message stands alone."""
    yield Signal("open", box.start)
    for piece in visible_pieces(box):
        start = box.start + len("<!--") + piece.offset
        alone = piece.kind not in ("prompt", "step")
        yield from [Signal("open", box.start)] * alone
        yield Signal("prompt" if piece.kind == "prompt" else "piece", box.start, piece.code)
        inside = {c.at - start: c for c in claims_within(box, piece.text, piece.offset)}
        for part in parts(parse(piece.text)):
            if isinstance(part, Claim):
                yield inside[part.at]
            elif isinstance(part, str):
                yield part
        yield from [Signal("close", box.start)] * alone
    yield Signal("close", box.start)
