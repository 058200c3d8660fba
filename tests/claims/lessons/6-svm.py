import numpy as np
from numpy import c_, isclose, r_
from scipy.linalg import norm
from scipy.optimize import LinearConstraint, linprog, minimize

from booktools.derivations import generic, is_psd, rank
from probkernel import KernelRidge, KernelSVM, Linear

LINE, LABELS = c_[[0, 2, 3]], np.array([-1, 1, 1])


def near(a, b):
    return np.isclose(a, b, atol=1e-3)


def program(Q, c, *constraints):
    value, slope = lambda u: u @ Q @ u / 2 + c @ u, lambda u: Q @ u + c
    constraints = [LinearConstraint(*parts) for parts in constraints]
    return minimize(value, 0.0 * c, jac=slope, constraints=constraints, tol=1e-11)


def dual(X, y, C):
    Q, n = np.outer(y, y) * (X @ X.T), len(y)
    return program(Q, -np.ones(n), (np.eye(n), 0, C), (y, 0, 0)).x


def primal(X, y, C, w, b):
    return w @ w / 2 + C * np.maximum(0, 1 - y * (X @ w + b)).sum()


def fit(X, y, C):
    model = KernelSVM(Linear(), C).fit(X, y)
    return model.alpha_ * y, model.alpha_ @ X, model.intercept_


def figures(code):
    X, y = (code("np.outer(y")[name] for name in "Xy")
    (_, w, b), (a, dear_w, dear_b) = fit(X, y, 0.01), fit(X, y, 100)
    m, dear_m = y * (X @ w + b), y * (X @ dear_w + dear_b)
    wide, slack = norm(w) < norm(dear_w), np.maximum(0, 1 - np.array([m, dear_m])).sum(axis=1)
    yield "A small cost C gives a wide strip with many points inside", wide and np.median(m) < 1
    yield "a large one gives a narrow strip", wide
    yield "The points in the strip or on its edge are ringed", (a > 0) == (abs(dear_m) < 1.001)
    yield "A small $C$ buys a wide strip with much slack", wide and slack[0] > slack[1]
    yield "A large $C$ tolerates little slack", slack[1] < slack[0] / 4
    yield "The others drop out of $f$", near(fit(X[a > 0], y[a > 0], 100)[1], dear_w)
    ridge = KernelRidge(Linear(), 1).fit(X, y)
    yield "by contrast, nearly every point has a coefficient", np.mean(ridge.alpha_ != 0) > 0.9
    ring = code("RBF(1)")
    f, model = ring["f"], ring["model"]
    yield (
        "in the plane it bends into a ring",
        f[40, 40] > 1 > -1 > r_[f[0], f[-1], *f.T[::79]].max(),
    )
    scores = model.decision_function(ring["X"])
    yield "Only points close to the curve are ringed", abs(scores[model.support_]) < 1.001


def hard_margin():
    y = np.repeat([-1, 1], 3)
    X = np.random.default_rng(0).normal(size=(6, 2)) + 2 * y[:, None] + 1
    A, I = y[:, None] * c_[X, np.ones(6)], np.eye(6)
    u = program(np.diag([1, 1, 0]), np.zeros(3), (A, 1)).x
    w, b, m, a = u[:2], u[2], A @ u, dual(X, y, np.inf)
    heights = X @ [np.cos(t := np.linspace(0, 7, 20_000)), np.sin(t)]
    widest = max(heights[y > 0].min(axis=0) - heights[y < 0].max(axis=0))
    is_widest = near(2 / norm(w), widest)
    yield "picks the one with the widest empty strip around it", is_widest
    yield "The least of these distances is the geometric margin", near(min(m) / norm(w), widest / 2)
    yield "The edges of the strip are where $f$ is $-1$ and $1$", is_widest
    yield "with 1 for each weight and 0 for the intercept. The vector $c$ is zero", is_widest
    yield "At its solution some margin is exactly 1", near(min(m), 1)
    yield "is the same, without the upper bound $C$", near((a * y) @ X, w)
    yield "The hard margin is the case of a large cost", near(fit(X, y, 100)[1], w)
    yield "strong duality holds for it too", near(a.sum() - norm((a * y) @ X) ** 2 / 2, w @ w / 2)
    G, h, C = -np.block([[A, I], [0 * A, I]]), np.repeat([-1, 0], 6), 0.02
    soft = program(np.diag([1, 1] + [0] * 7), r_[0, 0, 0, [C] * 6], (G, -np.inf, h))
    same = near(soft.fun, primal(X, y, C, *fit(X, y, C)[1:]))
    yield "Each has 0 in $Q$ and $C$ in $c$, and each point now gives two inequalities", same
    yield "the features of point $i$ and then a 1, all times its label", same
    upper = program(np.diag([1, 1, 0]), np.zeros(3), (G[:6, :3], -np.inf, h[:6])).x
    yield "The hard margin keeps only the upper rows, without the slacks' columns", near(upper, u)
    fails = linprog([0, 0], [[0, -1], [1, 1], [-2, -1]], [-1] * 3, bounds=(None, None)).status == 2
    yield "so the margins cannot all reach 1. The problem is infeasible", fails


