import numpy as np
from numpy import allclose, isclose
from numpy.linalg import lstsq, norm, pinv
from scipy.linalg import null_space, orth

from booktools.derivations import generic, rank


def dependent_rows(A=generic(3, 2), B=generic(2, 5), y=generic(3), w=generic(5)):
    X = A @ B
    N, C, hat = null_space(X, 1e-9), orth(X, 1e-9), lstsq(X, y, 1e-9)[0]
    p, v, star = C @ C.T @ y, N @ N.T @ w, np.r_[lstsq(X[:, :2], y)[0], 0, 0, 0]
    yield "adding $v$ changes no prediction", allclose(X @ (star + v), X @ star)
    yield "Only if the rows are independent", rank(N) != 5 - 3 and rank(null_space(B)) == 5 - 2
    yield "That can fail if the rows are dependent", not allclose(X @ star, y)
    clash = rank(np.c_[X[[0, 0]], y[:2]]) == 2
    yield "two equal rows with different targets have no exact fit", clash
    yield "$Xw - p$ lies in the column space", rank(np.c_[X, X @ w - p]) == rank(X)
    yield "$p - y$ is orthogonal to it", allclose((p - y) @ X, 0)
    yield "The first can be made 0, because $p$ is in the column space", allclose(X @ star, p)
    yield "so $w - w^*$ is in the null space", allclose(X @ (hat - star), 0)
    across = allclose(X @ N, 0) and rank(np.c_[X.T, N]) == 5
    yield "the null space is the set of vectors orthogonal to the row space", across
    yield "of exactly the vectors that are orthogonal to the row space", across
    upright = allclose(X @ (star - hat), 0)
    yield r"The remainder $w^* - \hat w$ is orthogonal to the row space", upright
    only = rank([*X, hat]) == rank(X) < rank([*X, hat + v])
    yield r"$\hat w$ is the only minimiser in the row space", only
    yield "Without one, only some minimiser does", only
    yield "the theorem promises only that some minimiser does", only
    yield "every other minimiser is longer", min(norm(star), norm(hat + v)) > norm(hat)
    yield "The two parts are orthogonal", isclose(hat @ v, 0)
    squares = isclose(norm(hat + v) ** 2, hat @ hat + v @ v) and norm(hat + v) < norm(hat) + norm(v)
    yield "Pythagoras adds the squares of the lengths, not the lengths", squares
    yield "All minimisers agree on the training points", allclose(X @ star, X @ hat)
    yield "they can disagree at any point outside the row space", not isclose(w @ v, 0)
    yield "On the row space $X$ sends only 0 to 0", rank(X @ X.T) == rank(X)
    u = np.linalg.solve(X.T @ X + 1e-7 * np.eye(5), X.T @ y)
    yield "This works even when the rows are dependent", norm(u - hat) < 0.01 * norm(hat)


def independent_rows(X=generic(2, 4), y=generic(2), z=generic(4)):
    needed = null_space(X[:, :3]).size > 0 and null_space(X[:, :2]).size == 0
    yield "where we need to assume $m > n$", needed
    fewer = [rank(null_space(X[:n])) == 4 - n for n in (1, 2)]
    yield "Each independent equation removes one", fewer
    tall = allclose(np.linalg.solve(X @ X.T, X @ z), pinv(X.T) @ z)
    yield "That is the formula for independent columns", tall
    misfit = rank([*X, X.T @ y]) == 2 and not allclose(X @ X.T @ y, y)
    yield "That lies in the row space, but does not fit", misfit
    yield "So the fit is exact", allclose(X @ lstsq(X, y)[0], y)


def examples(code):
    X, y, star = (code("null_space")[name] for name in ("X", "y", "w_star"))
    yield "$w^* = (1, 2, 0)$ fits exactly", allclose(X @ [1, 2, 0], y)
    yield "a direction in which the predictions do not change", allclose(X @ [-1, -1, 1], 0)
    yield "$w^*$ is not a combination of the rows of $X$", rank([*X, star]) > rank(X)
    row, along, hat, other = (code("along")[name] for name in ("row", "along", "shortest", "other"))
    line = allclose(np.array([hat, other]) @ [1, 2], 5)
    yield "With the single data point $(1, 2)$ and the target 5, the minimisers form a line", line
    yield "The row space crosses it at a right angle", isclose(row @ (other - hat), 0)
    nearest = rank([row, hat]) == 1 and isclose(hat @ along, 0)
    yield "at its closest point to the origin", nearest
    yield "They meet at the shortest minimiser", nearest
    yield "such as the one marked $w^*$, is further away", norm(other) > norm(hat)
    X = code("least_loss")["X"]
    yield r"Then $X X^\top$ has no inverse", rank(X @ X.T) < len(X)
