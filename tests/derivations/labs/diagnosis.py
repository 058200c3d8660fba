import numpy as np

from booktools.derivations import finite_space


def any_test(rng):
    ill, positive = np.indices((2, 2)).reshape(2, 4) == 1
    return finite_space(rng.dirichlet(np.ones(4))) | {"D": ill, "T_plus": positive}
