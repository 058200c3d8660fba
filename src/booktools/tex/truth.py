"""Decides whether a formula holds as written."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from booktools.tex.cursor import Unknown, Unreadable
from booktools.tex.evaluate import Symbols, evaluate
from booktools.tex.operations import COMPARISONS, plain
from booktools.tex.tokens import EQUALITIES, Chain, Tokens, as_text, chains, tokenize

RELATIVE, ABSOLUTE = 1e-9, 1e-11  # what = forgives of floating point
PLAIN_NUMBER = r"[-+]?[\d.{,}]+(\\%|\\cdot10\^\{-?\d+\})?"


class Untrue(ValueError):
    """Two sides of a formula have values that contradict it."""


class Undefined(Unreadable):
    """At these values an expression divides by 0, or the like."""


@dataclass(eq=False)
class Side:
    tokens: Tokens
    relation: str  # to the side before
    value: Any  # None for a label, such as P(A) when P has no value
    is_number: bool  # it has a value without any symbols

    def __str__(self) -> str:
        return as_text(self.tokens)


@dataclass
class Quantity:
    """Sides joined by = and ≈ alone: one quantity."""

    sides: list[Side]
    alone: bool  # the whole chain is this one side
    tied: bool = False

    @property
    def labels(self) -> list[Side]:
        return [side for side in self.sides if side.tokens and side.value is None]


def verify(tex: str, symbols: Symbols | None = None, tied: Sequence[Any] = ()) -> list[Quantity]:
    """Raise unless every relation in `tex` holds, and its results in turn are the `tied` values.

    With `symbols` every side must have a value. A key that is no Python name is a piece of TeX,
    which then stands for its value. Without `symbols`, sides that need some are labels.
    """
    tokens, symbols = (tokenize(tex), None) if symbols is None else substitute(tex, symbols)
    quantities = [quantity for chain in chains(tokens) for quantity in verify_chain(chain, symbols)]
    results = [
        quantity for quantity in quantities if any(side.is_number for side in quantity.sides)
    ]
    if len(tied) > len(results):
        raise Unreadable(f"{len(tied)} tied values for {len(results)} numbers")
    for quantity, value in zip(results, tied, strict=False):
        agree(quantity, np.array(value, dtype=float), "the code")
        quantity.tied = True
    return quantities


def substitute(tex: str, symbols: Symbols) -> tuple[Tokens, Symbols]:
    text, named = "\n".join(("", *tokenize(tex), "")), dict(symbols)
    for i, key in enumerate(key for key in symbols if not key.isidentifier()):
        text = text.replace("\n".join(("", *tokenize(key), "")), f"\npiece{i}\n")
        named[f"piece{i}"] = symbols[key]
    return tuple(text.strip().split("\n")), named


def verify_chain(chain: Chain, symbols: Symbols | None) -> Iterator[Quantity]:
    alone = not chain.relations
    sides = [
        read(tokens, relation, None if alone else symbols)
        for tokens, relation in zip(chain.sides, ["", *chain.relations], strict=True)
    ]
    for left, right in pairwise(sides):
        if left.value is None or right.value is None or right.relation == r"\approx":
            continue
        if not related(left.value, right.relation, right.value):
            raise Untrue(f"{left} is {left.value}, but {right} is {right.value}")
    starts = [i for i, side in enumerate(sides) if side.relation not in EQUALITIES]
    for start, end in pairwise([*starts, len(sides)]):
        quantity = Quantity(sides[start:end], alone)
        if first := next((side for side in quantity.sides if side.value is not None), None):
            agree(
                Quantity(quantity.sides[quantity.sides.index(first) :], alone),
                first.value,
                str(first),
            )
        yield quantity


def read(tokens: Tokens, relation: str, symbols: Symbols | None) -> Side:
    try:
        value = evaluate(tokens, {})
        is_number = not callable(value) and not set(tokens) & set(symbols or ())
    except ArithmeticError as error:
        raise Untrue(f"{as_text(tokens)}: {error}") from error
    except ValueError, TypeError, IndexError:
        is_number = False
    if is_number or symbols is None or not tokens:
        return Side(tokens, relation, value if is_number else None, is_number)
    return Side(tokens, relation, evaluated(tokens, symbols, partial(np.array, dtype=float)), False)


def value_of(tex: str, symbols: Symbols) -> Any:
    return evaluated(*substitute(tex, symbols), plain)


def evaluated(tokens: Tokens, symbols: Symbols, convert: Callable[[Any], Any]) -> Any:
    try:
        return convert(evaluate(tokens, symbols))
    except Unknown:
        raise
    except (ArithmeticError, np.linalg.LinAlgError, Undefined) as error:
        raise Undefined(f"{as_text(tokens)} is undefined: {error}") from error
    except Exception as error:
        raise Unreadable(f"cannot evaluate {as_text(tokens)}: {error}") from error


def agree(quantity: Quantity, value: Any, source: str) -> None:
    """Every side is `value`: exactly before the first ≈, and to its last digit from there on."""
    rounded = quantity.alone and bool(re.fullmatch(PLAIN_NUMBER, "".join(quantity.sides[0].tokens)))
    for side in quantity.sides:
        rounded = rounded or side.relation == r"\approx"
        if side.value is None:
            continue
        slack = half_unit(side.tokens) if rounded else None
        if not close(side.value, value, slack):
            raise Untrue(f"{side} is {side.value}, but {source} gives {value}")


def half_unit(tokens: Tokens) -> float | None:
    """Half a unit in the last digit written, or None for a side that is not a rounded number."""
    text = "".join(tokens)
    places = max(map(len, re.findall(r"\.(\d+)", text)), default=0)
    if not places and not re.fullmatch(PLAIN_NUMBER, text):
        return None
    exponent = re.search(r"10\^\{(-?\d+)\}", text)
    return 0.5 * 10.0 ** ((int(exponent[1]) if exponent else 0) - places - 2 * (r"\%" in text))


def close(a: Any, b: Any, slack: float | None = None) -> bool:
    a, b = np.squeeze(np.array(a, dtype=float)), np.squeeze(np.array(b, dtype=float))
    if a.shape != b.shape and not any(x.ndim == 0 and x == 0 for x in (a, b)):
        return False
    if slack is not None:
        return bool(np.allclose(a, b, rtol=0, atol=slack * (1 + RELATIVE)))
    if (a == a.round()).all() and (b == b.round()).all() and abs(a).max() < 2**53:
        return bool((a == b).all())
    return bool(np.allclose(a, b, rtol=RELATIVE, atol=ABSOLUTE))


def related(a: Any, relation: str, b: Any) -> bool:
    if (
        relation == r"\ne"
        and np.size(a) != np.size(b)
        and 0 not in (np.ndim(x) or x for x in (a, b))
    ):
        raise Unreadable(f"{a} and {b} have different shapes, so ≠ says nothing")
    if relation in ("=", r"\ne"):
        return close(a, b) == (relation == "=")
    holds = COMPARISONS[relation](a, b)
    if relation in ("<", ">"):
        return bool(np.all(holds & ~np.isclose(a, b, rtol=1e-14, atol=0)))
    return bool(np.all(holds | np.isclose(a, b, rtol=RELATIVE, atol=ABSOLUTE)))
