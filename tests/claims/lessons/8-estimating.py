import numpy as np
from numpy import allclose, diff, exp, isclose, log, ptp
from scipy import stats
from scipy.stats import beta, binom, expon, norm
from sklearn.naive_bayes import BernoulliNB, GaussianNB

from booktools.derivations import generic, index, number, one_of

t, u = np.arange(841) / 840, np.arange(-1200, 1201) / 120


def peak(F, grid=t):
    return grid[F.argmax()]


def coin(k=index(4), a=one_of(2, 3), b=one_of(2, 3), n=5):
    L, narrow, wide = binom.pmf(k, n, t), binom.pmf(21, 30, t), binom.pmf(7, 10, t)
    yield "It peaks at seven tenths", isclose(peak(wide), 0.7)
    yield (
        "narrows as the number of tosses grows",
        narrow.sum() / narrow.max() < wide.sum() / wide.max(),
    )
    yield r"a value $\hat\theta$ that maximises $L$", isclose(peak(L), k / n)
    same = peak(log(L + 1e-99)) == peak(L)
    yield r"The logarithm is increasing, so $\ell$ peaks in the same place", same
    yield "its area need not be 1", L.mean() < 0.9
    yield r"peaks at $\hat\theta = k/n$, the share of heads", isclose(peak(L), k / n)
    ends = all(diff(binom.pmf(0, n, t)) < 0) and all(diff(binom.pmf(n, n, t)) > 0)
    yield "no heads and all heads too: then $L$ only falls or only rises", ends
    yield "a second derivative that is negative everywhere", diff(log(L[1:-1]), 2) < 0
    tails = 1 - peak(binom.pmf(3, 3, t))
    yield "three heads in three tosses, the MLE says that tails are impossible", tails == 0
    p, after = beta.pdf(t, a, b), beta(a + k, b + n - k)
    posterior = L * p / np.trapezoid(L * p, t)
    yield "multiply by the likelihood, and rescale", allclose(posterior, after.pdf(t), atol=1e-4)
    evidence = isclose(np.trapezoid(L * p, t), stats.betabinom.pmf(k, n, a, b))
    yield "The denominator is the probability, or density, of the data", evidence
    mode = isclose(peak(posterior), (k + a - 1) / (n + a + b - 2), atol=1e-3)
    yield r"estimate $\tilde\theta$ maximises the posterior", mode
    yield "Under a flat prior, that gives the MLE", peak(beta.pdf(t, 1 + k, 1 + n - k)) == peak(L)
    yield "With both at 1 it is flat", ptp(beta.pdf(t, 1, 1)) < 1e-9
    yield "raising both makes a hump", 0 < peak(p) < 1
    yield "So the posterior is again a beta density", ptp((L * p)[1:-1] / after.pdf(t[1:-1])) < 1e-9
    both = np.trapezoid(binom.pmf(k + 1, n + 1, t) * (k + 1) / (n + 1) * p, t)
    heads = isclose(both / np.trapezoid(L * p, t), after.mean())
    yield "That mean is the chance that the next toss is heads", heads
    best = -np.array([posterior @ (t - guess) ** 2 for guess in t])
    least = isclose(peak(best), after.mean(), atol=1e-3)
    yield "the risk is least for the posterior mean", least
    split = allclose(-best / 840, after.var() + (t - after.mean()) ** 2)
    yield (
        "the posterior's variance and the estimate's squared distance from the posterior mean",
        split,
    )
    laplace = isclose(peak(L * beta.pdf(t, 2, 2)), (k + 1) / (n + 2))
    yield "the MAP estimate under the beta prior with both parameters 2", laplace
    fair = isclose(binom.pmf(range(n + 1), n, 0.3) @ np.arange(n + 1) / n, 0.3)
    yield "The share of heads is an MLE, and it is unbiased", fair


