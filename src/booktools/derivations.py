"""What the files in tests/derivations import to describe their symbols."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import linprog

from booktools.page.sampling import Unsuitable
from probkernel import Kernel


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


def feature_map(k: Kernel) -> Callable[[Any], Any]:
    """φ, for one point."""
    return lambda x: k.features([x])[0]


def derivative(f: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """By a tiny imaginary step, which is exact up to rounding if f is analytic."""
    return lambda x: np.imag(f(x + 1e-30j)) / 1e-30


def gradient(f: Callable[[Any], Any], u: Any) -> Any:
    def along(e: Any) -> Any:
        return derivative(lambda t: f(u + t * e))(0)

    return np.array([along(e) for e in np.eye(len(u))])


def rank(A: Any) -> int:
    return int(np.linalg.matrix_rank(A, tol=1e-9))


def is_psd(K: Any) -> bool:
    return bool(np.allclose(K, K.T) and np.linalg.eigvalsh(K)[0] >= -1e-10 * abs(K).max())


def is_convex(values: Any) -> bool:
    """For a function's values on an even grid."""
    return bool(np.diff(values, 2).min() > -1e-12)


def separable(F: Any, y: Any) -> bool:
    """Whether some weights give each row of F the sign of its label."""
    return bool(linprog(0 * F[0], -F * np.c_[y], -np.ones(len(y)), bounds=(None, None)).success)


class Draw:
    """One symbol's share of a sample. The samples take turns at being of four kinds.

    Small whole numbers give a counterexample that can be checked by hand, and reals one that is
    no coincidence. Zeros and ±1, and vectors on one line, are where inequalities are tight.
    """

    def __init__(self, seed: int, symbol: int) -> None:
        self.seed = seed
        self.kind = ("whole", "real", "tiny", "aligned")[seed % 4]
        self.rng = np.random.default_rng([seed, symbol])

    def array(self, shape: tuple[int, ...]) -> Any:
        if self.kind == "real":
            return self.rng.normal(size=shape) * (0.2 if self.seed % 16 == 5 else 1)
        if self.kind == "whole":
            return self.rng.integers(-2, 4, shape).astype(float)
        if self.kind == "tiny":
            return self.rng.integers(-1, 2, shape) * float(self.rng.random() > 0.25) + 0.0
        line = np.random.default_rng(self.seed).uniform(0.5, 1.5, shape[-1:])
        multiples = [1.0] if self.seed % 16 == 3 else [1, 2, 0.5, -1]
        return np.multiply.outer(self.rng.choice(multiples, shape[:-1]), line if shape else 1)


class Drawn(NamedTuple):
    """As a parameter's default, it makes the parameter a free symbol with values from `draw`."""

    draw: Callable[[Draw], Any]


class Index(int):
    """An index that also knows what a sum over it runs through."""

    among: range

    def moved(self, value: int) -> Index:
        other = Index(value)
        other.among = self.among
        return other


def array(*shape: int) -> Drawn:
    """Any vector or matrix of this shape, including zero, equal and parallel ones."""
    return Drawn(lambda draw: draw.array(shape))


def generic(*shape: int) -> Drawn:
    """A number, vector or matrix with nothing special about it."""
    return Drawn(lambda draw: draw.rng.normal(size=shape or None))


def psd(n: int) -> Drawn:
    """A PSD matrix, often singular."""
    return Drawn(lambda draw: (F := draw.array((n, n))) @ F.T)


def number(low: float | None = None, high: float | None = None) -> Drawn:
    """Any number, or one in a range: often an end of it or a whole number."""

    def within(draw: Draw) -> float:
        if low is None or high is None:
            return float(draw.array(()))
        special = [low, high, *(n for n in (-1, 0, 1, 2) if low < n < high)]
        return float(
            draw.rng.choice(special) if draw.seed % 2 == 0 else draw.rng.uniform(low, high)
        )

    return Drawn(within)


def one_of(*values: Any) -> Drawn:
    return Drawn(lambda draw: values[draw.rng.integers(len(values))])


def index(last: int, first: int = 1) -> Drawn:
    """A whole number from `first` to `last`. A sum over it runs through them all."""
    start = Index(first)
    start.among = range(first, last + 1)
    return Drawn(lambda draw: start.moved(int(draw.rng.choice(start.among))))


def probabilities(*shape: int) -> Drawn:
    """Masses that sum to 1, of which some are often 0."""

    def masses(draw: Draw) -> Any:
        weights = abs(draw.array(shape))
        weights.flat[draw.rng.integers(weights.size)] += 1
        return weights / weights.sum()

    return Drawn(masses)


def require(condition: object) -> None:
    """Pass over this sample unless the condition holds."""
    if not condition:
        raise Unsuitable


def extends[F](base: Callable[..., Any]) -> Callable[[F], F]:
    """Add to the symbols of `base`. A parameter without a default gets the symbol of its name."""

    def extending(function: F) -> F:
        vars(function)["base"] = base
        return function

    return extending
