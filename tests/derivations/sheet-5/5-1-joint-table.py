import numpy as np

from booktools.derivations import finite_space


def space(table, xs, ys):
    X, Y = (grid.ravel() for grid in np.meshgrid(xs, ys, indexing="ij"))
    means = {"mu": np.average(X, weights=np.ravel(table))}
    means["nu"] = np.average(Y, weights=np.ravel(table))
    return finite_space(table) | means | {"X": X, "Y": Y, "x": set(xs), "y": set(ys)}


def our_table(rng):
    counts = [[2, 3, 5], [1, 6, 3]]
    symbols = space(counts, [1, 2], [1, 2, 3])
    sample = np.repeat([symbols["X"], symbols["Y"]], np.ravel(counts), axis=1)
    return symbols | {"rho": np.corrcoef(sample)[0, 1]}


def any_table(rng):
    return space(rng.dirichlet(np.ones(6)), rng.normal(size=2), rng.normal(size=3))


def one_cell(rng):
    table = rng.dirichlet(np.ones(6)).reshape(2, 3)
    x, y = rng.integers(1, 3), rng.integers(1, 4)
    return space(table, [1, 2], [1, 2, 3]) | {"x": x, "y": y}


def independent_table(rng):
    table = np.outer(rng.dirichlet(np.ones(2)), rng.dirichlet(np.ones(3)))
    return space(table, rng.normal(size=2), rng.normal(size=3))


def parabola(rng):
    X = np.array([-1, 0, 1])
    return finite_space([1, 1, 1]) | {"X": X, "Y": X**2}
