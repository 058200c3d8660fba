"""The standard kernels that have finitely many features."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from probkernel._inputs.arrays import Array, as_points
from probkernel._inputs.parameters import real, whole
from probkernel._numerics.powers import count_monomials, monomials, power
from probkernel._numerics.tiles import Tiles, in_place
from probkernel.kernels.algebra import Kernel
from probkernel.kernels.psd import check_psd


@dataclass(frozen=True)
class Linear(Kernel):
    """k(x, y) = x·y, with φ(x) = x.

    Examples:
        >>> Linear()([1, 2], [3, 4])
        11.0
    """

    def _tiles(self, X: Array, Y: Array) -> Tiles:
        columns = Y.T.copy()
        return lambda i, j: X[i] @ columns[:, j]

    def _count_features(self, dim: int) -> int:
        return dim

    def _features(self, X: Array) -> Array:
        return X.copy()


@dataclass(frozen=True)
class Polynomial(Kernel):
    """k(x, y) = (x·y + c)ᵈ for a whole degree d and c ≥ 0.

    On ℝᵏ the features are the C(k + d − 1, d) monomials of degree d in dictionary order, such
    as (x₁², √2 x₁x₂, x₂²). With c > 0 they are all C(k + d, d) up to degree d, lowest first.

    Examples:
        >>> Polynomial(2)([1, 2], [3, 4])
        121.0
        >>> Polynomial(2).features([[1, 2]]).round(4).tolist()
        [[1.0, 2.8284, 4.0]]
    """

    degree: int
    c: float = 0

    def __post_init__(self) -> None:
        why = "With a negative c, (x·y + c)ᵈ is not a kernel."
        self._set(degree=whole(self.degree, "degree"), c=real(self.c, "c", why=why))

    def _tiles(self, X: Array, Y: Array) -> Tiles:
        dot = Linear()._tiles(X, Y)
        return lambda i, j: power(in_place(np.add, dot(i, j), self.c), self.degree)

    def _count_features(self, dim: int) -> int:
        return count_monomials(dim + 1 if self.c else dim, self.degree)

    def _features(self, X: Array) -> Array:
        if self.c:
            X = np.column_stack([np.full(len(X), math.sqrt(self.c)), X])
        return monomials(X, self.degree)


@dataclass(frozen=True)
class Min(Kernel):
    """k(x, y) = min(x, y) on {1, …, n}, with φ(x) = (1[x ≥ 1], …, 1[x ≥ n]).

    Examples:
        >>> Min(4)(2, 3)
        2.0
        >>> Min(4).features([2, 3]).tolist()
        [[1.0, 1.0, 0.0, 0.0], [1.0, 1.0, 1.0, 0.0]]
    """

    n: int

    def __post_init__(self) -> None:
        self._set(n=whole(self.n, "n", least=1))

    def _tiles(self, X: Array, Y: Array) -> Tiles:
        column = self._in_domain(X)
        row = self._in_domain(Y).ravel()
        return lambda i, j: np.minimum(column[i], row[j])

    def _count_features(self, dim: int) -> int:
        return self.n

    def _features(self, X: Array) -> Array:
        return (self._in_domain(X) >= np.arange(1, self.n + 1)).astype(np.float64)

    def _in_domain(self, X: Array) -> Array:
        if X.shape[1] != 1:
            raise ValueError(f"{self!r} takes single numbers, got points of length {X.shape[1]}.")
        outside = X[(X < 1) | (self.n < X) | (np.floor(X) != X)]
        if outside.size:
            raise ValueError(f"{self!r} takes whole numbers from 1 to {self.n}, got {outside[0]}.")
        return X


@dataclass(frozen=True)
class Bilinear(Kernel):
    """k(x, y) = xᵀAy for a symmetric positive semidefinite matrix A.

    The features are φ(x) = √C Dx, where A = DCD with Dᵢᵢ = √Aᵢᵢ on the diagonal matrix D.
    Unlike √A x, they stay accurate when the coordinates are in very different units.

    Examples:
        >>> Bilinear([[2, 1], [1, 2]])([1, 0], [1, 2])
        4.0
    """

    A: ArrayLike

    def __post_init__(self) -> None:
        A = as_points(self.A, "A")
        if A.shape[0] != A.shape[1]:
            raise ValueError(f"A must be a square matrix, got shape {A.shape}.")
        verdict = check_psd(self.A)
        if verdict.refuted:
            raise ValueError(f"xᵀAy is a kernel only if A is a Gram matrix K. {verdict}")
        self._set(A=tuple(map(tuple, A.tolist())))

    def __repr__(self) -> str:
        return f"Bilinear(A={self._matrix.tolist()})"

    @cached_property
    def _matrix(self) -> Array:
        return np.array(self.A)

    def _tiles(self, X: Array, Y: Array) -> Tiles:
        self._count_features(X.shape[1])
        return Linear()._tiles(X @ self._matrix, Y)

    def _count_features(self, dim: int) -> int:
        if dim != len(self._matrix):
            shape = self._matrix.shape
            raise ValueError(f"A has shape {shape}, so it cannot take points of length {dim}.")
        return dim

    def _features(self, X: Array) -> Array:
        scale: Array = np.sqrt(self._matrix.diagonal().clip(min=0))
        divisor = np.where(scale > 0, scale, 1)
        eigenvalues, V = np.linalg.eigh(self._matrix / divisor / divisor[:, None])
        root: Array = (V * np.sqrt(eigenvalues.clip(min=0))) @ V.T
        features: Array = (X * scale) @ root
        return features
