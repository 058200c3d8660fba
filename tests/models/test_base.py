"""What holds for every model, whatever it is given."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import r2_score
from sklearn.metrics.pairwise import rbf_kernel

from probkernel.kernels import RBF, Constant, Linear, Polynomial
from probkernel.models import KernelLAD, KernelRidge, KernelRidgeCV, KernelSVM, NystromRidge

X = np.array([[250, 30], [12, 240], [200, 100], [40, 180], [90, 90], [130, 10]], dtype=float)
Y = np.array([0, 1, 0, 1, 1, 0], dtype=float)


def values(model, Z):
    return getattr(model, "decision_function", model.predict)(Z)


def with_cell(array, index, value):
    changed = array.astype(object)
    changed[index] = value
    return changed.tolist()


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


def test_alpha_and_intercept_give_the_function(make, sample):
    X, y = sample(60, 3)
    Z, _ = sample(3000, 3, seed=1)
    model = make(RBF(1), 0.1).fit(X, np.sign(y))
    K = rbf_kernel(Z, getattr(model, "landmarks_", X), gamma=0.5)
    assert_allclose(values(model, Z), K @ model.alpha_ + model.intercept_, atol=1e-9)


@pytest.mark.parametrize("flat", [[1, 2, 3], [1, 2]])
def test_wrong_shape_names_both_shapes(make, flat):
    with pytest.raises(ValueError, match=rf"shape \(6, 2\).*shape \({len(flat)},\)"):
        make(RBF(100), 1).fit(X, Y).predict(flat)


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (with_cell(X, (3, 1), np.nan), Y, "X has NaN in row 3, column 1"),
        (with_cell(X, (2, 0), np.inf), Y, "X has inf in row 2, column 0"),
        (X, with_cell(Y, 4, np.nan), "y has (NaN|nan) in row 4"),
        (X, with_cell(Y, 5, -np.inf), "y has -inf in row 5"),
        (X, with_cell(Y, 1, None), "y has .*None.* in row 1"),
        (X, pd.array(with_cell(Y, 2, None), dtype="Int64"), "y has .* in row 2"),
        (np.empty((0, 2)), [], "X has no rows"),
        (X, Y[:5], r"X has 6 rows but y has shape \(5,"),
        (X, np.c_[Y, Y], r"y has shape \(6, 2\)"),
        (pd.DataFrame({"age": X[:, 0], "town": list("abcdef")}), Y, "X has .*column 'town'"),
    ],
)
def test_bad_data_is_named(make, X, y, message):
    with pytest.raises(ValueError, match=message):
        make(RBF(100), 1).fit(X, y)


def test_bad_query_is_named(make):
    with pytest.raises(ValueError, match="X has NaN in row 1, column 0"):
        make(RBF(100), 1).fit(X, Y).predict([[1, 2], [np.nan, 2]])


def test_columns_in_another_order_are_named(make):
    table = pd.DataFrame(X, columns=["age", "dose"])
    model = make(RBF(100), 1).fit(table, Y)
    with pytest.raises(ValueError, match=r"\['dose', 'age'\].*\['age', 'dose'\]"):
        model.predict(table[["dose", "age"]])
    expected = pytest.approx(model.predict(table))
    assert model.predict(X) == expected
    assert model.fit(X, Y).predict(table.set_axis(["a", "b"], axis=1)) == expected


@pytest.mark.parametrize(
    "convert",
    [
        np.ndarray.tolist,
        pd.DataFrame,
        lambda array: pd.DataFrame(array, index=range(6, 0, -1)).convert_dtypes().squeeze(),
        lambda array: array.astype(np.uint8),
        lambda array: array.astype(np.float16),
        lambda array: array.astype(object),
        lambda array: array.reshape(6, -1),
        np.asfortranarray,
        read_only,
    ],
)
def test_the_form_of_the_data_does_not_matter(make, convert):
    clean = make(Linear(), 100).fit(X, Y)
    model = make(Linear(), 100).fit(convert(X), convert(Y))
    assert_allclose(values(model, convert(X)), values(clean, X), atol=1e-8)
    assert model.score(convert(X), convert(Y)) == pytest.approx(clean.score(X, Y))


@pytest.mark.parametrize(("kernel", "scale"), [(RBF(100), 1), (Linear(), 1), (Linear(), 1e4)])
def test_the_callers_arrays_are_neither_changed_nor_kept(make, kernel, scale):
    points, targets = scale * X, Y.copy()
    model = make(kernel, 1).fit(points, targets)
    before = values(model, scale * X)
    assert_array_equal(points, scale * X)
    assert_array_equal(targets, Y)
    points[:] = targets[:] = 7
    assert_array_equal(values(model, scale * X), before)


def test_a_plain_function_gives_the_kernels_fit(make, sample):
    X, y = sample(25, 2)
    models = [make(k, 0.5).fit(X, np.sign(y)) for k in (Polynomial(2), lambda x, y: (x @ y) ** 2)]
    assert_allclose(values(models[1], X + 1), values(models[0], X + 1), atol=1e-7)


def test_a_function_that_is_no_kernel_is_refused_with_its_witness(make):
    with pytest.raises(ValueError, match=r"not a kernel.*k\(2, 2\) = -12"):
        make(lambda x, y: x @ y - (x @ y) ** 2, 1).fit([0.5, 2], [0, 1])


@pytest.mark.parametrize("kernel", ["rbf", RBF, None])
def test_something_else_as_the_kernel_is_refused(make, kernel):
    with pytest.raises(ValueError, match=r"such as RBF\(sigma=1\)"):
        make(kernel, 1).fit(X, Y)


@pytest.mark.parametrize("lam", [-1, np.nan, np.inf])
def test_a_bad_penalty_is_refused(make, lam):
    with pytest.raises(ValueError, match=r"(lams?|C) must be a finite number"):
        make(Linear(), lam).fit(X, Y)


def test_the_zero_kernel_gives_the_zero_function(make):
    assert_allclose(values(make(Constant(0), 1).fit(X, Y), X), 0, atol=1e-12)


@pytest.mark.parametrize(
    "model",
    [
        KernelRidge(RBF()),
        KernelRidge(lambda x, y: x @ y),
        KernelLAD(lambda x, y: x @ y),
        KernelSVM(lambda x, y: x @ y),
        KernelRidgeCV([RBF()], [1]),
        NystromRidge(RBF(), landmarks=60_000),
    ],
)
def test_too_many_points_are_refused_before_allocating(model):
    x = np.arange(60_000.0)
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=r"29 GB.*8 GiB.*NystromRidge"):
            model.fit(x, x % 2)
        assert tracemalloc.get_traced_memory()[1] < 2e7
    finally:
        tracemalloc.stop()


def test_a_failed_refit_leaves_the_model_as_it_was(make):
    model = make(lambda x, y: np.minimum(x, y).sum(), 1).fit(X, Y)
    before = dict(vars(model))
    with pytest.raises(ValueError, match="not a kernel"):
        model.fit([-1, -2], [5, 6])
    assert vars(model).keys() == before.keys()
    assert all(getattr(model, name) is value for name, value in before.items())


def test_an_unfitted_model_says_so(make):
    with pytest.raises(ValueError, match="not fitted yet"):
        make(RBF(), 1).predict(X)


@pytest.mark.parametrize("y", [Y, 0 * Y, 0 * Y + 0.1])
def test_score_is_r_squared(y):
    model = KernelRidge(RBF(100), 1).fit(X, y)
    expected = r2_score(y, model.predict(X)) if np.ptp(y) else float(not y.any())
    assert model.score(X, y) == pytest.approx(expected)


def test_models_load_scipy_late_and_never_scikit_learn_or_pandas():
    code = """
import sys
from probkernel.kernels import RBF
from probkernel.models import KernelRidge, KernelSVM
assert "scipy" not in sys.modules
for model in KernelRidge(RBF()), KernelSVM(RBF()):
    model.fit([0, 1, 2], [0, 0, 1]).score([1], [0])
assert not {"sklearn", "pandas"} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_score_with_weights_that_leave_a_constant_y():
    assert KernelRidge(Linear()).fit([1, 2], [1, 2]).score([1, 2, 3], [1, 1, 5], [1, 1, 0]) == 0
