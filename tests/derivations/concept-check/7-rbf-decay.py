import numpy as np

from probkernel import RBF, KernelRidge


def two_points(rng):
    x, z = rng.normal(size=(2, 3))
    sigma = rng.uniform(1, 3)
    return {"x": x, "z": z, "sigma": sigma, "k": RBF(sigma)}


def far_away(rng):
    """A fitted model, and a point x outside the ball that holds its data."""
    n = 5
    X, y = rng.normal(size=(n, 2)), rng.normal(size=n)
    sigma, lam = rng.uniform(0.5, 2, size=2)
    k = RBF(sigma)
    model = KernelRidge(k, lam).fit(X, y)
    R = np.linalg.norm(X, axis=1).max()
    direction = rng.normal(size=2)
    data = {"X": X, "y": y, "n": n, "i": rng.integers(1, n + 1), "R": R, "I": np.eye(n)}
    fit = {"k": k, "K": k.gram(X), "sigma": sigma, "lam": lam, "alpha": model.alpha_}
    points = {
        "x": (R + rng.uniform(0, 2)) * direction / np.linalg.norm(direction),
        "x _": lambda i: X[i - 1],  # x with a subscript is a training point
    }
    return data | fit | points | {"f": lambda x: model.predict([x])[0]}


def limit_is_zero(rng):
    symbols = far_away(rng)
    for angle in rng.uniform(0, 2 * np.pi, size=10):
        assert abs(symbols["f"](30 * np.array([np.cos(angle), np.sin(angle)]))) < 1e-30


def intercept(rng):
    """Minimises ‖Kα + b − y‖² + λ αᵀKα as one least-squares problem."""
    symbols = far_away(rng)
    X, y, K, k, n = (symbols[name] for name in "XyKkn")
    root = np.linalg.cholesky(symbols["lam"] * K).T
    stacked = np.block([[K, np.ones((n, 1))], [root, np.zeros((n, 1))]])
    solution = np.linalg.lstsq(stacked, np.r_[y, np.zeros(n)])[0]
    alpha, b = solution[:n], solution[n]

    def f(x):
        return b + (k.gram([x], X) @ alpha)[0]

    assert np.isclose(f([30, 30]), b)
    return symbols | {"alpha": alpha, "b": b, "f": f}
