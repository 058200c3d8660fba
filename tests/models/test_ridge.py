"""Ridge regression, in each of the three models that compute it exactly on few points."""

from fractions import Fraction

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import kernel_ridge
from sklearn.linear_model import Ridge

from probkernel.kernels import RBF, Linear, Min, Polynomial
from probkernel.models import KernelRidge, NystromRidge


def precise_fit(k, X, y, lam):
    """K (K + λI)⁻¹ y to 100 digits."""
    with mpmath.workdps(100):
        points = [mpmath.matrix(np.ravel(x).tolist()) for x in X]
        K = mpmath.matrix([[k(a, b) for b in points] for a in points])
        alpha = mpmath.lu_solve(K + lam * mpmath.eye(len(y)), mpmath.matrix(list(y)))
        return np.array(list(K * alpha), dtype=float)


def test_it_matches_scikit_learn(make_ridge, sample):
    X, y = sample(300, 4)
    peer = kernel_ridge.KernelRidge(0.1, kernel="rbf", gamma=1 / 8).fit(X, y)
    assert_allclose(
        make_ridge(RBF(2), 0.1).fit(X, y).predict(X + 1), peer.predict(X + 1), atol=1e-7
    )


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(3, c=2), Linear() ** 2 + 1])
def test_it_is_ridge_on_the_features(make_ridge, sample, kernel):
    X, y = sample(40, 2)
    peer = Ridge(0.3, fit_intercept=False).fit(kernel.features(X), y)
    expected = peer.predict(kernel.features(X + 1))
    assert_allclose(make_ridge(kernel, 0.3).fit(X, y).predict(X + 1), expected, atol=1e-8)


@pytest.mark.parametrize("model", [KernelRidge, NystromRidge])
def test_without_a_penalty_repeated_points_get_their_mean(model):
    x = [0, 1, 1, 2.5]
    assert_allclose(model(RBF(1), 0).fit(x, [0, 1, 3, 1]).predict(x), [0, 2, 2, 1], atol=1e-12)


@pytest.mark.parametrize("model", [KernelRidge, NystromRidge])
@pytest.mark.parametrize("n", [2, 4, 20])
def test_without_a_penalty_the_fit_has_least_norm(model, sample, n):
    X, y = sample(n, 3)
    X = np.c_[X, 100 * X[:, 0]]
    weights = model(Linear(), 0).fit(X, y).predict(np.eye(4))
    assert_allclose(weights, np.linalg.pinv(X) @ y, atol=1e-8)


@pytest.mark.parametrize("lam", [0, 1e-9])
def test_alpha_is_the_usual_one_when_features_were_used(lam):
    x, y = np.array([1.0, 2, 2]), np.array([1.0, 1, 3])
    along = x * (x @ y) / (x @ x)
    expected = along / (x @ x + lam) + ((y - along) / lam if lam else 0)
    assert_allclose(KernelRidge(Linear(), lam).fit(x, y).alpha_, expected, atol=1e-5)


def test_unscaled_prices(make_ridge):
    x = [2.1e7, 3.4e7, 4.8e7, 9e7]
    fitted = make_ridge(Linear(), 1).fit(x, [1, 3, 2, 6]).predict(x)
    assert_allclose(fitted, [1.328139, 2.150321, 3.035747, 5.692026], atol=5e-7)


@pytest.mark.parametrize("degree", [1, 2, 3])
@pytest.mark.parametrize(
    ("offset", "scale"), [(0, [1e3, 1e3]), (0, [1e9, 1]), ([2000, 0], [10, 1e-2])]
)
def test_unscaled_columns(make_ridge, sample, degree, offset, scale):
    X, y = sample(14, 2)
    X = offset + X * scale
    expected = precise_fit(lambda a, b: ((a.T * b)[0] + 1) ** degree, X, y, 0.5)
    fitted = make_ridge(Polynomial(degree, c=1), 0.5).fit(X, y).predict(X)
    assert_allclose(fitted, expected, atol=1e-6)


@pytest.mark.parametrize("lam", [1e-4, 1e-7, 1e-9, 1e-11, 1e-13, 1e-16, 0])
def test_a_weak_penalty_gives_the_right_fit_or_an_error(make_ridge, sample, lam):
    X, y = sample(20, 1)
    expected = precise_fit(lambda a, b: mpmath.exp(-((a - b)[0] ** 2) / 2), X, y, lam)
    try:
        fitted = make_ridge(RBF(1), lam).fit(X, y).predict(X)
    except ValueError as error:
        assert "larger lam" in str(error)
        assert lam < 1e-9
    else:
        assert_allclose(fitted, expected, atol=1e-5 * np.abs(y).max())


@pytest.mark.parametrize("kernel", [RBF(1e7) + Linear(), lambda x, y: x @ y])
def test_unscaled_data_without_features_is_refused(make_ridge, kernel):
    with pytest.raises(ValueError, match="Rescale X"):
        make_ridge(kernel, 1).fit([2.1e7, 3.4e7, 4.8e7, 9e7], [1, 3, 2, 6])


def test_a_single_point(make_ridge):
    model = make_ridge(Min(5), Fraction(1, 2)).fit([2], [5])
    assert_allclose(model.predict([1, 2, 5]), [2, 4, 4])
