import numpy as np
from numpy import allclose, cov, diff, eye, isclose, trapezoid
from numpy.linalg import cholesky, det, eigh, eigvalsh, inv, solve
from scipy.stats import laplace, multivariate_normal, norm
from sklearn.linear_model import Lasso, Ridge

from booktools.derivations import generic, is_psd, number, one_of, psd, rank
from probkernel import RBF, KernelRidge

u = np.arange(-240, 241) / 20
# Eight equally likely outcomes with the first and second moments of a standard normal vector.
Z = 2.0 * np.indices([2] * 3).reshape(3, -1) - 1


def moments(p):
    mean = np.average(u, weights=p)
    return mean, np.average((u - mean) ** 2, weights=p)


def sliced(mu, Sigma, x):
    return multivariate_normal(mu, Sigma).pdf(np.c_[np.full_like(u, x), u])


def figures(code):
    a = code("axes[0]")
    x, y, grid, posterior = a["x"], a["y"], a["grid"], code("def posterior")["posterior"]
    sd = lambda new, sigma=0.7: posterior(RBF(sigma), a["s"], x, y, new)[1].diagonal() ** 0.5
    above = len(a["axes"][0].lines) == 3 and np.ptp(a["prior"].diagonal()) < 1e-9
    yield "Above, three random curves wander in a band of constant width", above
    gaps = [np.interp(x, *line.get_data()) - y for line in a["axes"][1].lines[:-1]]
    close = np.shape(gaps) == (3, 5) and np.abs(gaps).max() < 0.4
    yield "Below, three curves pass close to five measured points", close
    yield "the band is narrow at those points and wide far from them", sd(x) < sd([7]) / 5
    steps = [
        np.sum(diff(cholesky(RBF(w).gram(grid) + 1e-6 * eye(100)), axis=0) ** 2) for w in (1, 2)
    ]
    yield "A larger bandwidth makes the curves smoother", steps[1] < steps[0]
    yield "the band between the points narrower", sd([0.8, 1.6, 3], 1.2) < sd([0.8, 1.6, 3])
    two = allclose(a["high"] - a["mean"], 2 * sd(grid))
    yield "The band in the first figure reaches two standard deviations each way", two
    a = code("def posterior")
    yield "twice among the data and once far beyond", (a["new"] > a["x"].max()) == [0, 0, 1]


def densities(rho=one_of(-0.6, 0.3), x=number(0.5, 1.5)):
    Sigma = [[1, rho], [rho, 1]]
    p = sliced([0, 0], Sigma, x)
    marginal = isclose(trapezoid(p, u), norm.pdf(x))
    yield "For the marginal density of $X$, integrate the other variable out", marginal
    conditional = allclose(p / trapezoid(p, u), norm.pdf(u, rho * x, np.sqrt(1 - rho**2)))
    yield "of $Y$, take the slice through $x$ and rescale it to have area 1", conditional
    yield "The mean of that slice is the conditional expectation", isclose(moments(p)[0], rho * x)
    ratio = sliced([0, 0], eye(2), x) / sliced([0, 0], eye(2), 0)
    yield "Every slice then has the same shape", allclose(ratio, ratio[0])
    m, V = np.transpose([moments(sliced([0, 0], Sigma, at)) for at in (x, 2 * x, 3 * x)])
    yield "The mean moves along a straight line", isclose(diff(m, 2), 0)
    yield "The variance cannot grow", V <= 1
    yield "it does not depend on the value that we saw", allclose(V, V[0])
    m_near, V_near = moments(sliced([0, 0], [[1, 1.5 * rho], [1.5 * rho, 1]], x))
    yield "the bell narrows and moves away from zero", V_near < V[0] and abs(m_near) > abs(m[0])


