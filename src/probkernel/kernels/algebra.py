"""What every kernel can do, and the rules that build new kernels from old ones."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from probkernel._inputs.arrays import (
    Array,
    all_finite,
    as_array,
    as_points,
    column_names,
    require_fits,
    require_same_columns,
)
from probkernel._inputs.parameters import real, whole
from probkernel._numerics.powers import count_monomials, monomials, power
from probkernel._numerics.tiles import Tiles, fill, in_place


class Kernel(ABC):
    """k(x, y) = φ(x)·φ(y) for some feature map φ.

    Kernels are immutable. `k1 + k2`, `k1 * k2`, `3 * k`, `k + 1` and `k ** 4` are kernels
    again, with feature maps built from those of their parts. Operations that can lead out of
    the kernels, such as `k1 - k2`, raise an error.

    Examples:
        >>> from probkernel.kernels import Linear
        >>> k = (Linear() + 1) ** 2
        >>> k
        (Linear() + Constant(c=1)) ** 2
        >>> k([1, 2], [3, 4])
        144.0
    """

    _proven: ClassVar[bool] = True
    _precedence: ClassVar[int] = 4
    __array_ufunc__ = None  # makes np.float64(3) * k call __rmul__

    @abstractmethod
    def _tiles(self, X: Array, Y: Array) -> Tiles:
        """Prepare checked points once, and return a function that gives any tile of k(X, Y)."""

    @abstractmethod
    def _count_features(self, dim: int) -> int:
        """Return the length of φ(x) for x with `dim` coordinates."""

    @abstractmethod
    def _features(self, X: Array) -> Array:
        """Return φ(xᵢ) for checked points, as a new array."""

    def __call__(self, x: ArrayLike, y: ArrayLike) -> Any:
        """k(x, y): a float for two points, the Gram matrix for two tables of points."""
        a = as_array(x, "x")
        b = as_array(y, "y")
        if a.ndim >= 2 and b.ndim >= 2:
            return self.gram(x, None if y is x else y)
        if a.ndim >= 2 or b.ndim >= 2:
            raise ValueError(
                f"k(x, y) takes two points or two tables, got shapes {a.shape} and {b.shape}. "
                "To compare a table with one point, write k.gram(X, [point])."
            )
        require_same_columns(column_names([y]), column_names([x]))
        return self.gram(a.reshape(1, -1), b.reshape(1, -1)).item()

    def gram(self, X: ArrayLike, Y: ArrayLike | None = None) -> Array:
        """Kᵢⱼ = k(xᵢ, yⱼ), the Gram matrix.

        Args:
            X: One point in each row. A flat list is that many one-dimensional points.
            Y: More points, in the same form. By default, X again.

        Examples:
            >>> from probkernel.kernels import Linear
            >>> Linear().gram([1, 2], [1, 10, 100]).tolist()
            [[1.0, 10.0, 100.0], [2.0, 20.0, 200.0]]
        """
        require_same_columns(column_names(Y), column_names(X))
        X = as_points(X)
        Y = X if Y is None else as_points(Y, "Y")
        if X.shape[1] != Y.shape[1]:
            raise ValueError(
                f"The points of X (shape {X.shape}) and Y (shape {Y.shape}) differ in length. "
                "Put one point in each row; a flat list counts as one-dimensional points."
            )
        require_fits((len(X), len(Y)), "The Gram matrix", "Work on blocks of rows.")
        return self._fill(X, Y)

    @np.errstate(all="ignore")
    def _fill(self, X: Array, Y: Array) -> Array:
        tile = self._tiles(X, Y)
        return fill(lambda i, j: self._finite(tile(i, j)), len(X), len(Y), symmetric=Y is X)

    def features(self, X: ArrayLike) -> Array:
        """F with φ(xᵢ) in row i, so that F Fᵀ is the Gram matrix of X.

        Examples:
            >>> from probkernel.kernels import Linear
            >>> (4 * Linear() + 1).features([[1, 2]]).tolist()
            [[2.0, 4.0, 1.0]]
        """
        X = as_points(X)
        shape = (len(X), self._count_features(X.shape[1]))
        require_fits(shape, "The features", "Use gram, which never forms them.")
        with np.errstate(all="ignore"):
            return self._finite(self._features(X))

    def _finite(self, values: Array) -> Array:
        if not all_finite(values):
            raise ValueError(f"{self!r} overflows float64 on these points; rescale them.")
        return values

    def _bracketed(self, precedence: int) -> str:
        return f"({self!r})" if self._precedence < precedence else repr(self)

    def _set(self, **checked: object) -> None:
        """Store checked parameters, which a frozen dataclass cannot do by assignment."""
        vars(self).update(checked)

    def __add__(self, other: Kernel | float) -> Kernel:
        return Sum(self, _operand(other))

    def __radd__(self, other: float) -> Kernel:
        constant = _operand(other)
        return self if constant == Constant(0) else Sum(constant, self)  # sum() starts from 0

    def __mul__(self, other: Kernel | float) -> Kernel:
        return Product(self, other) if callable(other) else Scaled(other, self)

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> Kernel:
        if callable(divisor):
            raise TypeError("A quotient of kernels need not be a kernel; try check_kernel on it.")
        return Scaled(1 / real(divisor, "A kernel's divisor", positive=True), self)

    def __pow__(self, exponent: int) -> Kernel:
        return Power(self, exponent)

    def __sub__(self, other: object = None) -> NoReturn:
        raise TypeError(
            "Kernels cannot be subtracted or negated, since that can make k(x, x) negative. "
            "Write the difference as a function and try check_kernel on it."
        )

    __rsub__ = __neg__ = __sub__


def _operand(value: Kernel | float) -> Kernel:
    return value if callable(value) else Constant(value)


def _require_proven(*parts: object) -> None:
    for part in parts:
        if not (isinstance(part, Kernel) and part._proven):
            raise TypeError(
                f"The rules combine only proven kernels, such as RBF(), got {part!r}. "
                "Write the whole formula as one function and try check_kernel on it."
            )


@dataclass(frozen=True)
class Constant(Kernel):
    """k(x, y) = c for c ≥ 0, with the single feature √c.

    Examples:
        >>> Constant(9).features([5, 7]).tolist()
        [[3.0], [3.0]]
    """

    c: float

    def __post_init__(self) -> None:
        self._set(c=real(self.c, "The constant c", why="It is k(x, x), a squared length."))

    def _tiles(self, X: Array, Y: Array) -> Tiles:
        return lambda i, j: np.full((len(X[i]), len(Y[j])), float(self.c))

    def _count_features(self, dim: int) -> int:
        return 1

    def _features(self, X: Array) -> Array:
        return np.full((len(X), 1), math.sqrt(self.c))


@dataclass(frozen=True)
class Sum(Kernel):
    """k₁ + k₂, whose features are those of k₁ followed by those of k₂."""

    left: Kernel
    right: Kernel
    _precedence = 1

    def __post_init__(self) -> None:
        _require_proven(self.left, self.right)

    def __repr__(self) -> str:
        return f"{self.left._bracketed(1)} + {self.right._bracketed(2)}"

    def _tiles(self, X: Array, Y: Array) -> Tiles:
        left = self.left._tiles(X, Y)
        right = self.right._tiles(X, Y)
        return lambda i, j: in_place(np.add, left(i, j), right(i, j))

    def _count_features(self, dim: int) -> int:
        return self.left._count_features(dim) + self.right._count_features(dim)

    def _features(self, X: Array) -> Array:
        return np.hstack([self.left._features(X), self.right._features(X)])


@dataclass(frozen=True)
class Product(Kernel):
    """k₁ k₂, whose features are each feature of k₁ times each feature of k₂."""

    left: Kernel
    right: Kernel
    _precedence = 2

    def __post_init__(self) -> None:
        _require_proven(self.left, self.right)

    def __repr__(self) -> str:
        return f"{self.left._bracketed(2)} * {self.right._bracketed(3)}"

    def _tiles(self, X: Array, Y: Array) -> Tiles:
        left = self.left._tiles(X, Y)
        right = self.right._tiles(X, Y)
        return lambda i, j: in_place(np.multiply, left(i, j), right(i, j))

    def _count_features(self, dim: int) -> int:
        return self.left._count_features(dim) * self.right._count_features(dim)

    def _features(self, X: Array) -> Array:
        pairs = self.left._features(X)[:, :, None] * self.right._features(X)[:, None, :]
        return pairs.reshape(len(X), -1)


@dataclass(frozen=True)
class Scaled(Kernel):
    """a k for a factor a ≥ 0, whose features are √a times those of k."""

    factor: float
    kernel: Kernel
    _precedence = 2

    def __post_init__(self) -> None:
        _require_proven(self.kernel)
        why = "A negative one would make k(x, x), a squared length, negative."
        self._set(factor=real(self.factor, "A kernel's factor", why=why))

    def __repr__(self) -> str:
        return f"{self.factor} * {self.kernel._bracketed(3)}"

    def _tiles(self, X: Array, Y: Array) -> Tiles:
        tile = self.kernel._tiles(X, Y)
        return lambda i, j: in_place(np.multiply, tile(i, j), self.factor)

    def _count_features(self, dim: int) -> int:
        return self.kernel._count_features(dim)

    def _features(self, X: Array) -> Array:
        return math.sqrt(self.factor) * self.kernel._features(X)


@dataclass(frozen=True)
class Power(Kernel):
    """kᵖ for a whole p ≥ 0, whose features are the monomials of degree p in those of k."""

    kernel: Kernel
    exponent: int
    _precedence = 3

    def __post_init__(self) -> None:
        _require_proven(self.kernel)
        why = "Other powers of a kernel need not be kernels; try check_kernel on yours."
        self._set(exponent=whole(self.exponent, "A kernel's exponent", why=why))

    def __repr__(self) -> str:
        return f"{self.kernel._bracketed(4)} ** {self.exponent}"

    def _tiles(self, X: Array, Y: Array) -> Tiles:
        tile = self.kernel._tiles(X, Y)
        return lambda i, j: power(tile(i, j), self.exponent)

    def _count_features(self, dim: int) -> int:
        if self.exponent == 0:
            return 1
        return count_monomials(self.kernel._count_features(dim), self.exponent)

    def _features(self, X: Array) -> Array:
        return monomials(self.kernel._features(X) if self.exponent else X, self.exponent)
