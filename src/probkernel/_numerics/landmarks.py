"""Least squares in the span of a few landmarks, with the data taken a block at a time."""

import logging
from collections.abc import Iterator

import numpy as np

from probkernel._inputs.points import Points
from probkernel._numerics import EPSILON, Array
from probkernel._numerics.blocks import for_each, slices
from probkernel._numerics.least_squares import (
    ZERO,
    keeps_every_direction,
    least_squares,
    scaled_svd,
)
from probkernel._numerics.tiles import gram_matrix
from probkernel._numerics.vouch import has_few_features, relative, rounding_error, training_gram
from probkernel.kernels import Kernel

BLOCK = 1000
BATCH = 8  # blocks that share the cores
MILD = 1e-6
PANEL = 128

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
        # If every point was drawn, or explicit features could keep them, leaving landmarks out is
        # an error unless the penalty would suppress them. Otherwise it need only outweigh rounding.
        self.left_out = 3 / share * np.linalg.norm(distances * root[rest] ** 2)
        if share < 1 and not has_few_features(kernel, drawn):
            self.left_out = min(self.left_out, EPSILON / 4 * np.linalg.norm(K))

    def products(self, X: Points, y: Array, lam: float) -> tuple[Array, Array]:
        """Return FᵀF and Fᵀy for F = k(X, Z) W, as exactly as the penalty λ needs them."""
        m = len(self.Z)
        # If W is so mild that squaring its size loses nothing, we can apply it once, at the end.
        size = np.sum(self.W**2)
        mild = EPSILON * size * len(X) * self.root.max() ** 4 < MILD * (lam + 1 / size)
        parts: dict[int, tuple[Array, Array]] = {}

        def work(rows: slice) -> None:
            F = gram_matrix(self.kernel, X[rows], self.Z)
            for part in [] if mild else [*slices(m, PANEL)][::-1]:  # W is 0 below its diagonal
                F[:, part] = F[:, : part.stop] @ self.W[: part.stop, part]
            parts[rows.start] = F.T @ F, y[rows] @ F

        G, b = np.zeros((m, m)), np.zeros(m)
        for batch in _batches(len(X), BATCH if self.kernel.proven and m <= BLOCK else 1):
            blocks = [*slices(batch.stop, BLOCK, batch.start)]
            for_each(work, blocks, threads=len(blocks) > 1 and m > 30)
            for rows in blocks:  # in order, so that every run rounds alike
                square, product = parts.pop(rows.start)
                G += square
                b += product
        return (self.W.T @ G @ self.W, b @ self.W) if mild else (G, b)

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


def bases(kernel: Kernel, drawn: Points, lam: float, share: float) -> Iterator[Basis]:
    """Yield bases, likeliest first. Close landmarks cost digits, but a weak λ needs them."""
    K = training_gram(kernel, drawn)
    coarsest = max(1e-14, 1e-5 * lam / (K.diagonal().max() or 1))
    fine = [step for step in (1e-9, 1e-11, 1e-14) if step <= coarsest]
    for closeness in fine + [step for step in (1e-11, 1e-10, 1e-9, 1e-7, 1e-5) if step not in fine]:
        yield Basis(kernel, drawn, K, closeness, share)


def weights_in_span(
    kernel: Kernel, Z: Points, X: Points, y: Array, lam: float
) -> tuple[Array, float]:
    """Return the w in the span of φ(Z) that minimises ‖φ(X)w − y‖² + λ‖w‖², and its error."""
    F = kernel.features(Z)
    R = np.zeros((0, F.shape[1] + 1))  # becomes a triangle with the sums of squares of [φ(X) y]
    for rows in _batches(len(X), 2):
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


def _batches(n: int, blocks: int) -> Iterator[slice]:
    for rows in slices(n, blocks * BLOCK):
        yield rows
        if 10 * rows.stop // n > 10 * rows.start // n:
            log.info("%d of %d points done", rows.stop, n)
