from itertools import product
from math import comb

import numpy as np
from numpy import allclose, isclose, sign
from scipy.spatial.distance import cdist

from booktools.derivations import generic, index, is_psd, rank, separable
from probkernel import RBF, Linear, Polynomial

T = np.linspace(-1, 1, 9)


def feature_maps(code):
    x, y, F = (code("of 7 right")[name] for name in "xyF")
    yield "Only the middle three sprout", np.array_equal(x[y > 0], x[2:5])
    changes = [np.count_nonzero(np.diff(a + b * x > 0)) for a, b in product(T, T)]
    yield "a line changes sign at most once", max(changes) == 1
    yield "our labels change twice", np.count_nonzero(np.diff(y)) == 2
    yield "No choice of weights will do", not separable(F[:, :2], y)
    yield "a horizontal line separates the two classes", separable(F[:, ::2], y)
    yield r"as the rows of an $n \times D$ matrix", allclose(F, [[1, u, u * u] for u in x])
    yield "The inputs must be distinct", rank(np.vander([0, 1, 1])) < rank(np.vander(x[:3])) == 3


def cost(code):
    x, y, w, t = (code("noise =")[name] for name in "xywt")
    yield "fits a polynomial to ten noisy points", len(x) == 10
    through = len(w) == 10 and allclose(np.polyval(w, x), y)
    yield "At degree 9 it passes through every point", through
    far = abs(np.polyval(w, t) - np.sin(3 * t)) > 1
    yield "swings far from the wave near the ends", far.any() and min(abs(t[far])) > 0.75
    rows = ["".join(row) for row in product("*|", repeat=5) if row.count("*") == 3]
    full = [row for row in rows if row.rpartition("|")[0].count("*") == 3]
    degrees = [sum(powers) for powers in product(range(4), repeat=2) if sum(powers) <= 3]
    yield "The degree is exactly $p$ when there is no spare star", len(full) == degrees.count(3)
    yield "add spare stars until the row has $p$ stars", len(rows) == len(degrees)
    yield "Then the row ends in a bar", [row[-1] == "|" for row in full]


def kernels(X=generic(6, 2), alpha=generic(6)):
    x, k = X[:, 0], Polynomial(2, c=1)
    F, K, plain = k.features(x), k.gram(x), np.vander(x, 3, increasing=True)
    yield "Rescale the middle feature of our seeds", isclose(F, plain).all(0) == [1, 0, 1]
    same = not allclose(F, plain) and rank(np.c_[F, plain]) == rank(F)
    yield "changes the weights that we need, but not the functions that we can fit", same
    s = 1 + X[0] @ X[1]
    yield "and two squarings", isclose((s**2) ** 2, Polynomial(4, c=1)(*X[:2]))
    semi = is_psd(X @ X.T) and rank(X @ X.T) < 6
    yield "Tables of inner products are always positive semidefinite", semi
    yield "and every Gram matrix is PSD", is_psd(K) and rank(K) < 6
    lam, U = np.linalg.eigh(K)
    R = U * np.sqrt(lam.clip(0))
    yield "read the features off the rows", allclose(R @ R.T, K) and not allclose(R.T @ R, K)
    yield "may have several sets of coefficients", allclose((alpha + U[:, 0]) @ K, alpha @ K)
    c = np.array(list(product([-1, 0, 1], repeat=2)))
    forced = [not (c @ M)[(c @ M * c).sum(1) == 0].any() for M in (np.ones((2, 2)), 1 - np.eye(2))]
    yield r"For a PSD matrix, this forces $K\alpha = 0$", forced == [True, False]
    G = F @ np.linalg.qr(np.c_[X, alpha][:3])[0][:, ::-1]
    yield "reorder or rotate the features, and you have another", allclose(G @ G.T, K)
    yield "agree on inner products, and so on distances", allclose(cdist(F, F), cdist(G, G))


