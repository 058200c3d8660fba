from statistics import NormalDist

import numpy as np
from scipy import stats
from sklearn.gaussian_process import GaussianProcessRegressor, kernels

from booktools import ROOT
from booktools.derivations import (
    array,
    extends,
    feature_map,
    finite_space,
    generic,
    index,
    number,
    one_of,
    probabilities,
    require,
)
from booktools.page.source import read
from booktools.page.variables import variables_of
from booktools.tex.truth import verify
from probkernel import RBF, KernelRidge, Polynomial

SCALE, BELL, rank = one_of(0.5, 0.8, 1.5, 3), NormalDist(), np.linalg.matrix_rank
NODES, WEIGHTS = np.polynomial.legendre.leggauss(4)
NODES, WEIGHTS = (NODES + 1) / 2, WEIGHTS / 2  # exact on [0, 1] up to degree 7


def moments(masses):
    """E, cov and var of random vectors, which have a row per entry and a column per outcome."""

    def cov(U, V=None):
        U, V = np.atleast_2d(U, U if V is None else V)
        C = np.cov(U, V, aweights=masses, ddof=0)[: len(U), len(U) :]
        return C.item() if C.size == 1 else C

    return {"E": lambda U: np.average(U, -1, masses, keepdims=True), "cov": cov, "var": cov}


def standard(size):
    """A vector with the first and second moments of a standard normal one, and its space."""
    return 2.0 * np.indices([2] * size).reshape(size, -1) - 1, moments(np.ones(2**size))


def given_first(mu, Sigma, x):
    """The mean and covariance of the rest, read off the exponent of the joint density."""
    n, precision = len(x), np.linalg.inv(Sigma)
    V = np.linalg.inv(precision[n:, n:])
    return mu[n:] - V @ precision[n:, :n] @ (x - mu[:n]), V


def joint(x=generic(), y=generic(), slope=one_of(0, 0.5, -1)):
    """X is standard normal, and Y is slope * X plus another."""
    p_X, p_Y = BELL.pdf, NormalDist(0, np.hypot(1, slope)).pdf
    p = lambda a, b=0, given=(): p_X(a - slope * given[0]) if given else p_X(a) * p_X(b - slope * a)
    return locals() | {"words": {"The variables are independent": slope == 0}}


def square(x=number(0, 1), y=number(0, 1)):
    X, Y = np.reshape(np.meshgrid(NODES, NODES), (2, -1))
    p_X = lambda x: WEIGHTS @ (x + NODES)
    p = lambda a, b=0, given=(): (a + given[0]) / p_X(given[0]) if given else a + b
    return finite_space(np.outer(WEIGHTS, WEIGHTS).ravel() * (X + Y)) | locals()


def vectors(
    X=array(3, 5), Y=array(3, 5), A=array(3, 3), B=generic(3, 3), b=generic(3, 1), c=array(3),
    masses=probabilities(5), K=array(3, 3), i=index(3), j=index(3), l=index(3), m=index(3),
):  # fmt: skip
    mu, I = (X @ masses)[:, None], np.eye(3)
    Sigma = (X * masses) @ X.T - mu @ mu.T
    F, K, Z = K, K @ K.T, standard(3)[0]
    pick = lambda U: moments(masses) if U.shape[-1] == 5 else standard(3)[1]
    E, cov = moments(masses)["E"], lambda U, V=None: pick(U)["cov"](U, V)
    flat = rank(np.vstack([X, np.ones(5)])[:, masses > 0], tol=1e-7) < 4
    words = {"some weighted sum of the entries, with weights not all zero, is constant": flat}
    words[r"$\Sigma$ is singular"] = rank(Sigma, tol=1e-12) < 3
    return locals() | {"var": cov}


def normal(F=array(2, 3), mu=generic(2, 1), x=generic(2, 1), z=generic(3), turn=generic(3, 3)):
    (Z, space), Q, d = standard(3), np.linalg.qr(turn).Q, 2
    X, G = mu + F @ Z, F @ Q
    Sigma, p, q = space["cov"](X), lambda x: np.nan, np.nan
    if rank(Sigma, rtol=1e-9) == 2:
        law = stats.multivariate_normal(mu.ravel(), Sigma)
        p, q = lambda x: law.pdf(x.ravel()), 2 * (law.logpdf(mu.ravel()) - law.logpdf(x.ravel()))
    words = {"a constant times": np.prod(stats.norm.pdf(z) / stats.norm.pdf(0))}
    return space | locals()


def density(F=array(2, 2), mu=generic(2), x=generic(2)):
    Sigma = F @ F.T
    q = (x - mu) @ np.linalg.pinv(Sigma) @ (x - mu)
    return locals()


@extends(normal)
def maps(X, A=array(2, 2), b=generic(2, 1), c=generic(2)):
    return {"I": np.eye(2), "mentioned": [c @ X]}


def random_sign():
    nodes, weights = np.polynomial.hermite_e.hermegauss(4)
    X, T = np.tile(nodes, 2), np.repeat([-1, 1], 4)
    return finite_space(np.tile(weights, 2)) | locals()


