import runpy
from pathlib import Path

import numpy as np
from scipy.linalg import norm
from scipy.optimize import brentq, minimize_scalar
from sklearn.linear_model import Lasso, Perceptron
from sklearn.metrics import hinge_loss
from sklearn.svm import LinearSVC

from booktools.derivations import (
    array,
    derivative,
    extends,
    feature_map,
    generic,
    gradient,
    index,
    is_convex,
    number,
    one_of,
    require,
)
from probkernel import Polynomial

SVM = runpy.run_path(str(Path(__file__).with_name("6-svm.py")))
GRID = np.arange(-160, 161) / 16
KERNEL = Polynomial(2, c=1)


def bend(f):
    """The second derivative of f."""
    return lambda x: (derivative(f)(x + 1e-5) - derivative(f)(x - 1e-5)) / 2e-5


def lowest(f):
    return minimize_scalar(f, bracket=(-1, 1), tol=1e-12)


def chord(u=array(2), v=array(2), t=number(0, 1), A=array(3, 2), b=array(3)):
    z, F = u + t * (v - u), lambda u: max(A @ u + b)
    return locals()


@extends(chord)
def rules(A, b, u, i=index(3)):
    bowl, kink = GRID**2, abs(GRID - 1)
    others = [kink - bowl, bowl * kink, np.minimum(bowl, kink), abs(bowl - 1)]
    words = {"need not be convex": not any(map(is_convex, others))}
    words |= {"their product": u * u * u, "are convex, but": is_convex(GRID) and is_convex(bowl)}
    words["its chords pass below its graph"] = all(np.diff((GRID * bowl)[GRID <= 0], 2) < 0)
    words["For instance, $u$ and"] = u * u
    return {
        "F": lambda *at: max(A @ at[0] + b) if len(at) == 1 else (A @ at[1] + b)[at[0] - 1],
        "words": words,
    }


def curvature(u=array(2), v=array(2), t=number(0.1, 0.9), A=array(3, 2), bent=one_of(0, 1, 1)):
    F, z = lambda u: bent * np.exp(A @ u / 4).sum() + u.sum(), u + t * (v - u)
    H, along = bent * A.T * np.exp(A @ z / 4) @ A / 16, lambda t: F((1 - t) * u + t * v)
    words = {"its second derivative vanishes at 0": abs(bend(lambda u: u**4)(0)) < 1e-8}
    return locals() | {"h": along, "h_prime_prime": bend(along), "mentioned": [u**4]}


def objectives(w=array(2), X=array(3, 2), y=array(3)):
    Q, I, residuals = X.T @ X, np.eye(2), X @ w - y
    squares = [lambda w: w @ w, lambda w: (X @ w) @ (X @ w)]
    hessians = [np.array([gradient(f, w + e) - gradient(f, w) for e in I]) for f in squares]
    mentioned = [*hessians, *(f(w) for f in squares), residuals @ residuals]
    return locals()


def minima(u=number(), v=number(), t=number(0, 1), convex=one_of(True, True, False)):
    F = lambda u: abs(u - 1) if convex else (u * u - 1) ** 2 + u / 2
    z, values = u + t * (v - u), F(GRID)
    local = values[1:-1][(values[1:-1] <= values[:-2]) & (values[1:-1] <= values[2:])]
    words = {"$F$ be convex": is_convex(values)}
    words["every local minimiser is global"] = all(local == values.min())
    return locals()


def subgradient(u=generic(2), v=array(2), t=number(0.1, 1), A=generic(3, 2), b=generic(3)):
    F = lambda u: max(A @ u + b)
    return locals() | {"g": gradient(F, u), "z": u + t * (v - u)}


def supports(F, u, g):
    """Whether the line of slope g through the graph at u stays below it."""
    return all(F(GRID) >= F(u) + g * (GRID - u) - 1e-12)


def corners(u=number()):
    hinge = lambda u: np.clip(1 - u, 0, None)
    slopes = lambda F, u: [g for g in GRID if supports(F, u, g)]
    ends = lambda F, u: (min(slopes(F, u)), max(slopes(F, u)))
    words = {"−1 to 1": ends(abs, 0) == (-1, 1), "−1 to 0": ends(hinge, 1) == (-1, 0)}
    return {"words": words, "mentioned": [abs(u), hinge(u)]}


