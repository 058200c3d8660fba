import numpy as np
from scipy.integrate import quad
from scipy.linalg import null_space, orth, sqrtm

from booktools.derivations import array, extends, generic, index, number, one_of, psd
from probkernel import check_psd


def rank(A):
    return np.linalg.matrix_rank(A, tol=1e-9)


def spans(columns, v):
    return rank(np.c_[columns, v]) == rank(columns)


def three_points(w=array(2)):
    return {"X": np.vander([0, 1, 2], 2, increasing=True), "y": np.array([2, 1, 6])}


@extends(three_points)
def best_line(X, y):
    return {"w": np.linalg.lstsq(X, y)[0]}


def vectors(u=array(3), v=array(3), w=array(3), a=number(), b=number(), s=number(), i=index(3)):
    """An inner product that is not the dot product, and the map L that makes it one."""
    L = np.eye(3) + np.tri(3)
    x, y = u, v
    inner, norm = lambda u, v: (L @ u) @ (L @ v), lambda u: np.linalg.norm(L @ u)
    words = {
        "$u$ and $v$ are orthogonal": abs(inner(u, v)) < 1e-9,
        "$u$ and $v$ orthogonal": np.isclose(norm(u - v), norm(u + v)),
        "one vector is a multiple of the other": rank([u, v]) < 2,
        "both sides are 0": abs(inner(u, v)) + norm(u) * norm(v) == 0,
        "both sides are": norm(u) * norm(v),
        "the distance from $u$ to $v$ is": norm(v - u),
    }
    return locals()


def projection(z=array(3), V=generic(3, 2), alpha=array(2), i=index(2), j=index(2), m=2):
    """The projection comes from least squares and the basis from an SVD, not from the page."""
    u = V @ z[:2] if z[2] == 0 else z
    p, e = V @ np.linalg.lstsq(V, u)[0], orth(V).T
    v, q, s, r, v_ = p + V @ alpha, p, u - p, u - p, V.T
    words = dict.fromkeys(["$u$ is in $M$", "$u$ is already in the span"], spans(V, u)) | {
        "other $v$": alpha.any(),
        "$M$ holds only 0": not p.any(),
        "The first line is smallest": np.isclose(np.linalg.norm(u - v), np.linalg.norm(r)),
    }
    mentioned = [V @ alpha, r / (np.linalg.norm(r) or np.inf)]
    return locals()


def spaces(X=array(2, 3), y=array(2), w=array(3), z=array(3), i=index(2), d=3):
    rows, null = orth(X.T, rcond=1e-10), null_space(X, rcond=1e-10)
    x, p, r = X, rows @ rows.T @ w, null @ null.T @ w
    v, q = z, rows @ rows.T @ z
    words = {
        "$v$ is orthogonal to every row": not any(abs(row @ v) > 1e-9 for row in X),
        "all $v$ in $\\mathbb{R}^d$": spans(null, v),
        "the rank is at most $n$ and at most $d$": rows.shape[1] <= min(X.shape),
        "The null space has dimension": null.shape[1],
        "$p - q$ lies in both the row space and the null space": spans(null, p - q),
    }
    mentioned = [X[i - 1] @ w]
    return locals()


def least_squares(X=array(3, 2), y=array(3), step=array(2)):
    best = np.linalg.lstsq(X, y, rcond=1e-10)[0]
    w = best + step
    loss = np.sum((X @ w - y) ** 2)
    is_best = np.isclose(loss, np.sum((X @ best - y) ** 2))
    words = {"$w$ is one": is_best, "$Xw$ is that point": is_best, "That is so": is_best}
    words["$y - Xw$ is orthogonal to every column"] = np.allclose((y - X @ w) @ X, 0)
    return locals()


def gram(F=array(3, 3), c=array(3), lam=number(-1, 2), i=index(3), j=index(3), n=3):
    K, v, I = np.inner(F, F), F, np.eye(3)
    words = {"it is invertible": rank(K) == 3, "exactly the null space": np.allclose(K @ c, 0)}
    return locals()


def definiteness(A=array(2, 2)):
    """The lowest eigenvector is the c on which everything depends."""
    K = A + A.T
    (lowest, _), (c, _) = np.linalg.eigvalsh(K), np.linalg.eigh(K)[1].T
    words = {"is positive semidefinite": check_psd(K).refuted is False, "it is not": lowest < -1e-9}
    words["It is positive definite"] = abs(lowest) > 1e-9
    return locals()


def eigenpair(K=psd(3), i=index(2, 0)):
    mu, u = (part.T[i] for part in np.linalg.eigh(K))
    return locals()


def unseen(code):
    return code | {"e_1": code["e"]}


def two_by_two(t=number(-2, 2), c=array(2)):
    K = (1 - t) * np.eye(2) + t
    (low, high), _ = np.linalg.eigh(K)
    words = {"So the matrix is PSD": low > -1e-9, "every entry is positive": K.min() > 0}
    mentioned = [(K @ [1, 1])[0], (K @ [1, -1])[0]]
    return locals()


def spectral(K=psd(3), c=array(3), i=index(3), j=index(3), n=3):
    mu, U = np.linalg.eigh(K)
    mu = np.where(abs(mu) < 1e-9, 0, mu)
    u, Lambda = U.T, np.diag(mu)
    S = F = U * np.sqrt(mu) @ U.T
    assert mu[0] == 0 or np.allclose(S, sqrtm(K))
    return locals()


def sequences(a=number(-0.7, 0.7), b=number(-0.7, 0.7)):
    u, v = a ** np.arange(200), b ** np.arange(200)
    return locals() | {"inner": lambda u, v: 1 / (1 - u[1] * v[1]), r"(u_1, u_2, \dots)": u}


def functions(a=number(), b=number(), t=number(0, 1)):
    f, g, r = np.cos, np.exp, lambda t: t**2 - a - b * t
    inner, mentioned = lambda f, g: quad(lambda t: f(t) * g(t), 0, 1)[0], [t**2 - r(t)]
    return locals()


def three_vectors(t=one_of(-1, -0.51, -0.5, 0, 0.3, 1, 1.01, 2), c=array(3), i=index(3)):
    K = np.where(np.eye(3), 1, t)
    exist = np.linalg.eigvalsh(K)[0] > -1e-9
    words = dict.fromkeys(["the vectors exist", "None is negative", "they exist"], exist)
    words["no eigenvalue of $K$ is negative"] = not check_psd(K).refuted
    words['why "the vectors exist" means "$K$ is PSD"'] = None
    lower_end = -1 / np.linalg.eigvalsh(1 - np.eye(3))[-1]
    mentioned = [K[0].sum(), K[0] @ [1, -1, 0], np.degrees(np.arccos(lower_end))]
    return locals()
