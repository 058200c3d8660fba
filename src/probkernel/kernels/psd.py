"""Testing whether a matrix can be a Gram matrix."""

from dataclasses import dataclass, field
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from probkernel._inputs.arrays import as_array, as_points
from probkernel._numerics import Array
from probkernel._numerics.blocks import require_fits, slices
from probkernel._numerics.witness import indefinite_rows, simple_weights

ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class Verdict:
    """A counterexample Σᵢⱼ cᵢ cⱼ k(xᵢ, xⱼ) < 0, or the news that none was found.

    Finding none proves nothing, so a verdict is neither true nor false: ask `verdict.refuted`.

    Attributes:
        refuted: Whether a counterexample was found.
        reason: The counterexample in words, or what was tried.
        points: Its points (from `check_kernel`) or its row numbers (from `check_psd`).
            Empty if there is no counterexample.
        weights: One weight for each point, with `weights @ K @ weights < 0` for the Gram
            matrix K of those points. Empty too if the fault is that K is not symmetric.

    Examples:
        >>> verdict = check_psd([[1, 2], [2, 1]])
        >>> verdict.refuted, verdict.points.tolist(), verdict.weights.tolist()
        (True, [0, 1], [1.0, -1.0])
    """

    refuted: bool
    reason: str
    points: NDArray[Any] = field(default_factory=lambda: np.empty(0, dtype=np.intp))
    weights: Array = field(default_factory=lambda: np.empty(0))

    def __str__(self) -> str:
        return f"Refuted: {self.reason}." if self.refuted else f"{self.reason.capitalize()}."

    def __bool__(self) -> NoReturn:
        raise TypeError("A verdict is neither true nor false; ask verdict.refuted.")


def check_psd(K: ArrayLike) -> Verdict:
    """Look for Kᵢⱼ ≠ Kⱼᵢ, or for weights c with cᵀKc < 0.

    Rounding is not held against K: scaled to a unit diagonal, an n × n matrix may have
    eigenvalues down to −n · 1e-12 (or −n · 5e-7 if it is float32, −n · 4e-3 if float16).

    Examples:
        >>> print(check_psd([[1, 2], [2, 1]]))
        Refuted: rows 0, 1 with weights c = (1, -1) give cᵀKc = -2 < 0.
        >>> check_psd([[1, 1], [1, 1]]).refuted
        False
    """
    dtype = as_array(K, "K").dtype
    rounding = max(ROUNDING, 4 * float(np.finfo(dtype).eps)) if dtype.kind == "f" else ROUNDING
    K = as_points(K, "K")
    if K.shape[0] != K.shape[1]:
        raise ValueError(f"K must be a square matrix, such as k.gram(X), got shape {K.shape}.")
    require_fits(K.shape, "A copy of K", "Check a sample of its rows and columns.")
    slack = rounding * np.abs(K.diagonal())
    # In float16 the slack for all n rows can hide anything, but a witness of few rows needs less.
    few = min(len(K), int(0.1 / rounding))
    verdict = judge(K, few * slack)
    return verdict if len(verdict.points) <= few else judge(K, len(K) * slack)


@np.errstate(all="ignore")
def judge(K: Array, slack: Array, X: Array | None = None) -> Verdict:
    """Judge K, forgiving errors up to √(slackᵢ slackⱼ). Name the points X, if given, not rows."""
    slack = slack + np.finfo(np.float64).tiny
    labels = np.arange(len(K)) if X is None else X

    def entry(i: int, j: int) -> str:
        return f"K[{i}, {j}]" if X is None else f"k({_listed(X[i])}, {_listed(X[j])})"

    if pair := _asymmetric_pair(K, np.sqrt(slack)):
        i, j = pair
        a, b = _told_apart(K[i, j], K[j, i])
        reason = f"not symmetric, since {entry(i, j)} = {a} but {entry(j, i)} = {b}"
        return Verdict(True, reason, labels[[i, j]])

    rows = indefinite_rows(K, slack)
    if rows is None:
        return Verdict(False, f"no counterexample found in this {len(K)} × {len(K)} matrix")
    small = K[np.ix_(rows, rows)]
    c = simple_weights(small, slack[rows])
    value = f"{c @ small @ c:.4g}"
    if len(rows) == 1:
        return Verdict(True, f"{entry(rows[0], rows[0])} = {value} < 0", labels[rows], c)
    noun = "rows" if X is None else "points"
    names = _joined([_listed(label) for label in labels[rows]])
    reason = f"{noun} {names} with weights c = {_listed(c)} give cᵀKc = {value} < 0"
    return Verdict(True, reason, labels[rows], c)


def _asymmetric_pair(K: Array, root_slack: Array) -> tuple[int, int] | None:
    for rows in slices(len(K), 64):
        rest = slice(rows.start, None)
        upper = K[rows, rest]
        lower = K[rest, rows].T
        if np.array_equal(upper, lower):
            continue
        allowed = np.outer(root_slack[rows], root_slack[rest]) + ROUNDING * np.abs(upper)
        for i, j in np.argwhere(np.abs(upper - lower) > allowed) + rows.start:
            return i, j
    return None


def _told_apart(a: float, b: float) -> tuple[str, str]:
    digits = next(d for d in range(4, 18) if f"{a:.{d}g}" != f"{b:.{d}g}")
    return f"{a:.{digits}g}", f"{b:.{digits}g}"


def _listed(values: ArrayLike) -> str:
    texts = [str(value).removesuffix(".0") for value in np.ravel(values).tolist()]
    return texts[0] if len(texts) == 1 else f"({_joined(texts)})"


def _joined(texts: list[str]) -> str:
    return ", ".join(texts if len(texts) <= 10 else [*texts[:8], f"… {len(texts) - 8} more"])
