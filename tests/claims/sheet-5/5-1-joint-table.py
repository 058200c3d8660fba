import numpy as np
from numpy import allclose, isclose

from booktools.derivations import finite_space


def by_counting(code):
    """A hundred perfect draws."""
    c = code("mean_xy")
    table, var_x, var_y, cov = c["table"], c["var_x"], c["var_y"], c["cov"]
    X, Y = (np.repeat(c[name], (100 * table).round().astype(int).flat) for name in "XY")
    yield "Add all three cells in which $X = 1$", isclose(sum(table[0, :3]), np.mean(X == 1))
    yield "the cells of the first row, and their", isclose(table[0].sum(), np.mean(X == 1))
    yield "the sum of the second row, $P(X = 2)$", isclose(table[1].sum(), np.mean(X == 2))
    yield "You averaged the two cells. Add them", isclose(sum(table[:, 2]), np.mean(Y == 3))
    yield "the last row is that of $Y$", allclose(table.sum(axis=0), np.bincount(Y)[1:] / 100)
    yield "15 ones, 45 twos and 40 threes", np.bincount(Y)[1:] == [15, 45, 40]
    weighted = isclose(np.average([1, 2, 3], weights=table.sum(axis=0)), Y.mean())
    yield "the average of the values, each weighted by its probability", weighted
    for name, V, var in ("x", X, var_x), ("y", Y, var_y):
        root = (
            f"var_{name} ** 0.5 => That is the standard deviation, the square root of the variance"
        )
        yield root, isclose(var**0.5, V.std())
        square = f"mean_{name} => You subtracted the mean. Subtract its square"
        yield square, isclose(c[f"square_{name}"] - V.mean() ** 2, V.var())
    shortcut = isclose(c["mean_xy"] - X.mean() * Y.mean(), np.cov(X, Y, ddof=0)[0, 1])
    yield r"$\mathbb{E}[XY]$. Subtract the product of the means", shortcut
    product = np.outer(table.sum(axis=1), table.sum(axis=0))
    E, other = c["E"], finite_space(product)["E"]
    same = [isclose(E(V), other(V.ravel())) for V in (c["X"] ** 2, c["Y"] ** 2, c["X"] * c["Y"])]
    yield "The margins are enough for two of the three", sum(same) == 2
    dx, dy = X - X.mean(), Y - Y.mean()
    yield "negative when they are on opposite sides", (dx * dy < 0) == ((dx > 0) != (dy > 0))
    yield "The variance is the mean squared distance from the mean", isclose(dy @ dy / 100, var_y)
    yield "the covariance of a variable with itself", isclose(np.cov(Y, Y, ddof=0)[0, 1], var_y)
    rho = np.corrcoef(X, Y)[0, 1]
    yield "Divide it by both standard deviations", isclose(cov / X.std() / Y.std(), rho)
    yield "The correlation has the same sign as the covariance", rho * cov > 0
    grown = np.cov(100 * X, Y, ddof=0)[0, 1] / cov, np.std(100 * X) / X.std()
    both = allclose(grown, 100)
    yield "of metres and it grows a hundredfold. So does the standard deviation", both
    factors = [allclose(*(T / T.sum(axis=1)[:, None])) for T in (table, product)] == [False, True]
    yield "independent if every cell is the product of its two margins", factors
    yield "The two rows have the same sum", isclose(*table.sum(axis=1))
    yield "two bars of each pair below would be equally tall", allclose(*product)
    factorises = isclose(other((c["X"] * c["Y"]).ravel()), E(c["X"]) * E(c["Y"]))
    yield "independent variables are uncorrelated", factorises
    yield "our $X$ is always less than 1 from its mean", abs(dx) < 1
    yield "do not change, so neither does its variance", isclose(np.var(Y + 10**9), var_y)
