import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from probkernel.kernels import RBF, Linear, Polynomial
from probkernel.models import KernelSVM

PRICES = np.array([210_000, 340_000, 480_000, 520_000, 670_000, 900_000])


@pytest.mark.parametrize(
    "labels",
    [
        [0, 0, 1, 1],
        [-1.5, -1.5, 7.0, 7.0],
        [False, False, True, True],
        ["nan", "nan", "yes", "yes"],
        pd.Categorical(["a", "a", "b", "b"]),
    ],
)
@pytest.mark.parametrize("C", [10, 1e6, 1e15])
def test_four_points_on_a_line(labels, C):
    x = [0, 1, 3, 5]
    model = KernelSVM(Linear(), C).fit(x, labels)
    assert_allclose(model.decision_function(x), [-2, -1, 1, 3])
    assert_allclose(model.alpha_, [0, -0.5, 0.5, 0])
    assert model.support_.tolist() == [1, 2]
    assert model.predict(x).tolist() == list(labels)
    assert model.score([0, 1, 3, 0], labels) == 0.75


@pytest.mark.parametrize(("unit", "offset"), [(1, 0), (10, 0), (1e-3, 1.7e9), (1e3, 0)])
def test_unscaled_prices(unit, offset):
    x = unit * PRICES + offset
    model = KernelSVM(Linear(), 1).fit(x, [-1, -1, 1, -1, 1, 1])
    assert_allclose(model.decision_function(x), (PRICES - 505_000) / 165_000, atol=1e-7)


@pytest.mark.parametrize("C", [0.1, 1, 30])
@pytest.mark.parametrize(
    ("kernel", "options"),
    [
        (RBF(1), {"gamma": 0.5}),
        (Linear(), {"kernel": "linear"}),
        (Polynomial(2, c=1), {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1}),
    ],
)
def test_it_matches_scikit_learn(sample, kernel, options, C):
    X, y = sample(150, 3)
    ours = KernelSVM(kernel, C).fit(X, y > 0)
    peer = SVC(C=C, tol=1e-8, **options).fit(X, y > 0)
    assert_allclose(ours.decision_function(X + 1), peer.decision_function(X + 1), atol=2e-3)
    assert_array_equal(ours.support_, np.sort(peer.support_))


def test_with_no_point_on_a_margin_the_intercept_is_the_middle_one():
    model = KernelSVM(Linear(), 0.01).fit([0, 1, 3, 5], [0, 0, 1, 1])
    assert_allclose(model.decision_function([0, 5]), [-0.175, 0.175])


@pytest.mark.parametrize("prepare", [scale, np.asarray])
def test_real_data_meets_the_kkt_conditions(prepare):
    X, y = load_breast_cancer(return_X_y=True)
    X, signs = prepare(X), 2 * y - 1
    model = KernelSVM(Linear(), 1).fit(X, y)
    a = signs * model.alpha_
    margin = signs * (X @ (X.T @ model.alpha_) + model.intercept_)
    assert a.min() == 0
    assert a.max() == 1
    assert abs(model.alpha_.sum()) < 1e-10
    assert margin[a < 1].min() > 1 - 1e-5
    assert margin[a > 0].max() < 1 + 1e-5


def test_a_point_on_the_margin_that_carries_no_weight_is_no_support_vector():
    X = [[0, 0], [0.3, 0.7], [0.3 + 0.7, 0.7 - 0.3], [-2, -1]]
    assert KernelSVM(Linear(), 100).fit(X, [0, 1, 1, 0]).support_.tolist() == [0, 1]


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ([1, 1, 1], "only one class"),
        (["a", "b", "c"], "3 classes.*OneVsRestClassifier"),
        (["a", np.nan, "a"], "y has nan in row 1"),
        (["a", 1, "a"], "y mixes labels"),
    ],
)
def test_bad_labels(labels, message):
    with pytest.raises(ValueError, match=message):
        KernelSVM(Linear()).fit([1, 2, 3], labels)


def test_three_classes_through_one_against_the_rest():
    X, y = load_iris(return_X_y=True)
    ours = OneVsRestClassifier(KernelSVM(RBF(1))).fit(X, y)
    peer = OneVsRestClassifier(SVC(gamma=0.5, tol=1e-8)).fit(X, y)
    assert_array_equal(ours.predict(X), peer.predict(X))


def test_many_points_with_few_support_vectors():
    x = np.r_[np.linspace(-9, 1, 6000), np.linspace(3, 9, 6000)]
    model = KernelSVM(Linear(), 10).fit(x, x > 2)
    assert model.support_.tolist() == [5999, 6000]
    assert_allclose(model.decision_function(x), x - 2)


@pytest.mark.parametrize(("fitted", "scored"), [([0, 1], ["0", "1"]), (["a", "b"], ["A", "b"])])
def test_scoring_refuses_a_label_that_the_model_has_not_seen(fitted, scored):
    with pytest.raises(ValueError, match="but the model knows"):
        KernelSVM(Linear()).fit([0, 1], fitted).score([0, 1], scored)


@pytest.mark.parametrize("container", [list, np.array])
def test_a_blank_label_is_no_class(container):
    with pytest.raises(ValueError, match="a blank in row 1"):
        KernelSVM(Linear()).fit([0, 1], container(["yes", " "]))


def test_more_points_than_a_gram_matrix_could_hold():
    x = np.arange(40_000) / 1e4
    ours, peer = KernelSVM(RBF()).fit(x, x > 2), SVC(gamma=0.5, tol=1e-6).fit(x[:, None], x > 2)
    assert ours.gap_ <= 1e-6
    assert_allclose(
        ours.decision_function(x[::99]), peer.decision_function(x[::99, None]), atol=5e-3
    )
