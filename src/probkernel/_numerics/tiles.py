"""Working through a Gram matrix in tiles.

Only a proven kernel is mirrored, cut small or run in threads: a reader's own may be asymmetric,
slow to start on each call, or unsafe in threads.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from probkernel._inputs.points import Points
from probkernel._numerics import Array, Indices
from probkernel._numerics.blocks import BLOCK_ENTRIES, WORTH_THREADS, all_finite, for_each, slices

if TYPE_CHECKING:
    from probkernel.kernels import Kernel

type Index = slice | Indices
type Tiles = Callable[[Index, Index], Array]  # tile(i, j) is a new array K[i][:, j]

ALL = slice(None)
SIDE = 200  # transposing is four times slower if this is a power of two
BELOW_DIAGONAL = np.tri(SIDE, k=-1, dtype=bool)
PREPARED = 20_000  # how many rows a kernel prepares at once


def finite(kernel: Kernel, values: Array) -> Array:
    """Return the matrix, unless it overflowed."""
    if not all_finite(values):
        raise ValueError(f"{kernel!r} overflows float64 on these points; rescale them.")
    return values


@np.errstate(all="ignore")
def gram_matrix(kernel: Kernel, X: Points, Y: Points) -> Array:
    """Return k(X, Y). If Y is X and the kernel is proven, it is exactly symmetric."""
    tile = kernel.tiles(X, Y)
    n, m = len(X), len(Y)
    if n * m <= BLOCK_ENTRIES and (Y is not X or n == 1):
        return finite(kernel, tile(ALL, ALL))
    mirrored = Y is X and kernel.proven
    K = np.empty((n, m))

    def band(i: slice) -> None:
        if not mirrored:
            K[i] = finite(kernel, tile(i, ALL))
            return
        K[i, i] = T = finite(kernel, tile(i, i))
        np.copyto(K[i, i], T.T, where=BELOW_DIAGONAL[: len(T), : len(T)])
        for j in slices(i.start, SIDE):
            K[i, j] = T = finite(kernel, tile(i, j))
            K[j, i] = T.T

    _in_bands(band, kernel, n, Y, SIDE if mirrored else 0)
    return K


@np.errstate(all="ignore")
def gram_times(kernel: Kernel, X: Points, Y: Points, alpha: Array) -> Array:
    """Return k(X, Y) α, without ever holding k(X, Y)."""
    if len(X) > PREPARED:
        return np.hstack([gram_times(kernel, X[i], Y, alpha) for i in slices(len(X), PREPARED)])
    tile = kernel.tiles(X, Y)
    f = np.empty(len(X))

    def band(i: slice) -> None:
        f[i] = tile(i, ALL) @ alpha

    _in_bands(band, kernel, len(X), Y)
    return finite(kernel, f[:, None]).ravel()


def _in_bands(
    band: Callable[[slice], None], kernel: Kernel, n: int, Y: Points, rows: int = 0
) -> None:
    least = min(16 + Y.size // len(Y) // 2, 128)  # each band reads all of Y again
    rows = rows or max(BLOCK_ENTRIES // len(Y), least if kernel.proven else 256)
    if n <= rows:
        return band(slice(0, n))
    threads = kernel.proven and n * len(Y) >= WORTH_THREADS
    for_each(band, list(slices(n, rows))[::-1], threads=threads)  # the longest bands go first