def samples(x=generic(3), m=number(-1, 1), sigma=one_of(0.5, 2), tau=one_of(0.8, 1.5)):
    ell = lambda x, mu, sd: norm.logpdf(np.c_[x], mu, sd).sum(axis=0)
    near = lambda F, value: isclose(peak(F, u), value, atol=0.005)
    yield (
        r"Whatever the variance, then, $\bar x$ is the one best mean",
        near(ell(x, u, tau), x.mean()),
    )
    v = x.var() * (1 + t)
    yield "beyond that point it is negative", diff(ell(x, x.mean(), v**0.5)) < 0
    yield "apply the function to the MLE", isclose(norm.fit(x)[1], np.sqrt(x.var()))
    grows = diff(ell([m, m], m, 0.1 ** np.arange(9))) > 1
    yield "are equal, no MLE exists: the likelihood grows without limit as $v$ shrinks", grows
    L, beyond = stats.uniform.pdf(np.c_[abs(x)], 0, u[u > 0]).prod(0), u[u > 0] < abs(x).max()
    yield r"One observation beyond $\theta$ makes the whole product vanish", beyond == (L == 0)
    yield "jumps up at the largest observation, and falls from there on", diff(L[~beyond]) < 0
    yield "the MLE is its largest member", isclose(peak(L, u[u > 0]), abs(x).max(), atol=0.01)
    F = ell(x, u, sigma) + norm.logpdf(u, m, tau)
    yield "So the posterior is normal", allclose(diff(F, 3), 0) and F[0] < F.max() > F[-1]
    mean = np.average([x.mean(), m], weights=[3 / sigma**2, 1 / tau**2])
    yield "each weighted by its precision, which is one over its variance", near(F, mean)
    extra = near(ell(x, u, sigma) + norm.logpdf(u, m, sigma), np.mean([*x, m]))
    yield "A prior as wide as the noise counts as one extra observation at $m$", extra
    c = peak(ell([3], u, sigma) + norm.logpdf(u, 0, tau), u) / 3
    yield "shrinks the sample mean towards 0, as a normal prior of mean 0 does", 0 < c < 1


def risk(values=generic(3), c=number(0.1, 0.9), n=3):
    X, mu = values[np.indices([3] * n).reshape(n, -1)], values.mean()
    X_bar, R = X.mean(axis=0), lambda T, mu=mu: np.mean((T - mu) ** 2)
    yield "a shift does not change a variance", isclose((X_bar - c).var(), X_bar.var())
    yield r"The sample mean $\bar X$ is unbiased for the mean $\mu$", isclose(X_bar.mean(), mu)
    yield "So its risk is its variance", isclose(R(X_bar), X_bar.var())
    markov = np.mean(abs(X_bar - mu) > c) <= R(X_bar) / c**2
    yield "by Markov's inequality for the squared error", markov
    yield "the MLE of a normal variance is too small on average", X.var(0).mean() < values.var()
    closer = X.var(axis=0) <= np.mean((X - mu) ** 2, axis=0) + 1e-12
    yield "A sample lies closer to its own mean than to the true one", closer
    yield "mends this, and is unbiased", isclose(X.var(0, ddof=1).mean(), values.var())
    T = c * X_bar
    yield "the risk is the variance plus the squared bias", isclose(R(T), T.var() + R(T.mean()))
    helps = R((1 - 1e-6) * X_bar) < R(X_bar)
    yield "which is positive unless the observations are constant", helps and R(c * mu) > R(mu)
    yield "some shrinking helps: it saves more variance than it adds in squared bias", helps
    Z = np.array([-1, 1])
    yield r"If $\mu = 1$, halving the sample mean lowers the risk", R((1 + Z) / 2, 1) < R(1 + Z, 1)
    yield r"If $\mu = 3$, it raises it", R((3 + Z) / 2, 3) > R(3 + Z, 3)


def bayes_classifier(rng, c_0=one_of(1, 2), c_1=one_of(3, 5)):
    P, rules = rng.dirichlet([1] * 8).reshape(2, 4), np.indices([2] * 4).reshape(4, -1).T
    R = lambda g, cost=((0, c_0), (c_1, 0)): np.sum(P * np.array(cost)[:, g])
    g, price = min(rules, key=R), P * [[c_0], [c_1]]
    star = 1 * (price[1] > price[0])
    yield "No classifier has a lower risk than the Bayes classifier", isclose(R(star), R(g))
    alarms, misses = P[0, star == 1].sum(), P[1, star == 0].sum()
    costs = isclose(R(g), c_0 * alarms + c_1 * misses)
    yield "A false alarm calls a healthy patient ill, and costs $c_0$", costs
    yield "A miss calls an ill patient healthy, and costs $c_1$", costs
    yield "false alarm is $p_0$ times the area under $f_0$ where the verdict is 1", costs
    yield "a miss is $p_1$ times the area under $f_1$ where it is 0", costs
    prices = allclose(price.sum(axis=1), [R([1] * 4), R([0] * 4)])
    yield "These are the prices of saying 1 and of saying 0", prices
    yield "The Bayes classifier pays the lower price everywhere", isclose(R(g), price.min(0).sum())
    g = min(rules, key=lambda g: R(g, 1 - np.eye(2)))
    yield "choose the class with the largest posterior", g == P.argmax(axis=0)
    wrong = P.ravel() @ np.ravel([g != 0, g != 1])
    yield "called 0–1 loss, it is the probability of an error", isclose(R(g, 1 - np.eye(2)), wrong)
    cost = rng.random((2, 3))
    g = min(np.ndindex(3, 3, 3, 3), key=lambda g: R(g, cost))
    yield "picks the verdict of least expected cost", g == (P.T @ cost).argmin(axis=1)


