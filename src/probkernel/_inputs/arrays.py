"""Reading tables of numbers, and naming what is wrong with them."""

import re
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from probkernel._numerics import Array
from probkernel._numerics.blocks import all_finite


def as_points(X: ArrayLike, name: str = "X") -> Array:
    """Return X as a finite float64 array with one point in each row.

    A flat X is n one-dimensional points. The result may share memory with X.
    """
    A = as_array(X, name)
    if A.ndim not in (1, 2):
        got = f"shape {A.shape}" if A.ndim else repr(X)
        raise ValueError(f"{name} must be a flat list or a table with a point per row, got {got}.")
    if len(A) == 0:
        raise ValueError(f"{name} has no rows (shape={A.shape}); give at least 1 sample.")
    if A.size == 0:
        raise ValueError(
            f"{name} has 0 feature(s) (shape={A.shape}) while a minimum of 1 is required."
        )
    if A.ndim == 1:
        A = A[:, None]
    if A.dtype.kind not in "biuf":
        _require_numbers(A, X, name)
    if A.dtype != np.float64:
        try:
            with np.errstate(over="raise"):
                A = A.astype(np.float64)
        except ArithmeticError:
            raise ValueError(f"{name} holds a number too large for float64; rescale it.") from None
    if not all_finite(A):
        i, j = np.argwhere(~np.isfinite(A))[0].tolist()
        value = "NaN" if np.isnan(A[i, j]) else A[i, j]
        raise ValueError(f"{name} has {value} in {_cell(X, i, j)}; drop the row or fill it in.")
    return A


def as_array(X: ArrayLike, name: str) -> NDArray[Any]:
    """Return `np.asarray(X)`, refusing what that would misread or explain badly."""
    if type(X) is np.ndarray:
        return X
    if hasattr(type(X), "toarray"):
        raise ValueError(f"{name} is sparse, which is not supported; pass {name}.toarray().")
    if hasattr(type(X), "filled") and np.ma.is_masked(X):
        row = np.argwhere(np.atleast_1d(np.ma.getmask(X)))[0, 0]
        raise ValueError(f"{name} has a masked value in row {row}; drop the row or fill it in.")
    try:
        A = np.asarray(X)
    except ValueError:
        shapes = [np.shape(row) for row in np.asarray(X, dtype=object)]
        i = next((i for i, shape in enumerate(shapes) if shape != shapes[0]), 0)
        raise ValueError(
            f"{name} is ragged: row 0 has shape {shapes[0]} and row {i} has shape {shapes[i]}. "
            "Give every row the same number of values."
        ) from None
    # One string in a list turns all its numbers into strings, which would hide the culprit.
    return np.asarray(X, dtype=object) if A.dtype.kind in "US" else A


def column_names(X: Any) -> list[Any]:
    """Return the names of a DataFrame's columns, or of the entries in a list of its rows."""
    if isinstance(X, list | tuple) and X and hasattr(X[0], "iloc"):
        if len({tuple(row.keys()) for row in X if hasattr(row, "iloc")}) > 1:
            raise ValueError("The rows name different columns; put them in one DataFrame.")
        return list(X[0].keys())
    return list(getattr(X, "columns", []))


def require_same_columns(given: list[Any], expected: list[Any]) -> None:
    """Refuse two lists of names that differ. Where there are no names, position decides."""
    if given and expected and given != expected:
        raise ValueError(
            f"Got the columns {given} where {expected} were expected. Select [{expected}]."
        )


def _require_numbers(A: NDArray[Any], X: ArrayLike, name: str) -> None:
    """Name the first entry of A that is not a real number, if there is one."""
    if A.dtype.kind == "c":
        raise ValueError(f"Complex data not supported: split {name} into .real and .imag columns.")
    wrong = {
        kind
        for kind in set(map(type, A.flat))
        if kind is np.timedelta64 or not issubclass(kind, Real | Decimal | np.bool_)
    }
    if not wrong:
        return
    cells = ((i, j) for i, j in np.ndindex(A.shape) if type(A[i, j]) in wrong)
    i, j = next(cells)
    value = A[i, j]
    where = _cell(X, i, j)
    if value is None or str(value) in ("<NA>", "NaT"):
        problem = f"a missing value ({value}, like NaN) in {where}; drop the row or fill it in"
    elif isinstance(value, str) and any(re.search(r"\d,\d", str(text)) for text in A[:, j]):
        problem = (
            f"the text {str(value)!r} in {where}; if that column has decimal commas, "
            'read the file with pandas.read_csv(..., decimal=",")'
        )
    elif isinstance(value, str):
        problem = (
            f"the text {str(value)!r} in {where}; drop that column, turn it into numbers, "
            "or give a kernel of your own a list of strings, or of lists of strings"
        )
    elif re.search("date|time", type(value).__name__.lower()):
        problem = f"the date or time {value} in {where}; turn it into a number, such as days"
    else:
        problem = f"{value!r} in {where}; every value must be a real number"
    raise ValueError(f"{name} has {problem}.")


def _cell(X: ArrayLike, i: int, j: int) -> str:
    column = repr(list(X.columns)[j]) if hasattr(X, "columns") else j
    return f"row {i}, column {column}"
