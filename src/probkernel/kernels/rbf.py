"""The Gaussian kernel, and the finite kernels that its Taylor series gives."""

import math
from dataclasses import dataclass
from typing import NoReturn, Self

import numpy as np
from numpy.typing import ArrayLike

from probkernel._inputs.arrays import as_points
from probkernel._inputs.parameters import real, whole
from probkernel._numerics import Array, gaussian
from probkernel._numerics.gaussian import damped_series, squared_distances, squared_norms
from probkernel._numerics.powers import MAX_DEGREE, count_monomials, monomials_by_degree
from probkernel._numerics.tiles import Tiles
from probkernel.kernels.kernel import Kernel


@dataclass(frozen=True)
class RBF(Kernel):
    """k(x, y) = exp(−‖x − y‖² / (2σ²)) for σ > 0.

    scikit-learn's γ is 1 / (2σ²). The feature map is infinite; `truncated` gives a finite one.

    Raises:
        ValueError: If σ is not a positive number.

    Examples:
        >>> round(RBF(sigma=1)(0, 1), 4)
        0.6065
    """

    sigma: float = 1

    def __post_init__(self) -> None:
        self._set(sigma=real(self.sigma, "sigma", positive=True))

    def matrix(self, X: Array, Y: Array) -> Array:
        return np.exp(-squared_distances(X, Y) / (2 * self.sigma**2))

    @classmethod
    def for_points(cls, X: ArrayLike) -> Self:
        """The RBF kernel whose σ is the median distance between two points of X.

        Above 3,000 points it uses a fixed sample. If most pairs coincide, it uses the rest.

        Raises:
            ValueError: If X is not a table of numbers with two different points.

        Examples:
            >>> RBF.for_points([0, 1, 4])
            RBF(sigma=3.0)
        """
        return cls(gaussian.median_distance(as_points(X)))

    def truncated(self, degree: int) -> Kernel:
        """exp(−‖u‖²/2) exp(−‖v‖²/2) Σⱼ (u·v)ʲ / j! over j ≤ degree, with u = x/σ and v = y/σ.

        Its features are exp(−‖u‖²/2) uᵃ / √(a!) for |a| ≤ degree, lowest degree first. It is
        within (‖u‖‖v‖)^(degree + 1) / (degree + 1)! of the RBF kernel.

        Raises:
            ValueError: If the degree is not a whole number from 0 to 1,000.

        Examples:
            >>> k = RBF(1).truncated(2)
            >>> round(k([0.5, 0.3], [0.2, 0.4]), 4)
            0.9498
            >>> k.features([[1, 2]]).round(3).tolist()
            [[0.082, 0.082, 0.164, 0.058, 0.164, 0.232]]
        """
        return TruncatedRBF(self.sigma, degree)

    def tiles(self, X: Array, Y: Array) -> Tiles:
        if gaussian.is_easy(X, Y, self.sigma):
            return super().tiles(X, Y)
        return gaussian.gaussian_tiles(X, Y, self.sigma)

    def _phi(self, X: Array) -> NoReturn:
        raise ValueError(
            f"{self!r} has infinitely many features. Use gram, or the finite kernel "
            f"{self!r}.truncated(degree)."
        )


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

    def matrix(self, X: Array, Y: Array) -> Array:
        return damped_series(X / self.sigma, Y / self.sigma, self.degree)

    def _phi(self, X: Array) -> Array:
        U = X / self.sigma
        factors = (U / math.sqrt(j) for j in range(1, self.degree + 1))
        return np.hstack(list(monomials_by_degree(np.exp(-squared_norms(U) / 2)[:, None], factors)))

    def feature_count(self, X: Array) -> int:
        return count_monomials(X.shape[1] + 1, self.degree)
