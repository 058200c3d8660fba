import numpy as np
from scipy.linalg import polar, sqrtm

from booktools.derivations import array, feature_map, generic, index, one_of
from probkernel import Bilinear


def bilinear(B=array(2, 3), X=array(3, 3), y=array(3), c=array(3), i=index(3), j=index(3), n=3):
    """A = BᵀB is singular. Its root R comes from B, without the eigenvectors of A."""
    A, R, I = B.T @ B, polar(B)[1], np.eye(3)
    eigenvalues, U = np.linalg.eigh(A)
    Lambda = np.diag(np.where(eigenvalues > 1e-9, eigenvalues, 0))
    k, varphi, e = Bilinear(A), lambda x: R @ x, np.eye(3)
    K, v, x = k.gram(X), c @ X, X[0] + X[1]
    x_, words = X, {"$A$ is invertible": None, "write out": c @ K @ c, "look like": k(v, v)}
    words["with the points as the rows of $X$"] = np.allclose(K, X @ A @ X.T)
    return locals()


def warm_up(code, x=array(2), y=array(2)):
    return {"A": (A := code["A"]), "k": Bilinear(A), "words": {"the rows $(2, 1)$ and": A[1]}}


def lopsided(v=array(2), x=array(2), y=array(2), X=array(3, 2), c=array(3)):
    A = np.array([[1, 1], [-1, 1]])
    return {"A": A, "K": X @ A @ X.T, "k": lambda x, y: x @ A @ y}


def ellipse(A=one_of(np.eye(2), np.array([[2, 1], [1, 2]])), direction=generic(2)):
    k, R = Bilinear(A), sqrtm(A)
    x, varphi = direction / np.sqrt(k(direction, direction)), feature_map(k)
    I, words = np.eye(2), {"form a circle": np.isclose(x @ x, 1)}
    W = np.array([[2, 1], [1, 2]])
    words["$(1, 1)$ counts for more, and a shorter"] = W @ [1, 1] @ [1, 1] > W @ [1, -1] @ [1, -1]
    return locals()
