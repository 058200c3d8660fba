"""Reads an argument: which statements a page claims, and what it has assumed at that point."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from booktools.page.claims import Claim
from booktools.page.prose import Sentence, Signal, sentences
from booktools.page.source import PageSource
from booktools.page.statements import Found, Statement, is_free, statements
from booktools.page.variables import computed
from booktools.tex.names import definitions, has_relation, has_symbols
from booktools.tex.tokens import chains, tokenize

LASTING = r"let|put|take|taking|suppose|assume|fix|define|write|writing|set|choose|try|substitute"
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
LEADING = re.compile(r"(?:\(\w\) )?(?:That is )?(§+)(?: ?$|[,:]| (?:for|if|when|at|with)\b)")
RESULT = re.compile(r"\b(?:is|are|equals?|gives?|gets?) $")
REFERENCE = re.compile(r"(?i)\b(theorem|question|lesson|exercise|claim|part|lab|rule|step)s? $")


class Vocabulary(NamedTuple):
    """What a `given` comment declares."""

    scope: Any
    names: frozenset[str]
    phrases: dict[str, Any]
    is_checkable: Callable[[Statement, frozenset[str]], bool]  # with these further names


@dataclass(frozen=True)
class Inference:
    scope: Any
    conditions: tuple[Statement, ...]
    claim: Statement


class Clause(NamedTuple):
    leading: list[Statement]
    claims: list[Statement]
    trailing: list[Statement]


class Assumption(NamedTuple):
    scope: Any
    before: tuple[Statement, ...]
    statement: Statement
    is_hypothesis: bool  # of a theorem


@dataclass
class Reading:
    inferences: list[Inference] = field(default_factory=list)
    assumptions: list[Assumption] = field(default_factory=list)
    in_scope: list[Claim] = field(default_factory=list)
    answered: set[int] = field(default_factory=set)  # where the claims stand that these cover
    untied: list[Claim] = field(default_factory=list)  # whole numbers given as results
    phrases: dict[str, int] = field(default_factory=dict)  # declared and not met, and where


class Reader:
    """Keeps the assumptions that are in force while it goes through the sentences."""

    def __init__(self, page: PageSource, declare: Callable[[str, int], Vocabulary | None]) -> None:
        self.page, self.declare = page, declare
        self.reading = Reading()
        self.vocabulary: Vocabulary | None = None
        self.lasting: list[Statement] = []
        self.defined: list[Statement] = []  # of those, the ones that outlast a passage
        self.stack: list[tuple[list[Statement], list[Statement]]] = []
        self.previous: list[Statement] = []  # the conditions of the last sentence
        self.inequality = ""
        self.at = 0
        self.piece: Signal | None = None
        self.theorem: list[Assumption] | None = None
        self.met: set[str] = set()

    def read(self) -> Reading:
        for part in sentences(self.page):
            if isinstance(part, Signal):
                self.signal(part)
            elif self.vocabulary and part.text.strip():
                self.sentence(part, self.vocabulary)
        self.end_theorem()
        self.reading.phrases = {
            p: at for p, at in self.reading.phrases.items() if p not in self.met
        }
        return self.reading

    def signal(self, signal: Signal) -> None:
        kind, self.at = signal.kind, signal.at
        self.piece = signal if kind in ("prompt", "piece") else None
        self.previous = []
        if kind == "given":
            self.vocabulary = self.declare(signal.text, signal.at)
            self.lasting, self.defined, self.stack = [], [], [([], []) for _ in self.stack]
            self.reading.phrases |= dict.fromkeys(
                self.vocabulary.phrases if self.vocabulary else (), signal.at
            )
            return
        if kind == "open":
            self.stack.append((self.lasting.copy(), self.defined.copy()))
        elif kind == "close" and self.stack:
            self.lasting, self.defined = self.stack.pop()
        elif kind in ("reset", "theorem", "definition"):
            kept = [*self.defined, *(self.stack[-1][0] if self.stack else ())]
            self.lasting = [condition for condition in self.lasting if condition in kept]
        self.end_theorem()
        self.theorem = [] if kind == "theorem" else None

    def end_theorem(self) -> None:
        self.reading.assumptions += self.theorem or []
        self.theorem = None

    def sentence(self, sentence: Sentence, vocabulary: Vocabulary) -> None:
        """A condition governs the claims after it, or as in "A if B" those just before it."""
        words = sentence.words
        found = self.checkable(sentence, vocabulary)
        leading = self.previous if words.startswith("Then") else []
        if words.startswith("Otherwise") and self.previous:
            self.lasting.append(Statement("not", parts=(joined("all", self.previous),)))
        clauses = [Clause(leading, [], [])]
        position = 0
        for group in both_ways(
            grouped([f for f in found if not is_mention(f.statement)], words), words
        ):
            gap, position = words[position : group.start], group.end
            cue = cue_of(group, gap, words)
            is_lasting = bool(OPENS_LASTING.search(words[: group.start])) and cue not in CASES
            is_lasting |= bool(self.piece and self.piece.kind == "prompt")
            if ";" in gap and cue:
                clauses.append(Clause([], [], []))
            elif clauses[-1].claims and (
                LEADS_ON.search(CUE.split(gap)[0]) if cue else clauses[-1].trailing
            ):
                clauses.append(Clause(clauses[-1].leading.copy(), [], []))
            whole, clause = group.statement, clauses[-1]
            for part in whole.parts if whole.kind == "all" and cue != "unless" else [whole]:
                if cue or self.defines(part, vocabulary):
                    self.assume(part, cue, is_lasting, clause, vocabulary)
                else:
                    clause.claims.append(part)
        clauses[-1].claims.extend(f.statement for f in found if is_mention(f.statement))
        trailing: list[Statement] = []
        for clause in clauses:
            trailing = clause.trailing or trailing
            self.previous = [*clause.leading, *trailing]
            conditions = (*self.in_force(self.previous), *self.previous)
            self.reading.inferences += [
                Inference(vocabulary.scope, conditions, c) for c in clause.claims
            ]
        if "convenience" in words and self.theorem:
            self.theorem = []

    def checkable(self, sentence: Sentence, vocabulary: Vocabulary) -> list[Found]:
        """The sentence's statements, less those in words whose symbols have no value."""
        self.reading.in_scope += [item.claim for item in sentence.items]
        self.at = next((item.claim.at for item in sentence.items), self.at)
        names = self.names(vocabulary)
        found = []
        for candidate in statements(sentence, vocabulary.phrases, self.at):
            for leaf in candidate.statement.leaves():
                self.met |= {part.text for part in (leaf, *leaf.parts)}
            if candidate.statement.kind != "nothing" and vocabulary.is_checkable(
                candidate.statement, names
            ):
                found.append(candidate)
                self.reading.answered |= {claim.at for claim in candidate.uses}
                if (
                    re.search(r"\\[lg]e", candidate.statement.text)
                    and candidate.statement.kind == "formula"
                ):
                    self.inequality = candidate.statement.text
                names |= {
                    d.name
                    for d in definitions(candidate.statement.text)
                    if candidate.statement.kind == "formula"
                }
        if self.inequality and (word := EQUALITY.search(sentence.words)):
            sides = chains(tokenize(self.inequality))[-1].sides
            equal = Statement("verbal", " ".join([*sides[0], "=", *sides[-1]]), at=self.at)
            after = sentence.words[word.end() :]
            if (BOTH_WAYS.search(after) or LEADS_TO.match(after)) and any(
                f.start > word.end() for f in found
            ):
                found.append(Found(*word.span(), equal))
        self.untied_results(sentence)
        return sorted([*found, *self.box_value(sentence)], key=lambda f: f.start)

    def box_value(self, sentence: Sentence) -> list[Found]:
        """A prompt that opens with an expression asks for its value, as "That is …" names one."""
        leading = LEADING.match(sentence.words)
        if not (self.piece and self.piece.text and leading and is_free(item := sentence.items[0])):
            return []
        code, self.piece = self.piece.text, self.piece._replace(text="")
        if (self.piece.kind == "prompt") == sentence.words.startswith("That is"):
            return []
        value = np.asarray(computed(code.partition("±")[0], self.page, item.claim.span.start))
        if value.dtype == bool:
            return []
        said = Statement("asked", item.claim.tex, number=tuple(value.ravel()), at=item.claim.at)
        return [Found(item.start, item.end, said)]

    def untied_results(self, sentence: Sentence) -> None:
        for start, end, claim in sentence.items:
            if claim.tie or claim.mark or claim.at in self.reading.answered:
                continue
            before, after = sentence.words[:start], sentence.words[end : end + 1]
            if has_symbols(claim.tex) or has_relation(claim.tex) or REFERENCE.search(before):
                continue
            is_result = RESULT.search(before) and after in ",;:" and claim.tex not in "01"
            if is_result or (sentence.is_answer and claim.tex not in "01"):
                self.reading.untied.append(claim)

    def names(self, vocabulary: Vocabulary) -> frozenset[str]:
        return vocabulary.names | {d.name for c in self.defined for d in definitions(c.text)}

    def defines(self, statement: Statement, vocabulary: Vocabulary) -> bool:
        names = (
            {d.name for d in definitions(statement.text)} if statement.kind == "formula" else set()
        )
        return any(is_new(name, self.names(vocabulary)) for name in names)

    def in_force(self, local: list[Statement]) -> list[Statement]:
        """The lasting conditions, less those that a sentence's own values replace."""
        return [old for old in self.lasting if not any(replaces(new, old) for new in local)]

    def assume(
        self,
        statement: Statement,
        cue: str,
        is_lasting: bool,
        clause: Clause,
        vocabulary: Vocabulary,
    ) -> None:
        condition = Statement("not", parts=(statement,)) if cue == "unless" else statement
        redefines = any(replaces(condition, old) for old in self.defined)
        defines = cue not in CASES and (redefines or self.defines(statement, vocabulary))
        if cue in CASES and redefines:  # "if t = 0" picks samples, and leaves t as it was defined
            condition = Statement("all", parts=(condition,))
        clause.leading[:] = [old for old in clause.leading if not replaces(condition, old)]
        local = [*clause.leading, *clause.trailing]
        before = (*self.in_force([*local, condition]), *local)
        record = self.reading.assumptions if self.theorem is None else self.theorem
        record.append(Assumption(vocabulary.scope, before, condition, self.theorem is not None))
        if is_lasting or defines:
            self.lasting = [*self.in_force([condition]), condition]
            self.defined += [condition] * defines
        else:
            (clause.trailing if clause.claims else clause.leading).append(condition)


CASES = ("if", "when", "whenever", "unless", "provided")


def is_new(name: str, names: frozenset[str]) -> bool:
    """x_1 is no new symbol where x has a value."""
    return name not in names and re.sub(r"_\d+$", "", name) not in names


def is_mention(statement: Statement) -> bool:
    return statement.kind in ("mention", "asked")


def replaces(new: Statement, old: Statement) -> bool:
    """Whether both are equations with the same left side."""
    if not new.kind == old.kind == "formula":
        return False
    a, b = (chains(tokenize(statement.text))[0] for statement in (new, old))
    return a.relations[:1] == b.relations[:1] == ["="] and a.sides[0] == b.sides[0]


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
