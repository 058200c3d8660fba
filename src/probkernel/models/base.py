"""What all models share: each is a weighted sum of kernels, returned only if it can be trusted."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from probkernel._inputs.arrays import as_points
from probkernel._inputs.estimator import Estimator
from probkernel._inputs.points import Points
from probkernel._numerics import Array
from probkernel._numerics.vouch import VALUES, Fit, vouch


class Model(Estimator):
    """f(x) = Σᵢ αᵢ k(xᵢ, x) + b, learnt from data."""

    _standard = VALUES
    _stronger_penalty = "a larger lam"

    @abstractmethod
    def _fits(self, X: Points, y: Any) -> Iterable[Fit]:
        """Find f in one way after another, for as long as rounding spoils the last."""

    def _fit(self, X: Points, y: Any) -> None:
        self._keep(vouch(self._fits(X, y), self._standard, self._stronger_penalty))

    def _keep(self, f: Fit) -> None:
        self._f = f.compact()
        self._alpha = f.coefficients(any_will_do=self._kind == "regressor")
        self.intercept_ = f.b
        self.weights_ = f.w

    @property
    def alpha_(self) -> Array:
        if self._alpha is None:
            raise AttributeError(
                "On this data no float64 α gives the fitted f as Σᵢ αᵢ k(xᵢ, x) + b. The model is "
                "kernel.features(X) @ weights_ + intercept_. To get alpha_, standardise X "
                f"or use {self._stronger_penalty}."
            )
        return self._alpha

    def _evaluate(self, X: Any) -> Array:
        points = self._read_queries(X)
        return self._f(points)


class Regressor(Model):
    """A model whose targets are numbers."""

    _kind = "regressor"

    def _read_targets(self, y: ArrayLike) -> Array:
        return as_points(y, "y")

    def predict(self, X: Any) -> Array:
        """f(x) for each point x of X.

        Raises:
            ValueError: If the model is not fitted, or X is unlike the points that it was fitted on.
        """
        return self._evaluate(X)

    def score(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """R² = 1 − Σ(yᵢ − f(xᵢ))² / Σ(yᵢ − ȳ)². For constant y it is 1 if f is exact, else 0.

        Raises:
            ValueError: As for `predict`, or if y is not one number for each point.
        """
        f = self.predict(X)
        y = self._targets(y, len(f))
        p = self._weights(sample_weight, len(f))
        if np.ptp(y[p > 0]) == 0:
            return float(np.array_equal(f[p > 0], y[p > 0]))
        return float(1 - p @ (y - f) ** 2 / (p @ (y - np.average(y, weights=p)) ** 2))
