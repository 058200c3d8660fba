"""Kernel regression by least absolute deviations."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from probkernel._inputs.estimator import own_copy
from probkernel._inputs.functions import PairFunction
from probkernel._inputs.parameters import real
from probkernel._inputs.points import Points
from probkernel._numerics import Array
from probkernel._numerics.certify import solutions
from probkernel._numerics.vouch import GAP, Fit
from probkernel.models.base import Regressor
from probkernel.models.dual import Dual

FAR = 100  # times the typical target


class KernelLAD(Regressor):
    """Minimise ‖Kα − y‖₁ + λ αᵀKα, which an outlier sways far less than it does ridge.

    Unlike ridge, the fit depends on the unit of y, so centre y and scale it to about 1.

    Args:
        kernel: A kernel, or a plain function of two points that `fit` will check.
        lam: The penalty λ > 0.

    Attributes:
        alpha_: The coefficients of f(x) = Σᵢ αᵢ k(xᵢ, x), each between −1/(2λ) and 1/(2λ).
        gap_: The relative duality gap, as for `KernelSVM`. Far outliers are pulled in before it
            is measured, which only makes it stricter.

    Examples:
        >>> from probkernel import Linear
        >>> model = KernelLAD(Linear(), lam=0.1).fit([1, 2, 3, 4], [2, 4, 600, 8])
        >>> model.predict([5]).round(4).tolist()
        [10.0]
    """

    _standard = GAP

    def __init__(self, kernel: PairFunction, lam: float = 1.0) -> None:
        self.kernel: Any = kernel
        self.lam = lam

    def _check(self) -> bool:
        self.kernel, self.lam = own_copy(self.kernel), real(self.lam, "lam", positive=True)
        return bool(self.kernel.takes_items)

    def _fits(self, X: Points, y: Array) -> Iterator[Fit]:
        bound = np.full(len(y), 1 / (2 * self.lam))
        return solutions(Dual(y, -bound, bound, has_intercept=False), self.kernel, X)

    def _fit(self, X: Points, y: Array) -> None:
        # A huge outlier would swamp the objective, and close the relative gap too early. Pulling
        # it in leaves the minimiser as it is, provided that f stays short of it.
        limit = FAR * np.median(np.abs(y[y != 0])) if y.any() else 0
        while True:
            super()._fit(X, y.clip(-limit, limit))
            pulled = np.abs(y) > limit
            if not pulled.any() or np.abs(self._f(X[pulled])).max() < limit / 2:
                break
            limit *= FAR
        self.gap_ = self._f.gap
