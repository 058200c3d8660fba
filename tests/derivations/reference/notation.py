import numpy as np
from scipy.optimize import minimize, nnls
from scipy.stats import norm
from sklearn.linear_model import Ridge
from sklearn.metrics import hinge_loss
from sklearn.metrics.pairwise import rbf_kernel

from booktools.derivations import (
    array,
    extends,
    finite_space,
    generic,
    index,
    number,
    one_of,
    require,
)
from probkernel import RBF, Joint, KernelRidge, KernelSVM, Linear, NystromRidge, Polynomial

N = 6
KERNEL = Polynomial(2, c=1)
VALUES = [1, 2, 3]
SHARP = np.outer([1, 6, 1], [1, 2, 1])  # Chebyshev's inequality is an equality at t = 2
GAPS = np.outer([1, 2, 3], [1, 0, 0]), np.outer([0, 1, 0], [1, 2, 3]), np.diag([1, 0, 2])
TABLES = one_of(SHARP, SHARP, *GAPS, *np.random.default_rng(0).integers(1, 20, size=(4, 3, 3)))


def features(x, kernel=KERNEL):
    return kernel.features(np.atleast_2d(x)).squeeze()


def table(
    counts=TABLES, a=number(), b=number(), t=one_of(-2, 0, 1, 2), x=index(3), y=index(3), i=index(3)
):
    joint = Joint.from_counts(counts, x=VALUES, y=VALUES)
    X, Y, cells = np.repeat(VALUES, 3), np.tile(VALUES, 3), counts.ravel()
    A, B, H, mu = X == 1, Y > 1, np.equal.outer(VALUES, Y), joint.marginal("x").mean()
    sigma_X, sigma_Y = (float(joint.marginal(name).variance()) ** 0.5 for name in "xy")
    sigma, rho = sigma_X, joint.correlation() if sigma_X * sigma_Y else np.nan
    D, T_plus, T_minus, u = (X < 3) & (Y == 1), X == Y, X != Y, np.array([a, b])
    words = {
        "1-norm": abs(a) + abs(b),
        "sensitivity": np.average(T_plus[D], weights=cells[D]),
        "specificity": np.average(T_minus[~D], weights=cells[~D]),
        "each has a positive probability": counts.sum(axis=0).all(),
        "$P(A)$ and $P(B)$ are positive": cells[A].any() and cells[B].any(),
        "Independence": joint.is_independent(),
        "neither $\\sigma$ is zero": sigma_X * sigma_Y > 0,
        "between $-1$ and 1": abs(rho) <= 1,
        "positive $t$ and $\\sigma$": t > 0 and sigma > 0,
    }
    return finite_space(counts) | locals()


def normal(mu=number(), sigma=number(0.5, 2), x=number()):
    f, F, Phi = lambda x: norm.pdf(x, mu, sigma), lambda x: norm.cdf(x, mu, sigma), norm.cdf
    words = {"a normal's mean:": F(mu + sigma) - F(mu - sigma)}
    return locals()


def linear_algebra(
    u=array(3), v=array(3), F=array(3, 2), c=array(3), y=generic(4), L=generic(4, 2)
):
    """X has rank 2, so no fit is exact and many are best. We search its row space."""
    rows = np.array([[1, 0, 1, 1, 0], [0, 1, 1, -1, 2]])
    X, K = L @ rows, Linear().gram(F)
    w = np.linalg.lstsq(X @ rows.T, y)[0] @ rows
    nearest = F @ np.linalg.lstsq(F, u, rcond=1e-10)[0]
    words = {
        "keeps inner products with it": np.allclose(nearest @ F, u @ F),
        "never lengthens a vector": nearest @ nearest <= u @ u + 1e-9,
        "no negative eigenvalue": np.linalg.eigvalsh(K)[0] > -1e-9,
    }
    return locals()


