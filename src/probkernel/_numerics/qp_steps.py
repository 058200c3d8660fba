"""Two ways to raise the dual objective: many cheap steps, or one thorough one.

Both change α in place, within its bounds and keeping its sum. They also update the residual
r = y − Kα, which is the gradient of the objective.
"""

from collections.abc import Callable
from contextlib import suppress
from math import inf
from typing import Any

import numpy as np

from probkernel._numerics import Array, Indices
from probkernel._numerics.cholesky import cholesky
from probkernel._numerics.gram_rows import GramRows


def free_points(alpha: Array, lower: Array, upper: Array) -> Indices:
    """Return the points whose αᵢ is inside its bounds, less those still at 0 if many are."""
    inside = np.flatnonzero((lower < alpha) & (alpha < upper))
    moved = inside[alpha[inside] != 0]
    return inside if 3 * len(moved) > 2 * len(inside) else moved


def pair_steps(K: GramRows, alpha: Array, r: Array, lower: Array, upper: Array, steps: int) -> None:
    """Sequential minimal optimisation: again and again, shift weight t from an αⱼ to an αᵢ."""
    n = len(r)
    axpy = _axpy(n)
    may_rise = np.where(alpha < upper, 0, -inf)
    may_fall = np.where(alpha > lower, 0, -inf)
    # The same memory, through views that are quicker for reading and writing single entries.
    views: list[Any] = [alpha.data, lower.data, upper.data, r.data]
    a, low, high, residual = views
    t = 0.0
    for _ in range(steps):
        score = may_rise + r
        i = int(score.argmax())
        Ki = K.row(i, score)
        score = may_fall - r
        j = int(score.argmax())
        steepest = residual[i] - residual[j]
        if not steepest > 0:
            break
        # Better than the steepest j is one that is steepest after αᵢ has risen, as it is near i.
        score[i] = -inf
        near = int(axpy(Ki, score, n, 2 * t).argmax())
        if residual[i] - residual[near] > 0.01 * steepest and a[near] > low[near]:
            j = near
        Kj = K.row(j, score)

        slope = residual[i] - residual[j]
        curvature = (Ki.item(i) + Kj.item(j)) * (1 + 1e-12) - 2 * Ki.item(j)
        rise = high[i] - a[i]
        fall = a[j] - low[j]
        # The gain peaks at slope / curvature and lasts to twice that. We go to a bound if that
        # still gains, or else a little past the peak, which saves zigzags.
        t = min(rise, fall)
        if t * curvature > 1.95 * slope:
            t = 1.3 * slope / curvature
        a[i], may_rise[i] = (high[i], -inf) if t == rise else (a[i] + t, 0.0)
        a[j], may_fall[j] = (low[j], -inf) if t == fall else (a[j] - t, 0.0)
        may_rise[j] = may_fall[i] = 0.0
        axpy(Ki, r, n, -t)
        axpy(Kj, r, n, t)


def newton_step(
    K: GramRows, alpha: Array, r: Array, lower: Array, upper: Array, free: Indices
) -> None:
    """Head for the best values of the free αᵢ. Pin each that meets its bound, and go on.

    With their Gram matrix factorised as L Lᵀ, the best step is d = L⁻ᵀz for z = L⁻¹r. A
    constraint c·d = 0 makes z orthogonal to L⁻¹c, so one factorisation serves throughout.
    """
    from scipy.linalg.blas import dtrsv  # solves a triangular system

    axpy = _axpy(len(r))
    m = len(free)
    x, low, high = alpha[free], lower[free], upper[free]
    gradient = r[free] - r[free].mean()
    rows = [K.row(i, r) for i in free.tolist()]
    H = np.empty((m, m))
    for row, part in zip(rows, H, strict=True):
        row.take(free, out=part, mode="clip")  # the default mode would copy twice
    L = _damped_cholesky(H, 1e-9 * np.abs(gradient).max() / (high - low).min())
    if L is None:
        return
    z = dtrsv(L, gradient, lower=True)
    Q = H  # its rows are reused for an orthonormal basis of the L⁻¹c
    c = np.ones(m)
    moving = np.ones(m)
    for k in range(m - 1):
        q = dtrsv(L, c, lower=True)
        q -= (Q[:k] @ q) @ Q[:k]
        Q[k] = q = q / np.sqrt(q @ q)
        axpy(q, z, m, -(q @ z))
        d = dtrsv(L, z, lower=True, trans=True) * moving
        axpy(moving, d, m, -(d @ moving) / (m - k))  # restores Σd = 0 after rounding
        edge = np.where(d > 0, high, low)
        room = np.where(d, (edge - x) / d, inf)
        j = room.argmin()
        t = min(1, room.item(j))
        axpy(d, x, m, t)
        if t == 1:
            break
        z *= 1 - t
        x[j] = edge[j]
        moving[j] = 0
        c = np.zeros(m)
        c[j] = 1

    x = x.clip(low, high)
    for row, change in zip(rows, (x - alpha[free]).tolist(), strict=True):
        axpy(row, r, len(r), -change)
    alpha[free] = x


def _damped_cholesky(H: Array, floor: float) -> Array | None:
    """Factorise H, which may be singular, after adding as little as we can to its diagonal."""
    # A constant added throughout has no effect on a step with Σd = 0, and lifts rows of zeros.
    H += min(filter(None, H.diagonal().tolist()), default=0)
    diagonal = H.diagonal().copy()
    for damping in (1e-14, 1e-12, 1e-9, 1e-6, 1e-3):
        np.fill_diagonal(H, diagonal * (1 + damping) + floor)
        with suppress(np.linalg.LinAlgError):
            return cholesky(H).T
    return None


def _axpy(n: int) -> Callable[[Array, Array, int, float], Array]:
    """Return a function of (x, y, n, a) that adds a x to y, for arrays of length n.

    SciPy's takes one pass. But past 10,000 entries it starts threads, which fight with NumPy's.
    """
    from scipy.linalg.blas import daxpy

    return daxpy if n <= 10_000 else lambda x, y, _, a: np.add(y, a * x, out=y)
