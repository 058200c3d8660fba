import logging
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import Ridge

from probkernel.kernels import RBF, Linear, Polynomial
from probkernel.models import NystromRidge


@pytest.mark.parametrize(
    ("sigma", "d", "m"), [(0.5, 2, 40), (2, 10, 300), (3, 2, 300), (30, 5, 99)]
)
@pytest.mark.parametrize("lam", [1e-3, 1])
def test_it_matches_scikit_learn_on_the_same_landmarks(sample, sigma, d, m, lam):
    X, y = sample(2345, d)
    model = NystromRidge(RBF(sigma), lam, landmarks=m).fit(X, y)
    F = (
        Nystroem(gamma=0.5 / sigma**2, n_components=len(model.landmarks_))
        .fit(model.landmarks_)
        .transform(X)
    )
    expected = Ridge(lam, fit_intercept=False).fit(F, y).predict(F)
    assert np.sqrt(np.mean((model.predict(X) - expected) ** 2)) < 1e-3


def test_a_weak_penalty_on_many_points_recovers_a_smooth_function():
    x = np.linspace(0, 6, 50_000)
    model = NystromRidge(RBF(1), 1e-9, landmarks=50).fit(x, np.sin(x))
    assert_allclose(model.predict(x), np.sin(x), atol=1e-5)


@pytest.mark.parametrize(("d", "sigma"), [(1, 0.3), (3, 8), (8, 14)])
def test_a_weak_penalty_on_noisy_points_costs_landmarks_and_not_the_fit(sample, d, sigma):
    X, y = sample(5000, d)
    weak, strong = (NystromRidge(RBF(sigma), lam, 300).fit(X, y) for lam in (1e-8, 1e-3))
    assert weak.score(X, y) > strong.score(X, y) - 1e-3


def test_many_unscaled_points(sample):
    X, y = sample(2345, 1)
    years = 2000 + 10 * X[:, 0]
    expected = np.polynomial.Polynomial.fit(years, y, 3)(years)
    model = NystromRidge(Polynomial(3, c=1), 0, landmarks=20).fit(years, y)
    assert_allclose(model.predict(years), expected, atol=1e-6)


def test_the_seed_chooses_the_landmarks_among_the_points():
    x = np.arange(100.0)
    a, b, c = (NystromRidge(RBF(), 1, 10, seed).fit(x, x).landmarks_.ravel() for seed in (0, 0, 1))
    assert_array_equal(a, b)
    assert set(a) != set(c)
    assert len(set(a) & set(x)) == 10


def test_memory_does_not_grow_with_the_points(sample):
    def peak(n):
        X, y = sample(n, 2)
        tracemalloc.start()
        NystromRidge(RBF(), landmarks=20).fit(X, y)
        _, size = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return size

    assert peak(20_000) + 100_000 > peak(200_000)


@pytest.mark.parametrize("name", ["landmarks", "seed"])
@pytest.mark.parametrize("value", [-1, 2.5, None])
def test_bad_parameters_are_named(name, value):
    with pytest.raises(ValueError, match=f"{name} must be a whole number"):
        NystromRidge(RBF(), **{name: value}).fit([1, 2], [1, 2])


def test_progress_is_logged_only_on_request(sample, caplog):
    data = sample(100_000, 1)
    model = NystromRidge(RBF(), landmarks=5).fit(*data)
    assert not caplog.messages
    with caplog.at_level(logging.INFO):
        model.fit(*data)
    assert len(caplog.messages) == 10
    assert caplog.messages[-1] == "100000 of 100000 points done"


@pytest.mark.parametrize(("lam", "unit"), [(0, 1), (1e-10, 1), (1, 1e6)])
def test_the_fit_stays_in_the_span_of_the_landmarks(lam, unit):
    x = np.linspace(1, 2, 200)
    spike = np.arange(200) == 7
    X, y = unit * np.c_[x, spike], x + 5 * spike
    model = NystromRidge(Linear(), lam, landmarks=5).fit(X, y)
    assert not model.landmarks_[:, 1].any()
    assert_allclose(model.predict(X), x * (x @ y) / (x @ x))
