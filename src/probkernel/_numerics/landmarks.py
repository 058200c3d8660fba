"""Least squares in the span of a few landmarks, with the data taken a block at a time."""

import logging
from collections.abc import Iterator

import numpy as np

from probkernel._inputs.points import Points
from probkernel._numerics import EPSILON, Array
from probkernel._numerics.blocks import slices
from probkernel._numerics.least_squares import (
    ZERO,
    keeps_every_direction,
    least_squares,
    scaled_svd,
)
from probkernel._numerics.tiles import gram_matrix
from probkernel._numerics.vouch import has_few_features, relative, rounding_error
from probkernel.kernels import Kernel

BLOCK = 2000
PANEL = 128
CLOSENESS = (1e-12, 1e-14, 1e-10, 1e-8)  # to try in turn, as the `closeness` of a `Basis`

log = logging.getLogger("probkernel.models.nystrom")


class Basis:
    """Landmarks Z that float64 can tell apart, and a triangular W with WᵀKW = I on them.

    A landmark is left out if its squared distance from the span of the others is below
    `closeness` times its squared length. The landmarks drawn are a `share` of the points.
    """

    def __init__(
        self, kernel: Kernel, drawn: Points, K: Array, closeness: float, share: float
    ) -> None:
        from scipy.linalg.lapack import dpstrf, dtrtri  # Cholesky with pivots; a triangle's inverse

        root = np.sqrt(np.abs(K.diagonal()))
        unit = np.where(root, root, 1)
        C = K / unit / unit[:, None]
        C[0, 0] = C[0, 0] or 1  # so that the zero kernel keeps one landmark
        R, order, rank, _ = dpstrf(C, tol=closeness)
        kept, rest = np.split(order - 1, [rank])
        self.kernel = kernel
        self.Z = drawn[kept]
        self.root = root[kept]
        self.W = np.triu(dtrtri(R[:rank, :rank])[0]) / unit[kept, None]
        distances = np.abs(C.diagonal()[rest] - np.sum(R[:rank, rank:] ** 2, axis=0)) + EPSILON
        # Those left out must be ones that the penalty would have suppressed. That matters most
        # if every point was drawn, or if explicit features could keep them.
        weight = 3 / share if share == 1 or has_few_features(kernel, drawn) else 0.01
        self.left_out = weight * np.linalg.norm(distances * root[rest] ** 2)

    def products(self, X: Points, y: Array) -> tuple[Array, Array]:
        """Return FᵀF and Fᵀy for F = k(X, Z) W, using that W and FᵀF are known by one triangle."""
        m = len(self.Z)
        G, b = np.zeros((m, m)), np.zeros(m)
        for rows in _blocks(len(X)):
            B = gram_matrix(self.kernel, X[rows], self.Z)
            F = np.empty_like(B)
            for part in slices(m, PANEL):
                np.matmul(B[:, : part.stop], self.W[: part.stop, part], out=F[:, part])
                G[part, : part.stop] += F[:, part].T @ F[:, : part.stop]
            b += y[rows] @ F
        return np.tril(G) + np.tril(G, -1).T, b

    def solve(self, G: Array, lam: float, b: Array, y: Array) -> tuple[Array, float]:
        """Solve (G + λI)w = b. Return w and the error of the fitted values."""
        # Rounding each kernel value disturbs b. Random disturbances of that size show the effect.
        random = np.random.default_rng(0)
        probes = self.W.T @ (self.root[:, None] * random.normal(size=(len(b), 4)))
        try:
            solved = np.linalg.solve(G + lam * np.eye(len(b)), np.c_[b, probes])
        except np.linalg.LinAlgError:
            return b, np.inf
        w, moved = solved[:, 0], solved[:, 1:]
        alpha = self.W @ w
        residual = np.sqrt(abs(y @ y - 2 * b @ w + w @ G @ w))
        size = self.root.max() * residual + lam * np.linalg.norm(self.root * alpha)
        error = 2 * EPSILON * size * np.sqrt(np.abs(moved * (G @ moved)).sum(axis=0).max())
        if self.left_out:
            error += min(1, self.left_out / lam) * residual / np.sqrt(len(y))
        return w, relative(error + rounding_error(self.root**2, alpha), y)


def weights_in_span(
    kernel: Kernel, Z: Points, X: Points, y: Array, lam: float
) -> tuple[Array, float]:
    """Return the w in the span of φ(Z) that minimises ‖φ(X)w − y‖² + λ‖w‖², and its error."""
    F = kernel.features(Z)
    R = np.zeros((0, F.shape[1] + 1))  # becomes a triangle with the sums of squares of [φ(X) y]
    for rows in _blocks(len(X)):
        R = np.linalg.qr(np.block([[R], [kernel.features(X[rows]), y[rows, None]]])).R

    random = np.random.default_rng(0)

    def shaken(A: Array) -> Array:
        return A + 4 * EPSILON * random.normal(size=A.shape) * A

    def fitted(R: Array, B: Array) -> tuple[Array, float]:
        found = least_squares(R[:, :-1] @ B, lam, R[:, -1], (kernel, X))
        return B @ found.w, found.error

    B = _span(F)
    w, error = fitted(R, B) if B.size else (np.zeros(len(B)), 0)
    if 0 < B.shape[1] < len(B):
        if B.shape[1] < len(Z) and not keeps_every_direction(kernel, Z):
            return w, np.inf
        # The span itself is only as good as the rounded features: see how the fit moves with them.
        for _ in range(3):
            other = fitted(shaken(R), _span(shaken(F), B.shape[1]))[0]
            error += relative(np.linalg.norm(R[:, :-1] @ (other - w), keepdims=True), y)
    return w, error


def _span(F: Array, rank: int = 0) -> Array:
    """Return an orthonormal basis of the span of F's rows, whatever the units of its columns."""
    from scipy.linalg import qr

    _, s, Vt, scale = scaled_svd(F)
    rank = rank or int(np.sum(s > ZERO * s[0]))
    if rank in (0, len(scale)):
        return np.eye(len(scale), rank)
    order = np.argsort(-scale)  # with its largest rows first, QR keeps the digits of the small
    Q: Array = qr((Vt[:rank] * scale).T[order], mode="economic", pivoting=True)[0]
    return Q[np.argsort(order)]


def _blocks(n: int) -> Iterator[slice]:
    for rows in slices(n, BLOCK):
        yield rows
        if 10 * rows.stop // n > 10 * rows.start // n:
            log.info("%d of %d points done", rows.stop, n)
