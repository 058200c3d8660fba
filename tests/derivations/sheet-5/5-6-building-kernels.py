import numpy as np

from probkernel import RBF, Bilinear, Linear, Polynomial

N = 4


def is_psd(K):
    eigenvalues = np.linalg.eigvalsh(K)
    return np.allclose(K, K.T) and eigenvalues[0] > -1e-10 * eigenvalues[-1]


def two_kernels(rng):
    x, k = rng.normal(size=(N, 2)), RBF(1)
    matrices = {"K": k.gram(x), "G": Linear().gram(x), "H": Polynomial(2).gram(x)}
    return matrices | {"n": N, "x": x, "k": k, "c": rng.normal(size=N), "a": rng.uniform(0.1, 3)}


def matrix_kernel(rng):
    A = rng.normal(size=(rng.integers(2, 6), 3))
    x, y = rng.normal(size=(2, 3))
    return {"A": A, "x": x, "y": y, "k": Bilinear(A.T @ A), "varphi": lambda x: A @ x}


def matrix_kernel_on_points(rng):
    symbols, x = matrix_kernel(rng), rng.normal(size=(N, 3))
    return symbols | {"n": N, "x": x, "c": rng.normal(size=N), "K": symbols["k"].gram(x)}


def combination(rng):
    factors = rng.normal(size=(3, 6, 2))
    weights = [0, *rng.uniform(size=2)]
    assert is_psd(sum(w * F @ F.T for w, F in zip(weights, factors, strict=True)))


def spectral(rng):
    symbols = two_kernels(rng)
    lam, V = np.linalg.eigh(symbols["H"])
    assert lam.min() > -1e-10
    chosen = dict(zip("ijl", rng.integers(1, N + 1, size=3).tolist(), strict=True))
    return symbols | chosen | {"lam": lam, "v": V.T, "u": V.T @ np.diag(symbols["c"])}


def powers(rng):
    F = rng.normal(size=(8, 2))
    assert all(is_psd((F @ F.T) ** p) for p in range(1, 6))


def feature_rules(rng):
    E, F, a = rng.normal(size=(N, 2)), rng.normal(size=(N, 3)), rng.uniform(0.1, 3)
    G, H = E @ E.T, F @ F.T
    pairs = np.array([np.kron(e, f) for e, f in zip(E, F, strict=True)])
    for features, K in [(np.sqrt(a) * E, a * G), (np.hstack([E, F]), G + H), (pairs, G * H)]:
        assert np.allclose(features @ features.T, K)


def difference(rng):
    return {"x": np.ones(2), "k": lambda x, y: Linear()(x, y) - Polynomial(2)(x, y)}


def tent(x):
    return 1 - abs(x[:, None] - x)


def failed_test(rng):
    K = tent(np.array([0, 3, *rng.uniform(0, 3, size=3)]))
    eigenvalues, V = np.linalg.eigh(K)
    return {"K": K, "lam": eigenvalues[0], "c": rng.uniform(1, 2) * V[:, 0]}


def overlaps(rng):
    """Quadrature halves its intervals, so it is exact for steps at multiples of 1/8."""
    x = rng.choice(9, size=3, replace=False) / 8
    assert is_psd(tent(rng.uniform(size=100)))

    def h(i, t):
        return float(x[i - 1] <= t <= x[i - 1] + 1)

    return {"n": 3, "c": rng.normal(size=3), "K": tent(x), "h": h}


def spread(rng):
    assert is_psd(tent(np.linspace(0, rng.uniform(0.1, 2), 12)))
    assert not is_psd(tent(np.linspace(0, rng.uniform(2.01, 3), 12)))


def lost_digits(rng):
    """The RBF kernel far from the origin, with its squared distance multiplied out."""
    x = 1000 + rng.uniform(size=20)
    eigenvalues = np.linalg.eigvalsh(np.exp(np.outer(x, x) - np.add.outer(x**2, x**2) / 2))
    assert eigenvalues[0] < -len(x) * eigenvalues[-1] * np.finfo(float).eps


def distance(rng):
    return {"K": 1 - tent(np.array([0, 1])), "c": np.array([1, -1])}


def matrix_product(rng):
    symbols = two_kernels(rng)
    product = symbols["G"] @ symbols["H"]
    assert not np.allclose(product, product.T)


def gaussian(rng):
    x, y = rng.normal(size=(2, 3))
    return {"x": x, "y": y, "g": lambda x: RBF(1)(x, 0 * x)}
