"""The law of total probability, Bayes' rule, and their use in screening for a disease."""

import re
import reprlib
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from probkernel._inputs.numbers import Number, probability
from probkernel._inputs.tables import entries
from probkernel.probability.distribution import Distribution, read_distribution

MAX_RESULTS = 20_000


def total_probability(prior: Mapping[Any, Number], likelihood: Mapping[Any, Number]) -> Fraction:
    """P(A) = Σ P(A | B) P(B), over hypotheses B of which exactly one holds.

    Args:
        prior: P(B) for each hypothesis B. These sum to 1.
        likelihood: P(A | B) for the same hypotheses. These need not sum to 1.

    Examples:
        >>> print(total_probability({"male": 0.5, "female": 0.5}, {"male": 0.1, "female": 0.01}))
        11/200
    """
    return sum(_intersections(prior, likelihood).values(), Fraction(0))


def posterior(prior: Mapping[Any, Number], likelihood: Mapping[Any, Number]) -> Distribution:
    """P(B | A) = P(A | B) P(B) / P(A), for each hypothesis B.

    Args:
        prior: P(B) for each hypothesis B. An earlier posterior will do.
        likelihood: P(A | B) for the same hypotheses.

    Examples:
        >>> posterior({"male": 0.5, "female": 0.5}, {"male": 0.1, "female": 0.01})
        Distribution({'male': '10/11', 'female': '1/11'})
    """
    both = _intersections(prior, likelihood)
    evidence = sum(both.values())
    if not evidence:
        raise ValueError("the evidence has probability 0: no possible hypothesis can produce it")
    return Distribution({hypothesis: p / evidence for hypothesis, p in both.items()})


def _intersections(
    prior: Mapping[Any, Number], likelihood: Mapping[Any, Number]
) -> dict[Any, Fraction]:
    """P(A ∩ B) = P(A | B) P(B) for each hypothesis B."""
    before = read_distribution(prior, "prior")
    given = entries(likelihood, "likelihood")
    unmatched = [b for b in before | given if b not in before or b not in given]
    if unmatched:
        raise ValueError(
            "prior and likelihood must name the same hypotheses, "
            f"but only one of them has {reprlib.repr(unmatched)}"
        )
    return {b: probability(given[b], f"likelihood[{b!r}]") * p for b, p in before.items()}


@dataclass(frozen=True, init=False)
class Screening:
    """P(D | T+) = P(T+ | D) P(D) / P(T+), and its like, for a test T of a disease D.

    Attributes:
        prevalence: P(D), the share of the population who are ill.
        sensitivity: P(T+ | D), the share of the ill who test positive.
        specificity: P(T− | not D), the share of the healthy who test negative.

    Examples:
        >>> test = Screening(prevalence="1%", sensitivity=0.999, specificity=0.999)
        >>> print(test.given("+"), test.given("-"), test.given("+-"))
        111/122 1/98902 1/100
    """

    prevalence: Fraction
    sensitivity: Fraction
    specificity: Fraction

    def __init__(self, *, prevalence: Number, sensitivity: Number, specificity: Number) -> None:
        object.__setattr__(self, "prevalence", probability(prevalence, "prevalence"))
        object.__setattr__(self, "sensitivity", probability(sensitivity, "sensitivity"))
        object.__setattr__(self, "specificity", probability(specificity, "specificity"))

    def given(self, results: str) -> Fraction:
        """P(D | results), for repeated tests that are independent among the ill and the healthy.

        Args:
            results: A `+` or a `-` for each test, as in `"++-"`; at most 20,000 of them.
        """
        if not isinstance(results, str) or not re.fullmatch(r"[-−–+,\s]*", results):
            raise ValueError(f'results is {reprlib.repr(results)}; write them like "+" or "++-"')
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
