"""Finds the results that a sentence gives outside any relation."""

import re

import numpy as np

from booktools.page.claims import Claim
from booktools.page.prose import Sentence, Signal
from booktools.page.source import PageSource
from booktools.page.statements import Found, Statement, is_free
from booktools.page.variables import computed
from booktools.tex.names import has_symbols

LEADING = re.compile(
    r"(?:\(\w\) )?(?:That is |Warm-up: )?(§+)(?: ?$|[,:]| (?:for|if|when|at|with)\b)"
)
RESULT = re.compile(r"\b(?:is|are|equals?|gives?|gets?) $")
REFERENCE = re.compile(r"(?i)\b(theorem|question|lesson|exercise|claim|part|lab|rule|step)s? $")
COMPARED = re.compile(r"\b(?:at least|at most|more than|less than|plus|minus) (?=§)")
SMALL = 12  # up to here, a whole number in a sentence mostly counts the things that it names


def box_value(sentence: Sentence, piece: Signal, page: PageSource) -> list[Found]:
    """A prompt that opens with an expression asks for its value, as "That is …" names one."""
    is_message = sentence.words.startswith("That is")
    if not (piece.text and LEADING.match(sentence.words)) or is_message == (piece.kind == "prompt"):
        return []
    start, end, claim = item = sentence.items[0]
    value = np.asarray(computed(piece.text.partition("±")[0], page, claim.span.start))
    if value.dtype == bool or not is_free(item):
        return []
    return [Found(start, end, Statement("asked", claim.tex, number=tuple(value.flat), at=claim.at))]


def bare_results(sentence: Sentence) -> list[Claim]:
    """The numbers with no tie that stand in an answer, or end a clause as in "the rank is 2"."""
    found = []
    for item in filter(is_free, sentence.items):
        before, after = sentence.words[: item.start], sentence.words[item.end :][:1]
        if has_symbols(item.claim.tex) or item.claim.tex in ("0", "1") or REFERENCE.search(before):
            continue
        if sentence.is_answer or (RESULT.search(before) and after in ",;:"):
            found.append(item.claim)
    return found


def large_numbers(sentence: Sentence) -> list[Claim]:
    whole = [item.claim for item in sentence.items if is_free(item)]
    return [
        c for c in whole if re.fullmatch(r"-?[\d{,}]+", c.tex) and abs(whole_value(c.tex)) > SMALL
    ]


def whole_value(text: str) -> int:
    return int(re.sub(r"[{,}_]", "", text))


def comparisons(sentence: Sentence, found: list[Found]) -> list[tuple[int, str]]:
    """Each "at most $n$" or "minus $b$" that is part of no statement, and where it is."""
    spans = [range(f.start, f.end) for f in found if f.statement.kind != "mention"]
    return [
        (item.claim.at, sentence.text[match.start() : item.end])
        for match in COMPARED.finditer(sentence.words)
        for item in sentence.items
        if item.start == match.end() and is_free(item) and has_symbols(item.claim.tex)
        if not any(match.start() in span for span in spans)
    ]
