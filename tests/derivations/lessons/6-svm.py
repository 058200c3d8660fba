from functools import cache
from itertools import product

import numpy as np
import pytest
from scipy.linalg import norm, null_space
from scipy.optimize import LinearConstraint, linprog, minimize
from sklearn.metrics import hinge_loss

from booktools.derivations import (
    array,
    extends,
    feature_map,
    generic,
    gradient,
    index,
    number,
    one_of,
    require,
)
from probkernel import RBF, KernelSVM, Linear, Polynomial
from probkernel.models.dual import Dual

KERNEL = Polynomial(2, c=1)  # three features for four points, so K is singular
GRID = np.arange(-40, 41) / 4


def primal(F, y, C, w, b):
    return w @ w / 2 + C * np.maximum(0, 1 - y * (F @ w + b)).sum()


def dual(F, y, alpha):
    """The Lagrangian at the weights of α."""
    w = alpha @ F
    return w @ w / 2 + (alpha * y) @ (1 - y * (F @ w))


def intercepts(F, y, w):
    """The least and the greatest best b. P is linear in b between its corners."""
    corners = y - F @ w
    losses = np.maximum(0, 1 - y * (F @ w + corners[:, None])).sum(axis=1)
    return np.sort(corners[losses < losses.min() + 1e-9])[[0, -1]]


def solve(F, y, C):
    return search(tuple(map(tuple, F)), tuple(y), float(C))


@cache
def search(rows, labels, C):
    """The best α and its w, by brute force: each multiplier is 0, or C, or stationary."""
    F, y, found = np.array(rows), np.array(labels), []
    bordered = np.pad(F @ F.T, (0, 1), constant_values=1)
    bordered[-1, -1] = 0
    for face in product([0, C, np.nan], repeat=len(y)):
        alpha, free = np.nan_to_num(face) * y * 1.0, np.append(np.isnan(face), True)
        rest = np.append(y, 0) - bordered[:, :-1] @ alpha
        alpha[free[:-1]] = np.linalg.lstsq(bordered[free][:, free], rest[free])[0][:-1]
        if abs(alpha.sum()) < 1e-12 and all(abs(alpha * y - C / 2) < C / 2 + 1e-12):
            found.append(alpha)
    alpha = max(found, key=lambda alpha: dual(F, y, alpha))
    return alpha, alpha @ F


@cache
def training_set(seed):
    """Few possible inputs, so that some repeat with clashing labels. In the first, K has rank 1."""
    rng = np.random.default_rng(seed)
    x_, y = rng.integers(-3, 4, 4) / 2 * (seed > 0), np.append([-1, 1], rng.choice([-1, 1], 2))
    F, K, C, n = KERNEL.features(x_), KERNEL.gram(x_), rng.choice([1 / 16, 0.5, 2]), 4
    best, best_w = solve(F, y, C)
    least = primal(F, y, C, best_w, intercepts(F, y, best_w)[0])
    k, varphi = KERNEL, cache(feature_map(KERNEL))
    return locals()


def data(seed=one_of(*range(32)), x=number(), i=index(4), j=index(4)):
    return training_set(seed)


@extends(data)
def any_primal(F, y, C, varphi, best_w, w=generic(3), b=number()):
    m, f = y * (F @ w + b), lambda x: varphi(x) @ w + b
    P = w @ w / 2 + C * len(y) * hinge_loss(y, F @ w + b)
    dear_w, guess = solve(F, y, 4 * C)[1], np.sign(F @ w + b)
    words = {"Raise the cost and watch the strip narrow": norm(dear_w) > norm(best_w) - 1e-9}
    words["positive when the point is classified correctly"] = all((m > 0) == (guess == y))
    return locals()


def separated(F=generic(4, 2), v=generic(3), t=number(), i=index(4), scale=one_of(1, 1, 3)):
    """The line v labels the points. Distances are to the nearest point of a level set of f."""
    raw = F @ v[:2] + v[2]
    *w, b = v * scale / abs(raw).min()
    w, m = np.array(w), abs(F @ w + b)
    to_level = lambda point, level: np.linalg.lstsq(w[None], [level - point @ w - b])[0]
    distances = [norm(to_level(point, 0)) for point in F]
    gamma, width = min(distances), norm(to_level(F[0], 1) - to_level(F[0], -1))
    words = {"the width is": width, "the distance from the line to point $i$ is": distances[i - 1]}
    words |= {"raises $f$ by": w @ (t * w / norm(w)), "the least margin is 1": scale == 1}
    words["is to minimise"] = 2 / width**2
    words["A wide strip means a short $w$"] = np.isclose(width * norm(w), 2)
    return locals()


