from functools import cache
from itertools import product
from math import comb, factorial, prod

import numpy as np
import sympy
from scipy.linalg import null_space
from scipy.spatial.distance import cdist

from probkernel import RBF, Polynomial


def indices(d, degree):
    """The multi-indices up to `degree`, in the order of the package's features."""
    found = (a for a in product(range(degree + 1), repeat=d) if sum(a) <= degree)
    return sorted(found, key=lambda a: (sum(a), [-i for i in a]))


def by_index(kernel, names):
    """φ_a(x), looked up among the package's features."""
    features = cache(lambda x: dict(zip(names, kernel.features([x])[0], strict=True)))
    return lambda a, x: features(tuple(x))[a]


def whole_map(kernel):
    return lambda x: kernel.features([x])[0]


def g(x):
    return RBF(1)(x, 0 * x)


def count_terms(d, p, c):
    x = sympy.symbols(f"x:{d}")
    return len(sympy.Poly((sum(x) + c) ** p, *x).terms())


def quadratic(rng):
    x, y = rng.normal(size=(2, 2))
    varphi = whole_map(Polynomial(2))
    return {"x": x, "y": y, "z": varphi(x), "k": Polynomial(2), "varphi": varphi}


def homogeneous(rng):
    d, p = map(int, rng.integers(2, 5, size=2))
    x, y = rng.normal(size=(2, d))
    varphi = by_index(Polynomial(p), [a for a in indices(d, p) if sum(a) == p])
    sizes = {"d": d, "p": p, "D": count_terms(d, p, 0)}
    return sizes | {"x": x, "y": y, "a": set(indices(d, p + 1)), "varphi": varphi}


def one_index(rng):
    symbols = homogeneous(rng)
    d, p = symbols["d"], symbols["p"]
    a = tuple(rng.multinomial(p, np.ones(d) / d).tolist())
    picks = [tuple(map(pick.count, range(d))) for pick in product(range(d), repeat=p)]
    assert picks.count(a) * prod(map(factorial, a)) == factorial(p)
    return symbols | {"a": a}


def inhomogeneous(rng):
    d, p = map(int, rng.integers(2, 5, size=2))
    x, y = rng.normal(size=(2, d))
    c = rng.uniform(0.5, 2)
    x_tilde, y_tilde = Polynomial(1, c).features([x, y])
    D = count_terms(d, p, 1)
    assert len(indices(d, p)) == D
    points = {"x": x, "y": y, "x_tilde": x_tilde, "y_tilde": y_tilde}
    return points | {"c": c, "d": d, "p": p, "D": D}


def negative_constant(rng):
    x, p = rng.integers(1, 4, size=3), int(rng.integers(1, 5))
    c = -sum(x**2)

    def k(x, y):
        return (x @ y + c) ** p

    points = [x, 0 * x]
    assert np.linalg.eigvalsh([[k(u, v) for u in points] for v in points])[0] < -0.1
    return {"x": x, "c": c, "p": p, "k": k}


def gaussian(rng):
    """Points small enough that the degrees above 16 are below rounding."""
    x, y = rng.uniform(-0.8, 0.8, size=(2, 2))
    names = indices(2, 16)
    functions = {"k": RBF(1), "g": g, "varphi": by_index(RBF(1).truncated(16), names)}
    return functions | {"x": x, "y": y, "a": set(names), "j": int(rng.integers(0, 6))}


def gaussian_feature(rng):
    return gaussian(rng) | {"a": tuple(rng.integers(0, 5, size=2).tolist())}


def two_numbers(rng):
    return {"u": rng.normal(), "v": rng.normal()}


def weighted_features(rng):
    u, c, kernel = rng.normal(size=(4, 2)), rng.normal(size=4), Polynomial(3, c=1)
    return {"n": 4, "u": u, "c": c, "K": kernel.gram(u), "varphi": whole_map(kernel)}


def short_map_is_singular(rng):
    u = rng.normal(size=(4, 2))
    c = null_space(Polynomial(2).features(u).T)[:, 0]
    assert abs(c @ (u @ u.T) ** 2 @ c) < 1e-10


def one_coordinate(rng):
    u, c = rng.normal(size=(4, 2)), rng.normal(size=4)
    return gaussian_feature(rng) | {"n": 4, "u": u, "c": c, "b": c * [g(point) for point in u]}


def one_point_polynomial(rng):
    symbols, m = one_coordinate(rng), int(rng.integers(1, 5))
    others = np.delete(symbols["u"], m - 1, axis=0)

    def q(x):
        return cdist([x], others, "sqeuclidean").prod()

    assert q(symbols["u"][m - 1]) > 0
    return symbols | {"m": m, "i": range(1, 5), "q": q}


def gaussian_is_definite(rng):
    """Sylvester’s criterion, with 50 digits: every leading minor is positive."""
    points = rng.choice(8, size=4, replace=False).tolist()
    t = sympy.exp(-sympy.Rational(1, 2)).evalf(50)
    K = sympy.Matrix([[t ** ((u - v) ** 2) for u in points] for v in points])
    assert all(K[:n, :n].det() > 1e-10 for n in range(1, 5))


def three_points(rng):
    return {"K": Polynomial(2).gram([[0, 1], [1, 1], [2, 1]])}


def truncated(rng):
    x, y = rng.normal(size=(2, 3))
    if rng.random() < 0.5:  # short parallel points make the bounds tight, so a low one shows
        x, y = np.outer(rng.uniform(0.3, 0.4, size=2), x / np.linalg.norm(x))
    J, i = map(int, rng.integers(0, 5, size=2))
    F = RBF(1).truncated(J).features([x, y])
    assert F.shape[1] == comb(3 + J, J)
    kernels = {"k": RBF(1), "k_J": lambda x, y: np.dot(*RBF(1).truncated(J).features([x, y]))}
    r = np.sqrt((x @ x) * (y @ y))
    return kernels | {"x": x, "y": y, "g": g, "J": J, "m": J + 1, "i": i, "r": r}
