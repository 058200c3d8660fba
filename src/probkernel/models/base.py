"""What all models share: they check their data, and they are a weighted sum of functions."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from probkernel._inputs.arrays import (
    Array,
    as_points,
    column_names,
    require_fits,
    require_same_columns,
)
from probkernel._inputs.estimator import Estimator
from probkernel._numerics.tiles import ALL
from probkernel.kernels import Function, Kernel
from probkernel.kernels.counterexamples import check_gram
from probkernel.models.fitted import Expansion, Weights

type KernelLike = Callable[[Any, Any], Any]


class Model(Estimator, ABC):
    """f(x) = Σᵢ αᵢ k(xᵢ, x) + b, learnt from data."""

    alpha_: Array
    intercept_: float

    @abstractmethod
    def _read_targets(self, y: ArrayLike) -> NDArray[Any]:
        """Return y as a checked flat array."""

    @abstractmethod
    def _fit(self, X: Array, y: NDArray[Any]) -> None:
        """Set the fitted attributes from checked data."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn f and return the model. If that fails, the model stays as it was.

        Args:
            X: One point in each row. A flat list is that many one-dimensional points.
            y: One target for each point.
        """
        points = as_points(X)
        trial = copy.copy(self)
        trial.intercept_ = 0.0
        trial._fit(points, self._targets(y, len(points)))
        vars(self).update(vars(trial))
        self.n_features_in_ = points.shape[1]
        self._fitted_shape = points.shape
        self._columns = column_names(X)
        return self

    def _targets(self, y: ArrayLike | None, n: int) -> NDArray[Any]:
        if y is None:
            raise ValueError("The model requires y to be passed, but the target y is None.")
        targets = self._read_targets(y)
        if targets.shape not in [(n,), (n, 1)]:
            raise ValueError(f"X has {n} rows but y has shape {targets.shape}; give one y a row.")
        return targets.ravel()

    def _keep(self, kernel: Kernel, X: Array, alpha: Array, w: Array | None = None) -> None:
        """Store f as Σᵢ αᵢ k(xᵢ, ·), or as w·φ if rounding made us find the weights w."""
        self.alpha_ = alpha
        used = np.flatnonzero(alpha) if alpha.any() else [0]
        self._f = Expansion(kernel, X[used], alpha[used]) if w is None else Weights(kernel, w)

    def _evaluate(self, X: ArrayLike) -> Array:
        if not hasattr(self, "alpha_"):
            raise ValueError(f"This {type(self).__name__} is not fitted yet; call fit(X, y) first.")
        require_same_columns(column_names(X), self._columns)
        if _is_row(X, self._columns):
            raise ValueError(f"X is one row of a table. Pass [row[{self._columns}]].")
        Z = as_points(X)
        if Z.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {Z.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input: it was fitted on shape "
                f"{self._fitted_shape} and got shape {np.shape(X)}. "
                "Reshape your data to one point a row, such as [point] for a single one."
            )
        return self._f(Z) + self.intercept_


class Regressor(Model):
    """A model whose targets are numbers."""

    _kind = "regressor"

    def _read_targets(self, y: ArrayLike) -> Array:
        return as_points(y, "y")

    def predict(self, X: ArrayLike) -> Array:
        """f(x) for each point x of X."""
        return self._evaluate(X)

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """R² = 1 − Σ(yᵢ − f(xᵢ))² / Σ(yᵢ − ȳ)². For constant y it is 1 if f is exact, else 0."""
        f = self.predict(X)
        y = self._targets(y, len(f))
        if np.ptp(y) == 0:
            return float(np.array_equal(f, y))
        return float(1 - np.mean((y - f) ** 2) / np.var(y))


def training_gram(kernel: Kernel, X: Array) -> Array:
    """Return the Gram matrix of X, unless it is too large or shows that k is no kernel."""
    _require_room(X)
    K = kernel.gram(X)
    if isinstance(kernel, Function) and (verdict := check_gram(K, X)).refuted:
        raise ValueError(f"The function is not a kernel. {verdict}")
    return K


def training_rows(kernel: Kernel, X: Array) -> Callable[[NDArray[np.intp]], Array]:
    """Return a function that gives chosen rows of `training_gram(kernel, X)`."""
    if isinstance(kernel, Function):
        return training_gram(kernel, X).__getitem__
    _require_room(X)
    tile = kernel._tiles(X, X)
    return lambda rows: kernel._finite(tile(rows, ALL))


def _require_room(X: Array) -> None:
    advice = "Use fewer points, or NystromRidge with a few thousand landmarks at most."
    require_fits((len(X), len(X)), "The Gram matrix", advice)


def _is_row(X: Any, columns: list[Any]) -> bool:
    """A Series counts as many one-dimensional points, unless it is labelled with our columns."""
    names = [name for name in columns if isinstance(name, str)]
    return hasattr(X, "iloc") and X.ndim == 1 and any(name in X.index for name in names)