def one_label(x_=array(3), w=number(), b=number(), label=one_of(1, -1), i=index(3)):
    return {
        "m": np.array([1, 1, label]) * (w * x_ + b),
        "words": {"all labels are positive": label > 0},
    }


def inseparable(w=number(), b=number()):
    x, y = np.arange(3), np.array([1, -1, 1])
    return {"m": y * (w * x + b), "words": {"with labels": y[0], "the inputs 0, 1 and": x[2]}}


def program(F, y, C=None):
    """Q, c and the constraints A u ≥ h, as the page's table has them. No C means no slacks."""
    (n, d), slacks = F.shape, len(y) * bool(C)
    Q, c = np.diag([1] * d + [0] * (1 + slacks)), np.array([0] * (d + 1) + [C] * slacks)
    A = np.r_[np.c_[y[:, None] * F, y, np.eye(n, slacks)], np.eye(slacks, len(c), d + 1)]
    return Q, c, A, np.array([1] * n + [0] * slacks)


@extends(any_primal)
def programs(F, y, C, w, b, m, P):
    """G and h are read off the constraints, which are affine."""
    (Q, c), xi, I = program(F, y, C)[:2], np.maximum(0, 1 - m), np.eye(4)
    excess = lambda u: np.r_[1 - y * (F @ u[:3] + u[3]) - u[4:], -u[4:]]
    u, h, A = np.r_[w, b, xi], -excess(np.zeros(8)), y[:, None] * np.c_[F, np.ones(4)]
    G = np.transpose([excess(unit) + h for unit in np.eye(8)])
    return locals() | {"O": 0 * A, "words": {"minimises": P}}


def solve_program(Q, c, A, h):
    objective, feasible = lambda u: u @ Q @ u / 2 + c @ u, LinearConstraint(A, h)
    return minimize(objective, 0.0 * c, constraints=feasible, tol=1e-12)


def test_the_hard_margin_is_the_widest_and_a_large_cost_finds_it():
    y = np.repeat([-1, 1], 3)
    F = np.random.default_rng(0).normal(size=(6, 2)) + 2 * y[:, None]
    angles = np.linspace(0, 2 * np.pi, 20_000)
    heights = F @ [np.cos(angles), np.sin(angles)]
    widest = max(heights[y > 0].min(axis=0) - heights[y < 0].max(axis=0))
    w = solve_program(*program(F, y)).x[:2]
    assert np.isclose(2 / norm(w), widest, rtol=1e-3)
    signed, bounds = y[:, None] * F, np.r_[np.eye(6), [y, -y]]
    a = solve_program(signed @ signed.T, -np.ones(6), bounds, 0).x
    assert np.allclose([a @ signed, solve(F, y, 1.01 * a.max())[1]], w, atol=1e-4)
    assert norm(solve(F, y, a.max() / 2)[1]) < norm(w) - 1e-2
    assert np.isclose(solve_program(*program(F, y, 0.01)).fun, dual(F, y, solve(F, y, 0.01)[0]))


def test_the_hard_margin_needs_both_labels_and_separable_points():
    F = np.c_[[0, 1, 2]]
    assert np.allclose(solve_program(*program(F, np.ones(3))).x[0], 0, atol=1e-6)
    *_, A, h = program(F, np.array([1, -1, 1]))
    assert "infeasible" in linprog([0, 0], -A, -h, bounds=(None, None)).message


