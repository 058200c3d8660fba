"""Reads an argument: which statements a page claims, and what it has assumed at that point."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from booktools.page import grammar
from booktools.page.claims import Claim
from booktools.page.grammar import CASES, OPENS_LASTING, joined
from booktools.page.prose import Sentence, Signal, sentences
from booktools.page.results import bare_results, box_value, comparisons, large_numbers
from booktools.page.source import PageSource
from booktools.page.statements import Found, Statement, statements
from booktools.tex.names import definitions, is_new
from booktools.tex.tokens import chains, tokenize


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
    large: list[tuple[Any, Claim]] = field(default_factory=list)  # other ones, with their scope
    comparisons: list[tuple[int, str]] = field(default_factory=list)  # in words, and unchecked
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
        groups = grammar.grouped([f for f in found if not is_mention(f.statement)], words)
        for group in grammar.both_ways(groups, words):
            gap, position = words[position : group.start], group.end
            cue = grammar.cue_of(group, gap, words)
            is_lasting = bool(OPENS_LASTING.search(words[: group.start])) and cue not in CASES
            is_lasting |= bool(self.piece and self.piece.kind == "prompt")
            if ";" in gap and cue:
                clauses.append(Clause([], [], []))
            elif clauses[-1].claims and (
                grammar.opens_clause(gap) if cue else clauses[-1].trailing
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
        reading, names, found = self.reading, self.names(vocabulary), []
        reading.in_scope += [item.claim for item in sentence.items]
        self.at = next((item.claim.at for item in sentence.items), self.at)
        candidates = statements(sentence, vocabulary.phrases, self.at)
        for candidate in candidates:
            said = candidate.statement
            self.met |= {part.text for leaf in said.leaves() for part in (leaf, *leaf.parts)}
            if said.kind == "nothing" or not vocabulary.is_checkable(said, names):
                continue
            found.append(candidate)
            reading.answered |= {claim.at for claim in candidate.uses}
            names |= named_by(said)
            if said.kind == "formula" and re.search(r"\\[lg]e", said.text):
                self.inequality = said.text
        found += grammar.equality(sentence.words, self.inequality, found, self.at)
        if self.piece and (asked := box_value(sentence, self.piece, self.page)):
            found += asked
            self.piece = self.piece._replace(text="")
        reading.untied += [c for c in bare_results(sentence) if c.at not in reading.answered]
        unanswered = [c for c in large_numbers(sentence) if c.at not in reading.answered]
        reading.large += [(vocabulary.scope, claim) for claim in unanswered]
        waived = [f for f in candidates if f.statement.kind == "nothing"]
        reading.comparisons += comparisons(sentence, [*found, *waived])
        return sorted(found, key=lambda candidate: candidate.start)

    def names(self, vocabulary: Vocabulary) -> frozenset[str]:
        return vocabulary.names.union(*map(named_by, self.defined))

    def defines(self, statement: Statement, vocabulary: Vocabulary) -> bool:
        return any(is_new(name, self.names(vocabulary)) for name in named_by(statement))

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


def named_by(statement: Statement) -> set[str]:
    return {d.name for d in definitions(statement.text)} if statement.kind == "formula" else set()


def is_mention(statement: Statement) -> bool:
    return statement.kind in ("mention", "asked")


def replaces(new: Statement, old: Statement) -> bool:
    """Whether both are equations with the same left side."""
    if not new.kind == old.kind == "formula":
        return False
    a, b = (chains(tokenize(statement.text))[0] for statement in (new, old))
    return a.relations[:1] == b.relations[:1] == ["="] and a.sides[0] == b.sides[0]
