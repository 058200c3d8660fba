import numpy as np

from probkernel import Min


def feature_map(n):
    """The package's map, as φ(x) or as φⱼ(x)."""

    def varphi(*arguments):
        *j, x = arguments
        features = Min(n).features([x])[0]
        return features[j[0] - 1] if j else features

    return varphi


def five(rng):
    return {"varphi": feature_map(5)}


def inputs(rng):
    n = rng.integers(3, 9)
    x, y, j = rng.integers(1, n + 1, size=3)
    return {"n": n, "x": x, "y": y, "j": j, "varphi": feature_map(n)}


def whole_table(rng):
    n = rng.integers(2, 9)
    x = np.arange(1, n + 1)
    return {"K": np.minimum.outer(x, x), "F": Min(n).features(x)}


def no_shorter_map(rng):
    """With n − 1 features, some weights cancel the rows of G. They do not cancel K."""
    for n in range(1, 12):
        x = np.arange(1, n + 1)
        K = np.minimum.outer(x, x)
        assert np.linalg.matrix_rank(K) == n
        G = rng.normal(size=(n, n - 1))
        c = np.linalg.eigh(G @ G.T).eigenvectors[:, 0]
        assert np.allclose(c @ G, 0)
        assert c @ K @ c > 0.25


def rods(rng):
    # Quadrature bisects its interval, so it is exact for jumps at multiples of T/16.
    T = rng.uniform(1, 5)
    x, y = T * rng.integers(1, 16, size=2) / 16
    return {"x": x, "y": y, "T": T}
