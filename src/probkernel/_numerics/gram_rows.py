"""A Gram matrix whose rows are computed on demand. An SVM needs few but its support vectors'."""

from collections.abc import Callable

import numpy as np

from probkernel._inputs.points import Points
from probkernel._numerics import Array, Indices
from probkernel._numerics.tiles import ALL, finite
from probkernel._numerics.vouch import training_gram
from probkernel.kernels import Kernel


class GramRows:
    """K for n points, followed by one more point whose row and column are 0."""

    def __init__(self, kernel: Kernel, X: Points) -> None:
        n = len(X)
        self.compute: Callable[[Indices], Array]
        if kernel.proven:
            tile = kernel.tiles(X, X)
            self.compute = lambda rows: finite(kernel, tile(rows, ALL))
        else:
            self.compute = training_gram(kernel, X).__getitem__
        self.batch = 6 + 10_000 // n + X.size // (3 * n)  # more coordinates make a batch save more
        self.storage = np.zeros((n + 1, n + 1))  # takes no memory until it is written to
        self.rows: dict[int, Array] = {n: self.storage[0]}
        self.known = np.append(np.zeros(n), np.inf)
        self.diagonal = np.zeros(n + 1)  # as far as it is known

    def row(self, i: int, priority: Array) -> Array:
        """Return row i. If it is new, also compute the other new rows of highest priority."""
        if i not in self.rows:
            start = len(self.rows)
            count = min(self.batch, len(self.storage) - start)
            rank = self.known - np.maximum(priority, -1e300)
            rank[i] = -np.inf
            new = rank.argpartition(count - 1)[:count]
            block = self.storage[start : start + count]
            block[:, :-1] = self.compute(new)
            self.rows.update(zip(new.tolist(), block, strict=True))
            self.known[new] = np.inf
            self.diagonal[new] = block[:, new].diagonal()
        return self.rows[i]

    def __matmul__(self, alpha: Array) -> Array:
        """Kα, for an α that is 0 wherever the row is not known."""
        product: Array = alpha[list(self.rows)] @ self.storage[: len(self.rows)]
        return product
