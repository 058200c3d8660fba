"""The solver's promise: a fit that is returned has a duality gap of at most 1e-6."""

import numpy as np
import pytest

from probkernel._numerics import qp
from probkernel.kernels import RBF, Linear, Polynomial
from probkernel.models import KernelLAD, KernelSVM


def random_points(random):
    n, d = random.choice([3, 8, 30, 120]), random.choice([1, 2, 5, 12])
    X = random.normal(size=(n, d))
    if random.random() < 0.3:
        X = X.round()
    if random.random() < 0.3:
        X = X[random.integers(0, n, n)]
    y = X[:, 0] + random.choice([0, 0.1, 1]) * random.normal(size=n)
    scale = 10.0 ** random.choice([-4, -1, 0, 0, 0, 1, 2, 4, 6])
    units = 10 ** random.uniform(random.choice([0, 0, -3]), 0, d)
    return (X + random.choice([0, 0, 10])) * units * scale, y, scale


def random_kernel(random, X, scale):
    """Return a kernel, and in extended precision F and R for which its Gram matrix is FFᵀ + R."""
    X = X.astype(np.longdouble)
    sigma = scale * 10 ** random.uniform(-1, 1.5)
    R = np.exp(-((X[:, None] - X) ** 2).sum(axis=2) / (2 * sigma**2))
    lifted = np.c_[np.ones(len(X)), X]
    squares = (lifted[:, :, None] * lifted[:, None]).reshape(len(X), -1)
    choices = [
        (Linear(), X, 0 * R),
        (Polynomial(2, c=1), squares, 0 * R),
        (RBF(sigma), 0 * X, R),
        (RBF(sigma) + Linear(), X, R),
    ]
    return choices[random.integers(len(choices))]


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("svm", [True, False])
def test_the_gap_recomputed_from_its_definition_is_within_tolerance(svm, seed):
    random = np.random.default_rng([seed, svm])
    for _ in range(20):
        X, y, scale = random_points(random)
        kernel, F, R = random_kernel(random, X, scale)
        C = 10 ** random.uniform(-4, 5)
        if svm:
            y = np.where(y > np.median(y), 1, -1)
            y[0] = -y[1]
            model, lower, upper = KernelSVM(kernel, C), np.minimum(C * y, 0), np.maximum(C * y, 0)
        else:
            y = y * 10.0 ** random.choice([-4, 0, 0, 4])
            model, lower, upper = KernelLAD(kernel, 0.5 / C), -C, C
        size = np.abs(y).max() or 1
        stiffness = C * (F @ F.T + R).max() / size
        try:
            model.fit(X, y)
        except ValueError as error:
            assert "Rounding spoils" in str(error)
            assert stiffness > (1e6 if R.any() else 1e13)
            continue

        if model.weights_ is not None:  # these need the 250 digits of test_precision.py
            continue
        alpha = model.alpha_.astype(np.longdouble)
        assert np.all((lower * (1 + 1e-15) <= alpha) & (alpha <= upper * (1 + 1e-15)))
        assert not svm or abs(alpha.sum()) <= 1e-10 * np.abs(alpha).sum()
        w = F.T @ alpha
        f = F @ w + R @ alpha + model.intercept_
        predicted = model.decision_function(X) if svm else model.predict(X)
        rounding = 1e-13 * (np.abs(F) @ np.abs(F.T) + R) @ np.abs(alpha)
        assert np.all(np.abs(predicted - f) <= rounding.max() + 1e-9 * size)

        r = y - predicted
        if stiffness > 1e4:
            r = np.sign(r) * (np.abs(r) - 1e-7 * size).clip(min=0)
        half_norm = (w @ w + alpha @ R @ alpha) / 2
        primal = half_norm + np.maximum(lower * r, upper * r).sum()
        dual = y @ alpha - half_norm
        assert 0 <= model.gap_ <= (1e-6 if stiffness < 1e4 else 1)
        assert primal - dual <= 1e-6 * primal


def test_a_solver_that_stops_short_raises(sample, monkeypatch):
    monkeypatch.setattr(qp, "AIM", 0.9)
    with pytest.raises(ValueError, match="duality gap stays at"):
        KernelLAD(RBF()).fit(*sample(400, 2))


@pytest.mark.parametrize("model", [KernelSVM, KernelLAD])
def test_unscaled_data_without_features_is_refused(sample, model):
    X, y = sample(300, 2)
    with pytest.raises(ValueError, match=r"duality gap.*Rescale X"):
        model(RBF() + Linear()).fit(1e8 * X, np.sign(y))


def test_a_function_that_rounds_to_single_precision(sample):
    X, y = sample(60, 1)
    rough = KernelLAD(lambda x, y: np.float32(np.exp(-((x - y) ** 2) / 2)), 0.01).fit(X, y)
    assert rough.predict(X) == pytest.approx(KernelLAD(RBF(), 0.01).fit(X, y).predict(X), abs=1e-2)


@pytest.mark.parametrize("model", [KernelSVM, KernelLAD])
@pytest.mark.parametrize("kernel", [RBF(0.1), RBF(1), Linear(), RBF(2) + Polynomial(2)])
@pytest.mark.parametrize("penalty", [0.05, 20])
def test_a_few_points_at_a_time_reach_the_same_optimum(sample, monkeypatch, model, kernel, penalty):
    X, y = sample(500, 3)
    y = np.sign(y) if model is KernelSVM else y
    whole = model(kernel, penalty).fit(X, y)
    monkeypatch.setattr(qp, "WHOLE", 50)
    monkeypatch.setattr(qp, "WORKING", 60)
    parts = model(kernel, penalty).fit(X, y)
    K = kernel.gram(X)
    assert K @ parts.alpha_ == pytest.approx(K @ whole.alpha_, abs=2e-3)
