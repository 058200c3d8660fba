"""Two ways to raise the dual objective: many cheap steps, or one thorough one.

Both change α in place, within its bounds and keeping its sum. They also update the residual
r = y − Kα, which is the gradient of the objective.
"""

import numpy as np

from probkernel.arrays import Array
from probkernel.models.gram_rows import GramRows, Indices

OVERSHOOT = 1.4  # any factor below 2 still gains, and going past the peak saves zigzags


def pair_steps(K: GramRows, alpha: Array, r: Array, lower: Array, upper: Array, steps: int) -> None:
    """Sequential minimal optimisation: again and again, shift weight t from an αⱼ to an αᵢ."""
    from scipy.linalg.blas import daxpy  # daxpy(x, y, n, a) is y += a * x in one pass

    n = len(r)
    may_rise = np.where(alpha < upper, 0, -np.inf)
    may_fall = np.where(alpha > lower, 0, -np.inf)
    t = 0.0
    for _ in range(steps):
        score = may_rise + r
        i = int(score.argmax())
        Ki = K.row(i, score)
        score = may_fall - r
        j = int(score.argmax())
        steepest = r.item(i) - r.item(j)
        if not steepest > 0:
            break
        # Better than the steepest j is one that is steepest after αᵢ has risen, as it is near i.
        score[i] = -np.inf
        near = int(daxpy(Ki, score, n, 1.5 * t).argmax())
        if score.item(near) > -np.inf and r.item(i) - r.item(near) > 0.01 * steepest:
            j = near
        Kj = K.row(j, score)

        slope = r.item(i) - r.item(j)
        curvature = Ki.item(i) + Kj.item(j) - 2 * Ki.item(j)
        rise = upper.item(i) - alpha.item(i)
        fall = alpha.item(j) - lower.item(j)
        t = min(rise, fall, OVERSHOOT * slope / curvature if curvature > 0 else np.inf)
        alpha[i] = upper.item(i) if t == rise else alpha.item(i) + t
        alpha[j] = lower.item(j) if t == fall else alpha.item(j) - t
        may_rise[i] = -np.inf if t == rise else 0
        may_fall[j] = -np.inf if t == fall else 0
        may_rise[j] = may_fall[i] = 0
        daxpy(Ki, r, n, -t)
        daxpy(Kj, r, n, t)


def newton_step(
    K: GramRows, alpha: Array, r: Array, lower: Array, upper: Array, free: Indices
) -> None:
    """Head for the best values of the free αᵢ. Pin each that meets its bound, and go on.

    With their Gram matrix factorised as L Lᵀ, the step d = L⁻ᵀz is best for z = L⁻¹r. A
    constraint c·d = 0 makes z orthogonal to L⁻¹c, so one factorisation serves throughout.
    """
    from scipy.linalg.blas import daxpy, dtrsv

    m = len(free)
    x, low, high = alpha[free], lower[free], upper[free]
    gradient = r[free] - r[free].mean()
    if not gradient.any():
        return
    rows = [K.rows[i] for i in free.tolist()]
    H = np.array([row.take(free) for row in rows])
    L = _damped_cholesky(H, 1e-9 * np.abs(gradient).max() / (high - low).min())

    z = dtrsv(L, gradient, lower=True)
    Q = np.empty((m, m))
    c = np.ones(m)
    moving = np.ones(m)
    for k in range(m - 1):
        q = dtrsv(L, c, lower=True)
        q -= (Q[:k] @ q) @ Q[:k]
        q /= np.sqrt(q @ q)
        Q[k] = q
        z -= (q @ z) * q
        d = dtrsv(L, z, lower=True, trans=True) * moving
        d -= (d @ moving) / (m - k) * moving
        edge = np.where(d > 0, high, low)
        room = np.where(d, (edge - x) / d, np.inf)
        j = room.argmin()
        t = min(1, room.item(j))
        x += t * d
        if t == 1:
            break
        z *= 1 - t
        x[j] = edge[j]
        moving[j] = 0
        c = np.zeros(m)
        c[j] = 1

    x = x.clip(low, high)
    for row, change in zip(rows, (x - alpha[free]).tolist(), strict=True):
        daxpy(row, r, len(r), -change)
    alpha[free] = x


def _damped_cholesky(H: Array, floor: float) -> Array:
    """Factorise H, which may be singular, after adding as little as we can to its diagonal."""
    diagonal = H.diagonal()
    H = H + min(diagonal[diagonal > 0].tolist(), default=0)  # no effect on a step with Σd = 0
    diagonal = np.abs(H.diagonal())
    for damping in (1e-14, 1e-12, 1e-9, 1e-6, 1e-3, 1):
        np.fill_diagonal(H, diagonal * (1 + damping) + floor)
        try:
            return np.asfortranarray(np.linalg.cholesky(H.T, upper=True).T)
        except np.linalg.LinAlgError:
            continue
    return np.sqrt(np.diag(len(H) * diagonal + floor))
