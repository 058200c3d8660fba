from functools import cache, partial
from math import prod
from statistics import NormalDist

import numpy as np
from scipy import optimize, special, stats

from booktools.derivations import (
    array,
    derivative,
    extends,
    finite_space,
    generic,
    index,
    number,
    one_of,
    probabilities,
    require,
)

CHANCE, POSITIVE, COST = number(0.1, 0.9), number(0.5, 3), one_of(1, 2, 5)


def peak(function, low=1e-9, high=99):
    """Where a function with one hump is greatest."""
    rise = derivative(function)
    if rise(low) * rise(high) >= 0:
        return round(low if rise(low) <= 0 else high)
    return optimize.brentq(rise, low, high, xtol=1e-15)


def coin(n=index(5, 3), k=index(5, 0), theta=one_of(0.1, 0.25, 0.5, 0.5, 0.7, 0.9)):
    require(k <= n)
    x = 1.0 * (np.arange(n) < k)
    f = lambda toss, given: given[0] if toss else 1 - given[0]
    L = lambda t: prod(t if toss else 1 - t for toss in x)
    ell = lambda t: np.log(L(t))
    ell_prime, theta_hat = derivative(ell), peak(ell, high=1 - 1e-9)
    words = {"its variance is": stats.bernoulli.var(theta)}
    return locals()


def normal_sample(x=array(4), mu=number(), sigma=POSITIVE, i=index(4), n=4):
    v, x_bar, Q = sigma**2, x.mean(), n * x.var() * (np.ptp(x) > 0)
    ell = lambda mu, v: np.log(np.exp(-((x - mu) ** 2) / v / 2) / np.sqrt(2 * np.pi * v)).sum()
    mu_hat, sigma_hat = stats.norm.fit(x)
    v_hat, rise = sigma_hat**2, derivative(lambda v: ell(x_bar, v))(v)
    words = {"the likelihood has a maximum": np.ptp(x) > 0, "This slope is positive": rise > 1e-12}
    mentioned = [x[i - 1] - mu, x[i - 1] - x_bar, x_bar - mu]
    return locals() | {r"\frac{\partial\ell}{\partial v}": rise}


def uniform_sample(rng, theta=one_of(1, 2, 3), i=index(3), n=3):
    x = rng.choice([0.5, 1, 2], n)
    L = lambda t: stats.uniform.pdf(x, scale=t).prod()
    theta_hat = max(np.arange(1, 13) / 4, key=L)
    words = {"has the density": stats.uniform.pdf(0, scale=theta)}
    return locals()


@extends(coin)
def beta_prior(n, k, theta, ell, a=one_of(0.5, 1, 2, 4), b=one_of(0.5, 1, 2, 3)):
    B, after = special.beta(a, b), (a + k, b + n - k)
    density = lambda t, a, b: t ** (a - 1) * (1 - t) ** (b - 1) / special.beta(a, b)
    p = lambda t, given=(): stats.beta.pdf(t, *after) if given else density(t, a, b)
    log_posterior = lambda t: ell(t) + np.log(p(t))
    theta_tilde = peak(log_posterior, high=1 - 1e-9)
    words = {"Its mean is": stats.beta.mean(a, b), "we maximise": log_posterior(theta)}
    words |= {"with the parameters": after[0], "extra heads and": b - 1}
    mentioned = [*after, a - 1]
    return locals()


def normal_prior(x=generic(3), mu=number(), m=number(), sigma=POSITIVE, tau=POSITIVE, n=3):
    """The posterior comes from conditioning the joint normal of the mean and the sample."""
    gain = np.linalg.solve(tau**2 + sigma**2 * np.eye(n), np.full(n, tau**2))
    x_bar, mu_tilde, A = x.mean(), m + gain @ (x - m), 1 / (tau**2 * (1 - gain.sum()))
    log = lambda mu, x=x, m=m: -np.sum(((x - mu) / sigma) ** 2) / 2 - ((mu - m) / tau) ** 2 / 2
    J = lambda mu: 2 * (log(x_bar, m=x_bar) - log(mu))
    words = {"of the posterior is": -J(mu) / 2, "$\\tilde\\mu$ and variance": 1 / A}
    return locals()


def estimator(rng, mu=number(), sigma=POSITIVE, theta=number(), n=index(4, 2)):
    """Every sample of size n from three equally likely values is an outcome."""
    X = np.reshape(np.meshgrid(*[mu + sigma * stats.zscore(rng.normal(size=3))] * n), (n, -1))
    X_bar, Q, T, s = X.mean(axis=0), n * X.var(axis=0), X.max(axis=0), X.std(axis=0, ddof=1)
    b, R = np.mean(T - theta), np.mean((T - theta) ** 2)
    words = {"The error": T - theta}
    return finite_space(np.ones(len(T))) | locals()


