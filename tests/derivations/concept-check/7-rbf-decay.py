import numpy as np
from sklearn.linear_model import Ridge

from booktools.derivations import extends, generic, index, number
from probkernel import RBF, KernelRidge, Linear


def data(rng, sigma=number(0.5, 2), lam=number(0.1, 2), i=index(4), n=4):
    """If tight, one point repeats with like targets and x is in line: no bound has slack."""
    X, y, direction = rng.normal(size=(n, 2)), rng.normal(size=n), rng.normal(size=2)
    if is_tight := rng.random() < 0.4:
        X[:], y, direction = X[0], 1 + lam * y / 50, X[0]
    R, direction = np.linalg.norm(X, axis=1).max(), direction / np.linalg.norm(direction)
    beyond = sigma * rng.choice([-0.5, 1.5] if is_tight else [-0.5, 0, 0.5, 2])
    x, far, x_, k = (R + beyond) * direction, 40 * direction, X, RBF(sigma)
    K, I = k.gram(X), np.eye(n)
    return locals()


@extends(data)
def decay(X, y, k, K, lam, x, R, direction, far, i, z=generic(2)):
    """B is the value at x of the bump on the nearest point of the ball."""
    model = KernelRidge(k, lam).fit(X, y)
    alpha, f, B = model.alpha_, lambda x: model.predict([x])[0], k(R * direction, x)
    words = dict.fromkeys(["$f(x) \\to 0$", "dies away"], abs(f(far)) < 1e-30) | {
        "lies between 0 and": all(0 < k(point, x) <= B + 1e-12 for point in X),
        "each bump tends to 0": k.gram(X, [far]).max() < 1e-30,
        "kernel falls as the distance grows": k(X[0], X[0] + z) > k(X[0], X[0] + 2 * z),
        "$R$ be the largest": all(np.linalg.norm(X, axis=1) <= R),
        "sure only of": np.linalg.norm(x) - np.linalg.norm(X[i - 1]),
    }
    words |= {"$B \\to 0$": k(R * direction, far) < 1e-30, "the 1-norm": np.linalg.norm(alpha, 1)}
    return locals() | {"k(x_i, x_j)": K[i - 1, 0]}  # j has no other use, so a stray j fails


def warm_up(code):
    x, y, f = code["x"], code["y"], code["f"]
    words = {"points 0, 1, 2 with the targets 10, 11, 12": [*x, *y] == [0, 1, 2, 10, 11, 12]}
    words[r"larger $\sigma$ delays"] = KernelRidge(RBF(2), 0.1).fit(x, y).predict([5])[0] > f(5)
    return code | {"x": 100, "words": words}


def best_intercept(K, y, lam):
    """That of scikit-learn's ridge regression, on features whose Gram matrix is K."""
    eigenvalues, U = np.linalg.eigh(K)
    return Ridge(lam).fit(U * np.sqrt(abs(eigenvalues)), y).intercept_


@extends(data)
def intercept(X, y, k, K, I, lam, x, far, i, n, j=index(4)):
    b = best_intercept(K, y, lam)
    shifted = KernelRidge(k, lam).fit(X, y - b)
    alpha, f = shifted.alpha_, lambda x: b + shifted.predict([x])[0]
    system = np.block([[K + lam * I, np.ones((n, 1))], [np.ones(n), 0]])
    says = ["exactly one solution", "$\\alpha$ is 0", "not singular"]
    words = dict.fromkeys(says, np.linalg.matrix_rank(system) == n + 1)
    words["$f(x) \\to b$"] = np.isclose(f(far), b)
    words["That matrix is positive definite"] = np.linalg.eigvalsh(K + lam * I)[0] > 1e-9
    words |= {"now applies to": shifted.predict([x])[0], "on the targets": (y - b)[i - 1]}
    words |= {"These are": len(system), "linear equations in": len(system.T), "leaving": alpha @ y}
    return locals()


def our_data(code):
    k, x, y, alpha, b = (code[name] for name in ("k", "x", "y", "alpha", "b"))
    f, lopsided = lambda z: k.gram([z], x)[0] @ alpha + b, np.array([10, 15, 12])
    offset = best_intercept((k + Linear()).gram(x), y, 0.1)
    trend = KernelRidge(k + Linear(), 0.1).fit(x, y - offset).predict([2, 5, 10, 100])
    words = {"the two agree": np.isclose(b, y.mean()), "add a linear": np.diff(trend).min() > 1}
    words["a different fit"] = abs(best_intercept(k.gram(x), lopsided, 0.1) - lopsided.mean()) > 0.1
    words["subtract the mean target before fitting and add it back"] = np.isclose(f(100), y.mean())
    return locals()
