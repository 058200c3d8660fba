"""Hard inputs against 250-digit arithmetic: a fit is right, or refused with advice that works."""

import itertools

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_breast_cancer, load_diabetes, load_iris, load_wine
from sklearn.preprocessing import scale

from probkernel import (
    RBF,
    KernelLAD,
    KernelRidge,
    KernelRidgeCV,
    KernelSVM,
    Linear,
    NystromRidge,
    Polynomial,
)

YEARS = np.arange(1990.0, 2020)
WAVE = np.sin(YEARS / 3)
HOURS = np.arange(24.0)
STAMPS = 1.7e9 + 3600 * HOURS
WINE, GRAPE = load_wine(return_X_y=True)
CELLS, BENIGN = load_breast_cancer(return_X_y=True)


@pytest.fixture(autouse=True)
def digits():
    with mpmath.workdps(250):
        yield


def precise(A):
    return np.vectorize(mpmath.mpf, otypes=[object])(np.asarray(A, dtype=float))


def dots(X, Y):
    X, Y = (precise(np.reshape(A, (len(A), -1))) for A in (X, Y))
    return X @ Y.T


def gauss(X, Y, sigma):
    X, Y = (precise(np.reshape(A, (len(A), -1))) for A in (X, Y))
    exponents = -((X[:, None] - Y) ** 2).sum(axis=2) / (2 * mpmath.mpf(sigma) ** 2)
    return np.vectorize(mpmath.exp, otypes=[object])(exponents)


def inverse(A):
    return np.array(mpmath.inverse(mpmath.matrix(A.tolist())).tolist(), dtype=object)


def shifted(K, lam):
    """K + λI. A vanishing λ stands in for 0, which gives the fit of least norm."""
    return K + np.diag([mpmath.mpf(lam) or mpmath.mpf(10) ** -110] * len(K))


def ridge(gram, X, y, lam):
    K = gram(X, X)
    return (K @ (inverse(shifted(K, lam)) @ precise(y))).astype(float)


def loo(gram, X, y, lam):
    A = inverse(shifted(gram(X, X), lam))
    return float(np.mean((A @ precise(y) / A.diagonal()) ** 2))


def nystrom(gram, X, y, lam, Z):
    B = gram(X, Z)
    system = B.T @ B + (mpmath.mpf(lam) or mpmath.mpf(10) ** -50) * gram(Z, Z)
    system += np.eye(len(Z)) * (system.max() or 1) * mpmath.mpf(10) ** -190
    return (B @ (inverse(system) @ (B.T @ precise(y)))).astype(float)


def cubic(X, Y):
    return (dots(X, Y) + 1) ** 3


def sum_of(sigma):
    return lambda X, Y: gauss(X, Y, sigma) + dots(X, Y)


def with_dual_point(model):
    """The model, made to note the α with which it proved its gap, which `alpha_` need not be."""

    class Noting(type(model)):
        def _keep(self, f):
            super()._keep(f)
            self.dual_point = f.alpha

    return Noting(**model.get_params(deep=False))


def true_gap(model, gram, X, y, lower, upper):
    """(P − D) / P from the definitions, for the function that the model holds."""
    K, a = gram(X, X), precise(model.dual_point)
    f, norm = K @ a, a @ K @ a
    if model.weights_ is not None:
        w = precise(model.weights_)
        f, norm = precise(model.kernel.features(X)) @ w, w @ w
    r = y - f - model.intercept_
    P = norm / 2 + np.maximum(lower * r, upper * r).sum()
    floors = [y @ b - b @ K @ b / 2 for b in dual_points(model, K, a, y, lower, upper)]
    return float(1 - max(floors) / P)


def dual_points(model, K, a, y, lower, upper):
    """Feasible α near the model's, whose float64 digits are too few where K is huge."""
    intercept = isinstance(model, KernelSVM)
    a = a - intercept * a.sum() * abs(a) / (abs(a).sum() or 1)
    yield a
    free = np.flatnonzero((lower * (1 - 1e-6) < a) & (a < upper * (1 - 1e-6)) & (a != 0))
    H, r = K[np.ix_(free, free)], (y - K @ a)[free]
    for damping in [1e-30, 1e-10, 1, 1e10] if len(free) else []:
        A = inverse(shifted(H, damping / np.max(upper)))
        b = a.copy()
        b[free] += A @ (r - intercept * (A @ r).sum() / A.sum())
        if np.all((lower * (1 + 1e-12) - 1e-60 <= b) & (b <= upper * (1 + 1e-12) + 1e-60)):
            yield b


