import numpy as np

from booktools.derivations import finite_space, number


def population(men=0.5):
    """Four outcomes: colour-blind man, other man, colour-blind woman, other woman."""
    M, C = np.array([True, True, False, False]), np.array([True, False, True, False])
    shares = [men * 0.1, men * 0.9, (1 - men) * 0.01, (1 - men) * 0.99]
    P, F, counts = finite_space(shares)["P"], ~M, 1000 * np.array([men, 1 - men])
    rate, posterior = P(C, given=[M]), P(M, given=[C])
    words = {"The rate within the group,": rate, "“$C$ and $M$”, and": rate}
    words |= {"It is tempting to read": rate, "as the same thing": posterior}
    words |= {"Divide by": P(C), "contains the factor": men, "learn anything, such as": men}
    words["the first divides by all men"] = np.isclose(rate, P(C, M) / men)
    words |= {"to 1 become": rate / P(C, given=[F]), "The odds start at 1 to": P(F) / men}
    words |= {"to 9, so": 9 * P(M, C) / P(F, C), "most colour-blind people": posterior > 0.5}
    return locals()


def any_mix(men=number(0.1, 0.9)):
    """Unequal groups, so that a rule with the wrong weights fails."""
    return population(men)
