from functools import cache, reduce
from statistics import NormalDist

import numpy as np
from scipy import integrate, optimize, special, stats

from booktools.derivations import array, finite_space, index, number, one_of, probabilities, rank

BELL, WAIT, POINT = NormalDist(), stats.expon(scale=0.5), one_of(-1, 0, 0.5, 1, 1.5)


def dice(n=2):
    """An outcome is the face X of the first die, with the total of the others."""
    others = reduce(np.convolve, [np.array([0, 1, 1, 1, 1, 1, 1]) / 6] * (n - 1))
    rest, X = np.mgrid[: len(others), 1:7].reshape(2, -1)
    p, A, B, M = others[rest] / 6, X == 6, X + rest >= 10, (X + rest) / n
    mu, sigma = stats.randint(1, 7).mean(), stats.randint(1, 7).std()
    t = (4 - mu) / np.sqrt(np.cov(M, aweights=p, ddof=0))
    words = {"the first shows a six is": p @ A, "the total is at least": n * M[B].min()}
    return finite_space(p) | locals()


def hundred_dice():
    return (s := dice(100)) | {"words": {"$M$ is at least": 4 - s["mu"], "The factor": 1 / s["n"]}}


def events(rng, i=index(3), j=index(3), weight=number(0, 1), overlap=one_of(False, False, True)):
    """Of the hypotheses, only Hᵢ may have probability 0."""
    (A, B), Omega = rng.random((2, 6)) < rng.random((2, 1)), np.ones(6, bool)
    H_ = np.tile(np.eye(3, dtype=bool), 2)
    p, A_ = rng.random(6) * np.where(H_[i - 1], weight, 1), A & H_
    H_[1, 0] = overlap
    words = {"$A$ is contained in $B$": all(B[A]), "be a partition": not overlap}
    words["such a partition"] = not overlap and all(H_ @ p)
    H, words["we use this rule"] = H_[j - 1], words["such a partition"] and any(p[A])
    prior, joint, total = (p[event].sum() / p.sum() or 1e-99 for event in (H, A & H, A))
    words |= {"the prior": prior, "the likelihood": joint / prior, "the posterior": joint / total}
    return finite_space(p) | locals() | {r"\bigcup_i A_i": A}


def table(cells=probabilities(3, 4), x=index(1, -1), y=index(4), factorise=one_of(True, False)):
    cells = stats.contingency.expected_freq(cells) if factorise else cells
    X, Y = np.repeat(x.among, 4), np.tile(y.among, 3)
    mu, nu = x.among @ cells.sum(axis=1), y.among @ cells.sum(axis=0)
    A, B, random = X > 0, y == Y, ["X"]
    merged = [[cells.flat[(a == A) & (b == B)].sum() for a in (0, 1)] for b in (0, 1)]
    words = dict.fromkeys(["are independent if,", "be independent"], rank(cells) == 1)
    words["$A$ and $B$ are independent"] = rank(merged) == 1
    words["this new $B$"] = factorise and any(cells.flat[B])
    words["a row for each $x$ and a column for each $y$"] = cells.shape == (len({*X}), len({*Y}))
    words["row sums are the marginal"] = np.allclose(cells.sum(1), np.bincount(X + 1, cells.flat))
    words["also makes sense"] = rank(merged) == 1 and not any(cells.flat[B])
    return finite_space(cells) | locals()


def common_cause(prior=number(0, 1), rates=probabilities(2, 2)):
    """The rows of `rates` are the chances of A and of B, without the cause H and with it."""
    H, A, B = outcomes = np.indices((2, 2, 2)).reshape(3, -1)
    p = stats.bernoulli.pmf(outcomes, [np.full(8, prior), rates[0, H], rates[1, H]]).prod(axis=0)
    return finite_space(p) | {"H": H == 1, "A": A == 1, "B": B == 1}


def two_coins():
    s = common_cause(0.5, np.array([[1, 0.5], [1, 0.5]]))
    P, F, A, B = s["P"], s["H"], s["A"], s["B"]
    words = {"two heads have probability": P(A, B, given=[F]), "to be": P(A) * P(B)}
    words["It is larger"] = words["the events are not independent"] = P(A, given=[B]) > P(A)
    return locals()


class Variable(np.ndarray):
    def __call__(self, omega):
        return float(self[omega])


def by_outcome(rng, gap=array(5), x=index(2, -1), omega=index(4, 0)):
    p, (a, b, c), values = rng.dirichlet(np.ones(5)), rng.normal(size=3), rng.choice(x.among, 5)
    X, Y, g = values.view(Variable), (values + gap).view(Variable), np.exp
    P, E = lambda event: p[event].sum(), lambda V: np.average(np.asarray(V), weights=p)
    words = {"share the factor": g(values[omega])}
    return locals()