def common_kernels(X=generic(12, 2), p=index(3, 2), sigma=index(3, 2)):
    yield r"The linear kernel has $\varphi(x) = x$", allclose(Linear().gram(X), X @ X.T)
    yield r"| linear | $x^\top y$ | $d$ |", rank(X @ X.T) == 2
    yield r"| $(x^\top y)^p$ | $\binom{d + p - 1}{p}$", rank((X @ X.T) ** p) == comb(2 + p - 1, p)
    yield r"$(x^\top y + c)^p$ | $\binom{d + p}{p}$", rank((X @ X.T + 2) ** p) == comb(2 + p, p)
    yield "RBF | see below | infinitely many", rank(RBF(1).gram(np.arange(50))) == 50
    whole = is_psd((np.outer(T, T) + 1) ** p) and not is_psd((np.outer(T, T) + 1) ** (p - 0.5))
    yield r"The polynomial kernels take a whole number $p \ge 1$", whole
    yield "each times a positive constant", Polynomial(p).features([[1, 1]]) > 0
    small, large = (Polynomial(p, c).features([2])[0] for c in (1, 4))
    degrees = np.log2(small / Polynomial(p, 1).features([1])[0])
    yield "this brings in all the lower degrees", allclose(degrees, range(p + 1))
    yield "The larger $c$ is, the more they count", (large / small)[:-1] > large[-1] / small[-1]
    yield "they are unbounded far from the data", abs(Polynomial(p, 1)(X[0], 1e9 * X[0])) > 1e9
    k, y = RBF(sigma), sign(X[:, 0])
    yield "It depends only on the distance", isclose(k(*X[:2]), k(0, np.linalg.norm(X[0] - X[1])))
    yield "With narrow bumps they can fit any labels", allclose(RBF(1e-3).gram(X) @ y, y)
    yield "they fade to 0 far from the data", allclose(k.gram(X + 50, X) @ y, 0)


def shapes(code):
    (x, line), (_, parabola), (_, bump) = (c.get_data() for c in code("k(1, x)")["ax"].lines[1:])
    yield "that function for the data point 1", allclose(bump, RBF(0.5).gram([1], x))
    yield "The linear kernel gives a line", allclose(np.diff(line, 2), 0)
    yield "the quadratic kernel a parabola", allclose(parabola, Polynomial(2, 1).gram([1], x))
    yield "the RBF kernel a bump centred at 1", abs(x[bump.argmax()] - 1) < 0.02


def new_kernels(F=generic(6, 2), G=generic(6, 3), g=generic(6), a=index(3, 2)):
    K, L, gram = F @ F.T, G @ G.T, lambda F: F @ F.T
    products = lambda F, G: np.array(list(map(np.kron, F, G, strict=True)))
    yield r"with $a \ge 0$ | times $\sqrt{a}$", allclose(gram(a**0.5 * F), a * K)
    yield "$k_1 + k_2$ | both lists, joined", allclose(gram(np.c_[F, G]), K + L)
    joined = allclose(gram(np.c_[a**0.5 * F, G]), a * K + L) and not is_psd(a * K - L)
    yield r"with all $a_l \ge 0$ | scaled, then joined", joined
    yield "all products of one from each list", allclose(gram(products(F, G)), K * L)
    yield "all products of $p$ features", allclose(gram(products(F, products(F, F))), K**3)
    yield "a difference of kernels need not be one", not is_psd(K - L)
    yield "for any real function $g$", is_psd(np.outer(g, g) * K)
    rescaled = allclose(gram(np.c_[g] * F), np.outer(g, g) * K)
    yield r"(2) has the feature map $g(x)\,\varphi(x)$", rescaled
    lowest = [np.linalg.eigvalsh((1 + K / n) ** n)[0] for n in (1, 5, 50)]
    limit = min(*lowest, np.linalg.eigvalsh(np.exp(K))[0]) > -1e-8
    yield "None of those is negative, so neither is their limit", limit
    parts = allclose(Polynomial(1, a).gram(F), Linear().gram(F) + a)
    yield "is the sum of the linear kernel and $c$ times the constant 1", parts
    squared = allclose(K.diagonal(), (F**2).sum(1))
    yield "$k(x, x)$ is a squared norm, so it cannot be negative", squared


