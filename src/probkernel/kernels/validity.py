"""Is it a kernel? Every Gram matrix of a kernel has K = Kᵀ, and cᵀKc ≥ 0 for all weights c."""

from dataclasses import dataclass, field
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from probkernel._inputs.functions import PairFunction
from probkernel._inputs.points import Points, read_points
from probkernel._numerics import Array
from probkernel._numerics.rounding import kernel_witness, matrix_witness
from probkernel._numerics.samples import Samples
from probkernel.kernels.algebra import as_kernel
from probkernel.kernels.kernel import Kernel


@dataclass(frozen=True, eq=False)
class Verdict:
    """A counterexample Σᵢⱼ cᵢ cⱼ k(xᵢ, xⱼ) < 0, or the news that none was found.

    Attributes:
        refuted: Whether a counterexample was found.
        reason: The counterexample in words, or what was tried.
        points: Its points (from `check_kernel`) or its row numbers (from `check_psd`).
            Empty if there is no counterexample.
        weights: One weight for each point, with `weights @ K @ weights < 0` for the Gram
            matrix K of those points. Empty too if the fault is that K is not symmetric.

    Raises:
        TypeError: In `if verdict:`. Finding nothing proves nothing, so ask `verdict.refuted`.

    Examples:
        >>> verdict = check_psd([[1, 2], [2, 1]])
        >>> verdict.refuted, verdict.points.tolist(), verdict.weights.tolist()
        (True, [0, 1], [1.0, -1.0])
    """

    refuted: bool
    reason: str
    points: NDArray[Any] = field(default_factory=lambda: np.empty(0, dtype=np.intp))
    weights: Array = field(default_factory=lambda: np.empty(0))

    def __str__(self) -> str:
        return f"Refuted: {self.reason}." if self.refuted else f"{self.reason.capitalize()}."

    def __bool__(self) -> NoReturn:
        raise TypeError("A verdict is neither true nor false; ask verdict.refuted.")


def check_psd(K: ArrayLike) -> Verdict:
    """Look for Kᵢⱼ ≠ Kⱼᵢ, or for weights c with cᵀKc < 0.

    Up to 32 rows of whole numbers or fractions are judged exactly. Otherwise rounding is not held
    against K: scaled to a unit diagonal, an n × n matrix may have eigenvalues down to −n · 1e-12
    (−n · 5e-7 in float32, −n · 4e-3 in float16). One that is symmetric only to within n · 1e-8,
    as a computed inverse may be, is forgiven that much.

    Returns:
        A `Verdict`, whose `points` are row numbers.

    Raises:
        ValueError: If K is not a square matrix of finite numbers.

    Examples:
        >>> print(check_psd([[1, 2], [2, 1]]))
        Refuted: rows 0, 1 with weights c = (1, -1) give cᵀKc = -2 < 0.
        >>> check_psd([[1, 1], [1, 1]]).refuted
        False
    """
    if witness := matrix_witness(K):
        return Verdict(True, witness.in_words(), witness.rows, witness.c)
    n = len(np.asarray(K))
    return Verdict(False, f"no counterexample found in this {n} × {n} matrix")


def check_kernel(
    f: PairFunction, dim: int | None = None, seed: int = 0, *, points: Any = None
) -> Verdict:
    """Look for f(x, y) ≠ f(y, x), or for points and weights with Σᵢⱼ cᵢ cⱼ f(xᵢ, xⱼ) < 0.

    A sample can refute a kernel but never prove one. The search tries round numbers of many
    sizes, vectors of 0s and 1s, a grid as wide as f, and negative coordinates last. It passes
    over those of its own points at which f is undefined, and the verdict says so.
    A counterexample must outweigh the rounding in f, which is measured by calling f nearby.

    Args:
        f: A kernel, or a function of two points. It gets them as flat arrays of floats, or as
            plain numbers if they have one coordinate and it cannot take arrays.
        dim: The number of coordinates of a point; 2 by default.
        seed: Chooses the samples. The same seed gives the same verdict everywhere.
        points: Look among these and no others: rows of numbers, or items such as strings or
            sets. Give them if f is not meant for all of ℝᵈⁱᵐ.

    Returns:
        A `Verdict`, whose `points` are arguments of f.

    Raises:
        ValueError: If `dim` is not from 1 to 100,000 or does not fit `points`, or if f does not
            return one finite number on all of `points`, or on any point of the search.
            An error raised by f itself is passed on.

    Examples:
        >>> print(check_kernel(lambda x, y: x @ y - (x @ y) ** 2))
        Refuted: k((1, 1), (1, 1)) = -2 < 0.
        >>> check_kernel(lambda a, b: len(a & b), points=[{"a"}, {"a", "b"}]).refuted
        False
    """
    k = as_kernel(f)
    given = None if points is None else read_points(points, "points", items=k.takes_items)
    samples = Samples(k, given, dim, seed)
    for X, K in samples:
        if witness := kernel_witness(k, K, X, exact=given is not None):
            x = X[witness.rows]
            return Verdict(True, witness.in_words(x) + samples.caveat(x), x, witness.c)
    return Verdict(False, f"no counterexample found {samples}")


def require_kernel(kernel: Kernel, K: Array, X: Points) -> None:
    """Refuse, with a witness, a kernel whose Gram matrix K on X shows that it is none."""
    if not kernel.proven and (witness := kernel_witness(kernel, K, X)):
        reason = witness.in_words(X[witness.rows])
        raise ValueError(f"The function is not a kernel. {Verdict(True, reason)}")
