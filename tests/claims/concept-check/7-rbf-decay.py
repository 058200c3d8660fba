import numpy as np
from numpy import allclose, isclose
from numpy.linalg import norm

from booktools.derivations import generic
from probkernel import RBF, KernelRidge, Linear


def proof(X=generic(4, 2), y=generic(4), way=generic(2)):
    model, R = KernelRidge(RBF(1), 0.1).fit(X, y), norm(X, axis=1).max()
    x = np.outer(R + np.r_[0.1, 1, 3, 20], way / norm(way))
    f, bumps, gap = model.predict(x), RBF(1).gram(x, X), norm(x, axis=1) - R
    centred = allclose(f, bumps @ model.alpha_)
    yield "a fixed, finite sum of bumps centred on the training points", centred
    yield "Only the kernel values depend on $x$", centred
    yield "squaring keeps their order", gap**2 <= norm(x[:, None] - X, axis=2).T ** 2
    yield "Since $k$ is positive", bumps > 0
    yield "the bound tends to 0", norm(model.alpha_, 1) * np.exp(-(gap[-1] ** 2) / 2) < 1e-50
    yield "whichever direction $x$ takes", abs(f[-1]) < 1e-50
    signs = KernelRidge(RBF(1), 0.1).fit([0, 1], [1, -1]).alpha_
    yield "The coefficients may have either sign", signs.min() < 0 < signs.max()
    endless = RBF(1).gram([10, 100], np.arange(200)).sum(axis=1)
    yield "their sum would not", endless > 1


def warm_up(code):
    c = code("def f(z)")
    x, y, f = c["x"], c["y"], c["f"]
    yield "targets climb steadily, and the fit follows them", allclose(f(x), 10 + x, atol=1)
    yield "one step past the data it has dropped to", isclose(f(max(x) + 1), 6.05, atol=0.01)
    yield "two steps later to", isclose(f(max(x) + 1 + 2), 0.11, atol=0.01)
    yield "The curve passes close to the points", allclose(f(x), y, atol=1)
    yield "falls to zero on both sides", abs(f([-5, 8])) < 0.01
    wide = KernelRidge(RBF(10), 0.1).fit(x, y).predict([5, 500])
    yield "delays the fall and cannot prevent it", wide[0] > f(5) and abs(wide[1]) < 1e-9
    c = code("bumps =")
    summed = c["bumps"].shape[1] == 3 and allclose(c["bumps"].sum(axis=1), f(c["grid"]))
    yield "The fitted curve is the sum of the three dashed bumps", summed


def intercept(code):
    c = code("centred =")
    x, y, k, b = c["x"], c["y"], c["k"], c["b"]
    yield "the fit now returns to that level", isclose(c["far"][-1], b)
    mean_only = c["centred"].predict([10])[0] + y.mean()
    yield "Neither continues the upward trend", max(c["far"][-1], mean_only) < y[-1]
    system = c["system"].copy()
    system[:3, :3] += Linear().gram(x)
    *alpha, b = np.linalg.solve(system, [*y, 0])
    trend = (k + Linear()).gram([10, 20], x) @ alpha + b
    yield "keep the intercept and add a linear kernel", trend[1] > trend[0] + 5
    y = np.array([1, 5, 2])
    *alpha, b = np.linalg.solve(c["system"], [*y, 0])
    errors = y - k.gram(x) @ alpha - b
    free = KernelRidge(k, 0.1).fit(x, y - b).alpha_
    yield "leave it out of the penalty", allclose(free, alpha) and isclose(errors.sum(), 0)
    slope = norm(errors - 1) ** 2 - norm(errors + 1) ** 2
    yield "is zero when the errors add up to zero", allclose([slope, errors.sum()], 0)
