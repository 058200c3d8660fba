"""The quadratic programme behind the SVM and least absolute deviations, and its certificate.

With residuals rᵢ = yᵢ − f(xᵢ), both models are the pair of problems

    primal   minimise  P = ½‖w‖² + Σᵢ max(lowerᵢ rᵢ, upperᵢ rᵢ)   over f = w·φ + b
    dual     maximise  D = yᵀα − ½ αᵀKα    over lower ≤ α ≤ upper with Σᵢ αᵢ = 0.

Every D is below every P, so a small gap P − D proves both nearly optimal.
"""

from typing import NamedTuple

import numpy as np

from probkernel.arrays import Array
from probkernel.kernels import Kernel
from probkernel.models.base import training_rows
from probkernel.models.gram_rows import GramRows
from probkernel.models.qp_steps import newton_step, pair_steps
from probkernel.models.rounding import EPSILON, RoundingError, has_few_features, rounding_error

TOLERANCE = 1e-6  # the largest relative gap that we return
AIM = 1e-9  # the gap at which we stop, if rounding lets us get there
NEGLIGIBLE = 1e-7  # the most rounding error, relative to y, that we forgive in a residual


class Solution(NamedTuple):
    alpha: Array
    b: float
    gap: float
    w: Array | None


def solve_dual(
    kernel: Kernel, X: Array, y: Array, lower: Array, upper: Array, *, intercept: bool
) -> Solution:
    """Solve both problems, or raise `RoundingError`. Without an intercept, Σᵢ αᵢ is free."""
    n, dim = X.shape
    batch = 64 + dim // 4
    # We add a point with φ = 0 and y = 0. If its α has room, it absorbs Σᵢ αᵢ and pins b to 0.
    room = 0 if intercept else (upper - lower).sum()
    problem = np.append(y, 0), np.append(lower, -room), np.append(upper, room)
    try:
        alpha, b, gap, w = _ascend(GramRows(training_rows(kernel, X), n, batch), *problem)
    except RoundingError:
        if not has_few_features(kernel, X):
            raise
        F = kernel.features(X)
        centre = F.mean(axis=0) * intercept
        F = np.vstack([F - centre, 0 * centre])
        alpha, b, gap, w = _ascend(GramRows(lambda i: F[i] @ F[:n].T, n, batch), *problem, F)
        b -= float(centre @ w)
    return Solution(alpha[:n], b, gap, w)


@np.errstate(all="ignore")
def _ascend(K: GramRows, y: Array, lower: Array, upper: Array, F: Array | None = None) -> Solution:
    """Raise D until the gap closes. Given features F, keep w too, and take f from that."""
    n = len(y)
    size = np.abs(y).max()
    alpha = np.zeros(n)
    w = np.zeros(0 if F is None else F.shape[1])
    r = y.copy()
    m = work = 0
    for _ in range(300 + n):
        down = lower - alpha
        up = upper - alpha
        steps = 80 + m // 4
        move = pair_steps(K, r, down, up, steps)
        work += steps * (n + 2000)
        free = np.flatnonzero((down < move) & (move < up) & (move != -alpha))
        m = len(free)
        if m > 1 and work > m**2 * (10 + m / 300):  # the pairs have cost as much as this will
            newton_step(K, r, move, down, up, free)
            work = 0
        alpha = np.where(move == up, upper, np.where(move == down, lower, alpha + move))

        noise = rounding_error(K.diagonal, alpha)
        hopeless = not noise.max() <= 10 * size
        if F is not None:
            w += F.T @ move
            r = y - F @ w
            noise = 4 * EPSILON * np.abs(F) @ np.abs(w)
        if hopeless or _gap(alpha, y, r, lower, upper, -noise)[0] <= AIM:
            break

    alpha[np.abs(alpha) < 1e-12 * min(np.abs(alpha).max(), size / K.diagonal.max())] = 0
    if F is None:
        r = y - K @ alpha
    drift = 0 if F is None else np.sum((w - F.T @ alpha) ** 2) / 2
    doubt = np.maximum(-noise, noise - NEGLIGIBLE * size)
    gap, b = _gap(alpha, y, r, lower, upper, doubt, drift)
    if not gap <= TOLERANCE:
        raise RoundingError(f"the duality gap stays at {gap:.2g}, above {TOLERANCE:g}")
    return Solution(alpha, b, gap, None if F is None else w)


def _gap(
    alpha: Array, y: Array, r: Array, lower: Array, upper: Array, doubt: Array, drift: float = 0
) -> tuple[float, float]:
    """Return (P − D) / P if each residual r − b is worse by `doubt`, and the best b."""
    b = _best_intercept(r, lower, upper)
    too_low = (upper - alpha) * (r - b + doubt)
    too_high = (lower - alpha) * (r - b - doubt)
    gap = np.maximum(too_low, too_high).clip(min=0).sum() + drift
    dual = alpha @ (y + r) / 2
    return float(gap and gap / (max(dual, 0) + gap)), b


def _best_intercept(r: Array, lower: Array, upper: Array) -> float:
    """Minimise P over b. This is a weighted median of r; of several we take the middle one."""
    order = np.argsort(r)
    width = upper - lower
    slope = np.cumsum(width[order]) - upper.sum()
    flat = width[0] / 4
    ends = np.searchsorted(slope, [-flat, flat]).clip(max=len(r) - 1)
    return float(r[order[ends]].mean())
