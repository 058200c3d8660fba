from functools import reduce
from itertools import combinations, pairwise, permutations, product
from math import comb, factorial

import numpy as np
from numpy.linalg import lstsq
from scipy.linalg import null_space

from booktools.derivations import (
    array,
    extends,
    feature_map,
    generic,
    index,
    number,
    one_of,
)
from probkernel import RBF, Linear, Polynomial, check_psd

GRID, CORNERS = np.arange(-3, 4) / 4, np.array([[1, 1], [-1, -1], [1, -1], [-1, 1]])
KERNELS = (lambda x, y: 1 + x * y, lambda x, y: np.cos(x - y))
FUNCTIONS = one_of(*KERNELS, lambda x, y: (x - y) ** 2 + 1 / 8)  # the last is no kernel
POWERS = one_of(-1, 1, 1.5, 2)


def is_psd(K):
    return not check_psd(K).refuted


def seeds(code, x=index(3, -3), f=one_of(lambda x: 1 - 3 * x, lambda x: 4 + x)):
    w, varphi = np.polyfit(GRID, f(GRID), 2)[::-1], lambda x: x ** np.arange(3)
    words = {"positive at exactly the three seeds": (f(x) > 0) == (abs(x) <= 1)}
    y = np.where(code["sprouts"], 1, -1)
    return locals() | {"words": words | {"Label those": y[3], "the others": y[0]}}


def interpolation(x_=array(3), y=array(3), x=number(), i=index(3), n=3):
    F, varphi = np.vander(x_, increasing=True), lambda x: np.vander([x], n, increasing=True)[0]
    w = lstsq(F, y)[0] + null_space(F).sum(axis=1)
    f, words = np.poly1d(w[::-1]), {"be distinct numbers": len(set(x_)) == n}
    words |= {"degree less than $n$": f.order < n, "distinct roots": len(x_)}
    return locals() | {r"(1, x, \dots, x^{n-1})": x ** np.arange(n)}


def row(exponents, p):
    return "".join("*" * a + "|" for a in exponents) + "*" * (p - sum(exponents))


def counting(code, d=index(5), p=index(4), n=7, x=generic(5)):
    """Each new variable turns the counts for each degree into their running totals."""
    counts = reduce(lambda counts, _: counts.cumsum(), range(d), np.eye(p + 1)[0])
    D, stars = counts.sum(), row([0] * d, p)
    words = {"Of these,": counts[p], "becomes": row([2, 0, 1, 0, 0][:d], p) == "**||*|*"}
    words["what one image needs"] = [p, D] in [line[:2] for line in code["table"]] and d == 28 * 28
    words["the number of monomials of degree at most $p$"] = comb(len(stars), d) == D
    words |= {"ways to choose": D, "which leaves": len(stars) - 1, "have degree exactly": p}
    words |= {"Every row of": stars.count("*"), "stars and": stars.count("|"), "set up and": D**3}
    words |= {"grows like": d**p / factorial(p), "equations take about": n * D * D, "build all": D}
    words["the monomial"], mentioned = x[0] ** 2 * x[2], [x[0] * x[1], x[0] ** 2 * x[4], 784**0.5]
    return locals()


def test_stars_and_bars():
    for d, p in product(range(1, 4), range(4)):
        monomials = [a for a in product(range(p + 1), repeat=d) if sum(a) <= p]
        rows = {"".join(order) for order in permutations("*" * p + "|" * d)}
        assert sorted(row(a, p) for a in monomials) == sorted(rows)
        assert all(row(a, p).endswith("|") == (sum(a) == p) for a in monomials)


