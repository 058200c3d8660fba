"""Deciding whether a symmetric matrix is positive definite, and if not, in which direction."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from probkernel._numerics import Array
from probkernel._numerics.blocks import slices

MANY = 200  # up to this many rows, finding every eigenvector is quick
LARGE = 900  # above this many rows, our blocks are quicker than one call of LAPACK
BLOCK = 96


def is_definite(K: Array, diagonal: Array, precision: type = np.float64) -> bool:
    """Say whether K is positive definite once it is given this positive diagonal."""
    if len(K) > LARGE:
        return _breakdown(K, diagonal, precision) is None
    C = K.copy()
    np.fill_diagonal(C, diagonal)
    try:
        return math.isfinite(np.linalg.cholesky(C.T)[-1, -1])
    except np.linalg.LinAlgError:
        return False


def negative_directions(C: Array) -> Array:
    """Return unit columns v with vᵀCv < 0: if C is small, those of its lowest eigenvalue."""
    if len(C) > MANY and (v := _breakdown(C, C.diagonal(), np.float64)) is not None:
        return np.asarray(v[:, None] / np.linalg.norm(v))
    eigenvalues, V = np.linalg.eigh(C)
    return V[:, eigenvalues <= eigenvalues[0] + 1e-6 * abs(eigenvalues[0]) + 1e-14]


def _breakdown(K: Array, diagonal: Array, precision: type) -> Array | None:
    """Run Cholesky's method in blocks, at a unit diagonal. If it fails, return v with vᵀKv ≤ 0."""
    n = len(K)
    scale = 1 / np.sqrt(diagonal)
    R: NDArray[Any] = np.empty((n, n), precision)
    done: list[tuple[slice, Array]] = []
    for i in slices(n, BLOCK):
        S = K[i, i.start :] * scale[i.start :]
        S *= scale[i, None]
        np.fill_diagonal(S, 1)
        S -= R[: i.start, i].T @ R[: i.start, i.start :]
        corner = np.nan_to_num(S[:, : len(S)].T)
        try:
            inverse = np.linalg.inv(np.linalg.cholesky(corner))
        except np.linalg.LinAlgError:
            v = np.zeros(n)
            v[i] = np.linalg.eigh(corner / max(1, np.abs(corner).max()))[1][:, 0]
            for j, inverse in reversed(done):
                v[j] = -(R[j, j.stop :] @ v[j.stop :]) @ inverse
            return np.asarray(scale * v)
        S = inverse @ S[:, len(S) :]
        S += 1  # taking it off again flushes the tiny numbers that make products slow
        np.subtract(S, 1, out=R[i, i.stop :])
        done.append((i, inverse))
    return None


def exact_direction(K: NDArray[Any]) -> NDArray[Any] | None:
    """Return whole numbers c with cᵀKc < 0, if there are any, for a K of ints or Fractions."""
    n = len(K)
    denominator = math.lcm(*[value.denominator for value in K.flat])
    # Bareiss's elimination on (K | I). The right half records each row as a mix of the first ones.
    M = np.hstack([K * denominator // 1, np.eye(n, dtype=object)])
    previous = 1
    while m := len(M):
        pivot = M[0, 0]
        if pivot > 0:
            M, previous = (pivot * M[1:, 1:] - M[1:, :1] * M[0, 1:]) // previous, pivot
        elif pivot == 0 and not any(M[0, :m]):
            M = M[1:, 1:]
        else:
            j = np.flatnonzero(M[0, :m])[0]
            c = M[0, m:] if j == 0 else (abs(M[j, j]) + 1) * M[0, m:] - M[0, j] * M[j, m:]
            return np.asarray(c // math.gcd(*c))
    return None
