"""Ridge regression for more points than a Gram matrix can hold."""

import logging
from collections.abc import Iterator

import numpy as np

from probkernel._inputs.arrays import Array, slices
from probkernel._inputs.parameters import real, whole
from probkernel.kernels import Kernel, as_kernel
from probkernel.models.base import KernelLike, Regressor, training_gram
from probkernel.models.rounding import (
    ACCEPTABLE,
    EPSILON,
    RoundingError,
    has_few_features,
    relative_error,
    ridge_on_features,
)

BLOCK = 2000
PANEL = 128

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

        alpha, error = _whitened_ridge(kernel, Z, X, y, lam)
        if error <= ACCEPTABLE:
            self._keep(kernel, Z, alpha)
        elif has_few_features(kernel, X):
            w = _explicit_ridge(kernel, Z, X, y, lam)
            self._keep(kernel, Z, np.linalg.pinv(kernel.features(Z).T) @ w, w)
        else:
            raise RoundingError(f"the landmarks' Gram matrix is nearly singular and lam is {lam:g}")


def _whitened_ridge(
    kernel: Kernel, Z: Array, X: Array, y: Array, lam: float
) -> tuple[Array, float]:
    """Do ridge on F = k(X, Z) W, where WᵀKW = I on Z. Return α and its relative error."""
    K = training_gram(kernel, Z)
    s, V = np.linalg.eigh(K)
    noise = 10 * EPSILON * s[-1]
    kept = s > noise
    # Directions lost in the noise may be dropped only if the penalty would suppress them: on the
    # landmarks, or on all the points if explicit features could keep them.
    lost = noise * len(X) / len(Z) if has_few_features(kernel, X) else noise
    if not kept.all() and lost > 1e-3 * lam:
        return s, np.inf
    # Rotating W until it is 0 above the diagonal nearly halves the work of multiplying by it.
    W = np.linalg.qr((V[:, kept] / np.sqrt(s[kept])).T).R.T
    rank = W.shape[1]

    G = lam * np.eye(rank)
    b = np.zeros(rank)
    for rows in _blocks(len(X)):
        block = kernel.gram(X[rows], Z)
        F = np.empty((len(block), rank))
        for part in slices(rank, PANEL):
            np.matmul(block[:, part.start :], W[part.start :, part], out=F[:, part])
            G[part, : part.stop] += F[:, part].T @ F[:, : part.stop]
        b += y[rows] @ F
    alpha = W @ np.linalg.solve(np.tril(G) + np.tril(G, -1).T, b)
    return alpha, relative_error(K.diagonal(), alpha, y)


def _explicit_ridge(kernel: Kernel, Z: Array, X: Array, y: Array, lam: float) -> Array:
    """Reduce [φ(X) y] to a triangle with the same sums of squares, and fit to that."""
    B = _row_space(kernel.features(Z))
    R = np.zeros((0, len(B) + 1))
    for rows in _blocks(len(X)):
        R = np.linalg.qr(np.block([[R], [kernel.features(X[rows]), y[rows, None]]])).R
    return B @ ridge_on_features(R[:, :-1] @ B, R[:, -1], lam)[0] if B.size else np.zeros(len(B))


def _row_space(F: Array) -> Array:
    """Return an orthonormal basis of the span of F's rows, whatever the units of its columns."""
    scale = np.linalg.norm(F, axis=0)
    _, s, Vt = np.linalg.svd(F / np.where(scale, scale, 1), full_matrices=False)
    rank = int(np.sum(s > 50 * EPSILON * s[0]))
    return np.eye(rank) if rank == len(scale) else np.linalg.qr((Vt[:rank] * scale).T).Q


def _blocks(n: int) -> Iterator[slice]:
    for rows in slices(n, BLOCK):
        yield rows
        if 10 * rows.stop // n > 10 * rows.start // n:
            log.info("%d of %d points done", rows.stop, n)
