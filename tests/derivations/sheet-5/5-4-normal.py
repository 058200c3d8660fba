from statistics import NormalDist

import numpy as np
import sympy
from scipy.integrate import quad
from scipy.special import ndtr

from booktools.derivations import finite_space

Z = NormalDist()


def area(lower, upper):
    return quad(Z.pdf, lower, upper, epsabs=0)[0]


def any_normal(rng):
    mu, x = rng.normal(size=2)
    sigma, t = rng.uniform(0.5, 3, size=2)
    X = NormalDist(mu, sigma)
    band = {r"P(|X - \mu| \le t\sigma)": X.cdf(mu + t * sigma) - X.cdf(mu - t * sigma)}
    return {"mu": mu, "sigma": sigma, "t": t, "x": x, "f": X.pdf, "Phi": ndtr} | band


def curvature(rng):
    x, z = rng.normal(), sympy.Symbol("z")
    second = sympy.diff(sympy.exp(-(z**2) / 2) / sympy.sqrt(2 * sympy.pi), z, 2)
    return {"x": x, "f": Z.pdf, r"\mathrm{d}^2 f/\mathrm{d}x^2": float(second.subs(z, x))}


def standard(rng):
    """Z matters only through its place among −t and t, so three outcomes stand for it."""
    t = rng.uniform(0.2, 3)
    pieces = [area(-np.inf, -t), area(-t, t), area(t, np.inf)]
    places = np.array([-2 * t, 0, 2 * t])
    return finite_space(pieces) | {"Z": places, "t": t, "f": Z.pdf, "Phi": ndtr}


def sharp_distribution(rng):
    """Chebyshev's inequality is an equality for this one, so it exposes a bound that is too low."""
    mu, sigma, t = rng.integers(5, 9), rng.integers(2, 5), rng.choice([1.5, 2, 2.5])
    X = mu + t * sigma * np.array([-1, 0, 1])
    symbols = {"X": X, "mu": mu, "sigma": sigma, "t": t}
    return finite_space([1, 2 * t**2 - 2, 1]) | symbols


def any_distribution(rng):
    if rng.random() < 0.5:
        return sharp_distribution(rng)
    p, X, t = rng.dirichlet(np.ones(30)), rng.standard_t(3, size=30), rng.uniform(1, 2)
    mu = p @ X
    sigma = np.sqrt(np.cov(X, aweights=p, ddof=0))
    assert (abs(X - mu) >= t * sigma).any()
    return finite_space(p) | {"X": X, "mu": mu, "sigma": float(sigma), "t": t}


def far_tail(rng):
    tail = area(9, 11)
    assert abs((ndtr(-9) - ndtr(-11)) / tail - 1) < 1e-9
    return {"P(9 < Z < 11)": tail, "Phi": ndtr}
