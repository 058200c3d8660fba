"""Telling a fault in a Gram matrix from rounding, which must never count as a witness."""

from __future__ import annotations

from fractions import Fraction
from numbers import Rational
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from probkernel._inputs.arrays import as_array, as_points
from probkernel._inputs.points import Points
from probkernel._numerics import Array
from probkernel._numerics.blocks import require_fits
from probkernel._numerics.definite import is_definite
from probkernel._numerics.tiles import ALL
from probkernel._numerics.witness import Witness, exact_witness, find_witness

if TYPE_CHECKING:
    from probkernel.kernels import Kernel

EXACT_ROWS = 32
ATTEMPTS = 4  # how many witnesses may turn out to be rounding before we stop looking
SAFETY = 16  # how far an error may exceed the largest that we saw
STEP = 0.05  # a jump above this share of the values belongs to the function, not to rounding
NUDGES = np.sqrt([2, 7, 13, 23, 37, 53, 71, 97])  # even steps could fall in time with the rounding
PARABOLAS = np.linalg.qr(np.vander(NUDGES, 3))[0]
PLACES = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


@np.errstate(all="ignore")
def matrix_witness(matrix: ArrayLike) -> Witness | None:
    """Return a witness against a matrix, forgiving the rounding of its type."""
    given = as_array(matrix, "K")
    K = as_points(matrix if given.dtype.kind == "O" else given, "K")
    if (n := len(K)) != K.shape[1]:
        raise ValueError(f"K must be a square matrix, such as k.gram(X), got shape {K.shape}.")
    require_fits(K.shape, "A copy of K", "Check a sample of its rows and columns.")
    rounding = max(1e-12, 4 * float(np.finfo(given.dtype).eps) if given.dtype.kind == "f" else 0)
    diagonal = np.abs(K.diagonal())
    # In float16 the slack for all n rows can hide anything, but a witness of few rows needs less.
    few = min(n, int(0.1 / rounding))
    witness = find_witness(K, few * rounding * diagonal)
    if witness and len(witness.rows) > few:
        witness = find_witness(K, n * rounding * diagonal)
    if witness and not len(witness.c) and rounding < 1e-8:
        witness = find_witness(K, n * (1e-8 * diagonal + 1e-15 * diagonal.max()))
    if witness:
        return witness._replace(remark=_typing_remark(K, witness))
    return _exactly(given.reshape(K.shape), K) if rounding == 1e-12 else None


def _typing_remark(K: Array, witness: Witness) -> str:
    """Say so if K has few decimal places, and half a unit in the last would mend it."""
    for places, word in enumerate(PLACES, start=2):
        error = 0.5 * 10.0**-places
        if not witness.value < 0 < witness.value + error * np.abs(witness.c).sum() ** 2:
            break
        if (K.round(places) == K).all() and (K.round(1) != K).any():
            if find_witness(K, np.full(len(K), len(K) * error)):
                break
            return f", though rounding the entries to {word} decimal places could explain it"
    return ""


def _exactly(given: NDArray[Any], K: Array) -> Witness | None:
    """Judge the first rows without rounding, if they hold fractions or whole numbers."""
    given, K = given[:EXACT_ROWS, :EXACT_ROWS], K[:EXACT_ROWS, :EXACT_ROWS]
    if given.dtype.kind == "f":
        # Large floats are whole because they were rounded, and in float32 that starts sooner.
        if (np.rint(K) != K).any():
            return None
        if np.abs(K).max() >= (2**23 if (K.astype(np.float32) == K).all() else 2**44):
            return None
        given = K.astype(np.int64)
    if (given == given.T).all() and is_definite(K, K.diagonal() * (1 - 1e-9)):
        return None
    if given.dtype.kind != "O":
        return exact_witness(given.astype(object))
    if not all(isinstance(value, Rational) for value in given.flat):
        return None
    return exact_witness(np.frompyfunc(lambda value: Fraction(str(value)), 1, 1)(given))


