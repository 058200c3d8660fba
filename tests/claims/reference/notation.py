import numpy as np
from numpy import allclose, diff, eye, isclose
from numpy.linalg import norm, pinv, solve
from scipy import stats
from scipy.linalg import null_space
from scipy.optimize import minimize

from booktools.derivations import finite_space, generic, is_convex, is_psd, probabilities, rank
from probkernel import RBF, KernelSVM

u = np.arange(-600, 601) / 100


def probability(masses=probabilities(3)):
    P = finite_space(masses + 0.1)["P"]
    A, B, C = eye(3) == 1
    cases = [[B, ~B], [B, C], [~B, ~C]]
    total = [isclose(P(A), sum(P(A, given=[H]) * P(H) for H in Hs)) for Hs in cases]
    yield "if exactly one $H_i$ occurs", total == [True, False, False]
    P, cov = map(finite_space([1, 1, 1]).get, ["P", "cov"])
    X = np.array([-1, 0, 1])
    dependent = P(X == 0, X**2 == 0) > P(X == 0) * P(X**2 == 0)
    yield "but not the other way round", isclose(cov(X, X**2), 0) and dependent
    yield "A density is not a probability", stats.norm(0, 0.1).pdf(0) > 1


def linear_algebra(X=generic(2, 4), y=generic(2), v=generic(4)):
    w, N = pinv(X) @ y, null_space(X)
    others = w + u[:, None] * N[:, 0]
    yield "The shortest solution, $w = X^+ y$", norm(others, axis=1) >= norm(w) - 1e-12
    yield "is the only one in the row space", u[norm(others @ N, axis=1) < 1e-9] == 0
    p = v - N @ N.T @ v
    yield "gives its nearest point", norm(v - p - u[:, None] * X[0], axis=1) >= norm(v - p) - 1e-12
    yield "(sum of absolute values)", isclose(norm(v, 1), abs(v).sum())
    yield r"or $K = FF^\top$ for some $F$", is_psd(X @ X.T)
    turn = np.array([[1, 1], [-1, 1]])
    yield r"(PSD): symmetric, with $c^\top K c \ge 0$", y @ turn @ y > 0 and not is_psd(turn)


def kernels(X=generic(6, 2), F=generic(2, 2)):
    K, L, n = X @ X.T, RBF(1).gram(X), np.arange(1, 7)
    yield "has infinitely many features", rank(RBF(1).gram(np.arange(40.0)[:, None])) == 40
    least = is_psd(np.minimum.outer(n, n)) and not is_psd(np.maximum.outer(n, n))
    yield r"Also kernels: the minimum $\min(x, y)$", least
    bilinear = is_psd(X @ F @ F.T @ X.T) and not is_psd(X * [1, -1] @ X.T)
    yield r"$x^\top A y$ for a PSD matrix $A$", bilinear
    yield "New kernels: sums, products", is_psd(K + L) and is_psd(K * L)
    yield "positive multiples", is_psd(2 * K) and not is_psd(-2 * K)
    M = 1 + np.outer(n, n)
    yield "positive whole powers", is_psd(M**3) and not is_psd(M**0.5) and not is_psd(1 / M)
    yield "exponentials of kernels", is_psd(np.exp(K))
    yield "A difference need not be one", not is_psd(K - L)
    yield "No sample proves one", is_psd(3 - eye(1) * 2) and not is_psd(3 - eye(2) * 2)


def machines(X=generic(3, 5), y=generic(3)):
    def fit(penalty):
        return minimize(lambda w: sum((X @ w - y) ** 2) + penalty(w @ w), np.ones(5)).x

    off = [norm(fit(g) @ null_space(X)) for g in (lambda s: s, lambda s: 0)]
    yield r"a strictly increasing penalty on $\|w\|$, every minimiser", off[0] < 1e-3 < off[1]


def svm():
    X, y = np.array([[0.0], [1], [4], [6]]), np.array([-1, -1, 1, 1])
    f = KernelSVM(RBF(2), 100).fit(X, y).decision_function(X)
    yield "SVM prediction: the sign of", np.sign(f) == y
    w = min(w for w in u[u > 0] if (y * (w * X.T + u[:, None])).min(axis=1).max() >= 1 - 1e-9)
    yield "half the strip's width", isclose(1 / w, (4 - 1) / 2, rtol=0.02)
    slack = [min(u[(u >= 0) & (m >= 1 - u)]) for m in (-1, 0.5, 2)]
    yield "The best slack is the hinge loss", allclose(slack, [2, 0.5, 0])


