"""A reader's own kernels, and her own kinds of point, in every model."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.svm import SVC

from probkernel import RBF, Kernel, KernelRidge, KernelSVM, Linear, as_kernel

WORDS = ["cat", "cart", "dog", "dot", "act", "god", "cat", "good"]
LABELS = np.array([1, 1, -1, -1, 1, -1, 1, -1])


class Laplace(Kernel):
    def __init__(self, width=1):
        self.width = width

    def matrix(self, X, Y):
        return np.exp(-cdist(X, Y) / self.width)


class Sigmoid(Kernel):
    def matrix(self, X, Y):
        return np.tanh(X @ Y.T - 1)


class Lopsided(Kernel):
    def matrix(self, X, Y):
        return np.exp(-cdist(X + 0.1, Y))


def shared(a, b):
    return len(set(a) & set(b))


def letters(words):
    return [[letter in word for letter in "acdgort"] for word in words]


def values(model, Z):
    return getattr(model, "decision_function", model.predict)(Z)


@pytest.mark.parametrize("k", [Sigmoid(), Lopsided(), 0.01 * RBF() + Sigmoid(), Lopsided() ** 2])
def test_a_subclass_that_is_no_kernel_is_refused_with_a_witness(make, sample, k):
    X, y = sample(300, 2)
    with pytest.raises(ValueError, match=r"not a kernel.*(< 0|not symmetric)"):
        make(k, 1).fit(X, np.sign(y))


@pytest.mark.parametrize("form", [str, set, list])
def test_items_give_the_fit_of_their_features(make, form):
    model = make(as_kernel(shared) + 1, 0.5).fit([form(word) for word in WORDS], LABELS)
    peer = make(Linear() + 1, 0.5).fit(letters(WORDS), LABELS)
    assert_allclose(values(model, [form("goat")]), values(peer, letters(["goat"])), atol=1e-6)
    with pytest.raises(ValueError, match=r"write \[point\]"):
        model.predict("goat")


@pytest.mark.parametrize("form", [str, set, list, tuple, dict.fromkeys])
def test_repeated_items_need_no_penalty(form):
    items = [form(word) for word in ("a", "ab", "a")]
    assert_allclose(KernelRidge(shared, 0).fit(items, [1, 5, 3]).predict(items), [2, 5, 2])


def test_items_whose_kernel_rounds_to_single_precision_are_not_refuted():
    vectors = np.float32(np.random.default_rng(0).normal(size=(30, 2)) + 10)
    embedding = {f"word {i}": vector for i, vector in enumerate(vectors)}

    def gaussian(s, t):
        a, b = embedding[s], embedding[t]
        return np.exp(-(a @ a + b @ b - 2 * a @ b) / 2)

    words, y = list(embedding), vectors[:, 0]
    expected = KernelRidge(RBF()).fit(vectors, y).predict(vectors)
    assert_allclose(KernelRidge(gaussian).fit(words, y).predict(words), expected, atol=1e-2)


def test_a_model_keeps_its_own_copy_of_a_callable_and_of_the_items():
    class Weighted:
        weight = 1

        def __call__(self, a, b):
            return self.weight * shared(a, b)

    k, items = Weighted(), [{1}, {2}]
    model = KernelRidge(k, 1).fit(items, [4, 6])
    k.weight = 9
    items[0].clear()
    assert_allclose(model.predict([{1}, {2}]), [2, 3])


def test_items_in_cross_validation():
    assert cross_val_score(KernelSVM(shared), WORDS, LABELS, cv=2).mean() > 0.8


def test_a_search_reaches_the_parameters_of_a_subclass(sample):
    X, y = sample(60, 2)
    widths = [0.03, 1, 30]
    ours = GridSearchCV(KernelSVM(Laplace() + 1), {"kernel__left__width": widths}).fit(X, y > 0)
    kernels = [Laplace(width).matrix for width in widths]
    peer = GridSearchCV(SVC(tol=1e-8), {"kernel": kernels}).fit(X, y > 0)
    assert_allclose(*(search.cv_results_["mean_test_score"] for search in (ours, peer)))
    assert repr(ours.estimator.kernel) == "Laplace(width=1) + Constant(c=1)"


def test_changing_the_kernel_after_the_fit_leaves_the_model_alone(make, sample):
    X, y = sample(20, 2)
    k = Laplace()
    model = make(k + 1, 1).fit(X, np.sign(y))
    before = values(model, X)
    k.width = 9
    assert_allclose(values(model, X), before)
