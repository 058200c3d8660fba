"""Kernel ridge regression."""

from collections.abc import Iterator
from typing import Any

from probkernel._inputs.estimator import own_copy
from probkernel._inputs.functions import PairFunction
from probkernel._inputs.parameters import real
from probkernel._inputs.points import Points
from probkernel._numerics import Array
from probkernel._numerics.least_squares import coefficients, least_squares, solve_shifted
from probkernel._numerics.vouch import Fit, has_few_features, training_gram
from probkernel.models.base import Regressor


class KernelRidge(Regressor):
    """Minimise ‖Kα − y‖² + λ αᵀKα, by solving (K + λI)α = y.

    If rounding would move the fitted values by more than 1e-5 of the largest target, `fit`
    raises an error.

    Args:
        kernel: A kernel, or a plain function of two points that `fit` will check.
        lam: The penalty λ ≥ 0. With 0, f is the least-squares fit of smallest norm.

    Attributes:
        alpha_: The coefficients of f(x) = Σᵢ αᵢ k(xᵢ, x), one for each training point.

    Examples:
        >>> from probkernel import Linear
        >>> model = KernelRidge(Linear(), lam=1).fit([1, 2], [2, 5])
        >>> model.alpha_.round(4).tolist(), model.predict([3]).round(4).tolist()
        ([0.0, 1.0], [6.0])
    """

    def __init__(self, kernel: PairFunction, lam: float = 1.0) -> None:
        self.kernel: Any = kernel
        self.lam = lam

    def _check(self) -> bool:
        self.kernel, self.lam = own_copy(self.kernel), real(self.lam, "lam")
        return bool(self.kernel.takes_items)

    def _with_gram(self, X: Points, y: Array) -> Fit:
        K = training_gram(self.kernel, X)
        # (K + λI)α = y
        alpha, error = solve_shifted(K, self.lam, y, X)
        return Fit(self.kernel, X, alpha, error)

    def _with_features(self, X: Points, y: Array) -> Fit:
        F = self.kernel.features(X)
        # (FᵀF + λI)w = Fᵀy
        w, error, _ = least_squares(F, self.lam, y, (self.kernel, X))
        return Fit(self.kernel, X, coefficients(F, self.lam, y, w), error, w=w)

    def _fits(self, X: Points, y: Array) -> Iterator[Fit]:
        if self.lam > 0:  # or else K may be singular, and only features give the shortest α
            yield self._with_gram(X, y)
        if has_few_features(self.kernel, X):
            yield self._with_features(X, y)
        if self.lam == 0:
            yield self._with_gram(X, y)
