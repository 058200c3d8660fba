from itertools import product
from statistics import NormalDist

import numpy as np
from scipy.linalg import null_space
from scipy.spatial.distance import cdist
from scipy.special import binom, factorial

from booktools.derivations import finite_space
from probkernel import RBF

DEGREE = 16  # for our small points, the terms above this are below rounding
INDICES = [(j - i, i) for j in range(DEGREE + 1) for i in range(j + 1)]

FIRST = np.array([True, True, False, False])
SECOND = np.array([True, False, True, False])


def parabola(rng):
    X = np.array([-1, 0, 1])
    return finite_space([1, 1, 1]) | {"X": X, "Y": X**2}


def population(rng):
    return finite_space(rng.dirichlet(np.ones(4))) | {"M": FIRST, "F": ~FIRST, "C": SECOND}


def hiv(rng):
    return finite_space([999, 1, 99, 98901]) | {"D": FIRST, "T_plus": SECOND, "T_minus": ~SECOND}


def band(rng):
    """X matters only through its place beside the band, so three outcomes stand for it."""
    mu, sigma = rng.normal(), rng.uniform(0.5, 2)
    left, right = (NormalDist(mu, sigma).cdf(mu + t * sigma) for t in (-1, 1))
    places = mu + sigma * np.array([-2, 0, 2])
    return finite_space([left, right - left, 1 - right]) | {"X": places, "mu": mu, "sigma": sigma}


def point(rng):
    """The probability of a point is the jump of the CDF there."""
    x, X = rng.normal(), NormalDist()
    return {"x": x, "f": X.pdf, "P(X = x)": X.cdf(x) - X.cdf(x - 1e-13)}


def number(rng):
    return {"t": rng.uniform(0.5, 2)}


def psi(a, x):
    j = sum(a)
    if j == 0:
        return np.exp(-(x @ x) / 2)
    return (np.exp(-(x @ x)) / factorial(j)) ** (0.5 / j) * binom(j, a[0]) ** 0.5 * np.prod(x**a)


def gaussian(rng):
    x, y = rng.uniform(-0.8, 0.8, size=(2, 2))
    features = {tuple(z): RBF(1).truncated(DEGREE).features([z])[0] for z in (x, y)}

    def varphi(a, x):
        return features[tuple(x)][INDICES.index(a)]

    return {"x": x, "y": y, "a": set(INDICES), "k": RBF(1), "psi": psi, "varphi": varphi}


def printed_feature(rng):
    symbols, a = gaussian(rng), tuple(rng.integers(1, 4, size=2).tolist())
    by_degree_10 = sum(psi(a, np.ones(2)) ** 2 for a in INDICES if sum(a) <= 10)
    assert round(by_degree_10, 4) == 397.0466
    return symbols | {"a": a, "j": sum(a)}


def divergence(rng):
    for j in range(1, 40):
        added = sum(psi((i, j - i), np.ones(2)) ** 2 for i in range(j + 1))
        assert added > 0.999 * 2**j / (np.e**2 * j)  # equal at j = 1


def balls(rng):
    a = tuple(rng.integers(1, 3, size=3).tolist())
    ways = [tuple(map(way.count, range(3))) for way in product(range(3), repeat=sum(a))]
    return {"a": a, "j": sum(a), "N": ways.count(a)}


def candidate(rng):
    X = rng.uniform(size=(4, 3))
    i, j = rng.integers(1, 5, size=2)
    K = np.exp(-cdist(X, X, "sqeuclidean") / 2)
    return {"X": X, "x": X, "k": RBF(1), "K": K, "i": i, "j": j}


def wide_matrix(rng):
    n = rng.integers(2, 5)
    m = n + rng.integers(1, 4)
    spaces = {"null": null_space, "dim": lambda basis: basis.shape[1]}
    return spaces | {"X": rng.normal(size=(n, m)), "n": n, "m": m}
