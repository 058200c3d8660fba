import numpy as np
from numpy import allclose, isclose
from numpy.linalg import norm

from booktools.derivations import generic


def diagonals(x, y):
    return np.array([norm(x + y), norm(x - y)]) ** 2


def the_law(x=generic(3), y=generic(3)):
    corners = np.array([0 * x, x, x + y, y])
    sides = norm(corners - np.roll(corners, 1, axis=0), axis=1) ** 2
    law = isclose(sum(diagonals(x, y)), sum(sides))
    yield "the squares of the two diagonals add up to the squares of the four sides", law
    yield "That counts two sides", isclose(x @ x + y @ y, sum(sides[:2]))
    yield "A squared length is the inner product of a vector with itself", isclose(sides[1], x @ x)
    yield "A squared length is the sum of the squared coordinates", isclose(sides[1], sum(x**2))
    flat = [isclose(sum(diagonals(x, t * x)), 2 * (1 + t**2) * x @ x) for t in (0, 2)]
    yield "the law also holds when they are parallel or zero", flat
    gain, loss = (diagonals(x, y) - x @ x - y @ y) * [1, -1]
    yield r"$\|x + y\|^2$ is not $\|x\|^2 + \|y\|^2$", not isclose(gain, 0)
    yield "one squared diagonal gains exactly what the other loses", isclose(gain, loss)


def figures(code):
    x, turn = code("slider")["x"], np.radians(np.arange(30, 151, 15))
    plus, minus = np.diff(
        [diagonals(x, y) for y in 2 * np.c_[np.cos(turn), np.sin(turn)]], axis=0
    ).T
    yield "one diagonal grows and the other shrinks", plus * minus < 0
    yield "the total stays put", allclose(plus + minus, 0)
    steady = isclose(plus / minus, -1)
    yield "the squared lengths of the diagonals change but their sum does not", steady


def norms(x=generic(3)):
    added = isclose(norm(x, 1), sum(abs(x)))
    yield "the 1-norm, which adds the absolute values of the coordinates", added
    yield "the max-norm, which takes the largest of them", norm(x, np.inf) == max(abs(x))


def midpoint(X=generic(4, 3), y=generic(4), u=generic(3), v=generic(3)):
    W = np.array([u, v, (u + v) / 2])
    errors = W @ X.T - y
    halfway = allclose(errors[2], errors[:2].mean(axis=0))
    yield "Each error at $m$ is the average of their two errors", halfway
    J = abs(errors).sum(axis=1) + (W**2).sum(axis=1)
    # With no penalty, every weight from 0 to 1 fits the targets 0 and 1 equally well.
    ties = np.ptp([abs(w) + abs(w - 1) for w in (0, 0.5, 1)]) == 0
    yield r"with $\lambda > 0$ as in that question", ties and J[2] < J[:2].mean()
    yield "So there is only one minimiser", J[2] < J[:2].mean()
