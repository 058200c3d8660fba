import cvxpy as cp
import numpy as np
import pytest
from numpy.testing import assert_allclose

from probkernel.kernels import RBF, Constant, Linear, Polynomial
from probkernel.models import KernelLAD


@pytest.mark.parametrize("lam", [1e-3, 0.1, 10])
@pytest.mark.parametrize("kernel", [Linear(), Polynomial(3, c=1), RBF(1).truncated(6)])
def test_it_matches_cvxpy_on_the_features(sample, kernel, lam):
    X, y = sample(50, 2)
    y[:3] += 20
    F = kernel.features(X)
    w = cp.Variable(F.shape[1])
    best = cp.Problem(cp.Minimize(cp.norm1(F @ w - y) + lam * cp.sum_squares(w))).solve("CLARABEL")
    model = KernelLAD(kernel, lam).fit(X, y)
    v = F.T @ model.alpha_
    assert np.abs(F @ v - y).sum() + lam * v @ v == pytest.approx(best, rel=1e-7)
    assert_allclose(model.predict(X), F @ w.value, atol=1e-3)


def test_a_constant_kernel_finds_the_median():
    assert_allclose(KernelLAD(Constant(1), 1e-3).fit([0] * 5, [9, 1, 1e6, 4, 2]).predict([7]), 4)


@pytest.mark.parametrize("unit", [1e-7, 1, 1e3])
def test_unscaled_prices_give_the_weighted_median_slope(unit):
    x = unit * np.array([2.1e7, 3.4e7, 4.8e7, 9e7])
    assert_allclose(KernelLAD(Linear(), 1).fit(x, [1, 3, 2, 6]).predict(x), 6 * x / x[-1])


@pytest.mark.parametrize("lam", [1e-4, 1e-8, 1e-12])
def test_clean_data_is_interpolated_under_a_weak_penalty(lam):
    x = np.linspace(0, 6, 80)
    assert_allclose(KernelLAD(RBF(1), lam).fit(x, np.sin(x)).predict(x), np.sin(x), atol=1e-3)


def test_zero_targets_give_the_zero_function():
    model = KernelLAD(RBF()).fit([1, 2], [0, 0])
    assert (model.gap_, model.predict([3]).tolist()) == (0, [0])


def test_the_penalty_must_be_positive():
    with pytest.raises(ValueError, match="lam must be a finite number > 0, got 0"):
        KernelLAD(RBF(), 0).fit([1, 2], [1, 2])


@pytest.mark.parametrize("outlier", [1e3, 99_999_999, 1e12, 1e300])
def test_the_size_of_an_outlier_does_not_matter(outlier):
    line = KernelLAD(Linear(), 0.1).fit(range(1, 8), [2, 4.5, outlier, 8.2, 9, 13, 14.3])
    assert_allclose(line.predict([1]), 8.2 / 4, rtol=1e-6)  # the weighted median of the slopes

    x = np.linspace(0, 10, 60)
    y = np.sin(x) + 0.1 * np.random.default_rng(0).normal(size=60)
    s, V = np.linalg.eigh(np.exp(-(np.subtract.outer(x, x) ** 2) / 2))
    F, w = V * np.sqrt(s.clip(0)), cp.Variable(60)
    loss = cp.norm1(np.delete(F, 7, axis=0) @ w - np.delete(y, 7)) - F[7] @ w
    cp.Problem(cp.Minimize(loss + 0.01 * cp.sum_squares(w))).solve("CLARABEL")
    y[7] = outlier
    assert_allclose(KernelLAD(RBF(1), 0.01).fit(x, y).predict(x), F @ w.value, atol=1e-3)


def test_a_huge_target_that_the_fit_can_reach_is_reached():
    x = np.array([1, 2, 3, 1e5])
    assert_allclose(KernelLAD(Linear(), 0.1).fit(x, 2 * x).predict(x), 2 * x)
