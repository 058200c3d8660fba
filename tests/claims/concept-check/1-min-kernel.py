import numpy as np

from booktools.derivations import rank


def staircases(code):
    phi, F, K, j = (code("def phi")[name] for name in ("phi", "F", "K", "inputs"))
    x, length = j[:, None], np.linalg.norm(phi(4))
    yield "similarity of two of them by the smaller one", np.minimum(x, j) == F @ F.T
    yield "That is the square of $k(4, 4)$", (phi(4) @ phi(4)) ** 2 == K[3, 3] ** 2
    yield "That is the length. We asked for its square, $k(4, 4)$", np.isclose(length**2, K[3, 3])
    yield "Each vector is one 1 short", (x > j).sum(axis=1) == K.diagonal() - 1
    yield "their kernel is at least 1", K.min() == 1
    both = ((x[:, None] >= j) & (x >= j)).sum(axis=2)
    yield "counts the places where both have a one", both == F @ F.T
    yield "both have ones in the first two columns only", phi(2) & phi(4) == (j <= 2)
    yield "asks whether the rod reaches position $j$", (x >= j) == F
    yield "A product of two indicators is 1 exactly when both statements hold", both == F @ F.T
    yield (
        r"The squared length of $\varphi(x)$ must be $k(x, x)$, which is $x$",
        both.diagonal() == j,
    )
    yield "Could fewer coordinates do? No", rank(K) == len(j)
