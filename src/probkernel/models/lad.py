"""Kernel regression by least absolute deviations."""

import numpy as np

from probkernel._inputs.arrays import Array
from probkernel._inputs.parameters import real
from probkernel.kernels import as_kernel
from probkernel.models.base import KernelLike, Regressor
from probkernel.models.certify import solve_certified

FAR = 100  # times the typical target


class KernelLAD(Regressor):
    """Minimise ‖Kα − y‖₁ + λ αᵀKα, which an outlier sways far less than it does ridge.

    Unlike ridge, the fit depends on the unit of y, so centre y and scale it to about 1.

    Args:
        kernel: A kernel, or a plain function of two points that `fit` will check.
        lam: The penalty λ > 0.

    Attributes:
        alpha_: The coefficients of f(x) = Σᵢ αᵢ k(xᵢ, x), each between −1/(2λ) and 1/(2λ).
        gap_: The relative duality gap, as for `KernelSVM`: at most 1e-6. Far outliers are
            pulled in before it is measured, which only makes it stricter.

    Examples:
        >>> from probkernel.kernels import Linear
        >>> model = KernelLAD(Linear(), lam=0.1).fit([1, 2, 3, 4], [2, 4, 600, 8])
        >>> model.predict([5]).round(4).tolist()
        [10.0]
    """

    def __init__(self, kernel: KernelLike, lam: float = 1.0) -> None:
        self.kernel = kernel
        self.lam = lam

    def _fit(self, X: Array, y: Array) -> None:
        kernel = as_kernel(self.kernel)
        bound = np.full(len(y), 0.5 / real(self.lam, "lam", positive=True))
        # A huge outlier would swamp the objective, and close the relative gap too early. Pulling
        # it in leaves the minimiser as it is, provided that f stays short of it.
        limit = FAR * np.median(np.abs(y[y != 0])) if y.any() else 0
        while True:
            near = y.clip(-limit, limit)
            solution = solve_certified(kernel, X, near, -bound, bound, intercept=False)
            self._keep(kernel, X, solution.alpha, solution.w)
            pulled = near != y
            if not pulled.any() or np.abs(self._f(X[pulled])).max() < limit / 2:
                break
            limit *= FAR
        self.gap_ = solution.gap