def polynomial(
    x_=array(3, 3), y=array(3), c=number(0, 2), p=one_of(2, 3, 4), i=index(3), j=index(3)
):
    k, x, d = Polynomial(p, c=c), x_[0], 3
    varphi, D = lambda x: features(x, k), len(features(x, k))
    K = varphi(x_) @ varphi(x_).T
    return locals()


def other_kernels(x=generic(3), y=generic(3), sigma=number(0.5, 2), c=array(3), B=array(3, 3)):
    """K is a symmetric matrix on trial, which may or may not be PSD."""
    k, A, K = RBF(sigma), B @ B.T, B + B.T
    gamma = np.log(k(x, y)) / np.log(rbf_kernel([x], [y], gamma=1).item())
    words = {"refutes a kernel": np.linalg.eigvalsh(K)[0] < -1e-9}
    mentioned = [(x @ B) @ (y @ B)]
    return locals()


def points(x_=generic(N, 2), x=generic(2), i=index(N), j=index(N)):
    return {"k": KERNEL, "K": KERNEL.gram(x_), "varphi": features, "I": np.eye(N)}


@extends(points)
def ridge(x_, i, y=generic(N), lam=number(0.5, 2), n=N, d=2, D=7):
    w = Ridge(lam, fit_intercept=False).fit(features(x_), y).coef_
    alpha, f = KernelRidge(KERNEL, lam).fit(x_, y).alpha_, lambda x: features(x) @ w
    rest = KernelRidge(KERNEL, lam).fit(np.delete(x_, i - 1, axis=0), np.delete(y, i - 1))
    r_i, errors = y[i - 1] - rest.predict(x_)[i - 1], f(x_) - y
    mentioned = [errors @ errors + lam * w @ w, sum(abs(errors)), (n + D) * D**2, (d + n) * n**2]
    return locals()


@extends(points)
def nystrom(x_, y=generic(N), lam=number(0.5, 2)):
    model = NystromRidge(KERNEL, lam, landmarks=3).fit(x_, y)
    z = model.landmarks_
    return {"alpha": model.alpha_, "B": KERNEL.gram(x_, z), "M": KERNEL.gram(z)}


@extends(points)
def svm(x_, i, K, C=number(0.2, 2), share=one_of(1, 1, 0.5)):
    """The fit for half the cost is a feasible point that need not be the optimum."""
    y = np.repeat([-1, 1], N // 2)
    model = KernelSVM(KERNEL, share * C).fit(x_, y)
    alpha, b, a = model.alpha_, model.intercept_, abs(model.alpha_)
    w = alpha @ features(x_)
    f, scores = lambda x: features(x) @ w + b, model.decision_function(x_)
    require(model.gap_ < 1e-11)  # so that a margin of 1 can be told from its neighbours
    m = np.where(abs(y * scores - 1) < 1e-10, 1, y * scores)
    P, D = w @ w / 2 + C * N * hinge_loss(y, scores), w @ w / 2 + a @ (1 - m)
    words = {
        "the optimum": share == 1,
        "$x_i$ is a support vector": i - 1 in model.support_,
        "It is zero": np.isclose(P, D),
    }
    return locals()


def kkt(G=generic(3, 3), goal=generic(3), i=index(3)):
    """The point of the cone Gu ≤ 0 that is nearest to the goal. The multipliers solve the dual."""
    F, g = lambda u: np.sum((u - goal) ** 2) / 2, lambda i, u: G[i - 1] @ u
    a = nnls(G.T, goal)[0]
    u = goal - a @ G
    lowest = minimize(lambda u: F(u) + a @ G @ u, np.zeros(3))
    best = minimize(F, np.zeros(3), constraints={"type": "ineq", "fun": lambda u: -G @ u}, tol=1e-9)
    words = {
        "$u$ meets the constraints": max(G @ u) < 1e-9,
        "$u$ minimises the Lagrangian": lowest.fun,
        "$a_i\\, g_i(u)$ is zero": np.allclose(a * (G @ u), 0),
        "$u$ is optimal": np.allclose(u, best.x, atol=1e-4),
    }
    return locals()
