"""Two equations in two unknowns, solved as one would on paper."""

from collections.abc import Sequence
from fractions import Fraction

from probkernel.practice.markup import chain, column, display, frac, matrix, times

type Matrix = Sequence[Sequence[int]]


def determinant(A: Matrix) -> int:
    (a, b), (c, d) = A
    return a * d - b * c


def solve(A: Matrix, y: Sequence[int]) -> list[Fraction]:
    """A⁻¹y, exactly."""
    (a, b), (c, d) = A
    return [Fraction(top, determinant(A)) for top in (d * y[0] - b * y[1], a * y[1] - c * y[0])]


def working(name: str, A: Matrix, y: Sequence[int]) -> list[str]:
    """The paragraphs that go from the matrix called `name` to α = A⁻¹y."""
    (a, b), (c, d) = A
    det = determinant(A)
    scale = frac(1, det)
    return [
        display(f"{name} = {matrix(A)}"),
        f"Its determinant is ${times(a, d)} - {times(b, c)} = {det}$. To invert it, swap the "
        "diagonal entries, negate the other two, and divide by the determinant:",
        chain(
            r"\alpha",
            f"{scale} {matrix([[d, -b], [-c, a]])} {column(y)}",
            f"{scale} {column(det * entry for entry in solve(A, y))}",
        ),
    ]
