"""The models inside scikit-learn's tools, and the kernels inside its models."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import config_context, kernel_ridge
from sklearn.base import clone
from sklearn.metrics import accuracy_score, r2_score
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

from probkernel.kernels import RBF, Linear, Polynomial
from probkernel.models import KernelRidge, KernelSVM

ON_PURPOSE = {
    "check_estimators_unfitted": "We raise ValueError: NotFittedError would need scikit-learn.",
    "check_dtype_object": "A dict among the numbers is a ValueError, like all bad data.",
    "check_supervised_y_2d": "y as a column is accepted without a warning.",
    "check_fit1d": "A flat X is n one-dimensional points.",
}


@pytest.mark.filterwarnings("ignore:.*does not inherit from")
def test_check_estimator(make):
    results = check_estimator(make(RBF(3), 0.1), on_fail=None, on_skip=None)
    assert len(results) > 40
    assert {r["check_name"] for r in results if r["status"] == "failed"} == set(ON_PURPOSE)


@pytest.mark.parametrize(("kernel", "scale"), [(RBF(2) + 3 * Linear(), 1), (Linear(), 1e6)])
def test_clone_and_pickle(make, sample, kernel, scale):
    X, y = sample(30, 2)
    X, y = scale * X, np.sign(y)
    model = make(kernel, 1).fit(X, y)
    assert not hasattr(clone(model), "alpha_")
    assert_array_equal(clone(model).fit(X, y).predict(X), model.predict(X))
    assert_array_equal(pickle.loads(pickle.dumps(model)).predict(X), model.predict(X))


def test_cross_validation_of_a_pipeline(make, sample):
    X, y = sample(90, 2)
    pipeline = make_pipeline(StandardScaler(), make(RBF(1), 0.3))
    assert cross_val_score(pipeline, 1e6 * X, np.sign(y), cv=3).mean() > 0.4


def test_grid_search_over_sigma_matches_scikit_learns_over_gamma(sample):
    X, y = sample(60, 2)
    sigmas = np.array([0.1, 1, 10])
    ours = GridSearchCV(KernelRidge(RBF()), {"kernel__sigma": sigmas}).fit(X, y)
    peer = GridSearchCV(kernel_ridge.KernelRidge(kernel="rbf"), {"gamma": 0.5 / sigmas**2})
    expected = peer.fit(X, y).cv_results_["mean_test_score"]
    assert_allclose(ours.cv_results_["mean_test_score"], expected)
    assert ours.best_estimator_.kernel == RBF(sigmas[expected.argmax()])


def test_nested_parameters():
    model = KernelSVM(Linear())
    model.set_params(kernel__left__sigma=5, kernel=RBF() + 2 * Linear(), kernel__right__factor=3)
    assert model.get_params()["kernel__left__sigma"] == 5
    assert repr(model) == "KernelSVM(kernel=RBF(sigma=5) + 3 * Linear(), C=1.0)"


@pytest.mark.parametrize(
    ("name", "message"), [("kernel__gamma", "it has .*kernel__sigma"), ("kernel__sigma", "> 0")]
)
def test_a_bad_parameter_changes_nothing(name, message):
    model = KernelSVM(RBF())
    with pytest.raises(ValueError, match=message):
        model.set_params(C=5, **{name: -1})
    assert model.get_params(deep=False) == {"kernel": RBF(), "C": 1}


def test_new_parameters_wait_for_the_next_fit(sample):
    X, y = sample(20, 2)
    model = KernelRidge(RBF(1)).fit(X, y)
    before = model.predict(X)
    assert_array_equal(model.set_params(kernel__sigma=9).predict(X), before)


@pytest.mark.parametrize(
    ("model", "method"), [(SVC, "decision_function"), (kernel_ridge.KernelRidge, "predict")]
)
def test_kernels_work_in_scikit_learns_models(sample, model, method):
    X, y = sample(30, 2)
    ours = clone(model(kernel=Polynomial(2, c=1))).fit(X, np.sign(y))
    peer = model(kernel="poly", degree=2, gamma=1, coef0=1).fit(X, np.sign(y))
    assert_allclose(getattr(ours, method)(X[:7]), getattr(peer, method)(X[:7]), atol=1e-6)


def test_score_in_a_pipeline_with_metadata_routing(make, sample):
    X, y = sample(40, 2)
    y, weights = np.sign(y), np.arange(40)
    with config_context(enable_metadata_routing=True):
        scaler = StandardScaler().set_fit_request(sample_weight=False)
        pipeline = make_pipeline(scaler, make(RBF(1), 0.3)).fit(X, y)
        scores = [pipeline.score(X, y), pipeline.score(X, y, sample_weight=weights)]
    metric = accuracy_score if isinstance(pipeline[-1], KernelSVM) else r2_score
    assert_allclose(
        scores, [metric(y, pipeline.predict(X), sample_weight=w) for w in (None, weights)]
    )


def test_feature_names_are_those_of_the_last_fit(make, sample):
    X, y = sample(10, 2)
    model = make(RBF(1), 1).fit(pd.DataFrame(X, columns=["age", "dose"]), np.sign(y))
    assert model.feature_names_in_.tolist() == ["age", "dose"]
    assert not hasattr(model.fit(pd.DataFrame(X), np.sign(y)), "feature_names_in_")
