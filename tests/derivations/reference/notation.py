import numpy as np
from scipy.stats import norm
from sklearn.linear_model import Ridge
from sklearn.metrics import hinge_loss
from sklearn.metrics.pairwise import rbf_kernel

from booktools.derivations import finite_space
from probkernel import RBF, Joint, KernelRidge, KernelSVM, NystromRidge, Polynomial

N = 6
KERNEL = Polynomial(2, c=1)
EVERY = {"i": range(1, N + 1)}
X_VALUES, Y_VALUES = [1, 2], [0, 1, 3]
X, Y = np.repeat(X_VALUES, 3), np.tile(Y_VALUES, 2)


def varphi(x, kernel=KERNEL):
    return kernel.features(np.atleast_2d(x)).squeeze()


def table(counts):
    joint = Joint.from_counts(counts, x=X_VALUES, y=Y_VALUES)
    x, y = joint.marginal("x"), joint.marginal("y")
    sigma_X, sigma_Y = float(x.variance()) ** 0.5, float(y.variance()) ** 0.5
    spreads = {"sigma": sigma_X, "sigma_X": sigma_X, "sigma_Y": sigma_Y}
    variables = {"X": X, "Y": Y, "A": X == 1, "B": Y > 0, "mu": x.mean()}
    return finite_space(counts) | variables | spreads | {"rho": joint.correlation()}


def events(rng):
    hypotheses = {"H": np.equal.outer(Y_VALUES, Y), "i": range(1, 4)}
    return table(rng.integers(1, 20, size=(2, 3))) | hypotheses


def marginal(rng):
    return events(rng) | {"x": rng.choice(X_VALUES), "y": set(Y_VALUES)}


def independent(rng):
    return table(np.outer(rng.integers(1, 9, size=2), rng.integers(1, 9, size=3)))


def moments(rng):
    a, b = rng.uniform(0.5, 2, size=2)
    return events(rng) | {"x": set(X_VALUES), "a": a, "b": b}


def chebyshev(rng):
    """Two rare values just beyond tσ, so that the bound is almost attained."""
    middle = rng.integers(4, 20)
    counts, values = np.array([1, middle, 1]), np.array([-2, 1, 4])
    sample = np.repeat(values, counts)
    spread = {"mu": sample.mean(), "sigma": sample.std(), "t": 2.99 / sample.std()}
    return finite_space(counts) | spread | {"X": values}


def normal(rng):
    mu, sigma, x = rng.uniform(0.5, 2, size=3)
    X = norm(mu, sigma)
    return {"mu": mu, "sigma": sigma, "x": x, "f": X.pdf, "F": X.cdf, "Phi": norm.cdf}


def vectors(rng):
    return {"u": rng.normal(size=4), "v": rng.normal(size=4)}


def orthogonal(rng):
    u, v = np.linalg.qr(rng.normal(size=(4, 2))).Q.T * rng.uniform(1, 3, size=(2, 1))
    return {"u": u, "v": v}


def least_squares(rng):
    """X has rank 2, so no fit is exact and many are best. We search its row space."""
    rows = rng.normal(size=(2, 5))
    X, y = rng.normal(size=(4, 2)) @ rows, rng.normal(size=4)
    return {"X": X, "y": y, "w": np.linalg.lstsq(X @ rows.T, y)[0] @ rows}


def psd(rng):
    x = rng.normal(size=(N, 2))
    return {"K": KERNEL.gram(x), "F": varphi(x), "c": rng.normal(size=N)}


def gram(rng):
    x = rng.normal(size=(N, 2))
    i, j = rng.integers(1, N + 1, size=2)
    return {"K": varphi(x) @ varphi(x).T, "k": lambda x, y: KERNEL(x, y), "x": x, "i": i, "j": j}


