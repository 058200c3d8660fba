"""Fits of a `Dual`, by the Gram matrix or by the features, each with its duality gap."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from probkernel._inputs.points import Points
from probkernel._numerics import EPSILON, Array
from probkernel._numerics.qp import maximise
from probkernel._numerics.qp_steps import free_points
from probkernel._numerics.vouch import GAP, Fit, has_few_features
from probkernel.kernels import Kernel, Linear

if TYPE_CHECKING:
    from probkernel.models.dual import Dual

NEGLIGIBLE = 1e-7  # how far, relative to the largest, a target may move if P is only rounding
STRETCHES = (1, 1 + 1e-13, 1 + 1e-11, 1 + 1e-9, 1 + 2e-7)


def solutions(dual: Dual, kernel: Kernel, X: Points) -> Iterator[Fit]:
    """Work with the Gram matrix, then with the features, then with the features tamed."""
    # We add a point with φ = 0 and y = 0. If its α has room, it absorbs Σᵢ αᵢ and pins b to 0.
    room = 0 if dual.has_intercept else (dual.upper - dual.lower).sum()
    y, lower, upper = map(
        np.append, (dual.y, dual.lower, dual.upper), (0, -room, room), strict=True
    )
    dual = replace(dual, y=y, lower=lower, upper=upper)
    yield _certified(dual, kernel, X, *maximise(dual, kernel, X))

    if not has_few_features(kernel, X):
        return
    F = kernel.features(X)
    centre = F.mean(axis=0) * dual.has_intercept
    F = np.vstack([F - centre, 0 * centre])
    _, s, Vt = np.linalg.svd(F, full_matrices=False)
    # Along a direction in which F is huge, ‖w‖² hardly counts. Shrinking F there to `longest`
    # changes the answer by less than the tolerance, as the gap of the true problem must confirm.
    unit = np.abs(y).max() / upper[:-1].max()
    for longest in (np.inf, np.sqrt(1e11 * unit), np.sqrt(1e9 * unit)):
        alpha, w = _with_features(dual, F, Vt.T * np.minimum(1, longest / np.abs(s)))
        noise = 4 * EPSILON * (np.abs(F) + np.abs(centre)) @ np.abs(w)
        drift = np.linalg.norm(np.abs(w - alpha @ F) + EPSILON * np.abs(alpha) @ np.abs(F))
        fit = _certified(dual, kernel, X, alpha, y - F @ w, noise, w, float(drift))
        yield fit._replace(b=fit.b - float(centre @ (w if fit.w is None else fit.w)))


def _certified(
    dual: Dual,
    kernel: Kernel,
    X: Points,
    alpha: Array,
    r: Array,
    noise: Array,
    w: Array | None = None,
    drift: float = 0,
) -> Fit:
    """Measure the gap with all rounding counted against it.

    If no point is inside its margin, P can be so small that rounding at the margins swamps it.
    Stretching f a little clears them. Failing that, we certify f for targets moved by rounding.
    """
    for stretch in STRETCHES:
        a, residual = stretch * alpha, r + (1 - stretch) * (dual.y - r)
        gap = dual.gap(a, residual, noise, drift)
        if gap <= GAP.limit and np.all((dual.lower <= a) & (a <= dual.upper)):
            error = gap
            break
    else:
        stretch, residual, gap = 1, r, dual.gap(alpha, r, noise, drift)
        forgiven = np.maximum(-4 * noise, noise - NEGLIGIBLE * np.abs(dual.y).max())
        error = dual.gap(alpha, r, forgiven, drift)
    b = dual.intercept(stretch * alpha, residual) * dual.has_intercept
    return Fit(kernel, X, stretch * alpha[:-1], error, b, w if w is None else stretch * w, gap)


def _with_features(dual: Dual, F: Array, M: Array) -> tuple[Array, Array]:
    """Solve with the features F M. Then correct w and α on the free points to suit F itself."""
    G = F @ M
    alpha, _, _ = maximise(dual, Linear(), G[:-1])
    w = M @ (alpha @ G)
    free = free_points(alpha, dual.lower, dual.upper)
    if len(free):
        A = F[free] - F[free].mean(axis=0)
        r = dual.y[free] - F[free] @ w
        w += M @ np.linalg.lstsq(A @ M, r - r.mean())[0]
        step = np.linalg.lstsq(A.T, w - alpha @ F)[0]
        corrected = alpha[free] + (step - step.mean())
        if np.all((dual.lower[free] <= corrected) & (corrected <= dual.upper[free])):
            alpha[free] = corrected
    return alpha, w