def words(code):
    k, phi = code("Spectrum")["k"], code("Spectrum")["phi"]
    yield "pair $u$ of neighbouring letters, in order", set(phi("abc")) == {"ab", "bc"}
    yield "count how often $u$ occurs in the word $s$", phi("banana")["an"] == "banana".count("an")
    listed = {*phi("banana"), *phi("ananas")} == {"ba", "an", "na", "as"}
    yield "Every other feature is 0 for both", listed
    yield "in row `i` and column `j`", allclose(k.gram(["an"], ["ba", "anan"]), [[0, 2]])


def same_sign(code, w=generic(3), x=generic(2), y=generic(2)):
    F, phi = code("corners =")["F"][:, :3], code("corners =")["phi"]
    cancel = allclose(F[::2] + F[1::2], [2, 0, 0])
    yield "At opposite corners the terms in $x_1$ and $x_2$ cancel", cancel
    first, second = (F[sign(F.prod(1)) == label].sum(0) for label in (1, -1))
    yield "But they are the same number", isclose(first @ w, second @ w)
    right = code("corners =")["F"] @ code("corners =")["w"]
    yield "the first sum positive and the second negative", right[:2].sum() > 0 > right[2:].sum()
    yield "You left out the constant feature", isclose(phi(x)[1:] @ phi(y)[1:], phi(x) @ phi(y) - 1)
    yield "as a product of two factors", isclose(phi(x) @ phi(y), np.prod(1 + x * y))


def features_or_gram(code):
    c = code("features_gb")
    every_degree = c["D"] == sum(comb(99 + j, j) for j in range(4))
    yield "The constant brings in the lower degrees too", every_degree
    yield "That is the size of the features", isclose(c["features_gb"] * 1e9, 8 * c["n"] * c["D"])
    u, v, far = RBF(1).truncated(60).features([-3, -2, 3])
    yield "That is the squared distance. k(x, y)", isclose(c["apart"] ** 2, (u - v) @ (u - v))
    yield "That is their inner product", isclose(c["k"](c["x"], c["y"]), u @ v)
    opposite = isclose(c["limit"] ** 2, np.linalg.norm(u + u))
    yield "It would also be the distance of opposite vectors", opposite
    yield "this kernel is never negative", RBF(1).gram(5 * T) >= 0
    yield "every feature vector has norm 1", isclose(np.linalg.norm([u, v, far], axis=1), 1)
    yield "and never reaches it", np.linalg.norm(u - far) < 2**0.5
    yield "far-off points get nearly orthogonal features", abs(u @ far) < 1e-6


def kernel_or_not():
    X = np.array(list(product([-2, 0, 1], repeat=3)))
    factors = 1 + X[:, None] * X
    K, L, F = factors.prod(axis=2), cdist(X, X, "sqeuclidean"), np.c_[np.ones(27), X]
    yield "It can take negative values, but so can the linear kernel", K.min() < 0 > (X @ X.T).min()
    yield "symmetric and never negative, but that is not enough", L.min() >= 0 and not is_psd(L)
    yield "A factor can be negative", factors.min() < 0
    yield "positive entries would not make a matrix PSD", not is_psd(L + 1)
    yield r"That is a map for $1 + x^\top y$", allclose(F @ F.T, Polynomial(1, 1).gram(X))
    F = np.c_[F, X * np.roll(X, 1, axis=1)]
    triple = allclose(K - F @ F.T, (factors - 1).prod(2))
    yield "One term takes $x_i y_i$ from all three factors", triple
    yield "No entry of $K$ is negative", L >= 0
    G = np.array([X[:, list(S)].prod(axis=1) for S in product([False, True], repeat=3)])
    yield "each subset gives one feature, the product of the $x_i$", allclose(G.T @ G, K)
    yield "The empty subset gives the constant 1", isclose(K - G[1:].T @ G[1:], 1)
