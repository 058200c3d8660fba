import numpy as np
from numpy import allclose, isclose
from scipy.linalg import norm, null_space
from scipy.optimize import minimize

from booktools.derivations import generic, rank
from probkernel import Polynomial

T = np.linspace(0, 1, 201)
MIN = np.minimum.outer


def least(J, start):
    return minimize(J, start, method="SLSQP", tol=1e-12).x


def steepness(f):
    return np.sum(np.diff(f) ** 2) * (len(f) - 1)


def squared_norm(K, values):
    return values @ np.linalg.pinv(K, rtol=1e-10) @ values


def figures(code):
    x, w, u = (code("multiples of")[name] for name in ("x_1", "w", "u"))
    split = rank([u, x]) == 1 and isclose((w - u) @ x, 0)
    yield "a part $u$ along $x_1$ and a part $v$ at right angles to it", split
    yield "u, along the line through the training input, and v, at right angles to it", split
    yield "which here happens to be $x_1$ itself", allclose(u, x)
    yield "The part $v$ adds nothing to the prediction", isclose(u @ x, w @ x)
    line = u + np.outer(np.arange(-9, 10) / 3, w - u)
    yield "on the dashed line through w and u make the same prediction", isclose(line @ x, w @ x)
    yield "u is the shortest of them", allclose(line[norm(line, axis=1).argmin()], u)
    (w, u, dots), x = code("its projection")["ax"].lines, code("its projection")["x"]
    meet = [np.interp(x, *curve.get_data()) - dots.get_ydata() for curve in (w, u)]
    yield "Two curves pass through the same four points", len(x) == 4 and allclose(meet, 0, 0, 0.01)
    w, u = (np.ptp(np.interp(x[0] + T * np.ptp(x), *curve.get_data())) for curve in (w, u))
    yield "w swings widely between them; the curve of its projection u is calm", w > 2 * u
    lines = code("detour")["ax"].lines[:3]
    wiggly, gentle, straight = (steepness(line.get_ydata()) for line in lines)
    yield "Straight segments have the smallest squared norm", straight < min(gentle, wiggly)
    yield "a gentle curve has a larger one", straight < gentle
    yield "a wiggly curve has by far the largest", wiggly > 2 * gentle


def theorem(F=generic(2, 4), y=generic(2), w=generic(4), z=generic(4), alpha=generic(2)):
    """S is spanned by the rows of F."""
    L, outside = lambda w: np.hypot(1, F @ w - y).sum(), null_space(F)
    u, v = np.linalg.lstsq(F, F @ w)[0], outside @ outside.T @ w
    split = allclose(w, u + v) and rank([*F, u]) == 2 and allclose(alpha @ F @ v, 0)
    yield "$w = u + v$, with $u$ in $S$ and $v$ orthogonal to everything in $S$", split
    yield "Since $u$ and $v$ are orthogonal", isclose(u @ (w - u), 0)
    yield "Pythagoras adds the squares of the lengths", isclose(w @ w, u @ u + v @ v)
    inside = isclose(alpha @ F @ w, alpha @ F @ u) and not isclose(z @ w, z @ u)
    yield "That is sure only at inputs whose features are in $S$. Elsewhere $v$ may count", inside
    yield "Step 2 covers only inputs whose features are in $S$", inside
    yield "Projection keeps the training predictions, and may change the others", inside

    def J(w):
        return L(w) + max(w @ w - 1, 0) ** 2

    best = least(J, w)
    shadow = np.linalg.lstsq(F, F @ best)[0]
    yield "if $J$ has a minimiser, it has one in $S$", isclose(J(shadow), J(best), atol=1e-4)
    in_span = least(lambda a: J(a @ F), alpha) @ F
    yield "nothing outside $S$ is better", J(in_span) < J(best) + 1e-4
    fit = np.linalg.lstsq(F, y)[0]
    yield "a minimiser can carry any $v$ for free", isclose(L(fit + 9 * v), L(fit))
    yield "it pays to leave $S$", L(w) - norm(w) < L(u) - norm(u)
    K, w = F @ F.T, alpha @ F
    length = isclose(w @ w, alpha @ K @ alpha)
    yield r"the squared length is $\alpha^\top K \alpha$", length
    yield r"The squared length of $u$ is $\alpha^\top K \alpha$", length
    yield r"The squared length of the centre is $\alpha^\top K \alpha$", length
    yield r"The training predictions of $u$ are $K\alpha$", isclose(F @ w, K @ alpha)
    slope = (abs(F @ w - y + 1e-7) - abs(F @ w - y)) / 1e-7
    yield "For an absolute error it is the sign of the error", isclose(slope, np.sign(F @ w - y))
    best = least(lambda wb: np.hypot(1, F @ wb[1:] + wb[0] - y).sum() + wb[1:] @ wb[1:], [1, *z])
    yield "every minimiser $(w, b)$ has $w$ in $S$", abs(best[1:] @ outside) < 1e-3


