"""Subclasses and plain functions, on numbers and on items."""

import pickle
import threading
from dataclasses import dataclass
from itertools import batched

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist, pdist
from threadpoolctl import threadpool_info, threadpool_limits

from probkernel import RBF, Kernel, Linear, Polynomial, as_kernel

X = np.random.default_rng(0).normal(size=(30, 3))


@dataclass
class Laplace(Kernel):
    width: float = 1

    def matrix(self, X, Y):
        return np.exp(-cdist(X, Y) / self.width)


class Squares(Kernel):
    def matrix(self, X, Y):
        return X**2 @ Y.T**2

    def features(self, X):
        return np.square(X)


def shared(a, b):
    return len(set(a) & set(b))


@pytest.mark.parametrize(
    ("k", "K"),
    [
        (Laplace(2), np.exp(-cdist(X, X) / 2)),
        (Laplace() * Linear() + 1, np.exp(-cdist(X, X)) * (X @ X.T) + 1),
        (RBF() + np.dot, np.exp(-(cdist(X, X) ** 2) / 2) + X @ X.T),
        (np.dot * (np.dot + Linear()), 2 * (X @ X.T) ** 2),
        ((2 * as_kernel(np.dot)) ** 3, (2 * X @ X.T) ** 3),
    ],
)
def test_they_join_the_algebra_but_prove_nothing(k, K):
    assert_allclose(k.gram(X), K)
    assert_allclose(k.matrix(X, X[:4]), K[:, :4])
    assert k(X[0], X[1]) == pytest.approx(K[0, 1])
    assert not k.proven
    assert pickle.loads(pickle.dumps(k)) == k


def test_built_in_kernels_and_their_algebra_are_proven():
    assert (3 * RBF() * Polynomial(2) + 1).proven


def test_features_are_optional_and_join_the_algebra():
    F = ((Squares() + 1) ** 2 * Linear()).features(X)
    assert_allclose(F @ F.T, (X**2 @ X.T**2 + 1) ** 2 * (X @ X.T))
    with pytest.raises(ValueError, match=r"Laplace\(width=1\) has no known feature map"):
        (Laplace() + 1).features(X)


@pytest.mark.parametrize("parent", [RBF, Linear])
def test_a_subclass_of_a_built_in_kernel_gets_none_of_its_shortcuts(parent):
    class Lopsided(parent):
        def matrix(self, X, Y):
            return X - Y.T

    x = np.arange(700.0)
    assert_allclose(Lopsided().gram(x), x[:, None] - x)
    assert not Lopsided().proven
    with pytest.raises(ValueError, match="no known feature map"):
        Lopsided().features(x)


@pytest.mark.parametrize(
    ("matrix", "message"),
    [
        (lambda self, X, Y: Y @ X.T, r"shape \(2, 3\).*got float64 in shape \(3, 2\)"),
        (lambda self, X, Y: None, "must return real numbers"),
        (lambda self, X, Y: 1j * X @ Y.T, "got complex128"),
        (lambda self, X, Y: np.log(X - Y.T), r"-inf for x = \[1.0\] and y = \[1.0\]"),
        (lambda self, X, Y: np.multiply(X, 2, out=X), "read-only"),
    ],
)
def test_a_faulty_matrix_is_named(matrix, message):
    with pytest.raises(ValueError, match=message):
        type("Mine", (Kernel,), {"matrix": matrix})().gram([1, 2], [1, 2, 3])


@pytest.mark.parametrize(
    "items",
    [
        ["ab", "bc", "abc"],
        np.array(["ab", "bc", "abc"]),
        pd.Series(["ab", "bc", "abc"], index=[7, 3, 5]),
        pd.DataFrame({"word": ["ab", "bc", "abc"]}),
        [{1, 2}, {2, 3}, {1, 2, 3}],
        [[1, 2], [2, 3], [1, 2, 3]],
        [["a", "b", "b"], ["b", "c", "c"], ["a", "b", "c"]],
    ],
)
def test_points_may_be_items(items):
    assert (as_kernel(shared) + 1).gram(items).tolist() == [[3, 2, 3], [2, 3, 3], [3, 3, 4]]