def test_leave_one_out_on_years_scores_every_candidate():
    lams = [1e-4, 1e-3, 1e-2, 1]
    model = KernelRidgeCV([RBF(5) + Linear()], lams).fit(YEARS, WAVE)
    assert_allclose(model.loo_errors_[0], [loo(sum_of(5), YEARS, WAVE, lam) for lam in lams], 1e-4)
    assert_allclose(model.loo_errors_[0], [9.657e-6, 6.151e-5, 4.628e-4, 0.05974], 2e-4)
    assert model.lam_ == 1e-4


def test_leave_one_out_with_points_of_very_different_lengths():
    model = KernelRidgeCV([Polynomial(5, 1)], [1]).fit(scale(CELLS), BENIGN)
    assert model.loo_errors_.item() == pytest.approx(11_520.6, abs=0.05)


@pytest.mark.parametrize("seed", range(5))
def test_nystrom_on_years(seed):
    model = NystromRidge(RBF(6) + Linear(), landmarks=10, seed=seed).fit(YEARS, WAVE)
    expected = nystrom(sum_of(6), YEARS, WAVE, 1, model.landmarks_)
    assert_allclose(model.predict(YEARS), expected, atol=1e-5)


@pytest.mark.parametrize("model", [KernelRidge, NystromRidge])
@pytest.mark.parametrize("extra", [[], [0]])
def test_a_cubic_in_timestamps_is_refused_and_fits_once_rescaled(model, extra):
    x, y = np.r_[STAMPS, extra], np.r_[(HOURS - 12) ** 3, extra]
    with pytest.raises(ValueError, match="Rescale X"):
        model(Polynomial(3, 1), lam=0).fit(x, y)
    ends = model(Polynomial(3, 1), lam=0).fit(scale(STAMPS), y[:24]).predict(scale(STAMPS))[[0, -1]]
    assert_allclose(ends, [-1728, 1331])


def test_the_gap_holds_where_the_objective_is_tiny():
    y = np.where(GRAPE == 1, 1, -1)
    model = with_dual_point(KernelSVM(Polynomial(3, 1))).fit(WINE, y)
    assert true_gap(model, cubic, WINE, y, np.minimum(y, 0), np.maximum(y, 0)) <= model.gap_ <= 1e-6


def test_no_attribute_describes_another_model():
    model = KernelLAD(Polynomial(2, 1), 1e-4).fit(WINE, GRAPE)
    assert_allclose(model.kernel.features(WINE) @ model.weights_, model.predict(WINE), atol=1e-9)
    with pytest.raises(AttributeError, match=r"weights_.*standardise"):
        model.alpha_  # noqa: B018
    X = scale(WINE)
    model.fit(X, GRAPE)
    assert_allclose((X @ X.T + 1) ** 2 @ model.alpha_, model.predict(X), atol=1e-9)


@pytest.mark.parametrize("name", ["ridge", "cv", "nystrom", "lad"])
def test_the_advice_for_raw_measurements_works(name, makers):
    X, y = CELLS[::3] * 10, BENIGN[::3]
    model = makers[name](Polynomial(3, 1), 1)
    with pytest.raises(ValueError, match="Rescale X") as refusal:
        model.fit(X, y)
    assert "lam" not in str(refusal.value).split(". ", 1)[1]
    assert model.fit(scale(X), y).score(scale(X), y) > 0.9


