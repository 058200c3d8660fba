import numpy as np
from numpy import allclose, exp, isclose
from scipy import stats
from scipy.integrate import quad

from booktools.derivations import finite_space, generic, rank


def events(code):
    first, second = np.indices((6, 6)).reshape(2, -1) + 1
    P, A, B = finite_space(np.ones(36))["P"], first == 6, first + second >= 10
    yield "For two dice it holds 36 pairs", len(code("before the news")["outcomes"]) == 36
    adds = [isclose(P(A | C), P(A) + P(C)) == (not any(A & C)) for C in (B, first == 1)]
    yield "disjoint if no two of them share an outcome", adds
    yield "the probabilities of disjoint events add", adds
    yield "Three of the six outcomes in $B$ begin with a six", (sum(A & B), sum(B)) == (3, 6)
    yield "The news has tripled the chance", isclose(P(A, given=[B]), 3 * P(A))
    useless = isclose(P(A, given=[second == 6]), P(A))
    yield "the second die shows a six, your bet on the first should not move", useless
    ruled_out = P(A, given=[first == 1]) == 0 < P(A)
    yield "are disjoint, then learning one rules out the other", ruled_out


def tables(rng):
    p, q, r = rng.dirichlet([9, 9, 9], 3)
    cube = np.einsum("i,j,k", p, q, r)
    yield "any two of them are independent", [rank(cube.sum(axis=k)) == 1 for k in range(3)]
    cells = np.outer(p, q) + 1e-3 * np.outer([0, 1, -1], [0, 1, -1])
    agrees = isclose(cells, stats.contingency.expected_freq(cells))
    yield "to prove independence you must check every cell", agrees.any() and rank(cells) > 1
    Y = np.tile(range(3), 3)
    yield "The column sums give that of $Y$", allclose(cells.sum(0), np.bincount(Y, cells.flat))


def two_coins(code):
    F, A, B = np.indices((2, 2, 2)).reshape(3, -1) == 1
    P, c = finite_space(F / 4 + (~F & A & B))["P"], code("two-headed")
    both, fair = float(c["both"]["fair"]), P(F, given=[A, B])
    yield "That is the fair coin's share alone", isclose(both, P(F, A, B))
    given = [isclose(P(A, given=[B, H]), P(A, given=[H])) for H in (F, ~F)]
    yield "They are independent given the coin", given
    yield "a first head points to the two-headed coin", P(~F, given=[A]) > P(~F)
    yield "A first positive result makes illness more likely", P(~F, given=[A]) > P(~F)
    yield "and with it a second positive result", P(B, given=[A]) > P(B)
    weights = [P(H) * P(A, given=[H]) * P(B, given=[H]) for H in (F, ~F)]
    bayes = isclose(weights[0] / sum(weights), fair)
    yield "multiply their likelihoods", bayes
    yield "by its likelihood, then rescale the products to sum to 1", bayes


def moments(rng, X=generic(6), Y=generic(6)):
    p = rng.dirichlet(np.ones(6))
    E, var, cov = map(finite_space(p).get, ["E", "var", "cov"])
    linear = isclose(E(X + Y), E(X) + E(Y)) and abs(cov(X, Y)) > 1e-9
    yield "linearity. It needs no independence", linear
    yield "Deviations from the mean cancel on average", isclose(E(X - p @ X), 0)
    yield "A variance is never negative. Its", var(X) >= 0
    sigma, tau = (stats.rv_discrete(values=(V, p)).std() for V in (X, Y))
    yield "Its square root is the standard deviation", isclose(var(X) ** 0.5, sigma)
    yield "A factor comes out of a variance squared", isclose(var(3 * X), 9 * var(X))
    Z, W = (X - E(X)) / sigma, (Y - E(Y)) / tau
    yield "how many standard deviations $X$ lies above its mean", isclose(p @ X + Z * sigma, X)
    scaled = isclose(E(Z * W), cov(X, Y) / sigma / tau)
    yield "is the covariance divided by both standard deviations", scaled
    parabola = stats.contingency.crosstab([-1, 0, 1], [1, 0, 1]).count
    converse = isclose(np.cov([-1, 0, 1], [1, 0, 1])[0, 1], 0) and rank(parabola) > 1
    yield "The converse is false", converse


def markov():
    """Every way to give five groups incomes from a short list."""
    incomes = np.array([-9, 0, 1, 50])[np.indices((4,) * 5).reshape(5, -1).T]
    p, fair = np.array([1, 1, 1, 2, 15]) / 20, incomes.min(axis=1) >= 0
    mean = incomes @ p
    rich = (incomes >= 10 * mean[:, None] - 1e-9) @ p
    tenth = isclose(rich[fair & (mean > 0)].max(), 0.1) and rich[mean > 0].max() > 0.11
    yield "If incomes are never negative and not all zero", tenth and rich[fair].max() > 0.11
    yield "no more than a tenth of us can earn ten times the mean", tenth


def densities(code):
    s, law = code("np.interp(x, t, F)"), stats.gamma(2, scale=0.1)
    shaded = isclose(s["area"], quad(stats.norm.pdf, -9, s["x"])[0], atol=1e-4)
    yield "the shaded area under the density is always the height of the CDF", shaded
    slope = allclose(np.gradient(s["F"], s["t"]), s["f"], atol=1e-4)
    yield "Wherever $f$ is continuous it is the slope of $F$", slope
    yield "The median is the quantile of one half", isclose(law.median(), law.ppf(0.5))
    yield "and it may exceed 1", law.pdf(0.1) > 1
    area = quad(lambda x: exp(-(x**2) / 18), -50, 50)[0] / (3 * (2 * np.pi) ** 0.5)
    yield "The factor in front makes the area 1", isclose(area, 1)


