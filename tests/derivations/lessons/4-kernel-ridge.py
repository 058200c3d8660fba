import numpy as np
from sklearn import kernel_ridge
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.pipeline import make_pipeline

from booktools.derivations import array, extends, generic, gradient, index, one_of, rank
from probkernel import RBF, KernelRidge, Linear, NystromRidge, Polynomial

k = Polynomial(2, c=1)
PENALTY = one_of(-9, 0, 0.3, 0.7, 1)


def varphi(x):
    return k.features(np.atleast_2d(x)).squeeze()


def best_weights(F, y, lam):
    """Ridge as ordinary least squares with extra rows, which uses none of the page's formulas."""
    extra = np.sqrt(max(lam, 0)) * np.eye(F.shape[1])
    return np.linalg.lstsq(np.vstack([F, extra]), np.append(y, np.zeros(len(extra))), 1e-10)[0]


def is_bowl(J, d):
    """Whether a quadratic has exactly one minimiser, by its second differences."""
    curvature = [[J(a + b) - J(a) - J(b) + J(0 * a) for a in np.eye(d)] for b in np.eye(d)]
    return np.linalg.eigvalsh(curvature)[0] > 1e-7


def data(X=array(4, 2), y=generic(4), lam=PENALTY, x=generic(2), z=generic(2), i=index(4)):
    F, K, I, n, x_ = varphi(X), k.gram(X), np.eye(4), 4, X
    J = lambda w: np.sum((F @ w - y) ** 2) + lam * w @ w
    return locals() | {"k": k, "varphi": varphi}


@extends(data)
def ridge(X, y, lam, x, v=array(2), away=one_of(0, 0, 1)):
    w, I, d = best_weights(X, y, lam) + away * x, np.eye(2), 2
    J = lambda w: np.sum((X @ w - y) ** 2) + lam * w @ w
    g = gradient(J, w) / 2
    words = {"raises $J$": J(w + v) > J(w) + 1e-9, "is the only minimiser": is_bowl(J, 2)}
    words[r"a PSD matrix plus $\lambda I$ is invertible"] = np.linalg.det(X.T @ X + lam * I) > 1e-9
    words["Gram matrix of the columns"] = np.allclose(X.T @ X, Linear().gram(X.T))
    words |= {"$w$ predicts": w @ x, "These are": len(g), "equations for": len(w)}
    return locals()


@extends(ridge)
def second_form(X, y, w, x, i, j=index(4), lam=one_of(0.3, 2), away=0):
    alpha, I = KernelRidge(Linear(), lam).fit(X, y).alpha_, np.eye(4)
    words = {"are the inner products": Linear().gram(X)[i - 1, j - 1], "we need": w @ x}
    return locals() | {"words": words | {"the inputs are its rows": len(X) == len(y)}}


@extends(data)
def in_feature_space(X, F, y, lam, J, i, v=array(6), j=index(4)):
    w, t = best_weights(F, y, lam), F @ v
    alpha = KernelRidge(k, lam).fit(X, y).alpha_ if lam > 0 else np.linalg.lstsq(F.T, w)[0]
    f, errors = lambda x: varphi(x) @ w, F @ (w + v) - y
    words = {"has exactly one minimiser": is_bowl(J, 6), "exceeds $J(w)$": J(w + v) > J(w) + 1e-9}
    words["the residuals $y_i - f(x_i)$ are"] = (y - F @ w)[i - 1]
    words |= {"exceeds its target by": errors[i - 1], "The trick turns": Linear().gram(X)}
    words["$v$ is orthogonal to every $\\varphi(x_i)$"] = np.allclose(t, 0)
    return locals()


@extends(data)
def any_coefficients(F, alpha=array(4)):
    return {"w": alpha @ F, "words": {"the training predictions are": F @ (alpha @ F)}}


def elimination_count(m):
    """Multiplications and divisions in Gaussian elimination with back substitution."""
    down = sum(1 + len(range(pivot + 1, m + 1)) for pivot in range(m) for _ in range(pivot + 1, m))
    return down + sum(m - row for row in range(m))