def small_problem(u=number(3, 6), a=one_of(0, 0.5, 3, 6, 10)):
    curve, lowest = lambda a: GRID**2 + a * (3 - GRID), lambda a: GRID[curve(a).argmin()]
    floor, highest = curve(a).min(), max(curve(price).min() for price in range(11))
    words = dict.fromkeys(["the highest minimum", "is greatest"], floor == highest) | {
        "The least value": u == min(GRID[GRID >= 3], key=abs),
        "Too low a price leaves $u$ in the forbidden region": lowest(5) < 3,
        "too high a price pushes it needlessly far": lowest(7) > 3,
    }
    words |= {"The minimum is": u == lowest(a), "the right price": lowest(a) == 3}
    words |= {"no minimum lies above 9": floor <= 9, "there is no charge": a * u == a * 3}
    words |= {"is plainly": u**2, "where it is": highest, "the height": curve(a)[GRID == 3]}
    return locals() | {"words": words | {"the charge is": a * 3 - a * u}}


# Entries of (centre, u, a). The last four break a constraint or have a negative price.
ENTRIES = [(0, 3, 6), (4, 4, 0), (3, 3, 0), (0, 4, 8), (0, 3, 2), (4, 5, 0), (3, 3.5, 0.5)]
ENTRIES += [(2.5, 2.5, 0), (0, 2.5, 5), (4, 3, -2), (0, 4, -0.5)]


def constrained(first=one_of(*ENTRIES), other=one_of(*ENTRIES[:4]), i=index(2)):
    """Minimise ‖u − centre‖² subject to u ≥ 3. Only entry i may be infeasible."""
    centre, u, a = np.roll([first, other], i - 1, axis=0).T
    F, g = lambda u: np.sum((u - centre) ** 2), lambda i, u: 3 - u[i - 1]
    L = lambda u, a: F(u) + a @ (3 - u)
    D = lambda a: ((GRID[:, None] - centre) ** 2 + a * (3 - GRID[:, None])).min(axis=0).sum()
    least, flat = F(np.maximum(centre, 3)), all(2 * (u - centre) == a)
    meets, priced, slack = all(u >= 3), all(a >= 0), not any(a * (3 - u))
    words = dict.fromkeys(["$u$ is feasible", "primal feasibility"], meets)
    words |= {"Stationarity": flat, "Complementary slackness": slack, "dual feasibility": priced}
    words |= {"which has room to spare": u[i - 1] > 3, "has the price zero": a[i - 1] == 0}
    words |= dict.fromkeys(["conditions 3 and 4 hold", "they do"], flat and slack) | {
        "A feasible point then never pays": L(u, a) <= F(u),
        r"no charge $a_i\, g_i(u)$ is positive": None,
        "$u$ minimises the Lagrangian": L(u, a) == D(a),
        "is to maximise $D$": D(abs(a)) <= least == D(2 * np.maximum(3 - centre, 0)),
        "every dual value is a floor under $F$": D(abs(a)) <= least,
        "$u$ solves the primal problem": meets and F(u) == least,
        "$a$ solves the dual": priced and D(a) == least,
        "both are optimal": F(u) == least == D(a),
    }
    return locals()


def loose_constraint(u=one_of(-2, 0, 0, 1.5), a=one_of(0, 0, 3)):
    is_stationary = u == GRID[np.argmin(GRID**2 - a * GRID)]
    kkt = lambda bound: is_stationary and u >= bound and a >= 0 and a * (bound - u) == 0
    words = {"passes all four": kkt(3), "the four conditions": kkt(-2)}
    words |= {"condition 3 again": is_stationary, "The Lagrangian is": u**2 - a * (u + 2)}
    return locals()


@extends(any_primal)
def lagrangian(F, y, C, w, b, m, P, i, prices=array(4), spare=array(4), off=one_of(0, 0, 0.5)):
    """The slacks are the hinge losses and something to spare."""
    a, xi = abs(prices) * C, np.maximum(0, 1 - m) + abs(spare)
    mu, alpha, w_a, u = C - a + off, a * y, (a * y) @ F, np.r_[w, b, xi]

    def at(u):
        w, b, xi = u[:3], u[3], u[4:]
        constraints = np.r_[1 - y * (F @ w + b) - xi, -xi]
        return w @ w / 2 + C * xi.sum() + np.r_[a, mu] @ constraints

    L, slope = at(u), gradient(at, u)
    words = {"The best $w$ is": w - slope[:3], "It falls without limit": abs(slope[3]) > 1e-9}
    words |= {r"it falls without limit in $\xi_i$": abs(slope[3 + i]) > 1e-9, "this value": not off}
    words["each slack down to"], errors = max(1 - m[i - 1], 0), sum(np.sign(F @ w + b) != y)
    words["the total slack bounds the number of training errors"] = xi.sum() >= errors
    words["plus the penalty"] = P / C - np.maximum(0, 1 - m).sum()
    return locals() | {"F": lambda u: P + C * abs(spare).sum()}


