"""The one place that decides whether a fit may be returned.

On unscaled data Σⱼ αⱼ k(xⱼ, x) is a small difference of huge terms. The same function written
as w·φ(x) is not, so a model can try explicit features too. Each attempt estimates its own error.
"""

from collections.abc import Iterable
from typing import NamedTuple, Protocol, Self

import numpy as np

from probkernel._inputs.points import Points
from probkernel._numerics import EPSILON, Array
from probkernel._numerics.blocks import require_fits, row_blocks
from probkernel._numerics.gaussian import squared_norms
from probkernel._numerics.tiles import gram_matrix, gram_times
from probkernel.kernels import Kernel
from probkernel.kernels.validity import require_kernel

FEW_FEATURES = 2000


class Standard(NamedTuple):
    aim: float  # below this error we stop trying
    limit: float  # above this one we give no answer
    shortfall: str


VALUES = Standard(1e-9, 1e-5, "its values could be off by {:.2g} of the largest target")
LANDMARKS = VALUES._replace(aim=VALUES.limit)  # each attempt is a pass over all the data
SCORES = Standard(1e-6, 1e-3, "no pair of kernel and lam can be scored")
GAP = Standard(1e-6, 1e-6, "the duality gap stays at {:.2g}, above 1e-06")


class Attempt(Protocol):
    @property
    def error(self) -> float: ...


class Fit(NamedTuple):
    """f(z) = Σᵢ αᵢ k(xᵢ, z) + b, evaluated as w·φ(z) + b if the weights w are given."""

    kernel: Kernel
    X: Points
    alpha: Array
    error: float
    b: float = 0.0
    w: Array | None = None
    gap: float = np.nan

    def __call__(self, Z: Points) -> Array:
        if self.w is None:
            return gram_times(self.kernel, Z, self.X, self.alpha) + self.b
        blocks = row_blocks(len(Z), len(self.w))
        return np.hstack([self.kernel.features(Z[rows]) @ self.w for rows in blocks]) + self.b

    def compact(self) -> Self:
        """Return the same function, holding a copy of just the points that it needs."""
        used = self.alpha != 0
        used[0] = True  # a sum needs one term
        return self._replace(X=self.X[used], alpha=self.alpha[used])

    def coefficients(self, *, any_will_do: bool) -> Array | None:
        """Return α if Kα + b, worked out in float64, is still this function.

        Failing that, the shortest α with the same w cancels least, if `any_will_do`.
        """
        if self.w is None:
            return self.alpha
        F = self.kernel.features(self.X)
        f = F @ self.w

        def gives_f(alpha: Array) -> bool:
            error = rounding_error(squared_norms(F), alpha) + np.abs(F @ (alpha @ F) - f)
            return relative(error, f + self.b) <= VALUES.limit

        if gives_f(self.alpha):
            return self.alpha
        return alpha if any_will_do and gives_f(alpha := np.linalg.lstsq(F.T, self.w)[0]) else None


@np.errstate(all="ignore")
def best[T: Attempt](attempts: Iterable[T], standard: Standard) -> T:
    """Return the first attempt that meets the aim, or else the one with the least error."""
    tried = []
    for attempt in attempts:
        if attempt.error <= standard.aim:
            return attempt
        tried.append(attempt)
    return min(tried, key=lambda attempt: np.nan_to_num(attempt.error, nan=np.inf))


def vouch(fits: Iterable[Fit], standard: Standard, penalty: str) -> Fit:
    """Return the best fit, or refuse. `penalty` says how the model's is made stronger."""
    fit = best(fits, standard)
    if not fit.error <= standard.limit:
        shortfall = standard.shortfall.format(np.fmin(fit.error, 1))
        raise refusal(shortfall, fit.kernel, fit.X, penalty)
    return fit


def refusal(shortfall: str, kernel: Kernel, X: Points, penalty: str) -> ValueError:
    """Return the error for a spoilt fit, with the one way out that suits its cause."""
    advice = f"The points are too alike, to this kernel, for so weak a penalty. Use {penalty}."
    if X.ndim == 2 and (np.abs(X).mean(axis=0) > 3).any():
        farthest = X[[np.abs(X).sum(axis=1).argmax()]]
        if (size := kernel.gram(farthest).item()) > 1e3:
            advice = (
                f"The kernel's values reach {size:.2g}. Rescale X: subtract each column's mean "
                "and divide by its standard deviation."
            )
    return ValueError(f"Rounding spoils this fit: {shortfall}. {advice}")


def training_gram(kernel: Kernel, X: Points) -> Array:
    """Return the Gram matrix of X, unless it is too large or shows that k is no kernel."""
    require_room(len(X))
    K = gram_matrix(kernel, X, X)
    require_kernel(kernel, K, X)
    return K


def require_room(n: int) -> None:
    """Refuse a Gram matrix of n points if it is too large."""
    advice = "Use fewer points, or to predict numbers NystromRidge with a few thousand landmarks."
    require_fits((n, n), "The Gram matrix", advice)


def has_few_features(kernel: Kernel, X: Points) -> bool:
    """Say whether we can trust and afford `kernel.features(X)`."""
    try:
        return kernel.proven and kernel.feature_count(X) <= FEW_FEATURES
    except ValueError:
        return False


def rounding_error(diagonal: Array, alpha: Array) -> Array:
    """Estimate the error in each entry of Kα, from |Kᵢⱼ| ≤ √(Kᵢᵢ Kⱼⱼ)."""
    from scipy.linalg.blas import dnrm2  # a length that neither overflows nor underflows

    root = np.sqrt(np.abs(diagonal))
    error: Array = 4 * EPSILON * dnrm2(root * alpha) * root
    return error


def relative(error: Array, y: Array) -> float:
    """Return the largest error as a fraction of the largest target."""
    return float(error.max() / (max(y.max(), -y.min()) or 1))
