"""What the files in tests/derivations import to describe their symbols."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


def finite_space(probabilities: ArrayLike) -> dict[str, Any]:
    """P, E, var and cov, for events and random variables given as one entry per outcome."""
    p = np.array(probabilities, dtype=float).ravel()

    def E(X: Any, given: Sequence[Any] = ()) -> float:
        weights = p * np.prod(given, axis=0)
        return float(np.sum(weights * X) / np.sum(weights))

    def P(*events: Any, given: Sequence[Any] = ()) -> float:
        return E(np.all(events, axis=0), given)

    def cov(X: Any, Y: Any) -> float:
        return E((X - E(X)) * (Y - E(Y)))

    return {"P": P, "E": E, "cov": cov, "var": lambda X: cov(X, X)}