def test_two_items_give_a_number():
    assert as_kernel(shared)("cat", "cart") == as_kernel(shared)({1, 2, 3}, {1, 2, 3}) == 3


@pytest.mark.parametrize(
    ("k", "points", "message"),
    [
        (RBF() + shared, ["a", "b"], "the text 'a'.*kernel of your own"),
        (shared, ["a", None], "None among its items in row 1"),
        (shared, pd.Series(["a", np.nan]), "nan among its items in row 1"),
        (shared, "cat", r"write \[point\]"),
        (np.dot, [[1, 2], [3, "x"]], "the text 'x' in row 1, column 1"),
    ],
)
def test_bad_items_are_named(k, points, message):
    with pytest.raises(ValueError, match=message):
        as_kernel(k).gram(points)


def test_the_median_bandwidth():
    assert RBF.for_points(X).sigma == pytest.approx(np.median(pdist(X)))
    assert RBF.for_points([0, 0, 0, 0, 3]).sigma == 3
    # Two uniform points on [0, 1] are within d with probability 1 − (1 − d)².
    assert RBF.for_points(np.linspace(0, 1, 10**5)).sigma == pytest.approx(1 - 0.5**0.5, abs=0.01)
    with pytest.raises(ValueError, match="no two different points"):
        RBF.for_points([2, 2])


def test_the_quick_route_of_the_rbf_gives_its_formula():
    Z = np.random.default_rng(0).normal(size=(900, 4))
    assert_allclose(RBF(2).gram(Z, Z[:700]), RBF(2).matrix(Z, Z[:700]), rtol=1e-13)


def test_a_very_long_sum_is_refused_with_advice_that_works():
    kernels = [Linear()] * 1200
    with pytest.raises(ValueError, match="batched"):
        sum(kernels)
    assert sum(sum(group) for group in batched(kernels, 50, strict=True))(1, 2) == 2400
    assert pickle.loads(pickle.dumps(sum(kernels[:200]))).features([1]).shape == (1, 200)


def test_a_tower_of_powers_is_refused():
    with pytest.raises(ValueError, match="Use gram"):
        ((((Linear() + 1) ** 1000) ** 1000) ** 1000).features([[1, 2]])


@pytest.mark.parametrize(("own", "limit"), [(True, 2), (False, 1)])
def test_no_threads_for_a_readers_code_or_beyond_the_limit_on_blas(own, limit, monkeypatch):
    seen = set()

    def matrix(self, X, Y):
        seen.add(threading.current_thread())
        return X @ Y.T

    monkeypatch.setattr(Linear, "matrix", matrix)
    k = type("Mine", (Kernel,), {"matrix": matrix})() if own else Linear()
    with threadpool_limits(limit):
        k.gram(np.ones(2000))
    assert seen == {threading.current_thread()}


def test_an_overflow_in_threads_is_raised_and_blas_gets_its_threads_back():
    before = threadpool_info()
    with pytest.raises(ValueError, match="overflows"):
        Linear().gram(np.r_[1e200, np.ones(2000)])
    assert threadpool_info() == before


def test_a_matrix_from_a_mixin_replaces_the_quick_route_too():
    class Manhattan:
        def matrix(self, X, Y):
            return np.exp(-cdist(X, Y, "cityblock") / self.sigma)

    k = type("Mine", (Manhattan, RBF), {})(2)
    assert_allclose(k.gram(X), np.exp(-np.abs(X[:, None] - X).sum(axis=2) / 2))
    with pytest.raises(ValueError, match="no known feature map"):
        k.truncated(3)


def test_features_are_not_inherited_across_a_new_matrix_but_can_be_built_on():
    class Doubled(Squares):
        def matrix(self, X, Y):
            return 2 * super().matrix(X, Y)

    class Fourfold(Linear):
        def matrix(self, X, Y):
            return 4 * super().matrix(X, Y)

        def features(self, X):
            return 2 * super().features(X)

    with pytest.raises(ValueError, match="no known feature map"):
        (Doubled() + 1).features(X)
    assert_allclose((Fourfold() + 1).features(X), np.c_[2 * X, np.ones(len(X))])
