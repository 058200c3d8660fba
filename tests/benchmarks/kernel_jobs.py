"""Jobs for kernels, for the validity checks and for the rest of the package but its models."""

import os
import subprocess
import sys
import tempfile
from fractions import Fraction
from functools import partial

import numpy as np
from data import rbf, regression, size
from measure import Case, Job, within
from sklearn.metrics.pairwise import linear_kernel, pairwise_kernels, polynomial_kernel, rbf_kernel
from sklearn.preprocessing import PolynomialFeatures

from probkernel.kernels import Bilinear, Linear, Min, Polynomial, check_kernel, check_psd
from probkernel.probability import Joint

LOW = [(100, 2), (100, 20), (1000, 2), (1000, 20), (4000, 2), (4000, 20)]
SWEEP = [(150, 7), (3000, 7)]


def gram(kernel, peer, shapes, target=2):
    for n, d in shapes:
        X, _ = regression(n, d)
        yield Case(size(n, d), partial(kernel(d).gram, X), partial(peer, X), target=target)


def two_sets(shapes, target):
    for n, d in shapes:
        X, Y = np.split(regression(2 * n, d)[0], 2)
        calls = partial(rbf(d).gram, X, Y), partial(rbf_kernel, X, Y)
        yield Case(size(n, d), *calls, target=target)


def minimum():
    for n in (150, 3000):
        x = np.random.default_rng(0).integers(1, 101, n).astype(float)
        yield Case(size(n, 1), partial(Min(100).gram, x), partial(np.minimum.outer, x, x), target=1)


def bilinear():
    A = np.eye(7) + 1
    return gram(lambda d: Bilinear(A), lambda X: X @ A @ X.T, SWEEP, target=1)


def features():
    def same_monomials(ours, peer):
        within(1e-9)(np.sort(ours[1] / ours[0]), np.sort(peer[1] / peer[0]))

    for n, d in [(150, 7), (3000, 15)]:
        X, _ = regression(n, d)
        ours = partial(Polynomial(3, c=1).features, X)
        peer = partial(PolynomialFeatures(3).fit_transform, X)
        yield Case(size(n, d), ours, peer, same_monomials)


def single():
    for d in (2, 300):
        (x, y), _ = regression(2, d)
        yield Case(size(1, d), partial(rbf(d), x, y), partial(rbf_kernel, [x], [y]))


def psd():
    def same_verdict(verdict, eigenvalues):
        assert verdict.refuted == (eigenvalues[0] < -1e-8)

    X, _ = regression(2000, 5)
    matrices = {
        "kernel": rbf(5).gram(X),
        "no kernel": np.tanh(X @ X.T),
        "witness of many rows": np.eye(2000) - 1.001 / 2000,
    }
    for name, K in matrices.items():
        ours = partial(check_psd, K)
        yield Case(f"2,000, {name}", ours, partial(np.linalg.eigvalsh, K), same_verdict, target=3)


def laplace(x, y):
    return np.exp(-np.abs(x - y).sum())


def search():
    def by_hand(X):
        K = pairwise_kernels(X, X.copy(), metric=laplace)
        return not np.allclose(K, K.T) or np.linalg.eigvalsh(K)[0] < -1e-8

    def same_verdict(verdict, refuted):
        assert verdict.refuted == refuted

    for n in (30, 300):
        X, _ = regression(n, 3)
        ours = partial(check_kernel, laplace, points=X)
        yield Case(size(n, 3), ours, partial(by_hand, X), same_verdict, target=1)


def joint():
    def ours(table):
        j = Joint(table, x=range(len(table)), y=range(len(table)))
        return j.covariance(), j.is_independent()

    def by_hand(table):
        p = [[Fraction(cell) for cell in row] for row in table]
        px = [sum(row) for row in p]
        py = [sum(column) for column in zip(*p, strict=True)]
        cells = [(x, y, cell) for x, row in enumerate(p) for y, cell in enumerate(row)]
        mean_x, mean_y = (sum(x * q for x, q in enumerate(marginal)) for marginal in (px, py))
        covariance = sum(x * y * cell for x, y, cell in cells) - mean_x * mean_y
        return covariance, all(cell == px[x] * py[y] for x, y, cell in cells)

    for n in (5, 200):
        counts = np.random.default_rng(0).integers(1, 1000, (n, n))
        total = counts.sum()
        table = [[f"{count}/{total}" for count in row] for row in counts]
        yield Case(
            size(n, n), partial(ours, table), partial(by_hand, table), np.testing.assert_equal, 1
        )


def importing():
    def start(module):
        return subprocess.run([sys.executable, "-c", f"import {module}"], env=env).returncode

    with tempfile.TemporaryDirectory() as cache:  # so that both sides have compiled bytecode
        env = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        calls = partial(start, "probkernel"), partial(start, "sklearn.kernel_ridge")
        assert [call() for call in calls] == [0, 0]
        yield Case("new process", *calls, target=8)


JOBS = {
    "rbf": Job("RBF Gram", "`rbf_kernel`", partial(gram, rbf, rbf_kernel, LOW)),
    "rbf-two": Job("RBF Gram, two sets", "`rbf_kernel`", partial(two_sets, LOW, 2)),
    "rbf-wide": Job(
        "RBF Gram, 200 columns",
        "`rbf_kernel`, on two sets",
        partial(two_sets, [(100, 200), (1000, 200), (4000, 200)], 1.4),
    ),
    "polynomial": Job(
        "Polynomial Gram",
        "`polynomial_kernel`",
        partial(gram, lambda d: Polynomial(3, c=1), partial(polynomial_kernel, gamma=1), LOW),
    ),
    "sum": Job(
        "Sum of kernels",
        "`rbf_kernel + linear_kernel`",
        partial(
            gram, lambda d: rbf(d) + Linear(), lambda X: rbf_kernel(X) + linear_kernel(X), SWEEP
        ),
    ),
    "product": Job(
        "Product of kernels",
        "`rbf_kernel * linear_kernel`",
        partial(
            gram, lambda d: rbf(d) * Linear(), lambda X: rbf_kernel(X) * linear_kernel(X), SWEEP
        ),
    ),
    "power": Job(
        "Power of a kernel",
        "`(rbf_kernel + 1) ** 4`",
        partial(gram, lambda d: (rbf(d) + 1) ** 4, lambda X: (rbf_kernel(X) + 1) ** 4, SWEEP),
    ),
    "min": Job("Min Gram", "`np.minimum.outer`, which checks nothing", minimum),
    "bilinear": Job("Bilinear Gram", "`X @ A @ X.T`, which checks nothing", bilinear),
    "features": Job("Cubic features", "`PolynomialFeatures`", features),
    "single": Job("One k(x, y)", "`rbf_kernel`", single),
    "check-psd": Job("check_psd", "`np.linalg.eigvalsh`", psd),
    "check-kernel": Job("check_kernel", "`pairwise_kernels` and `eigvalsh`", search),
    "joint": Job("Joint table", "loops over `Fraction`", joint),
    "import": Job("Import", "`import sklearn.kernel_ridge`", importing),
}
