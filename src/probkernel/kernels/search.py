"""Searching for points on which a function fails to be a kernel."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from probkernel.arrays import Array, as_points
from probkernel.kernels.function import as_kernel
from probkernel.kernels.parameters import whole
from probkernel.kernels.psd import Verdict, judge

SCALES = (1, 0.1, 10, 0.01, 100, 0.001)


def check_kernel(
    f: Callable[[Any, Any], Any],
    dim: int | None = None,
    seed: int = 0,
    *,
    points: ArrayLike | None = None,
) -> Verdict:
    """Look for f(x, y) ≠ f(y, x), or for points and weights with Σᵢⱼ cᵢ cⱼ f(xᵢ, xⱼ) < 0.

    A sample can refute a kernel but never prove one. The search tries round numbers of many
    sizes, positive ones first. It never tries a coordinate of 0, where many similarities are
    undefined, and it passes over a sample on which f overflows.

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
        X = as_points(points, "points")
        if dim not in (None, X.shape[1]):
            raise ValueError(f"dim is {dim!r} but points has shape {X.shape}; leave dim out.")
        return check_gram(kernel.gram(X), X)

    dim = 2 if dim is None else whole(dim, "dim", least=1, why="Give data as points=X.")
    tried = []
    for X in _samples(dim, whole(seed, "seed")):
        try:
            with np.errstate(over="raise"):
                K = kernel.gram(X)
        except (OverflowError, FloatingPointError):
            continue
        verdict = check_gram(K, X)
        if verdict.refuted:
            if verdict.points.min() < 0:
                note = "; if negative coordinates cannot occur, pass points=X to leave them out"
                return replace(verdict, reason=verdict.reason + note)
            return verdict
        tried.append(X)
    if not tried:
        raise ValueError("The function overflows on every sample; pass points=X that suit it.")
    sizes = np.abs(np.concatenate(tried))
    return Verdict(
        False,
        f"no counterexample found in {len(tried)} samples of {dim}-dimensional points "
        f"with coordinates of size {sizes.min():g} to {sizes.max():g}",
    )


def check_gram(K: Array, X: Array) -> Verdict:
    """Judge the values K of a plain function on the points X.

    We cannot see how the function rounds, so this forgives more than `check_psd` does: errors
    of single precision in each entry, and cancellation against the largest one.
    """
    diagonal = np.abs(K.diagonal())
    verdict = judge(K, len(K) * (2e-7 * diagonal + 1e-14 * diagonal.max()), X)
    if verdict.refuted:
        return verdict
    return Verdict(False, f"no counterexample found among these {len(X)} points")


def _samples(dim: int, seed: int) -> Iterator[Array]:
    """Yield points on a line and scattered points, simplest first, at each sign and scale."""
    random = np.random.RandomState(seed)  # unlike default_rng, the same in every NumPy
    for steps in (np.arange(1, 13), np.r_[1:7, -1:-7:-1]):
        for scale in SCALES:
            line = np.ones((len(steps), dim))
            line[:, 0] = steps
            X = np.unique(np.vstack([line, random.choice(steps, (16, dim))]), axis=0)
            yield (scale * X[np.argsort(np.abs(X).sum(axis=1), kind="stable")]).round(3)
