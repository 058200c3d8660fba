"""Seeded data for the benchmark."""

import numpy as np

from probkernel.kernels import RBF


def regression(n, d, noise=0.3):
    """Return standard normal points, and a noisy function of two random directions."""
    random = np.random.default_rng(0)
    directions = random.normal(size=(d, 2))
    X = random.normal(size=(n, d))
    u, v = (X @ (directions / np.linalg.norm(directions, axis=0))).T
    return X, np.sin(2 * u) + v / 2 + noise * random.normal(size=n)


def classification(n, d, noise=0.3):
    X, y = regression(n, d, noise)
    return X, np.sign(y)


def rbf(d):
    """Return the kernel that scikit-learn uses by default, with γ = 1/d."""
    return RBF(np.sqrt(d / 2))


def size(n, d):
    return f"{n:,} × {d}"
