import numpy as np

from booktools.derivations import finite_space, number


def population(men=0.5):
    """Four outcomes: colour-blind man, other man, colour-blind woman, other woman."""
    M = np.array([True, True, False, False])
    C = np.array([True, False, True, False])
    women = 1 - men
    shares = [men * 0.1, men * 0.9, women * 0.01, women * 0.99]
    words = {"The rate within the group,": shares[0] / men}
    counts = {"mentioned": [1000 * sum(shares[:2]), 1000 * sum(shares[2:])]}
    return finite_space(shares) | counts | {"M": M, "F": ~M, "C": C, "words": words}


def any_mix(men=number(0.1, 0.9)):
    """Unequal groups, so that a rule with the wrong weights fails."""
    return population(men)
