"""Arithmetic on fractions that stays quick, and in range, however long they are."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Inexact
from fractions import Fraction

type Exact = Fraction | int


def numerators(values: Collection[Exact]) -> tuple[list[int], int]:
    """The numerators over a common denominator, and that denominator: integers add far faster."""
    common = math.lcm(*{v.denominator for v in values})
    return [v.numerator * (common // v.denominator) for v in values], common


def weighted_sum(terms: Iterable[tuple[Exact, int]]) -> Fraction:
    """Σ v n, over pairs (v, n)."""
    tops: defaultdict[int, int] = defaultdict(int)
    for v, n in terms:
        tops[v.denominator] += n * v.numerator
    sums = [Fraction(top, bottom) for bottom, top in tops.items()]
    while len(sums) > 1:  # adding in pairs keeps the denominators short until the last few steps
        sums = [sum(sums[i : i + 2], Fraction(0)) for i in range(0, len(sums), 2)]
    return sums[0]


def over_root(a: Fraction, b: Fraction) -> float:
    """a / √b, by way of decimals, because b can overflow a float and a² / b can underflow it."""
    context = Context(prec=30)
    size = float(context.sqrt(context.divide(*(a**2 / b).as_integer_ratio())))
    return -size if a < 0 else size


def significant(x: Exact, digits: int) -> tuple[str, bool]:
    """x to so many significant digits, at any size, and whether that rounded it."""
    context = Context(prec=digits, rounding=ROUND_HALF_UP, Emin=MIN_EMIN, Emax=MAX_EMAX)
    decimal = context.divide(x.numerator, x.denominator)
    rounded = context.flags[Inexact]
    if not rounded:
        decimal = context.normalize(decimal)
    if -4 <= decimal.adjusted() < digits:
        return f"{decimal:f}", rounded
    mantissa, exponent = f"{decimal:e}".split("e")
    return f"{mantissa}e{int(exponent):+03}", rounded
