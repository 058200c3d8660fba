"""Finding few rows of a matrix K, and simple weights c, with cᵀKc < 0, and putting them in words.

`slack` is how much of each diagonal entry is put down to rounding: a witness counts only if it
also refutes K + diag(slack). Ties are broken after rounding, so every BLAS finds the same one.
"""

import reprlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from probkernel._numerics import Array, Indices
from probkernel._numerics.blocks import slices
from probkernel._numerics.definite import (
    LARGE,
    MANY,
    exact_direction,
    is_definite,
    negative_directions,
)

FEW = 48  # up to this many rows, trying every triple is quick
TINY = float(np.finfo(np.float64).tiny)
NO_WEIGHTS = np.empty(0)


class Witness(NamedTuple):
    """Some rows, the matrix K on them, and weights c, of which an asymmetric pair has none."""

    rows: Indices
    K: NDArray[Any]
    c: Array
    value: float = 0  # cᵀKc
    remark: str = ""

    def in_words(self, points: NDArray[Any] | None = None) -> str:
        """State the fault. Name the points, if given, and not the rows."""
        names = [_named(x) for x in (self.rows if points is None else points)]
        entry = ("K[{}, {}]" if points is None else "k({}, {})").format
        if not len(self.c):
            a, b = _told_apart(self.K[0, 1], self.K[1, 0])
            return f"not symmetric, since {entry(*names)} = {a} but {entry(*names[::-1])} = {b}"
        claim = f"= {self.value:.4g} < 0{self.remark}"
        if len(names) == 1:
            return f"{entry(*names * 2)} {claim}"
        noun = "rows" if points is None else "points"
        return f"{noun} {_joined(names)} with weights c = {_named(self.c)} give cᵀKc {claim}"


def exact_witness(K: NDArray[Any]) -> Witness | None:
    """Return a witness against a matrix of ints or Fractions, if there is one."""
    for pair in np.argwhere(K != K.T):
        return Witness(pair, K[np.ix_(pair, pair)], NO_WEIGHTS)
    if (c := exact_direction(K)) is None:
        return None
    rows = np.flatnonzero(c)
    weights = c[rows].astype(np.float64 if max(abs(c)) < 2**53 else object)
    return Witness(rows, K[np.ix_(rows, rows)], weights, c @ K @ c)


def find_witness(K: Array, slack: Array, *, single: bool = False) -> Witness | None:
    """Return a witness that outweighs the slack. If that is ample, try `single` precision first."""
    slack = slack + TINY
    if (pair := _asymmetric_pair(K, np.sqrt(slack))) is not None:
        return Witness(pair, K[np.ix_(pair, pair)], NO_WEIGHTS)
    diagonal = K.diagonal() + slack
    if diagonal.min() <= 0:
        rows = np.flatnonzero(diagonal <= 0)[:1]
        return Witness(rows, K[rows][:, rows], np.ones(1), K.diagonal()[rows[0]])
    if single and len(K) > LARGE and is_definite(K, diagonal, np.float32):
        return None
    if is_definite(K, diagonal):
        return None
    rows = _few_rows(K, diagonal)
    K = K[np.ix_(rows, rows)]
    shifted = K + np.diag(slack[rows])
    for c in _simple_weights(shifted):
        if c @ shifted @ c < 0:
            c = np.sign(c[np.flatnonzero(c)[0]]) * c + 0.0  # adding 0.0 turns −0.0 into 0.0
            return Witness(rows, K, c, c @ K @ c)
    return None


def _asymmetric_pair(K: Array, root_slack: Array) -> Indices | None:
    for rows in slices(len(K), 64):
        rest = slice(rows.start, None)
        lower, upper = K[rest, rows], K[rows, rest].T
        if np.array_equal(lower, upper):
            continue
        gap = np.abs(lower - upper)
        if gap.max() > root_slack[rows].min() * root_slack[rest].min():
            allowed = np.outer(root_slack[rest], root_slack[rows]) + 1e-12 * np.abs(upper)
            for pair in np.argwhere((gap > allowed).T):
                return np.asarray(pair + rows.start)
    return None


def _few_rows(K: Array, diagonal: Array) -> Indices:
    """Drop the rows that matter least to the lowest eigenvalue, while it stays negative."""
    size = FEW
    while size < len(K) and is_definite(K[:size, :size], diagonal[:size]):
        size *= 2
    # Scaling to a unit diagonal makes the answer independent of the scale of each row.
    scale = 1 / np.sqrt(diagonal[:size])
    C = K[:size, :size] * scale
    C *= scale[:, None]
    np.fill_diagonal(C, 1)
    if max(C.max(), -C.min()) > 1:
        return np.argwhere(np.tril(np.maximum(abs(C), abs(C.T)) > 1))[0, ::-1]
    rows = np.arange(len(C))
    while True:
        if len(C) <= FEW:
            a, b, c = C[:, :, None], C[:, None, :], C[None, :, :]
            determinants = (1 + 2 * a * b * c - a**2 - b**2 - c**2).round(10)
            if determinants.min() < 0:
                return np.sort(rows[list(np.unravel_index(determinants.argmin(), (len(C),) * 3))])
        order = np.argsort(-(negative_directions(C) ** 2).sum(axis=1).round(8), kind="stable")
        drop = len(C) // 2 if len(C) > FEW else 1
        while drop >= (len(C) // 4 if len(C) > MANY else 1):
            keep = np.sort(order[:-drop])
            if not is_definite(S := C[keep][:, keep], np.ones(len(keep))):
                break
            drop //= 2
        else:
            return rows
        rows, C = rows[keep], S


def _simple_weights(K: Array) -> Iterator[Array]:
    """Yield ever finer roundings of a direction in which K is negative, whole numbers first."""
    v = _lowest_direction(K, np.ones(len(K)))
    for largest in [*range(1, 21), 50, 100, 1000]:
        yield np.round((largest * v).round(8))
    v = _lowest_direction(K, 1 / np.sqrt(K.diagonal()))
    for digits in range(1, 18):
        yield np.array([float(f"{weight:.{digits}g}") for weight in v])


def _lowest_direction(K: Array, scale: Array) -> Array:
    C = np.nan_to_num(K * scale * scale[:, None], copy=False)
    v = scale * negative_directions(C / np.abs(C).max())[:, 0]
    return np.asarray(v / np.abs(v).max())


def _told_apart(a: float, b: float) -> tuple[str, str]:
    pairs = ((f"{a:.{digits}g}", f"{b:.{digits}g}") for digits in range(4, 18))
    return next((pair for pair in pairs if pair[0] != pair[1]), (str(a), str(b)))


def _named(x: Any) -> str:
    if not isinstance(x, np.ndarray | np.number):
        return reprlib.repr(x)
    texts = [str(value).removesuffix(".0") for value in x.ravel().tolist()]
    return texts[0] if len(texts) == 1 else f"({_joined(texts)})"


def _joined(texts: list[str]) -> str:
    return ", ".join(texts if len(texts) <= 10 else [*texts[:8], f"… {len(texts) - 8} more"])
