"""Two ways to raise the dual objective: many cheap steps, or one thorough one.

Both change α in place, within its bounds and keeping its sum. They also update the residual
r = y − Kα, which is the gradient of the objective.
"""

from math import inf
from typing import Any

import numpy as np

from probkernel.arrays import Array
from probkernel.models.gram_rows import GramRows, Indices

OVERSHOOT = 1.4  # any factor below 2 still gains, and going past the peak saves zigzags


def pair_steps(K: GramRows, alpha: Array, r: Array, lower: Array, upper: Array, steps: int) -> None:
    """Sequential minimal optimisation: again and again, shift weight t from an αⱼ to an αᵢ."""
    from scipy.linalg.blas import daxpy  # daxpy(x, y, n, a) is y += a * x in one pass

    n = len(r)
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
        near = int(daxpy(Ki, score, n, 2 * t).argmax())
        if residual[i] - residual[near] > 0.01 * steepest and a[near] > low[near]:
            j = near
        Kj = K.row(j, score)

        slope = residual[i] - residual[j]
        curvature = Ki.item(i) + Kj.item(j) - 2 * Ki.item(j)
        rise = high[i] - a[i]
        fall = a[j] - low[j]
        t = min(rise, fall, OVERSHOOT * slope / curvature if curvature > 0 else inf)
        a[i], may_rise[i] = (high[i], -inf) if t == rise else (a[i] + t, 0.0)
        a[j], may_fall[j] = (low[j], -inf) if t == fall else (a[j] - t, 0.0)
        may_rise[j] = may_fall[i] = 0.0
        daxpy(Ki, r, n, -t)
        daxpy(Kj, r, n, t)


def newton_step(
    K: GramRows, alpha: Array, r: Array, lower: Array, upper: Array, free: Indices
) -> None:
    """Head for the best values of the free αᵢ. Pin each that meets its bound, and go on.

    With their Gram matrix factorised as L Lᵀ, the best step is d = L⁻ᵀz for z = L⁻¹r. A
    constraint c·d = 0 makes z orthogonal to L⁻¹c, so one factorisation serves throughout.
    """
    from scipy.linalg.blas import daxpy, dtrsv

    m = len(free)
    x, low, high = alpha[free], lower[free], upper[free]
    gradient = r[free] - r[free].mean()
    L = _damped_cholesky(K, free, 1e-9 * np.abs(gradient).max() / (high - low).min())
    if L is None:
        return
    z = dtrsv(L, gradient, lower=True)
    Q = np.empty((m, m))
    c = np.ones(m)
    moving = np.ones(m)
    for k in range(m - 1):
        q = dtrsv(L, c, lower=True)
        q -= (Q[:k] @ q) @ Q[:k]
        Q[k] = q = q / np.sqrt(q @ q)
        daxpy(q, z, m, -(q @ z))
        d = dtrsv(L, z, lower=True, trans=True) * moving
        daxpy(moving, d, m, -(d @ moving) / (m - k))
        edge = np.where(d > 0, high, low)
        room = np.where(d, (edge - x) / d, inf)
        j = room.argmin()
        t = min(1, room.item(j))
        daxpy(d, x, m, t)
        if t == 1:
            break
        z *= 1 - t
        x[j] = edge[j]
        moving[j] = 0
        c = np.zeros(m)
        c[j] = 1

    x = x.clip(low, high)
    for i, change in zip(free.tolist(), (x - alpha[free]).tolist(), strict=True):
        daxpy(K.rows[i], r, len(r), -change)
    alpha[free] = x


def _damped_cholesky(K: GramRows, free: Indices, floor: float) -> Array | None:
    """Factorise a part of K, which may be singular, adding as little as we can to its diagonal."""
    from scipy.linalg.lapack import dpotrf

    diagonal = K.diagonal[free]
    # A constant added throughout has no effect on a step with Σd = 0, and lifts rows of zeros.
    constant = min(diagonal[diagonal > 0].tolist(), default=0)
    H = np.empty((len(free), len(free)))
    for damping in (1e-14, 1e-12, 1e-9, 1e-6, 1e-3):
        for i, row in zip(free.tolist(), H, strict=True):
            K.rows[i].take(free, out=row, mode="clip")
        H += constant
        np.fill_diagonal(H, (diagonal + constant) * (1 + damping) + floor)
        _, failed = dpotrf(H.T, lower=True, overwrite_a=True, clean=False)
        if not failed:
            return H.T
    return None
