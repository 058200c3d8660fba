"""A plain function of two points, given the methods of a kernel but not its standing."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np

from probkernel._inputs.arrays import Array
from probkernel._numerics.tiles import Tiles
from probkernel.kernels.algebra import Kernel


@dataclass(frozen=True)
class Function(Kernel):
    """k(x, y) = f(x, y), which may or may not be a kernel.

    f gets two read-only flat float arrays and returns a number. It is called on every ordered
    pair, so an asymmetric f has an asymmetric Gram matrix. It cannot enter sums or products.
    """

    f: Callable[[Any, Any], Any]
    _proven = False

    def __post_init__(self) -> None:
        if isinstance(self.f, type) or not callable(self.f):
            raise ValueError(
                f"The kernel must be one such as RBF(sigma=1) or a function of two points, "
                f"got {self.f!r}."
            )

    def _tiles(self, X: Array, Y: Array) -> Tiles:
        return lambda i, j: self._fill(X[i], Y[j])

    def _fill(self, X: Array, Y: Array) -> Array:
        return evaluate(self.f, X, Y)

    def _count_features(self, dim: int) -> NoReturn:
        raise ValueError("A plain function has no known feature map; use gram.")

    def _features(self, X: Array) -> NoReturn:
        self._count_features(X.shape[1])


def as_kernel(f: Callable[[Any, Any], Any]) -> Kernel:
    """Return a kernel as it is, and wrap a plain function of two points as a `Function`.

    Examples:
        >>> as_kernel(lambda x, y: x[0] - y[0]).gram([1, 3]).tolist()
        [[0.0, -2.0], [2.0, 0.0]]
    """
    return f if isinstance(f, Kernel) else Function(f)


@np.errstate(invalid="ignore", divide="ignore")
def evaluate(f: Callable[[Any, Any], Any], X: Array, Y: Array, *, finite: bool = True) -> Array:
    """Return the matrix of f(xᵢ, yⱼ), which may hold NaN and inf unless `finite` is set."""
    K = np.empty((len(X), len(Y)))
    ys = list(_read_only(Y))
    for i, x in enumerate(_read_only(X)):
        values = []
        try:
            for y in ys:
                values.append(f(x, y))
        except Exception as error:
            error.add_note(
                f"The function was called with x = {x.tolist()} and y = {y.tolist()}, "
                "as read-only flat float arrays."
            )
            raise
        row = _real_numbers(values, finite)
        if row is None:
            row = np.hstack([_number(v, x, y, finite) for v, y in zip(values, ys, strict=True)])
        K[i] = row
    return K


def _read_only(X: Array) -> Array:
    view = X.view()
    view.flags.writeable = False
    return view


def _real_numbers(values: list[Any], finite: bool) -> Array | None:
    """Return the values as a flat array if each is one real number, or else None."""
    try:
        row = np.array(values).reshape(len(values))
        if row.dtype.kind not in "biufO":
            return None
        row = row.astype(np.float64, copy=False)
    except TypeError, ValueError:
        return None
    return row if not finite or np.isfinite(row).all() else None


def _number(value: Any, x: Array, y: Array, finite: bool) -> Array:
    number = _real_numbers([value], finite)
    if number is None:
        raise ValueError(
            f"The function returned {value} for x = {x.tolist()} and y = {y.tolist()}. "
            "It must return one real number, not NaN or inf, for any two of the points."
        )
    return number
