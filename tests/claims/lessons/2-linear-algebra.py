import numpy as np
from numpy import allclose, eye, isclose
from numpy.linalg import det, eigh, eigvalsh, lstsq, norm
from scipy.integrate import quad
from scipy.linalg import null_space, orth, sqrtm

from booktools.derivations import generic, is_psd, rank


def inner_products(F=generic(3, 3), u=generic(3), v=generic(3), w=generic(3)):
    A = F @ F.T + eye(3)
    yield r"symmetric: $\langle u, v \rangle = \langle v, u \rangle$", isclose(u @ A @ v, v @ A @ u)
    yield "it is linear in its second argument too", isclose(w @ A @ (u - v), w @ A @ u - w @ A @ v)
    yield r"positive: $\langle u, u \rangle > 0$ unless $u = 0$", u @ A @ u > 0
    r = u - (u @ v) / (v @ v) * v
    yield "we remove from $u$ its part along $v$", isclose(r @ v, 0) and rank([u - r, v]) == 1
    yield "The middle term above is 0", isclose(norm(r + v) ** 2 - r @ r - v @ v, 0)
    x, y = eye(2)
    broken = not isclose(norm(x + y, 1) ** 2 + norm(x - y, 1) ** 2, 4 * norm(x, 1) ** 2)
    yield "Not every way to measure length comes from an inner product", broken


def projections(V=generic(4, 2), u=generic(4), alpha=generic(2)):
    E, v = orth(V), V @ alpha
    p = V @ lstsq(V, u)[0]
    r = u - p
    easy = allclose(E.T @ E, eye(2)) and allclose(E @ E.T @ u, p) and not allclose(V @ V.T @ u, p)
    yield "one whose vectors have norm 1 and are orthogonal to each other", easy
    yield "Only term $j$ of the sum survives", allclose((u @ E) * (E.T @ E), np.diag(u @ E))
    longer = np.c_[E, r / norm(r)]
    kept = allclose(longer.T @ longer, eye(3)) and rank(np.c_[longer, V, u]) == 3
    yield "the list is orthonormal and spans the vectors taken so far", kept
    yield "It is also linearly independent", rank(longer) == 3
    yield "For a span it is enough to check the $v_i$", isclose(null_space(V.T).T @ v, 0)
    split = rank(np.c_[V, p]) == 2 and allclose(r @ V, 0)
    yield "with $p$ in $S$ and $r$ orthogonal to $S$", split
    yield "splits in exactly one way as $u = p + r$", not allclose((u - v) @ V, 0)
    yield "It is the nearest point", norm(u - v) > norm(r)
    yield "It shrinks norms", norm(p) < norm(u)
    yield "It keeps inner products with $S$", isclose(p @ v, u @ v) and not isclose(p @ u, u @ u)
    yield "$r = u - p$ is orthogonal to every $e_j$", allclose(r @ E, 0)
    bracket = rank(np.c_[V, p - v]) == 2 and isclose((p - v) @ r, 0)
    yield "the bracket is in $S$ and so orthogonal to $r$", bracket


def spaces(A=generic(4, 2), B=generic(2, 5), w=generic(5), y=generic(4)):
    X = A @ B
    rows, columns, null = orth(X.T, 1e-9), orth(X, 1e-9), null_space(X, 1e-9)
    p, r = rows @ rows.T @ w, null @ null.T @ w
    yield "the changes to $w$ that the data cannot see", allclose(X @ (w + r), X @ w)
    exactly = allclose(null_space(rows.T) @ null_space(rows.T).T, null @ null.T)
    yield "null space consists of exactly the vectors that are orthogonal to the row space", exactly
    split = allclose(p + r, w) and allclose(X @ p, X @ w)
    yield "with $p$ in the row space and $r$ in the null space", split
    yield "The row space and the column space have the same dimension", rank(rows) == rank(columns)
    yield "So the two dimensions add to $d$", rank(rows) + rank(null) == len(w)
    onto = rank(X @ rows) == rank(np.c_[X @ rows, X])
    yield "$X$ maps the row space onto the column space", onto
    yield "It does so one to one", rank(X @ rows) == rank(rows)
    agree = [(abs(det(M)) > 1e-9) == (rank(M) == len(M)) for M in (X[:2, :2], X[:3, :3])]
    yield "is invertible exactly when its null space holds only 0", agree
    best, other = lstsq(X, y, 1e-9)[0], np.r_[lstsq(X[:, :2], y)[0], 0, 0, 0]
    yield "The best predictions $Xw$ are unique", allclose(X @ best, X @ other)
    yield "The weights $w$ need not be", not allclose(best, other)


def psd_matrices(F=generic(4, 2), S=generic(4, 4), c=generic(4)):
    K = F @ F.T
    values, U = eigh(S + S.T)
    yield "A Gram matrix is symmetric", allclose(K, K.T)
    yield r"Stretching $c$ does not change the sign", (c @ S @ c) * (-2 * c @ S @ (-2 * c)) > 0
    general = np.linalg.eig(S + S.T)[1]
    spectral = (
        allclose(general.T @ general, eye(4)) and np.linalg.eigvals([[0, 1], [-1, 0]]).imag.all()
    )
    yield r"A real symmetric $n \times n$ matrix $K$ has eigenvectors", spectral
    yield r"that form an orthonormal basis of $\mathbb{R}^n$", allclose(general.T @ general, eye(4))
    shifts = [S + S.T + (gap - values[0]) * eye(4) for gap in (-0.1, 0, 0.1)]
    minors = [[det((M + 1e-6 * eye(4))[:n, :n]) for n in range(1, 5)] for M in shifts]
    same = (np.min(minors, axis=1) > 0) == [eigvalsh(M)[0] > -1e-9 for M in shifts]
    yield "No eigenvalue of $K$ is negative. 3.", same
    M = shifts[2]
    R = sqrtm(M)
    yield "$K = R^2$ for a PSD matrix $R$", is_psd(R) and allclose(R @ R, M)
    yield "the PSD matrices are exactly the Gram matrices", is_psd(K) and allclose(R @ R.T, M)
    roots = U @ np.diag(np.sqrt(values - values[0] + 0.1)) @ U.T
    yield "take the root of each eigenvalue", allclose(roots, R)
    definite = [eigvalsh(K + lam * eye(4))[0] > 1e-9 for lam in (0, 1e-3, 9)] == [False, True, True]
    yield r"every number $\lambda > 0$, the matrix $K + \lambda I$ is positive definite", definite
    shared = rank(np.c_[null_space(K, 1e-9), null_space(F.T)]) == 4 - rank(F)
    yield "have the same null space", shared


