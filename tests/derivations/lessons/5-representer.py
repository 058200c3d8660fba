import numpy as np
from scipy.linalg import null_space
from scipy.optimize import minimize

from probkernel import Polynomial

N, D = 4, 10
KERNEL = Polynomial(2, c=1)  # has D features in three dimensions


def varphi(x):
    return KERNEL.features(np.atleast_2d(x)).squeeze()


def split(rng):
    """Random weights, their two parts, and an objective whose loss is not even convex."""
    x, y, w = rng.normal(size=(N, 3)), rng.normal(size=N), rng.normal(size=D)
    F = varphi(x)
    outside = null_space(F)
    return {
        "u": np.linalg.pinv(F) @ F @ w,
        "v": outside @ outside.T @ w,
        "p": lambda w: F @ w,
        "L": lambda p: np.sin(p - y).sum(),
        "R": np.sqrt,
        "J": lambda w: np.sin(F @ w - y).sum() + (w @ w) ** 0.25,
        "i": rng.integers(1, N + 1),
    } | {"x": x, "y": y, "w": w, "n": N, "varphi": varphi, "K": KERNEL.gram(x)}


def in_the_span(rng):
    s, alpha = split(rng), rng.normal(size=N)
    return s | {"alpha": alpha, "w": alpha @ varphi(s["x"])}


def downhill(rng):
    s, lam = in_the_span(rng), rng.uniform(0.5, 2)

    def J(w):
        return s["L"](s["p"](w)) + lam * w @ w

    # A tiny imaginary step gives a derivative to full precision.
    g = np.array([J(s["w"] + 1e-20j * e).imag for e in np.eye(D)]) / 1e-20
    return s | {"g": g, "s": np.cos(s["p"](s["w"]) - s["y"]), "lam": lam}


def existence(rng):
    assert np.all(np.diff(np.exp(-np.sort(rng.uniform(-20, 20, size=50)))) < 0)
    s, lam = split(rng), rng.uniform(0.5, 2)

    def J(w):
        return abs(s["p"](w) - s["y"]).sum() + lam * w @ w

    at_zero = J(np.zeros(D))
    just_outside = 1.001 * np.sqrt(at_zero / lam) * s["w"] / np.linalg.norm(s["w"])
    assert J(just_outside) > at_zero


def null_coefficients(rng):
    x = rng.normal(size=N)  # only three features in one dimension
    K = KERNEL.gram(x)
    c = null_space(K, rcond=1e-12)[:, 0]
    assert np.allclose(c @ KERNEL.features(x), 0)
    return {"c": c, "K": K}


def intercept(rng):
    s = split(rng)
    F = varphi(s["x"])

    def J(unknowns):
        w, b = unknowns[:-1], unknowns[-1]
        return np.hypot(1, F @ w + b - s["y"]).sum() + w @ w

    b = rng.normal()
    assert J(np.append(s["u"], b)) < J(np.append(s["w"], b))
    best = minimize(J, rng.normal(size=D + 1)).x[:-1]
    assert np.allclose(best @ null_space(F), 0, atol=1e-4)


def exact_fit(rng):
    """One input is repeated, so Kα = y has many solutions. We take any of them."""
    s = split(rng)
    x = np.vstack([s["x"], s["x"][0]])
    F, K = varphi(x), KERNEL.gram(x)
    y = F @ s["w"]
    u = (np.linalg.lstsq(K, y, rcond=1e-12)[0] + null_space(K, rcond=1e-12)[:, 0]) @ F
    for other in s["w"] + rng.normal(size=(20, D - N)) @ null_space(F, rcond=1e-12).T:
        assert np.allclose(F @ other, y)
        assert np.allclose(np.linalg.pinv(F, rcond=1e-12) @ F @ other, u)
        assert u @ u < other @ other


def absolute_penalty(rng):
    x_1, t = np.array([2, 1]), rng.normal()

    def J(w):
        return (w @ x_1 - 5) ** 2 + abs(w).sum()

    w = np.array([t * x_1 @ x_1 / x_1[0], 0])
    assert J(w) < J(t * x_1)
    assert (J(np.array([0, 0])), J(np.array([2, 0]))) == (25, 3)
    return {"x_1": x_1, "t": t, "w": w}


def budget(rng):
    s = split(rng)
    return s | {"r": np.linalg.norm(s["w"]) + rng.uniform()}


def radius(x):
    return lambda w: max(np.sum((features - w) ** 2) for features in varphi(x))


def ball(rng):
    s = split(rng)
    return s | {"J": radius(s["x"])}


def kernelized_ball(rng):
    s = in_the_span(rng)
    return s | {"J": radius(s["x"]), "i": range(1, N + 1)}
