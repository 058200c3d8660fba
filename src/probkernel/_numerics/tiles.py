"""Working through a Gram matrix in tiles that stay in the processor's cache."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from probkernel._inputs.arrays import Array, slices

type Index = slice | NDArray[np.intp]
type Tiles = Callable[[Index, Index], Array]  # tile(i, j) is a new array K[i][:, j]

ALL = slice(None)
SIDE = 200  # transposing is four times slower if this is a power of two
BELOW_DIAGONAL = np.tri(SIDE, k=-1, dtype=bool)


def in_place(operation: np.ufunc, T: Array, other: Array | float) -> Array:
    """Return operation(T, other), written over the tile T."""
    operation(T, other, out=T)
    return T


def fill(tile: Tiles, n_rows: int, n_columns: int, *, symmetric: bool) -> Array:
    """Return the whole matrix. If it is symmetric, mirror the tiles above the diagonal."""
    if not symmetric and n_rows * n_columns <= SIDE**2:
        return tile(ALL, ALL)
    K = np.empty((n_rows, n_columns))

    def place(i: slice, j: slice) -> None:
        K[i, j] = T = tile(i, j)
        if i is j:
            np.copyto(K[i, i], T.T, where=BELOW_DIAGONAL[: len(T), : len(T)])
        elif symmetric:
            K[j, i] = T.T

    for i in slices(n_rows, SIDE):
        if symmetric:
            place(i, i)
        for j in slices(n_columns, SIDE**2 // (i.stop - i.start), i.stop if symmetric else 0):
            place(i, j)
    return K
