"""Write numbers, sums and matrices as TeX, in lines short enough for a phone."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

from probkernel._numerics.exact import significant

type Exact = Fraction | int


def frac(top: object, bottom: object) -> str:
    return rf"\frac{{{top}}}{{{bottom}}}"


def fraction(x: Exact) -> str:
    """A whole number, or a fraction in its lowest terms."""
    if x.denominator == 1:
        return str(x)
    return "-" * (x < 0) + frac(abs(x.numerator), x.denominator)


def number(x: Exact) -> str:
    """The decimal if it is short, else the fraction."""
    decimal, rounded = _decimal(x, 6)
    return fraction(x) if rounded else decimal


def percent(p: Fraction) -> str:
    return f"{number(100 * p)}%"


def equals(x: Exact | float) -> str:
    """The end of a chain: the exact value if there is one, and then four digits if they help."""
    if isinstance(x, float):
        return rf"\approx {_decimal(x, 4)[0]}"
    exact = number(x)
    return rf"= {exact} \approx {_decimal(x, 4)[0]}" if "frac" in exact else f"= {exact}"


def factor(x: Exact) -> str:
    """A number that can follow a sign or carry a power."""
    return f"({number(x)})" if x < 0 else number(x)


def times(*xs: Exact) -> str:
    return r" \cdot ".join(map(factor, xs))


def total(terms: Iterable[str], per_line: int = 3) -> str:
    """The terms added up. A sum of more than one line belongs in a `chain`."""
    first, *rest = terms
    for i, term in enumerate(rest, 1):
        first += " \\\\\n&\\quad" * (i % per_line == 0)
        first += f" - {term[1:]}" if term.startswith("-") else f" + {term}"
    return first


def dot(a: Iterable[Exact], b: Iterable[Exact], per_line: int = 3) -> str:
    """a₁ · b₁ + a₂ · b₂ + …"""
    return total((times(u, v) for u, v in zip(a, b, strict=True)), per_line)


def scaled(a: int, tex: str) -> str:
    """a times the formula, without a factor of 1."""
    return tex if a == 1 else f"{a}{tex}"


def point(x: Iterable[Exact]) -> str:
    return f"({', '.join(map(fraction, x))})"


def matrix(rows: Iterable[Iterable[Exact]]) -> str:
    body = r" \\ ".join(" & ".join(map(fraction, row)) for row in rows)
    return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"


def column(x: Iterable[Exact]) -> str:
    return matrix([entry] for entry in x)


def display(tex: str) -> str:
    return f"$$\n{tex}\n$$"


def aligned(*lines: str) -> str:
    """A display of several lines, each with an `&` where they line up."""
    return display("\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}")


def chain(name: str, *steps: str, result: Exact | float | None = None, hang: bool = False) -> str:
    """name = step = step … = result, a line for each. `hang` gives a long name its own line."""
    lines = [f"&= {step}" for step in steps]
    if result is not None:
        lines.append(f"&{equals(result)}")
    return aligned(f"&{name}", *lines) if hang else aligned(f"{name} {lines[0]}", *lines[1:])


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, [":-:"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _decimal(x: Exact | float, digits: int) -> tuple[str, bool]:
    text, rounded = significant(Fraction(x), digits)
    return f"{Decimal(text):f}", rounded