def polynomial(rng, c=1.5):
    d, p = rng.integers(2, 5, size=2).tolist()
    k, (x, y) = Polynomial(p, c=c), rng.normal(size=(2, d))
    maps = {"k": lambda x, y: k(x, y), "varphi": lambda x: varphi(x, k), "D": len(varphi(x, k))}
    return maps | {"x": x, "y": y, "d": d, "p": p, "c": c}


def homogeneous(rng):
    return polynomial(rng, c=0)


def rbf(rng):
    sigma, (x, y) = rng.uniform(0.5, 2), rng.normal(size=(2, 3))
    k = RBF(sigma)
    gamma = np.log(k(x, y)) / np.log(rbf_kernel([x], [y], gamma=1).item())
    return {"k": lambda x, y: k(x, y), "x": x, "y": y, "sigma": sigma, "gamma": gamma}


def ridge(rng):
    # A bare x is all these rows at once: the training points and two new ones.
    x, y, lam = rng.normal(size=(N + 2, 2)), rng.normal(size=N), rng.uniform(0.5, 2)
    w = Ridge(lam, fit_intercept=False).fit(varphi(x[:N]), y).coef_
    return EVERY | {
        "alpha": KernelRidge(KERNEL, lam).fit(x[:N], y).alpha_,
        "k": lambda point, points: KERNEL.gram([point], points)[0],
        "f": lambda points: varphi(points) @ w,
        "varphi": varphi,
        "K": KERNEL.gram(x[:N]),
        "I": np.eye(N),
        "x": x,
        "y": y,
        "w": w,
        "lam": lam,
    }


def left_out(rng):
    s, i = ridge(rng), rng.integers(N)
    x, y = s["x"][:N], s["y"]
    rest = KernelRidge(KERNEL, s["lam"]).fit(np.delete(x, i, axis=0), np.delete(y, i))
    G = np.linalg.inv(s["K"] + s["lam"] * s["I"])
    return s | {"r_i": y[i] - rest.predict(x)[i], "G": G, "i": i + 1}


def nystrom(rng):
    s = ridge(rng)
    x = s["x"][:N]
    model = NystromRidge(KERNEL, s["lam"], landmarks=3).fit(x, s["y"])
    z = model.landmarks_
    return s | {"alpha": model.alpha_, "B": KERNEL.gram(x, z), "M": KERNEL.gram(z)}


def svm(rng):
    """A feasible point that is not the optimum: the fit for half the cost."""
    x, y, C = rng.normal(size=(N, 2)), np.repeat([-1, 1], N // 2), rng.uniform(1, 2)
    model = KernelSVM(KERNEL, C / 2).fit(x, y)
    alpha, f = model.alpha_, model.decision_function(x)
    w = alpha @ varphi(x)
    values = {"P": w @ w / 2 + C * N * hinge_loss(y, f), "D": w @ w / 2 + abs(alpha) @ (1 - y * f)}
    fit = {"w": w, "b": model.intercept_, "alpha": alpha, "a": abs(alpha), "m": y * f}
    return EVERY | values | fit | {"x": x, "y": y, "C": C, "K": KERNEL.gram(x), "varphi": varphi}


def margin(rng):
    return svm(rng) | {"i": rng.integers(1, N + 1)}


def svm_prediction(rng):
    s = svm(rng)
    return s | {
        "x": np.vstack([s["x"], rng.normal(size=(2, 2))]),
        "k": lambda point, points: KERNEL.gram([point], points)[0],
        "f": lambda points: varphi(points) @ s["w"] + s["b"],
    }


def intercept(rng):
    """Two points and a high cost: the boundary bisects them."""
    x, y = rng.normal(size=(2, 3)), np.array([1, -1])
    w = 2 * (x[0] - x[1]) / np.sum((x[0] - x[1]) ** 2)
    alpha = np.linalg.lstsq(x.T, w)[0]
    fit = {"b": -w @ x.mean(axis=0), "alpha": alpha, "a": alpha * y, "C": w @ w}
    return fit | {"y": y, "K": x @ x.T, "j": rng.integers(1, 3)}
