"""Read mappings and tables as labels with whole numbers in proportion to their entries."""

import math
import re
import reprlib
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import batched
from typing import Any

import numpy as np

from probkernel._inputs.numbers import count, exact, is_residue, probability, rounding, weight
from probkernel._numerics.exact import Exact, numerators, significant

type Weights = dict[Any, int]
type Shares = dict[Any, Exact]

MAX_CELLS = 1_000_000

_UNLIKELY = 100  # odds against a line adding up by chance, from which it is taken for totals
_TOTAL = re.compile(r"\W*(grand|sub|row|col(umn)?)?[\W_]*((?P<total>total)|sum|Σ|all)s?\W*", re.I)


class UnknownLabel(KeyError, ValueError):
    def __str__(self) -> str:
        label, known, name = self.args
        return f"{name} is {label!r}, not one of {reprlib.repr(list(known))}"


def look_up[T](known: Mapping[Any, T], label: Any, name: str) -> T:
    """known[label], or an error that names the labels there are."""
    try:
        return known[label]
    except KeyError, TypeError:
        raise UnknownLabel(label, known, name) from None


def read_distribution(mapping: Any, name: str) -> Weights:
    """Probabilities that sum to 1."""
    values, cells = _entries(mapping, name)
    other_way = "; for weights use Distribution.from_weights(...)"
    ps = [probability(p, f"{name}[{x!r}]", other_way) for x, p in zip(values, cells, strict=True)]
    return dict(zip(values, _summing_to_one(ps, cells, name, other_way), strict=True))


def read_weights(mapping: Any, check_totals: bool) -> Weights:
    """Weights with any positive sum."""
    values, cells = _entries(mapping, "weights")
    n, _ = numerators([weight(w, f"weights[{x!r}]") for x, w in zip(values, cells, strict=True)])
    if not any(n):
        raise ValueError("every weight is 0; at least one must be positive")
    if check_totals:
        _refuse_totals([None], values, n, counts=True)
    return dict(zip(values, n, strict=True))


def read_hypotheses(prior: Any, likelihood: Any, densities: bool) -> tuple[Shares, Shares]:
    """P(B) and P(A | B), each by hypothesis B."""
    n = read_distribution(prior, "prior")
    given = dict(zip(*_entries(likelihood, "likelihood"), strict=True))
    if n.keys() != given.keys():
        odd = reprlib.repr([B for B in n | given if B not in n or B not in given])
        raise ValueError(f"prior and likelihood must name the same hypotheses; only one has {odd}")
    total, hint = sum(n.values()), "; for a density pass densities=True"
    read = weight if densities else lambda value, name: probability(value, name, hint)
    given = {B: read(given[B], f"likelihood[{B!r}]") for B in n}
    return {B: Fraction(n[B], total) for B in n}, given


def read_table(
    table: Any, x: Any, y: Any, check_totals: bool, *, counts: bool
) -> tuple[dict[Any, Weights], float]:
    """n[x][y], from counts or probabilities, and the relative error to forgive in it."""
    xs, ys, cells = _grid(table, x, y)
    columns = list(map(repr, ys))
    names = (f"table at x = {row}, y = {column}" for row in map(repr, xs) for column in columns)
    if counts:
        n = list(map(count, cells, names, strict=True))
        if not any(n):
            raise ValueError("every count in table is 0; at least one must be positive")
    else:
        other_way = "; leave any totals out, and for counts use Joint.from_counts(...)"
        ps = [probability(cell, name, other_way) for cell, name in zip(cells, names, strict=True)]
        n = _summing_to_one(ps, cells, "table", other_way)
    if check_totals:
        _refuse_totals(xs, ys, n, counts=counts)
    rows = (dict(zip(ys, row, strict=True)) for row in batched(n, len(ys), strict=True))
    return dict(zip(xs, rows, strict=True)), 0.0 if counts else rounding(cells)


def _summing_to_one(ps: list[Exact], cells: list[Any], name: str, other_way: str) -> list[int]:
    n, one = numerators(ps)
    if sum(n) == one:
        return n
    cleaned = [0 if is_residue(cell) else w for cell, w in zip(cells, n, strict=True)]
    if sum(cleaned) == one > max(cleaned):  # as for 0.7, 0.3 and 1 - 0.7 - 0.3
        return cleaned
    total = Fraction(sum(n), one)
    if abs(total - 1) <= rounding(cells):
        return n
    shown, _ = significant(total, 15)
    if float(shown) == 1:
        shown = f"1 {'+' if total > 1 else '-'} {significant(abs(total - 1), 4)[0]}"
    advice = 'write "1/3", not a rounded 0.333' if abs(total - 1) < 0.02 else "check each"
    raise ValueError(f"the entries of {name} sum to {shown}, not 1; {advice}{other_way}")


