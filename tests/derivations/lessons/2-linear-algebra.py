import numpy as np
from scipy.integrate import quad
from scipy.linalg import null_space, orth, sqrtm

from booktools.derivations import array, extends, generic, index, number, one_of, psd, rank
from probkernel import check_psd

RATIO = one_of(-1, -0.7, 0, 0.3, 0.7, 1, 1.5)


def spans(columns, v):
    return rank(np.c_[columns, v]) == rank(columns)


def three_points(w=array(2), t=number()):
    X, y = np.vander([0, 1, 2], 2, increasing=True), np.array([2, 1, 6])
    words = {"$(0, 2)$, $(1, 1)$ and": np.array([X[2, 1], y[2]]), "A line": np.polyval(w[::-1], t)}
    return locals()


@extends(three_points)
def best_line(X, y):
    return {"w": np.linalg.lstsq(X, y)[0]}


def vectors(u=array(3), v=array(3), w=array(3), a=number(), b=number(), s=number(), i=index(3)):
    """An inner product that is not the dot product, and the map L that makes it one."""
    L = np.eye(3) + np.tri(3)
    x, y = u, v
    inner, norm = lambda u, v: (L @ u) @ (L @ v), lambda u: np.linalg.norm(L @ u)
    words = {"both sides are": norm(u) * norm(v), "the distance from $u$ to $v$ is": norm(v - u)}
    words["$u$ and $v$ are orthogonal"] = abs(inner(u, v)) < 1e-9
    words["$u$ and $v$ orthogonal"] = np.isclose(norm(u - v), norm(u + v))
    words |= {"one vector is a multiple of the other": rank([u, v]) < 2, "Multiply by": inner(v, v)}
    words["both sides are 0"] = abs(inner(u, v)) + norm(u) * norm(v) == 0
    return locals()


def projection(z=array(3), V=generic(3, 2), alpha=array(2), i=index(2), j=index(2), m=2):
    """The projection comes from least squares and the basis from an SVD, not from the page."""
    u = V @ z[:2] if z[2] == 0 else z
    p, e = V @ np.linalg.lstsq(V, u)[0], orth(V).T
    v, q, s, r, v_ = p + V @ alpha, p, u - p, u - p, V.T
    words = dict.fromkeys(["$u$ is in $S$", "$u$ is already in the span"], spans(V, u))
    words |= {"other $v$": alpha.any(), "$S$ holds only 0": not p.any()}
    words["The first line is smallest"] = np.isclose(np.linalg.norm(u - v), np.linalg.norm(r))
    words |= {"we append": r / (np.linalg.norm(r) or np.inf), "all combinations": V @ alpha}
    t, words["on the line"] = z[0], np.polyval(np.polyfit([0, 1, 2], [2, 1, 6], 1), z[0])
    return locals()


def spaces(X=array(2, 3), y=array(2), w=array(3), z=array(3), i=index(2), d=3):
    rows, null = orth(X.T, rcond=1e-10), null_space(X, rcond=1e-10)
    x, p, r = X, rows @ rows.T @ w, null @ null.T @ w
    v, q, alpha = z, rows @ rows.T @ z, y
    words = {"span of the rows: all vectors": alpha @ X, "span of the columns: all vectors": X @ w}
    words |= {"predicts": (X @ w)[i - 1], "The null space has dimension": null.shape[1]}
    words["$v$ is orthogonal to every row"] = not any(abs(row @ v) > 1e-9 for row in X)
    words["all $v$ in $\\mathbb{R}^d$"] = spans(null, v)
    words["the rank is at most $n$ and at most $d$"] = rows.shape[1] <= min(X.shape)
    words["$p - q$ lies in both the row space and the null space"] = spans(null, p - q)
    words["with more columns than rows always has a non-zero null vector"] = null.size > 0
    return locals()


def least_squares(X=array(3, 2), y=array(3), step=array(2)):
    best = np.linalg.lstsq(X, y, rcond=1e-10)[0]
    w = best + step
    loss = np.sum((X @ w - y) ** 2)
    is_best = np.isclose(loss, np.sum((X @ best - y) ** 2))
    words = {"$w$ is one": is_best, "$Xw$ is that point": is_best, "That is so": is_best}
    words["$y - Xw$ is orthogonal to every column"] = np.allclose((y - X @ w) @ X, 0)
    return locals()


