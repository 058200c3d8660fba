"""A distribution over finitely many values, kept as whole numbers: P(X = x) = n[x] / N."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any, Self

from probkernel._inputs.numbers import Number, exact
from probkernel._inputs.tables import Weights, look_up, read_distribution, read_weights
from probkernel._numerics.exact import weighted_sum
from probkernel.probability.display import literal


class Distribution(Mapping[Any, Fraction]):
    """P(X = x) for each value x, as a read-only mapping to exact fractions.

    It is made from a mapping or a pandas Series. A probability may be written `0.15`, `"0,15"`,
    `"15%"` or `"3/20"`. A float means the simplest fraction within rounding: `1 / 3` is a third.

    Raises:
        ValueError: If the entries are not probabilities that sum to 1, to within floats' rounding.
        KeyError: From `d[x]`, if x is not one of the values.

    Examples:
        >>> d = Distribution({1: 0.25, 2: "3/4"})
        >>> print(d[2], d.mean(), d.variance(), d.expect(lambda x: x**2))
        3/4 7/4 3/16 13/4
        >>> Distribution.from_weights({0.25: 1, 0.5: 1, 0.75: 1})
        Distribution({0.25: '1/3', 0.5: '1/3', 0.75: '1/3'})
    """

    def __init__(self, probabilities: Mapping[Any, Number]) -> None:
        self._n = read_distribution(probabilities, "probabilities")
        self._N = sum(self._n.values())

    @classmethod
    def from_weights(cls, weights: Mapping[Any, Number], *, check_totals: bool = True) -> Self:
        """P(X = x) = the weight of x / the sum of all weights.

        Raises:
            ValueError: If a weight is negative, all are 0, or one looks like a total (see `Joint`).
        """
        return cls._of(read_weights(weights, check_totals))

    @classmethod
    def _of(cls, n: Weights) -> Self:
        self = cls.__new__(cls)
        self._n, self._N = n, sum(n.values())
        return self

    def __getitem__(self, x: Any) -> Fraction:
        return Fraction(look_up(self._n, x, "the value"), self._N)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._n)

    def __len__(self) -> int:
        return len(self._n)

    def __repr__(self) -> str:
        return f"Distribution({ {x: literal(p) for x, p in self.items()} })"

    def expect(self, f: Callable[[Any], Number]) -> Fraction:
        """E[f(X)] = Σ f(x) P(X = x), over the values that can occur.

        Raises:
            ValueError: If some f(x) is not a finite number.
        """
        return weighted_sum((exact(f(x), "f(x)"), n) for x, n in self._n.items() if n) / self._N

    def mean(self) -> Fraction:
        """E[X] = Σ x P(X = x).

        Raises:
            ValueError: If a value is not a number.
        """
        return self.expect(exact)

    def variance(self) -> Fraction:
        """var(X) = E[X²] − E[X]², which cannot cancel badly in exact arithmetic.

        Raises:
            ValueError: If a value is not a number.
        """
        return self.expect(lambda x: exact(x) ** 2) - self.mean() ** 2
