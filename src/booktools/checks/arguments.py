"""Rule 4: under a `given`, every claim holds wherever the page's assumptions do."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from booktools.checks.backing import changes
from booktools.checks.conditions import Conditions, holds, require, samples
from booktools.checks.samples import Scope, parameters
from booktools.page.claims import claims
from booktools.page.reading import Assumption, Inference, Reader, Reading, Vocabulary
from booktools.page.source import PageSource
from booktools.page.statements import Statement
from booktools.page.variables import blocks_at
from booktools.tex.cursor import Unknown, Unreadable
from booktools.tex.evaluate import Symbols, python_name
from booktools.tex.names import has_relation, has_symbols, is_compound
from booktools.tex.tokens import as_text, chains, tokenize
from booktools.tex.truth import Undefined, Untrue, close, value_of

type Fault = tuple[int, str]  # a position in the page, and a message

NEAR = 0.02  # two sides this close show that no constant between them is spare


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
        claim.tex
        for claim in claims(page)
        if has_relation(claim.tex) and claim.mark not in ("exempt", "refute") and not claim.refuted
    ]
    written = "\n\n".join("\n".join(("", *tokenize(tex), "")) for tex in checked)
    asked = {i.claim.at: i for i in reading.inferences if i.claim.kind == "asked"}
    faults = []
    for inference in reading.inferences:
        claim = inference.claim
        if claim.kind != "mention":
            fault = inference_fault(inference, claim.claim.mark if claim.claim else "")
        elif "\n".join(("", *tokenize(claim.text), "")) in written or is_asked(asked.get(claim.at)):
            continue
        else:
            fault = mention_fault(inference, sides_in(reading, inference.scope))
        faults += [(next(claim.leaves()).at, fault)] * bool(fault)
    for said in reading.in_scope:
        if any(a == b for c in chains(tokenize(said.tex)) for a, b in pairwise(c.sides)):
            faults.append((said.at, f"{said.source} has the same thing on both sides"))
    for assumption in reading.assumptions:
        if fault := assumption_fault(assumption, reading.inferences):
            faults.append((next(assumption.statement.leaves()).at, fault))
    yield from faults or number_faults(reading)
    for claim_ in reading.untied:
        yield claim_.at, f"nothing checks the result {claim_.source}. Tie it with <!--= name -->"
    for phrase, at in reading.phrases.items():
        yield at, f"the words “{phrase}” are declared here, but the page does not say them"


@cache
def inference_fault(inference: Inference, mark: str = "") -> str:
    """Why the claim cannot be accepted, or ""."""
    scope, conditions, claim = inference.scope, inference.conditions, inference.claim
    try:
        drawn = samples(scope, conditions)
        if claim.kind in ("iff", "implies"):
            drawn = drawn + [s for part in claim.parts for s in samples(scope, (*conditions, part))]
    except Exception as error:
        return f"cannot assume {listed(conditions) or claim}: {explained(error, scope)}"
    if not drawn:
        return f"no sample of `{scope.name}` has {listed(conditions)}, so {claim} is not tried"
    if claim.kind == "asked":
        return asked_fault(claim, drawn)
    for symbols in drawn:
        try:
            require(claim, symbols)
        except (Untrue, Undefined) as error:
            return "" if mark == "refute" else counterexample(inference, symbols, str(error))
        except Exception as error:
            return f"cannot evaluate {claim}: {explained(error, scope)}"
    if mark == "refute":
        return f"{claim} is marked as a mistake, but it holds"
    if claim.kind in ("iff", "implies") and len({holds(claim.parts[0], s) for s in drawn}) < 2:
        return f"{claim} is tried one way only. Draw samples with {claim.parts[0]}, and without"
    if claim.kind == "formula" and mark != "loose" and (slack := never_tight(claim.text, drawn)):
        return (
            f"no sample of `{scope.name}` makes ${slack}$ an equality, so a worse bound would pass "
            "too. Draw one that does, or mark it <!--loose: why-->"
        )
    return ""


def explained(error: Exception, scope: Scope) -> str:
    if isinstance(error, Unknown):
        return f"{error}. Give it one in `{scope.name}`, or mark the formula <!--exempt: why-->"
    return f"{type(error).__name__}: {error}"


def listed(conditions: Conditions) -> str:
    return " and ".join(map(str, conditions))


def counterexample(inference: Inference, symbols: Symbols, reason: str) -> str:
    texts = [leaf.text for leaf in inference.claim.leaves() if leaf.kind != "phrase"]
    names = [python_name(token) for text in texts for token in tokenize(text)]
    names += [] if texts else parameters(inference.scope)
    shown = [
        name for name in dict.fromkeys(names) if np.asarray(symbols.get(name)).dtype.kind in "fib"
    ]
    values = ", ".join(
        f"{name} = {np.round(1.0 * np.asarray(symbols[name]), 4).tolist()}" for name in shown
    )
    assumed = f" We assumed {listed(inference.conditions)}." if inference.conditions else ""
    reason = re.sub(r"\s+", " ", reason)
    where = f" for {values:.400}" if values else ""
    why = f": {reason:.300}" if reason else ""
    return f"{inference.claim} is false{where}{why}.{assumed}"


def never_tight(tex: str, drawn: list[Symbols]) -> str:
    """The first ≤ or ≥ whose sides never meet. Unless one is a number, meeting at 0 is no use."""
    for chain in chains(tokenize(tex)):
        for relation, pair in zip(chain.relations, pairwise(chain.sides), strict=True):
            left, right = map(as_text, pair)
            if relation not in (r"\le", r"\ge") or not (has_symbols(left) or has_symbols(right)):
                continue
            is_bound = not (has_symbols(left) and has_symbols(right))
            for symbols in drawn:
                a, b = value_of(left, symbols), value_of(right, symbols)
                size = np.maximum(abs(a), abs(b))
                if np.any((abs(a - b) <= NEAR * size + 1e-9) & (is_bound | (size > 1e-6))):
                    break
            else:
                return f"{left} {relation} {right}"
    return ""


@cache
def is_asked(inference: Inference | None) -> bool:
    """Whether a box vouches for the expression."""
    if inference is None or inference_fault(inference):
        return inference is not None
    drawn = samples(inference.scope, inference.conditions)
    return fixed_value(inference.claim.text, drawn) is not None


def fixed_value(tex: str, drawn: list[Symbols]) -> list[float] | None:
    """The value of the expression, if it is the same on every sample."""
    with suppress(Unreadable, TypeError, ValueError):
        first, *rest = (np.ravel(value_of(tex, symbols)).astype(float) for symbols in drawn)
        if all(close(first, other) for other in rest):
            return list(first.tolist())
    return None


def asked_fault(claim: Statement, drawn: list[Symbols]) -> str:
    """If the symbols fix the value of the expression, it must be the one that the box has."""
    value, wanted = fixed_value(claim.text, drawn), list(map(float, claim.number))
    if value is None or (len(value) == len(wanted) and np.allclose(value, wanted, 1e-4, 1e-6)):
        return ""
    return f"{claim} is {value}, but the box has {wanted}"


def sides_in(reading: Reading, scope: Scope) -> frozenset[str]:
    said = [i.claim for i in reading.inferences if i.scope == scope]
    said += [a.statement for a in reading.assumptions if a.scope == scope]
    texts = {
        leaf.text
        for s in said
        for leaf in s.leaves()
        if leaf.kind in ("formula", "verbal", "value")
    }
    return frozenset(" ".join(side) for t in texts for c in chains(tokenize(t)) for side in c.sides)


def mention_fault(inference: Inference, sides: frozenset[str]) -> str:
    """An expression that stands alone must be a symbol's value, or one side of a relation."""
    scope, conditions, claim = inference.scope, inference.conditions, inference.claim
    try:
        mine = values(claim.text, scope, conditions)
    except Unknown as error:
        is_index = error.name in ("i", "j")
        return f"cannot evaluate {claim}: {explained(error, scope)}" if is_index else ""
    except Unreadable as error:
        return f"the shapes in {claim} do not fit: {error}" if "matmul" in str(error) else ""
    if not (mine and is_compound(claim.text)) or is_declared(claim.text, scope, conditions):
        return ""
    for side in sides:
        with suppress(Unreadable):
            if all(map(same, mine, values(side, scope, conditions), strict=True)):
                return ""
    return (
        f"nothing checks {claim}: no relation here has it, and no symbol of `{scope.name}` has its "
        "value. Work that value out there, under any name"
    )


