"""Loads the values at which a page's formulas are evaluated, from tests/derivations."""

import runpy
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from booktools.tex.evaluate import Symbols

SEEDS = range(5)


@cache
def draws(file: Path, name: str) -> list[Symbols]:
    """What the function `name` in `file` returns for each seed."""
    if not file.exists():
        raise LookupError(f"create {file}, with a function {name}(rng) that returns the symbols")
    function = load(file).get(name)
    if function is None:
        raise LookupError(f"{file} has no function {name}")
    return [function(np.random.default_rng(seed)) or {} for seed in SEEDS]


@cache
def load(file: Path) -> dict[str, Any]:
    return runpy.run_path(str(file))


def finite_space(probabilities: ArrayLike) -> dict[str, Any]:
    """P, E, var and cov, for events and random variables given as one entry per outcome."""
    p = np.array(probabilities, dtype=float).ravel()

    def E(X: Any, given: Sequence[Any] = ()) -> float:
        weights = p * np.prod(given, axis=0)
        return float(np.sum(weights * X) / np.sum(weights))

    def P(*events: Any, given: Sequence[Any] = ()) -> float:
        return E(np.all(events, axis=0), given)

    def cov(X: Any, Y: Any) -> float:
        return E((X - E(X)) * (Y - E(Y)))

    return {"P": P, "E": E, "cov": cov, "var": lambda X: cov(X, X)}
