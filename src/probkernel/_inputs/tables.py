"""Take labels and cells out of dicts, lists, arrays and pandas objects, without changing them."""

import reprlib
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np


def labels(values: Iterable[Hashable], name: str) -> tuple[Any, ...]:
    """The values as distinct labels, with NumPy's integers, which overflow, made Python's."""
    plain = np.integer | np.float64 | np.str_ | np.bool_
    found = tuple(v.item() if isinstance(v, plain) else v for v in _listed(values, name))
    if not all(isinstance(label, Hashable) for label in found):
        raise ValueError(f"{name} is {reprlib.repr(found)}; a label is a number, string or tuple")
    for label, times in Counter(found).items():
        if times > 1:
            raise ValueError(f"{name} repeats the label {label!r}; merge or rename those entries")
    return found


def entries(mapping: Any, name: str) -> dict[Any, object]:
    """A mapping or a pandas Series as a dict."""
    if isinstance(mapping, Mapping):
        return dict(zip(labels(list(mapping), name), mapping.values(), strict=True))
    if hasattr(mapping, "iloc") and mapping.ndim == 1:
        return dict(zip(labels(mapping.index, name), _listed(mapping, name), strict=True))
    raise ValueError(
        f'{name} is {reprlib.repr(mapping)}; give a mapping, such as {{"a": 0.25, "b": 0.75}}'
    )


def grid(table: Any, x: Any, y: Any) -> tuple[tuple[Any, ...], tuple[Any, ...], list[object]]:
    """The row labels, the column labels and the cells, row after row."""
    if hasattr(table, "columns"):
        x = _axis(table.index, x, "x")
        y = _axis(table.columns, y, "y")
        table = zip(*(_listed(column, "table") for _, column in table.items()), strict=True)
    rows = [_listed(row, f"row {i} of table") for i, row in enumerate(_listed(table, "table"), 1)]
    if not any(rows):
        raise ValueError("table is empty; give it at least one row and one column")
    if x is None or y is None:
        raise ValueError("table has no labels; name its rows with x=[...] and columns with y=[...]")
    x = labels(x, "x")
    y = labels(y, "y")
    widths = sorted({len(row) for row in rows})
    if len(widths) > 1:
        raise ValueError(f"table is ragged, with rows of lengths {widths}; fill the gaps with 0")
    if len(rows) != len(x) or widths != [len(y)]:
        raise ValueError(
            f"table is {len(rows)} × {widths[0]} but x and y make it "
            f"{len(x)} × {len(y)}; x labels the rows and y the columns"
        )
    if x[-1:] == y[-1:] and x[-1] in ("All", "Total"):
        raise ValueError(f"table ends in a row and a column called {x[-1]!r}; leave the totals out")
    return x, y, [cell for row in rows for cell in row]


def _axis(own: Any, given: Any, name: str) -> tuple[Any, ...]:
    if given is None:
        return labels(own, name)
    chosen = labels(given, name)
    if set(chosen) == set(own) and chosen != tuple(own):
        raise ValueError(
            f"{name} is {reprlib.repr(list(chosen))} but the DataFrame has those labels in "
            f"another order; leave {name} out to use its own"
        )
    return chosen


def _listed(values: Any, name: str) -> list[Any]:
    if hasattr(values, "__array__") and not np.ma.isMaskedArray(values):
        # Iterating over a Series would widen float32, and so hide how much of it is rounding.
        values = np.asarray(values)
    is_scalar = not isinstance(values, Iterable) or getattr(values, "ndim", 1) == 0
    if is_scalar or isinstance(values, str | Mapping | set | frozenset):
        raise ValueError(f"{name} is {reprlib.repr(values)}; give a list")
    return list(values)
