"""Read a number, however it was typed, as the fraction that was meant."""

import math
import re
import reprlib
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

type Number = Fraction | Decimal | float | str | np.number[Any]

MAX_DIGITS = 4000

_PLAIN = re.compile(r"(\d+)/([1-9]\d*)|0\.(\d+)")
_NUMERAL = re.compile(r"[+-]?(\d+/\d+|(\d+\.?\d*|\.\d+)(e(?P<exponent>[+-]?\d+))?)")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}((\s\d{3})+|(,\d{3}){2,}|(\.\d{3}){2,})")
_THOUSANDS_OR_DECIMAL = re.compile(r"\s*[+-]?[1-9]\d{0,2}[.,]\d{3}\s*")
_MINUS_SIGNS = str.maketrans("−–", "--")


def exact(value: object, name: str) -> Fraction:
    """The fraction that `value` stands for. An error calls it `name`."""
    if isinstance(value, float | np.floating):
        if not math.isfinite(value):
            raise ValueError(f"{name} is {value}; give a finite number")
        return _from_float(value)
    if isinstance(value, int | np.integer | np.bool_):
        return Fraction(int(value))
    if isinstance(value, str | Decimal):
        return _from_text(str(value), name)
    if isinstance(value, Fraction):
        # A Fraction made from NumPy integers keeps them, and they overflow.
        return value if type(value.numerator) is type(value.denominator) is int else _plain(value)
    raise _not_a_number(value, name)


def probability(value: object, name: str) -> Fraction:
    """As `exact`, for a number from 0 to 1."""
    p = exact(value, name)
    if 0 <= p.numerator <= p.denominator:
        return p
    hint = (
        f'; for a percentage write "{float(p):g}%"'
        if 1 < p <= 100 and "%" not in str(value)
        else ""
    )
    raise ValueError(f"{name} is {value}, but a probability lies between 0 and 1{hint}")


def count(value: object, name: str) -> int:
    """As `exact`, for a whole number that is not negative."""
    if isinstance(value, str):
        _refuse_ambiguous(value, name)
    n = exact(value, name)
    if n.denominator != 1 or n.numerator < 0:
        raise ValueError(f"{name} is {value}, but a count is a whole number, 0 or more")
    return n.numerator


def rounding(values: Iterable[object]) -> float:
    """The relative error to forgive in arithmetic on `values`: none, unless some are floats.

    It is the last quarter of the digits of the coarsest float, 2e-12 for Python's own.
    """
    floats = [kind for kind in set(map(type, values)) if issubclass(kind, float | np.floating)]
    return max((_epsilon(kind) ** 0.75 for kind in floats), default=0.0)


def _epsilon(kind: type) -> float:
    return 2.0**-10 if kind is np.float16 else 2.0**-23 if kind is np.float32 else 2.0**-52


def _plain(value: Fraction) -> Fraction:
    return Fraction(int(value.numerator), int(value.denominator))


def _from_float(value: float | np.floating[Any]) -> Fraction:
    """The decimal that the float prints as, unless a far shorter fraction is within rounding."""
    printed = str(value)
    digits = int(printed.partition("e")[0].replace(".", "").lstrip("-"))
    x = abs(float(value))
    epsilon = _epsilon(type(value))
    # Subtraction, as in 1 - 0.999, leaves the rounding error of 1 on a much smaller number.
    tolerance = min(4 * epsilon * max(x, 1), epsilon**0.75 * x / 8)

    # The convergents p/q of the continued fraction are the best approximations, simplest first.
    top, bottom = x.as_integer_ratio()
    p, q, last_p, last_q = 1, 0, 0, 1
    while bottom:
        whole, rest = divmod(top, bottom)
        top, bottom = bottom, rest
        p, q, last_p, last_q = whole * p + last_p, whole * q + last_q, p, q
        if 1000 * p * q >= digits:
            break
        # Every number has convergents within 1/q². Only a much closer one is no coincidence.
        if top > 10_000 * bottom and abs(x - p / q) <= tolerance:
            return Fraction(p if value > 0 else -p, q)
    return Fraction(Decimal(printed))


def _from_text(typed: str, name: str) -> Fraction:
    if len(typed) > MAX_DIGITS:
        raise _too_long(typed, name)
    if plain := _PLAIN.fullmatch(typed):  # most cells of a large table need no tidying
        top, bottom, decimals = plain.groups()
        return Fraction(int(top or decimals), int(bottom or 10 ** len(decimals)))
    if "," in typed:
        _refuse_ambiguous(typed, name)
    text = typed.strip().lower().translate(_MINUS_SIGNS)
    if _THOUSANDS.fullmatch(text):
        text = re.sub(r"[\s,.]", "", text)
    numeral = re.sub(r"\s*([/+-])\s*", r"\1", text.removesuffix("%").rstrip()).replace(",", ".")
    match = _NUMERAL.fullmatch(numeral)
    if not match:
        raise _not_a_number(typed, name)
    if abs(int(match["exponent"] or 0)) > MAX_DIGITS:
        raise _too_long(typed, name)
    try:
        return Fraction(numeral) / 100 if text.endswith("%") else Fraction(numeral)
    except ZeroDivisionError:
        raise ValueError(f"{name} is {typed!r}, which divides by zero") from None


def _refuse_ambiguous(typed: str, name: str) -> None:
    if _THOUSANDS_OR_DECIMAL.fullmatch(typed):
        whole, part = re.split("[.,]", typed.strip())
        raise ValueError(
            f"{name} is {typed!r}, which is ambiguous: "
            f"write {whole}{part} or {float(f'{whole}.{part}'):g}, without quotes"
        )


def _not_a_number(value: object, name: str) -> ValueError:
    return ValueError(
        f'{name} is {reprlib.repr(value)}, not a number; write it as 0.15, "15%" or "3/20"'
    )


def _too_long(typed: str, name: str) -> ValueError:
    return ValueError(
        f"{name} is {reprlib.repr(typed)}, which runs to more than {MAX_DIGITS} digits; "
        "if that is meant, pass a Fraction"
    )
