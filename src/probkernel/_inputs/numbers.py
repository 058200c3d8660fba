"""Read a number, however it was typed, as the fraction that was meant. Errors call it `name`."""

import math
import re
import reprlib
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from probkernel._numerics.exact import Exact

type Number = Fraction | Decimal | float | str | np.number[Any]

MAX_DIGITS = 4000

_EPSILON: dict[type, float] = {np.float16: 2.0**-10, np.float32: 2.0**-23}
_DOUBLE = 2.0**-52
_COARSE = 2**60  # a difference of floats near 1 has a denominator below this, however small it is
_PLAIN = re.compile(r"(\d+)/([1-9]\d*)|0\.(\d+)")
_WHOLE = r"(\d+|[1-9]\d{0,2}(?:(?:[\s,]\d{3})+|(?:\.\d{3}){2,}))"
_FRACTION = re.compile(rf"(?:(\d+)\s+(?!\d{{3}})(?=\d+\s*/))?{_WHOLE}(?:\s*/\s*{_WHOLE})?")
_DECIMAL = re.compile(r"(?:\d+[.,]?\d*|[.,]\d+)(?:e([+-]?\d+))?")
_THOUSANDS_OR_DECIMAL = re.compile(r"\s*([+-]?[1-9]\d{0,2})[.,](\d{3})\s*")


def exact(value: object, name: str = "a mean or variance needs numbers, but one value") -> Exact:
    """The number that `value` stands for, made of Python's integers: NumPy's overflow."""
    if isinstance(value, (int, np.integer, np.bool_)):
        return int(value)
    if isinstance(value, (str, Decimal)):
        return _from_text(str(value), name)
    if isinstance(value, (float, np.floating)) and math.isfinite(value):
        return _from_float(value)
    if isinstance(value, Fraction):
        top, bottom = value.as_integer_ratio()
        return value if type(top) is type(bottom) is int else Fraction(int(top), int(bottom))
    shown = value if isinstance(value, np.floating) else reprlib.repr(value)
    raise ValueError(f'{name} is {shown}, not a number; write it as 0.15, "15%" or "3/20"')


def weight(value: object, name: str, rule: str = "a weight or density is 0 or more") -> Exact:
    """As `exact`, for a number that is not negative."""
    w = exact(value, name)
    if w.numerator < 0 and not is_residue(value):
        raise ValueError(f"{name} is {value}, but {rule}")
    return w if w.numerator > 0 else 0


def probability(value: object, name: str, other_way: str = "") -> Exact:
    """As `exact`, for a number from 0 to 1. The error for a larger one ends with `other_way`."""
    rule = "a probability lies between 0 and 1"
    p = weight(value, name, rule)
    if p.numerator > p.denominator:
        if p <= 100 and "%" not in str(value):
            other_way += f'; for a percentage write "{float(p):g}%"'
        raise ValueError(f"{name} is {value}, but {rule}{other_way}")
    return p


def count(value: object, name: str) -> int:
    """As `exact`, for a whole number that is not negative."""
    rule = "a count is a whole number, 0 or more"
    if isinstance(value, str):
        _refuse_ambiguous(value, name)
    n = weight(value, name, rule)
    if n.denominator != 1:
        raise ValueError(f"{name} is {value}, but {rule}")
    return n.numerator


def rounding(values: Iterable[object]) -> float:
    """The relative error to forgive: the last quarter of the coarsest float's digits, if any."""
    floats = [kind for kind in set(map(type, values)) if issubclass(kind, (float, np.floating))]
    return max((_EPSILON.get(kind, _DOUBLE) ** 0.75 for kind in floats), default=0.0)


def is_residue(value: object) -> bool:
    """Whether `value` could be what rounding leaves of 0, as in 1 - 0.8 - 0.2. So could 0.5**54."""
    if not isinstance(value, (float, np.floating)):
        return False
    small = 0 < abs(float(value)) <= 4 * _EPSILON.get(type(value), _DOUBLE)
    return small and float(value).as_integer_ratio()[1] <= _COARSE


def _from_float(value: float | np.floating[Any]) -> Fraction:
    """The decimal that the float prints as, unless a far shorter number is within rounding."""
    printed = str(value)
    digits = int(printed.partition("e")[0].replace(".", "").lstrip("-"))
    x = abs(float(value))
    top, bottom = x.as_integer_ratio()
    epsilon = _EPSILON.get(type(value), _DOUBLE)
    tolerance = min(4 * epsilon * max(x, 1), epsilon**0.75 * x / 8)
    # Subtraction, as in 1 - 0.99999, leaves the rounding error of 1 on a much smaller number.
    if x < 0.01 and bottom <= _COARSE:
        short = round(float(f"{value:.5e}"), 12)
        if short and abs(abs(short) - x) <= _DOUBLE:
            return Fraction(str(short))
        if 2**42 < bottom <= 2**53:  # a shorter one is exact, as for tosses of a fair coin
            tolerance = max(tolerance, _DOUBLE)
    # The convergents p/q of the continued fraction are the best approximations, simplest first.
    p, q, last_p, last_q = 1, 0, 0, 1
    while bottom:
        whole, top, bottom = top // bottom, bottom, top % bottom
        p, q, last_p, last_q = whole * p + last_p, whole * q + last_q, p, q
        if 1000 * p * q >= digits:
            break
        # Every number has convergents within 1/q². Only a much closer one is no coincidence.
        if p and top > 10_000 * bottom and abs(x - p / q) <= tolerance:
            return Fraction(p if value > 0 else -p, q)
    return Fraction(*Decimal(printed).as_integer_ratio())


def _from_text(typed: str, name: str) -> Fraction:
    fits = len(typed) <= MAX_DIGITS
    if fits and (plain := _PLAIN.fullmatch(typed)):  # most cells of a large table need no tidying
        top, bottom, decimals = plain.groups()
        return Fraction(int(top or decimals), int(bottom or 10 ** len(decimals)))
    if "," in typed:
        _refuse_ambiguous(typed, name)
    text = typed.strip().lower().replace("−", "-").replace("–", "-")
    scale = (-1 if text.startswith("-") else 1) * (100 if text.endswith("%") else 1)
    text = text[text.startswith(("+", "-")) :].removesuffix("%").strip()
    if fits and (decimal := _DECIMAL.fullmatch(text)):
        if fits := abs(int(decimal[1] or 0)) <= MAX_DIGITS:
            top, bottom = Decimal(text.replace(",", ".")).as_integer_ratio()
            return Fraction(top, bottom * scale)
    elif fits and (fraction := _FRACTION.fullmatch(text)):
        whole, top, bottom = (int(re.sub(r"\D", "", part)) for part in fraction.groups("1"))
        if not bottom:
            raise ValueError(f"{name} is {typed!r}, which divides by zero")
        return Fraction(whole * bottom + top if fraction[1] else top, bottom * scale)
    if fits:
        raise ValueError(f'{name} is {typed!r:.40}, not a number; write 0.15, "15%" or "3/20"')
    raise ValueError(f"{name} runs to more than {MAX_DIGITS} digits; if it must, pass a Fraction")


def _refuse_ambiguous(typed: str, name: str) -> None:
    if match := _THOUSANDS_OR_DECIMAL.fullmatch(typed):
        either = f"{match[1]}{match[2]} or {float(f'{match[1]}.{match[2]}'):g}"
        raise ValueError(f"{name} is {typed!r}, which is ambiguous: write {either}, without quotes")
