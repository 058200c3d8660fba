from functools import reduce

import numpy as np

from probkernel import Linear, Polynomial

KERNELS = {"k_1": Linear(), "k_2": Polynomial(2), "k": Polynomial(4)}


def pair(rng):
    d = rng.integers(2, 5)
    x, y = rng.normal(size=(2, d))
    return KERNELS | {"x": x, "y": y, "d": d}


def plane(rng):
    x, y = rng.normal(size=(2, 2))
    return {"x": x, "y": y}


def sample(rng):
    n = 5
    X = rng.normal(size=(n, 3))
    return {
        "n": n,
        "X": X,
        "x": X,
        "c": rng.normal(size=n),
        "K": Polynomial(4).gram(X),
        "varphi": lambda x: reduce(np.kron, [x] * 4),
    }
