"""The support vector machine for two classes."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from probkernel._inputs.estimator import own_copy
from probkernel._inputs.functions import PairFunction
from probkernel._inputs.labels import read_labels, two_classes
from probkernel._inputs.parameters import real
from probkernel._inputs.points import Points
from probkernel._numerics import Array
from probkernel._numerics.certify import solutions
from probkernel._numerics.vouch import GAP, Fit
from probkernel.models.base import Model
from probkernel.models.dual import Dual


class KernelSVM(Model):
    """Minimise ½ αᵀKα + C Σᵢ max(0, 1 − yᵢ f(xᵢ)) over f(x) = Σᵢ αᵢ k(xᵢ, x) + b.

    Here yᵢ is −1 for the first of the two sorted labels and +1 for the second.

    Args:
        kernel: A kernel, or a plain function of two points that `fit` will check.
        C: The cost C > 0 of a point on the wrong side of its margin.

    Attributes:
        classes_: The two labels, sorted.
        alpha_: The signed coefficients, one for each training point, with 0 ≤ yᵢαᵢ ≤ C.
        intercept_: The constant b.
        support_: The row numbers of the support vectors. Every other αᵢ is exactly 0.
        gap_: An upper bound on (P − D) / P, where P is the objective above and D that of its
            dual, with rounding counted against it. No f beats P by more than this fraction.
            It is at most 1e-6, unless P is so small that rounding is a larger share of it. Then
            `fit` ensures that gap for targets moved by at most 1e-7 of the largest.

    Examples:
        >>> from probkernel import Linear
        >>> model = KernelSVM(Linear(), C=10).fit([0, 1, 3, 5], ["no", "no", "yes", "yes"])
        >>> model.decision_function([0, 1, 3, 5]).round(4).tolist()
        [-2.0, -1.0, 1.0, 3.0]
        >>> model.predict([2.5]).tolist(), model.support_.tolist()
        (['yes'], [1, 2])
    """

    _kind = "classifier"
    _standard = GAP
    _stronger_penalty = "a smaller C"

    def __init__(self, kernel: PairFunction, C: float = 1.0) -> None:
        self.kernel: Any = kernel
        self.C = C

    def _check(self) -> bool:
        self.kernel, self.C = own_copy(self.kernel), real(self.C, "C", positive=True)
        return bool(self.kernel.takes_items)

    def _read_targets(self, y: ArrayLike) -> NDArray[Any]:
        return read_labels(y)

    def _fits(self, X: Points, labels: NDArray[Any]) -> Iterator[Fit]:
        self.classes_ = two_classes(labels)
        y = np.where(labels == self.classes_[1], 1.0, -1.0)
        # αᵢ = aᵢyᵢ with 0 ≤ aᵢ ≤ C
        lower = np.minimum(0, self.C * y)
        upper = np.maximum(0, self.C * y)
        return solutions(Dual(y, lower, upper), self.kernel, X)

    def _keep(self, f: Fit) -> None:
        super()._keep(f)
        self.gap_ = f.gap
        self.support_ = np.flatnonzero(f.alpha)

    def decision_function(self, X: Any) -> Array:
        """f(x) for each point x of X: positive for `classes_[1]`, and ±1 on the margins.

        Raises:
            ValueError: If the model is not fitted, or X is unlike the points that it was fitted on.
        """
        return self._evaluate(X)

    def predict(self, X: Any) -> NDArray[Any]:
        """The label of each point x of X: `classes_[1]` if f(x) > 0, or else `classes_[0]`.

        Raises:
            ValueError: As for `decision_function`.
        """
        positive = self.decision_function(X) > 0
        return np.asarray(np.take(self.classes_, positive.astype(np.intp)))

    def score(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The fraction of the points of X that get their label y.

        Raises:
            ValueError: As for `predict`, or if y has a label that the model has not seen.
        """
        predicted = self.predict(X)
        labels = read_labels(self._targets(y, len(predicted)), known=self.classes_)
        p = self._weights(sample_weight, len(labels))
        return float(np.average(predicted == labels, weights=p))
