from functools import cache
from itertools import pairwise
from statistics import NormalDist

import numpy as np
import sympy
from scipy.integrate import quad
from scipy.special import ndtr, ndtri
from scipy.stats import norm

from booktools.derivations import extends, finite_space, number, one_of

BELL, S = NormalDist(), sympy.Symbol("s")
CURVATURE = sympy.lambdify(S, sympy.diff(sympy.exp(-(S**2) / 2) / sympy.sqrt(2 * sympy.pi), S, 2))


@cache
def area(lower, upper, f=BELL.pdf):
    return quad(f, lower, upper, epsabs=0)[0]


def normal(mu=number(), sigma=number(0.5, 3), z=number(), t=number(-1, 3)):
    """Every event here ends at a whole number or at ±t, so the strips between them are outcomes."""
    edges = np.unique([*range(-12, 13), -t, t])
    Z = (edges[:-1] + edges[1:]) / 2
    P = finite_space([area(*strip) for strip in pairwise(edges)])["P"]
    f, Phi, quantile = NormalDist(mu, sigma).pdf, ndtr, NormalDist(mu, sigma).inv_cdf
    X, x = mu + sigma * Z, quantile(ndtr(z))
    words = {"the standard normal variable": np.allclose(X, Z), "the peak is": f(mu)}
    words |= {"To hold exactly": area(ndtri(0.025), ndtri(0.975)), "must leave": (1 - 0.95) / 2}
    words |= {"the quantile for": (1 + 0.95) / 2, "subtracts": ndtr(1), "where it needs": ndtr(-1)}
    words |= {"turn a value $x$ into": z, "is the tail beyond": BELL.inv_cdf(1 - area(2, 12))}
    words["the standard deviation, not the variance"] = np.isclose(norm.pdf(x, mu, sigma), f(x))
    return locals()


@extends(normal)
def standard(mu, sigma, z, t, f, Z):
    """X is the variable in the last box."""
    bands = [area(mu - t * sigma, mu + t * sigma, f) for t in (1, 2, 3)]
    outside = ["About one draw in", "the first, one in", "the second, and one in"]
    words = {phrase: 1 / (1 - band) for phrase, band in zip(outside, bands, strict=True)}
    words |= {"the bands hold": bands[0], "You subtracted": ndtr(1), "Subtract": ndtr(-1)}
    words["The same holds for every"] = np.allclose(bands, [area(-t, t) for t in (1, 2, 3)])
    words["it is symmetric about 0"] = BELL.pdf(z) == BELL.pdf(-z)
    curve = {"x": z, "f": BELL.pdf, r"\mathrm{d}^2 f/\mathrm{d}x^2": CURVATURE(z)}
    words |= {"The area to the left of $t$ is written": area(-12, t), "square root of": 2 * np.pi}
    words["bends down between −1 and 1, and up outside"] = (CURVATURE(z) < 0) == (abs(z) < 1)
    words["keeps only about"] = round(-np.log10(np.finfo(float).eps))
    return curve | {"X": 170 + 10 * Z, "words": words, "mentioned": [z * z]}


def any_distribution(rng, t=one_of(-2, 0, 0.5, 1, 1.5, 2, 2.5), spread=one_of(0, 2, 3, 4)):
    """Half of the samples are the three values for which Chebyshev's inequality is an equality."""
    reach = max(t, 1)
    p, X = np.array([1, 2 * reach**2 - 2, 1]), 5 + reach * spread * np.array([-1, 0, 1])
    mu, sigma, words = 5, spread, {"promises only that": p[1] / p.sum()}
    if rng.random() < 0.5:
        p, X = rng.dirichlet(np.ones(30)), rng.standard_t(3, size=30)
        mu, sigma = p @ X, np.sqrt(np.cov(X, aweights=p, ddof=0).item())
    return finite_space(p) | locals()


def test_the_mirror_image_keeps_its_digits():
    assert abs((ndtr(-9) - ndtr(-11)) / area(9, 11) - 1) < 1e-9
