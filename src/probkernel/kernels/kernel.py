"""What a kernel is, and what every kernel can do."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, NoReturn

import numpy as np

from probkernel import kernels  # the algebra is built on this module, so we look it up late
from probkernel._inputs.functions import PairFunction, own_matrix
from probkernel._inputs.parameters import as_call, real
from probkernel._inputs.points import Points, as_tables, read_pair, read_points
from probkernel._numerics import Array
from probkernel._numerics.blocks import require_fits
from probkernel._numerics.tiles import Tiles, finite, gram_matrix

BUILT_IN = {f"probkernel.kernels.{module}" for module in ("algebra", "rbf", "standard")}


class Kernel(ABC):
    """k(x, y) = φ(x)·φ(y) for some feature map φ.

    For a kernel of your own, write a subclass with the method `matrix`, and `features` if you
    know them. Its points may be rows of numbers, or items such as strings or sets.

    `k1 + k2`, `k1 * k2`, `3 * k`, `k + 1` and `k ** 4` are kernels again, with feature maps built
    from those of their parts. Either part may be a plain function.

    Attributes:
        proven: Whether it is built in, or made by these rules from built-in kernels alone.

    Raises:
        TypeError: For `k1 - k2`, `-k` or `k1 / k2`, which can lead out of the kernels.
        ValueError: For a negative factor, an exponent that is not a whole number, or rules
            nested more than 200 deep.

    Examples:
        >>> from probkernel import Linear
        >>> class Cosine(Kernel):
        ...     def matrix(self, X, Y):
        ...         return np.cos(X - Y.T)
        >>> k = (Linear() + Cosine()) ** 2
        >>> k, k(2, 2), k.proven
        ((Linear() + Cosine()) ** 2, 25.0, False)
    """

    proven = False
    takes_items = True
    _built_in: ClassVar[bool]
    _depth = 0
    _precedence = 4
    __array_ufunc__ = None  # makes np.float64(3) * k call __rmul__
    __repr__ = as_call

    def __init_subclass__(cls) -> None:
        cls._built_in = cls.proven = cls.__module__ in BUILT_IN
        cls.takes_items = not cls._built_in

        def is_stale(name: str) -> bool:
            """Whether the attribute was written for a `matrix` that has been replaced."""
            owner = next((c for c in cls.__mro__ if name in vars(c)), Kernel)
            return owner is not Kernel and getattr(owner, "matrix", cls.matrix) is not cls.matrix

        source_of_features = "_phi" if cls.features is Kernel.features else "features"
        for name, source in ("features", source_of_features), ("truncated", "truncated"):
            if is_stale(source):
                setattr(cls, name, Kernel._phi)
        if is_stale("tiles"):
            cls.tiles = Kernel.tiles  # type: ignore[method-assign]

    @abstractmethod
    def matrix(self, X: Points, Y: Points) -> Array:
        """The matrix with k(xᵢ, yⱼ) in row i and column j. You write it, and `gram` calls it.

        X and Y are read-only float arrays with a point in each row, or flat arrays of items.
        They may be any part of the data.
        """

    def __call__(self, x: Any, y: Any) -> Any:
        """k(x, y): a float for two points, the Gram matrix for two tables of points."""
        X, Y, single = as_tables(x, y)
        return self.gram(X, Y).item() if single else self.gram(X, Y)

    def gram(self, X: Any, Y: Any = None) -> Array:
        """Kᵢⱼ = k(xᵢ, yⱼ), the Gram matrix.

        Args:
            X: One point in each row. A flat list is that many one-dimensional points.
            Y: More points, in the same form. By default, X again.

        Raises:
            ValueError: If a point is missing or not of the kernel's kind, or a value overflows.

        Examples:
            >>> from probkernel import Linear
            >>> Linear().gram([1, 2], [1, 10, 100]).tolist()
            [[1.0, 10.0, 100.0], [2.0, 20.0, 200.0]]
        """
        X, Y = read_pair(X, Y, items=self.takes_items)
        require_fits((len(X), len(Y)), "The Gram matrix", "Work on blocks of rows.")
        return gram_matrix(self, X, Y)

    @np.errstate(all="ignore")
    def features(self, X: Any) -> Array:
        """F with φ(xᵢ) in row i, so that F Fᵀ is the Gram matrix of X.

        Raises:
            ValueError: As for `gram`, or if the features are unknown or infinitely many.

        Examples:
            >>> from probkernel import Linear
            >>> (4 * Linear() + 1).features([[1, 2]]).tolist()
            [[2.0, 4.0, 1.0]]
        """
        X = read_points(X, items=self.takes_items)
        shape = (len(X), self.feature_count(X))
        require_fits(shape, "The features", "Use gram, which never forms them.")
        return finite(self, self._phi(X))

    def _phi(self, X: Points) -> Array:
        """φ(xᵢ) in row i, for checked points."""
        raise ValueError(f"{self!r} has no known feature map; use gram.")

    def feature_count(self, X: Points) -> int:
        """The length of φ(x) for checked points like these."""
        return int(self._phi(X[:1]).shape[1])

    def tiles(self, X: Points, Y: Points) -> Tiles:
        """A function that gives any part of `matrix(X, Y)`."""
        if self._built_in:
            return lambda i, j: self.matrix(X[i], Y[j])
        return lambda i, j: own_matrix(self, X[i], Y[j])

    def _set(self, **checked: object) -> None:
        """Store checked parameters, which a frozen dataclass cannot do by assignment."""
        vars(self).update(checked)

    def __add__(self, other: PairFunction | float) -> Kernel:
        return kernels.Sum(self, other if callable(other) else kernels.Constant(other))

    def __radd__(self, other: PairFunction | float) -> Kernel:
        left = other if callable(other) else kernels.Constant(other)
        return self if left == kernels.Constant(0) else kernels.Sum(left, self)  # as in sum()

    def __mul__(self, other: PairFunction | float) -> Kernel:
        return kernels.Product(self, other) if callable(other) else kernels.Scaled(other, self)

    def __rmul__(self, other: PairFunction | float) -> Kernel:
        return kernels.Product(other, self) if callable(other) else self * other

    def __truediv__(self, divisor: float) -> Kernel:
        if callable(divisor):
            raise TypeError("A quotient of kernels need not be a kernel; try check_kernel on it.")
        return self * (1 / real(divisor, "A kernel's divisor", positive=True))

    def __pow__(self, exponent: int) -> Kernel:
        return kernels.Power(self, exponent)

    def __sub__(self, other: object = None) -> NoReturn:
        raise TypeError(
            "Kernels cannot be subtracted or negated, since that can make k(x, x) negative. "
            "Write the difference as a function and try check_kernel on it."
        )

    __rsub__ = __neg__ = __sub__
