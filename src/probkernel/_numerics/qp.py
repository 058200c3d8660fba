"""Raising the dual objective until the gap closes, on all the points or on a few at a time."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from probkernel._inputs.points import Points
from probkernel._numerics import Array, Indices
from probkernel._numerics.gram_rows import GramRows
from probkernel._numerics.qp_steps import free_points, newton_step, pair_steps
from probkernel._numerics.tiles import gram_times
from probkernel._numerics.vouch import require_room, rounding_error
from probkernel.kernels import Kernel

if TYPE_CHECKING:
    from probkernel.models.dual import Dual

AIM = 1e-9  # the gap at which we stop, if rounding lets us get there
NEAR = 3e-7  # or this one, where each round costs a pass over all the points
WHOLE = 6000  # up to this many points, we keep every row of K that we compute
WORKING = 3000  # beyond it, we move this many coefficients at a time, or twice the free ones
PROGRESS = 0.005  # the share of their gap that such a round leaves
ROUNDS = 60  # allowed beyond one pass over the points


def maximise(dual: Dual, kernel: Kernel, X: Points) -> tuple[Array, Array, Array]:
    """Return α, the residuals y − Kα and their rounding errors. `dual` ends in a point φ = 0."""
    n = len(dual.y)
    alpha, r = np.zeros(n), dual.y.copy()
    size = np.abs(r).max()
    if n <= WHOLE or not kernel.proven:
        K = GramRows(kernel, X)
        alpha = _improve(dual, K, alpha, r, size)
        return alpha, r - K @ alpha, rounding_error(K.diagonal, alpha)

    diagonal, travelled = np.zeros(n), np.zeros(n)
    for turn in range(ROUNDS + 4 * n // WORKING):
        S = _working_set(dual, alpha, r, seed=turn)
        K = GramRows(kernel, X[S[:-1]])
        part = replace(dual, y=dual.y[S], lower=dual.lower[S], upper=dual.upper[S])
        enough = PROGRESS * part.excess(alpha[S], r[S]) * (len(S) < n)
        new = _improve(part, K, alpha[S], r[S], size, dual.objective(alpha, r), enough)
        diagonal[S] = np.maximum(diagonal[S], K.diagonal)
        del K
        step = new - alpha[S]
        alpha[S] = new
        travelled[S] = np.hypot(travelled[S], step)
        moved = np.flatnonzero(step[:-1])
        if len(moved):
            r[:-1] -= gram_times(kernel, X, X[S[moved]], step[moved])
        noise = rounding_error(diagonal, travelled)
        if not (len(moved) and noise.max() <= size and dual.gap(alpha, r, -4 * noise) > NEAR):
            break
    return alpha, r, noise


def _working_set(dual: Dual, alpha: Array, r: Array, seed: int) -> Indices:
    """Return the free points, some that want to rise or to fall, and the last point."""
    free = free_points(alpha, dual.lower, dual.upper)
    n = len(r)
    half = min(max(WORKING - len(free), len(free)) // 2, n - 1)
    require_room(min(n, len(free) + 2 * half))
    wish = r - dual.intercept(alpha, r)
    # The keenest points are outliers, which pull against each other. A random few do better.
    lot = np.random.default_rng(seed).random(n)
    rise = np.where(alpha < dual.upper, np.where(wish > 0, -lot, -wish), np.inf)
    fall = np.where(alpha > dual.lower, np.where(wish < 0, -lot, wish), np.inf)
    rise[free] = fall[free] = np.inf
    keen = [rank.argpartition(half)[:half] for rank in (rise, fall)]
    return np.unique(np.hstack([free, *keen, n - 1]))


def _improve(
    dual: Dual, K: GramRows, start: Array, r0: Array, size: float, D0: float = 0, enough: float = 0
) -> Array:
    """Return a better α than `start`, at which the residuals are r0 and the objective is D0."""
    n = len(start)
    alpha, r = start.copy(), r0.copy()

    def closed(doubt: Array) -> bool:
        D = D0 + (alpha - start) @ (r0 + r) / 2
        return dual.excess(alpha, r, doubt) <= max(AIM * D, enough)

    m = work = checks = 0
    for _ in range(300 + n):
        steps = 100 + m // 4
        pair_steps(K, alpha, r, dual.lower, dual.upper, steps)
        work += steps * (n + 2000)
        free = free_points(alpha, dual.lower, dual.upper)
        m = len(free)
        if m > 1 and work > m**2 * (4 + m / 300):  # the pairs have cost as much as this will
            newton_step(K, alpha, r, dual.lower, dual.upper, free)
            work = 0
        noise = rounding_error(K.diagonal, alpha)
        if not noise.max() <= size:  # no digit of f is left
            break
        if closed(-noise):
            r = r0 - K @ (alpha - start)  # the steps let rounding errors pile up in r
            checks += 1
            if checks == 4 or closed(-4 * noise):
                break
    # What rounding leaves of a 0 must not pass for a support vector.
    alpha[np.abs(alpha) < 1e-12 * min(np.abs(alpha).max(), size / K.diagonal.max())] = 0
    return alpha
