from itertools import product

import numpy as np
from numpy import allclose, isclose
from numpy.linalg import eigvalsh
from scipy.special import factorial

from booktools.derivations import generic, is_psd, rank
from probkernel import RBF, Bilinear, check_kernel


def any_matrix(code, A=generic(2, 3), X=generic(5, 3)):
    K = X @ A.T @ A @ X.T
    yield "We never needed $A$ to be square or invertible", rank(A) < 3 and is_psd(K)
    yield "Every function of this last form is a kernel", is_psd(np.sin(X) @ np.sin(X).T)
    yield "Transposing a product reverses it, so $k(x, y)", isclose(K, (A @ X.T).T @ (A @ X.T))
    A, x, k = (code("Bilinear")[name] for name in "Axk")
    yield "That is $k(x, x)$", isclose((A @ x) @ (A @ x), k(x, x))
    K = np.array([[1, 2], [2, 1]])
    singly = is_psd(K[:1, :1]) and is_psd(K[1:, 1:]) and not is_psd(K)
    yield "That tests the Gram matrices of one point only", singly


def rules(code, X=generic(4, 2), c=generic(4)):
    G, H = X @ X.T, RBF(1).gram(X)
    yield "for a number $a > 0$", is_psd(G / 9) and not is_psd(-G / 9)
    yield r"for finitely many numbers $a_l \ge 0$", is_psd(0 * G + H) and not is_psd(G - H / 9)
    yield "So a sum of two kernels is a kernel", is_psd(G + H)
    yield "the product of two kernels is a kernel", is_psd(G * H)
    B = np.array([[2, 1, 0], [1, 1, 1], [0, 1, 2]])
    whole = all(is_psd(B**p) for p in range(1, 6)) and is_psd(B) and not is_psd(B**0.5)
    yield r"for a whole number $p \ge 1$", whole
    yield r"for every whole number $p \ge 1$", whole
    add = []
    for M in (H, G @ G):
        sums = np.add.outer(eigvalsh(G), eigvalsh(M))
        add.append(all(isclose(lam, sums).any() for lam in eigvalsh(G + M)))
    yield "Eigenvalues add like that only in special cases", not add[0]
    yield "as when the two matrices share their eigenvectors", add[1]
    lopsided = not allclose(G @ H, (G @ H).T)
    yield "entry by entry. The matrix $GH$ need not even be symmetric", lopsided
    yield "GH$. The matrix $GH$ need not even be symmetric", lopsided
    left, right = np.divide(*[[w @ (G * H) @ w, (w @ G @ w) * (w @ H @ w)] for w in (2 * c, c)])
    yield "Double $c$: the left side grows four times", isclose(left, 4)
    yield "and the right side sixteen", isclose(right, 16)
    differs = not isclose(c @ (G * H) @ c, c @ G @ c * (c @ H @ c))
    yield "is not the product of the two old sums", differs
    other = not allclose(eigvalsh(G**2), eigvalsh(G @ G))
    yield "That is another matrix, with other eigenvalues", other
    lam = np.linalg.eigvals(H).real
    yield r"Their eigenvalues $\lambda_l$ are not negative, because $H$ is PSD", lam > -1e-12
    yield r"and no $\lambda_l$ is negative", lam > -1e-12
    lam, U = np.linalg.eigh(H)
    terms = [size * (c * u) @ G @ (c * u) > -1e-12 for size, u in zip(lam, U.T, strict=True)]
    yield "No term of the last sum is negative", terms
    yield "$G$ is PSD, so no term of this sum is negative", terms
    yield "used that both matrices are PSD", is_psd(G * H) and not is_psd(G * -H)
    X, K1, K2, k1, k2 = (code("rules = ")[name] for name in ("X", "K1", "K2", "k1", "k2"))
    yield "That is the sum of the two kernels", isclose((K1 + K2)[1, 2], (k1 + k2)(X[1], X[2]))
    entrywise = allclose((k1 * k2).gram(X), K1 * K2) and not allclose(K1 * K2, K1 @ K2)
    yield "That is the matrix product. Kernels multiply entry by entry", entrywise
    yield "The power is taken entry by entry", isclose((k1**3).gram(X), K1**3)
    yield "the second and third points have inner product 2", X[1] @ X[2] == 2


def differences(X=generic(4, 2)):
    G = X @ X.T
    yield "it can be. Subtract a kernel from twice itself", is_psd(2 * G - G)
    yield "such as the linear kernel minus twice itself", not is_psd(G - 2 * G)
    yield "Some differences are kernels", is_psd(2 * G - G) and not is_psd(G - 2 * G)
    sign = [is_psd(np.array([[value]])) == (value >= 0) for value in X.ravel()]
    yield "So a kernel never has a negative $k(x, x)$", sign
    yield "two kernels of which the second is larger there", not is_psd(G[:1, :1] - 2 * G[:1, :1])
    yield "Its square is a kernel", is_psd(G**2)
    K = Bilinear(np.eye(2)).gram(X)
    yield "a kernel by (a), with the identity matrix for $A$", isclose(K, G)