def jensen(rng):
    X, p, t = rng.uniform(0.2, 3, 4), rng.dirichlet(np.ones(4)), np.linspace(0, 1, 9)[1:-1]
    gap = lambda g, X=X: p @ g(X) - g(p @ X)
    chord = lambda g: t * g(X[0]) + (1 - t) * g(X[1]) - g(t * X[0] + (1 - t) * X[1])
    bowls = [exp, np.square, np.reciprocal]
    below = [all(chord(g) > 0) and gap(g) > 0 for g in bowls]
    yield "one whose graph never rises above its chords", below
    yield "lies on their chord, above the bowl", below
    curved = [all(np.diff(g(t), 2) > 0) == all(chord(g) > 0) for g in [*bowls, np.log]]
    yield "A second derivative that is never negative makes a function convex", curved
    yield "A strictly convex graph lies strictly below each chord", below
    yield "A positive second derivative is enough", curved
    mu = p @ X
    above = exp(X) - exp(mu) * (1 + X - mu) > 0
    yield "runs a line that is nowhere above the graph: the tangent", above
    yield "draw a line under its graph", above
    yield r"the gap between graph and line is positive whenever $X$ misses $\mu$", above
    strict = gap(exp) > 1e-9 and isclose(gap(exp, np.full(4, mu)), 0)
    yield "is then strict, unless $X$ is constant with probability 1", strict
    turned = [all(-chord(g) > 0) and gap(g) < 0 for g in (np.log, np.sqrt)]
    yield "concave function, the negative of a convex one, the inequality turns round", turned
    yield "The square root is concave too", chord(np.sqrt) < 0


def chernoff(code):
    markov, chebyshev, doubled, true = code("halfnorm")["table"]
    a, t = code("halfnorm")["a"], np.linspace(0, 6, 601)[:, None]
    bounds = exp(t**2 / 2 - t * a)
    least = allclose(2 * bounds.min(axis=0), doubled)
    yield "choose the $t$ that makes this bound least", least
    yield "Chernoff's must be doubled, to cover both tails", least
    yield "a parabola in $t$, lowest at $a$", allclose(t[bounds.argmin(axis=0), 0], a)
    others = np.array([markov, chebyshev])
    yield "the worst of the three at one standard deviation", doubled[0] > others[:, 0]
    yield "by far the best a long way out", 10 * doubled[1] < others[:, 1]
    M = lambda n: stats.binom(n, 0.3).expect(exp)
    yield "the moment generating functions multiply", isclose(M(5), M(2) * M(3))


def averages(code):
    c, faces = code("np.convolve"), np.arange(1, 7)
    root = isclose(c["die"].variance() ** 0.5, faces.std())
    yield "** 0.5 => That is the standard deviation", root
    bound, variance = float(c["bound"]), np.cov(np.arange(601) / 100, aweights=c["total"], ddof=0)
    yield "You used the variance of one die", isclose(bound * 100, faces.var() / 0.5**2)
    yield "You divided by the distance from the mean", isclose(bound / 2, variance / 0.5)
    yield "the bound is the variance over the squared distance", isclose(bound, variance / 0.25)
    t = 0.5 / variance**0.5
    yield "this distance divided by the standard deviation of $M$", isclose(bound, 1 / t**2)
    total = np.add.outer(faces, faces)
    yield "Independent draws vary less in total", total.var() < np.var(2 * faces)


def waiting(code):
    c, wait = code("F(median)"), stats.expon(scale=0.5)
    yield "f(1) => That is the density at 1. A probability", isclose(c["f"](1), wait.pdf(1))
    yield "1 / f(0) => That is the mean", isclose(1 / c["f"](0), wait.mean())
    yield "The median is where the CDF reaches one half", isclose(c["F"](wait.median()), 0.5)
    yield "a density may exceed 1", c["f"](0) > 1


def long_wait(code):
    c, t = code("minimize_scalar"), np.linspace(0.01, 0.99, 99)
    wait, a, bound = c["wait"], c["a"], c["chernoff"](c["a"])
    yield "Its mean and its variance are both 1", allclose(wait.stats(), 1)
    yield "wait.sf(a) => That is the true chance", isclose(wait.sf(a), c["area"])
    yield "The bound is larger", bound > c["area"]
    yield "the two tails need not be equal", wait.cdf(1 - 9) < wait.sf(1 + 9)
    yield "which by Jensen's inequality is too small", exp(t * wait.mean()) < 1 / (1 - t)
    log_bound = -t * a - np.log(1 - t)
    yield "1 - 1/a => That is the best $t$", isclose(t[log_bound.argmin()], 1 - 1 / a)
    yield "$1/(1 - t) - a$ increases", np.diff(log_bound, 2) > 0
    nine = isclose((a - wait.mean()) / wait.std(), 9)
    yield "10 or more is at least nine standard deviations from the mean", nine
    up_to = lambda end, t: quad(lambda x: exp((t - 1) * x), 0, end)[0]
    settles = [isclose(up_to(200, t), up_to(400, t)) == (t < 1) for t in (-1, 0.9, 1, 1.1)]
    yield "The integral converges only for $t$ below 1", settles
