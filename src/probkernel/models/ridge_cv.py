"""Choosing the kernel and the penalty of ridge regression by leave-one-out."""

import logging
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from probkernel._inputs.estimator import own_copy
from probkernel._inputs.functions import PairFunction
from probkernel._inputs.parameters import candidates, real
from probkernel._inputs.points import Points
from probkernel._numerics import Array
from probkernel._numerics.least_squares import shifted_inverses
from probkernel._numerics.vouch import SCORES, Fit, refusal
from probkernel.kernels import as_kernel
from probkernel.models.base import Regressor
from probkernel.models.ridge import KernelRidge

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
            column for each λ. Each is right to three digits or more. A pair that rounding
            would spoil gets `inf`, and `fit` names it in a `RuntimeWarning`.
        alpha_: The coefficients of the best pair, fitted on all the points.

    Examples:
        >>> from probkernel import RBF, Linear
        >>> model = KernelRidgeCV([RBF(1), Linear()], [0.01, 1]).fit([1, 2, 3], [2, 4, 6])
        >>> model.kernel_, model.lam_
        (Linear(), 0.01)
    """

    def __init__(self, kernels: Iterable[PairFunction], lams: Iterable[float]) -> None:
        self.kernels: Any = kernels
        self.lams: Any = lams

    def _check(self) -> bool:
        self.kernels = candidates(self.kernels, "kernels")
        self.lams = [real(lam, "Each of lams") for lam in candidates(self.lams, "lams")]
        return all(as_kernel(kernel).takes_items for kernel in self.kernels)

    def _fits(self, X: Points, y: Array) -> Iterator[Fit]:
        errors = np.empty((len(self.kernels), len(self.lams)))
        for i, kernel in enumerate(self.kernels):
            inverses = shifted_inverses(as_kernel(kernel), X, y, self.lams)
            errors[i] = [np.mean((alpha / diagonal) ** 2) for alpha, diagonal, _ in inverses]
            log.info("Kernel %d of %d, %r: error %g", i + 1, len(errors), kernel, errors[i].min())

        i, j = divmod(int(errors.argmin()), len(self.lams))
        self.kernel_, self.lam_, self.loo_errors_ = self.kernels[i], self.lams[j], errors
        spoilt = [(self.kernels[i], self.lams[j]) for i, j in np.argwhere(np.isinf(errors))]
        if len(spoilt) == errors.size:
            raise refusal(SCORES.shortfall, as_kernel(self.kernel_), X, self._stronger_penalty)
        if spoilt:
            message = f"Rounding spoils the scores of {spoilt}, so the choice is among the rest."
            warnings.warn(message, RuntimeWarning, stacklevel=4)
        return KernelRidge(own_copy(self.kernel_), self.lam_)._fits(X, y)
