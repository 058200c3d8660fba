"""Reading points: rows of numbers, or items such as strings and sets."""

import math
from collections.abc import Mapping, Set
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

from probkernel._inputs.arrays import as_array, as_points, column_names, require_same_columns
from probkernel._numerics import Indices

type Points = NDArray[Any]  # float64 with a point in each row, or a flat array of items

ITEM = (str, bytes, Set, Mapping)


def read_points(X: Any, name: str = "X", *, items: bool, like: Points | None = None) -> Points:
    """Return X as numbers, or as items if `items` allows. Points to be `like` decide which."""
    if not (items and (_holds_items(X) if like is None else like.ndim == 1)):
        return as_points(X, name)
    if isinstance(X, ITEM) or not hasattr(X, "__len__"):
        raise ValueError(f"{name} must be a list of points, got {X!r}; for one, write [point].")
    values = _listed(X)
    if not values:
        raise ValueError(f"{name} has no rows; give at least 1 sample.")
    for row, value in enumerate(values):
        if _is_scalar(value):
            raise ValueError(f"{name} has {value} among its items in row {row}; drop or mend it.")
    own = (v.copy() if isinstance(v, (set, list, dict, np.ndarray)) else v for v in values)
    return np.fromiter(own, dtype=object)


def read_pair(X: Any, Y: Any, *, items: bool) -> tuple[Points, Points]:
    """Return two sets of points that can be compared. If Y is None, X is both."""
    if Y is None:
        return (read_points(X, items=items),) * 2
    require_same_columns(column_names(Y), column_names(X))
    if items and _holds_items(Y):
        Y = read_points(Y, "Y", items=items)
        return read_points(X, items=items, like=Y), Y
    X = read_points(X, items=items)
    Y = read_points(Y, "Y", items=items, like=X)
    if X.shape[1:] != Y.shape[1:]:
        raise ValueError(
            f"The points of X (shape {X.shape}) and Y (shape {Y.shape}) differ in length. "
            "Put one point in each row; a flat list counts as one-dimensional points."
        )
    return X, Y


def as_tables(x: Any, y: Any) -> tuple[Any, Any, bool]:
    """Return the arguments of k(x, y) as those of `gram`, and whether they were single points."""
    if isinstance(x, ITEM) or isinstance(y, ITEM):
        return [x], [y], True
    a, b = as_array(x, "x"), as_array(y, "y")
    if a.ndim >= 2 and b.ndim >= 2:
        return x, None if y is x else y, False
    if a.ndim >= 2 or b.ndim >= 2 or _holds_items(x):
        raise ValueError(
            f"k(x, y) takes two points or two tables of numbers, got shapes {a.shape} and "
            f"{b.shape}. For anything else write k.gram(X, Y), with [point] for a single point."
        )
    require_same_columns(column_names([y]), column_names([x]))
    return a.reshape(1, -1), b.reshape(1, -1), True


def distinct(X: Points) -> tuple[Indices, Indices]:
    """Return the row of each distinct point, and for each row the number of its point."""
    if X.ndim == 1:
        keys = list(map(_frozen, X))
        numbers = {key: row for row, key in enumerate(keys)}
        X = np.array([numbers[key] for key in keys])
    _, first, group = np.unique(X, axis=0, return_index=True, return_inverse=True)
    return first, group


def _frozen(item: Any) -> Any:
    """Return a key that is equal for equal strings and containers."""
    if isinstance(item, Mapping):
        return Mapping, frozenset(map(_frozen, item.items()))
    if isinstance(item, Set):
        return frozenset(item)
    if isinstance(item, (list, tuple, np.ndarray)):
        return tuple(map(_frozen, item))
    return item if isinstance(item, (str, bytes, Number)) else (id, id(item))


def _holds_items(X: Any) -> bool:
    """Rows of one length with a number among them are a table, even if a cell is spoilt."""
    if hasattr(X, "__array__"):
        if np.asarray(X).dtype.kind not in "OUST" or np.shape(X)[1:] not in [(), (1,)]:
            return False
    elif not isinstance(X, list | tuple):
        return isinstance(X, ITEM)
    values = [value for value in _listed(X) if not _is_missing(value)]
    if not values or any(map(_is_scalar, values)):
        return False
    if not all(isinstance(row, list | tuple) or hasattr(row, "__array__") for row in values):
        return True
    ragged = len(set(map(len, values))) > 1
    return ragged or all(isinstance(cell, ITEM) for row in values for cell in row)


def _listed(X: Any) -> list[Any]:
    if not hasattr(X, "__array__"):
        return list(X)
    A = np.atleast_1d(np.asarray(X))
    return list((A[:, 0] if A.shape[1:] == (1,) and A.dtype.kind in "OUST" else A).tolist())


def _is_missing(value: Any) -> bool:
    is_nan = isinstance(value, float) and math.isnan(value)
    return is_nan or value is None or type(value).__name__ == "NAType"


def _is_scalar(value: Any) -> bool:
    return isinstance(value, Number | np.bool_) or _is_missing(value)
