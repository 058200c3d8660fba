import numpy as np
from numpy.linalg import lstsq, norm

from booktools.derivations import array, generic, index, number


def vectors(x=array(3), y=array(3), a=number(), b=number(), i=index(3)):
    plus, minus, sides = norm(x + y) ** 2, norm(x - y) ** 2, x @ x + y @ y
    words = {"it holds": np.isclose(plus, sides), "Warm-up:": 182, "If both vectors are": (1, 1)}
    words["Their cross terms have opposite signs"] = np.isclose(plus - sides, sides - minus)
    mentioned = [-y, np.square(a + b), np.square(a - b), sides]
    return locals()


def norms(code, x=array(2), y=array(2)):
    shapes = [x + y, x - y], [x, y, x, y]
    totals = [[sum(norm(lines, p, axis=1) ** 2) for lines in shapes] for p in (1, 2, np.inf)]
    return {"words": {"Only the 2-norm passes": np.allclose(totals, code["totals"])}}


def midpoint(u=array(3), v=array(3), X=generic(6, 3), a=number(), b=number(), lam=number(0, 2)):
    m = lstsq(np.ones((2, 1)), [u, v])[0][0]  # the point nearest to both, by least squares
    loss, penalty = norm([m, u, v] @ X.T - 1, 1, axis=1), lam * norm([m, u, v], axis=1) ** 2
    words = {
        "two different weight vectors": not np.allclose(u, v),
        "the penalty at $m$ is strictly below": penalty[0] < penalty[1:].mean() - 1e-9,
        "the loss at $m$ is at most": loss[0] <= loss[1:].mean() + 1e-9,
    }
    return locals()