def chain(u=generic(2), A=generic(3, 2), b=generic(3)):
    F, g = lambda v: np.exp(v).sum(), np.exp(A @ u + b)
    return locals() | {"mentioned": [A @ u + b, g.sum(), gradient(lambda u: F(A @ u + b), u)]}


def zero_slope(u=one_of(-1, 0, 1, 2)):
    F = lambda u: abs(u) + abs(u - 1)
    words = {"$u$ minimises $F$": F(u) == min(F(GRID)), "0 is a subgradient": supports(F, u, 0)}
    return {"words": words}


def threshold(y=number(-3, 3), lam=one_of(0.5, 1, 2)):
    (u,) = Lasso(lam, fit_intercept=False, tol=1e-12).fit([[1]], [y]).coef_
    F, s = lambda u: np.square(y - u) / 2 + lam * abs(u), np.sign(u) or y / lam
    return locals()


def gradient_step(u=generic(2), eta=one_of(0.05, 0.3, 0.49, 0.5, 0.7), other=one_of(1, 4), L=4):
    F = lambda u: u @ np.diag([other, 4]) @ u / 2
    g = gradient(F, u)
    words = {"no eigenvalue of the Hessian exceeds $L$": max(other, 4) <= L}
    mentioned = [-derivative(lambda t: F(u - t * eta * g))(0), L * norm(eta * g) ** 2]
    return locals() | {"u_prime": u * (1 - eta * np.array([other, 4]))}


def subgradient_step(u=array(2), u_star=array(2), eta=number(0.1, 2), honest=one_of(1, 0.1, -1)):
    F = lambda u: abs(honest) * (abs(u - u_star) @ [1, 3] + (u - u_star)[1] ** 2) + 1
    g = honest * (np.sign(u - u_star) * [1, 3] + (u - u_star) * [0, 2])
    u_prime, corner = u - eta * g, u_star + np.array([1, 0])
    words = {"$g$ be a subgradient at $u$": honest > 0}
    words["even a tiny step may raise $F$"] = F(corner - 1e-6 * np.array([1, 3])) > F(corner)
    words["Its cross term is"] = (
        norm(u_prime - u_star) ** 2 - norm(u - u_star) ** 2 - eta**2 * g @ g
    )
    return locals() | {"mentioned": [eta**2]}


def many_steps(
    B=one_of(0.5, 1, 2), G=one_of(0.5, 1, 2), T=one_of(1, 2, 4), eta=one_of(0.25, 0.5, 1)
):
    F, u_star, u = lambda u: G * abs(u - 1) + 2, 1, [1.0 + B]
    while len(u) < T:
        u.append(u[-1] - eta * G * np.sign(u[-1] - u_star))
    bound = (B * B + T * (eta * G) ** 2) / (2 * eta * T)
    return locals() | {"u": np.array(u), "words": {"the bound is": bound}}


def stochastic(x_=generic(4, 2), w=generic(2), C=one_of(0.5, 2), i=index(4), k=index(5, 2)):
    n, y = 4, np.array([1, -1, 1, -1])
    w = w / (x_[0] @ w) * 1.001  # the first margin is just clear of 1
    losses = lambda w: w @ w / 2 + n * C * np.maximum(1 - y * (x_ @ w), 0)
    m, P = y * (x_ @ w), w @ w / 2 + n * C * hinge_loss(y, x_ @ w)
    g_, g = gradient(losses, w).T, gradient(lambda w: losses(w).mean(), w)
    pushes = np.arange(k) ** 2  # Pegasos keeps w at the average of what the points have added
    words = {"the size": (pushes.mean() - pushes[:-1].mean()) / (pushes[-1] - pushes[:-1].mean())}
    return locals()


def trained(code):
    model = LinearSVC(C=code["C"], loss="hinge", fit_intercept=False, tol=1e-8)
    found, best = [code["w"], code["best"].x], model.fit(code["X"], code["y"]).coef_
    return {"words": {"it ends at the same weights": np.allclose(found, best, atol=0.02)}}


