import numpy as np
from scipy.linalg import null_space, orth
from scipy.optimize import minimize


def problem(rng, rank):
    """Three points with five features. Below rank 3 there is no exact fit."""
    n, m = 3, 5
    X = rng.integers(-3, 4, size=(n, rank)) + 7 * np.eye(n, rank)
    X = X @ (rng.integers(-3, 4, size=(rank, m)) + 7 * np.eye(rank, m))
    y = rng.normal(size=n)
    w_hat = np.linalg.lstsq(X, y)[0]
    N, columns = null_space(X), orth(X)
    v, other = (N @ rng.normal(size=(m - rank, 2))).T
    return {
        "X": X,
        "x": X,
        "y": y,
        "n": n,
        "m": m,
        "L": lambda w: np.sum((X @ w - y) ** 2),
        "w": rng.normal(size=m),
        "w_hat": w_hat,
        "w_star": w_hat + other,
        "v": v,
        "p": columns @ columns.T @ y,
        "alpha": np.linalg.lstsq(X.T, w_hat)[0],
        "null": null_space,
        "dim": lambda basis: basis.shape[1],
    }


def wide(rng):
    return problem(rng, rank=2)


def independent_rows(rng):
    return problem(rng, rank=3)


def only_one_in_the_row_space(rng):
    """The minimisers come from a search that knows nothing of the null space."""
    symbols = wide(rng)
    w_hat, rows = symbols["w_hat"], orth(symbols["X"].T)
    for start in rng.normal(size=(3, symbols["m"])):
        minimiser = minimize(symbols["L"], start, jac="3-point").x
        assert np.allclose(rows @ rows.T @ minimiser, w_hat, atol=1e-5)
        assert minimiser @ minimiser > w_hat @ w_hat


def on_the_line(rng):
    return {"t": rng.normal()}


def ridge(rng):
    symbols = wide(rng)
    X, y = symbols["X"], symbols["y"]

    def fit(lam):
        return np.linalg.solve(X.T @ X + lam * np.eye(5), X.T @ y)

    lam = rng.uniform(10, 1000)
    assert np.allclose(fit(lam) @ null_space(X), 0)
    assert np.allclose(fit(1e-4), symbols["w_hat"], atol=1e-5)
    return symbols | {"lam": lam, "u": fit(lam)}
