"""Valid kernels, many of them awkwardly computed. It needs only NumPy, so Pyodide runs it too."""

import math

import numpy as np
from numpy import exp, float32
from numpy.linalg import norm

from probkernel.kernels import RBF, Kernel, Linear, as_kernel, check_kernel
from probkernel.kernels.validity import require_kernel


class Expanded(Kernel):
    """The Laplace kernel, with a distance that loses half its digits or more."""

    def __init__(self, dtype):
        self.dtype = dtype

    def matrix(self, X, Y):
        X, Y = X.astype(self.dtype), Y.astype(self.dtype)
        squares = (X**2).sum(axis=1)[:, None] - 2 * X @ Y.T + (Y**2).sum(axis=1)
        return exp(-np.sqrt(squares.clip(min=0)))


class Normalised(Kernel):
    def matrix(self, X, Y):
        a, b = (1 + (X**2).sum(axis=1)) ** 30, (1 + (Y**2).sum(axis=1)) ** 30
        return (1 + X @ Y.T) ** 30 / np.sqrt(np.outer(a, b))


def normalised(x, y, sqrt=np.sqrt):
    return (1 + x @ y) ** 30 / sqrt((1 + x @ x) ** 30 * (1 + y @ y) ** 30)


def single_square(x, y):
    return float32(x @ y + 1) ** 2 - 1


KERNELS = {
    "warped cosine": lambda x, y: np.cos(exp(x[0]) - exp(y[0])),
    "fast cosine": lambda x, y: math.cos(x[0] ** 3 - y[0] ** 3),
    "tail of exp": lambda x, y: exp(x @ y) - 1 - x @ y,
    "longer tail": lambda x, y: math.exp(x @ y) - 1 - x @ y - (x @ y) ** 2 / 2,
    "cosh": lambda x, y: math.cosh(x @ y) - 1,
    "logarithm": lambda x, y: -math.log(1 - x[0] * y[0]),
    "single square": single_square,
    "single, offset": lambda x, y: float32(x @ y + 100) ** 2 - 10_000,
    "single, decimal": lambda x, y: float(float32(x @ y + 0.7)) ** 2 - 0.49,
    "big constant": lambda x, y: (x @ y + 1e9) - 1e9,
    "normalised": normalised,
    "normalised by math": lambda x, y: normalised(x, y, math.sqrt) + 1,
    "power of cosine": lambda x, y: (x @ y) ** 30 / np.sqrt((x @ x) ** 30 * (y @ y) ** 30),
    "expanded RBF": lambda x, y: exp(-(x @ x - 2 * x @ y + y @ y)),
    "factored RBF": lambda x, y: exp(-x @ x) * exp(2 * x @ y) * exp(-y @ y),
    "half RBF": lambda x, y: np.float16(exp(-(x - y) @ (x - y))),
    "pinned RBF": lambda x, y: exp(-(x - y) @ (x - y)) - exp(-x @ x - y @ y),
    "polarised": lambda x, y: ((x + y) @ (x + y) - (x - y) @ (x - y)) / 4,
    "Brownian": lambda x, y: norm(x) + norm(y) - norm(x - y),
    "angle": lambda x, y: np.pi - np.arccos(np.clip(x @ y / norm(x) / norm(y), -1, 1)),
    "periodic": lambda x, y: exp(-(np.sin(np.pi * (x - y)) ** 2).sum()),
    "tents": lambda x, y: np.maximum(0, 1 - abs(x - y) / 5).prod(),
    "same cell": lambda x, y: (np.floor(x) == np.floor(y)).all(),
    "double subclass": Expanded(np.float64),
    "single subclass": Expanded(float32),
    "normalised subclass": Normalised(),
    "sum": Linear() + single_square,
    "overflowing sum": RBF() + Normalised(),
    "power": (as_kernel(single_square) * Expanded(np.float64)) ** 3,
}
SPREADS = [(1e-9, 0), (1e-4, 0), (1e-2, 0), (1, 0), (20, 0), (300, 0), (1, 1e3), (1, 1e7)]


def false_refutations(seed):
    """Try each kernel in the search and on data, and return all that is held against them."""
    random = np.random.RandomState(seed)
    found = []
    for number, (name, f) in enumerate(KERNELS.items()):
        kernel, dim = as_kernel(f), (1, 2, 5)[(number + seed) % 3]
        if (verdict := check_kernel(f, dim, seed)).refuted:
            found.append(f"{name}, dim={dim}: {verdict}")
        for spread, offset in SPREADS:
            X = offset + spread * random.normal(size=(random.choice([2, 5, 20]), dim))
            if random.rand() < 0.3:
                X = np.vstack([X.round(), X[:1]])
            try:
                K = kernel.gram(X)
            except ArithmeticError, ValueError:
                continue
            try:
                require_kernel(kernel, K, X)
            except ValueError as error:
                found.append(f"{name}: {error}")
            if (verdict := check_kernel(f, points=X[:3])).refuted:
                found.append(f"{name}: {verdict}")
    return found


if __name__ == "__main__":
    print([line for seed in range(3) for line in false_refutations(seed)])
