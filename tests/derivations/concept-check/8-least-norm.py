import numpy as np
from numpy.linalg import matrix_rank
from scipy.linalg import null_space, orth

from booktools.derivations import array, extends, index, number, one_of


def example(code, t=number(), w=array(3), slip=one_of(0, 1)):
    X, y, w_star, w_hat, along = (code[name] for name in ("X", "y", "w_star", "w_hat", "v"))
    (n, m), K, L, alpha = X.shape, np.inner(X, X), code["L"], code["alpha"]
    v, point, new = t * along + slip * w, w_star + t * along, np.eye(m)[0]
    mentioned = [w_star @ w_star, alpha @ alpha, np.sqrt(w @ w)]
    words = dict.fromkeys(["form the line", "it passes through"], point)
    words |= {"the multiples of": along, "This is least": np.allclose(point, w_hat)}
    words |= {"Its squared length is": w_hat @ w_hat, "against": w_star @ w_star}
    words |= {"$w^*$ predicts": w_star @ new, "$\\hat w$ predicts": w_hat @ new, "new point": new}
    words |= {"$n$ rows and $m$ columns": X.shape == (n, m), "more features than data": m > n}
    words["With more columns than rows, $X^\\top X$ is singular"] = matrix_rank(X.T @ X) < m
    words |= {"the second row of": np.allclose(w_hat, X[1]), "The weights are": w_hat}
    return locals()


def any_data(rng, m=index(5, 2), r=one_of(2, 3), y=array(3), t=number(), i=index(3), n=3):
    """X has rank r. Half of the time v is in its null space, and half of the time w is best."""
    r = min(r, m)
    x = X = (rng.normal(size=(n, r)) + 4 * np.eye(n, r)) @ orth(rng.normal(size=(m, r))).T
    N, rows, columns, K = null_space(X, 1e-9), orth(X.T, 1e-9), orth(X, 1e-9), np.inner(X, X)
    L, null, dim = lambda w: np.sum((X @ w - y) ** 2), lambda X: N, lambda basis: basis.shape[1]
    w_hat, p = np.linalg.lstsq(X, y, 1e-9)[0], columns @ columns.T @ y
    unseen, w_star, w = rng.normal(size=(3, m - r)) @ N.T + [0 * w_hat, w_hat, w_hat]
    unseen, j = unseen * (rng.random() < 0.7), i
    v, w = [unseen, w] + rng.integers(2, size=(2, 1)) * rng.normal(size=(2, m))
    alpha, projected = np.linalg.lstsq(X.T, w_hat, 1e-9)[0], rows @ rows.T @ w_star
    is_best = lambda w: np.allclose(2 * (X @ w - y) @ X, 0)  # the gradient of L
    says = ["$w$ is a minimiser", "$w$ and $w^*$ are two of them"]
    in_rows = ["it lies in the row space", "projection of $w^*$ onto the row space"]
    bounds = ["The rank of $X$ is at most $n$", "is at most its number of rows"]
    words = dict.fromkeys(says, is_best(w)) | dict.fromkeys(bounds, dim(rows) <= n)
    words["the minimisers are the vectors"] = words["all vectors $w^* + v$"] = is_best(w_star + v)
    words |= dict.fromkeys([*in_rows, "Exactly one minimiser"], np.allclose(projected, w_hat)) | {
        "of $y$ onto the column space": np.allclose(p, X @ w_hat),
        "it is $m$ minus the rank": dim(N) == m - matrix_rank(X, 1e-9),
        "its null space has dimension at least $m - n$": dim(N) >= m - n,
        "a different minimiser": v.any() and is_best(w_star + t * v),
        "$v$ in the null space": np.allclose(N @ N.T @ v, v),
        "$v$ is orthogonal to every row": np.allclose(v @ rows, 0),
        "$\\hat w$ is a minimiser": is_best(projected),
        "it is the shortest": w_hat @ w_hat <= w_star @ w_star + 1e-9,
        "This is larger": np.linalg.norm(w_hat + v) > np.linalg.norm(w_hat),
        "find the $w$ in the row space": np.allclose(rows @ rows.T @ w, w_hat),
        "is invertible": matrix_rank(K, 1e-9) == n,
    }
    words |= {"that there are infinitely many": dim(N) > 0, "rows of $X$ are independent": r == n}
    mentioned = [w_star + t * v, N @ N.T @ w_star, np.sqrt(w @ w)]
    return locals()


@extends(any_data)
def ridge(code, X, y, N, L, w, w_hat, m, lam=number(0.1, 100)):
    fit = lambda lam: np.linalg.solve(X.T @ X + lam * np.eye(m), X.T @ y)
    u, mentioned = fit(lam), [L(w) + lam * w @ w]
    words = {"$u$ lies in the row space": np.allclose(u @ N, 0)}
    words["$u \\to \\hat w$"] = np.allclose(fit(1e-7), w_hat, atol=1e-5)
    data = "Take the rows $(1, 1, 1)$ and $(2, 2, 2)$ with the targets 1 and 0"
    words[data] = np.c_[code["X"], code["y"]].tolist() == [[1, 1, 1, 1], [2, 2, 2, 0]]
    return locals()