def variables(X=array(4), Y=array(4), p=probabilities(4), a=number(), b=number()):
    cov, var = lambda U, V: np.cov(U, V, aweights=p, ddof=0)[0, 1], lambda V: cov(V, V)
    mu, nu, line = p @ X, p @ Y, a * X + b
    words = {"the second shortcut": np.isclose(cov(X, Y), var(X)), "from its mean": p @ line}
    words |= {"from its mean by": X + Y - p @ (X + Y), "by": line - p @ line}
    return finite_space(p) | locals()


def parabola():
    X, Y = np.array([-1, 0, 1]), np.array([1, 0, 1])
    words = {"the covariance is": np.cov(X, Y)[0, 1]}
    words |= {"the product of the margins,": np.mean(X == 0) * np.mean(Y == 0), "mean": X.mean()}
    return finite_space(np.ones(3)) | locals()


def standardised(U=array(4), V=array(4), counts=one_of([1, 1, 1, 1], [3, 1, 2, 0], [0, 2, 0, 1])):
    """Outcomes are repeated as often as `counts` says. The line is that of least squares."""
    X, Y = np.repeat([U, V], counts, axis=1)
    mu, sigma, vary = X.mean(), X.std() * (np.ptp(X) > 0), np.ptp(X) * np.ptp(Y) > 0
    Z, W = (stats.zscore(T) if np.ptp(T) else T * np.nan for T in (X, Y))
    a, b = np.polyfit(X, Y, 1).round(12) if vary else (0, Y[0])
    rho = np.cov(U, V, fweights=counts, ddof=0)[0, 1] / (sigma * Y.std()) if vary else np.nan
    words = dict.fromkeys(["both variances are positive", "the standardised $X$ and $Y$"], vary)
    words |= {"The ends are reached": np.isclose(abs(rho), 1), "$Z$ has mean": Z.mean()}
    words |= {"such a line": vary and np.allclose(Y, a * X + b), "it has variance": Z.var()}
    return finite_space(np.ones(len(X))) | locals()


def markov(Y=array(3), p=probabilities(3), a=one_of(-1, 0, 0.5, 1, 1, 2)):
    I = np.where(a > Y, 0.0, 1.0)
    return finite_space(p) | locals()


def chebyshev(t=one_of(0, 0.5, 1, 2, 4), far=one_of(1, 2, 4), sigma=one_of(0, 0.25, 0.5), mu=3):
    """The bound is attained when t is `far`. The last outcome has probability 0."""
    Z, p = np.array([-far, 0, far, 5]), [1, 2 * far**2 - 2, 1, 0]
    X, words = mu + sigma * Z, {"$Z$ has mean": np.average(Z, weights=p)}
    return finite_space(p) | locals()


@cache
def spread(f, atoms=0):
    """Gauss's nodes in each half unit make P and E exact. Its left end has the weight `atoms`."""
    nodes, weights = np.polynomial.legendre.leggauss(8)
    X = np.add.outer(np.arange(-20, 20, 0.5), np.r_[0, nodes + 1] / 4).ravel()
    p = np.tile(np.r_[atoms, weights], 80) * np.vectorize(f)(X)
    return finite_space(p) | {"X": X, "p": p / p.sum(), "f": f}


def density(a=POINT, b=POINT, x=POINT, q=number(0.1, 0.9), atoms=one_of(0, 1000)):
    s = spread(lambda x: x**2 * BELL.pdf(x), atoms)
    F, g = lambda x: s["p"][: s["X"].searchsorted(x, "right")].sum(), lambda x: x**2 + x
    words = dict.fromkeys(["$X$ has the density $f$", "a density,"], not atoms)
    quantile = np.quantile(s["X"], q, weights=s["p"], method="inverted_cdf")
    words |= {"is the smallest $x$": x >= quantile, "under $f$ is": F(np.inf)}
    return s | locals() | {"random": ["X"]}


def normal(mu=one_of(-1, 0, 1.5), sigma=one_of(0, 0.5, 1), t=index(2, -2), z=index(2, -2)):
    law = NormalDist(mu, sigma) if sigma else BELL  # a stand-in: no normal has σ = 0
    s, F, h, Phi, x = spread(law.pdf), law.cdf, BELL.pdf, BELL.cdf, law.inv_cdf(BELL.cdf(t))
    E, var, X = s["E"], s["var"], s["X"]
    Z = (X - E(X)) / np.sqrt(var(X))
    words = dict.fromkeys(["$X$ be normal", "normal probability"], sigma > 0)
    words |= {"the standard normal": law == BELL, "has mean": E(X), "and variance": var(X)}
    words |= {"and standard deviation": np.sqrt(var(X)), "$Z$ has variance": var(Z)}
    words |= {"the derivative of": E(Z * (t > Z)), "boundary term": E((Z**2 - 1) * (t > Z))}
    return s | locals()


