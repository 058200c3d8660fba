"""The support vector machine for two classes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from probkernel._inputs.arrays import Array, as_array
from probkernel._inputs.parameters import real
from probkernel.kernels import as_kernel
from probkernel.models.base import KernelLike, Model
from probkernel.models.certify import solve_certified

MISSING = {"nan", "inf", "-inf", "None", "<NA>", "NaT"}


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
        gap_: The relative duality gap (P − D) / P, where P is the objective above and D that
            of its dual, so no f beats P by more than this fraction. It is at most 1e-6, or
            `fit` raises an error. Rounding error in a residual yᵢ − f(xᵢ) is not counted, up to
            1e-7 of the largest |yᵢ|.

    Examples:
        >>> from probkernel.kernels import Linear
        >>> model = KernelSVM(Linear(), C=10).fit([0, 1, 3, 5], ["no", "no", "yes", "yes"])
        >>> model.decision_function([0, 1, 3, 5]).round(4).tolist()
        [-2.0, -1.0, 1.0, 3.0]
        >>> model.predict([2.5]).tolist(), model.support_.tolist()
        (['yes'], [1, 2])
    """

    _kind = "classifier"

    def __init__(self, kernel: KernelLike, C: float = 1.0) -> None:
        self.kernel = kernel
        self.C = C

    def _read_targets(self, y: ArrayLike) -> NDArray[Any]:
        labels = np.atleast_1d(as_array(y, "y"))
        if labels.dtype.kind not in "biu":
            values = labels.ravel().tolist()
            for label in dict.fromkeys(values):
                if not label.strip() if isinstance(label, str) else str(label) in MISSING:
                    row = next(i for i, value in enumerate(values) if value is label)
                    what = str(label).strip() or "a blank"
                    raise ValueError(f"y has {what} in row {row}; drop the row or give its label.")
        return labels

    def _fit(self, X: Array, y: NDArray[Any]) -> None:
        kernel = as_kernel(self.kernel)
        C = real(self.C, "C", positive=True)
        self.classes_ = _two_classes(y)
        signs = np.where(y == self.classes_[1], 1.0, -1.0)
        lower = np.minimum(C * signs, 0)
        upper = np.maximum(C * signs, 0)
        solution = solve_certified(kernel, X, signs, lower, upper, intercept=True)
        self.intercept_ = solution.b
        self.gap_ = solution.gap
        self.support_ = np.flatnonzero(solution.alpha)
        self._keep(kernel, X, solution.alpha, solution.w)

    def decision_function(self, X: ArrayLike) -> Array:
        """f(x) for each point x of X: positive for `classes_[1]`, and ±1 on the margins."""
        return self._evaluate(X)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The label of each point x of X: `classes_[1]` if f(x) > 0, or else `classes_[0]`."""
        positive = self.decision_function(X) > 0
        labels: NDArray[Any] = np.take(self.classes_, positive.astype(np.intp))
        return labels

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The fraction of the points of X that get their label y."""
        labels = self.predict(X)
        y = self._targets(y, len(labels))
        if unknown := set(y.tolist()) - set(self.classes_.tolist()):
            raise ValueError(
                f"y has the label {unknown.pop()!r}, but the model knows {self.classes_.tolist()}."
            )
        return float(np.mean(labels == y))


def _two_classes(y: NDArray[Any]) -> NDArray[Any]:
    try:
        classes = np.unique(y)
    except TypeError:
        raise ValueError(f"y mixes labels that cannot be sorted: {set(y)}; use one type.") from None
    if len(classes) == 1:
        raise ValueError(f"y has only one class, {classes.tolist()}; an SVM needs two.")
    if len(classes) > 2:
        raise ValueError(
            f"Only binary classification is supported. y has {len(classes)} classes, starting "
            f"{classes[:5].tolist()}. Wrap the model in scikit-learn's OneVsRestClassifier, or "
            "use KernelRidge if y is continuous."
        )
    return classes
