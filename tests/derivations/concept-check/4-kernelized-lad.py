from functools import cache

import numpy as np
from scipy.linalg import null_space

from booktools.derivations import array, extends, generic, index, number, one_of
from probkernel import RBF, KernelLAD, KernelRidge, Polynomial

k = Polynomial(2, c=1)
features = cache(lambda *x: k.features([x])[0])
WILD = np.arange(19) / 3, 6 * np.eye(19)[9]  # every target is 0, except at x = 3
ridge, lad = (Model(RBF(1), 0.2).fit(*WILD).predict([3])[0] for Model in (KernelRidge, KernelLAD))


def problem(x_, y, lam):
    """J takes weights w, or coefficients α that it turns into weights by explicit features."""
    F, K, n = k.features(x_), k.gram(x_), len(y)
    varphi = lambda x: features(*np.ravel(x))

    def J(unknown):
        w = unknown @ F if len(unknown) == n else unknown
        return np.abs(F @ w - y).sum() + lam * w @ w

    return locals() | {"k": k}


def example(code, x=number(), i=index(4), j=range(1, 5)):
    """s is found from the errors: their sign where there is one, and elsewhere by Kβ = 0."""
    data, alpha = problem(code["x"], code["y"], code["lam"]), code["s"]
    X, K, r = data["F"], data["K"], code["y"] - data["K"] @ alpha
    s, exact = np.sign(r), r == 0
    s[exact] = np.linalg.lstsq(K[:, exact], K @ (2 * code["lam"] * alpha - s))[0]
    w, f = alpha @ X, lambda x: alpha @ X @ data["varphi"](x)
    words = {"the third misses its target, by": abs(r[2]), "far more than LAD": ridge > 3 * lad}
    words["The prediction"] = np.isclose(f(x), code["f"](3))
    words["we have reached it"] = np.isclose(data["J"](alpha), s @ code["y"] - s @ K @ s / 2)
    words["The prediction $f(x)$"] = None
    assert X.shape == (4, 3) and exact.tolist() == [True, True, False, True]
    return data | locals()


def dependence():
    (c,) = null_space(k.features([-1, 0, 1, 2]).T).T
    return {"c": c / c[-1]}


def any_weights(x_=array(4, 2), y=array(4), w=generic(6), lam=one_of(0, 0.3, 0.8), i=index(4)):
    data, x, z = problem(x_, y, lam), x_[0], x_[1] + 1
    u = np.linalg.pinv(data["F"]) @ data["F"] @ w
    v, words = w - u, {"makes $J$ strictly smaller": data["J"](u) < data["J"](w) - 1e-9}
    words["The predictions cannot see $v$"] = np.allclose(data["F"] @ v, 0)
    best = KernelLAD(k, lam or 1).fit(x_, y).alpha_
    words["That value is at most $J(0)$"] = data["J"](best) <= data["J"](0 * w) + 1e-6
    return data | locals()


def coefficients(
    x_=array(4), y=array(4), alpha=array(4), lam=number(0.25, 2), i=index(4), j=index(4)
):
    data, x, z = problem(x_, y, lam), x_[0] + 0.5, x_[1]
    X, w, r = data["F"], alpha @ data["F"], y - data["K"] @ alpha
    mentioned = [alpha @ alpha, abs(r).sum(), abs(r[i - 1])]
    f, words = lambda x: w @ data["varphi"](x), {"The squared length of $w$ is": w @ w}
    words["the rows of a matrix $X$"] = np.allclose(X[i - 1], data["varphi"](x_[i - 1]))
    return data | locals()


@extends(coefficients)
def bounds(F, J, K, w, y, alpha, lam, i, x_=array(4, 2), free=array(4), guess=one_of(0, 1, 2)):
    """Two of the guesses for s make an inequality tight. Only entry i may be too large."""
    r, null = y - F @ w, null_space(F.T, rcond=1e-9)
    s = [np.sign(r), 2 * lam * alpha, free][guess]
    s = np.where(np.arange(1, 5) == i, s, s.clip(-1, 1))
    t, c, v = abs(r), null.sum(axis=1), null_space(F)[:, 0]
    words = {"nothing charges for the part $v$": np.isclose(J(w + v), J(w))}
    words["describes the same $w$"] = np.allclose((alpha + c) @ F, w)
    words["$K$ is singular"] = np.linalg.matrix_rank(K, 1e-9) < 4
    words |= {"and minimise": J(w), "which gives the penalty": lam * alpha @ alpha}
    words["only three features for four points"] = k.features([-1, 0, 1, 2]).shape == (4, 3)
    return locals() | {"mentioned": [alpha + c]}


@extends(coefficients)
def test_the_fit_is_in_the_ball_meets_its_floor_and_cannot_improve(
    y, F, K, J, lam, x, rng, x_=generic(4, 2)
):
    model = KernelLAD(k, lam).fit(x_, y)
    w, s = model.alpha_ @ F, 2 * lam * model.alpha_
    assert lam * w @ w <= J(0 * w) and np.abs(s).max() <= 1 + 1e-12
    assert np.isclose(J(w), s @ y - s @ K @ s / (4 * lam))
    assert np.allclose(model.predict([x]), k.features([x]) @ w)
    for direction in (*F, *rng.normal(size=(20, len(w)))):
        assert min(J(w + 0.01 * direction), J(w - 0.01 * direction)) > J(w)
