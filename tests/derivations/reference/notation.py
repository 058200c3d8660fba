import numpy as np
from scipy.optimize import brentq, minimize, nnls
from scipy.special import expit, logit
from scipy.stats import bernoulli, beta, multivariate_normal, norm
from sklearn.gaussian_process import GaussianProcessRegressor, kernels
from sklearn.linear_model import Ridge, SGDClassifier
from sklearn.metrics import hinge_loss
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.naive_bayes import CategoricalNB

from booktools.derivations import (
    array,
    extends,
    finite_space,
    generic,
    gradient,
    index,
    number,
    one_of,
    probabilities,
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


def markov(
    masses=probabilities(2), Y=one_of([0, 2], [0, 2], [1, 3], [-4, 2]), a=one_of(-1, 2, 2, 3)
):
    return finite_space(masses) | {"Y": np.array(Y), "a": a}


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


def any_kernel(x=array(3), y=array(3), p=one_of(1, 2, 3)):
    return {"k": Polynomial(p, c=0), "x": x, "y": y}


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


def hard_margin(cloud=generic(N, 2), i=index(N)):
    """The strip's width is the distance between the classes, measured across it."""
    y = np.repeat([-1, 1], N // 2)
    x_, varphi = cloud / 2 + 2 * y[:, None], lambda x: x
    model = KernelSVM(Linear(), C=100).fit(x_, y)
    w, b, m = model.alpha_ @ x_, model.intercept_, (y * model.decision_function(x_)).round(10)
    across = x_ @ w / np.hypot(*w)
    gamma = (min(across[y > 0]) - max(across[y < 0])) / 2
    words = {"on separable points: minimise": sum(abs(model.alpha_)) / 2}
    return locals()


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
    xi = 1 - m.clip(max=1)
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


def peak(a, b):
    """Where a beta density is highest, on a grid that holds every peak that `coin` can have."""
    grid = np.arange(2521) / 2520
    return grid[np.argmax(beta.logpdf(grid, a, b))]


@extends(points)
def function_space(x_, x, coefficients=generic(N), at_x=one_of(True, False)):
    """A function is held as its weights. The bound is tight for a multiple of k(x, ·)."""
    x = x_[0] if at_x else x
    alpha = coefficients * (np.eye(N)[0] if at_x else 1)
    w = alpha @ features(x_)
    f = lambda x: features(x) @ w
    return locals() | {
        r"\langle f, k(x, \cdot) \rangle": KERNEL.gram([x], x_)[0] @ alpha,
        r"\|f\|": np.linalg.norm(w),
    }


def convex(u=array(3), v=array(3), t=number(-1, 2), A=array(2, 3), share=one_of(0, 1)):
    F = lambda u: sum(abs(A @ u - 1)) + share * u @ u - 3
    g = np.sign(A @ u - 1) @ A + 2 * share * u
    return locals()


def descent(u=generic(2), L=one_of(1, 2, 4), eta=one_of(0.5, 0.6, 1, 1.2, 2), flat=one_of(1, 0.5)):
    F = lambda u: L * (u[0] ** 2 + flat * u[1] ** 2) / 2
    g = gradient(F, u)
    u_prime = (1 - eta * L * np.array([1, flat])) * u
    return locals()


def perceptron(cloud=generic(3, 3), R=one_of(1, 2, 3), apart=one_of(0, 1), w=array(3), i=index(3)):
    """Orthogonal inputs attain the bound. The margin comes from the hard margin's dual."""
    y = np.array([1, -1, 1])
    x_ = np.eye(3) + apart * cloud / 3
    x_ *= R / max(np.linalg.norm(x_, axis=1))
    rows = y[:, None] * x_
    nearest = nnls(np.vstack([rows.T, np.ones(3)]), [0, 0, 0, 1])[0]
    gamma = np.linalg.norm(nearest @ rows) / nearest.sum()
    m, M, weights = rows @ w, 0, np.zeros(3)
    step = SGDClassifier(
        "perceptron", penalty=None, fit_intercept=False, learning_rate="constant", eta0=1
    )
    step.coef_, step.intercept_ = w[None].copy(), np.zeros(1)
    w_prime = step.partial_fit(x_[[i - 1]], y[[i - 1]], classes=[-1, 1]).coef_[0]
    while min(rows @ weights) <= 0:
        weights, M = weights + rows[np.argmin(rows @ weights)], M + 1
    return locals()


def jensen(masses=probabilities(3), X=array(3), g=one_of(np.exp, np.abs, np.square, np.sin)):
    words = {"$g$ is convex": g is not np.sin}
    return finite_space(masses) | locals()


def chernoff(masses=probabilities(3), X=array(3), a=one_of(-1, 1, 2), t=one_of(-2, 0.5, 2, 5)):
    return finite_space(masses) | locals()


def normal_tail(a=number(-3, 3)):
    return {"a": a, "Phi": norm.cdf}


def coin(
    k=one_of(0, 1, 3, 4),
    theta=number(0.1, 0.9),
    a=one_of(0.5, 1, 2, 4),
    b=one_of(0.5, 1, 3),
    i=index(4),
):
    n, x = 4, (np.arange(4) < k) * 1
    f, p = lambda x, given: bernoulli.pmf(x, *given), lambda theta: beta.pdf(theta, a, b)
    ell = lambda theta: np.log(np.prod(bernoulli.pmf(x, theta)))
    theta_hat, theta_tilde = peak(1 + k, 1 + n - k), peak(a + k, b + n - k)
    mentioned = [np.log(np.exp(ell(theta)) * p(theta))]
    return locals()


def normal_sample(x=generic(5), i=index(5)):
    n, x_bar, (mu_hat, sigma_hat) = 5, x.mean(), norm.fit(x)
    mentioned = [x.var(ddof=1)]
    return locals()


def estimator(masses=probabilities(3), T=array(3), theta=number()):
    return finite_space(masses) | locals()


def classes(
    x=generic(),
    mu_0=number(-2, 0),
    mu_1=number(0.5, 2),
    sigma=number(0.5, 2),
    p_1=number(0.2, 0.7),
    c_0=number(1, 3),
    c_1=number(1, 3),
):
    """The threshold is where the two verdicts have the same expected cost."""
    p_0, f_0, f_1 = 1 - p_1, lambda x: norm.pdf(x, mu_0, sigma), lambda x: norm.pdf(x, mu_1, sigma)
    odds = lambda x: norm.logpdf(x, mu_1, sigma) - norm.logpdf(x, mu_0, sigma) + logit(p_1)
    t = brentq(lambda x: c_1 * expit(odds(x)) - c_0 * expit(-odds(x)), -50, 50)
    words = {"it says 1": x > t}
    return locals()


def naive_bayes(k=one_of(0, 1, 3), n=one_of(4, 7), m=one_of(2, 3, 5)):
    model = CategoricalNB(min_categories=m).fit((np.arange(n)[:, None] >= k) * 1, np.zeros(n))
    theta_tilde = np.exp(model.feature_log_prob_[0][0, 0])
    return locals()


def joint_density(x=generic(), y=generic(), slope=number(-1, 1)):
    """Y is a multiple of X plus standard normal noise."""
    joint = multivariate_normal(cov=[[1, slope], [slope, 1 + slope**2]])
    p = lambda *at, given=(): norm.pdf(*at, slope * given[0]) if given else joint.pdf(at)
    return {"x": x, "y": y, "p": p, "p_X": norm.pdf}


def linear_map(outcomes=generic(3, 5), A=array(2, 3), b=array(2)):
    Sigma, mapped = np.cov(outcomes), np.cov(A @ outcomes + b[:, None])
    return {"A": A, "Sigma": Sigma, r"\operatorname{cov}(AX + b)": mapped}


def normal_vector(F=generic(3, 5), mu=generic(3), x=generic(3)):
    d, Sigma = 3, F @ F.T
    p, q = multivariate_normal(mu, Sigma).pdf, np.sum(np.linalg.lstsq(F, x - mu)[0] ** 2)
    return locals()


def blocks(F=generic(4, 6), mu_X=generic(2), mu_Y=generic(2), x=generic(2)):
    """A slice of the density has its part of the inverse covariance matrix."""
    Sigma = F @ F.T
    Sigma_XX, Sigma_XY, Sigma_YX, Sigma_YY = (
        Sigma[:2, :2],
        Sigma[:2, 2:],
        Sigma[2:, :2],
        Sigma[2:, 2:],
    )
    precision = np.linalg.inv(Sigma)
    V = np.linalg.inv(precision[2:, 2:])
    m = mu_Y - V @ precision[2:, :2] @ (x - mu_X)
    return locals()


def pair(x=generic(), mu_X=generic(), sigma_X=number(0.5, 2), slope=generic(), V=number(0.5, 2)):
    """Y is 1, plus a multiple of X, plus independent noise of variance V."""
    m, mu_Y, sigma_Y = 1 + slope * x, 1 + slope * mu_X, np.hypot(slope * sigma_X, V**0.5)
    rho = slope * sigma_X / sigma_Y
    return locals()


def normal_prior(s=number(0.5, 2), tau=number(0.5, 2)):
    """One input and its target are both 1, so ridge regression's weight is 1/(1 + λ)."""
    height = lambda w: norm.logpdf(1, w, s) + norm.logpdf(w, 0, tau)
    lam = 1 / brentq(lambda w: height(w + 1) - height(w - 1), 0, 1) - 1
    return locals()


def process(x_=generic(N, 2), x=generic(2), y=generic(N), s=number(0.5, 2), i=index(N)):
    kernel = kernels.DotProduct(1) ** 2
    model = GaussianProcessRegressor(kernel + kernels.WhiteKernel(s**2), alpha=0, optimizer=None)
    (m,), (spread,) = model.fit(x_, y).predict([x], return_std=True)
    k, K, I, h = KERNEL, kernel(x_), np.eye(N), kernel(x_, [x])[:, 0]
    G, v = np.linalg.inv(model.L_ @ model.L_.T), spread**2 - s**2
    words = {"A new measurement has the variance": spread**2}
    return locals()