def counts(n=index(6), d=index(6, 2), kernel=one_of(Linear(), k), m=index(9, 5)):
    x, z = X = np.arange(2 * d).reshape(2, d)
    F = kernel.features(np.ones((n, d)))
    D, cubic = F.shape[1], np.diff([elimination_count(m + more) for more in range(4)], 3)[0] / 6
    T_w, T_alpha = n * (F.T @ F).size + cubic * D**3, d * (F @ F.T).size + cubic * n**3
    words = {"the linear kernel": kernel is not k, "the costs cross": np.isclose(T_w, T_alpha)}
    words |= {"equations takes about": m**2, "first column,": (m - 1) ** 2, "a third of": m**3}
    words |= {"needs the matrix": F.T @ F, "$K$ grows as": (F @ F.T).size, "kernel takes about": d}
    words["Solve the smaller system"] = kernel is k or (T_alpha < T_w - 1e-9) == (n < d)
    words |= {"$D^2$": (F.T @ F).size == D**2, "$n^2$": (F @ F.T).size == n**2}
    return locals() | {"mentioned": [k(x, z)]}


@extends(data)
def left_out(X, F, K, I, y, lam, i, j=index(4)):
    rests = [(np.delete(F, out, axis=0), np.delete(y, out)) for out in range(4)]
    weights = [best_weights(*rest, lam) for rest in rests]
    f = {-out: lambda x, w=w: varphi(x) @ w for out, w in enumerate(weights, 1)}
    r, G, e = y - np.vecdot(F, weights), np.linalg.pinv(K + lam * I), I
    alpha, beta, u = G @ y, np.full(4, np.nan), G[i - 1]
    if lam > 0:
        alpha, rest = KernelRidge(k, lam).fit(X, y).alpha_, np.arange(4) != i - 1
        beta = np.insert(KernelRidge(k, lam).fit(X[rest], y[rest]).alpha_, i - 1, 0)
    rows = K @ beta + lam * beta
    words = {"we get $y_j$": np.isclose(rows[j - 1], y[j - 1]), "The mean of the": r[i - 1] ** 2}
    words |= {"We may divide by": G[i - 1, i - 1], "It seems to need": len(rests)}
    return locals() | {"words": words | dict.fromkeys(["$i$ we get", "which is"], rows[i - 1])}


@extends(data)
def landmarks(X, F, y, lam, J, v=array(3), j=index(3), m=3, weakest=one_of(False, True)):
    z_, Z, B, M = X[:m], F[:m], F @ F[:m].T, k.gram(X[:m])
    v = np.linalg.norm(v) * np.linalg.eigh(M).eigenvectors[:, 0] if weakest else v
    projection, objective = np.linalg.pinv(Z, rtol=1e-10) @ Z, J
    w, J = best_weights(F @ projection, y, lam), lambda alpha: objective(alpha @ Z)
    alpha = np.linalg.lstsq(Z.T, w, 1e-10)[0]
    spare = any(rank(np.delete(Z, one, axis=0)) == rank(Z) for one in range(m))
    words = {"has exactly one minimiser": is_bowl(J, m), "are a combination of those": spare}
    words |= {"predictions are": F @ w, "$B^\\top B$ costs": 4 * m * m, "in proportion to": len(X)}
    return locals() | {"words": words | {r"$\|w\|^2$ is": w @ w, "method draws": len(Z)}}


def test_fits(X=generic(5, 3), y=generic(5), lam=0.7):
    """The training loss grows with λ; the package solves Theorem 3; all landmarks make it exact."""
    fits = [KernelRidge(RBF(1), penalty).fit(X, y) for penalty in np.geomspace(0.01, 100, 9)]
    assert np.all(np.diff([np.sum((fit.predict(X) - y) ** 2) for fit in fits]) > 0)
    few, everyone = (NystromRidge(k, lam, landmarks=m).fit(X, y) for m in (3, 5))
    B, M = k.gram(X, few.landmarks_), k.gram(few.landmarks_)
    assert np.allclose((B.T @ B + lam * M) @ few.alpha_, B.T @ y)
    assert np.allclose(everyone.predict(X), KernelRidge(k, lam).fit(X, y).predict(X))


