import numpy as np

from booktools.derivations import finite_space

# Four outcomes: colour-blind man, other man, colour-blind woman, other woman.
EVENTS = {
    "M": np.array([True, True, False, False]),
    "F": np.array([False, False, True, True]),
    "C": np.array([True, False, True, False]),
}


def population(rng):
    return finite_space([50, 450, 5, 495]) | EVENTS


def any_population(rng):
    return finite_space(rng.dirichlet(np.ones(4))) | EVENTS
