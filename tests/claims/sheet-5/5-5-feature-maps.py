from collections import Counter
from itertools import product
from math import comb

import numpy as np
from numpy import allclose, exp, isclose
from scipy.linalg import null_space
from scipy.spatial.distance import cdist
from scipy.special import factorial

from booktools.derivations import generic, index, one_of, rank
from probkernel import RBF, Polynomial


def terms(d, p):
    """How often each list of exponents turns up when we multiply out."""
    return Counter(tuple(map(pick.count, range(d))) for pick in product(range(d), repeat=p))


def quadratic(code, X=generic(6, 2)):
    F, K = np.array([code("def phi(x):")["phi"](x) for x in X]), (X @ X.T) ** 2
    x, y = X[:2]
    root = isclose(F[0, 1] ** 2, terms(2, 2)[1, 1] * x.prod() ** 2)
    yield "so each needs only its square root", root
    yield "The cross term appears twice when you multiply out", terms(2, 2)[1, 1] == 2
    yield "You kept only the squares. There is a cross term too", rank(K) == len(x) + 1
    G = F @ np.linalg.qr(F[:3])[0][:, ::-1]
    yield "reordering or rotating the features changes no inner product", allclose(G @ G.T, K)
    yield "But none is shorter", rank(K) == F.shape[1]
    merged = [allclose(*Polynomial(2, c).features([[1, 0], [-1, 0]])) for c in (0, 1)]
    yield "it merges the points $(1, 0)$ and $(-1, 0)$", merged[0]
    yield "The constant in the second remark cures that", not merged[1]
    yield "or you listed it twice", isclose(np.kron(x, x) @ np.kron(y, y), K[0, 1])
    maps = F, np.array([np.kron(x, x) for x in X])
    sizes = [G.shape[1] for G in maps if allclose(G @ G.T, K)]
    yield "The quadratic kernel has maps with three features and with four", sizes == [3, 4]
    yield "Those terms do make a feature map, but a wasteful one", rank(K) < sizes[1]


def rings(code):
    space = code("subfigures")["space"]
    inner, circle, outer = (z[0] + z[2] for z in (c.get_data_3d() for c in space.lines[:3]))
    yield "the flat plane on which $z_1 + z_3$ equals $r^2$", allclose(circle, 1)
    sides = max(inner) < 1 < min(outer)
    yield "The inner ring lands on one side of it, and the outer ring on the other", sides
    yield "we look almost along the $z_2$ axis", abs(abs(space.azim) - 90) + abs(space.elev) < 20


def remarks(d=index(4, 2), p=index(4, 2), X=generic(6, 2)):
    ways, lower = terms(d, p), {a for j in range(p + 1) for a in terms(d, j)}
    D = Polynomial(p).features(np.ones((1, d))).size
    yield "one feature for each monomial of degree $p$", len(ways) == D
    distinct = comb(d, p) == sum(max(a) == 1 for a in ways)
    yield "You allowed no repeated factor. Monomials such as $x_1^2$", distinct
    mixed = [(ways[a] > 1) == (np.count_nonzero(a) > 1) for a in ways]
    yield "A monomial that mixes coordinates turns up more than once", mixed
    yield "It lists $x_1 x_2 x_3$ six times, once for each order", terms(3, 3)[1, 1, 1] == 6
    yield "whole numbers from 0 up", np.min(list(ways)) == 0
    roots = allclose(Polynomial(p).features(np.ones((1, d))) ** 2, list(ways.values()))
    yield "each side takes the square root of the coefficient", roots
    yield "Each feature carries the square root of its coefficient", roots
    yield "That counts degree $p$ only", comb(d + p - 1, p) == len(ways) < len(lower)
    yield "That counts degree 3 only", comb(10 + 3 - 1, 3) == len(terms(10, 3))
    once = sorted(a[1:] for a in terms(d + 1, p)) == sorted(lower)
    yield "Each of those arises exactly once", once
    tilde = np.c_[np.full(6, 3), X]
    yield "the inner product grows by its square", allclose(tilde @ tilde.T, X @ X.T + 3**2)
    F = Polynomial(p, 2).features(X)
    linear = allclose(F[:, 1:3] / X, F[0, 1] / X[0, 0])
    yield r"The features now include multiples of $x_1, \dots, x_d$", linear