def covariance_matrices(X=generic(3, 6), K=psd(3), A=generic(2, 3), b=generic(2, 1), c=generic()):
    Sigma = cov(X, ddof=0)
    yield "so the variances lie on the diagonal", allclose(Sigma.diagonal(), X.var(axis=1))
    yield "A factor comes out of a variance squared", isclose((c * X).var(), c**2 * X.var())
    yield "A matrix comes out once on each side", allclose(cov(A @ X, ddof=0), A @ Sigma @ A.T)
    yield "adding $b$ changes no deviation", allclose(cov(A @ X + b), cov(A @ X))
    values, vectors = eigh(K)
    made = allclose(cov(vectors * abs(values) ** 0.5 @ Z, ddof=0), K)
    yield "The covariance matrices are exactly the positive semidefinite", is_psd(Sigma) and made
    yield "A covariance matrix is symmetric", allclose(Sigma, Sigma.T)
    yield "Let $Z$ have independent entries of variance 1", made
    vanishes = abs(vectors[:, 0] @ K @ vectors[:, 0]) < 1e-9
    yield "is singular just when its quadratic form vanishes", (rank(K) < 3) == vanishes
    heads = np.arange(11)
    yield "the numbers of heads and tails in ten tosses", rank(cov(heads, 10 - heads)) == 1
    yield "which has zeros above its diagonal", np.triu(cholesky(Sigma), 1) == 0


def normal(F=generic(3, 3), turn=generic(3, 3), z=generic(3), mu=generic(3)):
    Sigma, Q, standard = F @ F.T, np.linalg.qr(turn).Q, multivariate_normal([0] * 3).pdf
    p = multivariate_normal(mu, Sigma).pdf
    square = isclose(norm.pdf(z[0], 1, 2) / norm.pdf(0, 0, 2), np.exp(-(((z[0] - 1) / 2) ** 2) / 2))
    yield "In one dimension, $q$ is the square of the standardised value", square
    yield "is a product of standard normal ones", isclose(standard(z), norm.pdf(z).prod())
    yield "It depends only on length", isclose(standard(z), standard([np.sqrt(z @ z), 0, 0]))
    keeps = allclose(np.sum([(Q @ z) ** 2, (Q.T @ z) ** 2], axis=1), z @ z)
    yield "a square one that keeps lengths, as its transpose then does too", keeps
    yield "Its determinant is 1 or −1", allclose(sorted([det(Q), det(-Q)]), [-1, 1])
    yield "leaves the distribution of $Z$ unchanged", isclose(standard(Q @ z), standard(z))
    G = cholesky(Sigma)
    padded = np.c_[F, [0] * 3]
    yield "Pad the narrower one with zero columns", allclose(padded @ padded.T, Sigma)
    rows = allclose(G @ G.T, F @ F.T) and not allclose(G.T @ G, F.T @ F)
    yield "The rows of $F$ have the same inner products as those of $G$", rows
    long = isclose(np.sum((z @ F) ** 2), np.sum((z @ G) ** 2))
    yield "the rows of $F$ is as long as the same combination of the rows of $G$", long
    yield "That gives an orthogonal $Q$", allclose(solve(F, G) @ solve(F, G).T, eye(3))
    divides = isclose(p(mu + F @ z), standard(z) / abs(det(F)))
    yield "so it divides the density by that much", divides
    values, vectors = eigh(Sigma)
    tips = allclose(p(mu + (vectors * values**0.5).T), p(mu + F[:, 0]))
    along = allclose(abs(np.linalg.svd(F).U.T @ vectors), eye(3)[::-1], atol=1e-6)
    yield r"their axes lie along the eigenvectors of $\Sigma$", along
    yield "lengths in proportion to the roots of the eigenvalues", tips
    W = solve(vectors * values**0.5 @ vectors.T, F @ Z)
    yield r"we divide by the square root of $\Sigma$", allclose(cov(W, ddof=0), eye(3))
    X, Y = np.split(F @ Z, [2])
    R = Y - np.linalg.lstsq(X.T, Y.T)[0].T @ X
    yield "The part $BX$ is uncorrelated with $R$", allclose(cov(Y - R, R)[0, 1], 0)


