"""Searching for points on which a function fails to be a kernel."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from probkernel._inputs.arrays import as_points
from probkernel._inputs.functions import evaluate
from probkernel._inputs.parameters import whole
from probkernel._numerics import Array
from probkernel.kernels.algebra import Function, as_kernel
from probkernel.kernels.kernel import Kernel
from probkernel.kernels.psd import Verdict, judge

SCALES = (1, 0.1, 10, 0.01, 100, 0.001)
LARGE_SCALES = (1e3, 1e4, 1e5, 1e6)


def check_kernel(
    f: Callable[[Any, Any], Any],
    dim: int | None = None,
    seed: int = 0,
    *,
    points: ArrayLike | None = None,
) -> Verdict:
    """Look for f(x, y) ≠ f(y, x), or for points and weights with Σᵢⱼ cᵢ cⱼ f(xᵢ, xⱼ) < 0.

    A sample can refute a kernel but never prove one. The search tries round numbers of many
    sizes, vectors of 0s and 1s and a grid, and negative coordinates last. It passes over those
    of its own points at which f is undefined or overflows, and the verdict says so.

    Args:
        f: A function of two points, which it gets as flat arrays of floats.
        dim: The number of coordinates of a point; 2 by default.
        seed: Chooses the samples. The same seed gives the same verdict everywhere.
        points: Try these points and no others. Give them if f is not meant for all of ℝᵈⁱᵐ.

    Examples:
        >>> print(check_kernel(lambda x, y: x @ y - (x @ y) ** 2))
        Refuted: k((1, 1), (1, 1)) = -2 < 0.
        >>> check_kernel(lambda x, y: (x @ y) ** 2).refuted
        False
    """
    kernel = as_kernel(f)
    if points is not None:
        try:
            X = as_points(points, "points")
        except ValueError as error:
            raise ValueError(
                f"{error} For items such as strings or sets, use "
                "check_psd([[f(a, b) for b in items] for a in items])."
            ) from None
        if dim not in (None, X.shape[1]):
            raise ValueError(f"dim is {dim!r} but points has shape {X.shape}; leave dim out.")
        return check_gram(kernel.gram(X), X)

    dim = 2 if dim is None else whole(dim, "dim", least=1, why="Give data as points=X.")
    tried: list[Array] = []
    failures: list[Exception] = []
    samples = list(_samples(dim, whole(seed, "seed")))
    for sample in samples:
        try:
            K, X = _where_defined(kernel, sample)
        except (ArithmeticError, ValueError) as error:
            failures.append(error)
            if not tried and isinstance(error, ValueError):
                break  # failing on the plainest points is a slip in f, not a gap in its domain
            continue
        verdict = check_gram(K, X)
        if verdict.refuted:
            if verdict.points.min() < 0:
                note = "; if negative coordinates cannot occur, pass points=X to leave them out"
                return replace(verdict, reason=verdict.reason + note)
            return verdict
        tried.append(X)
    if not tried:
        failures[0].add_note("The search made these points up; pass points=X that suit f.")
        raise failures[0]
    sizes = np.abs(np.concatenate(tried))
    reason = (
        f"no counterexample found in {len(tried)} samples of {dim}-dimensional points "
        f"with coordinates of size {sizes.min():g} to {sizes.max():g}"
    )
    if len(sizes) < sum(map(len, samples)):
        reason += ", passing over points where the function is undefined or overflows"
    return Verdict(False, reason)


@np.errstate(over="raise")
def _where_defined(kernel: Kernel, X: Array) -> tuple[Array, Array]:
    """Return a finite Gram matrix and its points, dropping first those with most NaN or inf."""
    if not isinstance(kernel, Function):
        return kernel.gram(X), X
    K = evaluate(kernel.f, X, X, finite=False)
    defined = np.isfinite(K) & np.isfinite(K.T)
    keep = defined.diagonal().copy()
    if not keep.any():
        return kernel.gram(X), X  # raises the error that names the value and the points
    while (faults := keep * (~defined[:, keep]).sum(axis=1)).any():
        keep[faults.argmax()] = False
    return K[np.ix_(keep, keep)], X[keep]


def require_kernel(kernel: Kernel, K: Array, X: Array) -> None:
    """Refuse, with a witness, a kernel whose Gram matrix K on X shows that it is none."""
    if not kernel.proven and (verdict := check_gram(K, X)).refuted:
        raise ValueError(f"The function is not a kernel. {verdict}")


def check_gram(K: Array, X: Array) -> Verdict:
    """Judge the values K of a plain function on the points X.

    We cannot see how the function rounds, so this forgives more than `check_psd` does: errors
    of single precision in each entry, and cancellation against the largest one. A few huge
    outliers do not count as the largest, or they would excuse any fault among the other points.
    """
    diagonal = np.abs(K.diagonal())
    middle = np.sort(diagonal)[(len(K) - 1) // 2]
    largest = min(diagonal.max(), max(100 * middle, 1e10))
    verdict = judge(K, len(K) * (2e-7 * diagonal + 1e-14 * largest), X)
    if verdict.refuted:
        return verdict
    return Verdict(False, f"no counterexample found among these {len(X)} points")


def _samples(dim: int, seed: int) -> Iterator[Array]:
    """Yield sets of points, simplest first."""
    random = np.random.RandomState(seed)  # unlike default_rng, the same in every NumPy

    def padded(columns: ArrayLike) -> Array:
        X = as_points(columns)[:, :dim]
        return np.hstack([X, np.ones((len(X), dim - X.shape[1]))])

    def line_and_scatter(steps: ArrayLike) -> Iterator[Array]:
        for scale in SCALES:
            X = np.vstack([padded(steps), random.choice(np.asarray(steps), (16, dim))])
            yield (scale * _in_order(X)).round(3)

    steps = np.arange(1, 13)
    yield from line_and_scatter(steps)
    signed = list(line_and_scatter(np.r_[1:7, -1:-7:-1]))
    for scale in LARGE_SCALES:
        yield scale * padded(steps)
    bits = padded(random.randint(2, size=(28, dim)))
    yield _in_order(bits[bits.any(axis=1)])
    # Some functions, such as max(0, 1 − ‖x − y‖), fail only on many evenly spread points.
    yield _in_order(padded(0.7 * (1 + np.argwhere(np.ones((8, 8)))))).round(3)
    yield from signed


def _in_order(X: Array) -> Array:
    X = np.unique(X, axis=0)
    ordered: Array = X[np.argsort(np.abs(X).sum(axis=1), kind="stable")]
    return ordered
