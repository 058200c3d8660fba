import math
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from runpy import run_path

import mpmath
import numpy as np
import pytest
from mpmath import e
from numpy.linalg import norm
from sklearn import datasets

from probkernel.kernels import (
    RBF,
    Bilinear,
    Kernel,
    Linear,
    Min,
    as_kernel,
    check_kernel,
    check_psd,
)
from probkernel.kernels.validity import require_kernel

SWEEP = run_path(str(Path(__file__).with_name("valid_sweep.py")))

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
    "f", [lambda x, y: (x & y).sum(), lambda x, y: x.sort(), lambda x, y: math.log(0 * x[0])]
)
def test_an_exception_in_the_function_names_its_arguments(f):
    with pytest.raises((TypeError, ValueError), match=r"y = \[1.0, 1.0\], as read-only flat float"):
        check_kernel(f)


def test_a_verdict_is_neither_true_nor_false():
    with pytest.raises(TypeError, match="refuted"):
        bool(check_psd([[1]]))


def test_scipy_is_not_needed():
    code = (
        "import sys; sys.modules['scipy'] = None; from probkernel import RBF, check_kernel; "
        "print(check_kernel(RBF()).refuted, RBF().truncated(2).features([1]).shape)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False (1, 3)\n"


def exactly(verdict, f):
    """cᵀKc for a witness, in 60 digits."""
    with mpmath.workdps(60):
        X = [mpmath.matrix(x) for x in verdict.points.tolist()]
        terms = list(zip(verdict.weights.tolist(), X, strict=True))
        return sum(mpmath.mpf(a) * b * f(x, y) for a, x in terms for b, y in terms)


class Squashed(Kernel):
    def matrix(self, X, Y):
        return np.tanh(X @ Y.T)


@pytest.mark.parametrize("seed", range(3))
def test_no_kernel_of_the_sweep_is_refuted(seed):
    assert SWEEP["false_refutations"](seed) == []


@pytest.mark.parametrize(
    ("f", "true"),
    [
        (lambda x, y: np.cos(np.exp(x) - np.exp(y)), lambda x, y: mpmath.cos(e**x - e**y)),
        (lambda x, y: np.exp(x * y) - 1 - x * y, lambda x, y: e ** (x * y) - 1 - x * y),
        (lambda x, y: np.float32(x @ y + 1) ** 2 - 1, lambda x, y: (x * y + 1) ** 2 - 1),
        (
            SWEEP["normalised"],
            lambda x, y: (1 + x * y) ** 30 / ((1 + x * x) * (1 + y * y)) ** 15,
        ),
    ],
)
def test_rounding_and_overflow_refute_nothing(f, true):
    assert not check_kernel(f, dim=1).refuted
    with mpmath.workdps(100):
        for scale in (0.001, 5):
            X = [mpmath.mpf(scale) * step for step in range(1, 9)]
            K = mpmath.matrix([[true(x, y) for y in X] for x in X])
            unit = mpmath.diag([K[i, i] ** -0.5 for i in range(len(X))])
            assert min(mpmath.eigsy(unit * K * unit, eigvals_only=True)) > -1e-50


@pytest.mark.parametrize(
    ("f", "points"),
    [
        (lambda x, y: 1 - abs(x - y), [1.7e9, 1.7e9 + 3]),
        (lambda x, y: -x * y, [1e-12, 2e-12]),
        (lambda x, y: abs(x - y) <= 1, [0, 1, 2]),
        (lambda x, y: x @ y < 1, [0.1, 2]),
        (lambda x, y: max(0, 1 - x[0] * y[0]), [0, 2]),
        (lambda x, y: np.float32(np.tanh(x @ y)), [1, 2, 3]),
        (lambda x, y: [[5, 4], [4, 1]][x][y], [0, 1]),
        (Min(3) * (lambda x, y: 1 - abs(x - y) * 2), [1, 3]),
    ],
)
def test_a_true_witness_survives_the_nudging(f, points):
    v = check_kernel(f, points=points)
    assert v.weights @ as_kernel(f).gram(v.points) @ v.weights < 0


def test_typed_decimals_are_refuted_with_a_remark():
    assert Fraction("1.7321") ** 2 > 3 > Fraction("1.73205") ** 2
    v = check_psd([[1, 1.7321], [1.7321, 3]])
    assert v.refuted and "rounding the entries to four decimal places could explain it" in v.reason
    for K in ([[1, 1.7421], [1.7421, 3]], [[1, 2], [2, 1]]):
        assert check_psd(K).reason.endswith("< 0")


@pytest.mark.parametrize("name", ["breast_cancer", "wine", "digits", "diabetes"])
def test_a_computed_inverse_is_symmetric_enough(name):
    B = getattr(datasets, f"load_{name}")().data
    for rows in (B, B[:8]):
        Bilinear(np.linalg.pinv(np.cov(rows.T)))
    assert "not symmetric" in check_psd([[1, 0.5], [0.50001, 1]]).reason


@pytest.mark.parametrize("start", [2000, 10**6, 10**9])
def test_whole_values_get_an_exact_answer(start):
    v = check_kernel(lambda x, y: x + y, points=range(start, start + 5))
    assert exactly(v, lambda x, y: x[0] + y[0]) < 0
    assert not check_kernel(lambda x, y: x * y, points=range(start, start + 5)).refuted


@pytest.mark.parametrize("a", [10**6, 1e6, 10**30, Fraction(10**7, 3)])
def test_exact_matrices_get_an_exact_answer(a):
    K = [[a, a + 1], [a + 1, a + 2]]
    c = [int(weight) for weight in check_psd(K).weights]
    assert sum(c[i] * Fraction(K[i][j]) * c[j] for i in (0, 1) for j in (0, 1)) < 0
    assert not check_psd([[a, 2 * a], [2 * a, 4 * a]]).refuted
    assert "not symmetric" in check_psd([[a, a + 1], [a, a + 2]]).reason


def test_exact_answers_on_singular_matrices():
    random = np.random.default_rng(0)
    for _ in range(100):
        F = random.integers(-2, 3, size=(5, 3)).astype(object)
        K = 10**20 * F @ F.T
        assert not check_psd(K).refuted
        K -= np.eye(5, dtype=object)
        v = check_psd(K)
        c = np.array([Fraction(weight) for weight in v.weights])
        assert c @ K[np.ix_(v.points, v.points)] @ c < 0


@pytest.mark.parametrize("width", [1e-9, 0.003, 0.2, 1, 5, 17, 4000, 3e11])
def test_a_tent_of_any_width_is_refuted_in_the_plane(width):
    v = check_kernel(lambda x, y: max(0, 1 - norm(x - y) / width))
    assert exactly(v, lambda x, y: max(0, 1 - mpmath.norm(x - y) / width)) < 0


def test_functions_of_plain_numbers():
    assert not check_kernel(lambda x, y: math.cos(x - y), dim=1).refuted
    assert not check_kernel(lambda x, y: math.cos(x[0] - y[0]), dim=1).refuted
    assert not check_kernel(math.gcd, points=range(1, 9)).refuted
    assert as_kernel(math.gcd).gram([4, 6]).tolist() == [[4, 2], [2, 6]]
    assert check_kernel(math.lcm, dim=1).refuted


@pytest.mark.parametrize("f", [lambda x, y: np.cos(x - y), lambda x, y: math.cos(x - y)])
def test_a_function_of_numbers_is_sent_to_dim_1(f):
    with pytest.raises((TypeError, ValueError), match="dim=1"):
        check_kernel(f)


@pytest.mark.parametrize("part", [0, Linear(), RBF()])
def test_undefined_points_are_passed_over_one_by_one(part):
    v = check_kernel(as_kernel(lambda x, y: -math.log(1 - x[0] * y[0])) + part, dim=1)
    assert not v.refuted and "undefined" in v.reason
    assert check_kernel(as_kernel(lambda x, y: 9 * math.log(1 - x[0] * y[0])) + part, 1).refuted


def test_a_huge_dimension_is_refused():
    with pytest.raises(ValueError, match="dim must be at most"):
        check_kernel(Linear(), dim=10**9)


def test_the_witness_names_items():
    v = check_kernel(lambda a, b: a in b or b in a, points=["rain", "rainbow", "bow"])
    assert "points 'rain', 'rainbow', 'bow' with" in v.reason
    v = check_kernel(lambda a, b: len(a | b), points=[{"a"}, {"a", "b"}])
    assert "{'a'}, {'a', 'b'}" in v.reason and v.points.tolist() == [{"a"}, {"a", "b"}]
    assert not check_kernel(lambda a, b: a == b, points=[[1], [1, 2]]).refuted


@pytest.mark.parametrize("n", [5, 1000])
def test_require_kernel_refuses_with_a_witness_and_leaves_k_alone(n):
    X = np.random.default_rng(0).normal(size=(n, 3))
    for kernel in (Squashed(), 0.01 * RBF() + Squashed()):
        K = kernel.gram(X)
        K.flags.writeable = False
        with pytest.raises(ValueError, match=r"not a kernel.*cᵀKc"):
            require_kernel(kernel, K, X)
    for kernel in (SWEEP["Expanded"](np.float32), SWEEP["Normalised"]()):
        for points in (X, X + 1000, 300 * X):
            require_kernel(kernel, kernel.gram(points), points)


def test_a_matrix_that_depends_on_the_other_points_is_refused():
    class Adaptive(Kernel):
        def matrix(self, X, Y):
            return np.exp(-((X - Y.T) ** 2) / X.var())

    X = np.linspace(0, 1, 600)[:, None] ** 2
    with pytest.raises(ValueError, match="not symmetric"):
        require_kernel(Adaptive(), Adaptive().gram(X), X)
