import math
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
    "K",
    [
        [[1e-10, 3e-10], [3e-10, 1e-10]],
        [[0, 1], [1, 0]],
        [[0, 1], [1, 5]],
        np.eye(60) - 0.021,
        np.eye(450) - 1 / 449.5,
        np.eye(450) - 1 / 210,
    ],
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
    with pytest.raises(ValueError, match=r"(?s)NaN.*points=X"):
        check_kernel(lambda x, y: np.nan)
    with pytest.raises(ValueError, match=r"nan for x = \[0.0\]"):
        check_kernel(VALID[0], points=[0, 1])


@pytest.mark.parametrize(
    "f",
    [
        lambda x, y: np.corrcoef(x, y)[0, 1],
        lambda x, y: math.log(x[0]) * math.log(y[0]),
        lambda x, y: np.sum(2 * abs(x * y) / (abs(x) + abs(y))),
        lambda x, y: np.nan if x[0] + y[0] == 3 else x @ y,
    ],
)
def test_invented_points_outside_the_domain_are_passed_over(f):
    verdict = check_kernel(f, dim=5)
    assert not verdict.refuted and "undefined" in verdict.reason


@pytest.mark.parametrize(
    "f",
    [
        lambda x, y: np.minimum(x, y).sum() / np.maximum(x, y).sum(),
        lambda x, y: np.sum(2 * x * y / (x + y)),
    ],
)
def test_jaccard_and_chi_squared_fail_only_at_negative_coordinates(f):
    assert "negative coordinates" in check_kernel(f).reason


@pytest.mark.parametrize(
    ("f", "options"),
    [
        (lambda x, y: np.sum(x * y != 0) / min(np.sum(x != 0), np.sum(y != 0)), {"dim": 8}),
        (lambda x, y: max(0, 1 - math.dist(x, y)), {"dim": 2}),
        (lambda x, y: np.exp(-((norm(x - y) / 1e5) ** 3)), {"dim": 2}),
        (lambda x, y: x @ y - 1, {"points": [0, 1, 2, 1e8]}),
    ],
)
def test_faults_that_few_sets_of_points_show(f, options):
    v = check_kernel(f, **options)
    assert v.weights @ [[f(x, y) for y in v.points] for x in v.points] @ v.weights < 0


def test_half_precision_is_forgiven_its_rounding_and_no_more():
    assert check_psd(np.where(np.eye(300), 1, 2).astype(np.float16)).points.tolist() == [0, 1]
    assert check_psd(np.where(np.eye(300), 1, -0.2).astype(np.float16)).refuted
    # Repeated points add their rounding errors up.
    angles = np.repeat([0, 0.5, 1.2], 300)
    assert not check_psd(np.cos(angles - angles[:, None]).astype(np.float16)).refuted


def test_a_fault_in_the_last_of_many_rows_gets_a_small_witness():
    K = RBF(3).gram(np.random.default_rng(0).normal(size=(600, 10)))
    K[-1, -1] *= 0.8
    v = check_psd(K)
    assert 599 in v.points and len(v.points) <= 20
    assert v.weights @ K[np.ix_(v.points, v.points)] @ v.weights < 0


@pytest.mark.parametrize(
    "f", [lambda x, y: (x & y).sum(), lambda x, y: x.sort(), lambda x, y: math.acos(x @ y)]
)
def test_an_exception_in_the_function_names_its_arguments(f):
    with pytest.raises((TypeError, ValueError), match=r"y = \[1.0, 1.0\], as read-only flat float"):
        check_kernel(f)


@pytest.mark.parametrize("items", [["cat", "cart"], [{1}, {1, 2}], [[1], [1, 2]]])
def test_items_that_are_not_vectors_are_sent_to_check_psd(items):
    with pytest.raises(ValueError, match="check_psd"):
        check_kernel(lambda a, b: a == b, points=items)


def test_a_verdict_is_neither_true_nor_false():
    with pytest.raises(TypeError, match="refuted"):
        bool(check_psd([[1]]))


def test_scipy_is_not_needed():
    code = (
        "import sys; sys.modules['scipy'] = None; from probkernel import RBF, check_kernel; "
        "print(check_kernel(RBF()).refuted, RBF().truncated(2).features([1]).shape)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False (1, 3)\n"
