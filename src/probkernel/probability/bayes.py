"""The law of total probability, Bayes' rule, and their use in screening for a disease."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from probkernel._inputs.numbers import Number, probability
from probkernel._inputs.tables import read_hypotheses
from probkernel.probability.distribution import Distribution

type ByHypothesis = Mapping[Any, Number]

MAX_RESULTS = 20_000


def total_probability(
    prior: ByHypothesis, likelihood: ByHypothesis, *, densities: bool = False
) -> Fraction:
    """P(A) = Σ P(A | B) P(B), over hypotheses B of which exactly one holds.

    Args:
        prior: P(B) for each hypothesis B. These sum to 1, as from `Distribution.from_weights`.
        likelihood: P(A | B) for the same hypotheses. These need not sum to 1.
        densities: Whether the likelihoods, and so the answer, are densities, which may exceed 1.

    Raises:
        ValueError: If the prior is no distribution, or a likelihood is unmatched or out of range.

    Examples:
        >>> print(total_probability({"male": 0.5, "female": 0.5}, {"male": 0.1, "female": 0.01}))
        11/200
    """
    P_B, P_A_given = read_hypotheses(prior, likelihood, densities)
    return Fraction(sum(P_A_given[B] * P_B[B] for B in P_B))


def posterior(
    prior: ByHypothesis, likelihood: ByHypothesis, *, densities: bool = False
) -> Distribution:
    """P(B | A) = P(A | B) P(B) / P(A), for each B, from the arguments of `total_probability`.

    Raises:
        ValueError: As `total_probability` does, or if P(A) = 0.

    Examples:
        >>> posterior({"male": 0.5, "female": 0.5}, {"male": 0.1, "female": 0.01})
        Distribution({'male': '10/11', 'female': '1/11'})
        >>> print(posterior({"a": 0.5, "b": 0.5}, {"a": 4.4, "b": 2.2}, densities=True)["a"])
        2/3
    """
    P_B, P_A_given = read_hypotheses(prior, likelihood, densities)
    P_A_and = {B: P_A_given[B] * P_B[B] for B in P_B}
    P_A = sum(P_A_and.values())
    if not P_A:
        raise ValueError("the evidence has probability 0: no possible hypothesis can produce it")
    return Distribution({B: P_A_and[B] / P_A for B in P_B})


@dataclass(frozen=True, init=False)
class Screening:
    """P(D | T+) = P(T+ | D) P(D) / P(T+), and its like, for a test T of a disease D.

    Attributes:
        prevalence: P(D), the share of the population who are ill.
        sensitivity: P(T+ | D), the share of the ill who test positive.
        specificity: P(T− | not D), the share of the healthy who test negative.

    Raises:
        ValueError: If one of the three is not a probability.

    Examples:
        >>> test = Screening(prevalence="1%", sensitivity=0.999, specificity=0.999)
        >>> print(test.given("+"), test.given("-"), test.given("+-"))
        111/122 1/98902 1/100
    """

    prevalence: Fraction
    sensitivity: Fraction
    specificity: Fraction

    def __init__(self, *, prevalence: Number, sensitivity: Number, specificity: Number) -> None:
        object.__setattr__(self, "prevalence", Fraction(probability(prevalence, "prevalence")))
        object.__setattr__(self, "sensitivity", Fraction(probability(sensitivity, "sensitivity")))
        object.__setattr__(self, "specificity", Fraction(probability(specificity, "specificity")))

    def given(self, results: str) -> Fraction:
        """P(D | results), for repeated tests that are independent among the ill and the healthy.

        Raises:
            ValueError: Unless `results` is at most 20,000 signs, as in `"++-"`, that can occur.
        """
        if not isinstance(results, str) or not re.fullmatch(r"[-−–+,\s]*", results):
            raise ValueError(f'results is {results!r:.40}; write them like "+" or "++-"')
        positive = results.count("+")
        negative = sum(map(results.count, "-−–"))
        if positive + negative > MAX_RESULTS:
            raise ValueError(f"results has {positive + negative} tests; the limit is {MAX_RESULTS}")
        prior = {"ill": self.prevalence, "healthy": 1 - self.prevalence}
        likelihood = {
            "ill": self.sensitivity**positive * (1 - self.sensitivity) ** negative,
            "healthy": (1 - self.specificity) ** positive * self.specificity**negative,
        }
        return posterior(prior, likelihood)["ill"]
