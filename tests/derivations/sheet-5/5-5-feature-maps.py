from collections import Counter
from functools import cache
from itertools import product
from math import factorial

import numpy as np
from scipy.linalg import null_space
from scipy.spatial.distance import cdist

from booktools.derivations import Drawn, array, extends, feature_map, generic, index, number, one_of
from probkernel import RBF, Polynomial

SHORT = Drawn(lambda draw: draw.array((2,)) / 5)  # so that degrees above 12 are below rounding
rbf = cache(lambda *x: RBF(1).truncated(12).features([x])[0])
g = lambda x: RBF(1)(x, 0 * x)


class MultiIndex(tuple):
    among = None  # the set through which a sum over it runs


@cache
def terms(d, p):
    """Multiplies out p brackets of d terms, and counts each monomial, in the package's order."""
    return Counter(tuple(map(pick.count, range(d))) for pick in product(range(d), repeat=p))


def question(x=SHORT, y=SHORT, c=one_of(-1, 0, 0.5, 2), p=one_of(1, 3)):
    words = {r"one for $(x^\top y + c)^p$": c**p >= 0}  # k(0, 0) is a squared length
    return {"k": RBF(1), "varphi": lambda x: rbf(*x), "words": words}


def quadratic(x=array(2), y=array(2)):
    k, varphi = Polynomial(2), feature_map(Polynomial(2))
    z, r, cross = varphi(x), np.linalg.norm(x), terms(2, 2)[1, 1]
    words = {"three features are enough": len(z) == 3, "needs the factor": np.sqrt(cross)}
    words |= {"The cross term has a factor": cross, "are the same feature": x.prod()}
    return locals()


def homogeneous(rng, X=array(2, 10), d=one_of(3, 4), p=one_of(1, 2, 3), c=one_of(0, 1, 2), a=None):
    d, p = (d, p) if a is None else (len(a), int(sum(a)))
    (x, y), names, D = X[:, :d], list(terms(d, p)), len(terms(d, p))
    a = MultiIndex(names[rng.integers(D)] if a is None else map(int, a))
    a.among = {*names, *terms(d, p - 1)}
    varphi = lambda a, x: Polynomial(p).features([x])[0, names.index(a)]
    words = {"has a feature map with": D, "That leaves": terms(d, p)[a]}
    words["the lower degrees, which appear"] = Polynomial(p, c).features([x]).size > D
    row, ordered = "|".join("★" * stars for stars in a), terms(d, p).total()
    words |= {"stars and": row.count("|"), "places hold stars": len(row), "things out of": len(row)}
    words |= {"a row of": row.count("★"), "terms, so it is": ordered, "in any of": factorial(p)}
    words |= {"has been counted": factorial(p) / terms(d, p)[a], "separately": x[:2].prod()}
    mentioned = [x[0] ** 2, x[0] ** 2 * x[1], Polynomial(3)(x, y), x[:3].prod(), x[-1] * y[-1]]
    return locals() | {"i": d, r"(a_1, \dots, a_d)": a}


def inhomogeneous(X=array(2, 10), d=index(4), p=index(4), c=number(0.5, 2)):
    x, y = X[:, :d]
    x_tilde, y_tilde = Polynomial(1, c).features([x, y])
    monomials = {a for degree in range(p + 1) for a in terms(d, degree)}
    D, size = len(monomials), Polynomial(p, c).features([x]).size
    words = {"has a feature map with": size, "homogeneous kernel in": len(x_tilde)}
    words |= {"the extra coordinate": x_tilde[0], "filled up with factors": x_tilde[0]}
    words |= {"inner product grows by": x_tilde @ y_tilde - x @ y}
    words["one for each monomial of degree at most $p$"] = size == D
    words["is a monomial of degree at most $p$"] = {a[:-1] for a in terms(d + 1, p)} == monomials
    mentioned = [Polynomial(3, c=1)(x, y)]
    return locals()


def negative_constant(x=array(3), d=3, p=index(4), sign=one_of(-1, -1, 0, 1)):
    c, k = sign * (x @ x), lambda x, y: (x @ y + c) ** p
    K = [[k(u, v) for u in (x, 0 * x)] for v in (x, 0 * x)]
    words = {"a negative $c$": c < 0, "a point $x$ of squared length $-c$": c < 0 and x @ x == -c}
    words["there is no feature map at all"] = np.linalg.eigvalsh(K)[0] < 0
    return locals()


