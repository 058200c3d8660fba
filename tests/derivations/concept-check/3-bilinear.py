import numpy as np
from scipy.linalg import polar

from probkernel import Bilinear


def singular_psd(rng):
    B = rng.normal(size=(2, 3))
    return B.T @ B


def pair(rng):
    """A = BᵀB is singular. Its root S comes from B, without the eigenvectors of A."""
    B = rng.normal(size=(2, 3))
    A, S = B.T @ B, polar(B)[1]
    x, y = rng.normal(size=(2, 3))
    eigenvalues, U = np.linalg.eigh(A)
    assert abs(eigenvalues[0]) < 1e-12
    eigenvalues[0] = 0
    assert np.allclose(S, S.T)
    spectral = {"U": U, "Lambda": np.diag(eigenvalues), "I": np.eye(3), "S": S}
    return spectral | {"A": A, "x": x, "y": y, "k": Bilinear(A)}


def sample(rng):
    n = 5
    A = singular_psd(rng)
    X, c = rng.normal(size=(n, 3)), rng.normal(size=n)
    v = sum(weight * point for weight, point in zip(c, X, strict=True))
    return {"A": A, "X": X, "x": X, "c": c, "n": n, "v": v, "K": Bilinear(A).gram(X)}


def lopsided(rng):
    return {"A": np.array([[1, 1], [-1, 1]]), "v": rng.normal(size=2)}


def basis(rng):
    A = singular_psd(rng)
    i, j = rng.integers(1, 4, size=2)
    return {"A": A, "e": np.eye(3), "i": i, "j": j, "k": Bilinear(A)}
