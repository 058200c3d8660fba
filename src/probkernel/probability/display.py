"""Write an exact number beside its decimal."""

from fractions import Fraction

from probkernel._inputs.numbers import MAX_DIGITS, Number, exact
from probkernel._numerics.exact import significant

_TOO_LONG_TO_READ = 10**24


def show(x: Number, digits: int = 4) -> str:
    """x as "fraction = decimal", or as "fraction ≈ decimal" if the decimal is rounded.

    A fraction too long to read is left out, as it is for an irrational number held in a float.
    A probability just short of certainty is written as 1 minus the shortfall, never as 1.000.
    The decimal has at most `digits` significant digits, and a half rounds away from zero.

    Raises:
        ValueError: If x is not a finite number, or `digits` is not from 1 to 4,000.

    Examples:
        >>> print(show("39/80"), show("111/122"), show("1/98902"), sep="; ")
        39/80 = 0.4875; 111/122 ≈ 0.9098; 1/98902 ≈ 1.011e-05
        >>> print(show(3), show(2**0.5), show("98901/98902"), sep="; ")
        3; ≈ 1.414; 98901/98902 ≈ 1 - 1.011e-05
    """
    if digits not in range(1, MAX_DIGITS + 1):
        raise ValueError(f"digits is {digits!r}; give a whole number from 1 to {MAX_DIGITS}")
    value = exact(x, "x")
    readable = abs(value.numerator) * value.denominator < _TOO_LONG_TO_READ
    if readable and value.denominator == 1:
        return str(value)
    decimal, rounded = significant(value, int(digits))
    if value < 1 and float(decimal) == 1 and rounded:
        shortfall, rounded = significant(1 - value, int(digits))
        decimal = f"1 - {shortfall}"
    if readable:
        return f"{value} {'≈' if rounded else '='} {decimal}"
    return f"≈ {decimal}" if rounded else decimal


def literal(p: Fraction) -> str:
    """A probability for a repr: its fraction, unless that has more digits than Python prints."""
    return str(p) if p.denominator.bit_length() < MAX_DIGITS else show(p)