@extends(estimator)
def shrunk(X_bar, mu, c=number(0, 1)):
    T, R = c * X_bar, lambda c: np.mean((c * X_bar - mu) ** 2)
    R_prime, c_star = derivative(R), peak(lambda c: -R(c), -1, 2)
    return locals()


def classes(
    rng, masses=probabilities(2, 3), p_1=CHANCE, c_0=COST, c_1=COST, x=one_of(-0.5, 0.5, 2)
):
    """The densities are constant on three cells, whose ends suit the quadrature."""
    require(masses.sum(axis=1).all())
    ends, p_0 = np.array([-1, 0, 1, 3]), 1 - p_1
    joint = masses / masses.sum(axis=1, keepdims=True) * [[p_0], [p_1]]
    cell = lambda x: ends.searchsorted(x) - 1
    steps = lambda heights: lambda x: heights[cell(x)] if -1 < x < 3 else 0.0
    f_0, f_1 = map(steps, joint / np.diff(ends) / [[p_0], [p_1]])
    require(joint[:, cell(x)].any())
    eta = lambda x: joint[1, cell(x)] / joint[:, cell(x)].sum()

    def R(g):
        says = np.array([g(x) for x in ends[1:] - 0.5])
        return c_0 * joint[0, says == 1].sum() + c_1 * joint[1, says == 0].sum()

    rules = [steps(verdicts) for verdicts in np.ndindex(2, 2, 2)]
    g, g_star = rules[rng.integers(8)], min(rules, key=lambda g: round(R(g), 12))
    mentioned = [c_0 * (1 - eta(x)), c_1 * eta(x)]
    return locals()


def screening(c_0=COST, c_1=COST):
    eta = 900 / (900 + 4950)
    words = {"we treat her": c_1 * eta > c_0 * (1 - eta)}
    return locals()


def two_normals(
    mu_0=number(-1, 0),
    gap=POSITIVE,
    sigma=number(0.7, 2),
    p_1=CHANCE,
    c_0=COST,
    c_1=COST,
    x=number(),
):
    mu_1, p_0, Phi = mu_0 + gap, 1 - p_1, NormalDist().cdf
    healthy, ill = NormalDist(mu_0, sigma), NormalDist(mu_1, sigma)
    f_0, f_1 = healthy.pdf, ill.pdf
    eta = lambda x: p_1 * f_1(x) / (p_0 * f_0(x) + p_1 * f_1(x))
    log_odds = lambda x: np.log(p_1 * f_1(x)) - np.log(p_0 * f_0(x))
    z, b, w = log_odds(x), log_odds(0), log_odds(1) - log_odds(0)
    g_star = lambda x: 1 * (c_1 * eta(x) > c_0 * (1 - eta(x)) + 1e-12)
    t = (special.logit(c_0 / (c_0 + c_1)) - b) / w
    R = lambda g: c_0 * p_0 * (1 - healthy.cdf(t)) + c_1 * p_1 * ill.cdf(t)
    return locals()


def pictured():
    return two_normals(0, 2, 1, 0.2, 1, 1, 0)


def vectors(F=generic(2, 4), mu_0=generic(2), mu_1=generic(2), x=generic(2), p_1=CHANCE):
    Sigma, p_0 = F @ F.T, 1 - p_1
    healthy, ill = (stats.multivariate_normal(mu, Sigma).logpdf for mu in (mu_0, mu_1))
    z, b, w = (np.log(p_1 / p_0) + ill(at) - healthy(at) for at in (x, [0, 0], np.eye(2)))
    mentioned = [healthy(x) - healthy(mu_0), ill(x) - ill(mu_1)]
    q_0, q_1 = -2 * np.array(mentioned)
    return locals() | {"w": w - b}


def unequal(F=generic(4, 4), means=generic(2, 2), x=generic(2)):
    """A second difference of the log-odds keeps only their quadratic term."""
    Sigma_0, Sigma_1 = np.cov(F[:2]), np.cov(F[2:])
    healthy, ill = map(stats.multivariate_normal, means, [Sigma_0, Sigma_1], strict=True)
    z = lambda x: ill.logpdf(x) - healthy.logpdf(x)
    return locals() | {"words": {"survives: it is": (z(x) + z(-x)) / 2 - z(0 * x)}}


