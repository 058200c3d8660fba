"""Kernel ridge regression."""

import numpy as np

from probkernel._inputs.arrays import Array
from probkernel._inputs.parameters import real
from probkernel._numerics.cholesky import cholesky
from probkernel.kernels import Kernel, as_kernel
from probkernel.models.base import KernelLike, Regressor, training_gram
from probkernel.models.rounding import (
    ACCEPTABLE,
    PRECISE,
    RoundingError,
    has_few_features,
    relative_error,
    ridge_on_features,
)


class KernelRidge(Regressor):
    """Minimise ‖Kα − y‖² + λ αᵀKα, by solving (K + λI)α = y.

    If rounding would move the fitted values by more than 1e-5 of the largest target, `fit`
    raises an error that says to rescale.

    Args:
        kernel: A kernel, or a plain function of two points that `fit` will check.
        lam: The penalty λ ≥ 0. With 0, f is the least-squares fit of smallest norm.

    Attributes:
        alpha_: The coefficients of f(x) = Σᵢ αᵢ k(xᵢ, x), one for each training point.

    Examples:
        >>> from probkernel.kernels import Linear
        >>> model = KernelRidge(Linear(), lam=1).fit([1, 2], [2, 5])
        >>> model.alpha_.round(4).tolist(), model.predict([3]).round(4).tolist()
        ([0.0, 1.0], [6.0])
    """

    def __init__(self, kernel: KernelLike, lam: float = 1.0) -> None:
        self.kernel = kernel
        self.lam = lam

    def _fit(self, X: Array, y: Array) -> None:
        kernel = as_kernel(self.kernel)
        self._keep(kernel, X, *solve_ridge(kernel, X, y, real(self.lam, "lam")))


def solve_ridge(kernel: Kernel, X: Array, y: Array, lam: float) -> tuple[Array, Array | None]:
    """Return α, and also the weights w of the features if α alone would lose digits."""
    if lam > 0:
        alpha, error = _solve(training_gram(kernel, X), y, lam)
    else:
        # Repeated points make K singular, so we merge them and share out their coefficient.
        points, group, size = np.unique(X, axis=0, return_inverse=True, return_counts=True)
        alpha, error = _solve(training_gram(kernel, points), np.bincount(group, y) / size, 0)
        alpha = (alpha / size)[group]

    if (error > PRECISE or lam == 0) and has_few_features(kernel, X):
        F = kernel.features(X)
        w, _ = ridge_on_features(F, y, lam)
        alpha = (y - F @ w) / lam if lam > 0 else np.zeros(len(y))
        return alpha + np.linalg.lstsq(F.T, w - F.T @ alpha)[0], w
    if error > ACCEPTABLE:
        raise RoundingError(f"K + λI is singular, or nearly so, at lam = {lam:g}")
    return alpha, None


def _solve(K: Array, y: Array, lam: float) -> tuple[Array, float]:
    """Solve (K + λI)α = y, overwriting K. Return α and the error of Kα relative to y."""
    from scipy.linalg import cho_solve

    diagonal = K.diagonal().copy()
    np.fill_diagonal(K, diagonal + lam)
    try:
        R = cholesky(K, overwrite=True)
    except np.linalg.LinAlgError:
        return y, np.inf
    alpha = cho_solve((R.T, True), y, check_finite=False)
    if not np.isfinite(alpha).all():
        return y, np.inf
    return alpha, relative_error(diagonal, alpha, y)
