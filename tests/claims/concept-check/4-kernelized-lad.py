import numpy as np
from numpy import allclose, isclose
from numpy.linalg import eigvalsh, norm, pinv

from booktools.derivations import generic, is_psd
from probkernel import KernelLAD, Polynomial

k = Polynomial(2, c=1)


def representer(X=generic(3, 2), y=generic(3), w=generic(6), s=generic(3)):
    F, K, alpha = k.features(X), k.gram(X), KernelLAD(k, 0.5).fit(X, y).alpha_
    J = lambda w, lam=0.5: norm(F @ w - y, 1) + lam * w @ w
    u, best, r = pinv(F) @ F @ w, alpha @ F, y - F @ w
    yield "the loss, adds the absolute errors", isclose(J(w, 0), abs(r).sum())
    yield "with $u$ in $S$ and $v$ orthogonal to $S$", allclose(F @ (w - u), 0)
    yield "by Pythagoras the penalty can", isclose(J(w) - J(u), 0.5 * norm(w - u) ** 2)
    yield "So every minimiser lies in $S$", J(best + w - u) > J(best)
    yield "since its part $u$ beats it", J(u) < J(w)
    yield "dropping a non-zero $v$ makes $J$ strictly smaller", J(u) < J(w)
    yield "has one factor $K$, not two", isclose(norm(s @ F) ** 2, s @ K @ s)
    exact = pinv(F) @ y
    yield "adding any such $v$ gives another", isclose(J(exact + w - u, 0), 0)
    yield "may predict differently at new points", norm(k.features(X + 1) @ (w - u)) > 1e-6
    holds = lambda s: np.all(abs(r) >= s * r)
    yield r"any numbers $s_i$ with $|s_i| \le 1$", holds(np.sign(s)) and not holds(1.1 * np.sign(r))
    s = s.clip(-1, 1)
    yield "it is a floor under every value of $J$", s @ y - s @ K @ s / 2 <= J(best) + 1e-9


def example(code):
    c, solved = code("def J"), code("headroom")
    K, y, alpha, J = c["K"], c["y"], c["alpha"], c["J"]
    r, t, least = y - K @ alpha, solved["best"].x[4:], solved["best"].fun
    yield "The last row holds values that minimise it", isclose(J(alpha), least, atol=1e-3)
    yield "That is the loss alone", isclose(c["loss"], norm(r, 1))
    yield "each ceiling rests on the absolute value of its error", allclose(t, abs(r), atol=0.01)
    yield "the coefficients need not be unique", isclose(J(alpha + np.r_[-1, 3, -3, 1]), J(alpha))
    both = [k.gram([0.5, 3, 7], c["x"]) @ a for a in (alpha, alpha + np.r_[-1, 3, -3, 1])]
    yield "makes the same prediction at every point", allclose(*both)
    yield "because $K$ is positive semidefinite", is_psd(K) and eigvalsh(K)[0] < 1e-9
    s = code("print(s @ y")["s"]
    yield "The first is then an equality too", isclose(norm(r, 1), s @ r)
    yield "the only non-zero error is $r_3 = -2$", allclose(r, [0, 0, -2, 0])
    yield "$s_3$ is its sign", s[2] == np.sign(r[2])


def outlier(code):
    c = code("outlier")
    x, y = c["x"], c["y"]
    ridge, lad = (line.get_ydata() - np.sin(c["grid"]) for line in c["ax"].lines[:2])
    yield "one outlier far above them", sum(~isclose(y, np.sin(x))) == sum(y > 3) == 1
    yield "The ridge fit bulges towards the outlier", ridge.max() > 1
    yield "the LAD fit stays on the wave", abs(lad) < 0.1
    pull = lambda model: np.ptp([model.fit(x, y + h * (y > 3)).predict(x) for h in (0, 9)], axis=0)
    yield "An absolute error pulls with the same force", pull(KernelLAD(c["RBF"](1), 0.2)) < 0.01
    harder = pull(c["KernelRidge"](c["RBF"](1), 0.2)).max() > 1
    yield "A squared error pulls on the fit harder the larger it gets", harder
