import numpy as np
import pytest
from scipy.linalg import null_space
from scipy.optimize import linprog, minimize
from sklearn.metrics import hinge_loss

from probkernel import RBF, KernelSVM, Linear, Polynomial
from probkernel.models.dual import Dual

N = 8
KERNEL = Polynomial(2, c=1)  # six features in the plane, so K is singular
Y = np.repeat([-1.0, 1.0], N // 2)
EVERY = {"i": range(1, N + 1), "j": range(1, N + 1)}


def varphi(x):
    return KERNEL.features(np.atleast_2d(x)).squeeze()


def primal(F, y, C, w, b):
    return w @ w / 2 + C * len(y) * hinge_loss(y, F @ w + b)


def solve_primal(F, y, C):
    """w and b from a general solver, which knows nothing of the dual."""
    n, D = F.shape
    A = np.column_stack([y[:, None] * F, y, np.eye(n)])
    best = minimize(
        lambda u: u[:D] @ u[:D] / 2 + C * u[D + 1 :].sum(),
        np.append(np.zeros(D + 1), np.ones(n)),
        jac=lambda u: np.concatenate([u[:D], [0], np.full(n, C)]),
        bounds=[(None, None)] * (D + 1) + [(0, None)] * n,
        constraints={"type": "ineq", "fun": lambda u: A @ u - 1, "jac": lambda u: A},
        method="SLSQP",
        options={"ftol": 1e-12, "maxiter": 500},
    ).x
    return best[:D], best[D]


def any_primal(rng):
    x, w, b, C = rng.normal(size=(N, 2)), rng.normal(size=6), rng.normal(), rng.uniform(1, 2)
    F = varphi(x)
    values = {"P": primal(F, Y, C, w, b), "m": Y * (F @ w + b), "K": KERNEL.gram(x), "F": F}
    return values | {"x": x, "y": Y, "w": w, "b": b, "C": C, "n": N}


def width(rng):
    w, b = rng.normal(size=3), rng.normal()
    # The edges are parallel, so their points nearest to the origin face each other.
    left, right = (np.linalg.lstsq(w[None], [edge - b])[0] for edge in (-1, 1))
    assert np.isclose(np.linalg.norm(right - left), 2 / np.linalg.norm(w))


def small_problem(rng):
    u, a = np.linspace(-2, 6, 81), np.linspace(0, 10, 51)
    values = u**2 + a[:, None] * (3 - u)
    assert np.allclose(u[values.argmin(axis=1)], a / 2)
    assert np.allclose([a[values.min(axis=1).argmax()], values.min(axis=1).max()], [6, 9])
    return {"u": rng.normal(), "a": rng.uniform(0, 4)}


def box_problem(floor):
    """Minimise ‖u‖² subject to floor ≤ u."""

    def L(u, a):
        return u @ u + a @ (floor - u)

    return {
        "F": lambda u: u @ u,
        "g": lambda i, u: floor[i - 1] - u[i - 1],
        "L": L,
        "D": lambda a: minimize(L, np.zeros(3), args=(a,)).fun,
        "i": range(1, 4),
    }


def weak_duality(rng):
    floor = rng.normal(size=3)
    return box_problem(floor) | {"u": floor + rng.uniform(size=3), "a": rng.uniform(size=3)}


def kkt(rng):
    floor = rng.uniform(0.5, 2, size=3) * [1, 1, -1]
    s, u = box_problem(floor), np.maximum(floor, 0)
    assert np.allclose(2 * u * (floor - u), 0)
    assert np.isclose(s["D"](2 * u), s["F"](u))
    assert s["D"](2 * u + 0.1) < s["F"](u) - 1e-3  # not stationary
    assert s["D"](2 * (u + 0.1)) < s["F"](u + 0.1) - 1e-3  # stationary, but slack has a price


def slack(rng):
    """With the least slacks that the constraints allow, F is the primal value."""
    s = any_primal(rng)
    A, bound = -np.vstack([np.eye(N), np.eye(N)]), np.append(s["m"] - 1, np.zeros(N))
    xi = linprog(np.ones(N), A, bound, bounds=(None, None)).x
    return s | {"xi": xi, "u": 0, "F": lambda u: s["P"], "i": rng.integers(1, N + 1)}


def lagrangian(rng):
    s = any_primal(rng)
    a, mu, xi = rng.uniform(size=(3, N))
    constraints = np.append(1 - s["m"] - xi, -xi)
    L = s["w"] @ s["w"] / 2 + s["C"] * xi.sum() + np.append(a, mu) @ constraints
    multipliers = {"a": a, "mu": mu, "alpha": a * Y, "w_a": (a * Y) @ s["F"]}
    return s | EVERY | multipliers | {"xi": xi, "L": L, "varphi": varphi}


def feasible(rng):
    """A feasible a, with its weights and margins. D is the least value of the Lagrangian."""
    s = any_primal(rng)
    half = rng.uniform(0, s["C"], size=N // 2)
    a = np.append(half, rng.permutation(half))

    def L(w, alpha):
        return w @ w / 2 + (alpha * Y) @ (1 - Y * (s["F"] @ w + s["b"]))

    w = (a * Y) @ s["F"]
    assert L(w, a * Y) < L(w + 0.01 * rng.normal(size=6), a * Y)
    values = {"D": lambda alpha: L(alpha @ s["F"], alpha), "m": Y * (s["F"] @ w + s["b"])}
    return s | values | {"a": a, "alpha": a * Y, "w": w, "r": Y - s["F"] @ w}


def dual(rng):
    s = feasible(rng)
    return s | EVERY | {"D": s["D"](s["alpha"])}


def prediction(rng):
    s = feasible(rng)
    return s | {
        # A bare x is all these rows at once: the training points and two new ones.
        "x": np.vstack([s["x"], rng.normal(size=(2, 2))]),
        "k": lambda point, points: (1 + points @ point) ** 2,
        "f": lambda points: varphi(points) @ s["w"] + s["b"],
        "i": rng.integers(1, N + 1),
    }


def pair_move(rng):
    s, t = feasible(rng), rng.uniform()
    i, j = rng.choice(N, size=2, replace=False)
    moved = s["alpha"] + t * (np.eye(N)[i] - np.eye(N)[j])
    q = np.sum((s["F"][i] - s["F"][j]) ** 2)
    return s | {"beta": moved, "t": t, "q": q, "i": i + 1, "j": j + 1}


def fitted(rng):
    s = any_primal(rng)
    model = KernelSVM(KERNEL, s["C"]).fit(s["x"], Y)
    return s["F"], s["C"], model


def three_kinds(rng):
    F, C, model = fitted(rng)
    a, m = Y * model.alpha_, Y * (F @ (model.alpha_ @ F) + model.intercept_)
    assert np.all((a >= 0) & (a <= C))
    assert np.allclose(a[m > 1.001], 0)
    assert np.allclose(a[m < 0.999], C)


def no_charges(rng):
    F, C, model = fitted(rng)
    w, b = solve_primal(F, Y, C)
    m = (Y * (F @ w + b)).round(4)
    a = (Y * model.alpha_).round(4)
    return {"a_i": a, "m_i": m, "xi_i": np.maximum(0, 1 - m), "C": round(C, 4)}


def on_the_edge(rng):
    """Two points and a high cost: each is on an edge, so the line bisects them."""
    F = rng.normal(size=(2, 3))
    w = 2 * (F[0] - F[1]) / np.sum((F[0] - F[1]) ** 2)
    alpha = np.linalg.lstsq(F.T, w)[0]
    values = {"b": -w @ F.mean(axis=0), "alpha": alpha, "K": F @ F.T, "y": np.array([1, -1])}
    return values | {"i": rng.integers(1, 3)}


def meet_the_table(F, y, C):
    """Follow the proof from the package's maximiser, and compare with the primal's own solver."""
    model = KernelSVM(Linear(), C).fit(F, y)
    alpha, w = model.alpha_, model.alpha_ @ F
    r = y - F @ w
    lowest = r[alpha < np.maximum(C * y, 0) - 1e-6].max()
    highest = r[alpha > np.minimum(C * y, 0) + 1e-6].min()
    assert lowest <= highest + 1e-4
    assert np.isclose(model.intercept_, (lowest + highest) / 2, atol=1e-4)
    best = primal(F, y, C, *solve_primal(F, y, C))
    assert np.isclose(y @ alpha - w @ w / 2, best, rtol=1e-4)
    for b in (lowest, highest):
        assert np.isclose(primal(F, y, C, w, b), best, rtol=1e-4)


def strong_duality(rng):
    s = any_primal(rng)
    meet_the_table(s["F"], Y, s["C"])
    meet_the_table(s["F"], Y, 0.001)  # every multiplier is C
    meet_the_table(rng.integers(2, size=(N, 1)), Y, 1)  # repeated points, whose labels clash
    meet_the_table(np.zeros((3, 1)), np.array([1, 1, -1]), 1)  # K and w are zero


def reported_gap(rng):
    F, C, model = fitted(rng)

    def relative_gap(alpha, b):
        w = alpha @ F
        return 1 - (Y @ alpha - w @ w / 2) / primal(F, Y, C, w, b)

    assert model.gap_ <= 1e-6
    assert abs(relative_gap(model.alpha_, model.intercept_) - model.gap_) < 1e-7

    # At the optimum every kind of gap is zero, so we also try the solver's formula short of it.
    alpha, qp = model.alpha_ / 2, Dual(Y, np.minimum(C * Y, 0), np.maximum(C * Y, 0))
    r = Y - F @ (alpha @ F)
    assert np.isclose(qp.gap(alpha, r, np.zeros(N)), relative_gap(alpha, qp.intercept(alpha, r)))

    with pytest.raises(ValueError, match="duality gap"):
        KernelSVM(RBF(1), C=1e18).fit(1e-8 * np.arange(4), [1, -1, 1, -1])


def signed_dual(rng):
    K, a = KERNEL.gram(rng.normal(size=(N, 2))), rng.uniform(size=N)
    D = a.sum() - np.sum(np.outer(a, a) * np.outer(Y, Y) * K) / 2
    assert np.isclose(Dual(Y, -Y, Y).objective(a * Y, Y - K @ (a * Y)), D)
    return {"D": D, "y": Y, "alpha": a * Y, "K": K}


def representer_route(rng):
    s, alpha = any_primal(rng), rng.normal(size=N)
    w = alpha @ s["F"]
    values = {"P": primal(s["F"], Y, s["C"], w, s["b"]), "m": Y * (s["F"] @ w + s["b"])}
    return s | values | {"alpha": alpha, "i": rng.integers(1, N + 1)}


def same_weights(rng):
    F, C, model = fitted(rng)
    assert np.allclose(solve_primal(F, Y, C)[0], model.alpha_ @ F, atol=5e-3)


TWO_FEATURES, TWO_LABELS = np.linalg.cholesky([[2, 1], [1, 5]]), np.array([1, -1])


def two_points(rng):
    t = rng.uniform()
    w = t * TWO_LABELS @ TWO_FEATURES
    return {"t": t, "D": t + t - w @ w / 2}


def free_intercept(rng):
    w, _ = solve_primal(TWO_FEATURES, TWO_LABELS, 0.25)
    intercepts = np.linspace(-1, 1, 17)
    values = np.array([primal(TWO_FEATURES, TWO_LABELS, 0.25, w, b) for b in intercepts])
    optimal = intercepts[values < values.min() + 1e-4]
    r = TWO_LABELS - TWO_FEATURES @ w
    assert np.allclose(optimal[[-1, 0]], r, atol=1e-4)
    b = rng.choice(optimal[1:-1])
    return {"m": (TWO_LABELS * (TWO_FEATURES @ w + b)).round(4), "b": b}


def difference(rng):
    s = any_primal(rng)
    return s | {"c": null_space(s["F"].T) @ rng.normal(size=N - 6)}


def deletion(rng):
    x = rng.normal(size=(N, 2)) + 2 * Y[:, None]
    F, model = varphi(x), KernelSVM(KERNEL, 1).fit(x, Y)
    unused = np.flatnonzero(model.alpha_ == 0)[0]
    rest = np.delete(F, unused, axis=0), np.delete(Y, unused), 1
    old = primal(*rest, model.alpha_ @ F, model.intercept_)
    assert np.isclose(old, primal(*rest, *solve_primal(*rest)), rtol=1e-4)
