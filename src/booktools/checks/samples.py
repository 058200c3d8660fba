"""Draws the values at which a page's formulas are evaluated, from tests/derivations."""

import inspect
import runpy
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from booktools.derivations import Draw, Drawn
from booktools.page.sampling import Unsuitable
from booktools.page.variables import variables_of
from booktools.tex.evaluate import Symbols

SEEDS = range(5)  # for a formula that names its own function
MANY_SEEDS = range(256)


@dataclass(frozen=True)
class Scope:
    """The function `name` in `file`, beside the page's Python blocks, nearest last."""

    file: Path
    name: str
    blocks: tuple[str, ...] = ()

    @property
    def functions(self) -> list[Callable[..., Any]]:
        """It and those that it extends, the most basic first."""
        if self.name == "code":
            return [lambda code: code]
        if not self.file.exists():
            raise LookupError(
                f"create {self.file}, with a function {self.name} that returns the symbols"
            )
        found = [load(self.file).get(self.name)]
        if found[0] is None:
            raise LookupError(f"{self.file} has no function {self.name}")
        while base := getattr(found[0], "base", None):
            found.insert(0, base)
        return found  # type: ignore[return-value]


@cache
def load(file: Path) -> dict[str, Any]:
    return runpy.run_path(str(file))


@cache
def parameters(scope: Scope) -> dict[str, Any]:
    """Each parameter's default. Those that have one are free: the page may give them a value."""
    signatures = map(inspect.signature, scope.functions)
    found: dict[str, Any] = {}
    for signature in signatures:
        for name, parameter in signature.parameters.items():
            if parameter.default is not parameter.empty or name in ("rng", "code"):
                found[name] = parameter.default
    return found


def seeds(scope: Scope) -> range:
    is_random = "rng" in parameters(scope) or any(
        isinstance(d, Drawn) for d in parameters(scope).values()
    )
    return MANY_SEEDS if is_random else range(1)


def arguments(scope: Scope, seed: int, pins: Symbols) -> dict[str, Any]:
    """The value of each parameter for this seed, unless it is pinned."""
    values: dict[str, Any] = {}
    for name, default in parameters(scope).items():
        if isinstance(default, Drawn):
            default = default.draw(Draw(seed, zlib.crc32(name.encode())))
        values[name] = shaped(pins[name], default) if name in pins else default
    if "code" in values:
        values["code"] = variables_of(scope.blocks)
    return values | {"rng": np.random.default_rng(seed)}


def sample(scope: Scope, seed: int, pins: Symbols) -> Symbols | None:
    """The symbols for this seed, with some free ones pinned. None if they cannot be worked out."""
    values = arguments(scope, seed, pins)
    has_boundaries = any(isinstance(default, Drawn) for default in parameters(scope).values())
    excused = (Unsuitable, ArithmeticError, np.linalg.LinAlgError) if has_boundaries else Unsuitable
    symbols = {name: value for name, value in values.items() if name not in ("rng", "code")}
    for function in scope.functions:
        known = values | symbols
        try:
            with np.errstate(divide="raise", invalid="raise"):
                new = function(**{name: known[name] for name in signature_of(function)}) or {}
        except excused:
            return None
        symbols |= new | {"words": symbols.get("words", {}) | new.get("words", {})}
    return {name: value for name, value in symbols.items() if name not in ("rng", "code")}


@cache
def signature_of(function: Callable[..., Any]) -> list[str]:
    return list(inspect.signature(function).parameters)


def shaped(value: Any, like: Any) -> Any:
    """A pinned value in the drawn one's form: v = 0 is the zero vector, and i stays an index."""
    if isinstance(like, int) and np.ndim(value) == 0 and value == round(value):
        return like.moved(round(value)) if hasattr(like, "moved") else round(value)
    return (
        np.zeros(np.shape(like)) if np.ndim(like) and np.ndim(value) == 0 and value == 0 else value
    )


@cache
def draws(file: Path, name: str) -> list[Symbols]:
    """What the function `name` in `file` returns for each of a few seeds."""
    found = [drawn for seed in SEEDS if (drawn := sample(Scope(file, name), seed, {})) is not None]
    if not found:
        raise LookupError(f"{name} has no sample that meets its `require`")
    return found
