"""Distances, and Gaussians of them, with no digits lost far from the origin."""

import numpy as np

from probkernel._numerics import Array
from probkernel._numerics.blocks import BLOCK_ENTRIES, row_blocks
from probkernel._numerics.tiles import Index, Tiles

FEW_DIFFERENCES = 2000
MEDIAN_POINTS = 3000
CANCELLATION = 64  # how far the terms of a sum may exceed it before we distrust its last digits
UNDERFLOW = -700  # exp is many times slower below this, where it is less than 1e-304


def squared_norms(U: Array) -> Array:
    """Return ‖u‖² for each u along the last axis."""
    return np.asarray(np.einsum("...k,...k", U, U))


def squared_distances(X: Array, Y: Array) -> Array:
    """Return ‖xᵢ − yⱼ‖² in row i and column j."""
    if len(X) * Y.size <= BLOCK_ENTRIES:
        return squared_norms(X[:, None] - Y)
    return np.vstack([squared_norms(X[i, None] - Y) for i in row_blocks(len(X), Y.size)])


def median_distance(X: Array) -> float:
    """Return the median of ‖xᵢ − xⱼ‖ over i < j, leaving out the zeros if they are the most."""
    from scipy.spatial.distance import pdist

    if len(X) > MEDIAN_POINTS:
        X = np.random.default_rng(0).choice(X, MEDIAN_POINTS, replace=False)
    distances = pdist(X)
    if not distances.any():
        raise ValueError("X has no two different points, so no distance; choose sigma yourself.")
    return float(np.median(distances) or np.median(distances[distances > 0]))


def is_easy(X: Array, Y: Array, sigma: float) -> bool:
    """Say whether the plain formula for the RBF kernel is the quickest, and safe."""
    return X.size * len(Y) <= FEW_DIFFERENCES and 1e-100 < sigma < 1e100


def gaussian_tiles(X: Array, Y: Array, sigma: float) -> Tiles:
    """Return tiles of exp(−‖u − v‖²/2), for u = (x − centre) / σ and v = (y − centre) / σ.

    The exponent is (u, −‖u‖²/2, 1)·(v, 1, −‖v‖²/2), so one matrix product gives a whole tile.
    """
    centre = Y.mean(axis=0)
    V = _lifted(Y, centre, sigma)
    U = V if Y is X else _lifted(X, centre, sigma)
    a = U[:, -1]
    may_cancel = not a.min() > -CANCELLATION
    may_underflow = not 2 * (a.min() + V[:, -1].min()) > UNDERFLOW

    def tile(i: Index, j: Index) -> Array:
        u = U[i].copy()
        u[:, -2] = a[i]
        u[:, -1] = 1
        E: Array = u @ V[j].T
        if may_cancel:
            _repair(E, X[i], Y[j], a[i], sigma)
        if Y is X and i is j:
            np.fill_diagonal(E, 0)
        if may_underflow and E.min() <= UNDERFLOW:
            visible = E > UNDERFLOW
            np.exp(E.clip(UNDERFLOW, 0, out=E), out=E)
            return np.multiply(E, visible, out=E)
        if E.max() > 0:
            E.clip(UNDERFLOW, 0, out=E)
        return np.exp(E, out=E)

    return tile


def _lifted(Y: Array, centre: Array, sigma: float) -> Array:
    V = np.empty((len(Y), Y.shape[1] + 2), order="F")
    v = V[:, :-2]
    v[:] = Y
    v -= centre
    v /= sigma
    V[:, -2] = 1
    V[:, -1] = squared_norms(v) / -2
    return V


def _repair(E: Array, X: Array, Y: Array, a: Array, sigma: float) -> None:
    """Recompute from x − y the exponents whose digits the matrix product cancelled."""
    limit = np.maximum(a / CANCELLATION, UNDERFLOW + 1e-10 * a)
    i, j = np.divmod(np.flatnonzero(~(limit[:, None] > E)), len(Y))
    for part in row_blocks(len(i), X.shape[1]):
        E[i[part], j[part]] = squared_norms((X[i[part]] - Y[j[part]]) / sigma) / -2


def damped_series(U: Array, V: Array, degree: int) -> Array:
    """Return exp(−‖u‖²/2) exp(−‖v‖²/2) Σⱼ (u·v)ʲ / j! over j ≤ degree, by Horner's rule.

    Each step takes an equal share of the two Gaussian factors, since far from the origin they
    would underflow, and the series overflow, if taken on their own.
    """
    share = np.outer(*(np.exp(squared_norms(W) / (-2 * (degree + 1))) for W in (U, V)))
    product = share * (U @ V.T)
    gaussian = share.copy()
    K = share.copy()
    for j in range(degree, 0, -1):
        gaussian *= share
        K *= product
        K *= 1 / j
        K += gaussian
    return K
