import subprocess
import sys

import numpy as np
import pytest
from numpy.linalg import norm

from probkernel.kernels import RBF, check_kernel, check_psd

VALID = [
    lambda x, y: x @ y / (norm(x) * norm(y)),
    lambda x, y: np.exp(-norm(x - y)),
    lambda x, y: np.exp(x @ y),
    lambda x, y: np.exp(x @ y) - 1,
    lambda x, y: np.exp(-(x @ x - 2 * x @ y + y @ y)),
    lambda x, y: norm(x) + norm(y) - norm(x - y),
    lambda x, y: np.cos(np.sum(x - y)),
    lambda x, y: np.minimum(abs(x), abs(y)).sum(),
    lambda x, y: np.float32(x) @ np.float32(y),
    lambda x, y: np.pi - np.arccos(np.clip(x @ y / norm(x) / norm(y), -1, 1)),
]
INVALID = [
    lambda x, y: np.tanh(x @ y),
    lambda x, y: x @ y - (x @ y) ** 2,
    lambda x, y: 1 - norm(x - y),
    lambda x, y: np.exp(-(norm(x - y) ** 3)),
]


@pytest.mark.parametrize("dim", [1, 3])
@pytest.mark.parametrize("f", VALID)
def test_kernels_are_not_refuted(f, dim):
    assert str(check_kernel(f, dim)).startswith("No counterexample found")


@pytest.mark.parametrize("dim", [1, 2, 10])
@pytest.mark.parametrize("f", INVALID)
def test_other_functions_get_a_small_witness(f, dim):
    v = check_kernel(f, dim)
    assert v.refuted and len(v.points) <= 4
    assert v.weights @ [[f(x, y) for y in v.points] for x in v.points] @ v.weights < 0


def test_a_kernel_for_positive_points_only():
    def intersection(x, y):
        return np.minimum(x, y).sum()

    assert "negative coordinates" in check_kernel(intersection).reason
    assert not check_kernel(intersection, points=np.random.default_rng(0).random((30, 3))).refuted


def test_rounding_is_forgiven():
    X = np.random.default_rng(0).random((1000, 10))
    single = np.float32(X[:100])
    for K in (RBF().gram(np.arange(24) / 16), X @ X.T, single @ single.T, np.zeros((3, 3))):
        assert not check_psd(K).refuted


@pytest.mark.parametrize("spread", [0, 20])
@pytest.mark.parametrize(
    "K", [[[1e-10, 3e-10], [3e-10, 1e-10]], [[0, 1], [1, 0]], [[0, 1], [1, 5]], np.eye(60) - 0.021]
)
def test_witnesses_hold_at_any_scale_of_each_row(K, spread):
    scale = np.logspace(-spread, spread, len(K))
    K = K * np.outer(scale, scale)
    v = check_psd(K)
    assert v.refuted
    assert v.weights @ K[np.ix_(v.points, v.points)] @ v.weights < 0


def test_asymmetry_is_refuted():
    assert "not symmetric, since K[0, 1] = 9 but K[1, 0] = 1" in str(check_psd([[2, 9], [1, 2]]))
    assert "not symmetric" in check_kernel(lambda x, y: x[0] * y[1]).reason


def test_nan_is_an_error():
    with pytest.raises(ValueError, match="NaN"):
        check_psd([[1, np.nan], [np.nan, 1]])
    with pytest.raises(ValueError, match="NaN"):
        check_kernel(lambda x, y: np.nan)


def test_a_verdict_is_neither_true_nor_false():
    with pytest.raises(TypeError, match="refuted"):
        bool(check_psd([[1]]))


def test_scipy_is_not_needed():
    code = (
        "import sys; sys.modules['scipy'] = None; from probkernel import RBF, check_kernel; "
        "print(check_kernel(RBF()).refuted, RBF().truncated(2).features([1]).shape)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False (1, 3)\n"
