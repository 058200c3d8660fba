import numpy as np
from numpy.linalg import lstsq, norm

from booktools.derivations import array, generic, index, number


def vectors(x=array(3), y=array(3), a=number(), b=number(), i=index(3)):
    plus, minus, sides = norm(x + y) ** 2, norm(x - y) ** 2, x @ x + y @ y
    words = {"it holds": np.isclose(plus, sides), "Warm-up:": 182, "If both vectors are": (1, 1)}
    corners = np.cumsum([0 * x, x, y, -x], axis=0)
    across = corners[[2, 1]] - corners[[0, 3]]
    words["diagonals are $x + y$ and $x - y$"] = np.allclose(across, [x + y, x - y])
    words |= {"we may put": -y, "remains": plus + minus}
    words["they are 8 and 4"] = np.allclose([norm([2, 2]) ** 2, 2 * norm([1, 1]) ** 2], [8, 4])
    words["Their cross terms have opposite signs"] = np.isclose(plus - sides, sides - minus)
    mentioned = [np.square(a + b), np.square(a - b), sides]
    return locals()


def norms(code, x=array(2), y=array(2)):
    shapes = [x + y, x - y], [x, y, x, y]
    totals = [[sum(norm(lines, p, axis=1) ** 2) for lines in shapes] for p in (1, 2, np.inf)]
    words = {"Only the 2-norm passes": np.allclose(totals, code["totals"])}
    projected = np.outer([2, 1], [2, 1]) @ x / 5  # onto a line: it must not raise the penalty
    works = norm(projected) <= norm(x) and norm(projected, 1) > norm(x, 1)
    return {"words": words | {r"works for the penalty $\|w\|^2$ and not for $\|w\|_1$": works}}


def midpoint(u=array(3), v=array(3), X=generic(6, 3), a=number(), b=number(), lam=number(-1, 2)):
    m = lstsq(np.ones((2, 1)), [u, v])[0][0]  # the point nearest to both, by least squares
    loss, penalty = norm([m, u, v] @ X.T - 1, 1, axis=1), lam * norm([m, u, v], axis=1) ** 2
    words = {"two different weight vectors": not np.allclose(u, v)}
    words["the penalty at $m$ is strictly below"] = penalty[0] < penalty[1:].mean() - 1e-9
    words["the loss at $m$ is at most"] = loss[0] <= loss[1:].mean() + 1e-9
    words["divide by 4"] = np.isclose(norm(u + v) ** 2 / 4, m @ m)
    return locals()
