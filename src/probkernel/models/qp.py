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
from probkernel.models.base import training_gram
from probkernel.models.qp_steps import newton_step, pair_steps
from probkernel.models.rounding import EPSILON, RoundingError, has_few_features, rounding_error

TOLERANCE = 1e-6  # the largest relative gap that we return
AIM = 1e-9  # the gap at which we stop, if rounding lets us get there
NEGLIGIBLE = 1e-10  # a residual this small, relative to y, counts as zero


class Solution(NamedTuple):
    alpha: Array
    b: float
    gap: float
    w: Array | None


def solve_dual(
    kernel: Kernel, X: Array, y: Array, lower: Array, upper: Array, *, intercept: bool
) -> Solution:
    """Solve both problems, or raise `RoundingError`. Without an intercept, Σᵢ αᵢ is free."""
    n = len(y)
    extra = int(not intercept)
    K = training_gram(kernel, X)
    if extra:
        # One more point, with φ = 0, y = 0 and room to spare, absorbs Σᵢ αᵢ and pins b to 0.
        K = np.pad(K, (0, 1))
        y = np.append(y, 0)
        lower = np.append(lower, 2 * lower.sum())
        upper = np.append(upper, 2 * upper.sum())
    try:
        alpha, b, gap, w = _ascend(K, y, lower, upper)
    except RoundingError:
        if not has_few_features(kernel, X):
            raise
        F = kernel.features(X)
        centre = F.mean(axis=0) * intercept
        F = np.pad(F - centre, [(0, extra), (0, 0)])
        alpha, b, gap, w = _ascend(np.matmul(F, F.T, out=K), y, lower, upper, F)
        b -= float(centre @ w)
    return Solution(alpha[:n], b, gap, w)


@np.errstate(all="ignore")
def _ascend(K: Array, y: Array, lower: Array, upper: Array, F: Array | None = None) -> Solution:
    """Raise D until the gap closes. Given features F, keep w too, and take f from that."""
    alpha = np.zeros(len(y))
    w = np.zeros(0 if F is None else F.shape[1])
    r = y.copy()
    diagonal = K.diagonal().copy()
    negligible = NEGLIGIBLE * np.abs(y).max()
    steps = 40
    for _ in range(200 + len(y)):
        down = lower - alpha
        up = upper - alpha
        move = pair_steps(K, diagonal, r, down, up, steps)
        free = np.flatnonzero((down < move) & (move < up))
        newton_step(K, r, move, down, up, free)
        steps = int(40 + len(free) / 2 + len(free) ** 3 / 1e3 / len(y))
        alpha = np.where(move == up, upper, np.where(move == down, lower, alpha + move))

        if F is None:
            noise = rounding_error(diagonal, alpha)
        else:
            w += F.T @ move
            r = y - F @ w
            noise = 4 * EPSILON * np.abs(F) @ np.abs(w)
        if not _gap(alpha, y, r, lower, upper, -noise)[0] > AIM:
            break
    if F is None:
        r = y - K @ alpha
    drift = 0 if F is None else np.sum((w - F.T @ alpha) ** 2) / 2
    gap, b = _gap(alpha, y, r, lower, upper, noise - negligible, drift)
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
    flat = width.min() / 4
    ends = np.searchsorted(slope, [-flat, flat]).clip(max=len(r) - 1)
    return float(r[order[ends]].mean())
