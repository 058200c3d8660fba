"""Checks on the numbers that define a kernel. Each returns a plain Python number."""

import sys
from decimal import Decimal
from numbers import Integral, Real
from typing import Any


def real(value: Any, name: str, *, positive: bool = False, why: str = "") -> float:
    """Return a finite number that is at least 0, or above 0 if it must be `positive`."""
    number = _plain(value)
    if number is None or number < 0 or (positive and number == 0):
        bound = "> 0" if positive else "≥ 0"
        raise ValueError(f"{name} must be a finite number {bound}, got {value!r}. {why}".strip())
    return number


def whole(value: Any, name: str, *, least: int = 0, why: str = "") -> int:
    """Return a whole number that is at least `least`."""
    number = _plain(value)
    if number is None or number < least or number % 1:
        raise ValueError(f"{name} must be a whole number ≥ {least}, got {value!r}. {why}".strip())
    return int(number)


def _plain(value: Any) -> float | None:
    if not isinstance(value, Real | Decimal):
        return None
    number = int(value) if isinstance(value, Integral) else float(value)
    return number if abs(number) <= sys.float_info.max else None
