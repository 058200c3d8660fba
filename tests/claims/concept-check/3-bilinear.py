import numpy as np
from numpy import allclose, array, isclose
from numpy.linalg import eigh, norm
from scipy.linalg import sqrtm

from booktools.derivations import generic, is_psd, rank


def proof(F=generic(3, 3), X=generic(5, 3), c=generic(5)):
    A, (x, y, z) = F @ F.T, X[:3]
    K = X @ A @ X.T
    needed = is_psd(K) and not is_psd(X @ -A @ X.T)
    yield r"Let $A$ be a positive semidefinite $d \times d$ matrix", needed
    symmetric = isclose(x @ A @ y, y @ A @ x) and not isclose(x @ F @ y, y @ F @ x)
    yield "$k$ is symmetric because $A$ is", symmetric
    yield "transposing a product reverses its order", allclose((F @ A).T, A.T @ F.T)
    yield "$k$ is linear in each argument", isclose((x + z) @ A @ (2 * y), 2 * (K[0, 1] + K[2, 1]))
    yield r"$v^\top A v$ is not negative, and neither is $c^\top K c$", c @ K @ c >= 0
    values, U = eigh(A)
    yield "holds the eigenvalues, none of them negative", values >= 0
    R = U @ np.diag(np.sqrt(values)) @ U.T
    yield "Take the square root of each", allclose(R, sqrtm(A))
    yield r"$\varphi(x) = R x$ is a feature map for $k$", allclose((X @ R) @ (X @ R).T, K)
    yield "a model that uses it is still linear in $x$", rank(np.c_[X, K @ c]) == rank(X)


def counterexamples(v=generic(2)):
    A = array([[1, 1], [-1, 1]])
    lopsided = v @ A @ v >= 0 and not allclose(A, A.T)
    yield "The matrix with the rows $(1, 1)$ and $(-1, 1)$ is not", lopsided
    yield r"The two cross terms of $v^\top A v$ cancel", isclose(v @ A @ v, v**2 @ A.diagonal())
    negative = is_psd(array([[1, -1], [-1, 1]]))
    yield (
        "may have negative entries, as the one with the rows $(1, -1)$ and $(-1, 1)$ does",
        negative,
    )
    K = abs(np.subtract.outer(v, v))
    passes = (K.diagonal() >= 0).all() and not is_psd(K)
    yield "Other functions pass the one-point test and are no kernels", passes


def numbers(code):
    A, K, X = (code("Bilinear")[name] for name in "AKX")
    yield "That is the top right entry", K[0, -1] == X[0] @ A @ X[2] != K[0, 0]
    R, circle = (code("stretch")[name] for name in ("R", "circle"))
    ellipse = circle / np.sqrt((circle * (A @ circle)).sum(axis=0))
    yield "unit circle with an ellipse inside it", norm(ellipse, axis=0) <= 1 + 1e-9
    rising, falling = (norm(x) / np.sqrt(x @ A @ x) for x in array([[1, 1], [1, -1]]))
    yield "touches the circle along the falling diagonal", isclose(falling, 1)
    yield "is narrower along the rising diagonal", rising < falling
    yield "For the warm-up's $A$ they form an ellipse", 0 < eigh(A)[0][0] < eigh(A)[0][1] - 1e-9
    back = allclose(norm(R @ ellipse, axis=0), 1)
    yield "stretches this ellipse back into the circle", back