def same(a: object, b: object) -> bool:
    try:
        return np.size(a) == np.size(b) and close(a, b)  # type: ignore[arg-type]
    except TypeError, ValueError:
        return False


def generic(scope: Scope, conditions: Conditions) -> list[Symbols]:
    return samples(scope, conditions)[:8]


@cache
def values(tex: str, scope: Scope, conditions: Conditions) -> list[object]:
    """The value on each of a few samples, with NaN where it has none."""
    found: list[object] = []
    for symbols in generic(scope, conditions):
        try:
            value = value_of(tex, symbols)
        except Undefined:
            value = 0
        if callable(value):
            raise Unreadable("it is a function")
        found.append(value)
    return found


@cache
def is_declared(tex: str, scope: Scope, conditions: Conditions) -> bool:
    """Whether one symbol, or one member of the list `mentioned`, has the value on every sample."""
    tables = [{**s, **dict(enumerate(s.get("mentioned", ())))} for s in generic(scope, conditions)]
    mine = values(tex, scope, conditions)
    return any(
        all(same(value, table.get(name)) for value, table in zip(mine, tables, strict=True))
        for name in tables[0]
    )


def assumption_fault(assumption: Assumption, inferences: list[Inference]) -> str:
    """An assumption must matter to some claim, or else describe every sample."""
    scope, before, condition, is_hypothesis = assumption
    formulas = [leaf for leaf in condition.leaves() if leaf.kind in ("formula", "value")]
    if not (formulas or is_hypothesis):
        return ""
    try:
        if not samples(scope, (*before, condition)):
            return f"no sample of `{scope.name}` has {listed((*before, condition))}"
    except Exception as error:
        return f"cannot assume {condition}: {explained(error, scope)}"
    describes = not is_needed(Inference(scope, before, condition))
    is_equation = any(chains(tokenize(leaf.text))[0].relations[:1] == ["="] for leaf in formulas)
    if describes and (is_equation or not is_hypothesis):
        return ""
    own = [id(leaf) for leaf in condition.leaves()]
    for inference in inferences:
        kept = tuple(c for c in inference.conditions if id(next(c.leaves())) not in own)
        if len(kept) == len(inference.conditions) or is_refuted(inference):
            continue
        opposite = [(*kept, *condition.parts)] * (condition.kind == "not")
        if any(is_needed(replace(inference, conditions=c)) for c in (kept, *opposite)):
            return ""
    if is_hypothesis:
        return (
            f"the theorem holds on every sample without {condition}. Draw one in `{scope.name}` on "
            "which it fails without it, or say in the theorem that it is there for convenience"
        )
    return (
        f"{condition} reads as an assumption, but nothing that is checked depends on it, and it is "
        f"not true of every sample. Declare the `words` of what follows from it in `{scope.name}`"
    )


def is_refuted(inference: Inference) -> bool:
    return bool(inference.claim.claim and inference.claim.claim.mark == "refute")


@cache
def is_needed(inference: Inference) -> bool:
    """Whether the claim fails on some sample, for want of a further condition."""
    claim = inference.claim
    try:
        drawn = samples(inference.scope, inference.conditions)
        if claim.kind in ("mention", "asked"):
            first, *rest = (value_of(claim.text, symbols) for symbols in drawn)
            return claim.kind == "asked" and not all(same(first, other) for other in rest)
        return not all(holds(claim, symbols) for symbols in drawn)
    except Exception:
        return claim.kind != "mention"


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
