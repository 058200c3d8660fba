import numpy as np
from numpy import isclose
from scipy.integrate import quad
from scipy.stats import norm


def bands(code):
    c = code("strips")
    f, Phi, band = c["f"], c["Phi"], c["bands"]
    area = lambda a, b: quad(f, a, b)[0]
    yield "That is the area to the left of 0", isclose(Phi(0), area(-12, 0))
    yield "That is the half from 0 to 1", isclose(band[0] / 2, area(0, 1))
    for t in 1, 2, 3:
        left = isclose(Phi(t) - area(-12, -t), band[t - 1])
        yield rf"$P(Z \le {t})$. Take away the left tail", left
        outside = isclose(1 - band[t - 1], 2 * area(t, 12))
        yield f"bands[{t - 1}] => That is the chance of falling outside the band", outside
    yield "up to its right end, less everything before its left end", left
    yield "That is both tails", isclose(1 - band[1], area(-12, -2) + area(2, 12))
    right = isclose(1 - Phi(2), norm.sf(190, 170, 10))
    yield "We want the area to the right", right
    yield "its number of standard deviations above the mean", right
    yield "the two tails are mirror images", isclose(area(-12, -1), area(1, 12))
    x = np.linspace(0, 4, 401)
    yield "It is highest at 0 and falls", np.diff(f(x)) < 0
    steepest = x[np.gradient(norm.pdf(x, scale=2)).argmin()]
    seen = isclose(steepest, 2)
    yield "standard deviation: it is the distance from the peak to the steepest point", seen
    yield "is steepest at ±1", isclose(x[np.gradient(f(x)).argmin()], 1)
    yield "cuts each band into a thousand strips", len(np.diff(c["x"])) == 1000
    yield "The first gives the height of the curve at a point", isclose(norm.pdf(1), f(1))
    yield "the second the area to its left", isclose(norm.cdf(1), area(-12, 1))
    yield "The third goes back from an area to the point", isclose(norm.ppf(area(-12, 1)), 1)


def further(code):
    c, spiky = code("narrow"), code("spiky")["spiky"]
    yield "probability per unit of length, and it can exceed 1", c["peak"] > 1
    nearly = isclose(c["peak"] * c["width"], c["area"], rtol=1e-3)
    yield "Multiply a height by a small width, and you have very nearly the probability", nearly
    far = spiky.expect(lambda x: (x - spiky.mean()) ** 2 == 4 * spiky.variance())
    yield "a quarter of its probability is two standard deviations away", far == 0.25
    yield "A computer rounds both terms to 1", norm.cdf([9, 11]) == 1
    mirror = isclose(code("norm.cdf(-9)")["tail"], quad(norm.pdf, 9, 11, epsabs=0)[0], atol=0)
    yield "The mirror image of the interval has the same area", mirror


def density():
    area = isclose(quad(norm.pdf, -1, 2)[0], norm.cdf(2) - norm.cdf(-1))
    yield "the chance that $X$ lies in an interval is the area under $f$", area