def sums_and_parts(rho=one_of(0, 0.5)):
    total = np.convolve(norm.pdf(u, 1, 0.6), norm.pdf(u, 2, 0.8), "same") / 20
    adds = allclose(total, norm.pdf(u, 3, np.sqrt(0.6**2 + 0.8**2)))
    yield "their sum is normal, and their means add, as do their variances", adds
    p = sliced([0, 1], [[2, rho], [rho, 1]], 0.5)
    kept = isclose(trapezoid(p, u), norm.pdf(0.5, 0, 2**0.5))
    yield r"keep their part of $\mu$ and of $\Sigma$", kept
    rule = allclose(p, norm.pdf(0.5, 0, 2**0.5) * norm.pdf(u, 1)) == (rho == 0)
    yield "are independent exactly when every covariance between them is zero", rule
    yield "after joint: So they are independent exactly when their covariance is zero", rule
    X, w = np.tile(u, 2), np.tile(norm.pdf(u), 2)
    Y = np.repeat([-1, 1], len(u)) * X
    E = lambda V: np.average(V, weights=w)
    yield "By symmetry $Y$ is standard normal too", allclose([E(Y), E(Y**2), E(Y**4)], [0, 1, 3])
    dependent = isclose(E(X * Y), 0) and E((X * Y) ** 2) > 2 * E(X**2) * E(Y**2)
    yield r"Yet $\lvert Y \rvert = \lvert X \rvert$, so they are dependent", dependent
    yield "Being normal one at a time is not enough", dependent
    yield "Their sum is not even normal", E((X + Y) ** 4) > 4 * E((X + Y) ** 2) ** 2
    stacked = allclose(
        sliced([1, 2], np.diag([4, 9]), 0.5), norm.pdf(0.5, 1, 2) * norm.pdf(u, 2, 3)
    )
    yield "Independent normal variables or vectors are jointly normal", stacked
    A = np.array([[1, 1], [1, -1]])
    given = lambda v, x: moments(sliced([0, 0], A @ [[2, rho], [rho, v]] @ A.T, x))
    alike = [allclose(given(v, 0), given(v, 1)) for v in (1, 2, 3)] == [0, 1, 0]
    yield "jointly normal pair are independent exactly when the two variances are equal", alike
    yield "So they are independent exactly when the variances are equal", alike


def priors(code, s=one_of(0.5, 2), b=one_of(0.1, 0.4), tau=one_of(0.5, 1.5)):
    x, y = map(code("for scale in").get, "xy")
    X, log_L = np.c_[x], norm.logpdf(np.c_[y], np.outer(x, u), s).sum(axis=0)
    at = lambda F, w: isclose(u[F.argmax()], w, atol=0.03)
    least = at(log_L, np.linalg.lstsq(X, y)[0])
    yield "least squares is maximum likelihood under normal noise", least
    yield "That is the maximum likelihood estimate", at(log_L, x @ y / (x @ x))
    F = log_L + norm.logpdf(u, 0, tau)
    ridge = Ridge(s**2 / tau**2, fit_intercept=False).fit(X, y).coef_
    yield "maximises likelihood times prior", at(F, ridge)
    yield "plus a penalty: minus the logarithm of the prior", at(F, ridge)
    yield "That is ridge regression", at(F, ridge)
    yield "The penalty is the noise variance over the prior variance", at(F, ridge)
    yield "No ridge penalty makes this estimate zero", ridge > 0
    F = log_L + laplace.logpdf(u, 0, b)
    yield "That is the lasso", at(F, Lasso(s**2 / b / 2, fit_intercept=False).fit(X, y).coef_)
    exact = u[np.argmax(log_L + laplace.logpdf(u, 0, 0.01))] == 0
    yield "The corner in this penalty can make weights exactly zero", exact
    yield "A negative weight does worse than zero", F[u < 0] < F[u == 0]


