"""What the notation means: vectors are 1-D arrays, their transposes rows, multi-indices tuples."""

import math
import operator
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np


def plain(value: Any) -> Any:
    """`value` as a Python number or a NumPy array, where it is either."""
    if isinstance(value, Fraction | Decimal):
        return float(value)
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, list) and not any(map(callable, value)):
        return np.array(value, dtype=float)
    if isinstance(value, np.ndarray) and value.dtype != bool:
        return value.astype(float)
    return value


def multiply(a: Any, b: Any) -> Any:
    """ab: the matrix product where there is one, else entry by entry, as for random variables."""
    if np.ndim(a) == 1 and np.ndim(b) == 2:
        return np.reshape(a, (-1, 1)) @ b
    if np.ndim(a) == 2 and np.ndim(b) > 0:
        product = a @ b
        return product.item() if product.size == 1 else product
    return a * b


def power(base: Any, exponent: Any) -> Any:
    if isinstance(exponent, tuple):
        return plain(np.prod(np.power(base, exponent)))
    if np.ndim(base) < 2:
        return base**exponent
    if exponent == int(exponent):
        return np.linalg.matrix_power(base, int(exponent))
    eigenvalues, U = np.linalg.eigh(base)
    return U * np.where(eigenvalues > 1e-13 * eigenvalues[-1], eigenvalues, 0) ** exponent @ U.T


def factorial(n: Any) -> int:
    return math.prod(map(factorial, n)) if isinstance(n, tuple) else math.factorial(round(n))


def absolute(value: Any) -> Any:
    return sum(value) if isinstance(value, tuple) else abs(value)


def subscript(value: Any, index: Any) -> Any:
    """Sequences count from 1, as on the page. A function takes its subscript as first argument."""
    if isinstance(value, Mapping):
        return plain(value[index])
    if callable(value):
        return partial(value, index)
    if index < 1:
        raise IndexError(f"subscripts count from 1, not {index}")
    return plain(value[round(index) - 1])


def is_symmetric(A: Any) -> bool:
    return bool(A.shape == A.T.shape and np.allclose(A, A.T))


def least_eigenvalue(K: Any) -> float:
    return float(np.linalg.eigvalsh(K)[0] / (abs(K).max() or 1))


COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    r"\ne": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    r"\le": operator.le,
    r"\ge": operator.ge,
}
EVENTS: dict[str, Callable[[Any, Any], Any]] = {r"\cap": np.logical_and, r"\cup": np.logical_or}
PRODUCTS: dict[str, Callable[[Any, Any], Any]] = {
    r"\cdot": multiply,
    "*": multiply,
    "/": operator.truediv,
    r"\circ": operator.mul,
    r"\otimes": np.kron,
}
SUPERSCRIPTS: dict[str, Callable[[Any], Any]] = {
    r"\top": lambda value: value.T if np.ndim(value) == 2 else np.atleast_2d(value),
    "+": np.linalg.pinv,
}
REDUCTIONS: dict[str, Callable[[list[Any]], Any]] = {
    r"\sum": sum,
    r"\prod": math.prod,
    r"\max": max,
    r"\min": min,
}
STANDARD_SYMBOLS: dict[str, Any] = {
    "e": math.e,
    "pi": math.pi,
    "infty": math.inf,
    "exp": np.exp,
    "ln": np.log,
    "sin": np.sin,
    "cos": np.cos,
    "tanh": np.tanh,
    "sign": np.sign,
    "min": np.minimum,
    "max": np.maximum,
    "det": np.linalg.det,
    "tr": np.trace,
    "rank": np.linalg.matrix_rank,
    "diag": np.diag,
    "norm": np.linalg.norm,
    "inner": np.vdot,
    "symmetric": is_symmetric,
    "psd": lambda K: is_symmetric(K) and least_eigenvalue(K) > -1e-9,
    "definite": lambda K: is_symmetric(K) and least_eigenvalue(K) > 1e-9,
    "invertible": lambda A: np.linalg.matrix_rank(A, rtol=1e-9) == max(A.shape),
    "one": lambda condition: 1.0 * condition,
}