def blocks(top=array(2, 5), rest=generic(2, 5), mu=generic(4, 1), x=generic(2, 1)):
    (Z, space), F = standard(5), np.vstack([top, rest])
    (X, Y), (mu_X, mu_Y) = np.split(mu + F @ Z, 2), np.split(mu, 2)
    (Sigma_XX, Sigma_XY), (Sigma_YX, Sigma_YY) = (
        np.hsplit(half, 2) for half in np.split(F @ F.T, 2)
    )
    m, V = given_first(mu, F @ F.T, x) if rank(F) == 4 else (mu_Y, Sigma_YY)
    leftover = Y - np.linalg.lstsq((X - mu_X).T, (Y - mu_Y).T)[0].T @ (X - x)
    return space | locals()


def pair(F=generic(2, 3), mu=generic(2), x=generic()):
    (mu_X, mu_Y), (sigma_X, sigma_Y) = mu, np.linalg.norm(F, axis=1)
    Sigma_YX, rho = F[1] @ F[0], np.corrcoef(F @ standard(3)[0])[0, 1]
    m, V = (value.item() for value in given_first(mu, F @ F.T, [x]))
    return locals()


def penalised(X, y, s, prior):
    """Minus the log posterior, scaled and shifted to match the squared error at zero weights."""
    log = lambda w: stats.norm.logpdf(y, X @ w, s).sum() + prior(w).sum()
    J = lambda w: y @ y + 2 * s**2 * (log(0 * w) - log(w))
    unit = np.eye(X.shape[1])[0]
    return {"J": J, "lam": J(unit) - np.sum((X @ unit - y) ** 2)}


def regression(X=array(3, 2), y=generic(3), w=generic(2), s=SCALE, tau=SCALE, i=index(3)):
    p, n, x_ = lambda y, given: stats.norm.pdf(y, X @ given[0], s).prod(), 3, X
    require(p(y, [w]) > 1e-200)
    words = {"each target is": (X @ w)[i - 1], "multiply by": 2 * s**2}
    words["add"] = np.sum(stats.norm.logpdf(0, 0, tau) - stats.norm.logpdf(w, 0, tau))
    return locals() | penalised(X, y, s, lambda w: stats.norm.logpdf(w, 0, tau))


def lasso(X=array(3, 2), y=generic(3), w=generic(2), s=SCALE, b=SCALE, t=number()):
    p = lambda t: stats.laplace.pdf(t, 0, b)
    words = {"add": np.log(p(0) / p(w)).sum()}
    return locals() | penalised(X, y, s, lambda w: np.log(p(w)))


@extends(regression)
def bayesian(X, y, w, s, tau, J, v=generic(2), x=generic(2)):
    """Condition the joint distribution of the targets, the weights and a new target."""
    F = np.vstack([X, np.eye(2), x]) * tau
    mean, cov = given_first(np.zeros(6), F @ F.T + np.diag([1, 1, 1, 0, 0, 1]) * s**2, y)
    words = {"is normal, with mean": mean[2], "and variance": cov[2, 2]}
    mentioned = [np.exp(-J(w) / 2 / s**2)]
    return {"m": mean[:2], "V": cov[:2, :2], "I": np.eye(2), "words": words, "mentioned": mentioned}


def random_weights(x=generic(), z=generic()):
    k, (w, space) = Polynomial(2, c=1), standard(3)
    varphi = feature_map(k)
    return space | locals() | {"f": lambda x: varphi(x) @ w}


def fitted(sigma, s, X, y):
    """scikit-learn's process, with nothing left for it to tune."""
    return GaussianProcessRegressor(kernels.RBF(sigma), alpha=s**2, optimizer=None).fit(X, y)


def process(
    X=array(3, 2), y=generic(3), x=generic(2), z=generic(2), s=one_of(0, 0.3, 2), i=index(3),
    sigma=one_of(0.5, 1),
):  # fmt: skip
    """The posterior is scikit-learn's, so each formula of Theorem 7 is compared with it."""
    k, x_, I, n = RBF(sigma), X, np.eye(len(y)), len(y)
    K, h = k.gram(X), lambda x: k.gram(X, [x])[:, 0]
    G, m, v = np.linalg.pinv(K + s**2 * I), lambda x: np.nan, lambda x, z: np.nan
    if s or rank(K, rtol=1e-9) == n:
        require(np.linalg.cond(G) < 1e4)
        model = fitted(sigma, s, X, y)
        m = lambda x: model.predict([x])[0]
        v = lambda x, z: model.predict([x, z], return_cov=True)[1][0, 1]
    return locals()


@extends(process)
def noisy_process(X, y, x, k, sigma, model, s=one_of(0.3, 2), far=one_of(1, 1, 1000)):
    """The penalty is the one whose residuals are those of the posterior mean."""
    x = far * x
    lam = (y - model.predict(X)) @ model.alpha_ / (model.alpha_ @ model.alpha_)
    alpha, p = (
        KernelRidge(k, lam).fit(X, y).alpha_,
        lambda y: np.exp(model.log_marginal_likelihood()),
    )
    white = GaussianProcessRegressor(
        kernels.RBF(sigma) + kernels.WhiteKernel(s**2), alpha=0, optimizer=None
    )
    words = {"predictive variance is": white.fit(X, y).predict([x], return_std=True)[1][0] ** 2}
    words |= {
        "needs the penalty": lam / len(y),
        "has the variance": model.predict([x], True)[1][0] ** 2,
    }
    return locals()


