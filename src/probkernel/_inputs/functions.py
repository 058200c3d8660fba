"""Calling a reader's own function or `matrix` method, and reading what it returns."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from probkernel._inputs.points import Points
from probkernel._numerics import Array
from probkernel._numerics.blocks import all_finite

type PairFunction = Callable[[Any, Any], Any]

WRONG_TYPE = (TypeError, IndexError, AttributeError)


@np.errstate(invalid="ignore", divide="ignore")
def evaluate(f: PairFunction, X: Points, Y: Points) -> Array:
    """Return the matrix of f(xᵢ, yⱼ).

    If f cannot take points of one coordinate as arrays, it gets floats, and failing that ints.
    """
    try:
        return _on_pairs(f, _read_only(X), list(_read_only(Y)))
    except WRONG_TYPE:
        if X.shape[1:] == (1,):
            with suppress(*WRONG_TYPE):
                return _on_pairs(f, X[:, 0], list(Y[:, 0]))
            if not (X % 1).any() and not (Y % 1).any():
                with suppress(*WRONG_TYPE):
                    return _on_pairs(f, list(map(int, X.flat)), list(map(int, Y.flat)))
        raise


def _on_pairs(f: PairFunction, xs: Points | list[int], ys: list[Any]) -> Array:
    K = np.empty((len(xs), len(ys)))
    for i, x in enumerate(xs):
        values = []
        try:
            for y in ys:
                values.append(f(x, y))
        except Exception as error:
            form = ", as read-only flat float arrays" if np.ndim(xs) == 2 else ""
            error.add_note(f"The function was called with {_pair(x, y)}{form}.")
            raise
        row = _real_numbers(values)
        if row is None:
            row = np.hstack([_number(v, x, y) for v, y in zip(values, ys, strict=True)])
        K[i] = row
    return K


def own_matrix(kernel: Any, X: Points, Y: Points) -> Array:
    """Return `kernel.matrix(X, Y)` as a new array, if it has one finite number for each pair."""
    result = kernel.matrix(_read_only(X), _read_only(Y))
    K = np.asarray(result.toarray() if hasattr(result, "toarray") else result)
    if K.shape != (len(X), len(Y)) or K.dtype.kind not in "biufO":
        raise ValueError(
            f"{kernel!r}.matrix(X, Y) must return real numbers in shape {(len(X), len(Y))}, a row "
            f"for each point of X and a column for each of Y; got {K.dtype} in shape {K.shape}."
        )
    K = K.astype(np.float64, order="C")
    if not all_finite(K):
        i, j = np.argwhere(~np.isfinite(K))[0]
        _number(K[i, j], X[i], Y[j])
    return K


def _read_only(X: Points) -> Points:
    view = X.view()
    view.flags.writeable = False
    return view


def _pair(*points: Any) -> str:
    x, y = (p.tolist() if isinstance(p, np.ndarray | np.generic) else p for p in points)
    return f"x = {x!r} and y = {y!r}"


def _real_numbers(values: list[Any]) -> Array | None:
    """Return the values as a flat array if each is one real number, or else None."""
    try:
        row = np.array(values).reshape(len(values))
        if row.dtype.kind not in "biufO":
            return None
        row = row.astype(np.float64, copy=False)
    except TypeError, ValueError:
        return None
    return row if np.isfinite(row).all() else None


def _number(value: Any, x: Any, y: Any) -> Array:
    number = _real_numbers([value])
    if number is None:
        raise ValueError(
            f"The function returned {value} for {_pair(x, y)}. "
            "It must return one real number, not NaN or inf, for any two of the points."
        )
    return number