def gram(F=array(2, 3), c=array(2), lam=number(-1, 2), i=index(2), j=index(2), n=2):
    K, v, I = np.inner(F, F), F, np.eye(n)
    words = {"it is invertible": rank(K) == n, "exactly the null space": np.allclose(K @ c, 0)}
    words |= {"the same rank as $F$": rank(K) == rank(F), "Multiply by": F, "So $K$ and": F.T}
    words["at most the number of columns of $F$"] = rank(K) <= F.shape[1]
    words["is the squared norm of row $i$ of $F$"] = np.linalg.norm(F[i - 1]) ** 2
    return locals()


def definiteness(A=array(2, 2)):
    """The lowest eigenvector is the c on which everything depends."""
    K = A + A.T
    (lowest, _), (c, _) = np.linalg.eigvalsh(K), np.linalg.eigh(K)[1].T
    words = {"is positive semidefinite": check_psd(K).refuted is False, "it is not": lowest < -1e-9}
    words["It is positive definite"] = abs(lowest) > 1e-9
    words["look at the smallest eigenvalue"] = (lowest < -1e-9) == check_psd(K).refuted
    return locals()


def eigenpair(K=psd(3), i=index(2, 0)):
    lam, u = (part.T[i] for part in np.linalg.eigh(K))
    return locals()


def unseen(code):
    X, e_1 = code["X"], code["e"]
    words = {"The second row is twice the first": all(X[1] == 2 * X[0]), "the rank is": rank(X)}
    words["the rank from the number of columns"] = X.shape[1] - rank(X) == null_space(X).shape[1]
    return code | locals()


def two_by_two(t=number(-2, 2), c=array(2)):
    K = (1 - t) * np.eye(2) + t
    low, high = np.linalg.eigvalsh(K)
    words = {"So the matrix is PSD": low > -1e-9, "every entry is positive": K.min() > 0}
    words["$(1, 1)$ and $(1, -1)$, with the eigenvalues $1 + t$ and"] = (K @ [1, -1])[0]
    return locals()


def spectral(K=psd(3), c=array(3), l=index(3), j=index(3), n=3):
    lam, U = np.linalg.eigh(K)
    lam = np.where(abs(lam) < 1e-9, 0, lam)
    u, Lambda = U.T, np.diag(lam)
    R, F = U * np.sqrt(lam) @ U.T, U * np.sqrt(lam)
    words = {"the rows of $F$": np.allclose(K, F @ F.T), "where $U$ has the columns": u[l - 1]}
    assert lam[0] == 0 or np.allclose(R, sqrtm(K))
    return locals()


def sequences(a=RATIO, b=RATIO, ratios=generic(2)):
    u, v = np.vander(0.7 * np.tanh(ratios), 200, increasing=True)
    words = {"are square-summable": a**400 + b**400 < 1e-9}
    return locals() | {"inner": lambda u, v: 1 / (1 - u[1] * v[1]), r"(u_1, u_2, \dots)": u}


def functions(a=number(), b=number(), t=number(0, 1)):
    f, g, r = np.cos, np.exp, lambda t: t**2 - a - b * t
    gap = quad(lambda t: 2 * t * r(t) - r(t), 0, 1)[0]
    words = {"Which line": t**2 - r(t), "is nearest to": r(t) + a + b * t}
    words["Twice the second equation minus the first gives"] = np.isclose(6 * gap, 1 - b)
    return locals() | {"inner": lambda f, g: quad(lambda t: f(t) * g(t), 0, 1)[0]}


def three_vectors(t=one_of(-1, -0.51, -0.5, 0, 0.3, 1, 1.01, 2), c=array(3), i=index(3)):
    K = np.where(np.eye(3), 1, t)
    exist = np.linalg.eigvalsh(K)[0] > -1e-9
    words = dict.fromkeys(["the vectors exist", "None is negative", "they exist"], exist)
    words["no eigenvalue of $K$ is negative"] = not check_psd(K).refuted
    words['why "the vectors exist" means "$K$ is PSD"'] = None
    lower_end = -1 / np.linalg.eigvalsh(1 - np.eye(3))[-1]
    words |= dict.fromkeys(["of $K$, with eigenvalue", "eigenvector with eigenvalue"], K[0].sum())
    words |= dict.fromkeys(["multiplies each by", "is one with eigenvalue"], K[0] @ [1, -1, 0])
    words["At the lower end the vectors lie in a plane,"] = np.degrees(np.arccos(lower_end))
    return locals()