def _refuse_totals(xs: list[Any], ys: list[Any], n: list[int], counts: bool) -> None:
    """Refuse a row or column that is named as totals, or adds up too well to be anything else."""
    rows = list(batched(n, len(ys), strict=True))
    for labels, lines in (ys, rows), (xs, list(zip(*rows, strict=True))):
        last = len(labels) - 1
        for i, label in enumerate(labels):
            named = isinstance(label, (str, tuple)) and _TOTAL.fullmatch(str(label))
            tested = last > 1 and (named or (counts and i in (0, last)))
            adds_up = tested and all(2 * line[i] == sum(line) for line in lines)
            if named:  # "All" and "Sum" can be real categories, so they need a second sign
                by_name = named["total"] or xs[-1] == ys[-1] == label
                suspect = adds_up or (counts and bool(by_name))
            else:
                suspect = adds_up and _odds_against(lines, i) >= _UNLIKELY
            if suspect:
                advice = "leave totals out, or if it is data pass check_totals=False"
                raise ValueError(f"what is labelled {label!r} looks like a total; {advice}")


def _odds_against(lines: Sequence[Sequence[int]], i: int) -> int:
    """Roughly, the odds against entry i being the sum of the others in every line by chance."""
    # Lines in proportion, as in an independent table, are one coincidence and not several.
    shapes = {tuple(w // g for w in line): line[i] for line in lines if (g := math.gcd(*line))}
    both_ways = len(lines) > 2 and 2 * sum(lines[-1]) == sum(map(sum, lines))
    if len(shapes) == 1 and not both_ways:
        return next(iter(shapes))[i]  # round numbers, as in (100, 200, 300), prove nothing
    return math.prod(total + 1 for total in list(shapes.values())[:_UNLIKELY])


def _entries(mapping: Any, name: str) -> tuple[list[Any], list[Any]]:
    if isinstance(mapping, Mapping):
        return _labels(list(mapping), name), list(mapping.values())
    if hasattr(mapping, "iloc") and mapping.ndim == 1:
        return _labels(mapping.index, name), _listed(mapping, name)
    raise ValueError(f'{name} is {reprlib.repr(mapping)}; give a mapping, as in {{"a": 0.25, ...}}')


def _grid(table: Any, x: Any, y: Any) -> tuple[list[Any], list[Any], list[Any]]:
    """The row labels, the column labels and the cells, row after row."""
    if hasattr(table, "shape") and hasattr(table, "columns"):  # pandas; polars has no index
        x = _axis(getattr(table, "index", range(len(table))), x, "x")
        y = _axis(table.columns, y, "y")
        columns = (c for _, c in table.items()) if hasattr(table, "items") else table
        table = zip(*(_listed(column, "table") for column in columns), strict=True)
    if x is None or y is None:
        raise ValueError("table has no labels; name its rows with x=[...] and columns with y=[...]")
    x, y = _labels(x, "x"), _labels(y, "y")
    size = f"{len(x)} × {len(y)}"
    if len(x) * len(y) > MAX_CELLS:
        raise ValueError(f"{size} is over the limit of {MAX_CELLS:,} cells; use floats in NumPy")
    rows = [_listed(row, f"row {i} of table") for i, row in enumerate(_listed(table, "table"), 1)]
    if not any(rows):
        raise ValueError("table is empty; give it at least one row and one column")
    widths = sorted({len(row) for row in rows})
    if len(widths) > 1:
        raise ValueError(f"table is ragged, with rows of lengths {widths}; fill the gaps with 0")
    if len(rows) != len(x) or widths != [len(y)]:
        raise ValueError(
            f"table is {len(rows)} × {widths[0]} but x and y make it {size}; x labels the rows"
        )
    return x, y, [cell for row in rows for cell in row]


def _axis(own: Any, given: Any, name: str) -> Any:
    if given is None:
        return own
    given = _labels(given, name)
    ours, theirs = list(map(_meaning, given)), list(map(_meaning, own))
    if ours != theirs and set(ours) == set(theirs):
        raise ValueError(f"{name} has the DataFrame's labels in another order; leave {name} out")
    return given


def _meaning(label: object) -> object:
    """What a label says, so that 1, "1" and " 1.0" are alike."""
    try:
        return exact(label)
    except ValueError:
        return str(label).strip().casefold()


def _labels(values: Any, name: str) -> list[Any]:
    """Distinct labels, with NumPy's integers, which overflow, made Python's."""
    plain = (np.integer, np.float64, np.str_, np.bool_)
    found = [v.item() if isinstance(v, plain) else v for v in _listed(values, name)]
    if not all(isinstance(label, Hashable) for label in found):
        raise ValueError(f"{name} is {reprlib.repr(found)}; a label is a number, string or tuple")
    if len(set(found)) < len(found):
        ((label, _),) = Counter(found).most_common(1)
        raise ValueError(f"{name} repeats the label {label!r}; merge or rename those entries")
    return found


def _listed(values: Any, name: str) -> list[Any]:
    if hasattr(values, "__array__") and not np.ma.isMaskedArray(values):
        values = np.asarray(values)  # iterating over a Series would widen float32
    is_scalar = not isinstance(values, Iterable) or getattr(values, "ndim", 1) == 0
    if is_scalar or isinstance(values, (str, Mapping, set, frozenset)):
        raise ValueError(f"{name} is {reprlib.repr(values)}; give a list")
    return list(values)
