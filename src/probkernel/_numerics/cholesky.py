"""The Cholesky factorisation, at any size.

With several threads, the OpenBLAS inside NumPy and SciPy can crash the interpreter on a matrix
of 20,000 rows. So LAPACK never gets more than `LARGE` rows from us at once.
"""

import numpy as np

from probkernel._numerics import Array
from probkernel._numerics.blocks import slices

LARGE = 8192


def cholesky(K: Array, *, overwrite: bool = False) -> Array:
    """Return R with RᵀR = K, of which only the upper triangle counts.

    Raises `LinAlgError` if the symmetric matrix K is not positive definite.
    """
    if len(K) <= LARGE and not overwrite:
        return np.asarray(np.linalg.cholesky(K.T, upper=True))

    from scipy.linalg import cho_factor, solve_triangular

    R = K if overwrite else K.copy()
    if len(K) <= LARGE:
        # R.T is the same matrix in the memory order that LAPACK can factorise without a copy.
        return np.asarray(cho_factor(R.T, lower=True, overwrite_a=True, check_finite=False)[0].T)
    for rows in slices(len(K), LARGE // 12):
        above = R[: rows.start]
        R[rows, rows.start :] -= above[:, rows].T @ above[:, rows.start :]
        R[rows, rows] = corner = cholesky(R[rows, rows])
        right = R[rows, rows.stop :]
        right[:] = solve_triangular(corner, right, trans="T", check_finite=False)
    return R
