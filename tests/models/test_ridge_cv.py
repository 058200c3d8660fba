import logging

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from probkernel.kernels import RBF, Linear, Polynomial
from probkernel.models import KernelRidgeCV


def brute_force(K, y, lam):
    errors = []
    for rest, (i,) in LeaveOneOut().split(y):
        alpha = np.linalg.solve(K[np.ix_(rest, rest)] + lam * np.eye(len(rest)), y[rest])
        errors.append(y[i] - K[i, rest] @ alpha)
    return np.mean(np.square(errors))


def test_it_matches_refitting_without_each_point(sample):
    X, y = sample(30, 2)
    X[1] = X[0]
    kernels = [RBF(0.3), Linear(), RBF(1), Polynomial(3, c=1)]
    lams = [1e-4, 0.1, 10]
    model = KernelRidgeCV(kernels, lams).fit(X, y)
    expected = np.array([[brute_force(k.gram(X), y, lam) for lam in lams] for k in kernels])
    assert_allclose(model.loo_errors_, expected, rtol=1e-6)
    i, j = np.unravel_index(expected.argmin(), expected.shape)
    assert (model.kernel_, model.lam_) == (kernels[i], lams[j])
    assert_allclose((kernels[i].gram(X) + lams[j] * np.eye(30)) @ model.alpha_, y)


def test_unscaled_columns(sample):
    X, y = sample(20, 2)
    X *= [1e8, 1]
    peers = [Ridge(lam, fit_intercept=False, solver="svd") for lam in (0, 5)]
    expected = [np.mean((y - cross_val_predict(p, X, y, cv=LeaveOneOut())) ** 2) for p in peers]
    assert_allclose(KernelRidgeCV([Linear()], [0, 5]).fit(X, y).loo_errors_, [expected], rtol=1e-6)


def test_a_pair_that_rounding_spoils_is_named_and_never_chosen(sample):
    with pytest.warns(RuntimeWarning, match=r"\(RBF\(sigma=1\), 0\), \(RBF\(sigma=1\), 1e-15\)"):
        model = KernelRidgeCV([RBF(1)], [0, 1e-15, 1]).fit(*sample(50, 1))
    assert np.isinf(model.loo_errors_).tolist() == [[True, True, False]]
    assert model.lam_ == 1


def test_one_kernel_or_one_lam_needs_no_list(sample):
    assert KernelRidgeCV(RBF(1), 0.5).fit(*sample(9, 1)).loo_errors_.shape == (1, 1)


@pytest.mark.parametrize(("kernels", "lams", "name"), [([], [1], "kernels"), ([RBF()], [], "lams")])
def test_an_empty_list_is_refused(kernels, lams, name):
    with pytest.raises(ValueError, match=f"{name} is empty"):
        KernelRidgeCV(kernels, lams).fit([1, 2], [1, 2])


def test_progress_is_logged_only_on_request(sample, caplog):
    model = KernelRidgeCV([RBF(1), Linear()], [1]).fit(*sample(9, 1))
    assert not caplog.messages
    with caplog.at_level(logging.INFO):
        model.fit(*sample(9, 1))
    assert [message[:13] for message in caplog.messages] == ["Kernel 1 of 2", "Kernel 2 of 2"]