@np.errstate(all="ignore")
def kernel_witness(kernel: Kernel, K: Array, X: Points, *, exact: bool = False) -> Witness | None:
    """Return a witness in the Gram matrix K of X that outweighs the kernel's own rounding.

    Errors of single precision, and cancellation against the largest entry, are forgiven unseen.
    A few huge outliers do not count as the largest, or they would excuse any fault elsewhere.
    With `exact`, whole numbers get no such benefit of the doubt.
    """
    n = len(K)
    diagonal = np.abs(K.diagonal())
    largest = min(diagonal.max(), max(100 * np.sort(diagonal)[(n - 1) // 2], 1e10))
    slack = n * (2e-7 * diagonal + 1e-14 * largest)
    for _ in range(ATTEMPTS):
        if not (witness := find_witness(K, slack, single=True)):
            break
        rows, small, c, value, _ = witness
        E = _errors(kernel, small, X[rows])
        if len(c) and value + abs(c) @ E @ abs(c) < 0:
            return witness
        if not len(c) and abs(small[0, 1] - small[1, 0]) > E[0, 1] + E[1, 0]:
            return witness
        slack += np.sqrt(n) * min(E.max(), 1e-5 * largest)
        slack[rows] += n * E.max(axis=1)
    if exact and (witness := _exactly(K, K)):
        E = _errors(kernel, witness.K.astype(np.float64), X[witness.rows])
        return witness if E.max() < 1e-3 else None
    return None


def _errors(kernel: Kernel, K: Array, X: Points) -> Array:
    """Return how far rounding may have moved each entry of K. Items cannot be nudged.

    So unless their values are whole, we allow for cancellation in single precision.
    """
    half_precision = (K.astype(np.float16) == K).all() and (np.rint(K) != K).any()
    E: Array = 2e-3 * half_precision * abs(K)
    if X.ndim == 1:
        return np.asarray(E + 1e-3 * abs(K).max() * (np.rint(K) != K).any())
    strays, stuck = _roughness(kernel, X)
    again = _values(kernel, X)  # a matrix product rounds differently among other points
    E = np.fmax(E + strays, np.minimum(2 * abs(again - K), 1e-3 * abs(K).max()))
    E = np.fmax(E, 2 * abs(again - _values(kernel, X.astype(np.longdouble))))
    # Near 0, as in exp(xy) − 1, all digits may be lost, so that only larger points show the loss.
    sizes = np.abs(X).max(axis=1)
    for size in (0.01, 1):
        if sizes.min() < size:
            x = np.full((1, X.shape[1]), 0.9 * size)
            error, value = _roughness(kernel, x)[0].item(), abs(_values(kernel, x).item())
            if 1e-12 * value < error < STEP * value:
                E = np.fmax(E, error)
    # A step function has cliffs of its own, so there we suspect only a fall to 0, far out.
    may_overflow = ~stuck.all() | ((K.diagonal() == 0) & (sizes > 10))
    for i in np.flatnonzero(stuck.diagonal() & may_overflow):
        if _cliff(kernel, X[[i]], K[i, i]) > STEP * abs(K).max():
            E[i, i] = 1e300
    return E


def _roughness(kernel: Kernel, X: Array) -> tuple[Array, NDArray[np.bool_]]:
    """Stretch X a little, and return how far the values stray from a parabola, and which stuck.

    Values that stick are rounded more coarsely than we stretched, so then we stretch further.
    """
    E = np.zeros((len(X), len(X)))
    stuck = np.ones(E.shape, dtype=bool)
    for stretch in (1e-6, 1e-4, 1e-2):
        V = np.stack([_values(kernel, X * (1 + stretch * t)) for t in NUDGES], axis=-1)
        D = V - V[..., :1]
        strays = SAFETY * np.abs(D - D @ PARABOLAS @ PARABOLAS.T).max(axis=-1)
        counts = stuck & ((stretch == 1e-6) | (strays < STEP * np.abs(V).max()))
        E = np.fmax(E, np.where(counts, strays, 0))
        stuck &= (V[..., 1:] == V[..., :-1]).any(axis=-1)
        if 2 * np.count_nonzero(V[stuck, 0]) <= np.count_nonzero(V[..., 0]):
            break
    return E, stuck


def _cliff(kernel: Kernel, x: Array, floor: float) -> float:
    """Return how far k(x, x) falls at once on its way out to x, as when a divisor overflows."""
    near, far = 1e-9, 1.0
    top = _values(kernel, near * x).item()
    for _ in range(0 if top == floor else 20):
        middle = np.sqrt(near * far)
        if (value := _values(kernel, middle * x).item()) == floor:
            far = middle
        else:
            near, top = middle, value
    return top - floor


def _values(kernel: Kernel, X: NDArray[Any]) -> Array:
    """Return k(X, X), or NaN: the kernel never promised to take these points."""
    try:
        return np.asarray(kernel.tiles(X, X)(ALL, ALL), dtype=np.float64)
    except Exception:
        return np.full((len(X), len(X)), np.nan)
