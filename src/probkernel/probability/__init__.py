"""Exact probability: every answer is a `Fraction`, unless a square root forces a float."""

from probkernel.probability.bayes import Screening, posterior, total_probability
from probkernel.probability.display import show
from probkernel.probability.distribution import Distribution
from probkernel.probability.joint import Joint

__all__ = ["Distribution", "Joint", "Screening", "posterior", "show", "total_probability"]