def any_line(X=generic(8, 2), w=generic(2), b=generic(), a=generic(8)):
    y = np.tile([-1, 1], 4)
    f = X @ w + b
    xi = linprog(np.ones(8), -np.eye(8), y * f - 1).x
    yield "A misclassified point has a slack of 1 or more", np.all(xi[np.sign(f) != y] >= 1)
    yield r"$\max(0, 1 - m_i)$, which is called the hinge loss", near(xi, np.maximum(0, 1 - y * f))
    yield "This $Q$ is PSD", is_psd(np.outer(y, y) * (X @ X.T))
    a, w, b = fit(X, y, 1)
    m, alpha = y * (X @ w + b), dual(X, y, 1) * y
    signs = (a >= 0) & near(alpha @ X, w).all()
    yield r"$a_i$ is never negative, and the Greek $\alpha_i$ carries the sign of the label", signs
    free = (a > 1e-6) & (a < 1 - 1e-6)
    yield "so $f(x_i)$ equals its label", np.all(near(X @ w + b, y)[free])
    yield "safely outside the strip | $m_i > 1$", np.all(near(a, 0)[m > 1.01])
    yield "inside it, or on the wrong side | $m_i < 1$", np.all(near(a, 1)[m < 0.99])
    A, I, Q = y[:, None] * c_[X @ X.T, np.ones(8)], np.eye(8), np.pad(X @ X.T, (0, 9))
    u = program(Q, r_[[0] * 9, [1] * 8], (c_[A, I], 1), (c_[0 * A, I], 0)).x
    yield "Both routes give the same weights", near(u[:8] @ X, alpha @ X)
    kept = np.arange(8) != a.argmin()
    stays = near(primal(X[kept], y[kept], 1, *fit(X[kept], y[kept], 1)[1:]), a.sum() - w @ w / 2)
    yield "Prove that if we delete a point with $a_i = 0$", a.min() > 0 or stays


def prices():
    u, a = np.arange(-40, 41) / 4, np.arange(11)[:, None]
    charge = a[1:] * (3 - u)
    yield "Above 3 it turns into a reward", (charge < 0) == (u > 3)
    yield r"no charge $a_i\, g_i(u)$ is positive", charge[:, u >= 3] <= 0
    L = u**2 + a * (3 - u)
    D = L.min(axis=1)
    yield "all pass through the point where u is 3 and the value is 9", L[[0, 6, 10], u == 3] == 9
    yield "Only the price 6 has its lowest point there; the others dip lower", (D < 9) == (a.T != 6)
    yield "because $D(a)$ is the minimum over all $u$", 3 * a - a**2 / 4 <= L
    yield "no feasible point has a value below $D(a)$", u[u >= 3] ** 2 >= D.max()
    yield "no multipliers have a value above $F(u)$", D[:, None] <= u[u >= 3] ** 2
    price = a[D.argmax()]
    yield "$u$ is feasible, the price is not negative", u[L[price].argmin()] >= 3 and price > 0
    first, second = D[:, None] == L, u**2 == L
    yield (
        "Condition 3 says that the first inequality of Theorem 1 is an equality",
        first == (2 * u == a),
    )
    yield "Condition 4 says the same of the second", second == ((a == 0) | (u == 3))
    best = lambda a: u[np.argmin(u**2 + a * (-2 - u))]
    yield "That puts $u$ on the boundary, but a price cannot be negative", best(-4) == -2
    yield "this is not negative, so the constraint has room to spare", min(map(best, a)) == 0


def from_kernel_values(code):
    F, y, K, r = (code("small_C")[name] for name in ("features", "y", "K", "r_small"))
    a, w, b = fit(F, y, 1)
    yield "The greatest value of $D$ comes before it", dual(F, y, np.inf) < 1
    yield (
        "The coefficients are $a_i y_i$, so the second is negative",
        np.linalg.solve(F.T, w)[1] < 0,
    )
    yield "The constraint makes the two multipliers equal", near(*dual(F, y, 1))
    yield "which lies strictly between 0 and $C$", (a > 0.01) & (a < 0.99)
    yield "So both points are on an edge", near(y * (F @ w + b), 1)
    yield "have the same kernel, but opposite weights $w$", near(fit(-F, y, 1)[1], -w)
    yield "(c) no", not near(fit(-F, y, 1)[1], w).all()
    a, w, _ = fit(F, y, 0.25)
    b = np.arange(-16, 17) / 8
    P = np.array([primal(F, y, 0.25, w, b) for b in b])
    best = near(P, P.min())
    yield "Both multipliers are $C$", near(a, 0.25)
    yield (
        "asks only that neither margin exceed 1",
        best == np.all(y * (F @ w + b[:, None]) < 1.001, 1),
    )
    yield "r_small[1] => That is the smallest", isclose(r[1], b[best].min())
    yield "r_small[0] => That is the largest", isclose(r[0], b[best].max())
    yield "There may be no such point, and then several intercepts may fit the table", sum(best) > 1


def three_points(code):
    a, w, b = fit(LINE, LABELS, 1)
    her = code("feasible =")
    yield "only the two nearest rivals matter", (a > 0) == [True, True, False]
    yield "makes $f$ zero halfway between those two", near(LINE[:2].mean() * w + b, 0)
    yield "The coefficients do sum to zero", her["alpha"].sum() == 0
    yield "(b) no", her["a"].min() < 0
    yield "She even gives a coefficient to the third point", her["alpha"][2] != 0 == a[2]
    many = rank(LINE @ LINE.T) < 3 and near(her["w"], w)
    yield r"Here $K$ is not invertible, so many $\alpha$ describe one $w$", many
    far_a, far_w, far_b = fit(c_[[0, 2, 300]], LABELS, 1)
    yield "and its margin only grows", 300 * far_w + far_b > 3 * w + b
    yield "Only the nearest points hold it in place", near(far_a, a)
    X, y = c_[[0, 2, 2], [0, 0, 1]], LABELS
    a, w, b = fit(X, y, 1)
    yield "It may also lie on the edge of the strip", near([a[2], X[2] @ w + b], [0, 1])
    changes = primal(X, y, 1, -w, b) > primal(X[:2], y[:2], 1, -w, b)
    yield "At other weights the point may have a loss, so $P$ does change", changes