def two_by_two():
    c = np.array([f(np.radians(np.arange(181))) for f in (np.cos, np.sin)])
    K = {t: np.array([[1, t], [t, 1]]) for t in (-1, 0.5, 1, 2)}
    curve = {t: (c * (K[t] @ c)).sum(axis=0) for t in K}
    yield "Being PSD is not a statement about the signs", is_psd(K[-1]) and not is_psd(K[2])
    agree = [is_psd(K[t]) == (min(curve[t]) > -1e-9) for t in K]
    yield "PSD if its curve never dips below 0", agree
    yield "For t equal to one half the curve stays above zero", curve[0.5] > 0
    yield "for t equal to 1 it touches zero", isclose(min(curve[1]), 0)
    yield "for t equal to 2 it dips below", min(curve[2]) < 0
    ends = [allclose([max(curve[t]), min(curve[t])], [1 + t, 1 - t]) for t in (0.5, 1, 2)]
    yield "These are the top and the bottom of each curve", ends


def examples(code):
    a = code("def project")
    yield "No straight line passes through the three points", rank(np.c_[a["X"], a["y"]]) == 3
    yield r"$Xw$ sweeps out a plane in $\mathbb{R}^3$", (rank(a["X"]), len(a["X"])) == (2, 3)
    u, v, p = (code("corner = ")[name] for name in "uvp")
    yield "the remainder r meets S at a right angle", isclose((u - p) @ v, 0)
    yield "from u to another point v of S is longer than r", norm(u - v) > norm(u - p)
    X, w, p, r = (code("nullity = ")[name] for name in "Xwpr")
    yield "That is $r$, the part in the null space", allclose(X @ r, 0)
    yield "That is $p$, the part in the row space", rank([*X, p]) == rank(X)
    yield "$r$ is $w - p$", allclose(X @ (w - p), 0) and allclose(r, w - p)
    yield "That is the norm of $r$, or of the first row", isclose(norm(r), norm(X[0]))
    shorter = norm(p) < norm(w) and allclose(X @ p, X @ w)
    yield "The shorter vector $p$ makes the same predictions as $w$", shorter


def parabola(code):
    a, b, K, right = (code("polyfit")[name] for name in ("a", "b", "K", "right"))
    t = np.linspace(0, 1, 1001)
    gram = [[quad(lambda t, n=i + j: t**n, 0, 1)[0] for i in (0, 1)] for j in (0, 1)]
    yield "The functions $1$ and $t$ are not orthogonal", gram[0][1] > 0.1
    yield "Their matrix is the Gram matrix of $1$ and $t$", allclose(K, gram)
    alone = lstsq(t[:, None], t**2)[0]
    yield "You projected onto $t$ alone", isclose(right[1] / K[1, 1], alone, atol=0.01)
    yield "That is the nearest constant", isclose(right[0], np.polyfit(t, t**2, 0), atol=0.01)
    crosses = [len(set(t**2 > start + b * t)) == 2 for start in (a, -a)]
    yield "the line must cross the parabola between 0 and 1", crosses == [True, False]
    moments = [quad(lambda t, n=n: t**n * (t**2 - a - b * t), 0, 1)[0] for n in (0, 1)]
    yield "is orthogonal to $1$ and to $t$", allclose(moments, 0)


def three_vectors(code):
    low, high = (code("possible = ")[name] for name in ("lowest", "highest"))
    K = {t: (1 - t) * eye(3) + t for t in (-1, low, 0.3, high, 5)}
    yield "A Gram matrix may have negative entries", is_psd(K[low]) and low < 0
    yield "The range is not symmetric about 0", low != -high
    yield "Three vectors cannot all point in opposite directions", not is_psd(K[-1])
    two = (eigvalsh(K[5]) < 0).sum() == 2 and det(K[5]) > 0
    yield "Two negative eigenvalues also give a positive determinant. Take a large $t$ here", two
    yield "Those vectors fill a plane", isclose(eigvalsh(K[0.3]), 0.7).sum() == 2
    yield "both included", is_psd(K[low]) and is_psd(K[high])
    flat = isclose(np.degrees(np.arccos(low)), 120) and isclose(K[low].sum(), 0)
    yield "120 degrees apart, and sum to 0", flat
    yield "At the upper end they coincide", isclose(np.array([1, -1, 0]) @ K[high], 0)


def nearest_point(X=generic(3, 2), y=generic(3), c=generic(2)):
    w, (squares,), *_ = lstsq(X, y)
    p = X @ w
    yield (
        "sum of squares is the squared distance from $Xw$ to $y$",
        isclose(squares, norm(p - y) ** 2),
    )
    yield "Every $v$ in $S$ has", isclose(p @ X @ c, y @ X @ c) and not isclose(p @ y, y @ y)
