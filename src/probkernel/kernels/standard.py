"""The standard kernels that have finitely many features."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from probkernel._inputs.arrays import as_points
from probkernel._inputs.parameters import real, whole
from probkernel._numerics import Array
from probkernel._numerics.powers import count_monomials, monomials, power
from probkernel._numerics.tiles import Tiles
from probkernel.kernels.kernel import Kernel
from probkernel.kernels.validity import check_psd


@dataclass(frozen=True)
class Linear(Kernel):
    """k(x, y) = x·y, with φ(x) = x.

    Examples:
        >>> Linear()([1, 2], [3, 4])
        11.0
    """

    def matrix(self, X: Array, Y: Array) -> Array:
        return np.asarray(X @ Y.T)

    def _phi(self, X: Array) -> Array:
        return X.copy()


@dataclass(frozen=True)
class Polynomial(Kernel):
    """k(x, y) = (x·y + c)ᵈ for a whole degree d and c ≥ 0.

    On ℝᵏ the features are the C(k + d − 1, d) monomials of degree d in dictionary order, such
    as (x₁², √2 x₁x₂, x₂²). With c > 0 they are all C(k + d, d) up to degree d, lowest first.

    Raises:
        ValueError: If d is not a whole number, or d or c is negative.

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

    def matrix(self, X: Array, Y: Array) -> Array:
        return power(X @ Y.T + self.c, self.degree)

    def _phi(self, X: Array) -> Array:
        if self.c:
            X = np.column_stack([np.full(len(X), math.sqrt(self.c)), X])
        return monomials(X, self.degree)

    def feature_count(self, X: Array) -> int:
        return count_monomials(X.shape[1] + bool(self.c), self.degree)


@dataclass(frozen=True)
class Min(Kernel):
    """k(x, y) = min(x, y) on {1, …, n}, with φ(x) = (1[x ≥ 1], …, 1[x ≥ n]).

    Raises:
        ValueError: If n is not a positive whole number, or later if a point is not in {1, …, n}.

    Examples:
        >>> Min(4)(2, 3)
        2.0
        >>> Min(4).features([2, 3]).tolist()
        [[1.0, 1.0, 0.0, 0.0], [1.0, 1.0, 1.0, 0.0]]
    """

    n: int

    def __post_init__(self) -> None:
        self._set(n=whole(self.n, "n", least=1))

    def matrix(self, X: Array, Y: Array) -> Array:
        return np.minimum(X, Y.T)

    def _phi(self, X: Array) -> Array:
        return (self._in_domain(X) >= np.arange(1, self.n + 1)).astype(np.float64)

    def feature_count(self, X: Array) -> int:
        return self.n

    def tiles(self, X: Array, Y: Array) -> Tiles:
        return super().tiles(self._in_domain(X), Y if Y is X else self._in_domain(Y))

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

    Raises:
        ValueError: If A is not square, or with a witness if `check_psd` refutes it.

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
        return f"Bilinear(A={self._A.tolist()})"

    @cached_property
    def _A(self) -> Array:
        A = np.array(self.A)
        return np.asarray(A / 2 + A.T / 2)

    def matrix(self, X: Array, Y: Array) -> Array:
        return np.asarray(self._in_domain(X) @ self._A @ Y.T)

    def _phi(self, X: Array) -> Array:
        D = np.sqrt(self._A.diagonal().clip(min=0))
        divisor = np.where(D > 0, D, 1)
        eigenvalues, V = np.linalg.eigh(self._A / divisor / divisor[:, None])
        root_of_C = (V * np.sqrt(eigenvalues.clip(min=0))) @ V.T
        return np.asarray((self._in_domain(X) * D) @ root_of_C)

    def _in_domain(self, X: Array) -> Array:
        if X.shape[1] != len(self._A):
            raise ValueError(f"A has shape {self._A.shape}, but a point has length {X.shape[1]}.")
        return X
