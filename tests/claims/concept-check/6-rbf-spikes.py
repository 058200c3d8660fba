from itertools import product

import numpy as np
from numpy import allclose, isclose
from scipy.spatial.distance import cdist, pdist

from booktools.derivations import generic, rank


def margins(X, y, sigma):
    return y * (y @ np.exp(-cdist(X, X, "sqeuclidean") / sigma**2))


def any_labels(X=generic(5, 2)):
    y, delta = np.array([*product([1, -1], repeat=5)]), pdist(X).min()
    small, wide = (margins(X, y, sigma) for sigma in (0.99 * delta / np.log(4) ** 0.5, 100))
    yield "has loss zero once $\\sigma$ is small", small.min() > 0 > wide.min()
    yield "it fits coin tosses just as well", small > 0
    yield "all margins are positive", small > 0
    nearest = small.min() > 0 > margins(X, y, 0.99 * pdist(X).max() / np.log(4) ** 0.5).min()
    yield r"and let $\delta$ be the smallest distance between two of the points", nearest
    yield r"x)$. Let $\delta$ be the smallest distance between two of the points", nearest
    right = np.sign(wide / y) == y
    yield "correctly when its margin $y_j f(x_j)$ is positive", right == (wide > 0)
    worst = y[wide[:, 0].argmin()]
    yield "In the worst case all the other points have the opposite label", worst[1:] == -worst[0]
    yield "all are as close as they can be", margins(2 * X, worst, 100)[0] > wide[:, 0].min()
    yield "each point hears mostly itself", allclose(margins(X, y, delta / 5), 1)
    yield "a bump of height 1 centred on $x_i$", isclose(margins(X[:1], np.ones(1), 2), 1)
    twice = margins(X[[0, 0, 1]], np.array([1, -1, 1]), 1)
    yield "Both copies get the same value of $f$", isclose(twice[0], -twice[1])
    ranks = [rank(np.exp(-cdist(Z, Z, "sqeuclidean"))) for Z in (X, X[[0, 0, 1, 2, 3]])]
    yield "On distinct points the Gram matrix $K$", ranks == [5, 4]
    yield "Distinct points are essential", twice.min() <= 0 < small.min()


def sharp(code):
    c = code("0.99 * limit")
    limit, delta = c["limit"], c["delta"]
    first = lambda n, sigma: margins(np.eye(n), np.r_[1, -np.ones(n - 1)], sigma)[0]
    yield "no larger bound in terms of $n$ and $\\delta$ alone is true", first(5, 1.001 * limit) < 0
    yield "For the first point both inequalities above are equalities", isclose(first(5, limit), 0)
    yield "With five basis vectors the bound is", len(c["X"]) == 5 and isclose(first(5, limit), 0)
    yield "That is safe, but you can do better", first(5, 1.01 * delta / np.log(5) ** 0.5) > 0
    yield "enough small bumps outweigh one large one", first(60, delta / 2) < 0
    other = np.exp(-(delta**2) / (2 * (limit / 2**0.5) ** 2))
    yield r"the bound for a kernel with $2\sigma^2$ in the denominator", isclose(4 * other, 1)
    below, above = (1 - 999 * np.exp(-1 / share**2) for share in (0.38, 0.39))
    yield r"even for 1,000 points, any $\sigma$ below", below > 0 > above
    c = code("KernelSVM")
    X, y = c["X"], c["y"]
    yield "far beyond the bound", c["sigma"] > 5 * limit
    narrow = np.linalg.solve(np.exp(-c["squares"]), y)
    yield "wide bumps look alike", c["K"].min() > 0.9 and abs(c["alpha"]).min() > abs(narrow).max()
    fits = lambda C: np.all(c["KernelSVM"](c["k"], C=C).fit(X, y).predict(X) == y)
    yield "with a high cost $C$ separates the points too", fits(1000) and not fits(0.01)


def figure(code):
    c = code("def spikes")
    at = lambda sigma: margins(c["x"][:, None], c["y"], sigma)
    yield "Seven labelled points on a line", c["x"].shape == (7,)
    yield "With a small sigma the sum has a spike of the right sign at every point", at(0.1) > 0.9
    yield "With a large sigma the bumps merge and some points end up on the wrong", at(3).min() < 0
    yield "With wider bumps, the neighbours take over", at(3).min() < 0 < at(0.3).min()
