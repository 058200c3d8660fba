import numpy as np

from booktools.derivations import finite_space, generic, index, probabilities


def space(table, xs, ys):
    X, Y = (grid[table > 0] for grid in np.meshgrid(xs, ys, indexing="ij"))
    p = table[table > 0]
    mu, nu, spread = p @ X, p @ Y, np.cov(X, Y, aweights=p, ddof=0)
    x, y, random, digits = set(xs), set(ys), ["X", "Y"], round(-np.log10(np.finfo(float).eps))
    rho, mentioned = spread[0, 1] / (np.sqrt(spread.diagonal().prod()) or np.nan), [nu**2]
    words = {"$X$ and $Y$ are dependent": np.linalg.matrix_rank(table, tol=1e-9) > 1}
    words["every cell were the product of its margins"] = not words["$X$ and $Y$ are dependent"]
    words |= {"the covariance would be": round(spread[0, 1], 12), "keeps only about": digits}
    same_side = (X - mu) * (Y - nu) > 0, np.sign(X - mu) * np.sign(Y - nu) == 1
    words["is positive when both variables are on the same side"] = np.array_equal(*same_side)
    return finite_space(p) | locals()


def our_table():
    table = np.array([[2, 3, 5], [1, 6, 3]]) / 20
    symbols, rows, columns = space(table, [1, 2], [1, 2, 3]), table.sum(axis=1), table.sum(axis=0)
    X, Y, p, mu, nu, rho, words = map(symbols.get, ["X", "Y", "p", "mu", "nu", "rho", "words"])
    words |= {"Both values of $X$ lie": abs(X - mu).max(), "its variance cannot be": rows @ [1, 4]}
    words |= zip(["first column,", "second column,", "third column,"], columns, strict=True)
    words |= {"first row,": rows[0], "second row,": rows[1], "the means from": p @ (X * Y)}
    words["the last column is the distribution of $X$"] = np.allclose(np.bincount(X, p)[1:], rows)
    words["Neither variable ever takes its expected value"] = mu not in X and nu not in Y
    words["the larger $X$ goes with a very slightly smaller $Y$"] = -0.1 < rho < 0
    words["no cell is the product"] = not np.isclose(table, np.outer(rows, columns)).any()
    return symbols | {"draws": 100 * columns}


def any_table(table=probabilities(2, 3), xs=generic(2), ys=generic(3)):
    return space(np.outer(table.sum(axis=1), table.sum(axis=0)) if xs[0] < 0 else table, xs, ys)


def one_cell(rng, x=index(2), y=index(3)):
    return space(rng.dirichlet(np.ones(6)).reshape(2, 3), [1, 2], [1, 2, 3]) | {"x": x, "y": y}


def parabola():
    return space(np.array([[0, 1], [1, 0], [0, 1]]) / 3, [-1, 0, 1], [0, 1])
