"""The joint distribution of two random variables, as a table."""

import reprlib
from collections.abc import Callable, Hashable, Iterable
from decimal import Context
from fractions import Fraction
from itertools import product
from typing import Any, Self

from probkernel._inputs.numbers import Number, count, exact, probability, rounding
from probkernel._inputs.tables import grid
from probkernel.probability.display import literal
from probkernel.probability.distribution import (
    Distribution,
    as_number,
    average,
    weights_summing_to_one,
)

type Table = Iterable[Iterable[Number]]
type Labels = Iterable[Hashable] | None


class Joint:
    """P(X = x, Y = y), with a row for each x and a column for each y.

    `j[x, y]` is one cell. Cells are written and checked as for a `Distribution`.

    Args:
        table: The probabilities, as a list of rows, an array or a pandas DataFrame.
        x: The values of X, one for each row. A DataFrame brings its own.
        y: The values of Y, one for each column. A DataFrame brings its own.

    Examples:
        >>> j = Joint([[0.1, 0.15, 0.25], [0.05, 0.3, 0.15]], x=[1, 2], y=[1, 2, 3])
        >>> j.marginal("y")
        Distribution({1: '3/20', 2: '9/20', 3: '2/5'})
        >>> print(j[2, 1], j.covariance(), round(j.correlation(), 4), j.is_independent())
        1/20 -1/40 -0.0716 False
    """

    __iter__ = None  # or Python would try j[0], j[1], …

    def __init__(self, table: Table, x: Labels = None, y: Labels = None) -> None:
        xs, ys, cells = grid(table, x, y)
        ps = list(map(probability, cells, _cell_names(xs, ys), strict=True))
        self._rounding = rounding(cells)
        self._store(xs, ys, weights_summing_to_one(ps, self._rounding, "table"))

    @classmethod
    def from_counts(cls, table: Table, x: Labels = None, y: Labels = None) -> Self:
        """P(X = x, Y = y) = the count in that cell / the sum of all counts.

        Examples:
            >>> print(Joint.from_counts([[1, 2], [3, 4]], x=["a", "b"], y=[0, 1])["a", 1])
            1/5
        """
        xs, ys, cells = grid(table, x, y)
        counts = list(map(count, cells, _cell_names(xs, ys), strict=True))
        if not any(counts):
            raise ValueError("every count in table is 0; at least one must be positive")
        joint = cls.__new__(cls)
        joint._rounding = 0.0
        joint._store(xs, ys, counts)
        return joint

    def _store(self, xs: tuple[Any, ...], ys: tuple[Any, ...], weights: list[int]) -> None:
        self._weight = dict(zip(product(xs, ys), weights, strict=True))
        self._total = sum(weights)
        self._sums = {
            "x": {x: sum(self._weight[x, y] for y in ys) for x in xs},
            "y": {y: sum(self._weight[x, y] for x in xs) for y in ys},
        }

    def __getitem__(self, cell: tuple[Any, Any]) -> Fraction:
        return Fraction(self._weight[cell], self._total)

    def __repr__(self) -> str:
        xs, ys = self._sums.values()
        table = [[literal(self[x, y]) for y in ys] for x in xs]
        return f"Joint({table}, x={list(xs)}, y={list(ys)})"

    def marginal(self, variable: str) -> Distribution:
        """P(X = x) = Σ P(X = x, Y = y) over all y, for `"x"`; likewise for `"y"`."""
        sums = self._sums[_variable(variable)]
        return Distribution({value: Fraction(w, self._total) for value, w in sums.items()})

    def given(self, **condition: Any) -> Distribution:
        """P(X = x | Y = y) = P(X = x, Y = y) / P(Y = y), for `given(y=...)`; likewise for x.

        Examples:
            >>> Joint([[0.1, 0.2], [0.3, 0.4]], x=[0, 1], y=[0, 1]).given(y=0)
            Distribution({0: '1/4', 1: '3/4'})
        """
        if len(condition) != 1:
            raise ValueError(f"given takes one condition, as in given(y=1), not {condition}")
        ((keyword, value),) = condition.items()
        variable = _variable(keyword)
        sums = self._sums[variable]
        if value not in list(sums):
            raise ValueError(f"{keyword} is {value!r}, not one of {reprlib.repr(list(sums))}")
        if not sums[value]:
            raise ValueError(f"the evidence {keyword} = {value!r} has probability 0")
        if variable == "x":
            line = {y: self._weight[value, y] for y in self._sums["y"]}
        else:
            line = {x: self._weight[x, value] for x in self._sums["x"]}
        return Distribution({other: Fraction(w, sums[value]) for other, w in line.items()})

    def expect(self, f: Callable[[Any, Any], Number]) -> Fraction:
        """E[f(X, Y)] = Σ f(x, y) P(X = x, Y = y), over the cells that can occur.

        Examples:
            >>> print(Joint([[0.1, 0.2], [0.3, 0.4]], x=[0, 1], y=[0, 1]).expect(max))
            9/10
        """
        possible = {cell: w for cell, w in self._weight.items() if w}
        return average([exact(f(x, y), "f(x, y)") for x, y in possible], list(possible.values()))

    def covariance(self) -> Fraction:
        """cov(X, Y) = E[XY] − E[X] E[Y]."""
        xs, ys = ({v: as_number(v) for v, w in sums.items() if w} for sums in self._sums.values())
        # E[XY] = E[X E[Y | X]] multiplies fractions once a row, not once a cell.
        row_means = {x: average([*ys.values()], [self._weight[x, y] for y in ys]) for x in xs}
        row_sums = [self._sums["x"][x] for x in xs]
        mean_of_product = average([xs[x] * row_means[x] for x in xs], row_sums)
        return mean_of_product - self.marginal("x").mean() * self.marginal("y").mean()

    def correlation(self) -> float:
        """ρ = cov(X, Y) / √(var(X) var(Y))."""
        variance = {name: self.marginal(name).variance() for name in "XY"}
        for name in "XY":
            if not variance[name]:
                raise ValueError(f"the correlation is undefined: {name} has zero variance")
        covariance = self.covariance()
        square = covariance**2 / (variance["X"] * variance["Y"])
        # Decimals, because the variances can overflow a float and ρ² can underflow it.
        context = Context(prec=30)
        size = float(context.sqrt(context.divide(square.numerator, square.denominator)))
        return -size if covariance < 0 else size

    def dependent_cell(self) -> tuple[Any, Any] | None:
        """The first (x, y) with P(X = x, Y = y) ≠ P(X = x) P(Y = y), or None if there is none.

        In a table of floats, a difference within rounding does not count.

        Examples:
            >>> Joint([[0.1, 0.2], [0.3, 0.4]], x=[0, 1], y=[0, 1]).dependent_cell()
            (0, 0)
        """
        slack, scale = self._rounding.as_integer_ratio()
        for (x, y), weight in self._weight.items():
            if_independent = self._sums["x"][x] * self._sums["y"][y]
            if abs(weight * self._total - if_independent) * scale > slack * if_independent:
                return x, y
        return None

    def is_independent(self) -> bool:
        """Whether P(X = x, Y = y) = P(X = x) P(Y = y) in every cell."""
        return self.dependent_cell() is None


def _variable(name: str) -> str:
    if name not in ("x", "y", "X", "Y"):
        raise ValueError(f'the variable is {name!r}; use "x" for the rows or "y" for the columns')
    return name.lower()


def _cell_names(xs: tuple[Any, ...], ys: tuple[Any, ...]) -> Iterable[str]:
    return (f"table at x = {x}, y = {y}" for x, y in product(map(repr, xs), map(repr, ys)))
