"""Finds what a sentence states: formulas, mentions of expressions, and claims in words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from booktools.page.claims import Claim
from booktools.page.prose import Item, Sentence
from booktools.tex.names import has_relation, has_symbols, is_expression

PROPERTIES = {
    "symmetric": "symmetric(#) = 1",
    "PSD": "psd(#) = 1",
    "positive semidefinite": "psd(#) = 1",
    "positive definite": "definite(#) = 1",
    "invertible": "invertible(#) = 1",
    "singular": "invertible(#) = 0",
    "positive": "# > 0",
    "negative": "# < 0",
}
HAS_PROPERTY = re.compile(
    rf" (?:is|be) (?P<no>not |never )?(?P<name>{'|'.join(sorted(PROPERTIES, reverse=True))})\b"
)
VERBS = {" is ": "=", " equals ": "=", " is at most ": r"\le", " is at least ": r"\ge"}
ENDS_CLAUSE = re.compile(r"$|[,;:)]| (and|or|so|for|if|when|because|since|unless|too|exactly)\b")
IS_OBJECT = re.compile(
    r"(?i)\b(of|in|on|onto|to|at|by|from|with|than|under|between|plus|minus|times|each|every|no"
    r"|whether|§ and|§ or)( the \w+)? $"
)
ENTRY = re.compile(r"[Ee]ntry $")
RANGE = re.compile(r"(\w) = (-?\w+), \\dots, (\w+)")


@dataclass(frozen=True)
class Statement:
    """Something that is true or false of a sample. Its place on the page is no part of it.

    Its kind is formula, phrase, verbal (a formula put in words), or one that joins its `parts`:
    all, any, not, iff, implies. Three kinds speak of the expression `text`. A value says that it
    is the phrase that is its part; asked, that it is `number`; a mention, that the section has it.
    """

    kind: str
    text: str = ""
    parts: tuple[Statement, ...] = ()
    number: Any = None
    at: int = field(default=0, compare=False)
    claim: Claim | None = field(default=None, compare=False)
    words: str = field(default="", compare=False)  # of a verbal, as the page has them

    def __str__(self) -> str:
        if self.kind in ("all", "any", "iff", "implies"):
            word = {"all": " and ", "any": " or ", "iff": " exactly when "}
            return word.get(self.kind, " only if ").join(map(str, self.parts))
        if self.kind in ("phrase", "verbal"):
            return f"“{self.words or self.text}”"
        return (
            f"not {self.parts[0]}"
            if self.kind == "not"
            else f"${' '.join(self.text.split()).rstrip('.,')}$"
        )

    def leaves(self) -> Iterator[Statement]:
        if self.kind in ("all", "any", "not", "iff", "implies"):
            for part in self.parts:
                yield from part.leaves()
        else:
            yield self


class Found(NamedTuple):
    start: int
    end: int
    statement: Statement
    uses: tuple[Claim, ...] = ()  # the formulas and numbers for which it answers


def statements(sentence: Sentence, phrases: dict[str, Any], at: int) -> list[Found]:
    """What the sentence states, in order. An author's phrases come before our own patterns."""
    found: list[Found] = []
    for candidate in (*in_phrases(sentence, phrases, at), *verbals(sentence), *formulas(sentence)):
        if all(candidate.end <= old.start or old.end <= candidate.start for old in found):
            found.append(candidate)
    return sorted(found, key=lambda candidate: candidate.start)


@cache
def pattern(phrase: str) -> re.Pattern[str]:
    first, rest = re.escape(phrase[0]), re.escape(phrase[1:])
    return re.compile(rf"(?<!\w)(?i:{first}){rest}(?!\w)")


def in_phrases(sentence: Sentence, phrases: dict[str, Any], at: int) -> Iterator[Found]:
    for phrase in sorted(phrases, key=len, reverse=True):
        for match in pattern(phrase).finditer(sentence.text):
            start, end = match.span()
            inside = [item.claim for item in sentence.items if start <= item.start < end]
            if any(has_relation(claim.tex) for claim in inside):
                continue
            said = Statement("phrase", phrase, at=next((c.at for c in inside), at))
            beside = [item for item in sentence.items if item.start == end + 1]
            beside += [item for item in sentence.items if item.end == start - 1]
            if phrases[phrase] is None:
                yield Found(start, end, Statement("nothing", phrase))
            elif isinstance(phrases[phrase], bool):
                yield Found(start, end, said)
            elif beside and is_free(named := beside[0]):
                claim = named.claim
                value = Statement("value", claim.tex, (said,), at=claim.at, claim=claim)
                yield Found(min(start, named.start), max(end, named.end), value, (claim,))


def is_free(item: Item) -> bool:
    """Whether it is an expression that no mark of its own speaks for."""
    claim = item.claim
    return not (has_relation(claim.tex) or claim.tie or claim.check or claim.mark)


def verbals(sentence: Sentence) -> Iterator[Found]:
    """Such as "$K$ is PSD", "$a$ is at most $b$" and "entry $i$ of $Xv$ is $x_i^\\top v$"."""
    items, words = sentence.items, sentence.words
    for i, item in enumerate(items):
        if not (is_free(item) and has_symbols(item.claim.tex)):
            continue
        start, subject = item.start, item.claim.tex
        index = items[i - 1]
        if i and words[index.end : start] == " of " and ENTRY.search(words[: index.start]):
            start, subject = index.start, f"({subject})_{{{index.claim.tex}}}"
        elif IS_OBJECT.search(words[:start]):
            continue
        at = item.claim.at
        if has := HAS_PROPERTY.match(words, item.end):
            tex = re.sub(r"^\w+", r"\\operatorname{\g<0>}", PROPERTIES[has["name"]])
            said = Statement(
                "verbal", tex.replace("#", subject), at=at, words=f"${subject}$ is {has['name']}"
            )
            if ENDS_CLAUSE.match(words, has.end()):
                yield Found(
                    start, has.end(), Statement("not", parts=(said,)) if has["no"] else said
                )
        elif i + 1 < len(items) and is_free(other := items[i + 1]):
            relation = VERBS.get(words[item.end : other.start])
            if relation and ENDS_CLAUSE.match(words, other.end):
                tex = f"{subject} {relation} {other.claim.tex}"
                yield Found(
                    start,
                    other.end,
                    Statement("verbal", tex, at=at, words=sentence.text[start : other.end]),
                    (other.claim,),
                )


def formulas(sentence: Sentence) -> Iterator[Found]:
    for start, end, claim in sentence.items:
        if claim.tie or claim.check or claim.mark == "exempt" or not has_symbols(claim.tex):
            continue
        if has_relation(claim.tex):
            tex = RANGE.sub(r"\2 \\le \1 \\le \3", claim.tex)
            yield Found(start, end, Statement("formula", tex, at=claim.at, claim=claim), (claim,))
        elif is_expression(claim.tex):
            yield Found(start, end, Statement("mention", claim.tex, at=claim.at, claim=claim))
