import numpy as np

from booktools.derivations import finite_space, generic, index, probabilities


def space(table, xs, ys):
    X, Y = (grid[table > 0] for grid in np.meshgrid(xs, ys, indexing="ij"))
    p = table[table > 0]
    mu, nu, spread = p @ X, p @ Y, np.cov(X, Y, aweights=p, ddof=0)
    x, y, random, mentioned = set(xs), set(ys), ["X", "Y"], [nu**2]
    rho = spread[0, 1] / (np.sqrt(spread.diagonal().prod()) or np.nan)
    words = {"$X$ and $Y$ are dependent": np.linalg.matrix_rank(table, tol=1e-9) > 1}
    words["every cell were the product of its margins"] = not words["$X$ and $Y$ are dependent"]
    words["the covariance would be"] = round(spread[0, 1], 12)
    words["is positive when"] = None
    mentioned += [round(-np.log10(np.finfo(float).eps))]
    return finite_space(p) | locals()


def our_table():
    table = np.array([[2, 3, 5], [1, 6, 3]]) / 20
    symbols = space(table, [1, 2], [1, 2, 3])
    symbols["words"]["Both values of $X$ lie"] = abs(symbols["X"] - symbols["mu"]).max()
    symbols["words"]["its variance cannot be"] = table.sum(axis=1) @ [1, 4]
    symbols["mentioned"] += [100 * table.sum(axis=0)]
    return symbols


def any_table(table=probabilities(2, 3), xs=generic(2), ys=generic(3)):
    return space(np.outer(table.sum(axis=1), table.sum(axis=0)) if xs[0] < 0 else table, xs, ys)


def one_cell(rng, x=index(2), y=index(3)):
    return space(rng.dirichlet(np.ones(6)).reshape(2, 3), [1, 2], [1, 2, 3]) | {"x": x, "y": y}


def parabola():
    return space(np.array([[0, 1], [1, 0], [0, 1]]) / 3, [-1, 0, 1], [0, 1])