def experiment(code):
    def gram(x):
        return 1 - abs(np.subtract.outer(x, x))

    verdict = code("lucky =")["verdict"]
    yield "this difference is not a kernel, and one point shows it", len(verdict.points) == 1
    near = all(is_psd(gram(x)) for x in product(np.linspace(0, 1, 5), repeat=3))
    near &= is_psd(gram(np.linspace(0, 1, 80) ** 2))
    yield "On points that are at most 1 apart, no weights will do", near
    yield "Our function has a PSD Gram matrix on any sample between 0 and 1", near
    yield "The same function passes on every sample between 0 and 1", near
    K, eigenvalues = gram([0, 3]), code("def tent")["eigenvalues"]
    yield "an experiment can prove that a function is not a kernel", code("def tent")["far"].refuted
    yield "A pass proves nothing", near and not is_psd(K)
    lam = np.linalg.eigvals(K)
    smallest = isclose(eigenvalues[0], min(lam))
    yield "The smallest eigenvalue of its Gram matrix on the points", smallest
    yield "That is the largest eigenvalue", isclose(eigenvalues[1], max(lam))
    eigen = [rank([K @ v, v]) == 1 for v in ([1, 1], [1, -1])]
    yield "Try the vectors $(1, 1)$ and $(1, -1)$ as eigenvectors", eigen
    yield "so this function is not a kernel on the real line", not is_psd(K)
    t, x = np.arange(0.005, 2, 0.01), np.array([0, 0.3, 0.5, 1])
    h = 1.0 * ((x[:, None] < t) & (t < x[:, None] + 1))
    overlap = allclose(h @ h.T * 0.01, gram(x))
    yield "be 1 for $t$ between $x_i$ and $x_i + 1$, and 0 elsewhere", overlap
    yield "That length is the integral of $h_i h_j$", overlap

    def spoilt(x, y):
        return -1 if x == y == 7 else x * y

    hidden = [check_kernel(spoilt, points=p).refuted for p in ([1, 2], [1, 7])] == [False, True]
    yield "sees the same values, but the function is no longer a kernel", hidden
    widths, lowest = code("lowest =")["widths"], np.array(code("lowest =")["lowest"])
    beyond = ((lowest < -1e-9) == (widths > 2.001)) & (len(code("lowest =")["x"]) == 12)
    yield "twelve evenly spaced points show the fault only once they span more than 2 units", beyond
    yield "It is not negative up to a width of 2, and falls steeply below zero after that", beyond
    drawn = isclose(lowest[-1], np.linalg.eigvals(gram(np.linspace(0, 3, 12))).real.min())
    yield "The smallest eigenvalue of the Gram matrix of twelve evenly spaced points", drawn


def rounding(code):
    X, K, lam, tolerance = (code("spectrum =")[n] for n in ("X", "K", "spectrum", "tolerance"))
    yield "The linear kernel on 200 points in 10 dimensions", X.shape == (200, 10)
    yield "has a Gram matrix of rank at most 10, so at least 190", rank(K) == 10 == len(K) - 190
    tiny = lam[:190]
    yield "tiny numbers of either sign instead", -1e-9 < tiny.min() < 0 < tiny.max() < 1e-9
    fair = np.linalg.matrix_rank(K, tol=tolerance) == 10 and lam[0] > -tolerance
    fair &= isclose(tolerance / np.spacing(1), len(K) * np.linalg.norm(K, 2))
    yield "A fair tolerance is $n$ times the largest eigenvalue times the precision", fair
    x = 1000 + np.linspace(0, 1, 20)
    lam = eigvalsh(np.exp(np.outer(x, x) - np.add.outer(x**2, x**2) / 2))
    yield "loses digits, a true kernel can miss by more", lam[0] < -20 * lam[-1] * np.spacing(1)


def further(X=generic(4, 2), g=generic(4)):
    G, D = X @ X.T, abs(np.subtract.outer(g, g))
    yield r"The kernel $x^\top y$ takes negative values", (X @ np.r_[X, -X].T).min() < 0
    yield "is never negative, yet it is no kernel", D.min() >= 0 and not is_psd(D)
    K = np.outer(g, g)
    yield r"For any real function $g$, the product $g(x)\,g(y)$ is a kernel", is_psd(K)
    yield "with the single feature $g$", rank(K) == 1
    yield "the constant 1 is a kernel", is_psd(np.ones((4, 4)))
    yield r"we may multiply any kernel by $g(x)\,g(y)$", is_psd(G * K)
    sums = np.cumsum([G**j / factorial(j) for j in range(70)], axis=0)
    yield "Each higher power is a kernel by (v), each partial sum", list(map(is_psd, sums[:6]))
    limit = allclose(sums[-1], np.exp(G)) and is_psd(np.exp(G))
    yield "converges at every pair of points, its limit is a kernel", limit
    yield "So the RBF kernel is a kernel", is_psd(RBF(1).gram(X))