def quadratic(x_=generic(4), c=array(4), beta=array(4), xyz=array(3), i=index(4), j=index(4), n=4):
    """Four points and three features leave non-zero coefficients for the zero function."""
    k, (x, y, z) = Polynomial(2, c=1), xyz
    varphi, F, K = feature_map(k), k.features(x_), k.gram(x_)
    alpha = null_space(F.T)[:, 0] if c[0] == 0 else c
    w, f, g = alpha @ F, lambda z: alpha @ F @ varphi(z), lambda z: beta @ F @ varphi(z)
    weights = {f: w, g: beta @ F}
    inner = lambda *pair: np.dot(*(weights[u] if callable(u) else u for u in pair))
    words = {"this is 0": w @ w < 1e-12, "$f$ is 0 everywhere": abs(f(z)) < 1e-9}
    words |= {"must define $\\langle f, g \\rangle$ as": inner(f, g), "$K$ has": K.size}
    words |= {"their inner product is": k(x, y), "that belongs to $z$ is": f(z)}
    mentioned = [Polynomial(4, c=1)(x, y), w @ varphi(x), varphi(x) @ varphi(y)]
    return locals()


def factorised(function=FUNCTIONS, x=one_of(*GRID), y=one_of(*GRID)):
    """The features are those of the PSD matrix nearest to K."""
    lam, U = np.linalg.eigh(K := function(GRID[:, None], GRID))
    varphi = dict(zip(GRID, U * np.sqrt(lam.clip(0)), strict=True)).get
    return locals() | {"k": function, "words": {"A function $k$ is a kernel": is_psd(K)}}


def common(x=array(3), y=array(3), c=number(0.1, 2), p=index(3), sigma=number(0.5, 2), h=np.sin):
    d, k, varphi = len(x), RBF(sigma), feature_map(Linear())
    plain, shifted = Polynomial(p), Polynomial(p, c=c)
    words = {"It is": k(x, y), "falls to about": k(0, sigma), "and is about": k(0, 3 * sigma)}
    words["is a rescaled exponential"] = np.isclose(k(x, y), np.exp(x @ y - (x @ x + y @ y) / 2))
    words["every other bandwidth"] = np.isclose(RBF(1)(h(x), h(y)), k(x, y))
    words |= {"homogeneous one,": plain(x, y), "one more coordinate,": c**0.5, "costs about": d}
    words["The larger $c$ is, the more"] = Polynomial(p, c=2 * c)(0, 0) > shifted(0, 0)
    words |= {"of degree exactly": np.log2(plain(2, 1)), "For example,": Polynomial(1, c=c)(x, y)}
    mentioned = [x @ y, shifted(x, y), plain.features([x]).size, shifted.features([x]).size]
    return locals() | {"x_i": y}


def rules(k=FUNCTIONS, k_2=FUNCTIONS, a=number(), b=number(), p=POWERS, c=array(7), varphi=np.sin):
    K, L, H = k(GRID[:, None], GRID), k_2(GRID[:, None], GRID), np.sin(3 * GRID)
    (x, y), a_l, mentioned = np.tanh(c[:2]), min(a, b), [max(a, 0) ** 0.5]
    built = {"$a k_1$": a * K, "$k_1 + k_2$": K + L, "$k_1 k_2$": K * L, "$k_1^p$": K**p}
    built |= {r"$\sum_l a_l k_l$": a * K + b * L, "A change of input": k(H[:, None], H)}
    built |= {"A rescaling": np.outer(H, H) * K, "The exponential:": np.exp(K)}
    built |= dict.fromkeys(["$k$ be a kernel", "kernel has"], K)
    words = {phrase: is_psd(matrix) for phrase, matrix in built.items()}
    words |= {"be kernels on": is_psd(K) and is_psd(L), "$p$ is whole": p % 1 == 0}
    words["The first term is the constant"] = varphi(x) * varphi(y) == k(x, y) ** 0
    words |= {"To prove that it is not": not is_psd(K)}
    return locals()


def spectrum(rng):
    s, t = ("".join(rng.choice(list("abn"), 9)) for _ in range(2))
    U = {a + b for a, b in product("abn", repeat=2)}
    varphi = lambda u, word: sum(word.startswith(u, i) for i in range(len(word)))
    k = lambda s, t: sum(p == q for p in pairwise(s) for q in pairwise(t))
    return locals()


