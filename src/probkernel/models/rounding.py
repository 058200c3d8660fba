"""Knowing when rounding has spoilt a fit, and the ways out.

On unscaled data Σⱼ αⱼ k(xⱼ, x) is a small difference of huge terms. The same function written
as w·φ(x) is not, so a model turns to explicit features if its kernel has few enough.
"""

import numpy as np

from probkernel._inputs.arrays import Array
from probkernel.kernels import Kernel

EPSILON = float(np.finfo(np.float64).eps)
PRECISE = 1e-9  # above this relative error, features are worth their cost
ACCEPTABLE = 1e-5  # above this one, we give no answer
FEW_FEATURES = 2000


class RoundingError(ValueError):
    """The answer cannot be had in float64."""

    def __str__(self) -> str:
        return (
            f"Rounding spoils this fit: {self.args[0]}. The kernel's values are too large or too "
            "nearly dependent for so weak a penalty. Rescale X (subtract each column's mean and "
            "divide by its standard deviation), or use a larger lam or a smaller C."
        )


def rounding_error(diagonal: Array, alpha: Array) -> Array:
    """Estimate the error in each entry of Kα, from |Kᵢⱼ| ≤ √(Kᵢᵢ Kⱼⱼ)."""
    from scipy.linalg.blas import dnrm2  # a length that neither overflows nor underflows

    root = np.sqrt(np.abs(diagonal))
    error: Array = 4 * EPSILON * dnrm2(root * alpha) * root
    return error


def relative_error(diagonal: Array, alpha: Array, y: Array) -> float:
    """Estimate the largest error in Kα, as a fraction of the largest target."""
    return float(rounding_error(diagonal, alpha).max() / (max(y.max(), -y.min()) or 1))


def has_few_features(kernel: Kernel, X: Array) -> bool:
    """Say whether we can afford to work with `kernel.features(X)`."""
    try:
        return kernel._count_features(X.shape[1]) <= FEW_FEATURES
    except ValueError:
        return False


def ridge_on_features(F: Array, y: Array, lam: float) -> tuple[Array, Array]:
    """Return the shortest w that minimises ‖Fw − y‖² + λ‖w‖², and each point's leverage.

    This is least squares with √λ I stacked under F. Scaling its columns to length 1 makes
    their units irrelevant.
    """
    A = np.vstack([F, np.sqrt(lam) * np.eye(F.shape[1])])
    scale = np.linalg.norm(A, axis=0)
    scale[scale == 0] = 1
    U, s, Vt = np.linalg.svd(A / scale, full_matrices=False)
    null = (s <= 50 * EPSILON * s[0]) & (lam == 0)
    if np.any(ACCEPTABLE * s[~null] < EPSILON * s[0]):
        raise RoundingError("the features are almost linearly dependent")
    U = U[: len(F), ~null]
    V = (Vt / scale).T
    w = V[:, ~null] @ (U.T @ y / s[~null])
    w -= V[:, null] @ np.linalg.lstsq(V[:, null], w)[0]
    return w, np.vecdot(U, U)
