import numpy as np

from probkernel import KernelLAD, Linear, Polynomial

KERNEL = Polynomial(2, c=1)
EXAMPLE = np.array([-1, 0, 1, 2])
TARGETS = np.array([1, 0, 1, 10])
ALPHA = np.array([0, 0.25, -1, 0.75])


def varphi(x):
    return KERNEL.features([np.ravel(x)])[0]


def problem(rng, kernel=KERNEL):
    """Four points, their features, and the objective as a function of w."""
    X, y, lam = rng.normal(size=(4, 3)), rng.normal(size=4), rng.uniform(0.1, 2)
    F = kernel.features(X)

    def J(w):
        return np.abs(F @ w - y).sum() + lam * w @ w

    data = {"X": X, "x": X, "y": y, "n": 4, "i": rng.integers(1, 5), "lam": lam}
    return data | {"J": J, "F": F, "K": kernel.gram(X), "k": kernel, "varphi": varphi}


def linear(rng):
    return problem(rng, Linear()) | {"w": rng.normal(size=3)}


def features(rng):
    symbols = problem(rng)
    F = symbols["F"]
    w = rng.normal(size=F.shape[1])
    inside = np.linalg.pinv(F) @ F @ w
    assert symbols["J"](inside) < symbols["J"](w)
    return symbols | {"w": w, "u": inside, "v": w - inside}


def minimiser(rng):
    """The fit is in the ball, meets its floor, and no step in or out of S improves it."""
    symbols = problem(rng)
    X, y, F, K, J, lam = (symbols[name] for name in ("X", "y", "F", "K", "J", "lam"))
    alpha = KernelLAD(KERNEL, lam).fit(X, y).alpha_
    w, s = alpha @ F, 2 * lam * alpha
    assert lam * w @ w <= J(0 * w)
    assert np.abs(s).max() <= 1 + 1e-12
    assert np.isclose(J(w), s @ y - s @ K @ s / (4 * lam))
    for direction in (*F, *rng.normal(size=(20, len(w)))):
        assert min(J(w + 0.01 * direction), J(w - 0.01 * direction)) > J(w)


def coefficients(rng):
    """J(α) is the objective of w, computed from explicit features."""
    symbols = problem(rng)
    F, J, alpha = symbols["F"], symbols["J"], rng.normal(size=4)
    return symbols | {"alpha": alpha, "w": alpha @ F, "J": lambda a: J(a @ F)}


def new_point(rng):
    symbols = problem(rng)
    X = symbols["X"]
    model = KernelLAD(KERNEL, symbols["lam"]).fit(X, symbols["y"])
    return symbols | {
        "x": rng.normal(size=3),
        "x _": lambda i: X[i - 1],  # x with a subscript is a training point
        "alpha": model.alpha_,
        "w": model.alpha_ @ symbols["F"],
        "f": lambda x: model.predict([x])[0],
    }


def example(rng):
    return {"x": rng.normal(), "f": lambda x: ALPHA @ KERNEL.gram(EXAMPLE, [x])[:, 0]}


def singular(rng):
    K = KERNEL.gram(EXAMPLE)
    assert KERNEL.features(EXAMPLE).shape == (4, 3)
    c = np.r_[np.linalg.solve(K[:3, :3], -K[:3, 3]), 1]
    assert np.allclose(c @ KERNEL.gram(EXAMPLE, rng.normal(size=5)), 0)
    return {"x": EXAMPLE, "n": 4, "K": K, "c": c, "varphi": varphi}


def lower_bound(rng):
    symbols = coefficients(rng)
    s = rng.uniform(-1, 1, size=4)
    return symbols | {"s": s, "beta": symbols["alpha"] - s / (2 * symbols["lam"])}


def floor_is_reached(rng):
    """s is found from the errors: their sign where there is one, and elsewhere by Kβ = 0."""
    K, lam = KERNEL.gram(EXAMPLE), 0.5
    r = TARGETS - K @ ALPHA
    exact = r == 0
    assert exact.tolist() == [True, True, False, True]
    s = np.sign(r)
    s[exact] = np.linalg.lstsq(K[:, exact], K @ (2 * lam * ALPHA - s))[0]
    assert np.abs(s).max() <= 1
    return {"s": s, "r": r, "alpha": ALPHA, "lam": lam}