def perceptron(x_=array(2, 2), w=array(2), i=index(2)):
    y, model = np.array([1, -1]), Perceptron(fit_intercept=False, max_iter=1, tol=None)
    model.partial_fit([[0, 0]], [1], classes=y).coef_[0] = w
    m, (w_prime,) = y * (x_ @ w), model.partial_fit(x_[[i - 1]], y[[i - 1]]).coef_
    require(x_[i - 1].any())
    words = dict.fromkeys(["We count a mistake", "we make one"], any(w_prime != w))
    return locals() | {"words": words | {"a point's loss is": -min(m[i - 1], 0)}}


def mistakes(
    size=one_of(1, 2, 3),
    noise=generic(3, 3),
    blur=one_of(0, 0.2),
    lie=one_of("", "", "", "R", "gamma", "sign"),
    i=index(3),
):
    """Orthogonal inputs attain the bound. A lie breaks one hypothesis."""
    y, v, w, M = np.array([1, -1, 1]), np.ones(3) / 3**0.5, np.zeros(3), 0
    signed = size * (np.eye(3) + blur * noise)
    x_, longest, least = y[:, None] * signed, max(norm(signed, axis=1)), min(signed @ v)
    require(least > 0.1)
    while min(signed @ w) <= 0:
        w, M = w + signed[np.argmin(signed @ w)], M + 1
    R, gamma = longest / (1 + (lie == "R")), least * {"gamma": 2, "sign": -2}.get(lie, 1)
    m, words = signed @ w, {"no input is longer than $R$": longest <= R}
    words[r"some unit vector $v$ gives every point a margin of $\gamma$ or more"] = least >= gamma
    words["grows by $R^2$ at most"] = w @ w <= M * R**2 + 1e-9
    words["It adds"] = norm(w + signed[i - 1]) ** 2 - w @ w
    return locals() | {"mentioned": [M * gamma**2]}


def kernel_perceptron(x_=array(3), alpha=array(3), x=number(), i=index(3), j=index(3)):
    k, K, varphi = KERNEL, KERNEL.gram(x_), feature_map(KERNEL)
    w, R = alpha @ KERNEL.features(x_), max(norm(varphi(point)) for point in x_)
    return locals() | {"f": lambda x: w @ varphi(x)}


def slater(x_=array(3, 2), w=array(2), b=number(), slack=one_of(0, 2), i=index(3)):
    return {"m": [1, -1, 1] * (x_ @ w + b), "xi": np.full(3, slack)}


def constraints(u=number(3, 5), i=index(1)):
    return {"g": lambda i, u: 3 - u}


def doubled(x_=generic(3, 2), w=generic(2), i=index(3)):
    m = 2 * abs(x_ @ w) / min(abs(x_ @ w))
    return {"m": m, "words": {"its least margin is": min(m)}}


def no_interior(u=one_of(0, 0, 1, -0.5), a=number(0, 4)):
    D = lambda a: lowest(lambda u: a * u * u + u).fun
    words = {"the Lagrangian": np.polyval([a, 1, 0], u)}
    words |= {"there is no gap": abs(D(1e9)) < 1e-8, "is not attained": D(a + 1) < D(a + 2) < 0}
    return {"D": D, "g": np.square, "words": words}


def gap(height=one_of(0, 0, 1, -2), across=one_of(-1, 0, 2), t=one_of(200, 300)):
    u, far, g = np.array([across, height]), np.array([t**3, t]), lambda u: np.hypot(*u) - u[0]
    F = lambda u: 1 / np.exp(u[1])
    words = {"both tend to 0": F(far) + g(far) < 1 / t}
    words["the gap is"] = round(F([across, 0]) - F(far) - g(far), 1)
    return locals()


@extends(SVM["multipliers"])
def movable(y, C, alpha, i):
    rises, falls = alpha < np.maximum(C * y, 0), alpha > np.minimum(C * y, 0)
    return locals()


