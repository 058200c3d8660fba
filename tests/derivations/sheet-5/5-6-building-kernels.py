import numpy as np
from scipy.linalg import khatri_rao

from booktools.derivations import array, extends, generic, index, is_psd, number, one_of
from probkernel import RBF, Bilinear, Linear, Polynomial

CLOUD = np.random.default_rng(0).normal(size=(200, 10))
NULLITY = len(CLOUD) - np.linalg.matrix_rank(CLOUD @ CLOUD.T)


def points(x=array(3), y=array(3), x_=array(4, 3), c=array(4), i=index(4), j=index(4), n=4):
    return {"k_1": Linear(), "k_2": Polynomial(2), "G": x_ @ x_.T, "H": Polynomial(2).gram(x_)}


@extends(points)
def matrix(x, x_, A=array(2, 3)):
    k, varphi = Bilinear(A.T @ A), lambda x: A @ x
    K = k.gram(x_)
    words = {"it is a kernel": is_psd(K), "can be negative: put": -x}
    return locals()


def warm_up(code, X=array(4, 3), c=array(4)):
    words = {"the kernel is": code["value"], "is sent to 0": not (code["A"] @ code["z"]).any()}
    words["more columns than rows"] = code["A"].shape[1] > code["A"].shape[0]
    return {name: code[name] for name in "Axyzk"} | {"K": code["k"].gram(X), "words": words}


@extends(points)
def rules(x_, c, G, H, i, j, a=number(0, 3), p=one_of(1, 2, 3), l=index(4), rest=generic(3)):
    lam, u = np.linalg.svd(H, hermitian=True)[1:]
    K, v, a_, F = G * H, u * c, np.array([a, *rest**2]), Polynomial(2).features(x_)
    gram = lambda columns: columns.T @ columns
    words = {
        "$k_1^p$ is a kernel": is_psd(G**p),
        "the power is $k_1$ itself": np.allclose(G**p, G),
        r"a sum of matrices $u u^\top$": np.allclose(gram(np.sqrt(lam)[:, None] * u), H),
        "each rule turns PSD Gram matrices into": all(map(is_psd, [a * G, G + H, K, H**p])),
        "has the entries": K[i - 1, j - 1],
        "is the matrix power": np.linalg.matrix_power(G, p),
        "and that is $k_1^{p+1}$": np.allclose(G**p * G, (Linear() ** (p + 1)).gram(x_)),
        "the zero function is a kernel": not (a * G).any(),
        "every partial sum is a kernel": is_psd(a_[0] * G + a_[1] * H + a_[2] * K),
        "A negative factor turns the sign": is_psd(-G) == (not G.any()),
        r"multiply the features by $\sqrt{a}$": np.allclose(gram(np.sqrt(a) * x_.T), a * G),
        "write one list after the other": np.allclose(gram(np.c_[x_, F].T), G + H),
        "times every feature of the other": np.allclose(gram(khatri_rao(x_.T, F.T)), K),
    }
    return locals()


@extends(rules)
def question(x_, G, H, p, i, j, A=array(2, 3), scale=number(-2, 3)):
    k, K, a, a_ = RBF(1), RBF(1).gram(x_), scale, scale * np.arange(1, 5)
    words = {"$k_1 + k_2$": is_psd(G + H), "$k_1(x, y)^p$": is_psd(G**p)}
    words |= {r"$a\,k_1$": is_psd(a * G), "has the entries": K[i - 1, j - 1]}
    words[r"$\sum_l a_l\,k_l$"] = is_psd(np.tensordot(a_, [G, H, K, G * H], 1))
    words["$k_1 - k_2$ need not be a kernel"] = not is_psd(K - 2 * K)
    return locals()


def difference(x=array(2), y=array(2), c=np.ones(1)):
    k = lambda x, y: Linear()(x, y) - Polynomial(2)(x, y)
    K, mentioned = np.array([[k(x, x)]]), [k(x, y)]
    words = {"Then give points and weights": not is_psd(K), r"$c^\top K c$ is just": c @ K @ c}
    words |= {"The square is the larger": k(x, x) < 0, r"$x^\top x$ exceeds 1": x @ x > 1}
    words["it is not a kernel"] = k(np.ones(2), np.ones(2)) < 0
    return locals()


def tent(rng, w=array(3), aligned=one_of(True, False), i=index(3), j=index(3), n=3):
    """Quadrature halves its intervals, so it is exact for steps at multiples of 1/2."""
    x_ = rng.choice([0, 0.5, 1, 1.5, 3], size=3)
    x, y, K = x_[i - 1], x_[j - 1], 1 - abs(x_[:, None] - x_)
    eigenvalues, V = np.linalg.eigh(K)
    lam, c = eigenvalues[0].round(12), 2 * V[:, 0] if aligned else w
    h = lambda i, t: float(x_[i - 1] <= t <= x_[i - 1] + 1)
    mentioned = [K[i - 1, j - 1], x + 1]
    words = {"is no kernel on the real line": not is_psd(K), "points between 0 and 1": max(x_) <= 1}
    words |= {"A symmetric matrix is PSD": is_psd(K), "of its eigenvalues are 0": NULLITY}
    words |= {"none of its eigenvalues is negative": lam >= 0, "Find its smallest eigenvalue": lam}
    words[r"an eigenvector $c$ for $\lambda$"] = aligned
    words["overlap in a length of"] = max(0, min(x, y) + 1 - max(x, y))
    words["the points are at most 1 apart"] = abs(x - y) <= 1
    return locals()


def distance(x=number(), y=number()):
    return {"K": 1 - np.eye(2), "c": np.array([1, -1]), "words": {"And the function": abs(x - y)}}


def gaussian(x=array(3), y=array(3), j=index(3, 0)):
    x, y, g = x / 2, y / 2, lambda x: RBF(1)(x, 0 * x)
    words = {"The term": (x @ y) ** j == 1}
    return locals()


def test_the_fault_shows_beyond_a_width_of_2():
    for width, x in [(width, np.linspace(0, width, 12)) for width in (0.1, 1, 2, 2.01, 3)]:
        assert is_psd(1 - abs(x[:, None] - x)) == (width <= 2)
    x = np.random.default_rng(0).uniform(size=100)
    assert is_psd(1 - abs(x[:, None] - x))


def test_a_formula_that_loses_digits_misses_the_tolerance():
    x = 1000 + np.linspace(0, 1, 20)
    eigenvalues = np.linalg.eigvalsh(np.exp(np.outer(x, x) - np.add.outer(x**2, x**2) / 2))
    assert eigenvalues[0] < -len(x) * eigenvalues[-1] * np.finfo(float).eps


def test_a_product_of_gram_matrices_need_not_be_symmetric():
    G = Linear().gram([[1, 0], [0, 1], [1, 2]])
    assert not np.allclose(G @ G**2, G**2 @ G)