def subset_products(x):
    return reduce(np.kron, [[1, coordinate] for coordinate in x[::-1]])


def corners(code, x=one_of(*CORNERS), y=array(2), w=array(4)):
    varphi, k = subset_products, lambda x, y: subset_products(x) @ subset_products(y)
    f = lambda *x: w[:3] @ np.hstack([1, *x])
    right = [f(corner) * corner.prod() > 0 for corner in CORNERS]
    words = dict.fromkeys(["evaluate it", "The kernel's value"], k(x, y) == code["value"])
    words |= {"Prove that no model": not all(right), "left out the feature": varphi(x)[3]}
    words["both points whose coordinates agree"] = all(right[:2])
    words["both points whose coordinates differ"] = all(right[2:])
    words["an exact fit"] = np.array_equal(code["F"] @ w, CORNERS.prod(axis=1))
    words |= {"the kernel is": k(x, y), "its value is": code["value"], "The label is": x.prod()}
    words |= {"have the label": CORNERS[0].prod(), "agree, and": CORNERS[2].prod()}
    words["also has the features $x_1^2$ and $x_2^2$"] = Polynomial(2, c=1).features([x]).size == 6
    mentioned = [w @ varphi(x), varphi(x) @ varphi(y), *x**2]
    return locals() | {r"(\pm 1, \pm 1)": np.sign(x)}


def sizes(code, n=one_of(10, 176_850, 176_851, 176_852), x=generic(2), r=one_of(0, 1, 2)):
    x, y, D = np.tanh(x) / 2, np.tanh(x) / 2 - r * np.array([0.6, 0.8]), code["D"]
    k, varphi, cubic = RBF(1), feature_map(RBF(1).truncated(25)), Polynomial(3, c=1)
    words = {"which take": code["features_gb"], "against": code["gram_gb"], "From": D}
    words |= {"The features take": 8 * n * D, "the Gram matrix takes": 8 * n * n}
    words |= {"The sizes are equal": n * n == n * D, "the Gram matrix is smaller": n * n < n * D}
    words |= {"The distance is about": code["apart"], "two points at distance": r == 1}
    words |= dict.fromkeys(["always less than", "the distance approaches"], code["limit"])
    words |= {"Gram matrix has": n * n, "has its own": D, "positive and tends to": k(0, 100)}
    words |= dict.fromkeys(["points at", "feature takes", "entry takes"], x.itemsize)
    words |= dict.fromkeys(["of degree exactly", "of degree at most"], cubic.degree)
    return locals() | {"mentioned": [n * D, x.prod(), n * n, cubic(x, y)]}


def subsets(x=array(3), y=array(3), X=generic(9, 3), i=index(3), d=3):
    k, h = lambda x, y: subset_products(x[:d]) @ subset_products(y[:d]), lambda x: x[i - 1]
    S = {S for size in range(d + 1) for S in combinations(range(1, d + 1), size)}
    words = {"leaves one factor": len(S) == 2, "compare exercise 1": len(S) == 4}
    words["(a) is a kernel"] = is_psd(np.prod(1 + X[:, None] * X, axis=2))
    words["(b) is not"] = not is_psd(np.sum((X[:, None] - X) ** 2, axis=2))
    words["Each factor $1 + x_i y_i$ is positive"] = None  # a decoy
    words |= dict.fromkeys(["product rule, used", "use the product rule"], len(x[1:d]))
    words |= {"That makes": len(S), "price of about": 2 * d, "either 1 or": h(x) * h(y)}
    return locals() | {"mentioned": [1 + h(x) * h(y), 1 + x * y, 1 + x @ y]}


@extends(subsets)
def distance(code, c=array(2)):
    k, K = lambda x, y: np.sum((x - y) ** 2), code["K"]
    words = {"$k$ is not a kernel": not is_psd(K), "the weights need both signs": c.prod() < 0}
    return locals() | {"words": words | {"Gram matrix has": K[0, 0], "diagonal and": K[0, 1]}}
