"""Finding few rows of a symmetric matrix K, and simple weights c, with cᵀKc < 0.

`slack` is how much of each diagonal entry is put down to rounding: a witness counts only if it
also refutes K + diag(slack). Ties are broken after rounding, so every BLAS finds the same one.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from probkernel._numerics import Array
from probkernel._numerics.cholesky import cholesky

type Rows = NDArray[np.intp]

FEW = 48  # up to this many rows, trying every triple is quick
MANY = 200  # up to this many rows, finding every eigenvector is quick


def indefinite_rows(K: Array, slack: Array) -> Rows | None:
    """Return few rows on which K + diag(slack) is not positive definite, if there are any."""
    diagonal = K.diagonal() + slack
    if diagonal.min() <= 0:
        return np.flatnonzero(diagonal <= 0)[:1]

    # Scaling to a unit diagonal makes the answer independent of the scale of each row.
    scale = 1 / np.sqrt(diagonal)
    C = K * scale
    C *= scale[:, None]
    np.fill_diagonal(C, 1)
    if _is_definite(C):
        return None

    if np.abs(C).max() > 1:
        return np.argwhere(np.tril(np.maximum(abs(C), abs(C.T)) > 1))[0, ::-1]
    size = FEW
    while size < len(C) and _is_definite(C[:size, :size]):
        size *= 2
    return _shrink(C[:size, :size])


def _is_definite(C: Array) -> bool:
    try:
        return bool(np.isfinite(cholesky(C)[-1, -1]))
    except np.linalg.LinAlgError:
        return False


def _shrink(C: Array) -> Rows:
    """Drop the rows that matter least to the lowest eigenvalue, while it stays negative."""
    rows = np.arange(len(C))
    while True:
        S = C[np.ix_(rows, rows)]
        if len(S) <= FEW:
            a, b, c = S[:, :, None], S[:, None, :], S[None, :, :]
            determinants = (1 + 2 * a * b * c - a**2 - b**2 - c**2).round(10)
            if determinants.min() < 0:
                return np.sort(rows[list(np.unravel_index(determinants.argmin(), (len(S),) * 3))])
        lowest = _negative_directions(S)
        order = np.argsort(-(lowest**2).sum(axis=1).round(8), kind="stable")
        drop = len(rows) // 2 if len(rows) > FEW else 1
        least = len(rows) // 4 if len(rows) > MANY else 1
        while drop >= least and _is_definite(S[np.ix_(order[:-drop], order[:-drop])]):
            drop //= 2
        if drop < least:
            return rows
        rows = np.sort(rows[order[:-drop]])


def _negative_directions(C: Array) -> Array:
    """Return unit columns v with vᵀCv < 0: if C is small, those of its lowest eigenvalue."""
    if len(C) <= MANY:
        eigenvalues, V = np.linalg.eigh(C)
        return V[:, eigenvalues <= eigenvalues[0] + 1e-6 * abs(eigenvalues[0]) + 1e-14]
    half = len(C) // 2
    A, B, D = C[:half, :half], C[:half, half:], C[half:, half:]
    if not _is_definite(A):
        return np.pad(_negative_directions(A), [(0, len(D)), (0, 0)])
    # For v = (−A⁻¹Bw, w) we have vᵀCv = wᵀ(D − BᵀA⁻¹B)w: the same problem at half the size.
    solved = np.linalg.solve(A, B)
    W = _negative_directions(D - B.T @ solved)
    V = np.vstack([-solved @ W, W])
    return np.asarray(V / np.linalg.norm(V, axis=0))


def simple_weights(K: Array, slack: Array) -> Array:
    """Return weights that refute K + diag(slack): small whole numbers where those will do."""
    if len(K) == 1:
        return np.ones(1)
    shifted = K + np.diag(slack)
    for c in _candidates(shifted):
        if c @ shifted @ c < 0:
            break
    sign = 1 if c[np.flatnonzero(c)[0]] > 0 else -1
    return sign * c + 0.0  # adding 0.0 turns −0.0 into 0.0


def _candidates(K: Array) -> Iterator[Array]:
    """Yield ever finer roundings of a direction in which K is negative."""
    v = _lowest_direction(K, np.ones(len(K)))
    for largest in [*range(1, 21), 50, 100, 1000]:
        yield np.round((largest * v).round(8))
    v = _lowest_direction(K, 1 / np.sqrt(K.diagonal()))
    for digits in range(1, 18):
        yield np.array([float(f"{weight:.{digits}g}") for weight in v])


def _lowest_direction(K: Array, scale: Array) -> Array:
    C = np.nan_to_num(K * scale * scale[:, None])
    v: Array = scale * _negative_directions(C / np.abs(C).max())[:, 0]
    largest: float = np.abs(v).max()
    return v / largest
