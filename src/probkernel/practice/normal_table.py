"""The small table of Φ that is printed with a question, and what a student reads from it."""

from collections.abc import Sequence
from fractions import Fraction
from statistics import NormalDist

from probkernel.practice.markup import number, table

STEPS = [Fraction(i, 4) for i in range(1, 11)]
ENTRY = 5e-5  # how far an entry of the table can be off


def phi(z: Fraction | float) -> float:
    return NormalDist().cdf(float(z))


def tabled(z: Fraction) -> Fraction:
    return round(Fraction(phi(z)), 4)


def four_places(p: Fraction) -> str:
    return f"{float(p):.4f}"


def printed(steps: Sequence[Fraction] = STEPS) -> str:
    """A sentence, and the table in two halves side by side."""
    half = len(steps) // 2
    rows = [
        [f"${cell}$" for step in pair for cell in (number(step), four_places(tabled(step)))]
        for pair in zip(steps[:half], steps[half:], strict=True)
    ]
    return (
        r"The table gives $\Phi(z) = P(Z \le z)$ for a standard normal $Z$, to four decimal places."
        "\n\n" + table(["$z$", r"$\Phi(z)$"] * 2, rows)
    )


def rounds_alike(true: float, read: Fraction) -> bool:
    """Whether a student who works from the table is right, however many places she keeps."""
    is_a_half = number(read).endswith("5")
    return not is_a_half and all(round(Fraction(true), n) == round(read, n) for n in (2, 3, 4))
