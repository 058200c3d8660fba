"""How time and memory grow on inputs too large to run a peer beside them."""

from functools import partial

import pytest
from data import rbf, regression
from measure import run_once, within

from probkernel.models import KernelRidge, NystromRidge


def ridge(X, y):
    model = KernelRidge(rbf(10), 1).fit(X, y)
    within(1e-8)(model.predict(X[::100]) + model.alpha_[::100], y[::100])


def refused(X, y):
    with pytest.raises(ValueError, match="NystromRidge"):
        KernelRidge(rbf(10)).fit(X, y)


def scaling():
    """Yield what was done, its seconds and its peak of extra memory in MB."""
    for label, n, fit in [
        ("Ridge, {n:,} points (Gram matrix: {gram:,} MB)", 20_000, ridge),
        ("Ridge, {n:,} points: refused", 60_000, refused),
        ("Nyström, {n:,} points", 100_000, NystromRidge(rbf(10)).fit),
        ("Nyström, {n:,} points", 1_000_000, NystromRidge(rbf(10)).fit),
    ]:
        _, seconds, megabytes = run_once(partial(fit, *regression(n, 10)))
        yield label.format(n=n, gram=8 * n**2 // 10**6), seconds, megabytes