def processes(code, x=generic(4), y=generic(4), s=one_of(0.3, 2), k=RBF(0.7)):
    posterior, new, K = code("def posterior")["posterior"], [0.3, 50], k.gram(x)
    (m, V), G = posterior(k, s, x, y, new), inv(K + s**2 * eye(4))
    ridge = allclose(m, KernelRidge(k, s**2).fit(x, y).predict(new))
    yield "The mean is kernel ridge regression, for the same kernel", ridge
    yield (
        "depends on where we measured, not on what we saw",
        [
            allclose(V, posterior(k, s, x, y + 1, new)[1]),
            not allclose(V, posterior(k, s, x + 1, y, new)[1]),
        ],
    )
    yield "$G$ is positive definite", eigvalsh(G) > 0
    prior = allclose([m[1], V[1, 1]], [0, 1])
    yield "Far from the data an RBF kernel vanishes, and we are back at the prior", prior
    noises = cov(np.kron(cholesky(K[:2, :2]) @ Z[:2], [1] * 8) + s * np.tile(Z[:2], 8), ddof=0)
    yield "they add only to the targets' variances", allclose(noises - K[:2, :2], s**2 * eye(2))
    apart = np.arange(4.0)
    yield "the curves pass through the data", allclose(posterior(k, 0, apart, y, apart)[0], y)
    charge = lambda y: y @ solve(k.gram(apart) + s**2 * eye(4), y)
    yield "The first term charges for a poor fit", charge((-1) ** apart) > charge(np.ones(4))
    yield "the second for a prior so wide", det(inv(9 * K + s**2 * eye(4))) < det(G)


def exercises(code):
    a, t = code("dblquad"), (np.arange(400) + 0.5) / 400
    x, y = np.meshgrid(t, t)
    p = a["c"] * x * ((x < y) + (x == y) / 2)
    near = lambda a, b: allclose(a, b, atol=0.01)
    yield "You integrated over the whole square", near(a["c"] / 3, 1 / x.mean())
    yield "That is the integral of $x$ over the triangle", near(1 / a["c"], np.mean(x * (x < y)))
    yield "That is the marginal density of $X$", near(p.mean(axis=0), 6 * t * (1 - t))
    yield "The slice is not flat. It grows with $x$", diff(p[200, :200]) > 0
    dependent = lambda p: not near(p, np.outer(p.mean(axis=1), p.mean(axis=0)))
    yield "(d) no", dependent(p)
    yield "That depends on $y$, so the variables are dependent", dependent(p)
    yield "The slice changes with $x$, so the variables are dependent", dependent(x + y)
    a = code("tail = ")
    X, Y = cholesky(a["Sigma"]) @ Z[:2]
    yield "so the covariance term is negative", np.var(X - 2 * Y) < X.var() + np.var(2 * Y)
    slope = isclose(np.polyfit(X, Y, 1)[0], a["Sigma"][0, 1] / X.var())
    yield "Divide by the variance of the variable that you saw", slope
    yield "7 lies one standard deviation above the mean", isclose(norm.isf(a["tail"]), 1)
    a, steps = code("minimum.outer"), np.tri(4)
    yield "It is a random walk", (steps @ steps.T)[1::2, 1::2] == a["K"]
    yield "At the inputs 2 and 4 we measure 6 and 8", [*a["x"], *a["y"]] == [2, 4, 6, 8]
    seen = norm.pdf(6, u * 2 / 3, (2 / 3 + 2) ** 0.5) * norm.pdf(8, u, (1 + 2) ** 0.5)
    m, v = moments(norm.pdf(u, 0, 3**0.5) * seen)
    yield "The function itself has no noise", isclose(a["v"], v)
    yield "That is for the function", isclose(a["v"], v)
    yield "The prior pulls the mean below both measurements", a["m"] < a["y"]
