import copy
import dataclasses
import pickle
import tracemalloc

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.base import clone
from sklearn.kernel_ridge import KernelRidge
from sklearn.svm import SVC

from probkernel import kernels
from probkernel.kernels import RBF, Bilinear, Constant, Linear, Min, Polynomial

FINITE = [
    (Linear(), lambda x, y: x * y),
    (Constant(2), lambda x, y: 2 + 0 * x * y),
    (Polynomial(3), lambda x, y: (x * y) ** 3),
    (Polynomial(5, 0.5), lambda x, y: (x * y + 0.5) ** 5),
    (Min(5), np.minimum),
    (Bilinear([[2]]), lambda x, y: 2 * x * y),
    (RBF(2).truncated(1), lambda x, y: np.exp(-(x**2 + y**2) / 8) * (1 + x * y / 4)),
    (np.float64(3) * (Min(5) + 1) ** 3, lambda x, y: 3 * (np.minimum(x, y) + 1) ** 3),
    (sum([Linear(), Min(5)]) * (Linear() / 2), lambda x, y: (x * y + np.minimum(x, y)) * x * y / 2),
    (RBF() ** 0, lambda x, y: 1 + 0 * x * y),
]
ALL = [*FINITE, (RBF(2), lambda x, y: np.exp(-((x - y) ** 2) / 8))]


@pytest.mark.parametrize(("k", "formula"), ALL)
def test_contract(k, formula):
    x = np.random.default_rng(0).integers(1, 6, 300).astype(float)
    K = k.gram(x)
    np.testing.assert_allclose(K, formula(x[:, None], x), rtol=1e-12)
    np.testing.assert_allclose(k.gram(x[1:], x), K[1:], rtol=1e-12)
    assert k(2, 3) == pytest.approx(formula(2, 3))
    assert np.array_equal(K, K.T)
    assert K.flags.c_contiguous and K.flags.writeable
    assert not kernels.check_psd(K).refuted
    twins = [eval(repr(k), vars(kernels)), pickle.loads(pickle.dumps(k)), copy.deepcopy(k)]
    assert {k, dataclasses.replace(k), *twins} == {k}
    if (k, formula) in FINITE:
        F = k.features(x)
        np.testing.assert_allclose(F @ F.T, K, rtol=1e-12)


@pytest.mark.parametrize(
    ("k", "columns"),
    [
        (Polynomial(4), 15),
        (Polynomial(4, 2), 35),
        (RBF(1.5).truncated(5), 56),
        (Bilinear(np.ones((3, 3))), 3),
        ((Linear() + 1) ** 2 * Linear(), 30),
    ],
)
def test_features_in_three_dimensions(k, columns):
    X = np.random.default_rng(0).normal(size=(9, 3))
    F = k.features(X)
    assert F.shape == (9, columns)
    np.testing.assert_allclose(F @ F.T, k.gram(X), atol=1e-10)


def test_truncated_rbf_matches_50_digit_values():
    assert RBF().truncated(5)([1, 1], [1, 1]) == pytest.approx(0.9834363915193856, rel=1e-13)
    phi = [0.08208500, 0.08208500, 0.16417000, 0.05804286, 0.16417000, 0.23217144]
    np.testing.assert_allclose(RBF().truncated(2).features([[1, 2]])[0], phi, atol=1e-8)


@pytest.mark.parametrize("sigma", [1e-9, 0.05, 1, 1e6])
@pytest.mark.parametrize("shift", [0, 30, 1.7e9, 1e200])
@pytest.mark.parametrize("n", [3, 300])
def test_rbf_is_accurate_far_from_the_origin(sigma, shift, n):
    random = np.random.default_rng(0)
    X = sigma * random.normal(size=(n, 2)) + shift * random.integers(0, 2, (n, 1))
    with np.errstate(over="ignore"):
        expected = np.exp(-cdist(X, X, "sqeuclidean") / (2 * sigma**2))
    np.testing.assert_allclose(RBF(sigma).gram(X), expected, rtol=0, atol=1e-12)


def test_timestamps_and_bytes():
    K = RBF(1).gram([1700000000, 1700000001, 1700000003])
    np.testing.assert_allclose(K[np.triu_indices(3, 1)], np.exp([-0.5, -4.5, -2]), rtol=1e-12)
    K = Linear().gram(np.uint8([[250, 30], [12, 240]]))
    assert K.tolist() == [[63400, 10200], [10200, 57744]]


def test_rbf_memory_stays_near_that_of_the_result():
    X = np.random.default_rng(0).normal(size=(1000, 784))
    tracemalloc.start()
    RBF(30).gram(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 24e6


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: Polynomial(5, c=1).features(np.ones((1, 200))), "2,872,408,791"),
        (lambda: ((Linear() + 1) ** 5).features(np.ones((1, 200))), "2,872,408,791"),
        (lambda: (RBF() + 1).features([1]), "truncated"),
        (lambda: RBF() ** 1.5, "whole number"),
        (lambda: -1 * RBF(), "factor"),
        (lambda: RBF(0), "sigma"),
        (lambda: dataclasses.replace(RBF(), sigma=np.nan), "sigma"),
        (lambda: Polynomial(2, -1), "c must"),
        (lambda: Min(5)(0, 1), "from 1 to 5"),
        (lambda: Min(5).features([2.5]), "from 1 to 5"),
        (lambda: (2 * Min(5)).gram([1], [6]), "from 1 to 5"),
        (lambda: Bilinear([[1, 1], [-1, 1]]), "not symmetric"),
        (lambda: Bilinear([[1, 2], [2, 1]]), "< 0"),
        (lambda: Linear().gram([1e200]), "overflows"),
        (lambda: (Linear() ** 400)(10, 10), "overflows"),
        (lambda: Polynomial(2).features([1e200]), "overflows"),
        (lambda: Linear().gram([[1, 2]], [1, 2]), "differ in length"),
        (lambda: Linear().gram(np.ones(60_000)), "29 GB"),
    ],
)
def test_bad_input(action, message):
    with pytest.raises(ValueError, match=message):
        action()


def test_operations_that_prove_nothing():
    with pytest.raises(TypeError, match="subtracted"):
        RBF() - Linear()
    with pytest.raises(TypeError, match="quotient"):
        RBF() / np.dot


@pytest.mark.parametrize(
    ("model", "method"), [(SVC, "decision_function"), (KernelRidge, "predict")]
)
def test_kernels_work_in_scikit_learn(model, method):
    X = np.random.default_rng(0).normal(size=(20, 2))
    y = np.sign(X[:, 0])
    ours = clone(model(kernel=RBF(1))).fit(X, y)
    theirs = model(kernel="rbf", gamma=0.5).fit(X, y)
    np.testing.assert_allclose(getattr(ours, method)(X), getattr(theirs, method)(X), atol=1e-6)


def test_bilinear_features_with_columns_in_different_units():
    units = np.array([1e-8, 1, 1e8, 0])
    C = np.array([[1, 0.5, 0.2, 0], [0.5, 1, 0.3, 0], [0.2, 0.3, 1, 0], [0, 0, 0, 1]])
    features = Bilinear(C * np.outer(units, units)).features([[1e8, 1, 1e-8, 7]])
    assert np.sum(features**2) == pytest.approx(3 + 2 * (0.5 + 0.2 + 0.3))
