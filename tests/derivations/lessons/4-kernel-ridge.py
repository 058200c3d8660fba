import numpy as np

from probkernel import RBF, KernelRidge, NystromRidge, Polynomial

N = 5
KERNEL = Polynomial(2, c=1)


def varphi(x):
    return KERNEL.features(np.atleast_2d(x)).squeeze()


def least_squares_ridge(X, y, lam):
    """Ridge as ordinary least squares with extra rows, which uses none of the page's formulas."""
    d = X.shape[1]
    return np.linalg.lstsq(np.vstack([X, np.sqrt(lam) * np.eye(d)]), np.append(y, np.zeros(d)))[0]


def objective(X, y, lam):
    return lambda w: sum((row @ w - t) ** 2 for row, t in zip(X, y, strict=True)) + lam * w @ w


def problem(rng):
    return rng.normal(size=(N, 3)), rng.normal(size=N), rng.uniform(0.5, 2)


def plain_ridge(rng):
    X, y, lam = problem(rng)
    w, v = rng.normal(size=(2, 3))
    J = objective(X, y, lam)
    g = np.array([J(w + e) - J(w - e) for e in np.eye(3)]) / 4  # half the gradient, exactly
    return {"X": X, "y": y, "lam": lam, "w": w, "v": v, "J": J, "g": g}


def best_ridge(rng):
    X, y, lam = problem(rng)
    return {"X": X, "y": y, "lam": lam, "w": least_squares_ridge(X, y, lam), "I": np.eye(3)}


def second_form(rng):
    s = best_ridge(rng)
    X, z = s["X"], rng.normal(size=3)
    alpha = (s["y"] - X @ s["w"]) / s["lam"]
    assert np.allclose(s["w"], X.T @ alpha)
    return s | {"alpha": alpha, "I": np.eye(N), "n": N, "x": X, "z": z}


def in_feature_space(rng):
    X, y, lam = problem(rng)
    F = varphi(X)
    w, v = least_squares_ridge(F, y, lam), rng.normal(size=F.shape[1])
    alpha = KernelRidge(KERNEL, lam).fit(X, y).alpha_
    assert np.allclose(w, alpha @ F)
    assert np.allclose(y - F @ w, lam * alpha)
    return {
        # A bare x is all these rows at once: the training points and two new ones.
        "x": np.vstack([X, rng.normal(size=(2, 3))]),
        "k": lambda point, points: (1 + points @ point) ** 2,
        "f": lambda points: varphi(points) @ w,
        "J": objective(F, y, lam),
        "K": KERNEL.gram(X),
        "I": np.eye(N),
        "t": F @ v,
    } | {"varphi": varphi, "y": y, "lam": lam, "n": N, "w": w, "v": v, "alpha": alpha}


def any_coefficients(rng):
    s = in_feature_space(rng)
    alpha = rng.normal(size=N)
    return s | {"alpha": alpha, "w": alpha @ varphi(s["x"][:N])}


def elimination_count(m):
    """Multiplications and divisions in Gaussian elimination with back substitution."""
    down = sum(1 + len(range(pivot + 1, m + 1)) for pivot in range(m) for _ in range(pivot + 1, m))
    return down + sum(m - row for row in range(m))


def costs(n, d, D):
    cubic = np.diff([elimination_count(m) for m in range(5, 9)], 3).item() / 6
    T_w = np.ones((D, n)).dot(np.ones((n, D))).sum() + cubic * D**3
    T_alpha = np.ones((n, d)).dot(np.ones((d, n))).sum() + cubic * n**3
    return {"n": n, "d": d, "D": D, "T_w": T_w, "T_alpha": T_alpha}


def counts(rng):
    return costs(*rng.integers(2, 50, size=3).tolist())


def plain_counts(rng):
    n, d = rng.integers(2, 50, size=2).tolist()
    return costs(n, d, d)


def training_loss(rng):
    X, y, _ = problem(rng)
    fits = [KernelRidge(RBF(1), lam).fit(X, y) for lam in np.geomspace(0.01, 100, 9)]
    assert np.all(np.diff([np.sum((fit.predict(X) - y) ** 2) for fit in fits]) > 0)


def left_out(rng):
    X, y, lam = problem(rng)
    fits = [KernelRidge(RBF(2), lam).fit(np.delete(X, i, 0), np.delete(y, i)) for i in range(N)]
    i = rng.integers(N)
    K = RBF(2).gram(X)
    G = np.linalg.inv(K + lam * np.eye(N))
    return {
        "r": y - [fit.predict(X)[j] for j, fit in enumerate(fits)],
        "alpha": KernelRidge(RBF(2), lam).fit(X, y).alpha_,
        "beta": np.insert(fits[i].alpha_, i, 0),
    } | {
        "i": i + 1,
        "K": K,
        "G": G,
        "u": G[:, i],
        "y": y,
        "lam": lam,
        "I": np.eye(N),
        "e": np.eye(N),
    }


def landmarks(rng):
    X, y, lam = problem(rng)
    model = NystromRidge(KERNEL, lam, landmarks=3).fit(X, y)
    Z = model.landmarks_
    everyone = NystromRidge(KERNEL, lam, landmarks=N).fit(X, y)
    assert np.allclose(everyone.predict(X), KernelRidge(KERNEL, lam).fit(X, y).predict(X))
    J = objective(varphi(X), y, lam)
    return {
        "B": KERNEL.gram(X, Z),
        "M": KERNEL.gram(Z),
        "J": lambda alpha: J(alpha @ varphi(Z)),
    } | {"alpha": model.alpha_, "v": rng.normal(size=3), "y": y, "lam": lam}


def redundant_landmark(rng):
    F = KERNEL.features(rng.normal(size=4))  # four landmarks with three features each
    null = np.linalg.eigh(F @ F.T).eigenvectors[:, 0]
    assert np.allclose(null @ F, 0)
    rest = np.delete(F, abs(null).argmax(), axis=0)
    assert np.linalg.matrix_rank(rest) == np.linalg.matrix_rank(F)


def one_and_two(rng):
    return {"x": 1, "z": 2, "varphi": varphi, "k": lambda x, z: (1 + x * z) ** 2}