def limits(X=generic(3, 2), w=generic(2)):
    p = np.arange(-5.0, 30)
    runs_off = np.diff(np.exp(-p)) < 0
    yield "the loss $L(p) = e^{-p}$ and no penalty, a larger weight is always better", runs_off
    losses = [np.exp(-p), abs(p - 3), -(p**4)]
    stays = [0 < (L + p**2 / 9).argmin() < len(p) - 1 for L in losses]
    yield "never negative", stays == [L.min() >= 0 for L in losses]
    c, K, alpha = null_space(X.T)[:, 0], X @ X.T, np.linalg.lstsq(X.T, w)[0]
    fits = [allclose(a @ X, w) for a in (alpha, alpha + c, alpha + 1)]
    solves = [allclose(K @ a, X @ w) for a in (alpha, alpha + c, alpha + 1)]
    yield r"Its coefficients are the solutions of $K\alpha = y$", fits == solves
    yield r"it is an exact fit just when $K\alpha = y$", fits == solves
    yield "the sum of the absolute values of the weights", isclose(norm(X[0], 1), sum(abs(X[0])))


def where_the_steps_fail():
    grid = np.mgrid[-30:31, -30:31].reshape(2, -1).T / 8
    J = (grid @ [2, 1] - 5) ** 2 + norm(grid, 1, axis=1)
    best = grid[isclose(J, J.min())]
    cheapest = min(grid[isclose(grid @ [2, 1], 5)], key=lambda w: norm(w, 1))
    yield "The first coordinate alone can make the same prediction more cheaply", cheapest[1] == 0
    yield "So no minimiser is in $S$", best @ [1, -2] != 0


def function_spaces(a=generic(3), s=generic()):
    x = np.linspace(-1, 1, 7)
    K = (1 + np.outer(x, x)) ** 2
    holds = [rank([*K, x**degree]) == rank(K) for degree in range(5)]
    yield "its RKHS holds the polynomials of degree at most two", holds == [1, 1, 1, 0, 0]
    X = np.vander(x, 3)
    length = isclose(squared_norm(X @ X.T, X @ a), a @ a)
    yield "the norm of each is the length of its weights", length
    F, f = Polynomial(2, c=1).features(x), np.polyval(a, x)
    gaps = squared_norm(K, f) ** 0.5 * norm(F[:, None] - F, axis=2) - abs(f[:, None] - f)
    yield "small norm changes little between inputs that the kernel finds alike", gaps > -1e-9
    bounded = abs(f) <= np.sqrt(squared_norm(K, f) * K.diagonal())
    yield "the value at $x$ is at most the norm times a number that depends only on $x$", bounded
    constant = isclose(squared_norm(np.ones((7, 7)), np.full(7, s)) ** 0.5, abs(s))
    yield "always 1 gives the constants, with the absolute value as the norm", constant
    t = T[::10]
    costs = [squared_norm(K, s * t) for K in (np.outer(t, t), MIN(t, t))]
    slope = isclose(costs, s**2)
    yield "In both spaces the squared norm of such a line is its squared slope", slope
    share = T[np.argmin(costs[0] * T**2 + costs[1] * (1 - T) ** 2)]
    yield "which is least when we share the slope equally", isclose(share, 0.5)
    shared = squared_norm(np.outer(t, t) + MIN(t, t), s * t)
    yield "That puts the whole line into one space. Sharing it is cheaper", shared < min(costs)
    yield "That pays for the whole line in both spaces", isclose(sum(costs), 2 * s**2)
    both = [rank([*K, s * t]) == rank(K) for K in (np.outer(t, t), MIN(t, t))]
    yield "both spaces contain the lines through the origin", both


