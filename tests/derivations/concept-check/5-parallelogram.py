import numpy as np


def two_vectors(rng):
    n = rng.integers(2, 7)
    x, y = rng.normal(size=(2, n))
    return {"x": x, "y": y, "i": rng.integers(1, n + 1)}


def midpoint(rng):
    """m is found as the point with the least sum of squared distances to u and v."""
    u, v = rng.normal(size=(2, 4))
    return {"u": u, "v": v, "m": np.linalg.lstsq(np.ones((2, 1)), [u, v])[0][0]}


def two_numbers(rng):
    a, b = rng.normal(size=2)
    return {"a": a, "b": b}


def midpoint_does_better(rng):
    X, y = rng.normal(size=(6, 4)), rng.normal(size=6)
    u, v = rng.normal(size=(2, 4))
    m = (u + v) / 2

    def loss(w):
        return np.abs(X @ w - y).sum()

    assert m @ m < (u @ u + v @ v) / 2
    assert loss(m) <= (loss(u) + loss(v)) / 2 + 1e-12
