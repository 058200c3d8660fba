"""Fitting the SVM and least absolute deviations: an answer with a small duality gap, or none."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from probkernel._inputs.arrays import Array
from probkernel._numerics.gram_rows import GramRows
from probkernel._numerics.qp import Programme
from probkernel.kernels import Kernel
from probkernel.models.base import training_rows
from probkernel.models.rounding import EPSILON, RoundingError, has_few_features, rounding_error

TOLERANCE = 1e-6  # the largest relative gap that we return
NEGLIGIBLE = 1e-7  # the most rounding error, relative to y, that we forgive in a residual


class Solution(NamedTuple):
    alpha: Array
    b: float
    gap: float
    w: Array | None


@np.errstate(all="ignore")
def solve_certified(
    kernel: Kernel, X: Array, y: Array, lower: Array, upper: Array, *, intercept: bool
) -> Solution:
    """Solve the `Programme`, or without an intercept the one that leaves Σᵢ αᵢ free."""
    # We add a point with φ = 0 and y = 0. If its α has room, it absorbs Σᵢ αᵢ and pins b to 0.
    room = 0 if intercept else (upper - lower).sum()
    qp = Programme(np.append(y, 0), np.append(lower, -room), np.append(upper, room))
    for solution in _attempts(qp, kernel, X, intercept):
        if solution.gap <= TOLERANCE:
            return solution
    raise RoundingError(f"the duality gap stays at {solution.gap:.2g}, above {TOLERANCE:g}")


def _attempts(qp: Programme, kernel: Kernel, X: Array, intercept: bool) -> Iterator[Solution]:
    """Work with the Gram matrix, then with the features, then with the features tamed."""
    size = np.abs(qp.y).max()

    def gap(alpha: Array, r: Array, noise: Array, drift: float = 0) -> float:
        return qp.gap(alpha, r, np.maximum(-4 * noise, noise - NEGLIGIBLE * size), drift)

    K = GramRows(training_rows(kernel, X), *X.shape)
    alpha = qp.solve(K)
    r = qp.y - K @ alpha
    noise = rounding_error(K.diagonal, alpha)
    yield Solution(alpha[:-1], qp.intercept(r), gap(alpha, r, noise), None)

    if not has_few_features(kernel, X):
        return
    del K
    F = kernel.features(X)
    centre = F.mean(axis=0) * intercept
    F = np.vstack([F - centre, 0 * centre])
    _, s, Vt = np.linalg.svd(F, full_matrices=False)
    # Along a direction in which F is huge, ‖w‖² hardly counts. Shrinking F there to `longest`
    # changes the answer by less than the tolerance, as the gap of the true problem must confirm.
    for longest in (np.inf, np.sqrt(1e11 * size / qp.upper[:-1].max())):
        alpha, w = _with_features(qp, F, Vt.T * np.minimum(1, longest / np.abs(s)))
        r = qp.y - F @ w
        noise = 4 * EPSILON * np.abs(F) @ np.abs(w)
        drift = np.linalg.norm(np.abs(w - alpha @ F) + EPSILON * np.abs(alpha) @ np.abs(F))
        b = qp.intercept(r) - float(centre @ w)
        yield Solution(alpha[:-1], b, gap(alpha, r, noise, float(drift)), w)


def _with_features(qp: Programme, F: Array, M: Array) -> tuple[Array, Array]:
    """Solve with the features F M. Then correct w and α on the free points to suit F itself."""
    G = F @ M
    alpha = qp.solve(GramRows(lambda rows: G[rows] @ G[:-1].T, *G[:-1].shape))
    w = M @ (alpha @ G)
    free = qp.free(alpha)
    if len(free):
        A = F[free] - F[free].mean(axis=0)
        r = qp.y[free] - F[free] @ w
        w += M @ np.linalg.lstsq(A @ M, r - r.mean())[0]
        step = np.linalg.lstsq(A.T, w - alpha @ F)[0]
        corrected = alpha[free] + (step - step.mean())
        if np.all((qp.lower[free] <= corrected) & (corrected <= qp.upper[free])):
            alpha[free] = corrected
    return alpha, w
