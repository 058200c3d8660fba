"""Decides a statement on one sample, and finds the samples that meet a list of conditions."""

from functools import cache
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from booktools.checks.samples import Scope, parameters, sample, seeds
from booktools.page.statements import Statement
from booktools.tex.evaluate import Symbols, evaluate, python_name
from booktools.tex.names import Definition, definitions, has_symbols, is_new
from booktools.tex.tokens import chains, tokenize
from booktools.tex.truth import Undefined, Untrue, close, value_of, verify

type Conditions = tuple[Statement, ...]

WANTED = 32  # samples for each claim


class State(NamedTuple):
    pins: dict[str, Any]
    symbols: Symbols


def require(statement: Statement, symbols: Symbols) -> None:
    """Raise `Untrue` with the reason unless the statement holds."""
    kind, text, parts = statement.kind, statement.text, statement.parts
    if kind in ("formula", "verbal"):
        if not is_event(text, symbols):
            verify(text, symbols)
    elif kind == "all":
        for part in parts:
            require(part, symbols)
    elif kind == "value":
        expected = symbols["words"][parts[0].text]
        if not has_symbols(text):
            verify(text, None, [expected])
        elif not close(value := value_of(text, symbols), expected):
            raise Untrue(f"it is {value}, but {parts[0]} is {expected}")
    elif not combined(statement, symbols):
        raise Untrue("")


def combined(statement: Statement, symbols: Symbols) -> bool:
    if statement.kind == "phrase":
        return bool(symbols["words"][statement.text])
    truths = [holds(part, symbols) for part in statement.parts]
    rules = {"any": any(truths), "not": not truths[0], "iff": truths[0] == truths[-1]}
    return (rules | {"implies": truths[-1] or not truths[0]})[statement.kind]


def holds(statement: Statement, symbols: Symbols) -> bool:
    try:
        require(statement, symbols)
    except Untrue, Undefined:
        return False
    return True


def is_event(tex: str, symbols: Symbols) -> bool:
    """Whether `tex` compares a random variable with numbers. If so, some outcome must meet it."""
    random = set(symbols.get("random", ()))
    if not random:
        return False
    sides = [side for chain in chains(tokenize(tex)) for side in chain.sides]
    varying = [side for side in sides if random & set(map(python_name, side))]
    if len(varying) != 1 or np.ndim(value_of(" ".join(varying[0]), symbols)) == 0:
        return False
    if not np.any(evaluate(tokenize(tex), symbols)):
        raise Untrue("no outcome is in this event")
    return True


@cache
def samples(scope: Scope, conditions: Conditions) -> list[Symbols]:
    states = (state(scope, seed, conditions) for seed in seeds(scope))
    return [found.symbols for found in islice(filter(None, states), WANTED)]


@cache
def state(scope: Scope, seed: int, conditions: Conditions) -> State | None:
    """An equation for a free symbol pins it, one for a new symbol defines it, and the rest pick."""
    if not conditions:
        drawn = sample(scope, seed, {})
        return None if drawn is None else State({}, drawn)
    if not (before := state(scope, seed, conditions[:-1])):
        return None
    try:
        pins = pinned(conditions[-1], scope, before.symbols)
    except Undefined:
        return None
    symbols = sample(scope, seed, before.pins | pins) if pins else before.symbols
    for condition in conditions if pins else conditions[-1:]:
        symbols = None if symbols is None else imposed(condition, symbols)
    return None if symbols is None else State(before.pins | pins, symbols)


def pinned(condition: Statement, scope: Scope, symbols: Symbols) -> dict[str, Any]:
    if condition.kind == "all":
        return {k: v for part in condition.parts for k, v in pinned(part, scope, symbols).items()}
    equations = definitions(condition.text) if condition.kind in ("formula", "verbal") else []
    free = [d for d in equations if d.name in parameters(scope)]
    return {
        d.name: defined(d, symbols) for d in free if bool(d.arguments) == callable(symbols[d.name])
    }


def imposed(condition: Statement, symbols: Symbols) -> Symbols | None:
    equations = definitions(condition.text) if condition.kind == "formula" else []
    for definition in equations:
        if is_new(definition.name, frozenset(symbols)):
            try:
                symbols = {**symbols, definition.name: defined(definition, symbols)}
            except Undefined:
                return symbols  # whatever uses the symbol here will fail
            if definition.arguments:
                return symbols
    return symbols if holds(condition, symbols) else None


def defined(definition: Definition, symbols: Symbols) -> Any:
    tex = " ".join(definition.value)
    if not definition.arguments:
        return value_of(tex, symbols)

    def function(*values: Any) -> Any:
        return value_of(tex, {**symbols, **dict(zip(definition.arguments, values, strict=True))})

    return function
