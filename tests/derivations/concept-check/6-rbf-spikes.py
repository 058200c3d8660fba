import numpy as np
from scipy.spatial.distance import pdist
from sklearn.metrics.pairwise import rbf_kernel

from booktools.derivations import Index, extends, generic, index, number, one_of
from probkernel import RBF, KernelRidge

SHARES = one_of(0.6, 0.999, 1, 1.001, 2)  # of the bound, which σ is below, on or above
EITHER = one_of(True, False)


def kernel(sigma):
    """The package's kernel for the question's σ."""
    return RBF(sigma / np.sqrt(2))


def worst_case(n):
    return np.eye(n), np.r_[1, -np.ones(n - 1)]


def is_safe(k, n, delta):
    X, y = worst_case(n)
    return min(y * (k.gram(X * delta / np.sqrt(2)) @ y)) > 1e-9


def spikes(rng, n=one_of(3, 4, 9), share=SHARES, is_worst=EITHER, scale=number(0.3, 2)):
    """Random data, or the worst case, in which the inequalities have no slack."""
    X, y = rng.normal(size=(n, rng.integers(1, 9))), rng.choice([-1, 1], n)
    X, y = worst_case(n) if is_worst else (X, y)
    x_ = X = scale * X
    delta = min(pdist(X), default=1)
    sigma = share * (delta / np.sqrt(np.log(n - 1)) if n > 2 else 10 * delta)
    x, z = X[0] + sigma * rng.normal(size=(2, X.shape[1])) / 2
    i, j = Index(rng.integers(1, n + 1)), 1 if is_worst else rng.integers(1, n + 1)
    i.among = range(1, n + 1)
    k = kernel(sigma)
    K, f = k.gram(X), lambda x: (k.gram([x], X) @ y)[0]
    varphi = lambda x: np.linalg.solve(np.linalg.cholesky(K), k.gram(X, [x])[:, 0])
    margins = y * (K @ y)
    gaps = np.linalg.norm(X[:, None] - X, axis=2)[~np.eye(n, dtype=bool)]
    words = {r"points that are at least $\delta$ apart": all(gaps >= delta - 1e-9)}
    words["the smallest distance between"] = np.isclose(delta, min(gaps, default=1))
    words |= {"other points compete": len(X[1:]), "closest two are": pdist(np.eye(5)).min()}
    words["the rest of the book has"] = -(sigma**2) / np.log(RBF(sigma)(0, sigma))
    words |= dict.fromkeys(["This question has", "Here it is"], -(sigma**2) / np.log(k(0, sigma)))
    return locals()


@extends(spikes)
def any_number(k, K, gaps, margins, delta, scale, share, is_worst, n=one_of(1, 2, 3, 4, 9)):
    fits = margins.min() > 1e-9
    words = dict.fromkeys(["every $\\sigma$ works", "and the loss is zero"], fits) | {
        r"the loss is zero on all data with this $n$ and $\delta$": fits and is_safe(k, n, delta),
        "this holds for every $\\sigma$": K.sum() - n < n,
        "the standard basis vectors": is_worst and scale == 1 and n > 2,
        r"each of the $n - 1$ distances is at least $\delta$": all(gaps >= delta - 1e-9),
        "Label the first $+1$ and the others $-1$": is_safe(k, n, delta) == (share < 1 or n < 3),
        "its margin is 0": abs(margins[0]) < 1e-9,
        "negative beyond": (margins[0] < -1e-9) == (share > 1),
    }
    words |= {"the margin is": margins[0], "Any two are": delta, "from the other": len(K[1:])}
    return {"words": words | {"$\\sigma$ is below it": share < 1, "the logarithm is 0": n == 2}}


def interpolation(rng, sigma=number(1, 4), is_worst=EITHER, votes=EITHER, i=index(5), j=index(5)):
    X, y = worst_case(5) if is_worst else (rng.normal(size=(5, 5)), rng.choice([-1, 1], 5))
    k, K, x_, x = kernel(sigma), rbf_kernel(X, gamma=sigma**-2), X, X.mean(axis=0)
    alpha = y if votes else KernelRidge(k, lam=0).fit(X, y).alpha_
    words = {"Our $f$ is a sum": (k.gram([x], X) @ y)[0], "the five basis vectors": is_worst}
    words |= {"the first point a margin of": y[0] * K[0] @ y, "as large as": abs(alpha).max()}
    words["is always invertible"] = np.linalg.matrix_rank(K) == 5
    words["every margin is exactly 1"] = np.allclose(y * (K @ alpha), 1)
    return locals()


def bandwidths(x=generic(3), z=generic(3), n=one_of(3, 4, 9), delta=number(2, 4), share=SHARES):
    """Each convention's parameter is recovered from one value of the package's kernel."""
    k, r = kernel(share * delta / np.sqrt(np.log(n - 1))), np.linalg.norm(x - z)
    exponent = -np.log(k(x, z))
    sigma, sigma_Q, gamma = k.sigma, r / np.sqrt(exponent), exponent / r**2
    assert np.isclose(rbf_kernel([x], [z], gamma=gamma)[0, 0], k(x, z))
    data = r"every set of $n$ labelled points that keep the distance $\delta$, in every dimension,"
    words = {f"has loss zero on {data}": is_safe(k, n, delta)}
    words[r"large $\gamma$ means a narrow"] = rbf_kernel([x], [z], gamma=2 * gamma).item() < k(x, z)
    return locals()
