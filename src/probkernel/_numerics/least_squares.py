"""The linear systems of ridge regression, each with an estimate of its error."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from probkernel._inputs.points import Points, distinct
from probkernel._numerics import EPSILON, Array
from probkernel._numerics.cholesky import cholesky
from probkernel._numerics.vouch import (
    SCORES,
    best,
    has_few_features,
    relative,
    rounding_error,
    training_gram,
)
from probkernel.kernels import Kernel

ZERO = 50 * EPSILON  # a singular value below this share of the largest may be rounding alone
CLEAR = 1e-10  # and one above this share is not


def solve_shifted(K: Array, lam: float, y: Array, X: Points) -> tuple[Array, float]:
    """Solve (K + λI)α = y, overwriting the Gram matrix K of X. Return α and its error."""
    from scipy.linalg import cho_solve

    if lam == 0:
        # Repeated points make K singular, so we merge them and share out their coefficient.
        first, group = distinct(X)
        if len(first) < len(X):
            size = np.bincount(group)
            merged = K[np.ix_(first, first)], 0, np.bincount(group, y) / size, X[first]
            alpha, error = solve_shifted(*merged)
            return (alpha / size)[group], error
    diagonal = K.diagonal().copy()
    np.fill_diagonal(K, diagonal + lam)
    try:
        alpha = cho_solve((cholesky(K, overwrite=True).T, True), y, check_finite=False)
    except np.linalg.LinAlgError:
        return y, np.inf
    return alpha, relative(rounding_error(diagonal, alpha), y)


class Weights(NamedTuple):
    w: Array
    error: float
    leverage: Array


def least_squares(F: Array, lam: float, y: Array, source: tuple[Kernel, Points]) -> Weights:
    """Return the shortest w that minimises ‖Fw − y‖² + λ‖w‖², for features from `source`."""
    U, s, Vt, scale = scaled_svd(np.vstack([F, np.sqrt(lam) * np.eye(F.shape[1])]))
    null = (s <= ZERO * s[0]) & (lam == 0)
    U = U[: len(F), ~null]
    V = (Vt / scale).T
    w = V[:, ~null] @ (U.T @ y / s[~null])
    error = 4 * EPSILON * s[0] / s[~null].min(initial=np.inf)
    if null.any():
        w -= V[:, null] @ np.linalg.lstsq(V[:, null], w)[0]
        # A direction that rounding alone hid could have fitted all that is left of y.
        target = U @ (U.T @ y) if keeps_every_direction(*source) else y
        error += relative(np.abs(F @ w - target) + EPSILON * np.abs(F) @ np.abs(w), y)
    return Weights(w, error, np.vecdot(U, U))


def coefficients(F: Array, lam: float, y: Array, w: Array) -> Array:
    """Return α = (y − Fw) / λ, corrected so that Fᵀα = w. If λ = 0, return the shortest such α."""
    alpha = (y - F @ w) / lam if lam > 0 else np.zeros(len(F))
    return np.asarray(alpha + np.linalg.lstsq(F.T, w - F.T @ alpha)[0])


def scaled_svd(A: Array) -> tuple[Array, Array, Array, Array]:
    """Return U, s and Vᵀ after scaling A's columns to length 1, and their lengths."""
    scale = np.linalg.norm(A, axis=0)
    scale[scale == 0] = 1
    return *np.linalg.svd(A / scale, full_matrices=False), scale


def keeps_every_direction(kernel: Kernel, X: Points) -> bool:
    """Say whether a linear dependence among the features of X is a fact about X.

    If it is, shaking the points by a few spacings ends it. If it is rounding, as with the powers
    of a timestamp, the shaken points have a lower rank than points spread around the origin.
    """
    random = np.random.default_rng(0)
    rows = X[random.integers(len(X), size=2 * kernel.feature_count(X) + 10)]
    size = np.where(X.any(axis=0), np.abs(X).max(axis=0), 1)
    steps = [np.diff(np.unique(column)) for column in X.T]
    spacing = [np.median(step) * np.sqrt(len(step)) if len(step) else 0 for step in steps]
    shake = random.uniform(-1, 1, rows.shape)
    try:
        near, anywhere = [
            scaled_svd(kernel.features(Z))[1]
            for Z in (rows + np.where(spacing, spacing, size) * shake, size * shake)
        ]
    except ValueError:  # the kernel takes whole numbers, on which its features are exact
        return True
    return bool(np.sum(near > CLEAR * near[0]) >= np.sum(anywhere > ZERO * anywhere[0]))


class Inverse(NamedTuple):
    """Ay and the diagonal of A = (K + λI)⁻¹, up to a common factor, and their ratio's error."""

    alpha: Array
    diagonal: Array
    error: float


def shifted_inverses(kernel: Kernel, X: Points, y: Array, lams: list[float]) -> Iterator[Inverse]:
    """Yield the `Inverse` for each λ. One that rounding spoils has an infinite α."""
    s, V = np.linalg.eigh(training_gram(kernel, X))
    with np.errstate(all="ignore"):
        inverse = 1 / (s + np.array(lams)[:, None])
        alphas = (inverse * (y @ V)) @ V.T
        diagonals = inverse @ np.square(V, out=V).T
    del V

    def attempts(j: int) -> Iterator[Inverse]:
        error = 4 * EPSILON * s[-1] * inverse[j, 0] if s[0] + lams[j] > 0 else np.inf
        yield Inverse(alphas[j], diagonals[j], error)
        if has_few_features(kernel, X):
            F = kernel.features(X)
            w, error, leverage = least_squares(F, lams[j], y, (kernel, X))
            yield Inverse(y - F @ w, 1 - leverage, (error + EPSILON) / abs(1 - leverage).min())
        yield _by_cholesky(kernel.gram(X), lams[j], y)

    for j in range(len(lams)):
        found = best(attempts(j), SCORES)
        yield found if found.error <= SCORES.limit else Inverse(y + np.inf, np.ones(len(y)), np.inf)


def _by_cholesky(K: Array, lam: float, y: Array) -> Inverse:
    """Unlike an eigendecomposition, this is as good as each entry of K, but serves one λ."""
    from scipy.linalg import cho_solve

    root = np.sqrt(np.abs(K.diagonal()))
    np.fill_diagonal(K, K.diagonal() + lam)
    try:
        A = cho_solve((cholesky(K, overwrite=True).T, True), np.eye(len(K)), check_finite=False)
    except np.linalg.LinAlgError:
        return Inverse(y, y, np.inf)
    alpha, diagonal = A @ y, A.diagonal().copy()
    # An error E in K moves α by AEα, and Aᵢᵢ by (AEA)ᵢᵢ.
    reach = np.linalg.norm(A * root, axis=1)
    doubt = reach * (np.linalg.norm(root * alpha) + reach * np.abs(alpha / diagonal)) / diagonal
    error = 4 * EPSILON * np.linalg.norm(doubt) / (np.linalg.norm(alpha / diagonal) or 1)
    return Inverse(alpha, diagonal, float(error))
