"""Ridge regression for more points than a Gram matrix can hold."""

import logging
from collections.abc import Iterator

import numpy as np

from probkernel.arrays import Array, slices
from probkernel.kernels import Kernel, as_kernel
from probkernel.kernels.parameters import real, whole
from probkernel.models.base import KernelLike, Regressor, training_gram
from probkernel.models.rounding import EPSILON, RoundingError, has_few_features, ridge_on_features

BLOCK = 1000

log = logging.getLogger(__name__)


class NystromRidge(Regressor):
    """Minimise Σᵢ (f(xᵢ) − yᵢ)² + λ‖f‖² over f(x) = Σⱼ αⱼ k(zⱼ, x) for m landmarks zⱼ.

    The time grows as n m², and the memory beyond the data as m² alone. With every point as a
    landmark this is `KernelRidge`. To see progress, call `logging.basicConfig(level="INFO")`.

    Args:
        kernel: A kernel, or a plain function of two points, checked on the landmarks.
        lam: The penalty λ ≥ 0.
        landmarks: How many training points to draw as landmarks.
        seed: Chooses them.

    Attributes:
        landmarks_: The distinct points drawn, one in each row.
        alpha_: Their coefficients.

    Examples:
        >>> from probkernel.kernels import RBF
        >>> x = np.linspace(0, 6, 100_000)
        >>> model = NystromRidge(RBF(1), lam=0.01, landmarks=30).fit(x, np.sin(x))
        >>> model.predict([np.pi / 6]).round(3).tolist()
        [0.5]
    """

    def __init__(
        self, kernel: KernelLike, lam: float = 1.0, landmarks: int = 500, seed: int = 0
    ) -> None:
        self.kernel = kernel
        self.lam = lam
        self.landmarks = landmarks
        self.seed = seed

    def _fit(self, X: Array, y: Array) -> None:
        kernel = as_kernel(self.kernel)
        lam = real(self.lam, "lam")
        m = min(len(X), whole(self.landmarks, "landmarks", least=1))
        random = np.random.default_rng(whole(self.seed, "seed"))
        Z = self.landmarks_ = np.unique(X[random.choice(len(X), m, replace=False)], axis=0)

        s, V = np.linalg.eigh(training_gram(kernel, Z))
        noise = 10 * EPSILON * s[-1]
        kept = s > noise
        # Directions lost in the noise may be dropped only if the penalty would suppress them.
        if kept.all() or noise * len(X) / len(Z) <= 1e-3 * lam:
            W = V[:, kept] / np.sqrt(s[kept])
            self._keep(kernel, Z, W @ _whitened_ridge(kernel, Z, W, X, y, lam))
        elif has_few_features(kernel, X):
            w = _explicit_ridge(kernel, X, y, lam)
            alpha: Array = np.linalg.pinv(kernel.features(Z).T) @ w
            self._keep(kernel, Z, alpha, w)
        else:
            raise RoundingError(f"the landmarks' Gram matrix is singular and lam is only {lam:g}")


def _whitened_ridge(kernel: Kernel, Z: Array, W: Array, X: Array, y: Array, lam: float) -> Array:
    """Solve (FᵀF + λI)w = Fᵀy for F = k(X, Z) W, whose columns are orthonormal functions."""
    G = lam * np.eye(W.shape[1])
    b = np.zeros(W.shape[1])
    for rows in _blocks(len(X)):
        F = kernel.gram(X[rows], Z) @ W
        G += F.T @ F
        b += F.T @ y[rows]
    return np.asarray(np.linalg.solve(G, b))


def _explicit_ridge(kernel: Kernel, X: Array, y: Array, lam: float) -> Array:
    """Reduce [φ(X) y] to a triangle with the same sums of squares, and fit to that."""
    R = np.zeros((0, kernel.features(X[:1]).size + 1))
    for rows in _blocks(len(X)):
        R = np.linalg.qr(np.block([[R], [kernel.features(X[rows]), y[rows, None]]])).R
    return ridge_on_features(R[:, :-1], R[:, -1], lam)[0]


def _blocks(n: int) -> Iterator[slice]:
    for rows in slices(n, BLOCK):
        yield rows
        if 10 * rows.stop // n > 10 * rows.start // n:
            log.info("%d of %d points done", rows.stop, n)
