"""Powers of a Gram matrix, and the monomials that are their features."""

import math
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import repeat

import numpy as np

from probkernel._numerics import Array

MAX_DEGREE = 1000


def power(K: Array, exponent: int) -> Array:
    """Raise each entry to a whole power by repeated squaring, which may overwrite K."""
    if exponent == 0:
        return np.ones_like(K)
    result = K if exponent.bit_count() == 1 else K.copy()
    for bit in f"{exponent:b}"[1:]:
        result *= result
        if bit == "1":
            result *= K
    return result


def count_monomials(dim: int, degree: int) -> int:
    """Return C(dim + degree − 1, degree), the number of monomials of exactly this degree."""
    if degree > MAX_DEGREE:
        raise ValueError(f"Features stop at degree {MAX_DEGREE}, got {degree}; use gram instead.")
    return math.comb(min(dim, 2**63) + degree - 1, degree)  # any more is refused just the same


def monomials(X: Array, degree: int) -> Array:
    """Return the features of (x·y)^degree: √(degree! / a!) xᵃ for each a with |a| = degree."""
    levels = monomials_by_degree(np.ones((len(X), 1)), repeat(X, degree))
    return reduce(lambda _, last: last, levels)


def monomials_by_degree(F: Array, factors: Iterable[Array]) -> Iterator[Array]:
    """Yield F √(j! / a!) xᵃ for |a| = j = 0, 1, 2, …, taking x from the next factor at each step.

    F is one column. In dictionary order (x₁², x₁x₂, x₂², …) the monomials that begin with xᵢ
    are xᵢ times those of the degree below that have no earlier variable, and these come last.
    """
    yield F
    first_exponent = np.zeros(1)
    for degree, X in enumerate(factors, start=1):
        n, dim = X.shape
        lower, lower_exponent = F, first_exponent
        F = np.empty((n, count_monomials(dim, degree)), order="F")
        first_exponent = np.ones(F.shape[1])
        start = 0
        for i in range(dim):
            tail = count_monomials(dim - i, degree - 1)
            with_xi = count_monomials(dim - i, degree - 2) if degree > 1 else 0
            first_exponent[start : start + with_xi] += lower_exponent[-tail:][:with_xi]
            block = F[:, start : start + tail]
            np.multiply(lower[:, -tail:], math.sqrt(degree) * X[:, i, None], out=block)
            block[:, :with_xi] /= np.sqrt(first_exponent[start : start + with_xi])
            start += tail
        yield F
