"""The Gaussian kernel, and the finite kernels that its Taylor series gives."""

import math
from dataclasses import dataclass
from typing import NoReturn

import numpy as np

from probkernel._inputs.arrays import Array, row_blocks
from probkernel._inputs.parameters import real, whole
from probkernel._numerics.powers import MAX_DEGREE, count_monomials, monomials_by_degree
from probkernel._numerics.tiles import Index, Tiles
from probkernel.kernels.algebra import Kernel

FEW_DIFFERENCES = 2000
CANCELLATION = 64  # how far the terms of a sum may exceed it before we distrust its last digits
UNDERFLOW = -700  # exp is many times slower below this, where it is less than 1e-304


@dataclass(frozen=True)
class RBF(Kernel):
    """k(x, y) = exp(−‖x − y‖² / (2σ²)) for σ > 0.

    scikit-learn's γ is 1 / (2σ²). The feature map is infinite; `truncated` gives a finite one.

    Examples:
        >>> round(RBF(sigma=1)(0, 1), 4)
        0.6065
    """

    sigma: float = 1

    def __post_init__(self) -> None:
        self._set(sigma=real(self.sigma, "sigma", positive=True))

    def truncated(self, degree: int) -> Kernel:
        """exp(−‖u‖²/2) exp(−‖v‖²/2) Σⱼ (u·v)ʲ / j! over j ≤ degree, with u = x/σ and v = y/σ.

        Its features are exp(−‖u‖²/2) uᵃ / √(a!) for |a| ≤ degree, lowest degree first. It is
        within (‖u‖‖v‖)^(degree + 1) / (degree + 1)! of the RBF kernel.

        Examples:
            >>> k = RBF(1).truncated(2)
            >>> round(k([0.5, 0.3], [0.2, 0.4]), 4)
            0.9498
            >>> k.features([[1, 2]]).round(3).tolist()
            [[0.082, 0.082, 0.164, 0.058, 0.164, 0.232]]
        """
        return TruncatedRBF(self.sigma, degree)

    def _tiles(self, X: Array, Y: Array) -> Tiles:
        if X.size * len(Y) <= FEW_DIFFERENCES:
            return lambda i, j: np.exp(_exponent((X[i, None] - Y[j]) / self.sigma))

        # −‖u − v‖²/2 = (u, −‖u‖²/2, 1)·(v, 1, −‖v‖²/2), so one matrix product gives them all.
        centre = Y.mean(axis=0)
        V = self._lifted(Y, centre)
        U = V if Y is X else self._lifted(X, centre)
        a = U[:, -1]
        may_cancel = not a.min() > -CANCELLATION
        may_underflow = not 2 * (a.min() + V[:, -1].min()) > UNDERFLOW

        def tile(i: Index, j: Index) -> Array:
            u = U[i].copy()
            u[:, -2] = a[i]
            u[:, -1] = 1
            E: Array = u @ V[j].T
            if may_cancel:
                self._repair(E, X[i], Y[j], a[i])
            if Y is X and i is j:
                np.fill_diagonal(E, 0)
            if may_underflow and E.min() <= UNDERFLOW:
                visible = E > UNDERFLOW
                np.exp(E.clip(UNDERFLOW, 0, out=E), out=E)
                return np.multiply(E, visible, out=E)
            if E.max() > 0:
                E.clip(UNDERFLOW, 0, out=E)
            return np.exp(E, out=E)

        return tile

    def _lifted(self, Y: Array, centre: Array) -> Array:
        """Return (v, 1, −‖v‖²/2) in each row, for v = (y − centre) / σ."""
        V = np.empty((len(Y), Y.shape[1] + 2), order="F")
        v = V[:, :-2]
        v[:] = Y
        v -= centre
        v /= self.sigma
        V[:, -2] = 1
        V[:, -1] = _exponent(v)
        return V

    def _repair(self, E: Array, X: Array, Y: Array, a: Array) -> None:
        """Recompute from x − y the exponents whose digits the matrix product cancelled."""
        limit = np.maximum(a / CANCELLATION, UNDERFLOW + 1e-10 * a)
        i, j = np.divmod(np.flatnonzero(~(limit[:, None] > E)), len(Y))
        for part in row_blocks(len(i), X.shape[1]):
            E[i[part], j[part]] = _exponent((X[i[part]] - Y[j[part]]) / self.sigma)

    def _count_features(self, dim: int) -> NoReturn:
        raise ValueError(
            f"{self!r} has infinitely many features. Use gram, or the finite kernel "
            f"{self!r}.truncated(degree)."
        )

    def _features(self, X: Array) -> NoReturn:
        self._count_features(X.shape[1])


@dataclass(frozen=True)
class TruncatedRBF(Kernel):
    """The kernel that `RBF(sigma).truncated(degree)` returns."""

    sigma: float
    degree: int

    def __post_init__(self) -> None:
        self._set(sigma=RBF(self.sigma).sigma, degree=whole(self.degree, "degree"))
        if self.degree > MAX_DEGREE:
            raise ValueError(f"degree must be at most {MAX_DEGREE}, got {self.degree}; use RBF.")

    def __repr__(self) -> str:
        return f"{RBF(self.sigma)!r}.truncated({self.degree})"

    def _tiles(self, X: Array, Y: Array) -> Tiles:
        return lambda i, j: self._series(X[i], Y[j])

    def _series(self, X: Array, Y: Array) -> Array:
        # Horner's rule. Each step takes an equal share of the two Gaussian factors, since far
        # from the origin they would underflow, and the series overflow, if taken on their own.
        U = X / self.sigma
        V = Y / self.sigma
        steps = self.degree + 1
        share = np.outer(np.exp(_exponent(U) / steps), np.exp(_exponent(V) / steps))
        product = share * (U @ V.T)
        gaussian = share.copy()
        K = share.copy()
        for j in range(self.degree, 0, -1):
            gaussian *= share
            K *= product
            K *= 1 / j
            K += gaussian
        return K

    def _count_features(self, dim: int) -> int:
        return count_monomials(dim + 1, self.degree)

    def _features(self, X: Array) -> Array:
        U = X / self.sigma
        gaussian = np.exp(_exponent(U))[:, None]
        factors = (U / math.sqrt(j) for j in range(1, self.degree + 1))
        return np.hstack(list(monomials_by_degree(gaussian, factors)))


def _exponent(U: Array) -> Array:
    """Return −‖u‖²/2 for each u along the last axis."""
    squared_norms: Array = np.einsum("...k,...k", U, U)
    return -0.5 * squared_norms
