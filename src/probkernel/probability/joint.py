"""Two random variables, kept as a table of whole numbers: P(X = x, Y = y) = n[x][y] / N."""

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import cache
from typing import Any, Self

from probkernel._inputs.numbers import Number, exact
from probkernel._inputs.tables import Weights, look_up, read_table
from probkernel._numerics.exact import over_root, weighted_sum
from probkernel.probability.display import literal
from probkernel.probability.distribution import Distribution

type Table = Iterable[Iterable[Number]]
type Labels = Iterable[Hashable] | None


class Joint:
    """P(X = x, Y = y), with a row for each x and a column for each y. `j[x, y]` is one cell.

    Args:
        table: At most 1,000,000 probabilities, as rows, an array, or a pandas or polars DataFrame.
        x: The values of X, one for each row. A DataFrame brings its own; in polars, 0, 1, 2, …
        y: The values of Y, one for each column. A DataFrame brings its own.
        check_totals: Refuse a row or column that is named like "Total" and is the sum of the
            others. Among counts, one such sign can be enough. Pass False if the line is data.

    Raises:
        ValueError: If the cells are no `Distribution`, hold totals, or do not match the labels.
        KeyError: From `j[x, y]`, for a label that is not there. It is a `ValueError` too.

    Examples:
        >>> j = Joint([[0.1, 0.15, 0.25], [0.05, 0.3, 0.15]], x=[1, 2], y=[1, 2, 3])
        >>> print(j.marginal("y"), j.given(y=1))
        Distribution({1: '3/20', 2: '9/20', 3: '2/5'}) Distribution({1: '2/3', 2: '1/3'})
        >>> print(j[2, 1], j.covariance(), round(j.correlation(), 4), j.is_independent())
        1/20 -1/40 -0.0716 False
        >>> print(Joint.from_counts([[1, 2], [3, 4]], x=[0, 1], y=[0, 1]).expect(max))
        9/10
    """

    __iter__ = None  # or Python would try j[0], j[1], …

    def __init__(
        self, table: Table, x: Labels = None, y: Labels = None, *, check_totals: bool = True
    ) -> None:
        self._store(*read_table(table, x, y, check_totals, counts=False))

    @classmethod
    def from_counts(
        cls, table: Table, x: Labels = None, y: Labels = None, *, check_totals: bool = True
    ) -> Self:
        """P(X = x, Y = y) = the count in that cell / the sum of all counts.

        Raises:
            ValueError: If a cell is no count, all are 0, or totals or labels are amiss, as above.
        """
        self = cls.__new__(cls)
        self._store(*read_table(table, x, y, check_totals, counts=True))
        return self

    def _store(self, n: dict[Any, Weights], rounding: float) -> None:
        self._n, self._rounding = n, rounding
        self._n_x = {x: sum(n[x].values()) for x in n}
        self._n_y = {y: sum(row[y] for row in n.values()) for y in next(iter(n.values()))}
        self._N = sum(self._n_x.values())

    def __getitem__(self, cell: tuple[Any, Any]) -> Fraction:
        if not isinstance(cell, tuple) or len(cell) != 2:
            raise KeyError(f"a cell takes two labels, as in j[x, y], not {cell!r}")
        return Fraction(look_up(look_up(self._n, cell[0], "x"), cell[1], "y"), self._N)

    def __repr__(self) -> str:
        table = [[literal(self[x, y]) for y in self._n_y] for x in self._n_x]
        return f"Joint({table}, x={list(self._n_x)}, y={list(self._n_y)})"

    def marginal(self, variable: str) -> Distribution:
        """P(X = x) = Σ P(X = x, Y = y) over all y, for `"x"`; likewise for `"y"`.

        Raises:
            ValueError: For any other variable.
        """
        if variable not in ("x", "y", "X", "Y"):
            raise ValueError(f'the variable is {variable!r}; use "x" for rows or "y" for columns')
        return Distribution._of(self._n_x if variable in "xX" else self._n_y)

    def given(self, **condition: Any) -> Distribution:
        """P(X = x | Y = y) = P(X = x, Y = y) / P(Y = y), for `given(y=...)`; likewise for x.

        Raises:
            ValueError: Unless there is one condition, on x or y, with a probability above 0.
        """
        if len(condition) != 1:
            raise ValueError(f"given takes one condition, as in given(y=1), not {condition}")
        ((variable, value),) = condition.items()
        if not look_up(self.marginal(variable)._n, value, variable):
            raise ValueError(f"the evidence {variable} = {value!r} has probability 0")
        n = self._n
        return Distribution._of(n[value] if variable in "xX" else {x: n[x][value] for x in n})

    def expect(self, f: Callable[[Any, Any], Number]) -> Fraction:
        """E[f(X, Y)] = Σ f(x, y) P(X = x, Y = y), over the cells that can occur.

        Raises:
            ValueError: If some f(x, y) is not a finite number.
        """
        cells = ((x, y, n) for x, row in self._n.items() for y, n in row.items() if n)
        return weighted_sum((exact(f(x, y), "f(x, y)"), n) for x, y, n in cells) / self._N

    def covariance(self) -> Fraction:
        """cov(X, Y) = E[XY] − E[X] E[Y].

        Raises:
            ValueError: If a value of X or Y is not a number.
        """
        X, Y, number = self.marginal("x"), self.marginal("y"), cache(exact)
        return self.expect(lambda x, y: number(x) * number(y)) - X.expect(number) * Y.expect(number)

    def correlation(self) -> float:
        """ρ = cov(X, Y) / √(var(X) var(Y)).

        Raises:
            ValueError: If a variance is 0, or a value is not a number.
        """
        var_X, var_Y = self.marginal("x").variance(), self.marginal("y").variance()
        if not var_X or not var_Y:
            raise ValueError(f"there is no correlation: {'Y' if var_X else 'X'} has zero variance")
        return over_root(self.covariance(), var_X * var_Y)

    def dependent_cell(self) -> tuple[Any, Any] | None:
        """The first (x, y) with P(X = x, Y = y) ≠ P(X = x) P(Y = y) beyond rounding, or None."""
        slack, scale = self._rounding.as_integer_ratio()  # 0, unless the table has floats
        for x, n_x in self._n_x.items():
            for y, n_y in self._n_y.items():
                if abs(self._n[x][y] * self._N - n_x * n_y) * scale > slack * n_x * n_y:
                    return x, y
        return None

    def is_independent(self) -> bool:
        """Whether P(X = x, Y = y) = P(X = x) P(Y = y) in every cell."""
        return self.dependent_cell() is None