def neighbours(code, x=generic(2), z=generic(2)):
    words = {"Answer: (a)": code["squared"], "the usual distance": np.linalg.norm(x - z)}
    words |= dict.fromkeys(["the 1-norm", "(b) With", "not with", "rule with"], np.sum(abs(x - z)))
    words |= {"from the inputs": code["X"][0], "with different targets": code["X"][1]}
    words["the second is nearer"] = code["before"].argmin() == 1
    words |= {"the first is nearer": code["after"].argmin() == 0, "becomes": code["turned"][0]}
    return locals() | {"k": k, "varphi": varphi, "mentioned": [np.vectorize(k)(x, z)]}


def by_hand(code, z=generic(), i=index(2)):
    x, x_, lam, I = 2, code["x"], 1, np.eye(2)
    model = KernelRidge(k, lam).fit(x_, code["y"])
    f, mentioned = lambda x: model.predict([x])[0], [k(x, z), k.gram(x_) + I, x_[i - 1] * x]
    words = {"are": code["column"], "have targets 3 and": code["y"][1], "at the input": x_[0]}
    words |= {r"Divide $\alpha_1$ by": code["G"][0, 0], "The inputs 0 and": x_[1]}
    return code | locals() | {"k": k}


def which_system(code, x=generic(20), z=generic(20)):
    words = {"(c)": code["prediction"], "$T_w$ is about": 1 / code["ratio"][500]}
    words |= {"$T_\\alpha$ is about": code["ratio"][100_000], "against about": code["D"]}
    words |= {"costs about": len(x), "number of features": code["D"], "grows as": code["n"] ** 3}
    words["(a) yes; (b) no"] = code["ratio"][500] < 1 < code["ratio"][100_000]
    return code | locals() | {"mentioned": [Polynomial(3, c=1)(x, z)]}


def knobs(code, sigma=one_of(0.5, 2)):
    train, test = np.array(code["train"]), np.array(code["test"])
    gamma, best = -np.log(RBF(sigma)(0, 1)), test.argmin()
    words = {"both errors are high": min(train[-1], test[-1]) > 3 * test[best]}
    words["the test error is well above it"] = test[0] > max(10 * train[0], 1.5 * test[best])
    words["never falls as the penalty grows"] = np.all(np.diff(train) > 0)
    residuals = [np.polyfit(code["x"][:20], code["y"][:20], p, full=True)[1][0] for p in range(9)]
    words["cannot rise with the degree"] = np.all(np.diff(residuals) <= 0)
    return locals()


def test_features_chosen_on_all_the_data_make_noise_seem_to_predict():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(50, 2000)), rng.normal(size=50)
    choose, model = SelectKBest(f_regression, k=20), kernel_ridge.KernelRidge()
    leaky = cross_val_predict(model, choose.fit_transform(X, y), y)
    honest = cross_val_predict(make_pipeline(choose, model), X, y)
    assert np.mean((leaky - y) ** 2) < y.var() < np.mean((honest - y) ** 2)


def search(code):
    """scikit-learn's search gives the same validation errors and the same test error."""
    x, y = code["x"][:, None], code["y"]
    grid = [{"gamma": [0.5 / sigma**2], "alpha": [lam]} for sigma, lam in code["scores"]]
    model = kernel_ridge.KernelRidge(kernel="rbf")
    found = GridSearchCV(model, grid, scoring="neg_mean_squared_error").fit(x[:60], y[:60])
    theirs = [*found.cv_results_["mean_test_score"], found.score(x[60:], y[60:])]
    ours = [*code["scores"].values(), code["error"](*code["best"], code["rest"], code["test"])]
    return {"words": {"five folds choose": np.allclose(ours, np.negative(theirs))}}


def two_folds(code, lam=5):
    x, y = np.tile(code["x"], 2)[:, None], code["folds"].ravel()
    fits = cross_val_predict(kernel_ridge.KernelRidge(lam), x, y, cv=2)
    return {
        "lam": lam,
        "words": {
            "The cross-validation error": np.isclose(
                np.mean((fits - y) ** 2), code["errors"].mean()
            )
        },
    }


def two_penalties(X=array(3, 2), y=array(3), a=one_of(0.3, 1, 2), b=one_of(0.5, 1.01, 3)):
    w, v, L = best_weights(X, y, a), best_weights(X, y, b), lambda w: np.sum((X @ w - y) ** 2)
    words = {"$v$ is no longer than $w$": v @ v <= w @ w + 1e-12, "divide by": b - a}
    return locals()