@extends(data)
def multipliers(F, y, C, best, varphi, scale=one_of(1, 1, 0.5, 0), share=one_of(0, 0.5, 1)):
    """A multiple of the best α, with one of its best intercepts. Rounding makes ties exact."""
    w = w_a = scale * best @ F
    alpha, b = (scale * best).round(13), intercepts(F, y, w) @ [share, 1 - share]
    P, D, f = primal(F, y, C, w, b), dual(F, y, alpha), lambda x: varphi(x) @ w + b
    m, r, b = (np.round(value, 12) for value in (y * (F @ w + b), y - F @ w, b))
    a, xi, mu = alpha * y, np.maximum(0, 1 - m), C - alpha * y
    return locals()


@extends(multipliers)
def feasible(F, y, C, a, alpha, P, D, least, i):
    Q = (y[:, None] * F) @ (y[:, None] * F).T
    words = {"lies between 0 and": C * y[i - 1], "There are": len(a), "they sum to": alpha.sum()}
    words["solution of the primal"], words["a dual maximiser"] = np.isclose([P, D], least)
    return locals()


@extends(feasible)
def optimum(alpha, m, xi, i, scale=1):
    words = {"both are zero": xi[i - 1] == 0 == 1 - m[i - 1], "the middle row": m[i - 1] == 1}
    slack, bracket = xi[i - 1], 1 - m[i - 1] - xi[i - 1]
    words["the slack is zero and the first bracket is not"] = slack == 0 != bracket
    words["the first bracket is zero and the slack is not"] = bracket == 0 != slack
    return {"words": words | {"the support vectors": alpha[i - 1] != 0}}


def table_row(side):
    """A point on this side of its edge, as near to it as any: there a wrong bound shows."""

    @extends(optimum)
    def row(m):
        require(side in np.sign(m - 1))
        return {"i": np.where(np.sign(m - 1) == side, abs(m - 1), np.inf).argmin() + 1}

    return row


inside, on_the_edge, outside = map(table_row, (-1, 0, 1))


@extends(feasible)
def best_floor(P, D, least):
    words = {"each maximiser": np.isclose(D, least), "the duality gap": P - D}
    words["$(w_a, b)$ solves the primal"] = np.isclose(P, least)
    words["the least value of $P$ lies between them"] = D - 1e-9 <= least <= P + 1e-9
    return {"words": words}


def large_cost(gap=one_of(1, 2, 4), C=one_of(1 / 16, 1 / 8, 0.49, 0.5, 2, 3), i=index(3)):
    """The nearest rivals are `gap` apart, and only they have multipliers, so these are unique."""
    F, y = np.c_[[0, gap, 5]], np.array([-1, 1, 1])
    alpha, w = solve(F, y, 100)
    solves = np.isclose(primal(F, y, C, w, -1), dual(F, y, solve(F, y, C)[0]), atol=0, rtol=1e-9)
    return {"a": (alpha * y).round(12), "words": {"also solves the soft margin": solves}}


def three_points(t=number(0, 0.5), x=number(), third=3):
    F, y, C = np.c_[[0, 2, third]], np.array([-1, 1, 1]), 1
    w, (best, best_w) = [-t, t, 0] @ F, solve(F, y, C)
    b, best_b = -w @ F[:2].mean(axis=0), intercepts(F, y, best_w)[0]
    P, D = primal(F, y, C, w, b), dual(F, y, y * [t, t, 0])
    f, words = lambda x: best_w * x + best_b, {"the relative gap": 1 - D / P}
    words |= {"the inputs 0, 2 and": third, "with labels": y[0], "try the multipliers": [t, t, 0]}
    return locals()


