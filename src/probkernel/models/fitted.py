"""The two forms of a fitted function. Each takes its points in blocks, so memory stays flat."""

from typing import NamedTuple

import numpy as np

from probkernel._inputs.arrays import BLOCK_ENTRIES, Array, row_blocks, slices
from probkernel._numerics.tiles import ALL
from probkernel.kernels import Kernel


class Expansion(NamedTuple):
    """f(z) = Σᵢ αᵢ k(xᵢ, z)."""

    kernel: Kernel
    X: Array
    alpha: Array

    @np.errstate(all="ignore")
    def __call__(self, Z: Array) -> Array:
        height = max(32, BLOCK_ENTRIES // len(self.X))
        f = np.empty(len(Z))
        for rows in slices(len(Z), 4000):
            tile = self.kernel._tiles(Z[rows], self.X)
            for i in slices(len(f[rows]), height):
                f[rows][i] = tile(i, ALL) @ self.alpha
        return self.kernel._finite(f[:, None]).ravel()


class Weights(NamedTuple):
    """f(z) = w·φ(z)."""

    kernel: Kernel
    w: Array

    def __call__(self, Z: Array) -> Array:
        blocks = row_blocks(len(Z), len(self.w))
        return np.concatenate([self.kernel.features(Z[rows]) @ self.w for rows in blocks])