def two_normals(code):
    def cut(p_1=0.2, c_1=1):
        return peak(-(1 - p_1) * norm.sf(u) - c_1 * p_1 * norm.cdf(u, 2), u)

    a = code("threshold {t:g}")
    left, right = (area.get_paths()[0].vertices[:, 0] for area in a["ax"].collections[1::-1])
    shaded = left.max() <= a["t"] <= right.min()
    yield "The false alarms to its right and the misses to its left are shaded", shaded
    crossing = isclose(cut(), a["x"][a["v"] > a["u"]].min(), atol=0.02)
    yield "The shaded area is least when the threshold is where the curves cross", crossing
    yield "Under 0–1 loss, the best cut is where the curves cross", crossing
    yield "It starts at the midpoint", cut(0.5) == 1
    room = cut(0.8) < 1 < cut() and cut(0.5, 3) < 1
    yield "more room to the class that is commoner or dearer to get wrong", room
    yield "False alarms lie above it and misses below", (a["v"] > a["u"])[[0, -1]] == [0, 1]
    z, unequal = (norm.logpdf(u, 2, sd) - norm.logpdf(u) for sd in (1, 2))
    yield "The terms in $x^2$ cancel, and leave a straight line", allclose(diff(z, 2), 0)
    quadratic = allclose(diff(unequal, 3), 0) and not allclose(diff(unequal, 2), 0)
    yield "With unequal variances the log-odds are quadratic", quadratic
    ill = np.arange(13) < 2
    yield "To make the fewest errors, we would call even her healthy", sum(ill != 0) < sum(ill != 1)


def naive_bayes(code):
    X, y = [[1, 0]] + [[0, 1]] * 4 + [[0, 0]] * 3 + [[1, 0]] * 3 + [[0, 0]], [0] * 8 + [1] * 4
    a, model = code("def spam"), BernoulliNB().fit(X, y)
    spam, k, n, smooth = a["spam"], a["k"], a["n"], a["smooth"]
    yield 'Of four spam messages, three contain "prize" and none', [*n[1], *k[1]] == [4, 3, 0]
    yield 'Of eight good messages, one contains "prize" and four', [*n[0], *k[0]] == [8, 1, 4]
    z = diff(model.predict_log_proba([[0, 0], [0, 1], [1, 0], [1, 1]])).ravel()
    yield "the log-odds are linear again", isclose(z[0] + z[3], z[1] + z[2])
    yield "then gets the chance 0, and vetoes that class", spam([1, 1], k / n) == 0
    adds = allclose(exp(model.feature_log_prob_), (k + 1) / ((k + 1) + (n - k + 1)))
    yield "Laplace smoothing adds one to the count of each value", adds
    yield "present and absent, so the denominator grows by 2", adds
    yield "Now no chance is 0 or 1", abs(smooth - 0.5) < 0.5
    twice = spam([1, 1], smooth[:, [0, 0]]) > spam([1], smooth[:, :1]) > 0.5
    yield "two pieces of evidence, so the posteriors tend to be too confident", twice
    fits = allclose(GaussianNB().fit(X, y).var_[0, 1], norm.fit(np.array(X)[:8, 1])[1] ** 2)
    yield "fits a normal density to each feature in each class, by Theorem 1", fits
    products = exp(model.predict_joint_log_proba([[1, 1]])[0])
    yield "That is spam's product alone", isclose(smooth[1].prod() / 3, products[1])
    yield "The other product is positive", (k / n)[0].prod() > 0


