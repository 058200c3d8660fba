from itertools import combinations, pairwise, permutations, product
from math import comb

import numpy as np
from scipy.linalg import null_space

from probkernel import RBF, Linear, Polynomial, check_kernel


def features_of(k):
    return lambda x: k.features([x])[0]


def spectrum(rng):
    s, t = ("".join(rng.choice(list("abn"), 9)) for _ in range(2))
    return {
        "s": s,
        "t": t,
        "U": {a + b for a, b in product("abn", repeat=2)},
        "varphi": lambda u, word: sum(word.startswith(u, i) for i in range(len(word))),
        "k": lambda s, t: sum(p == q for p in pairwise(s) for q in pairwise(t)),
    }


def seeds(rng):
    return {
        "f": lambda x: 2 - x**2,
        "varphi": lambda x: np.array([1, x, x**2]),
        "w": [2, 0, -1],
        "x": rng.normal(),
    }


def interpolation(rng):
    x, y = np.arange(6) + rng.uniform(0, 0.5, size=6), rng.normal(size=6)
    w = np.linalg.solve(np.vander(x), y)
    assert np.allclose(np.polyval(w, x), y)


def counting(rng):
    d, p = rng.integers(2, 6, size=2).tolist()
    degrees = [sum(exponents) for exponents in product(range(p + 1), repeat=d)]
    return {"d": d, "p": p, "D": sum(j <= p for j in degrees), "exactly": degrees.count(p)}


def stars_and_bars(rng):
    def row(exponents, p):
        return "".join("*" * a + "|" for a in exponents) + "*" * (p - sum(exponents))

    assert row([2, 0, 1], 4) == "**||*|*"
    for d, p in product(range(1, 4), range(4)):
        monomials = [a for a in product(range(p + 1), repeat=d) if sum(a) <= p]
        rows = {"".join(order) for order in permutations("*" * p + "|" * d)}
        assert sorted(row(a, p) for a in monomials) == sorted(rows)
        assert all(row(a, p).endswith("|") == (sum(a) == p) for a in monomials)


def exact_degree(rng):
    s = counting(rng)
    d, p, X = s["d"], s["p"], np.ones((1, s["d"]))
    assert s["exactly"] == comb(d + p - 1, p) == Polynomial(p).features(X).size
    assert s["D"] == Polynomial(p, c=1).features(X).size


def quadratic(rng):
    x, y = rng.normal(size=2)
    return {"varphi": lambda x: np.array([1, np.sqrt(2) * x, x**2]), "x": x, "y": y}


def gram(rng):
    k, X = Polynomial(3, c=1), rng.normal(size=(4, 2))
    return {
        "k": k,
        "varphi": features_of(k),
        "K": k.gram(X),
        "x": X,
        "n": 4,
        "c": rng.normal(size=4),
    }


def two_points(rng):
    k = Polynomial(3, c=1)
    x, y = rng.normal(size=(2, 2))
    return {"k": k, "varphi": features_of(k), "x": x, "y": y}


def function_space(rng):
    """Inner products of functions come from explicit weights, not from the Gram matrix."""
    k, X = Polynomial(3, c=1), rng.normal(size=(4, 2))
    phi, F = features_of(k), k.features(X)
    alpha, beta = rng.normal(size=(2, 4))

    def model(w):
        def f(z):
            return w @ phi(z)

        f.w = w
        return f

    return (
        {"f": model(alpha @ F), "g": model(beta @ F), "varphi": lambda z: model(phi(z))}
        | {"inner": lambda f, g: f.w @ g.w, "k": k, "K": k.gram(X), "x": X, "n": 4}
        | {"alpha": alpha, "beta": beta, "z": rng.normal(size=2)}
    )


def prediction(rng):
    k, X, alpha = Polynomial(3, c=1), rng.normal(size=(4, 2)), rng.normal(size=4)
    symbols = {"k": k, "varphi": features_of(k), "x": X, "z": rng.normal(size=2)}
    return symbols | {"w": alpha @ k.features(X), "alpha": alpha, "n": 4}


def zero_norm(rng):
    """Five points and three features leave non-zero coefficients for the zero function."""
    k, x = Polynomial(2, c=1), rng.normal(size=5)
    alpha = null_space(k.features(x).T) @ rng.normal(size=2)
    assert np.isclose(alpha @ k.gram(x) @ alpha, 0)
    assert np.allclose(alpha @ k.gram(x, rng.normal(size=20)), 0)


def rbf(rng):
    x, y = rng.normal(size=(2, 3))
    sigma = rng.uniform(1, 2)
    return {"k": RBF(sigma), "x": x, "y": y, "sigma": sigma}


def rbf_features(rng):
    x, y = rng.uniform(-1, 1, size=(2, 2))
    return {"k": RBF(1), "varphi": features_of(RBF(1).truncated(25)), "x": x, "y": y}


def series(rng):
    x, y = rng.uniform(-1, 1, size=(2, 3))
    return {"k": Linear(), "x": x, "y": y}


def recipes(rng):
    k, X = Polynomial(2, c=1), rng.uniform(-1, 1, size=(12, 2))
    for built in [
        lambda x, y: k(np.sin(3 * x), np.sin(3 * y)),
        lambda x, y: x[0] * k(x, y) * y[0],
        lambda x, y: np.exp(k(x, y)),
    ]:
        assert not check_kernel(built, points=X).refuted
    assert check_kernel(lambda x, y: np.exp(-k(x, y)), points=X).refuted

    sigma = rng.uniform(0.5, 2)
    H = X / sigma
    g = np.exp(-(H**2).sum(axis=1) / 2)
    assert np.allclose(np.outer(g, g) * np.exp(H @ H.T), RBF(sigma).gram(X))


def corners(rng):
    w = rng.normal(size=3)
    return {"w": w, "f": lambda *x: w @ [1, *x]}


def subsets(rng):
    x, y = rng.normal(size=(2, 4))
    # The reader refuses an empty product, so every subset also holds a coordinate that is 1.
    every = {(*S, 5) for size in range(5) for S in combinations(range(1, 5), size)}
    assert len(every) == 2**4
    padded = {"x": np.append(x, 1), "y": np.append(y, 1)}
    return padded | {"k": lambda x, y: np.prod(1 + x[:4] * y[:4]), "S": every}


def two_subsets(rng):
    def phi(x):
        return np.kron([1, x[1]], [1, x[0]])

    x, y = rng.normal(size=(2, 2))
    return {"k": lambda x, y: phi(x) @ phi(y), "x": x, "y": y}


def distance(rng):
    return {"c": [1, -1]}
