import numpy as np

from probkernel import RBF, KernelRidge, Linear


def two_points(rng):
    x, z = rng.normal(size=(2, 3))
    sigma = rng.uniform(1, 3)
    return {"x": x, "z": z, "sigma": sigma, "k": RBF(sigma)}


def fitted(rng, *, tight=False):
    """A fitted model, and a point x outside the ball that holds its data.

    If tight, the data repeat one point and x is straight beyond it, so the bounds have no slack.
    """
    n = 5
    X, y = rng.normal(size=(n, 2)), rng.normal(size=n)
    if tight:
        X[:], y[:] = X[0], y[0]
    sigma, lam = rng.uniform(0.5, 2, size=2)
    k = RBF(sigma)
    model = KernelRidge(k, lam).fit(X, y)
    R = np.linalg.norm(X, axis=1).max()
    direction = X[0] if tight else rng.normal(size=2)
    data = {"X": X, "y": y, "n": n, "i": rng.integers(1, n + 1), "R": R, "I": np.eye(n)}
    fit = {"k": k, "K": k.gram(X), "sigma": sigma, "lam": lam, "alpha": model.alpha_}
    points = {
        "x": (R + rng.uniform(0, 2)) * direction / np.linalg.norm(direction),
        "x _": lambda i: X[i - 1],  # x with a subscript is a training point
    }
    return data | fit | points | {"f": lambda x: model.predict([x])[0]}


def far_away(rng):
    return fitted(rng, tight=rng.random() < 0.4)


def limit_is_zero(rng):
    symbols = far_away(rng)
    for angle in rng.uniform(0, 2 * np.pi, size=10):
        assert abs(symbols["f"](30 * np.array([np.cos(angle), np.sin(angle)]))) < 1e-30


def with_intercept(K, y, lam):
    """Minimises ‖Kα + b − y‖² + λ αᵀKα as one least-squares problem."""
    n = len(y)
    root = np.linalg.cholesky(lam * K).T
    stacked = np.block([[K, np.ones((n, 1))], [root, np.zeros((n, 1))]])
    solution = np.linalg.lstsq(stacked, np.r_[y, np.zeros(n)])[0]
    return solution[:n], solution[n]


def intercept(rng):
    symbols = fitted(rng)
    X, y, K, k, lam = (symbols[name] for name in ("X", "y", "K", "k", "lam"))
    alpha, b = with_intercept(K, y, lam)
    shifted = KernelRidge(k, lam).fit(X, y - b)

    def f(x):
        return b + shifted.predict([x])[0]

    assert np.isclose(f([30, 30]), b)
    return symbols | {"alpha": alpha, "b": b, "f": f}


def one_solution(rng):
    """The system is invertible even where a repeated point makes K singular."""
    for n in range(1, 7):
        system = np.ones((n + 1, n + 1))
        system[:n, :n] = RBF(1).gram(rng.integers(3, size=n)) + 0.1 * np.eye(n)
        system[n, n] = 0
        assert np.linalg.matrix_rank(system) == n + 1


def remedies(rng):
    x, lam = np.array([0, 1, 2]), 0.1
    lopsided = np.array([10, 15, 12])
    assert abs(with_intercept(RBF(1).gram(x), lopsided, lam)[1] - lopsided.mean()) > 0.1
    k = RBF(1) + Linear()
    alpha, b = with_intercept(k.gram(x), np.array([10, 11, 12]), lam)
    assert np.diff(k.gram([2, 5, 10, 100], x) @ alpha + b).min() > 1