@cache
def places(d):
    """Where each multi-index stands among the package's RBF features."""
    found = (a for a in product(range(13), repeat=d) if sum(a) <= 12)
    return {a: i for i, a in enumerate(sorted(found, key=lambda a: (-sum(a), a), reverse=True))}


def rbf_feature(a, x):
    return rbf(*x)[places(len(x))[a if isinstance(a, tuple) else (a,)]]


def gaussian(
    rng, code, x=SHORT, y=SHORT, d=one_of(1, 2), j=one_of(0, 1, 3, 4), u=number(), v=number()
):
    x = np.ravel(x)[:d]
    y, d, k, varphi = y[: len(x)], len(x), RBF(1), rbf_feature
    a = MultiIndex(rng.integers(4, size=d).tolist())
    a.among, b = set(places(d)), a[-1]
    words = {"Start on the real line": len(x) == 1, "both of its sides are": (x @ y) ** j}
    words["The feature that contains $x^3$"] = np.isclose(rbf(*x)[3], code["cubic"])
    words["by step 4"] = np.isclose(k(x, y), rbf(*x) @ rbf(*x))
    words[r"apply the same map to $x/\sigma$"] = np.isclose(RBF(2)(x, y), k(x / 2, y / 2))
    mentioned = [list(map(k, x, y, strict=True))]
    return locals() | {"g": g}


def rbf_map(U=generic(5, 2), w=generic(5), x=SHORT, n=index(5), a=one_of((0, 0), (1, 3), (2, 0))):
    return {"u": U[:n], "c": w[:n], "g": g, "i": range(1, n + 1), "varphi": rbf_feature}


@extends(rbf_map)
def short_map(u, c, a, cancel=one_of(True, False)):
    """The quadratic kernel stands in for one with a finite map."""
    K, F, D = Polynomial(2).gram(u), Polynomial(2).features(u), 3
    null, psi = null_space(F.T), feature_map(Polynomial(2))
    c = null[:, 0] if cancel and null.size else c
    varphi = lambda *given: rbf_feature(*given) if len(given) == 2 else psi(*given)
    dependent = ["there are weights, not all zero", "some weights $c_i$, not all zero"]
    words = dict.fromkeys(dependent, null.size > 0) | {"these weights": np.allclose(c @ F, 0)}
    words["no finite feature map gives the RBF kernel"] = null_space(RBF(1).gram(u)).size == 0
    mentioned = [c @ F, c @ [rbf_feature(a, point) for point in u]]
    return locals()


@extends(rbf_map)
def our_map(rng, u, c, n):
    """The zeros that lead to the contradiction hold for no weights but 0."""
    m, K, b = int(rng.integers(n)) + 1, RBF(1).gram(u), c * RBF(1).gram(u, [[0, 0]])[:, 0]
    q = lambda x: cdist([x], np.delete(u, m - 1, axis=0), "sqeuclidean").prod()
    words = dict.fromkeys([r"$\sum_i b_i\,q(u_i)$ is 0", "$c_m$ is 0"])
    words["the RBF Gram matrix is positive definite"] = np.linalg.eigvalsh(K)[0] > 1e-9
    return locals()


def three_points():
    X = np.array([[0, 1], [1, 1], [2, 1]])
    K, maps = Polynomial(2).gram(X), [Polynomial(2).features(X)[0], np.kron(X[0], X[0])]
    enough = all(len(features) >= np.linalg.matrix_rank(K) for features in maps)
    return {"K": K, "words": {"every feature map needs at least $n$ coordinates": enough}}


def truncated(code, x=array(2), y=array(2), scale=one_of(1, 0.1), J=index(4, 0), i=index(4, 0)):
    """Short parallel points make the bounds tight."""
    x, y, k, features = scale * x, scale * y, RBF(1), RBF(1).truncated(J).features
    k_J, m, r = lambda x, y: np.dot(*features([x, y])), J + 1, np.sqrt((x @ x) * (y @ y))
    words = {"there are": features([x]).size, "keeps it below": code.get("bound")}
    words |= {"Keep the features of degree at most $J$": None, "The last sum is": np.exp(r)}
    return locals() | {"g": g, "d": len(x)}


def figure(code):
    x, bell = code["ax"].lines[0].get_data()
    return {"d": x.ndim, "y": x[bell.argmax()].round(1)}
