import numpy as np
from scipy import stats

from booktools.derivations import finite_space


class Variable(np.ndarray):
    """One value for each outcome, which can also be read as X(ω)."""

    def __call__(self, omega):
        return float(self[omega])


def space(rng, size=12):
    return finite_space(rng.dirichlet(np.ones(size)))


def events(rng):
    outcome = np.arange(12)
    return space(rng) | {"A": outcome % 3 == 0, "B": outcome < 7}


def disjoint(rng):
    part = np.arange(12) % 4
    pieces = {i: part == i for i in range(3)}
    return space(rng) | {"A": pieces, "i": range(3), r"\bigcup_i A_i": part < 3}


def first_rules(rng):
    P = space(rng)["P"]
    A, B = rng.random((2, 12)) < 0.5
    assert P(A & B) <= P(B) <= P(A | B)


def partition(rng):
    part = np.arange(12) % 3
    hypotheses = {i: part == i for i in range(3)}
    return events(rng) | {"A": np.arange(12) < 5, "H": hypotheses, "i": range(3), "j": 1}


class Values(set):
    """All the values of a variable under a sum, and the first of them anywhere else."""

    def __eq__(self, other):
        return other == min(self)

    __array_ufunc__ = None


def table(rng, cells):
    xs, ys = rng.normal(size=3), rng.normal(size=4)
    X, Y = np.repeat(xs, 4), np.tile(ys, 3)
    p = cells.ravel()
    mu, nu = xs @ cells.sum(axis=1), ys @ cells.sum(axis=0)

    def cov(U, V):
        return np.cov(U, V, aweights=p, ddof=0)[0, 1]

    sigma = np.sqrt(cov(X, X))
    Z, W = (X - mu) / sigma, (Y - nu) / np.sqrt(cov(Y, Y))
    return (
        finite_space(p)
        | {"cov": cov, "var": lambda V: cov(V, V)}
        | {"X": X, "Y": Y, "x": Values(xs), "y": Values(ys), "Z": Z, "W": W, "g": np.cos}
        | {"mu": mu, "nu": nu, "sigma": sigma, "rho": p @ (Z * W)}
        | dict(zip("abc", rng.normal(size=3), strict=True))
    )


def variables(rng):
    return table(rng, rng.dirichlet(np.ones(12)).reshape(3, 4))


def independent(rng):
    s = table(rng, np.outer(rng.dirichlet(np.ones(3)), rng.dirichlet(np.ones(4))))
    return s | {"A": s["X"] > s["X"].min(), "B": s["Y"] < s["Y"].max()}


def given_the_cause(rng):
    H, A, B = np.indices((2, 2, 2)).reshape(3, -1)
    prior, first, second = rng.dirichlet([1, 1]), *rng.dirichlet([1, 1], size=(2, 2))
    p = prior[H] * first[H, A] * second[H, B]
    return finite_space(p) | {"H": H == 1, "A": A == 1, "B": B == 1}


def by_outcome(rng):
    p = rng.dirichlet(np.ones(6))
    X, Y = rng.normal(size=(2, 6))
    return {
        "E": lambda V: np.average(np.asarray(V), weights=p),
        "P": lambda omega: p[omega],
        "X": X.view(Variable),
        "Y": Y.view(Variable),
        "omega": range(6),
    } | dict(zip("abc", rng.normal(size=3), strict=True))


def correlation_ends(rng):
    """An outcome off the line keeps ρ from the ends, unless its probability is 0."""
    X, (a, b) = rng.normal(size=5), rng.uniform(0.5, 2, size=2)
    off = np.array([0, 0, 0, 0, 1])

    def rho(Y, weights):
        C = np.cov(X, Y, aweights=weights)
        return C[0, 1] / np.sqrt(C[0, 0] * C[1, 1])

    for sign in [1, -1]:
        Y, weights = sign * a * X + b + off, rng.uniform(1, 2, size=5)
        assert np.isclose(rho(Y, weights * (1 - off)), sign)
        assert abs(rho(Y, weights)) < 1 - 1e-4


def chebyshev(rng):
    """A variable that nearly attains the bound, so that a smaller bound would fail."""
    t, mu, sigma = rng.uniform(1.5, 3, size=3)
    far = 1.001 * t
    Z = np.array([-far, 0, far])
    p = np.array([0.5, far**2 - 1, 0.5]) / far**2
    values = {"X": mu + sigma * Z, "Z": Z, "I": 1.0 * (abs(Z) >= t)}
    return finite_space(p) | values | {"t": t, "mu": mu, "sigma": sigma}


def normal(rng):
    mu, sigma = rng.normal(), rng.uniform(0.5, 2)
    X = stats.norm(mu, sigma)
    a, b = np.sort(rng.normal(size=2))
    x, z = rng.normal(size=2)
    return {
        "f": X.pdf,
        "F": X.cdf,
        "h": stats.norm.pdf,
        "Phi": stats.norm.cdf,
        "g": lambda x: x**2 + x,
        r"\mathbb{E}[g(X)]": X.moment(2) + X.moment(1),
        r"P(a < X \le b)": X.sf(a) - X.sf(b),
        r"P(Z \le z)": X.cdf(mu + sigma * z),
    } | {"mu": mu, "sigma": sigma, "a": a, "b": b, "x": x, "z": z}


def normal_moments(rng):
    s = normal(rng)
    x = np.linspace(-30, 30, 6001)
    mean = np.trapezoid(x * s["f"](x), x)
    variance = np.trapezoid((x - mean) ** 2 * s["f"](x), x)
    assert np.allclose([mean, variance], [s["mu"], s["sigma"] ** 2])


def average(rng):
    """The variables share their mean and variance, but not their distribution."""
    n, mu, sigma = 3, rng.normal(), rng.uniform(0.5, 2)
    rolls = np.indices((4,) * n).reshape(n, -1)
    X, joint = [], 1
    for roll in rolls:
        values, p = rng.normal(size=4), rng.dirichlet(np.ones(4))
        Z = (values - p @ values) / np.sqrt(np.cov(values, aweights=p, ddof=0))
        X.append(mu + sigma * Z[roll])
        joint = joint * p[roll]
    return finite_space(joint) | {"X": np.array(X), "M": np.mean(X, axis=0), "n": n, "sigma": sigma}


def waiting(rng):
    return {"F": stats.expon(scale=0.5).cdf, "x": rng.uniform(0, 3)}
