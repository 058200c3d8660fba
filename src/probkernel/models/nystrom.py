"""Ridge regression for more points than a Gram matrix can hold."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from probkernel._inputs.estimator import own_copy
from probkernel._inputs.functions import PairFunction
from probkernel._inputs.parameters import real, whole
from probkernel._inputs.points import Points, distinct
from probkernel._numerics import Array
from probkernel._numerics.landmarks import bases, weights_in_span
from probkernel._numerics.least_squares import coefficients
from probkernel._numerics.vouch import LANDMARKS, Fit, has_few_features
from probkernel.models.base import Regressor


class NystromRidge(Regressor):
    """Minimise Σᵢ (f(xᵢ) − yᵢ)² + λ‖f‖² over f(x) = Σⱼ αⱼ k(zⱼ, x) for m landmarks zⱼ.

    The time grows as n m², and the memory beyond the data as m² alone. With every point as a
    landmark this is `KernelRidge`. To see progress, call `logging.basicConfig(level="INFO")`.

    Args:
        kernel: A kernel, or a plain function of two points, checked on the landmarks.
        lam: The penalty λ ≥ 0.
        landmarks: How many training points to draw as landmarks.
        seed: Chooses them.

    Attributes:
        landmarks_: The points drawn, less any that the others span to within rounding.
        alpha_: Their coefficients.

    Examples:
        >>> from probkernel import RBF
        >>> x = np.linspace(0, 6, 100_000)
        >>> model = NystromRidge(RBF(1), lam=0.01, landmarks=30).fit(x, np.sin(x))
        >>> model.predict([np.pi / 6]).round(3).tolist()
        [0.5]
    """

    _standard = LANDMARKS

    def __init__(
        self, kernel: PairFunction, lam: float = 1.0, landmarks: int = 500, seed: int = 0
    ) -> None:
        self.kernel: Any = kernel
        self.lam = lam
        self.landmarks = landmarks
        self.seed = seed

    def _check(self) -> bool:
        self.kernel, self.lam = own_copy(self.kernel), real(self.lam, "lam")
        self.landmarks = whole(self.landmarks, "landmarks", least=1)
        self.seed = whole(self.seed, "seed")
        return bool(self.kernel.takes_items)

    def _fits(self, X: Points, y: Array) -> Iterator[Fit]:
        k, lam = self.kernel, self.lam
        m = min(len(X), self.landmarks)
        Z = X[np.random.default_rng(self.seed).choice(len(X), m, replace=False)]
        Z = Z[distinct(Z)[0]]
        for attempt, basis in enumerate(bases(k, Z, lam, share=m / len(X))):
            # With WᵀMW = I, this is plain ridge regression on the features F = k(X, Z) W.
            G, b = basis.products(X, y, lam)  # FᵀF and Fᵀy
            w, error = basis.solve(G, lam, b, y)
            yield Fit(k, basis.Z, basis.W @ w, error)
            if attempt == 0 and has_few_features(k, X):
                w, error = weights_in_span(k, Z, X, y, lam)
                yield Fit(k, Z, coefficients(k.features(Z), 0, y, w), error, w=w)

    def _keep(self, f: Fit) -> None:
        super()._keep(f)
        self.landmarks_ = f.X
