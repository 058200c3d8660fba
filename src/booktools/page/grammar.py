"""The English of an argument: the words that assume a statement, and those that join two."""

import re

from booktools.page.statements import Found, Statement
from booktools.tex.tokens import as_text, chains, tokenize

LASTING = r"let|put|take|taking|suppose|assume|fix|define|write|writing|set|choose|try|substitute"
CASES = ("if", "when", "whenever", "unless", "provided")
CUE = re.compile(rf"(?i)\b(?:{LASTING}|if|when|whenever|where|for|with|at|unless|provided)\b")
OPENS_LASTING = re.compile(rf"(?i)\b(?:{LASTING})\b")
BREAK = re.compile(r"(?i)[,;:]|\b(?:then|so|gives?|gets?|because|since|hence|thus|but)\b")
LEADS_ON = re.compile(r":|\b(?:and|but|so|while|because|since)\b")
EVERY = re.compile(r"(?i)\b(?:every|each|any|all) $")
LEADS_TO = re.compile(r" (?:gives?|makes?|forces?|implies|says|means)\b")
JOINS = re.compile(r"(?P<comma>,)? (?P<word>and|or)(?: (?!so\b|then\b|for\b|if\b)[\w§]+){0,2} ")
BOTH_WAYS = re.compile(
    r"\b(?:(?P<iff>exactly (?:when|if|for|at)|if and only if)|only (?:if|when|for|at))\b"
)
EQUALITY = re.compile(r"(?i)\bequality\b")


def joined(kind: str, parts: list[Statement]) -> Statement:
    return parts[0] if len(parts) == 1 else Statement(kind, parts=tuple(parts), at=parts[0].at)


def grouped(found: list[Found], words: str) -> list[Found]:
    """Join the statements that only an "and" or an "or" keeps apart."""
    groups: list[Found] = []
    for candidate in found:
        join = JOINS.fullmatch(words, groups[-1].end, candidate.start) if groups else None
        marked = any(leaf.claim and leaf.claim.mark for leaf in candidate.statement.leaves())
        if not join or join["comma"] or marked:
            groups.append(candidate)
            continue
        last, kind = groups.pop(), "all" if join["word"] == "and" else "any"
        parts = last.statement.parts if last.statement.kind == kind else (last.statement,)
        groups.append(Found(last.start, candidate.end, joined(kind, [*parts, candidate.statement])))
    return groups


def both_ways(groups: list[Found], words: str) -> list[Found]:
    """Join the two sides of "exactly when", and of "only if"."""
    joined_up: list[Found] = []
    for group in groups:
        gap = words[joined_up[-1].end : group.start] if joined_up else ""
        link = BOTH_WAYS.search(gap)
        if link and not BREAK.search(gap[: link.start()]):
            left = joined_up.pop()
            both = joined("iff" if link["iff"] else "implies", [left.statement, group.statement])
            group = Found(left.start, group.end, both)
        joined_up.append(group)
    return joined_up


def cue_of(group: Found, gap: str, words: str) -> str:
    """The word that makes the group an assumption, or "" for a claim."""
    marks = {leaf.claim.mark for leaf in group.statement.leaves() if leaf.claim} - {""}
    if "assume" in marks:
        return "with"
    if marks or group.statement.kind in ("iff", "implies"):
        return ""
    if cues := CUE.findall(BREAK.split(gap)[-1]):
        return str(cues[-1]).lower()
    is_condition = EVERY.search(gap) or LEADS_TO.match(words, group.end)
    return "with" if is_condition else ""


def opens_clause(gap: str) -> bool:
    """Whether a condition after a claim starts afresh, as in "…, and if t > 0"."""
    return bool(LEADS_ON.search(CUE.split(gap)[0]))


def equality(words: str, inequality: str, found: list[Found], at: int) -> list[Found]:
    """In "with equality only if …", the word stands for the inequality made an equation."""
    word = EQUALITY.search(words)
    if not (inequality and word and any(other.start > word.end() for other in found)):
        return []
    if not (BOTH_WAYS.search(words, word.end()) or LEADS_TO.match(words, word.end())):
        return []
    sides = chains(tokenize(inequality))[-1].sides
    return [Found(*word.span(), Statement("verbal", as_text((*sides[0], "=", *sides[-1])), at=at))]
