"""The sets of points on which `check_kernel` tries a function."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from probkernel._inputs.arrays import as_points
from probkernel._inputs.parameters import whole
from probkernel._inputs.points import Points
from probkernel._numerics import Array
from probkernel._numerics.tiles import gram_matrix

if TYPE_CHECKING:
    from probkernel.kernels import Kernel

MAX_DIM = 100_000
SCALES = (1, 0.1, 10, 0.01, 100, 0.001)
LARGE_SCALES = (1e3, 1e4, 1e5, 1e6)
UNDEFINED = (ArithmeticError, ValueError, TypeError)


class Samples:
    """Pairs X, K of points and their Gram matrix: the given points, or else made-up ones."""

    def __init__(self, kernel: Kernel, given: Points | None, dim: int | None, seed: int) -> None:
        if given is not None and dim is not None and given.shape[1:] != (dim,):
            raise ValueError(f"dim is {dim!r} but points has shape {given.shape}; leave dim out.")
        self.kernel, self.given, self.seed = kernel, given, seed
        self.dim = 2 if dim is None else whole(dim, "dim", least=1, why="Give data as points=X.")
        if given is None and self.dim > MAX_DIM:
            raise ValueError(f"dim must be at most {MAX_DIM:,}, got {dim!r}; try a smaller one.")
        self.tried: list[Array] = []
        self.errors: list[Exception] = []

    def __iter__(self) -> Iterator[tuple[Points, Array]]:
        if self.given is not None:
            yield self.given, self.kernel.gram(self.given)
            return
        for X in _made_up(self.kernel, self.dim, whole(self.seed, "seed")):
            try:
                K = gram_matrix(self.kernel, X, X)
            except UNDEFINED as error:
                self.errors.append(error)
                X, K = _where_defined(self.kernel, X)
            if len(X) > 1:
                self.tried.append(X)
            if len(X):
                yield X, K
        if not self.tried:
            advice = "The search made these points up; pass points=X that suit f."
            with suppress(Exception):
                self.kernel.gram([0.25, 0.5])
                advice = "If f is meant for single numbers, pass dim=1." if self.dim > 1 else advice
            self.errors[0].add_note(advice)
            raise self.errors[0]

    def __str__(self) -> str:
        if self.given is not None:
            return f"among these {len(self.given)} points"
        sizes = np.abs(np.concatenate(self.tried))
        gaps = ", passing over points where the function is undefined or overflows"
        return (
            f"in {len(self.tried)} samples of {self.dim}-dimensional points with coordinates "
            f"of size {sizes.min():g} to {sizes.max():g}{gaps if self.errors else ''}"
        )

    def caveat(self, witness: Points) -> str:
        """Return what to add about a witness that the function may not be meant for."""
        if self.given is None and witness.min() < 0:
            return "; if negative coordinates cannot occur, pass points=X to leave them out"
        return ""


def _where_defined(kernel: Kernel, X: Array) -> tuple[Array, Array]:
    """Take each point that has a value with itself and with those taken before it."""
    K = np.empty((len(X), len(X)))
    taken: list[int] = []
    for i, x in enumerate(X[:, None]):
        with suppress(*UNDEFINED):
            K[i, [i, *taken]] = gram_matrix(kernel, x, X[[i, *taken]])[0]
            if taken:
                K[taken, i] = gram_matrix(kernel, X[taken], x)[:, 0]
            taken.append(i)
    return X[taken], K[np.ix_(taken, taken)]


def _made_up(kernel: Kernel, dim: int, seed: int) -> Iterator[Array]:
    """Yield sets of points, simplest first."""
    random = np.random.RandomState(seed)  # unlike default_rng, the same in every NumPy

    def padded(columns: ArrayLike) -> Array:
        X = as_points(columns)[:, :dim]
        return np.hstack([X, np.ones((len(X), dim - X.shape[1]))])

    def line_and_scatter(steps: ArrayLike) -> Iterator[Array]:
        for scale in SCALES:
            X = np.vstack([padded(steps), random.choice(np.asarray(steps), (16, dim))])
            yield (scale * _in_order(X)).round(3)

    steps = np.arange(1, 13)
    yield from line_and_scatter(steps)
    signed = list(line_and_scatter(np.r_[1:7, -1:-7:-1]))
    for scale in LARGE_SCALES:
        yield scale * padded(steps)
    bits = padded(random.randint(2, size=(28, dim)))
    yield _in_order(bits[bits.any(axis=1)])
    # Some functions, such as max(0, 1 − ‖x − y‖), fail only on many evenly spread points.
    digits, exponent = f"{0.7 * _width(kernel, padded([1, 2])):.1e}".split("e")
    grid = padded(float(digits) * (1 + np.argwhere(np.ones((8, 8)))))
    yield (_in_order(grid) * 10.0 ** int(exponent)).round(1 - int(exponent))
    yield from signed


def _width(kernel: Kernel, pair: Array) -> float:
    """Return twice the distance at which k is halfway down, or 1 if k(x, x) depends on x."""

    def fall(r: float) -> float:
        K = gram_matrix(kernel, r * pair, r * pair)
        if abs(K[0, 0] - K[1, 1]) > 1e-3 * abs(K[0, 0]):
            raise ValueError("no width")
        return float(K[0, 0] - K[0, 1])

    with suppress(Exception):
        falls = {r: fall(r) for r in (1e3**power for power in range(-5, 6))}
        half = max(falls.values()) / 2
        r, factor = next(r for r in falls if falls[r] > half), 1e3
        for _ in range(12):
            factor **= 0.5
            r = r / factor if fall(r / factor) > half else r
        return float(2 * r)
    return 1


def _in_order(X: Array) -> Array:
    X = np.array(sorted(set(map(tuple, X.tolist()))))
    return np.asarray(X[np.argsort(np.abs(X).sum(axis=1), kind="stable")])