def gaussian(code, x=generic(), y=generic(), X=generic(2, 2)):
    j, k, phi = np.arange(60), RBF(1), code("def phi(x, J)")["phi"]
    root, g = np.sqrt(factorial(j)), lambda x: exp(-x * x / 2)
    yield r"That is a map for $\exp(xy)$", isclose((x**j / root) @ (y**j / root), exp(x * y))
    line = lambda x: g(x) * x**j / root
    fits = isclose(line(x) @ line(y), k(x, y))
    yield r"has one feature for each whole number $j \ge 0$", fits
    yield "keeps the 2 in its denominator", fits
    yield r"the features are $g(x)$ times $1,\ x,\ x^2/\sqrt{2!},\ x^3/\sqrt{3!}$", fits
    yield "Your series starts at degree 0", fits and not isclose(line(x)[1:] @ line(y)[1:], k(x, y))
    cubic = code("def phi(x, J)")["cubic"]
    yield "You gave all of $3!$ to one point", isclose(cubic / 6**0.5, g(1) / factorial(3))
    undamped = isclose(cubic * exp(0.5), 1 / root[3])
    yield "You left out the exponential that depends on $x$ alone", undamped
    yield "You left out the factorial from the series", isclose(cubic * 6**0.5, g(1))
    yield "a product of three exponentials", isclose(k(x, y), g(x) * g(y) * exp(x * y))
    yield "the series in step 4 converges absolutely", abs(line(x) * line(y)).sum() <= 1 + 1e-9
    yield "The code keeps the features up to degree $J$", len(phi(X[0], 2)) == len(terms(3, 2))
    error = [abs(phi(X[0], J) @ phi(X[1], J) - k(*X)) for J in (0, 14)]
    yield "Their inner product closes in on the kernel as $J$ grows", error[1] < error[0] / 100


def shorter_map(U=generic(5, 2), c=generic(5)):
    F, K, k = Polynomial(2).features(U), Polynomial(2).gram(U), RBF(1)
    dependent = [n > 3 for n in range(1, 6)] == [rank(F[:n]) < n for n in range(1, 6)]
    yield "with more points than features, the feature vectors are linearly dependent", dependent
    yield r"More than $D$ vectors in $\mathbb{R}^D$ are linearly dependent", dependent
    yield r"More than $D$ vectors in $\mathbb{R}^D$ are dependent", dependent
    yield "Take more points than a map has features", dependent
    length = isclose(c @ K @ c, np.linalg.norm(c @ F) ** 2)
    yield r"$c^\top K c$ is the squared length of the weighted sum", length
    null = null_space(F.T).T
    yield "the same combination is 0 for every map", allclose(null @ [np.kron(u, u) for u in U], 0)
    yield "Weights that make the sum vanish also make $Kc$ vanish", allclose(K @ null.T, 0)
    yield r"entry $i$ of $Kc$ is the inner product of that sum with", allclose(K @ c, F @ (c @ F))
    q = lambda U: cdist(U, U[1:], "sqeuclidean").prod(axis=1)
    yield "It is 0 at all the other points", q(U)[1:] == 0
    yield "$q(u_m)$ is positive because the points are distinct", q(U)[0] > 0 == q(U[[0, 0, 1]])[0]
    yield "On the right, $g$ is positive", k.gram(U, [[0, 0]]) > 0
    definite = np.linalg.eigvalsh(k.gram(U))[0] > 1e-9 and rank(k.gram(U[[0, 0, 1]])) < 3
    yield r"On distinct points, $c^\top K c$ is positive for all non-zero $c$", definite
    yield "and so has full rank", rank(k.gram(U)) == len(U)
    ranks = rank(K) == 3 < rank(k.gram(U))
    yield "that kernel stops at rank 3, while the RBF kernel keeps going", ranks


def truncated(code, J=one_of(1, 2, 3, 4)):
    (x, bell), (_, cut) = (line.get_data() for line in code("cut =")["ax"].lines)
    yield "is a bell centred at 2", abs(x[bell.argmax()] - 2) < 0.05
    lower = max(cut) < max(bell) and abs(x[cut.argmax()]) < x[bell.argmax()]
    yield "The truncated kernel is a lower bump nearer the origin", lower
    error = lambda J, x, y: abs(RBF(1).gram(x, y) - RBF(1).truncated(J).gram(x, y))
    worst = [error(n, x, [2]).max() for n in (J, J + 1, 30)]
    yield "grows into the bell as the degree J rises", np.diff(worst) < 0
    yield "the factorial outgrows the power, so the error tends to 0", worst[-1] < 1e-8
    yield "The fit is best near the origin", abs(x[abs(bell - cut).argmin()]) < 0.1
    order = np.log2(error(J, [0.02], [1]) / error(J, [0.01], [1]))
    yield "The first degree left out is $m = J + 1$", order.round() == J + 1
    yield "A binomial coefficient is at least 1", min(comb(J + i, i) for i in range(5)) == 1
    within = [error(5, [r], [r]).item() < 1 / 720 for r in (0.5, 1, 2)]
    yield "For points of length at most 1, degree 5", within == [True, True, False]