def min_kernel(a=generic(3)):
    slope = np.diff(np.minimum(T[60], T)) / T[1]
    yield "has slope 1 up to $x$, and is flat after it", isclose(slope, T[:-1] < T[60])
    at = [40, 100, 150]
    f = MIN(T, T[at]) @ a
    kinks = np.flatnonzero(abs(np.diff(f, 2)) > 1e-10) + 1
    yield r"Combinations of the $k(x_i, \cdot)$ are straight between the inputs", list(kinks) == at
    rises = np.linalg.lstsq(np.tri(201, 200, -1)[at], a)[0]
    dots = allclose(rises.cumsum(), np.interp(T[1:], [0, *T[at]], [0, *a]))
    yield "just joins the dots, from the origin on, and is flat after the last", dots
    yield "The min kernel's functions start at zero", f[0] == 0
    t = T[::10]
    lifted = isclose(squared_norm(1 + MIN(t, t), f[::10] + a[0]), a[0] ** 2 + steepness(f))
    yield "start anywhere, and adds $f(0)^2$ to the integral of its squared slope", lifted
    apart = steepness(np.minimum(T[40], T) - np.minimum(T[150], T))
    yield "Here it is the squared distance", isclose(apart, T[150] - T[40])


def exercises(code):
    X, w, p, K, u = (code("saved, same")[name] for name in ("X", "w", "p", "K", "u"))
    alone = [np.linalg.lstsq(x[:, None], w)[0][0] for x in X]
    for i in (0, 1):
        slip = isclose(p[i] / K[i, i], alone[i]) and X[0] @ X[1] != 0
        yield f"You projected onto $x_{i + 1}$ alone. The inputs are not orthogonal", slip
        yield f"That is the prediction at $x_{i + 1}$", p[i] == w @ X[i]
    yield "(c) no", not isclose(w[0], u[0])
    yield "that is the squared length of $v", isclose(w @ w - u @ u, norm(w - u) ** 2)
    x, w = code("outside_is_best")["x_1"], code("outside_is_best")["w"]
    u = np.linalg.lstsq([x], [5])[0]
    both = allclose([u @ x, w @ x], 5) and max(norm(u), norm(w)) < 4 and rank([x, w]) == 2
    yield "some minimiser is in $S$, but others may not be", both
    yield "If the budget is generous, the best weights may lie well inside it", both
    yield "and zero loss. They are a minimiser, and no multiple of $x_1$", both
    X, w, u, J = (code("def J(centre)")[name] for name in "XwuJ")
    yield "$S$ is the plane of the first two coordinates", rank([*X, *np.eye(3)[:2]]) == rank(X)
    lowest = min(map(J, np.mgrid[:5, :5, -1:2].reshape(3, -1).T / 4))
    yield "That is the least value of $J$", isclose(J(X.mean(axis=0)), lowest)
    yield "The projection is better than $w$, but not yet the best", lowest < J(u) < J(w)
    points = np.array([0, 0, 0, 1])
    squares = (T[:, None] - points) ** 2
    total, worst = T[squares.sum(axis=1).argmin()], T[squares.max(axis=1).argmin()]
    yield "The mean minimises the sum of the squared distances", isclose(total, points.mean())
    yield "For the largest, think of many points on one side and a lone one", worst != total
    alpha, K, squared, f = (code("squared =")[name] for name in ("alpha", "K", "squared", "curve"))
    parts = MIN(T, [0.5, 1]).T
    orthonormal = allclose(np.diff(parts) @ np.diff(parts).T / T[1], np.eye(2))
    yield "The functions that they multiply are not orthonormal", not orthonormal
    yield "That is the norm. Square it", isclose(squared**0.5, steepness(f) ** 0.5)
    separately = sum(map(steepness, alpha[:, None] * parts))
    yield "You left out the cross term", isclose(alpha**2 @ K.diagonal(), separately)


def kernelized_ball(F=generic(3, 4), alpha=generic(3)):
    K, w = F @ F.T, alpha @ F
    distances = norm(F - w, axis=1) ** 2
    diagonal = isclose(norm(F, axis=1) ** 2, K.diagonal())
    yield r"the squared length of $\varphi(x_i)$ is $K_{ii}$", diagonal
    crossed = (K.diagonal() + w @ w - distances) / (K @ alpha)
    yield "The cross term appears twice when you expand a square", isclose(crossed, 2)
    missing = distances.max() - (K.diagonal() - 2 * K @ alpha).max()
    yield "You left out the squared length of the centre", isclose(missing, w @ w)