def naive(rng, p_1=CHANCE, j=index(3), d=3, k=index(4, 0), n=index(7, 4), m=index(4, 2)):
    (theta, psi), x, p_0 = rng.uniform(0.1, 0.9, (2, d)), rng.integers(2, size=d), 1 - p_1
    f_0, f_1 = (lambda x, q=q: np.where(x, q, 1 - q).prod() for q in (psi, theta))
    log_odds = lambda x: np.log(p_1 * f_1(x) / (p_0 * f_0(x)))
    z, b = log_odds(x), log_odds(np.zeros(d))
    w = np.array([log_odds(word) - b for word in np.eye(d)])
    fit = lambda k, n: peak(lambda t: k * np.log(t) + (n - k) * np.log(1 - t), high=1 - 1e-9)
    words = {"probabilities has": len(list(np.ndindex((2,) * d))) - 1, "messages gets": fit(k, n)}
    words |= {"which gives": fit(k + 1, n + 2)}
    words |= {"the denominator is": (np.bincount(rng.integers(m, size=n), minlength=m) + 1).sum()}
    return locals()


def calls(rng, theta=POSITIVE, n=index(5, 2), i=index(2)):
    """Gauss–Laguerre nodes make the means of the average wait and of its reciprocal exact."""
    x, counts = rng.exponential(size=n), rng.integers(1, 5, n)
    k, k_bar, x_bar = int(counts[0]), counts.mean(), x.mean()
    ell = lambda t: np.log(t * np.exp(-t * x)).sum()
    poisson = lambda t: np.log(np.exp(-t) * t**counts).sum()
    ell_prime, theta_hat, theta_tilde = derivative(ell), peak(ell), peak(lambda t: ell(t) - t)
    nodes, weights = special.roots_genlaguerre(3, n - 2)
    X_bar, wait = nodes / (n * theta), stats.expon.pdf(x[i - 1], scale=1 / theta)
    prior = stats.expon.pdf(theta)
    words = {"has the probability": stats.poisson.pmf(k, theta), "and the mean": 1 / theta}
    words |= {"Each wait contributes": np.log(wait), "The prior adds": np.log(prior)}
    words |= {"the log-likelihood is": poisson(theta), "The slope becomes": ell_prime(theta) - 1}
    return finite_space(nodes * weights) | locals()


@cache
def uniform_outcomes(n):
    """Gauss's nodes for the largest of n draws, and for the others as fractions of it."""
    (tops, weights), (fractions, _) = special.roots_sh_jacobi(3, n, n), special.roots_sh_legendre(2)
    top, *rest = (grid.ravel() for grid in np.meshgrid(range(3), *[fractions] * (n - 1)))
    X = tops[top] * np.array([np.ones(len(top)), *rest])
    return np.hstack([np.roll(X, turn, axis=0) for turn in range(n)]), np.tile(weights[top], n)


def largest(theta=POSITIVE, n=index(5), share=CHANCE):
    X, p = uniform_outcomes(int(n))
    X, t = theta * X, theta * share
    M, X_bar, T = X.max(axis=0), X.mean(axis=0), 2 * X.mean(axis=0)
    F = lambda t: special.betainc(n, 1, t / theta)
    f = derivative(lambda t: (t / theta) ** n)
    risks = [np.average((V - theta) ** 2, weights=p) for V in (M, T)]
    words = {"has the bias": np.average(M - theta, weights=p), "and the risk": risks[0]}
    words |= {"The risk of $T$ is": risks[1], "The two risks tie": np.isclose(*risks)}
    words |= {"with probability": share}
    return finite_space(p) | locals()


def triangles(code, x=one_of(0.1, 0.24, 0.25, 0.26, 0.5, 0.65, 2 / 3, 0.68, 0.9)):
    p_0, p_1, R = 2 / 3, 1 / 3, code["risk"](code["t"], 1)
    f_0, f_1 = partial(stats.beta.pdf, a=1, b=2), partial(stats.beta.pdf, a=2, b=1)
    eta = lambda x: np.average([0, 1], weights=[p_0 * f_0(x), p_1 * f_1(x)])
    return locals()


def unequal_spread(x=one_of(-2, -1.37, -1.35, 0, 1, 1.35, 1.37, 3)):
    return {"z": np.log(NormalDist(0, 2).pdf(x) / NormalDist().pdf(x))}


@cache
def spam_filter():
    from sklearn.naive_bayes import BernoulliNB

    good, junk = [[1, 0]] + [[0, 1]] * 4 + [[0, 0]] * 3, [[1, 0]] * 3 + [[0, 0]]
    return BernoulliNB(alpha=1).fit(good + junk, [0] * 8 + [1] * 4)


def spam(x=one_of(*np.array([[0, 0], [0, 1], [1, 0], [1, 1]]))):
    """Every value is scikit-learn's."""
    model = spam_filter()
    (p_0, p_1), (psi, theta) = np.exp(model.class_log_prior_), np.exp(model.feature_log_prob_)
    f_0 = lambda x: np.exp(model.predict_joint_log_proba([x])[0, 0]) / p_0
    f_1 = lambda x: np.exp(model.predict_joint_log_proba([x])[0, 1]) / p_1
    eta = lambda x: model.predict_proba([x])[0, 1]
    return locals()
