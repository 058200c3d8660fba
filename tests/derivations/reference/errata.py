from itertools import product
from statistics import NormalDist

import numpy as np
from scipy.linalg import null_space
from scipy.special import binom, factorial

from booktools.derivations import finite_space, generic, index, number, one_of, psd
from probkernel import RBF, Linear

DEGREE = 16  # for our small points, the terms above this are below rounding
INDICES = [(j - i, i) for j in range(DEGREE + 1) for i in range(j + 1)]
ALL = set(INDICES)
FIRST, SECOND = np.array([[True, True, False, False], [True, False, True, False]])


class Exponents(tuple):
    among = ALL  # what a sum over it runs through


def parabola(code):
    X, Y = np.array([[-1, 0, 1], [1, 0, 1]])
    words = {"$Y$ be": Y, "left side is": code["joint"][0, 0], "right side is": code["product"]}
    return finite_space([1, 1, 1]) | locals()


def population(rng, code):
    M, F, C = FIRST, ~FIRST, SECOND
    words = {"first is": code["unweighted"], "second is": code["twice"], "third is": code["right"]}
    return finite_space(rng.dirichlet(np.ones(4))) | locals()


def hiv(code):
    D, T_plus, T_minus = FIRST, SECOND, ~SECOND
    words = {"the sensitivity is": code["hiv"].sensitivity}
    return finite_space([999, 1, 99, 98901]) | locals()


def normal(code, mu=generic(), sigma=number(0.5, 2), x=generic()):
    """Four outcomes stand for X: each tail, and each half of the band. A point has F's jump."""
    F, f = NormalDist(mu, sigma).cdf, NormalDist(mu, sigma).pdf
    X = mu + sigma * np.array([-2, -0.5, 0.5, 2])
    masses = np.diff([0, F(mu - sigma), F(mu), F(mu + sigma), 1])
    words = {"so it gives": F(mu + sigma) - masses[1:].sum(), "instead of": code["right"]}
    words["it reaches"] = f(mu)
    return finite_space(masses) | locals() | {"P(X = x)": F(x) - F(x - 1e-13)}


def psi(a, x):
    if (j := sum(a)) == 0:
        return np.exp(-(x @ x) / 2)
    return (np.exp(-(x @ x)) / factorial(j)) ** (0.5 / j) * binom(j, a[0]) ** 0.5 * np.prod(x**a)


def gaussian(rng, t=number(0.5, 2), j=one_of(1, 2, 3, 5, 10)):
    (x, y), a = rng.uniform(-0.8, 0.8, size=(2, 2)), Exponents((j - j // 2, j // 2))
    features = {tuple(z): RBF(1).truncated(DEGREE).features([z])[0] for z in (x, y)}
    k, varphi = RBF(1), lambda a, x: features[tuple(x)][INDICES.index(a)]
    added = [sum(psi((i, d - i), np.ones(2)) ** 2 for i in range(d + 1)) for d in range(11)]
    least, total = 2**j / (np.e**2 * j), binom(j, range(j + 1)).sum()
    words = {"has reached": sum(added), "adds at least": added[j] > least - 1e-9}
    words |= {"coefficients add up to": total, "the kernel is": k([1, 1], [1, 1])}
    words["the wrong formula are"] = float(np.sum(np.subtract([1, 2], [3, -1]) ** 2)) ** 2
    return locals() | {"psi": psi}


def balls(rng, code, i=index(3)):
    a = tuple(rng.integers(1, 3, size=3).tolist())
    ways = [tuple(map(way.count, range(3))) for way in product(range(3), repeat=sum(a))]
    j, N, words = sum(a), ways.count(a), {"one in each, in": len(code["ways"])}
    return locals()


def matrices(code, X=generic(3, 5), k_1=psd(3), k_2=psd(3), i=index(3), j=index(3)):
    """The kernels k₁ and k₂ are given by their Gram matrices."""
    (n, m), x_, (x, y), k = X.shape, X, X[0, :2], RBF(2)
    K, null, dim = k.gram(X), null_space, lambda basis: basis.shape[1]
    L, mentioned = np.linalg.cholesky(K), [Linear().gram(X), k_1 - k_2, 1 - abs(x - y)]
    words = {"the difference is the kernel": k_1 - k_2, "writes $K$ as": K}
    words["it has the eigenvalue"] = code["lowest"]([0, 3])
    return locals()
