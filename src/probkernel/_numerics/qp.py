"""The quadratic programme behind the SVM and least absolute deviations."""

from dataclasses import dataclass

import numpy as np

from probkernel._inputs.arrays import Array
from probkernel._numerics.gram_rows import GramRows, Indices
from probkernel._numerics.qp_steps import newton_step, pair_steps
from probkernel.models.rounding import rounding_error

AIM = 1e-9  # the gap at which we stop, if rounding lets us get there


@dataclass(frozen=True)
class Programme:
    """With residuals rᵢ = yᵢ − f(xᵢ), the pair of problems

        primal   minimise  P = ½‖w‖² + Σᵢ max(lowerᵢ rᵢ, upperᵢ rᵢ)   over f = w·φ + b
        dual     maximise  D = yᵀα − ½ αᵀKα   over lower ≤ α ≤ upper with Σᵢ αᵢ = 0.

    Every D is below every P, so a small gap P − D proves both nearly optimal.
    """

    y: Array
    lower: Array
    upper: Array

    def solve(self, K: GramRows) -> Array:
        """Return α after raising D until the gap closes or rounding hides what is left of it."""
        n = len(self.y)
        size = np.abs(self.y).max()
        alpha = np.zeros(n)
        r = self.y.copy()
        m = work = checks = 0
        for _ in range(300 + n):
            steps = 100 + m // 4
            pair_steps(K, alpha, r, self.lower, self.upper, steps)
            work += steps * (n + 2000)
            free = self.free(alpha)
            m = len(free)
            if m > 1 and work > m**2 * (4 + m / 300):  # the pairs have cost as much as this will
                newton_step(K, alpha, r, self.lower, self.upper, free)
                work = 0
            noise = rounding_error(K.diagonal, alpha)
            if not noise.max() <= size:  # no digit of f is left
                break
            if self.gap(alpha, r, -noise) <= AIM:
                r = self.y - K @ alpha  # the steps let rounding errors pile up in r
                checks += 1
                if checks == 4 or self.gap(alpha, r, -4 * noise) <= AIM:
                    break
        # What rounding leaves of a 0 must not pass for a support vector.
        alpha[np.abs(alpha) < 1e-12 * min(np.abs(alpha).max(), size / K.diagonal.max())] = 0
        return alpha

    def free(self, alpha: Array) -> Indices:
        """Return the points whose αᵢ is inside its bounds, less those still at 0 if many are."""
        inside = np.flatnonzero((self.lower < alpha) & (alpha < self.upper))
        moved = inside[alpha[inside] != 0]
        return inside if 3 * len(moved) > 2 * len(inside) else moved

    def gap(self, alpha: Array, r: Array, doubt: Array, drift: float = 0) -> float:
        """Return (P − D) / P for r = y − w·φ, taking each residual to be worse by `doubt`.

        `drift` is ‖w − Σᵢ αᵢ φ(xᵢ)‖, for a w that was found separately.
        """
        b = self.intercept(r)
        too_low = (self.upper - alpha) * (r - b + doubt)
        too_high = (self.lower - alpha) * (r - b - doubt)
        gap = np.maximum(np.maximum(too_low, too_high), 0).sum() + drift * drift / 2
        dual = alpha @ (self.y + r) / 2
        return float(gap and gap / (max(dual, 0) + gap))

    def intercept(self, r: Array) -> float:
        """Return the b that minimises P: a weighted median of r, or the middle one of several."""
        order = np.argsort(r)
        width = self.upper - self.lower
        slope = np.cumsum(width[order]) - self.upper.sum()
        flat = width[0] / 4
        first, last = slope[:-1].searchsorted([-flat, flat])
        return float(r[order[first]] + r[order[last]]) / 2
