"""The parameters of kernels and models: checking them, and finding them by name."""

import inspect
import sys
from collections.abc import Callable
from decimal import Decimal
from functools import cache
from numbers import Integral, Real
from typing import Any

import numpy as np

_signature: Callable[[type], inspect.Signature] = cache(inspect.signature)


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


def candidates(values: Any, name: str) -> list[Any]:
    """Return the values to try as a list, which may be given as its only member."""
    listed = list(values) if np.iterable(values) else [values]
    if not listed:
        raise ValueError(f"{name} is empty; give at least one to try.")
    return listed


def parameters(instance: Any) -> dict[str, Any]:
    """Return the arguments of the constructor, if the instance keeps each under its own name."""
    try:
        return {name: getattr(instance, name) for name in _signature(type(instance)).parameters}
    except AttributeError:
        return {}


def as_call(instance: object) -> str:
    """Return the call that would make the instance, such as `RBF(sigma=1)`."""
    arguments = (f"{name}={value!r}" for name, value in parameters(instance).items())
    return f"{type(instance).__name__}({', '.join(arguments)})"


def _plain(value: Any) -> float | None:
    if not isinstance(value, Real | Decimal):
        return None
    number = int(value) if isinstance(value, Integral) else float(value)
    return number if abs(number) <= sys.float_info.max else None