def piece(containing):
    """The one code block or formula of the page that has this text."""
    spans = read(ROOT / "docs/lessons/9-covariance.md").spans
    (text,) = (span.text for span in spans if containing in span.text)
    return text


def assert_as_scikit_learn(mean, cov, sigma, s, X, y, new):
    their_mean, their_cov = fitted(sigma, s, np.c_[X], y).predict(np.c_[new], return_cov=True)
    np.testing.assert_allclose(mean, their_mean, atol=1e-9)
    np.testing.assert_allclose(cov, their_cov, atol=1e-9)


def test_the_wave_and_the_figure_agree_with_scikit_learn():
    wave, drawn = (variables_of((piece(text),)) for text in ("def posterior", "axes[0]"))
    assert_as_scikit_learn(
        wave["m"], wave["V"], wave["k"].sigma, *map(wave.get, ["s", "x", "y", "new"])
    )
    assert_as_scikit_learn(*drawn["after"], *map(drawn.get, ["sigma", "s", "x", "y", "grid"]))


def test_the_code_and_theorem_7_agree_with_scikit_learn(rng):
    posterior = variables_of((piece("def posterior"),))["posterior"]
    for n, d in rng.integers(2, [30, 5], (6, 2)):
        (sigma, s), (X, new) = rng.uniform(0.2, 2, 2), rng.normal(size=(2, n, d))
        y = rng.normal(size=n)
        assert_as_scikit_learn(*posterior(RBF(sigma), s, X, y, new), sigma, s, X, y, new)
        for x, z in new[[0, 0]], new[:2]:
            verify(piece(r"h(x)^\top G y"), process(X, y, x, z, s, sigma=sigma))


def triangle(y=number(0.1, 0.9), share=number(0.1, 0.9)):
    """The pair is the two largest of three uniform numbers, so both have beta distributions."""
    x, p_Y = share * y, lambda y: stats.beta.pdf(y, 3, 1)
    p = lambda x, given: stats.beta.pdf(x, 2, 1, scale=given[0])
    c = p(x, [y]) * p_Y(y) / x
    return locals() | {
        r"\mathbb{E}[X \mid Y = y]": stats.beta.mean(2, 1, scale=y),
        "joint": p(x, [y]) * p_Y(y),
    }


def numbers(code):
    mu, Sigma, (Z, space) = code["mu"], code["Sigma"], standard(2)
    X, Y = mu[:, None] + np.linalg.cholesky(Sigma) @ Z
    m, V = (value.item() for value in given_first(mu, Sigma, [code["x"]]))
    words = {"turns out to be": code["x"], "now exceeds": stats.norm.isf(code["tail"], m, V**0.5)}
    return space | locals() | {"c": code["c"], "Phi": BELL.cdf}


def any_pair(X=array(4), Y=array(4)):
    return moments(np.ones(4)) | locals()


def one_weight(x=generic(2), y=generic(2), s=SCALE, i=index(2), w=generic()):
    F = np.append(x, 1)
    m, V = (
        a.item() for a in given_first(np.zeros(3), np.outer(F, F) + np.diag([s**2, s**2, 0]), y)
    )
    lam = penalised(x[:, None], y, s, stats.norm.logpdf)["lam"]
    return locals() | {"mentioned": [w * x[i - 1], 2 * s**2]}


def one_lasso(code, w=number(), b=one_of(0.1, 0.24, 0.25, 0.26, 1 / 3, 2)):
    found = penalised(code["x"][:, None], code["y"], 1, lambda w: stats.laplace.logpdf(w, 0, b))
    J, lam = lambda w: found["J"](np.array([w])), round(found["lam"], 9)
    return locals() | {"words": {"zero is best": bool(J(1e-4) > J(0))}}


def walk(inputs, y, s, at):
    """The posterior of a sum of independent steps, by least squares on the steps."""
    steps = np.tri(4)
    rows = np.vstack([steps[inputs - 1] / s, np.eye(4)])
    R = np.linalg.pinv(rows)
    return steps[at - 1] @ R[:, : len(y)] @ y / s, np.sum((steps[at - 1] @ R) ** 2)


def by_hand(code, x=index(4), z=index(4)):
    y, s, K, G = code["y"], code["noise"] ** 0.5, code["K"], code["G"]
    k, h = lambda x, z: np.tri(4)[x - 1] @ np.tri(4)[z - 1], lambda x: np.minimum(code["x"], x)
    m, v = (
        lambda x: walk(code["x"], y, s, x)[0],
        lambda x, z: walk(code["x"], y, s, x)[1] * (x == z),
    )
    return locals()


def repeated(n=index(6), s=SCALE):
    v = lambda x, z: walk(np.ones(n, int), np.zeros(n), s, x)[1] * (x == z)
    return locals() | {"k": lambda x, z: min(x, z) * (x == z)}
