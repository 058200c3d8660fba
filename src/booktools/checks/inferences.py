"""Tries one claim on the samples that meet its assumptions, and says what went wrong."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from itertools import pairwise

import numpy as np

from booktools.checks.conditions import Conditions, holds, require, samples
from booktools.checks.samples import Scope, parameters
from booktools.page.reading import Inference
from booktools.page.statements import Statement
from booktools.tex.cursor import Unknown, Unreadable
from booktools.tex.evaluate import Symbols, python_name
from booktools.tex.names import has_symbols
from booktools.tex.tokens import as_text, chains, tokenize
from booktools.tex.truth import Undefined, Untrue, close, value_of

NEAR = 0.02  # two sides this close show that no constant between them is spare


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


def is_numeric(value: object) -> bool:
    try:
        return np.asarray(value).dtype.kind in "fib"
    except ValueError:  # a ragged list
        return False


def shown_values(names: Iterable[str], symbols: Symbols) -> str:
    shown = [name for name in dict.fromkeys(names) if is_numeric(symbols.get(name))]
    values = ", ".join(
        f"{name} = {np.round(1.0 * np.asarray(symbols[name]), 4).tolist()}" for name in shown
    )
    return f" for {values:.400}" if values else ""


def counterexample(inference: Inference, symbols: Symbols, reason: str) -> str:
    texts = [leaf.text for leaf in inference.claim.leaves() if leaf.kind != "phrase"]
    names = [python_name(token) for text in texts for token in tokenize(text)]
    names += [] if texts else parameters(inference.scope)
    assumed = f" We assumed {listed(inference.conditions)}." if inference.conditions else ""
    reason = re.sub(r"\s+", " ", reason)
    why = f": {reason:.300}" if reason else ""
    return f"{inference.claim} is false{shown_values(names, symbols)}{why}.{assumed}"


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