def jensen(U=array(3), p=probabilities(3), power=one_of(-1, 0.5, 1, 2, 3)):
    X, g = np.exp(U), lambda x: x**power
    mu, grid = p @ X, np.linspace(0.5, 3, 6)
    c = np.imag(g(mu + 1e-30j)) / 1e-30
    words = {"$g$ be convex": all(np.diff(g(grid), 2) > -1e-12)}
    return finite_space(p) | locals()


def root(T=array(3), p=probabilities(3)):
    return finite_space(p) | locals()


def chernoff(Z=array(3), p=probabilities(3), a=number(), t=one_of(-1, 0, 0.5, 1, 2)):
    M = lambda t: np.exp(special.logsumexp(t * Z, b=p))
    return finite_space(p) | locals()


def independent_sum(rng, t=number(-1, 1), independent=one_of(True, True, False), i=index(3)):
    X = np.reshape(np.meshgrid(*rng.normal(size=(3, 2))), (3, -1))
    p = reduce(np.kron, rng.dirichlet([1, 1], 3)) if independent else rng.dirichlet(np.ones(8))
    Z, M = X.sum(axis=0), lambda t: p @ np.exp(t * Z)
    return finite_space(p) | locals() | {"words": {"the terms be independent": independent}}


def tosses(n=index(5, 3), k=index(3, 0), theta=one_of(0.2, 0.5, 0.9), t=number(-1, 1)):
    """Every sequence of heads and tails is an outcome."""
    heads = np.indices((2,) * n).reshape(n, -1)
    Z, p = heads.sum(axis=0), np.where(heads, theta, 1 - theta).prod(axis=0)
    M, mentioned = lambda t: p @ np.exp(t * Z), [sum(k == Z)]
    words = {"the coin is fair": theta == 0.5}
    return finite_space(p) | locals() | {"random": ["Z"]}


def normal_tail(a=one_of(-2, 0, 0.5, 1, 2), t=number(0, 2), z=number()):
    s, h = spread(BELL.pdf), BELL.pdf
    Z, M = s["X"], lambda t: s["p"] @ np.exp(t * s["X"])
    both_tails = stats.halfnorm.sf(a)
    return s | locals()


def average(rng, code, mu=number(), sigma=number(0.2, 0.9), i=index(3), j=index(3), n=3):
    """The variables share their mean and variance, but not their distribution."""
    draws = mu + sigma * stats.zscore(rng.normal(size=(n, 4)), axis=1)
    X = np.reshape(np.meshgrid(*draws), (n, -1))
    M, C, mentioned = X.mean(axis=0), np.cov(X, ddof=0), [X.mean(axis=0) - X.mean(), 3 * X[0]]
    words = {"$M$ has mean": M.mean(), "dropped out": abs(C[i - 1, j - 1]) < 1e-9}
    words |= {"the double sum is": C.sum(), "the average of the": X[i - 1] - X[i - 1].mean()}
    mean, distance = code["die"].mean(), (code["die"].variance() / 100 / code["bound"]) ** 0.5
    words |= {"their average is": mean - distance, "or less, or": mean + distance}
    return finite_space(np.ones(len(M))) | locals()


def waiting(x=one_of(-0.5, 0, 0.25, 0.5)):
    F, t, mentioned = WAIT.cdf, x, [WAIT.sf(x)]
    words = {"The CDF is": F(x), "The CDF": 1 - WAIT.pdf(x) / WAIT.pdf(0)}
    return spread(WAIT.pdf) | locals()


def long_wait(t=number(0.1, 0.7), a=number(1.5, 3), x=number(0.5, 2)):
    M = lambda t: integrate.quad(lambda x: np.exp((t - 1) * x), 0, np.inf)[0]
    log_bound = lambda t: np.log(np.exp(-t * a) / (1 - t))
    best = optimize.minimize_scalar(log_bound, bounds=(0, 1), options={"xatol": 1e-9})
    words = {"has the density": stats.expon.pdf(x), "and the bound is": np.exp(best.fun)}
    words |= {"of the bound is": log_bound(t), "Its slope": np.imag(log_bound(t + 1e-30j)) / 1e-30}
    mentioned = [np.exp(t * stats.expon.mean())]
    return {"E": lambda X: X.mean(), "X": stats.expon} | locals()
