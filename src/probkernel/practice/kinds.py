"""The kinds of problem, and the way from a seed to a problem."""

import reprlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from numbers import Integral
from types import MappingProxyType
from typing import NamedTuple

from probkernel.practice.drawing import Dice, Draft, Unsuitable
from probkernel.practice.generators import (
    bayes,
    dimension,
    feature_map,
    gram,
    joint,
    kernel_or_not,
    kernelize,
    least_norm,
    likelihood,
    normal,
    normal_pair,
    representer,
    ridge,
    screening,
    svm,
    threshold,
)
from probkernel.practice.records import Problem

EDITION = 2  # rises whenever a seed gives other numbers than before
MAX_SEED = 10**15 - 1  # JavaScript, too, holds every seed exactly


class Kind(NamedTuple):
    """A kind of problem.

    Attributes:
        title: Its title, as plain text.
        generate: Draws one candidate. Call `problem`, which repeats it until the numbers suit.
        hints: One for each part. A part may bring its own instead.
        beyond: Whether it goes beyond the book's two sheets. Then a sheet has it only on request.
    """

    title: str
    generate: Callable[[Dice], Draft]
    hints: tuple[str, ...]
    beyond: bool = False


KINDS: Mapping[str, Kind] = MappingProxyType(
    {
        "joint": Kind("A joint table", joint.generate, joint.HINTS),
        "bayes": Kind("Total probability and Bayes' rule", bayes.generate, bayes.HINTS),
        "screening": Kind("A screening test", screening.generate, screening.HINTS),
        "normal": Kind("Normal probabilities", normal.generate, normal.HINTS),
        "dimension": Kind("The dimension of a feature space", dimension.generate, dimension.HINTS),
        "feature-map": Kind("Evaluating a feature map", feature_map.generate, feature_map.HINTS),
        "kernel-or-not": Kind("Kernel or not?", kernel_or_not.generate, kernel_or_not.HINTS),
        "gram": Kind("A Gram matrix", gram.generate, gram.HINTS),
        "ridge": Kind("Kernel ridge regression", ridge.generate, ridge.HINTS),
        "least-norm": Kind("The solution of least norm", least_norm.generate, least_norm.HINTS),
        "kernelize": Kind("Kernelizing an objective", kernelize.generate, kernelize.HINTS),
        "representer": Kind(
            "Does the representer theorem apply?", representer.generate, representer.HINTS
        ),
        "svm": Kind("An SVM by hand", svm.generate, svm.HINTS),
        "likelihood": Kind(
            "Maximum likelihood", likelihood.generate, likelihood.HINTS, beyond=True
        ),
        "threshold": Kind("A Bayes threshold", threshold.generate, threshold.HINTS, beyond=True),
        "normal-pair": Kind(
            "Conditioning a normal pair", normal_pair.generate, normal_pair.HINTS, beyond=True
        ),
    }
)
"""Each kind of problem by its name, in the order of the book."""

STANDARD = tuple(name for name, kind in KINDS.items() if not kind.beyond)  # of a sheet or an exam


def problem(kind: str, seed: int) -> Problem:
    """The problem of this kind that this seed gives.

    Args:
        kind: A name in `KINDS`.
        seed: A whole number, 0 or more, of up to 15 digits.

    Examples:
        >>> p = problem("bayes", 7)
        >>> print(p.title, len(p.parts), p == problem("bayes", 7))
        Total probability and Bayes' rule 3 True
    """
    if kind not in KINDS:
        raise ValueError(f"{reprlib.repr(kind)} is not a topic; choose from {', '.join(KINDS)}")
    if isinstance(seed, bool) or not isinstance(seed, Integral) or not 0 <= int(seed) <= MAX_SEED:
        raise ValueError(
            f"seed is {reprlib.repr(seed)}; give a whole number, 0 or more, of up to 15 digits"
        )
    dice = Dice(kind, int(seed))
    while True:
        with suppress(Unsuitable):
            question, parts = KINDS[kind].generate(dice)
            hinted = (
                p._replace(hint=p.hint or hint)
                for p, hint in zip(parts, KINDS[kind].hints, strict=True)
            )
            return Problem(KINDS[kind].title, question, tuple(hinted))
