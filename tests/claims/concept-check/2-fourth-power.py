from collections import Counter
from itertools import product

import numpy as np

from booktools.derivations import generic, is_psd
from probkernel import Linear


def proofs(X=generic(6, 2), t=generic(6)):
    K1, K, other = X @ X.T, (Linear() ** 4).gram(X), np.subtract.outer(t, t) ** 4
    yield "That is the square. Square it once more", np.isclose((K1**2) ** 2, K)
    yield "multiplying the values of two kernels gives a kernel", is_psd(K1 * np.outer(t, t))
    yield "We use it twice", np.isclose((K1 * K1) * (K1 * K1), K)
    fails = other.min() >= 0 and np.allclose(other, other.T) and not is_psd(other)
    yield "$(x - y)^4$ is never negative either, and it is no kernel", fails
    yield "on the real line is symmetric and never negative either", fails
    yield "So it is no kernel", fails
    yield r"$x^\top y$ is often negative and is a kernel", K1.min() < 0 and is_psd(K1)
    lists = list(product(range(2), repeat=4))
    F = X[:, lists].prod(axis=2)
    yield "Write the inner product out four times", np.isclose(F @ F.T, K)
    mixed = F[:, 1:-1]
    yield "That loses all the cross terms", np.isclose(K - X**4 @ X.T**4, mixed @ mixed.T)
    m = Counter(tuple(sorted(indices)) for indices in lists)
    G = X[:, list(m)].prod(axis=2) * np.sqrt(list(m.values()))
    yield "That leaves the inner product as it was", np.isclose(G @ G.T, K)
    binomial = list(m.values()) == list(np.poly([-1] * 4))
    yield "For $d = 2$ the counts are the binomial coefficients", binomial
    squared = np.square(np.square((X[:, None] * X).sum(axis=2)))
    yield "the same answer from $d$ multiplications and two squarings", np.isclose(squared, K)
