"""The pair of problems behind the SVM and least absolute deviations."""

from dataclasses import dataclass

import numpy as np

from probkernel._numerics import Array


@dataclass(frozen=True)
class Dual:
    """With w = Σᵢ αᵢ φ(xᵢ) and the residuals r = y − Kα:

        primal   minimise  P = ½‖w‖² + Σᵢ max(lowerᵢ (rᵢ − b), upperᵢ (rᵢ − b))
        dual     maximise  D = yᵀα − ½ αᵀKα   over lower ≤ α ≤ upper with Σᵢ αᵢ = 0.

    Every D is below every P, so a small gap P − D proves both nearly optimal. Without an
    intercept, b is 0 and Σᵢ αᵢ is free.
    """

    y: Array
    lower: Array
    upper: Array
    has_intercept: bool = True

    def objective(self, alpha: Array, r: Array) -> float:
        """D = yᵀα − ½ αᵀKα."""
        K_alpha = self.y - r
        return float(self.y @ alpha - alpha @ K_alpha / 2)

    def intercept(self, alpha: Array, r: Array) -> float:
        """The b that minimises P: a weighted median of r, or the middle one of several."""
        order = np.argsort(r)
        width = self.upper - self.lower
        slope = np.cumsum(width[order]) - (self.upper - alpha).sum()
        flat = width[0] / 4
        first, last = slope[:-1].searchsorted([-flat, flat])
        return float(r[order[first]] + r[order[last]]) / 2

    def excess(self, alpha: Array, r: Array, doubt: Array | float = 0) -> float:
        """P − D, as a sum of terms ≥ 0, taking each residual to be worse by `doubt`."""
        b = self.intercept(alpha, r)
        too_low = (self.upper - alpha) * (r - b + doubt)
        too_high = (self.lower - alpha) * (r - b - doubt)
        return float(np.maximum(np.maximum(too_low, too_high), 0).sum())

    def gap(self, alpha: Array, r: Array, doubt: Array | float = 0, drift: float = 0) -> float:
        """(P − D) / P. If w was found apart from α, `drift` is ‖w − Σᵢ αᵢ φ(xᵢ)‖."""
        excess = self.excess(alpha, r, doubt) + drift * drift / 2
        P = max(self.objective(alpha, r), 0) + excess
        return excess and excess / P