def hard_problem(random):
    n, d = random.choice([5, 12, 20]), random.choice([1, 1, 2, 3])
    U = random.normal(size=(n, d))
    if random.random() < 0.25:
        U = (2 * U).round()
    y = np.sin(2 * U[:, 0]) + random.choice([0, 0.3]) * random.normal(size=n)
    unit = 10.0 ** random.choice([-3, 0, 0, 1, 3, 6])
    units = unit * 10.0 ** random.choice([0, 0, -3], d)
    X = (U + random.choice([0, 0, 10, 300, 1e4, 1e6])) * units
    sigma = unit * 10 ** random.uniform(-0.5, 1)
    kernels = [
        (Linear(), dots),
        (Polynomial(2), lambda X, Y: dots(X, Y) ** 2),
        (Polynomial(3, 1), cubic),
        ((Linear() + 1) * (Linear() + 1), lambda X, Y: (dots(X, Y) + 1) ** 2),
        (RBF(sigma), lambda X, Y: gauss(X, Y, sigma)),
        (RBF(sigma) + Linear(), sum_of(sigma)),
    ]
    return *kernels[random.integers(len(kernels))], X, y


def shortfall(name, random):
    """Fit one hard problem. Return its error as a share of what is allowed, or None if refused."""
    kernel, gram, X, y = hard_problem(random)
    lam = 10.0 ** random.choice([-12, -9, -6, -3, 0, 3])
    if name in ("ridge", "nystrom") and random.random() < 0.25:
        lam = 0
    if name == "svm":
        y = np.where(np.arange(len(y)) == 0, -np.sign(y[1] - 0.01), np.sign(y - 0.01))
    model = {
        "ridge": KernelRidge(kernel, lam),
        "cv": KernelRidgeCV([kernel], [lam]),
        "nystrom": NystromRidge(kernel, lam, landmarks=random.choice([3, 8, 20])),
        "svm": KernelSVM(kernel, 1 / (lam or 1)),
        "lad": KernelLAD(kernel, lam),
    }[name]
    try:
        model = with_dual_point(model).fit(X, y)
    except ValueError as error:
        assert "Rounding spoils" in str(error)
        return None
    allowed = 1e-5 * (np.abs(y).max() or 1)
    values = getattr(model, "decision_function", model.predict)(X)
    shares = [0]
    if hasattr(model, "alpha_"):
        K = kernel.gram(X, getattr(model, "landmarks_", X))
        by_alpha = K @ model.alpha_ + model.intercept_
        shares.append(np.abs(by_alpha - values).max() / max(allowed, 1e-5 * np.abs(values).max()))
    if name == "cv":
        shares.append(
            abs(model.loo_errors_.item() - (s := loo(gram, X, y, lam))) / (1e-3 * s + 1e-20)
        )
    if name in ("ridge", "cv"):
        shares.append(np.abs(values - ridge(gram, X, y, lam)).max() / allowed)
    if name == "nystrom":
        shares.append(np.abs(values - nystrom(gram, X, y, lam, model.landmarks_)).max() / allowed)
    if name in ("svm", "lad") and y.any():
        bounds = np.sort([0 * y, y / lam], axis=0) if name == "svm" else (-0.5 / lam, 0.5 / lam)
        shares.append(true_gap(model, gram, X, y, *bounds) / (model.gap_ + 1e-9))
    return max(shares)


@pytest.mark.parametrize("name", ["ridge", "cv", "nystrom", "svm", "lad"])
def test_no_fit_is_both_returned_and_wrong(name):
    shares = [shortfall(name, np.random.default_rng(seed)) for seed in range(150)]
    returned = [share for share in shares if share is not None]
    assert len(returned) > 90
    assert max(returned) <= 1


def standardised_fits(makers, lams):
    for load, name, lam in itertools.product(
        [load_iris, load_wine, load_breast_cancer, load_diabetes], makers, lams
    ):
        X, y = load(return_X_y=True)
        X = scale(X)
        y = y > np.median(y) - 0.5 if name == "svm" else scale(y)
        sigma = np.sqrt(X.shape[1])
        kernels = [RBF(sigma / 3), RBF(sigma), RBF(5 * sigma), RBF(sigma) + Linear(), Linear()]
        for kernel in [*kernels, Polynomial(2, 1), Polynomial(3, 1)]:
            yield makers[name](kernel, lam), X, y


def test_no_fit_on_standardised_data_is_refused(makers):
    for model, X, y in standardised_fits(makers, [1e-3]):
        assert np.isfinite(model.fit(X[::3], y[::3]).alpha_).all()
