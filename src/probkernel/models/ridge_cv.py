"""Choosing the kernel and the penalty of ridge regression by leave-one-out."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np

from probkernel._inputs.arrays import Array
from probkernel._inputs.parameters import real
from probkernel.kernels import Kernel, as_kernel
from probkernel.models.base import KernelLike, Regressor, training_gram
from probkernel.models.ridge import solve_ridge
from probkernel.models.rounding import (
    ACCEPTABLE,
    EPSILON,
    PRECISE,
    RoundingError,
    has_few_features,
    ridge_on_features,
)

log = logging.getLogger(__name__)


class KernelRidgeCV(Regressor):
    """Ridge regression with the kernel and λ that minimise Σᵢ (yᵢ − f₋ᵢ(xᵢ))².

    f₋ᵢ is the fit without point i. Its error there is αᵢ / [(K + λI)⁻¹]ᵢᵢ, so one
    eigendecomposition of K serves every i and every λ. To see progress, call
    `logging.basicConfig(level="INFO")`.

    Args:
        kernels: The kernels to try.
        lams: The penalties λ ≥ 0 to try.

    Attributes:
        kernel_: The best kernel.
        lam_: The best penalty.
        loo_errors_: The mean squared leave-one-out errors, with a row for each kernel and a
            column for each λ. A pair that rounding would spoil gets `inf`.
        alpha_: The coefficients of the best pair, fitted on all the points.

    Examples:
        >>> from probkernel.kernels import RBF, Linear
        >>> model = KernelRidgeCV([RBF(1), Linear()], [0.01, 1]).fit([1, 2, 3], [2, 4, 6])
        >>> model.kernel_, model.lam_
        (Linear(), 0.01)
    """

    def __init__(self, kernels: Iterable[KernelLike], lams: Iterable[float]) -> None:
        self.kernels = kernels
        self.lams = lams

    def _fit(self, X: Array, y: Array) -> None:
        given = _as_list(self.kernels, "kernels")
        kernels = [as_kernel(kernel) for kernel in given]
        lams = [real(lam, "Each of lams") for lam in _as_list(self.lams, "lams")]
        errors = np.empty((len(kernels), len(lams)))
        for i, kernel in enumerate(kernels):
            errors[i] = _leave_one_out(kernel, X, y, np.array(lams, dtype=float))
            log.info("Kernel %d of %d, %r: error %g", i + 1, len(given), given[i], errors[i].min())
        if np.isinf(errors).all():
            raise RoundingError("K + λI is singular, or nearly so, for every kernel and lam")
        i, j = divmod(int(errors.argmin()), len(lams))
        self.kernel_ = given[i]
        self.lam_ = lams[j]
        self.loo_errors_ = errors
        self._keep(kernels[i], X, *solve_ridge(kernels[i], X, y, lams[j]))


def _leave_one_out(kernel: Kernel, X: Array, y: Array, lams: Array) -> Array:
    s, V = np.linalg.eigh(training_gram(kernel, X))
    explicit = has_few_features(kernel, X)
    sound = EPSILON * s[-1] < (PRECISE if explicit else ACCEPTABLE) * (s[0] + lams)
    inverse = 1 / (s[:, None] + lams[sound])
    alphas = V @ (inverse * (V.T @ y)[:, None])
    diagonals = np.square(V, out=V) @ inverse
    errors = np.full(len(lams), np.inf)
    errors[sound] = np.mean((alphas / diagonals) ** 2, axis=0)

    for j in np.flatnonzero(~sound & explicit):
        with suppress(RoundingError):
            F = kernel.features(X)
            w, leverage = ridge_on_features(F, y, lams[j])
            if ACCEPTABLE * (1 - leverage.max()) > EPSILON:
                errors[j] = np.mean(((y - F @ w) / (1 - leverage)) ** 2)
    return errors


def _as_list(values: Any, name: str) -> list[Any]:
    listed = list(values) if np.iterable(values) else [values]
    if not listed:
        raise ValueError(f"{name} is empty; give at least one to try.")
    return listed
