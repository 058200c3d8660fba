"""Two ways to raise the dual objective: many cheap steps, or one thorough one.

Both build a move of α with down ≤ move ≤ up and Σᵢ moveᵢ = 0. The gradient of the objective is
the residual r = y − Kα, which they keep up to date.
"""

import numpy as np
from numpy.typing import NDArray

from probkernel.arrays import Array


def pair_steps(K: Array, diagonal: Array, r: Array, down: Array, up: Array, steps: int) -> Array:
    """Sequential minimal optimisation: again and again, shift weight from an αⱼ to an αᵢ."""
    move = np.zeros(len(r))
    cannot_rise = np.where(up > 0, 0, np.inf)
    cannot_fall = np.where(down < 0, 0, np.inf)
    half = diagonal * (0.5 + 1e-12) + 1e-300
    for _ in range(steps):
        i = (r - cannot_rise).argmax()
        slope = r[i] - r - cannot_fall
        curvature = np.abs(half[i] + half - K[i])
        j = (slope / np.sqrt(curvature)).argmax()
        if not slope[j] > 0:
            break
        rise = up[i] - move[i]
        fall = move[j] - down[j]
        t = min(slope[j] / (2 * curvature[j]), rise, fall)
        move[i] = up[i] if t == rise else move[i] + t
        move[j] = down[j] if t == fall else move[j] - t
        cannot_rise[i] = np.inf if t == rise else 0
        cannot_fall[j] = np.inf if t == fall else 0
        cannot_rise[j] = cannot_fall[i] = 0
        r -= t * (K[i] - K[j])
    return move


def newton_step(
    K: Array, r: Array, move: Array, down: Array, up: Array, free: NDArray[np.intp]
) -> None:
    """Head for the best values of the free αᵢ. Pin each that meets its bound, and go on."""
    from scipy.linalg.blas import dtrsv
    from scipy.linalg.lapack import dpotrf

    m = len(free)
    if m < 2 or np.ptp(r[free]) == 0:
        return
    x, low, high = move[free], down[free], up[free]
    gradient = r[free] - r[free].mean()
    rows = K[free]
    for damping in (1e-14, 1e-12, 1e-9, 1e-6, 1e-3, 1):
        H = rows[:, free]
        floor = 1e-6 * np.abs(gradient).max() / (high - low).min()
        np.fill_diagonal(H, H.diagonal() * (1 + damping) + floor)
        L, failed = dpotrf(H, lower=True, overwrite_a=True, clean=False)
        if not failed:
            break

    z = dtrsv(L, gradient, lower=True)
    Q = np.empty((m, m))
    constraint = np.ones(m)
    moving = np.ones(m)
    for k in range(m - 1):
        q = dtrsv(L, constraint, lower=True)
        q -= (Q[:k] @ q) @ Q[:k]
        q -= (Q[:k] @ q) @ Q[:k]
        Q[k] = q / np.sqrt(q @ q)
        z -= Q[k] * (Q[k] @ z)
        d = dtrsv(L, z, lower=True, trans=True) * moving
        d -= moving * (d.sum() / (m - k))
        edge = np.where(d > 0, high, low)
        room = np.where(d != 0, (edge - x) / d, np.inf)
        j = room.argmin()
        t = min(1, room[j])
        x += t * d
        if t == 1:
            break
        x[j] = edge[j]
        z *= 1 - t
        moving[j] = 0
        constraint = np.zeros(m)
        constraint[j] = 1
    x = x.clip(low, high)
    r -= (x - move[free]) @ rows
    move[free] = x
