"""Checks an expression that stands in no relation."""

import re
from contextlib import suppress
from functools import cache

import numpy as np

from booktools.checks.conditions import Conditions, samples
from booktools.checks.inferences import explained, fixed_value, inference_fault
from booktools.checks.samples import Scope
from booktools.page.reading import Inference, Reading
from booktools.page.results import whole_value
from booktools.tex.cursor import Unknown, Unreadable
from booktools.tex.evaluate import Symbols
from booktools.tex.names import is_compound
from booktools.tex.tokens import chains, tokenize
from booktools.tex.truth import Undefined, close, value_of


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
    except Exception as error:  # the author's code may raise anything
        return f"cannot draw the symbols of {claim}: {explained(error, scope)}"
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


@cache
def is_asked(inference: Inference | None) -> bool:
    """Whether a box vouches for the expression."""
    if inference is None or inference_fault(inference):
        return inference is not None
    drawn = samples(inference.scope, inference.conditions)
    return fixed_value(inference.claim.text, drawn) is not None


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


def same(a: object, b: object) -> bool:
    try:
        return np.size(a) == np.size(b) and close(a, b)  # type: ignore[arg-type]
    except TypeError, ValueError:
        return False


def generic(scope: Scope, conditions: Conditions) -> list[Symbols]:
    return samples(scope, conditions)[:8]


@cache
def values(tex: str, scope: Scope, conditions: Conditions) -> list[object]:
    """The value on each of a few samples, with 0 where it has none."""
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


@cache
def whole_numbers(text: str) -> frozenset[float]:
    found = re.findall(r"(?<![\d.])\d+(?:(?:_|\{,\}|,(?=\d{3}\b))\d+)*(?![\d]|\.\d)", text)
    return frozenset(map(whole_value, found))


@cache
def declared_numbers(scope: Scope) -> frozenset[float]:
    """The sizes of the numbers, alone or in short lists, that every sample has."""

    def numbers(symbols: Symbols) -> set[float]:
        given = [*symbols.values(), *symbols.get("mentioned", ())]
        numeric = [v for v in given if isinstance(v, (int, float, np.number, np.ndarray))]
        short = [np.ravel(v) for v in numeric if np.size(v) < 20 and np.ravel(v).dtype.kind in "if"]
        return {round(abs(float(x)), 6) for array in short for x in array}

    return frozenset(set.intersection(*map(numbers, generic(scope, ()))))