@extends(movable)
def pair_move(F, y, C, D, least, alpha, rises, falls, i, j, t=number(0.25, 2)):
    step = np.eye(4)[i - 1] - np.eye(4)[j - 1]
    along, q = lambda t: SVM["dual"](F, y, alpha + t * step), np.sum((step @ F) ** 2)
    words = {
        "the maximum": np.isclose(D, least),
        r"to $\alpha_i$ and take it from $\alpha_j$": step[i - 1] == -step[j - 1] >= 0,
        "a small enough $t$ would raise $D$": along(1e-4) > D + 1e-10,
        "This is also true": along(1e-4) <= D + 1e-10,
        "peaks": np.isclose(along(t - 1), along(t + 1)),
    }
    words |= {"$[0, C]$": 0 <= alpha[i - 1] <= C, "$[-C, 0]$": -C <= alpha[i - 1] <= 0}
    words |= {"Say that $i$ can rise": None, "$i$ can rise": rises[i - 1]}
    words["$j$ can fall"] = falls[j - 1]
    return {r"D(\alpha)": D, r"D(\beta)": along(t), "q": q, "words": words}


@extends(movable)
def optimum(y, rises, falls, i, scale=1):
    words = {"$i$ can rise": rises[i - 1], "$i$ cannot rise": not rises[i - 1]}
    words |= {"$i$ can fall": falls[i - 1], "$i$ cannot fall": not falls[i - 1]}
    words |= {"Some index can rise": any(rises), "some index can fall": any(falls)}
    return {"words": words | {"both labels occur": min(y) < max(y)}}


def logistic(m=number(), u=number(), w=array(2), x_=array(3, 2), i=index(3)):
    h, F, y = lambda m: np.log(np.exp(m) + 1) - m, lambda u: abs(np.clip(u, -1, 1)), [1, -1, 1]
    mentioned = [w @ w, (y * (x_ @ w))[i - 1]]
    return locals() | {"h_prime": derivative(h), "h_prime_prime": bend(h)}


def one_point(w=one_of(-1, 0.25, 0.49, 0.5, 0.51, 2), C=one_of(1 / 8, 7 / 32, 1 / 4, 1, 3)):
    P = lambda w: w * w / 2 + C * np.clip(1 - 2 * w, 0, None)
    w_star, P_prime = GRID[P(GRID).argmin()], lambda w: (P(w + 1e-3) - P(w - 1e-3)) / 2e-3
    below, above = P_prime(0.49) + 0.01, P_prime(0.51) - 0.01
    words = {"The corner is optimal": w_star == 0.5, "the lower end is": below}
    words["The hinge loss is positive"] = P(w) > w * w / 2
    words |= {"we are before that corner": w < 0.5, "we are past it": w > 0.5}
    words["the cost is smaller"] = C < 0.25
    return locals() | {"words": words | {"run from": below, "up to": above}}


def by_hand(x=number(), z=number()):
    x_, y, k = np.array([-1, 0, 1]), np.array([1, -1, 1]), KERNEL
    F, model = KERNEL.features(x_), Perceptron(fit_intercept=False, shuffle=False)
    (w,) = model.fit(F.round(9), y).coef_
    alpha, K, f = np.linalg.solve(F.T, w), F @ F.T, lambda x: KERNEL.features([x])[0] @ w
    R, gamma, M = max(norm(F, axis=1)), min(y * (F @ w)) / norm(w), abs(alpha).sum()
    words = {"The inputs": x_[0], "have the labels": y[0], "Every margin is": min(y * (F @ w))}
    return locals()


def shrinking(u=one_of(-1, -0.5, 2), a=one_of(0.5, 1, 3), r=number(0.5, 3)):
    L = lambda u, a: np.polyval([a, 1, -a * r * r], u)
    D = lambda a: L(np.roots([2 * a, 1])[0], a)
    D_prime = lambda a: np.roots([2 * a, 1])[0] ** 2 - r * r  # the constraint at the minimum
    words = {"The Lagrangian": L(u, a), "is least": np.isclose(L(u, a), D(a))}
    return locals() | {"a_star": brentq(D_prime, 0.01, 9)}