def overfitting():
    x, y = np.linspace(-1, 1, 9)[:, None], (-1) ** np.arange(9)

    def error(K, penalty=0.1):
        return norm(penalty * solve(K + penalty * eye(9), y))

    K = RBF(0.4).gram(x)
    small = max(error(K, 1e-3), error(RBF(0.1).gram(x))) < error(K)
    yield "Overfitting comes of a small penalty or bandwidth", small
    wrong = [sum(KernelSVM(RBF(0.3), C).fit(x, y).predict(x) != y) for C in (100, 0.1)]
    degree = error((1 + x @ x.T) ** 9) < error(1 + x @ x.T)
    yield "or a large cost or degree", wrong[0] < wrong[1] and degree


def optimising():
    def valleys(F):
        return F[1:-1][(F[1:-1] <= F[:-2]) & (F[1:-1] <= F[2:])]

    F, G = (u - 1) ** 2, abs(u)
    yield "Every local minimiser is then global", valleys(F + G) == min(F + G)
    built = all(map(is_convex, [np.hypot(u, 1), F + G, np.maximum(F, G)]))
    yield "norms, sums and maxima of convex functions", built and not is_convex(np.minimum(F, G))
    yield "a convex function of an affine map", is_convex(abs(1 - u)) and not is_convex(abs(1 - F))
    yield "whose Hessian is PSD everywhere", is_convex(u**4) and not is_convex(u**4 - u**3)
    kkt = [np.gradient(g, u)[g <= 0][0] < -1e-9 for g in (u**2 - 1, u**2)]  # u + a g can be flat
    yield "meets strictly every constraint that is not affine", kkt == [True, False]


def estimating(x=generic(3)):
    theta = u[(u > 0) & (u < 1)]
    likelihood = stats.binom.pmf(3, 10, theta)
    yield "From $k$ heads in $n$ tosses", isclose(theta[likelihood.argmax()], 3 / 10)
    samples = x[np.indices((3, 3)).reshape(2, -1)]
    unbiased = isclose(2 * samples.var(axis=0).mean(), x.var())
    yield r"The unbiased variance is $\frac{n}{n - 1} \hat\sigma^2$", unbiased
    sides = np.array([2 * 0.3 * stats.norm.pdf(u, -1), 5 * 0.7 * stats.norm.pdf(u, 1)])
    risks = sides[0].sum() + np.cumsum(sides[1] - sides[0])
    area = isclose(risks.min(), sides.min(axis=0).sum())
    yield "The Bayes risk is the area under the smaller side", area
    crossings = np.count_nonzero(diff(sides[1] > sides[0]))
    unequal = np.count_nonzero(diff(stats.norm.pdf(u, 1, 2) > stats.norm.pdf(u)))
    yield "Two normal classes of equal variance: cut at", crossings == 1 < unequal


def covariance(X=generic(5, 3), y=generic(5)):
    onto = allclose(np.cov(3**0.5 * np.c_[X, -X], ddof=0), X @ X.T)
    yield "Covariance matrices are the PSD matrices", is_psd(np.cov(X)) and onto
    joint = stats.multivariate_normal([0, 0], [1, 4]).pdf(X[:, :2])
    product = allclose(joint, stats.norm.pdf(X[:, :2], 0, [1, 2]).prod(axis=1))
    yield "its uncorrelated parts are independent", product
    r = y - np.outer(u, X[:, 0])
    fit, squares = stats.norm.logpdf(r, 0, 2).sum(axis=1), (r**2).sum(axis=1)
    yield "least squares is maximum likelihood", fit.argmax() == squares.argmin()
    ridge = np.ptp(8 * (fit + stats.norm.logpdf(u, 0, 3)) + squares + 4 / 9 * u**2) < 1e-9
    yield r"priors $N(0, \tau^2)$ on the weights make MAP ridge regression", ridge
    lasso = np.ptp(8 * (fit + stats.laplace.logpdf(u)) + squares + 8 * abs(u)) < 1e-9
    yield "Laplace priors of one scale make it the lasso", lasso
