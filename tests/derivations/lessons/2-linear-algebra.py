import numpy as np
from scipy.linalg import null_space, orth, sqrtm

from probkernel import check_psd


def line(rng):
    return {"X": np.vander([0, 1, 2], 2, increasing=True), "w": rng.normal(size=2)}


def geometry(rng):
    """An inner product on ℝ⁵ that is not the dot product, and the map L that makes it one."""
    L = rng.normal(size=(5, 5)) + 3 * np.eye(5)
    return L, {"inner": lambda u, v: u @ L.T @ L @ v, "norm": lambda u: np.linalg.norm(L @ u)}


def vectors(rng):
    _, s = geometry(rng)
    u, v, w = rng.normal(size=(3, 5))
    a, b = rng.normal(size=2)
    t = s["inner"](u, v) / s["inner"](v, v)
    return s | {"u": u, "v": v, "w": w, "a": a, "b": b, "t": t}


def orthogonal(rng):
    s = vectors(rng)
    return s | {"u": s["u"] - s["t"] * s["v"]}


def parallel(rng):
    s = vectors(rng)
    u, v = s["a"] * s["v"], s["v"]
    assert np.isclose(abs(s["inner"](u, v)), s["norm"](u) * s["norm"](v))


def projection(rng):
    """The projection comes from least squares and the basis from an SVD, not from the page."""
    L, s = geometry(rng)
    V, u = rng.normal(size=(5, 3)), rng.normal(size=5)
    p = V @ np.linalg.lstsq(L @ V, L @ u)[0]
    e = np.linalg.solve(L, orth(L @ V)).T
    return s | {"u": u, "p": p, "r": u - p, "v": V @ rng.normal(size=3), "e": e, "m": 3, "j": 2}


def low_rank(rng):
    return rng.normal(size=(4, 2)) @ rng.normal(size=(2, 5))


def split(rng):
    X, w = low_rank(rng), rng.normal(size=5)
    rows = orth(X.T, rcond=1e-10)
    return {"X": X, "w": w, "p": rows @ rows.T @ w}


def rank_nullity(rng):
    X = low_rank(rng)
    rows, columns, null = orth(X.T, rcond=1e-10), orth(X, rcond=1e-10), null_space(X, rcond=1e-10)
    assert rows.shape[1] == columns.shape[1] == X.shape[1] - null.shape[1]
    assert np.allclose(rows.T @ null, 0)


def least_squares(rng):
    X, y = low_rank(rng), rng.normal(size=4)
    unseen = null_space(X, rcond=1e-10) @ rng.normal(size=3)
    return {"X": X, "y": y, "w": np.linalg.lstsq(X, y, rcond=1e-10)[0] + unseen}


def three_points(rng):
    X, y = line(rng)["X"], np.array([2, 1, 6])
    assert (X.T @ X).tolist() == [[3, 3], [3, 5]]
    return {"w": np.linalg.lstsq(X, y)[0]}


def gram(rng):
    F = rng.normal(size=(4, 3))
    matrices = {"F": F, "v": F, "K": np.inner(F, F), "I": np.eye(4)}
    return matrices | {"c": rng.normal(size=4), "lam": rng.uniform(0.1, 1), "n": 4, "i": 1, "j": 3}


def nearly_parallel(rng):
    """Rows that nearly attain the Cauchy-Schwarz bound, so that a smaller bound would fail."""
    F = np.outer([2, 3], rng.uniform(1, 2, size=3)) + 0.05 * rng.normal(size=(2, 3))
    return {"K": F @ F.T, "i": 1, "j": 2}


def pair(t):
    return (1 - t) * np.eye(2) + t


def two_by_two(rng):
    t = rng.normal()
    return {"K": pair(t), "t": t}


def signs_of_entries(rng):
    c, witness = rng.normal(size=2), np.array([1, -1])
    assert np.isclose(c @ pair(-1) @ c, (c[0] - c[1]) ** 2)
    assert witness @ pair(2) @ witness == -2


def two_eigenvalues(rng):
    t = rng.uniform(-2, 2)
    K = pair(t)
    assert np.allclose(K @ [1, 1], (1 + t) * np.array([1, 1]))
    assert np.allclose(K @ [1, -1], (1 - t) * np.array([1, -1]))
    angle = np.radians(np.arange(181))
    curve = [c @ K @ c for c in np.column_stack([np.cos(angle), np.sin(angle)])]
    assert np.allclose([min(curve), max(curve)], sorted([1 + t, 1 - t]))
    assert check_psd(K).refuted == (abs(t) > 1)


def decomposed(K):
    mu, U = np.linalg.eigh(K)
    return {"K": K, "U": U, "Lambda": np.diag(mu), "mu": mu, "u": U.T, "n": len(K)}


def symmetric(rng):
    A = rng.normal(size=(4, 4))
    return decomposed(A + A.T)


def spectral(rng):
    F = rng.normal(size=(4, 6))
    K = F @ F.T
    return decomposed(K) | {"S": sqrtm(K).real, "c": rng.normal(size=4)}


def eigenpair(rng):
    s = spectral(rng)
    return {"K": s["K"], "mu": s["mu"][0], "u": s["u"][0]}


def psd_facts(rng):
    """Claim 1 follows from ‖Kc‖² ≤ ‖K‖ cᵀKc, which can be tested at any c."""
    for rank in range(5):
        F = rng.normal(size=(4, rank)) @ rng.normal(size=(rank, 6))
        K, c = F @ F.T, rng.normal(size=4)
        assert (K @ c) @ (K @ c) <= np.linalg.norm(K, 2) * (c @ K @ c) * (1 + 1e-9)
        assert (np.linalg.eigvalsh(K)[0] > 1e-10) == (rank == 4)
        assert np.linalg.matrix_rank(K, tol=1e-10) == rank
        assert np.linalg.eigvalsh(K + 0.01 * np.eye(4))[0] > 0.0099


def sequences(rng):
    a, b = rng.uniform(-0.7, 0.7, size=2)
    powers = np.arange(200)
    geometric = {"u": a**powers, "v": b**powers, "inner": lambda u, v: 1 / (1 - u[1] * v[1])}
    return geometric | {"a": a, "b": b}


def parabola(rng):
    a, b = rng.normal(size=2)
    return {"a": a, "b": b, "r": lambda t: t**2 - a - b * t}


def three_vectors(rng):
    t = rng.uniform(-1, 2)
    K = np.where(np.eye(3), 1, t)
    return {"K": K, "t": t, "c": rng.normal(size=3), "i": rng.integers(1, 4)}


def three_eigenvalues(rng):
    s = three_vectors(rng)
    K, t = s["K"], s["t"]
    assert np.allclose(np.linalg.eigvalsh(K), sorted([1 + 2 * t, 1 - t, 1 - t]))
    assert check_psd(K).refuted != (-0.5 <= t <= 1)
    angle = np.radians([0, 120, 240])
    star = np.column_stack([np.cos(angle), np.sin(angle)])
    assert np.allclose(star @ star.T, np.where(np.eye(3), 1, -0.5))
    assert np.allclose(star.sum(axis=0), 0)
