import numpy as np
import pytest

from probkernel.models import KernelLAD, KernelRidge, KernelRidgeCV, KernelSVM, NystromRidge

MAKERS = {
    "ridge": KernelRidge,
    "lad": KernelLAD,
    "svm": lambda kernel, lam: KernelSVM(kernel, 1 / lam),
    "cv": lambda kernel, lam: KernelRidgeCV([kernel], [lam]),
    "nystrom": NystromRidge,
}


@pytest.fixture(params=MAKERS)
def make(request):
    """Each model in turn, as a function of a kernel and a penalty."""
    return MAKERS[request.param]


@pytest.fixture(params=["ridge", "cv", "nystrom"])
def make_ridge(request):
    """Each model that is ridge regression on a small data set."""
    return MAKERS[request.param]


@pytest.fixture
def sample():
    """A function that gives seeded points and noisy targets."""

    def draw(n, d, seed=0):
        random = np.random.default_rng(seed)
        X = random.normal(size=(n, d))
        return X, np.sin(2 * X[:, 0]) + X[:, -1] / 2 + 0.3 * random.normal(size=n)

    return draw


@pytest.fixture
def makers():
    """Each model by name."""
    return MAKERS