def counts_and_waits(theta=one_of(0.5, 2), n=3):
    k, x, rate = np.c_[[1, 2, 6]], np.c_[[0.25, 0.25, 1]], u[u > 0]
    counts = stats.poisson.pmf(k, rate).prod(axis=0)
    yield r"(a) $\bar k$, the mean count", peak(counts, rate) == k.mean()
    yield "If there were no calls, it peaks at 0", peak(stats.poisson.pmf(0, t)) == 0
    L = expon.pdf(x, scale=1 / rate).prod(axis=0)
    yield "That is the likelihood. Take", allclose(L, rate**n * exp(-rate * x.sum()))
    yield "the mean wait. The rate is its reciprocal", isclose(peak(L, rate), 1 / x.mean())
    yield r"The slope falls as $\theta$ grows, so its one zero is the maximum", diff(log(L), 2) < 0
    yield "It still falls, so its zero is the maximum", diff(log(L) - rate, 2) < 0
    yield "That is the MLE. Add the logarithm", isclose(peak(L, rate), n / x.sum())
    mean = isclose(np.average(rate, weights=L * exp(-rate)), (n + 1) / (1 + x.sum()), rtol=1e-4)
    yield "That is the posterior mean. The MAP estimate is the posterior's peak", mean
    yield "the MLE of (b) is too large on average", stats.invgamma.mean(n, scale=n * theta) > theta
    convex = diff(1 / rate, 2) > 0
    yield "convex: The reciprocal is strictly convex on the positive numbers", convex
    yield r"\theta$. The reciprocal is strictly convex on the positive numbers", convex
    yield "If the left side is infinite, as for a single wait", np.isinf(stats.invgamma.mean(1))


def largest(n=index(6, 3)):
    """The ends of a uniform sample have beta distributions. Here θ is 1."""
    M, ns = beta(n, 1), np.arange(2, 30)
    yield "the CDF of the smallest observation", allclose(beta.cdf(t, 1, n), 1 - (1 - t) ** n)
    yield "That is the CDF of one observation", allclose(stats.uniform.cdf(t), t)
    yield "That is the mean of $M$", isclose(M.mean(), n / (n + 1))
    yield "That is the variance. Add", isclose(M.var(), n / (n + 1) ** 2 / (n + 2))
    yield "That is the square of the bias", isclose((M.mean() - 1) ** 2, 1 / (n + 1) ** 2)
    yield "The largest observation lies below $t$ when all of them do", allclose(M.cdf(t), t**n)
    yield "So $T$ is unbiased", isclose(2 * stats.irwinhall.mean(n) / n, 1)
    ratio = 4 * stats.uniform.var() / ns / (beta.var(ns, 1) + beta.mean(1, ns) ** 2)
    yield "Use $M$", ratio > 1 - 1e-9
    yield "the biased estimator wins by a growing factor", diff(ratio) > 0


def where_to_cut(code):
    a, healthy, ill = code("def cut"), beta(1, 2), beta(2, 1)
    at, says = a["t"], lambda c: c * ill.pdf(t) > 2 * healthy.pdf(t)
    yield "say 1 above $2/3$", says(1)[t > 0.67].all() and not says(1)[t < 0.66].any()
    yield "say 1 above $1/4$", says(6)[t > 0.26].all() and not says(6)[t < 0.24].any()
    rates = isclose(at**2 + (1 - at) ** 2, ill.cdf(at) + healthy.sf(at))
    yield "You added the two rates without their priors", rates
    yield "That counts only the misses", isclose(at**2 / 3, ill.cdf(at) / 3)
    yield "Dear misses should make you say 1 more often", says(6).sum() > says(1).sum()
    error = isclose(a["risk"](at, 1), (ill.cdf(at) + 2 * healthy.sf(at)) / 3)
    yield "the misses below this threshold and the false alarms above it", error
    lower = np.trapezoid(np.minimum(2 * healthy.pdf(t), ill.pdf(t)) / 3, t)
    yield "then the area under the lower one", isclose(lower, a["risk"](at, 1))
    yield "the wider density has half the factor in front", isclose(a["wide"](0), norm.pdf(0) / 2)
    tails = (a["wide"](u) > a["narrow"](u)) == (abs(u) > a["distance"])
    yield "The wider class wins in both tails, so there are two thresholds", tails
