import numpy as np
from scipy.optimize import brentq
from scipy.spatial.distance import pdist
from sklearn.metrics.pairwise import rbf_kernel

from probkernel import RBF, KernelRidge


def kernel(sigma):
    """The package's kernel for the question's σ."""
    return RBF(sigma / np.sqrt(2))


def margins(X, y, sigma):
    return y * (kernel(sigma).gram(X) @ y)


def bound(X):
    return pdist(X).min() / np.sqrt(np.log(len(X) - 1))


def two_points(rng):
    x, z = rng.normal(size=(2, 3))
    sigma = rng.uniform(1, 3)
    return {"x": x, "z": z, "sigma": sigma, "k": kernel(sigma)}


def any_width(rng):
    """Random points, or the worst case, in which the inequalities have no slack."""
    n = rng.integers(3, 8)
    X, y, sigma = rng.normal(size=(n, 2)), rng.choice([-1, 1], n), rng.uniform(0.5, 3)
    j = rng.integers(1, n + 1)
    if rng.random() < 0.4:
        X, y = worst_case(n)
        j = 1
    k = kernel(sigma)
    data = {"x": X, "y": y, "n": n, "i": range(1, n + 1), "j": j}
    return data | {
        "sigma": sigma,
        "delta": pdist(X).min(),
        "k": k,
        "f": lambda x: (k.gram([x], X) @ y)[0],
    }


def worst_case(n):
    return np.eye(n), np.r_[1, -np.ones(n - 1)]


def threshold(rng):
    """The σ at which the worst case's least margin is 0, found by a root search."""
    n = rng.integers(3, 9)
    X, y = worst_case(n)
    X = rng.uniform(0.5, 2) * X
    sigma = brentq(lambda sigma: margins(X, y, sigma).min(), 0.01, 100)
    return {"n": n, "delta": pdist(X).min(), "sigma": sigma}


def narrow(rng):
    symbols = threshold(rng)
    return symbols | {"sigma": 0.9999 * symbols["sigma"]}


def narrow_in_the_book(rng):
    symbols = narrow(rng)
    return symbols | {"sigma": kernel(symbols["sigma"]).sigma}


def bound_suffices(rng):
    for n in range(3, 30):
        X, y = rng.normal(size=(n, rng.integers(1, 20))), rng.choice([-1, 1], n)
        assert margins(X, y, 0.999 * bound(X)).min() > 0
    for n in (1, 2):
        for sigma in (0.01, 1, 100):
            assert margins(*worst_case(n), sigma).min() > 0


def bound_is_sharp(rng):
    X, y = worst_case(rng.integers(3, 30))
    assert abs(margins(X, y, bound(X))[0]) < 1e-12
    assert margins(X, y, 1.001 * bound(X))[0] < 0


def bandwidths(rng):
    """Each convention's parameter is recovered from one value of the package's kernel."""
    x, z = rng.normal(size=(2, 3))
    k, r = RBF(rng.uniform(1, 3)), np.linalg.norm(x - z)
    exponent = -np.log(k(x, z))
    gamma = exponent / r**2
    assert np.isclose(rbf_kernel([x], [z], gamma=gamma)[0, 0], k(x, z))
    widths = {"sigma": k.sigma, "sigma_Q": r / np.sqrt(exponent), "gamma": gamma}
    return widths | {"x": x, "z": z, "r": r, "k": k}


def interpolation(rng):
    X, y = rng.normal(size=(6, 3)), rng.choice([-1, 1], 6)
    sigma = rng.uniform(0.5, 4)
    alpha = KernelRidge(kernel(sigma), lam=0).fit(X, y).alpha_
    return {"K": rbf_kernel(X, gamma=sigma**-2), "y": y, "alpha": alpha}
