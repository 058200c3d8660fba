"""Reading the labels of two classes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from probkernel._inputs.arrays import as_array

MISSING = {"nan", "inf", "-inf", "None", "<NA>", "NaT"}


def read_labels(y: ArrayLike, known: NDArray[Any] | None = None) -> NDArray[Any]:
    """Return y as an array, if no label is missing and, given `known` ones, none is new."""
    labels = np.atleast_1d(as_array(y, "y"))
    if labels.dtype.kind not in "biu":
        values = labels.ravel().tolist()
        for label in dict.fromkeys(values):
            if not label.strip() if isinstance(label, str) else str(label) in MISSING:
                row = next(i for i, value in enumerate(values) if value is label)
                what = str(label).strip() or "a blank"
                raise ValueError(f"y has {what} in row {row}; drop the row or give its label.")
    if known is not None and (new := set(labels.ravel().tolist()) - set(known.tolist())):
        raise ValueError(f"y has the label {new.pop()!r}, but the model knows {known.tolist()}.")
    return labels


def two_classes(y: NDArray[Any]) -> NDArray[Any]:
    """Return the two labels in y, sorted."""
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
