"""Loads the values at which a page's formulas are evaluated, from tests/derivations."""

import runpy
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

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
