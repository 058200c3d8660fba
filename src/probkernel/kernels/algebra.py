"""The rules that build new kernels from old ones, and from plain functions."""

import copy
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from probkernel._inputs.arrays import as_points
from probkernel._inputs.functions import PairFunction, evaluate
from probkernel._inputs.parameters import real, whole
from probkernel._inputs.points import Points
from probkernel._numerics import Array
from probkernel._numerics.powers import count_monomials, monomials, power
from probkernel._numerics.tiles import Tiles
from probkernel.kernels.kernel import Kernel

MAX_DEPTH = 200


def as_kernel(f: PairFunction) -> Kernel:
    """A plain function of two points, with the methods and the algebra of a `Kernel`.

    f gets two read-only flat float arrays, or two items such as strings, and returns a number.
    It is called on every ordered pair, so an asymmetric f has an asymmetric Gram matrix.
    A kernel is returned as it is.

    Raises:
        ValueError: If f is neither a function nor a kernel.

    Examples:
        >>> (2 * as_kernel(lambda a, b: len(a & b))).gram([{1}, {1, 2}]).tolist()
        [[2.0, 2.0], [2.0, 4.0]]
    """
    return f if isinstance(f, Kernel) else Function(f)


@dataclass(frozen=True)
class Function(Kernel):
    """k(x, y) = f(x, y), which may or may not be a kernel."""

    f: PairFunction

    def __post_init__(self) -> None:
        self._set(proven=False, takes_items=True)
        if isinstance(self.f, type) or not callable(self.f):
            raise ValueError(
                f"The kernel must be one such as RBF(sigma=1) or a function of two points, "
                f"got {self.f!r}."
            )

    def __deepcopy__(self, memo: object) -> Self:
        return type(self)(copy.copy(self.f))  # f may hold a whole trained network

    def matrix(self, X: Points, Y: Points) -> Array:
        return evaluate(self.f, X, Y)


@dataclass(frozen=True)
class Constant(Kernel):
    """k(x, y) = c for c ≥ 0, with the single feature √c.

    Raises:
        ValueError: If c is negative.

    Examples:
        >>> Constant(9).features([5, 7]).tolist()
        [[3.0], [3.0]]
    """

    c: float

    def __post_init__(self) -> None:
        c = real(self.c, "The constant c", why="It is k(x, x), a squared length.")
        self._set(c=c, takes_items=True)

    def matrix(self, X: Points, Y: Points) -> Array:
        return np.full((len(X), len(Y)), float(self.c))

    def _phi(self, X: Points) -> Array:
        return np.full((len(X), 1), math.sqrt(self.c))


class Combination(Kernel):
    """A kernel whose Gram matrix follows by a `rule` from those of its parts."""

    _parts: list[Kernel]
    rule: Callable[..., Array]

    def _join(self, **given: PairFunction) -> None:
        named = {name: as_kernel(part) for name, part in given.items()}
        parts = list(named.values())
        self._set(**named, _parts=parts, _depth=1 + max(part._depth for part in parts))
        self._set(proven=all(part.proven for part in parts))
        self._set(takes_items=all(part.takes_items for part in parts))
        if self._depth > MAX_DEPTH:
            raise ValueError(
                f"This kernel nests more than {MAX_DEPTH} rules. Combine its parts in groups, "
                "as in sum(sum(group) for group in itertools.batched(kernels, 50))."
            )

    def matrix(self, X: Points, Y: Points) -> Array:
        return self.rule(*[part.gram(X, Y) for part in self._parts])

    def tiles(self, X: Points, Y: Points) -> Tiles:
        tiles = [part.tiles(X, Y) for part in self._parts]
        return lambda i, j: self.rule(*[tile(i, j) for tile in tiles])


def _features(kernel: Kernel, X: Points) -> Array:
    return kernel._phi(X) if kernel._built_in else as_points(kernel.features(X), "features(X)")


def _count(kernel: Kernel, X: Points) -> int:
    return kernel.feature_count(X) if kernel._built_in else _features(kernel, X[:1]).shape[1]


def _bracketed(kernel: Kernel, precedence: int) -> str:
    return f"({kernel!r})" if kernel._precedence < precedence else repr(kernel)


@dataclass(frozen=True)
class Sum(Combination):
    """k₁ + k₂, whose features are those of k₁ followed by those of k₂."""

    left: Any
    right: Any
    _precedence = 1

    def __post_init__(self) -> None:
        self._join(left=self.left, right=self.right)

    def __repr__(self) -> str:
        return f"{_bracketed(self.left, 1)} + {_bracketed(self.right, 2)}"

    def rule(self, K1: Array, K2: Array) -> Array:
        return K1 + K2

    def _phi(self, X: Points) -> Array:
        return np.hstack([_features(part, X) for part in self._parts])

    def feature_count(self, X: Points) -> int:
        return sum([_count(part, X) for part in self._parts])


@dataclass(frozen=True)
class Product(Combination):
    """k₁ k₂, whose features are each feature of k₁ times each feature of k₂."""

    left: Any
    right: Any
    _precedence = 2

    def __post_init__(self) -> None:
        self._join(left=self.left, right=self.right)

    def __repr__(self) -> str:
        return f"{_bracketed(self.left, 2)} * {_bracketed(self.right, 3)}"

    def rule(self, K1: Array, K2: Array) -> Array:
        return K1 * K2

    def _phi(self, X: Points) -> Array:
        F1, F2 = [_features(part, X) for part in self._parts]
        return (F1[:, :, None] * F2[:, None, :]).reshape(len(X), -1)

    def feature_count(self, X: Points) -> int:
        return math.prod([_count(part, X) for part in self._parts])


@dataclass(frozen=True)
class Scaled(Combination):
    """a k for a factor a ≥ 0, whose features are √a times those of k."""

    factor: float
    kernel: Kernel
    _precedence = 2

    def __post_init__(self) -> None:
        why = "A negative one would make k(x, x), a squared length, negative."
        self._set(factor=real(self.factor, "A kernel's factor", why=why))
        self._join(kernel=self.kernel)

    def __repr__(self) -> str:
        return f"{self.factor} * {_bracketed(self.kernel, 3)}"

    def rule(self, K: Array) -> Array:
        return self.factor * K

    def _phi(self, X: Points) -> Array:
        return math.sqrt(self.factor) * _features(self.kernel, X)

    def feature_count(self, X: Points) -> int:
        return _count(self.kernel, X)


@dataclass(frozen=True)
class Power(Combination):
    """kᵖ for a whole p ≥ 0, whose features are the monomials of degree p in those of k."""

    kernel: Kernel
    exponent: int
    _precedence = 3

    def __post_init__(self) -> None:
        why = "Other powers of a kernel need not be kernels; try check_kernel on yours."
        self._set(exponent=whole(self.exponent, "A kernel's exponent", why=why))
        self._join(kernel=self.kernel)

    def __repr__(self) -> str:
        return f"{_bracketed(self.kernel, 4)} ** {self.exponent}"

    def rule(self, K: Array) -> Array:
        return power(K, self.exponent)

    def _phi(self, X: Points) -> Array:
        p = self.exponent
        return monomials(_features(self.kernel, X), p) if p else np.ones((len(X), 1))

    def feature_count(self, X: Points) -> int:
        p = self.exponent
        return count_monomials(_count(self.kernel, X), p) if p else 1
