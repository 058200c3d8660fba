"""A distribution over finitely many values."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from fractions import Fraction
from typing import Any

from probkernel._inputs.numbers import Number, exact, probability, rounding
from probkernel._inputs.tables import entries
from probkernel.probability.display import literal, significant


class Distribution(Mapping[Any, Fraction]):
    """P(X = x) for each value x, as a read-only mapping to exact fractions.

    A probability may be written `0.15`, `"0,15"`, `"15%"` or `"3/20"`. A float means the simplest
    fraction within rounding of it, so `1 / 3` is a third. The probabilities must sum to 1, or to
    within rounding of 1 if some are floats.

    Args:
        probabilities: A mapping or pandas Series from each value to its probability. Values may be
            any labels, but the mean and the variance need numbers.

    Examples:
        >>> d = Distribution({1: 0.25, 2: "3/4"})
        >>> print(d[2], d.mean(), d.variance())
        3/4 7/4 3/16
    """

    def __init__(self, probabilities: Mapping[Any, Number]) -> None:
        self._p = read_distribution(probabilities, "probabilities")

    def __getitem__(self, value: Any) -> Fraction:
        return self._p[value]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._p)

    def __len__(self) -> int:
        return len(self._p)

    def __repr__(self) -> str:
        return f"Distribution({ {value: literal(p) for value, p in self.items()} })"

    def expect(self, f: Callable[[Any], Number]) -> Fraction:
        """E[f(X)] = Σ f(x) P(X = x), over the values that can occur.

        Examples:
            >>> print(Distribution({1: 0.25, 2: 0.75}).expect(lambda x: x**2))
            13/4
        """
        possible = {x: p for x, p in self.items() if p}
        return average([exact(f(x), "f(x)") for x in possible], whole_weights(possible.values()))

    def mean(self) -> Fraction:
        """E[X] = Σ x P(X = x)."""
        return self.expect(as_number)

    def variance(self) -> Fraction:
        """var(X) = E[X²] − E[X]², which cannot cancel badly in exact arithmetic."""
        return self.expect(lambda x: as_number(x) ** 2) - self.mean() ** 2


def as_number(value: object) -> Fraction:
    """A value of a random variable, for use in a moment."""
    return exact(value, "a mean or variance needs numbers, but one value")


def read_distribution(mapping: Mapping[Any, Number], name: str) -> dict[Any, Fraction]:
    """The mapping with exact probabilities that sum to exactly 1."""
    typed = entries(mapping, name)
    ps = [probability(p, f"{name}[{value!r}]") for value, p in typed.items()]
    weights = weights_summing_to_one(ps, rounding(typed.values()), name)
    total = sum(weights)
    return {value: Fraction(weight, total) for value, weight in zip(typed, weights, strict=True)}


def whole_weights(ps: Collection[Fraction]) -> list[int]:
    """The numerators over a common denominator: whole numbers add far faster than fractions."""
    common = math.lcm(*{p.denominator for p in ps})
    return [p.numerator * (common // p.denominator) for p in ps]


def weights_summing_to_one(ps: list[Fraction], tolerance: float, name: str) -> list[int]:
    """Whole numbers in proportion to `ps`, which must sum to within `tolerance` of 1."""
    *weights, one = whole_weights([*ps, Fraction(1)])
    total = Fraction(sum(weights), one)
    if abs(total - 1) > tolerance:
        near = abs(total - 1) < 0.02
        advice = 'write a rounded value as a fraction, "1/3" for 0.333' if near else "check each"
        shown, _ = significant(total, 15)
        if float(shown) == 1:
            shown = f"1 {'+' if total > 1 else '-'} {significant(abs(total - 1), 4)[0]}"
        raise ValueError(f"the entries of {name} sum to {shown}, not 1; {advice}")
    return weights


def average(values: list[Fraction], weights: list[int]) -> Fraction:
    """Σ wᵢ vᵢ / Σ wᵢ."""
    numerators: defaultdict[int, int] = defaultdict(int)
    for value, weight in zip(values, weights, strict=True):
        numerators[value.denominator] += weight * value.numerator
    terms = [Fraction(top, bottom) for bottom, top in numerators.items()]
    # Adding in pairs keeps the denominators short until the last few steps.
    while len(terms) > 1:
        terms = [sum(terms[i : i + 2], Fraction(0)) for i in range(0, len(terms), 2)]
    return terms[0] / sum(weights)