def two_points(code, C=1, t=number(0, 1), share=one_of(0, 0.5, 1), i=index(2)):
    F, y, K, k = code["features"], code["y"], code["K"], np.dot
    (x_1, x_2), x, (alpha, w) = F, np.linalg.solve(F, code["column"]), solve(F, y, C)
    b, capped = intercepts(F, y, w) @ [share, 1 - share], intercepts(F, y, solve(F, y, 0.25)[1])
    a, m, D, f = alpha * y, y * (F @ w + b), dual(F, y, t * y), lambda x: w @ x + b
    words = {"both multipliers are": a[1], "all from": capped[0], "up to": capped[1]}
    words["Which intercepts are optimal"] = np.allclose(intercepts(F, y, w), code["r_small"][::-1])
    words["This is greatest"] = np.isclose(D, dual(F, y, alpha))
    words |= {"its midpoint, here": code["middle"], "we predict the label": np.sign(f(x))}
    words |= {"room above it": code["b"] < capped[1], "room below it": code["b"] > capped[0]}
    words["$D$ is still rising"] = dual(F, y, 0.26 * y) > dual(F, y, 0.25 * y)
    return locals()


@extends(three_points)
def friend(code, F, y, C, best, i=index(3)):
    alpha, b, a, K = code["alpha"], code["b"], code["a"], F @ F.T
    (w,), P = alpha @ F, primal(F, y, C, alpha @ F, b)
    words = {"which is optimal": np.isclose(P, dual(F, y, best)), "$P$ is just": P}
    words |= {"whose margin is": code["margins"][2], "The dual's coefficients are": best}
    words |= {"No margin is below": min(code["margins"]), "look at the sign of": min(a)}
    return locals() | {"f": lambda x: w * x + b, "mentioned": [w**2, alpha @ alpha]}


def difference(x_=array(3, 4), j=range(1, 4)):
    K, c = x_ @ x_.T, null_space(x_.T, rcond=1e-9).sum(axis=1)
    return {"K": K, "c": c, "varphi": lambda x: x}


def survives_deletion(F, y, C, w, b, i):
    F, y = np.delete(F, i - 1, axis=0), np.delete(y, i - 1)
    return np.isclose(primal(F, y, C, w, b), dual(F, y, solve(F, y, C)[0]))


@extends(three_points)
def moved(F, y, C, best, best_w, best_b, third=300, i=3, j=range(1, 4)):
    words = {"$(w, b)$ is still optimal": survives_deletion(F, y, C, best_w, best_b, i)}
    words |= {"each lose a term that was zero": abs(best[i - 1]) < 1e-12, "from 3 to": F[2, 0]}
    return {"a": best * y, "w": best_w, "b": best_b, "w_a": best @ F, "words": words}


def test_the_package_agrees_with_brute_force():
    no_features = training_set(1) | {"F": np.zeros((4, 1)), "best_w": np.zeros(1)}
    for problem in (no_features, *map(training_set, range(16))):
        F, y, C, w = (problem[name] for name in ("F", "y", "C", "best_w"))
        model = KernelSVM(Linear(), C).fit(F, y)
        assert np.allclose(model.alpha_ @ F, w, atol=5e-3)
        assert np.isclose(model.intercept_, intercepts(F, y, w).mean(), atol=5e-3)
        P, D = primal(F, y, C, model.alpha_ @ F, model.intercept_), dual(F, y, model.alpha_)
        assert model.gap_ <= 1e-6 and abs(1 - D / P - model.gap_) < 1e-7
        assert all(primal(F, y, C, w + v, model.intercept_) > P for v in np.eye(len(w)) / 10)
        for unused in np.flatnonzero(model.alpha_ == 0):
            assert survives_deletion(F, y, C, w, intercepts(F, y, w).mean(), unused + 1)
    with pytest.raises(ValueError, match="duality gap"):
        KernelSVM(RBF(1), C=1e18).fit(1e-8 * np.arange(4), [1, -1, 1, -1])


@extends(feasible)
def test_the_solver_measures_its_gap_short_of_the_optimum(y, C, alpha, r, P, D, scale=0.5):
    problem = Dual(y, np.minimum(C * y, 0), np.maximum(C * y, 0))
    assert np.allclose([problem.objective(alpha, r), problem.gap(alpha, r)], [D, 1 - D / P])
