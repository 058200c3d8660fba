import numpy as np

from booktools.derivations import finite_space

# Four outcomes: ill and positive, ill and negative, healthy and positive, healthy and negative.
EVENTS = {
    "D": np.array([True, True, False, False]),
    "T_plus": np.array([True, False, True, False]),
    "T_minus": np.array([False, True, False, True]),
}


def hiv(rng):
    return finite_space([999, 1, 99, 98901]) | EVENTS


def any_test(rng):
    return finite_space(rng.dirichlet(np.ones(4))) | EVENTS
