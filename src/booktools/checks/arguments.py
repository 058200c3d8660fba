"""Rule 4: under a `given`, every claim holds wherever the page's assumptions do."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from booktools.checks.assumptions import assumption_fault, is_refuted
from booktools.checks.backing import changes
from booktools.checks.conditions import holds, samples
from booktools.checks.expressions import (
    declared_numbers,
    is_asked,
    mention_fault,
    sides_in,
    whole_numbers,
)
from booktools.checks.inferences import inference_fault
from booktools.checks.samples import Scope, parameters
from booktools.page.claims import claims
from booktools.page.reading import Inference, Reader, Reading, Vocabulary
from booktools.page.results import whole_value
from booktools.page.source import PageSource
from booktools.page.statements import Statement
from booktools.page.variables import blocks_at
from booktools.tex.cursor import Unknown, Unreadable
from booktools.tex.evaluate import Symbols
from booktools.tex.names import has_relation, idle_index, occurs_in
from booktools.tex.tokens import chains, tokenize

type Fault = tuple[int, str]  # a position in the page, and a message

UNCHECKED = ("exempt", "refute")


def read_argument(page: PageSource, file: Path) -> tuple[Reading, list[Fault]]:
    faults = []

    def declare(name: str, at: int) -> Vocabulary | None:
        try:
            uses_code = "code" in parameters(Scope(file, name))
            return vocabulary(Scope(file, name, blocks_at(page, at) if uses_code else ()))
        except Exception as error:  # the author's code may raise anything
            faults.append(
                (at, f"cannot draw the symbols of `{name}`: {type(error).__name__}: {error}")
            )
            return None

    return Reader(page, declare).read(), faults


@cache
def vocabulary(scope: Scope) -> Vocabulary:
    if not (drawn := samples(scope, ())):
        raise LookupError("no sample meets its `require`")
    words = drawn[0]["words"]
    phrases = {
        " ".join(p.split()): bool(v) if isinstance(v, np.bool_) else v for p, v in words.items()
    }
    return Vocabulary(scope, frozenset(drawn[0]), phrases, cache(partial(is_checkable, drawn[0])))


def is_checkable(symbols: Symbols, statement: Statement, names: frozenset[str]) -> bool:
    """A relation in words is checked if its symbols have values. A formula must be in any case."""
    leaf = next(statement.leaves())
    if leaf.kind != "verbal":
        return True
    try:
        holds(leaf, symbols)
    except Unknown as error:
        return error.name in names
    except Unreadable:
        return False
    return True


def argument_faults(reading: Reading, page: PageSource) -> Iterator[Fault]:
    checked = [
        c.tex
        for c in claims(page)
        if has_relation(c.tex) and not (c.refuted or c.mark in UNCHECKED)
    ]
    asked = {i.claim.at: i for i in reading.inferences if i.claim.kind == "asked"}
    faults = []
    for inference in reading.inferences:
        claim = inference.claim
        if claim.kind != "mention":
            fault = inference_fault(inference, claim.claim.mark if claim.claim else "")
        elif any(occurs_in(claim.text, tex) for tex in checked) or is_asked(asked.get(claim.at)):
            continue
        else:
            fault = mention_fault(inference, sides_in(reading, inference.scope))
        faults += [(next(claim.leaves()).at, fault)] * bool(fault)
    for said in reading.in_scope:
        if any(a and a == b for c in chains(tokenize(said.tex)) for a, b in pairwise(c.sides)):
            faults.append((said.at, f"{said.source} has the same thing on both sides"))
        if index := idle_index(said.tex):
            faults.append((said.at, f"{said.source} sums over {index}, which its term lacks"))
        if r"\iff" in said.tex and not said.mark:
            faults.append(
                (said.at, r"nothing checks both directions of \iff. Write “exactly when”")
            )
    for assumption in reading.assumptions:
        if fault := assumption_fault(assumption, reading.inferences):
            faults.append((next(assumption.statement.leaves()).at, fault))
    yield from faults or number_faults(reading)
    for claim_ in reading.untied:
        yield claim_.at, f"nothing checks the result {claim_.source}. Tie it with <!--= name -->"
    written = " ".join([*checked, *(fence.text for fence in page.fences)])
    for scope, number in reading.large:
        if abs(whole_value(number.tex)) not in whole_numbers(written) | declared_numbers(scope):
            advice = "Tie it with <!--= name -->, or work it out in `mentioned`"
            yield number.at, f"nothing checks {number.source}: no code or formula has it. {advice}"
    for at, words in reading.comparisons:
        yield at, f"nothing checks “{words}”. Write it as a relation, or declare it in `words`"
    for phrase, at in reading.phrases.items():
        yield at, f"the words “{phrase}” are declared here, but the page does not say them"


def number_faults(reading: Reading) -> Iterator[Fault]:
    """Rule 3, for the formulas that are checked here: a changed digit must be noticed."""
    said = [i.claim for i in reading.inferences if not is_refuted(i)]
    for statement in [*said, *(assumption.statement for assumption in reading.assumptions)]:
        for leaf in statement.leaves():
            for number, tex in (
                changes(leaf.text) if leaf.kind in ("formula", "verbal", "value") else ()
            ):
                if not is_noticed(reading, leaf, replace(leaf, text=tex)):
                    yield leaf.at, f"nothing checks {number}: ${tex.strip()}$ would pass too"


def is_noticed(reading: Reading, old: Statement, new: Statement) -> bool:
    def swapped(statement: Statement) -> Statement:
        if statement is old:
            return new
        has_it = any(leaf is old for leaf in statement.leaves())
        return (
            replace(statement, parts=tuple(map(swapped, statement.parts))) if has_it else statement
        )

    inferences = [
        Inference(i.scope, tuple(map(swapped, i.conditions)), swapped(i.claim))
        for i in reading.inferences
    ]
    changed = [b for a, b in zip(reading.inferences, inferences, strict=True) if a != b]
    if any(
        inference_fault(i, "refute" if is_refuted(i) else "loose")
        for i in changed
        if i.claim.kind != "mention"
    ):
        return True
    assumptions = [a._replace(statement=swapped(a.statement)) for a in reading.assumptions]
    return any(
        assumption_fault(b, inferences)
        for a, b in zip(reading.assumptions, assumptions, strict=True)
        if a != b
    )
