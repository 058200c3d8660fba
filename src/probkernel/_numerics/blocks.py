"""Cutting work into blocks that suit the cache, the memory and the cores."""

import math
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np

from probkernel._numerics import Array

MAX_BYTES = 8 * 2**30
BLOCK_ENTRIES = 2**16
WORTH_THREADS = 4 * BLOCK_ENTRIES

_threads_in_use = threading.Lock()


def slices(stop: int, step: int, start: int = 0) -> Iterator[slice]:
    """Cut range(start, stop) into slices of length `step`; the last may be shorter."""
    return (slice(i, min(i + step, stop)) for i in range(start, stop, step))


def row_blocks(n_rows: int, n_columns: int) -> Iterator[slice]:
    """Cut the rows of a matrix into blocks small enough to stay in the processor's cache."""
    return slices(n_rows, max(1, BLOCK_ENTRIES // max(1, n_columns)))


def all_finite(A: Array) -> bool:
    """Say whether the matrix A is free of NaN and inf, using no memory to speak of."""
    if A.size <= BLOCK_ENTRIES:
        return bool(np.count_nonzero(np.isfinite(A)) == A.size)
    return all(np.isfinite(A[rows]).all() for rows in row_blocks(*A.shape))


def require_fits(shape: tuple[int, ...], what: str, advice: str) -> None:
    """Refuse a float64 array of this shape above 8 GiB. `what` names it in the message."""
    size = 8 * math.prod(map(int, shape))
    if size > MAX_BYTES:
        counts = (*shape, -(-size // 10**9))
        *sides, gigabytes = (f"{n:,}" if n < 10**18 else "over 10¹⁸" for n in counts)
        raise ValueError(
            f"{what} would hold {' × '.join(sides)} numbers and need {gigabytes} GB, "
            f"above the limit of {MAX_BYTES // 2**30} GiB for one array. {advice}"
        )


def for_each[T](work: Callable[[T], None], blocks: Sequence[T], *, threads: bool) -> None:
    """Call `work` on each block. With `threads`, borrow as many as BLAS is allowed."""
    if not threads or sys.platform == "emscripten" or not _threads_in_use.acquire(blocking=False):
        return _drain(work, iter(blocks))
    try:
        blas, pool = _machine(os.getpid())
        count = min((library.num_threads for library in blas.lib_controllers), default=1)
        waiting = iter(blocks)
        with blas.limit(limits=1):
            others = [pool.submit(_drain, work, waiting) for _ in range(count - 1)]
            try:
                _drain(work, waiting)
            finally:
                list(waiting)  # after an error or Ctrl-C, leaves the others nothing to start
                for other in others:
                    other.result()
    finally:
        _threads_in_use.release()


@np.errstate(all="ignore")
def _drain[T](work: Callable[[T], None], waiting: Iterator[T]) -> None:
    for block in waiting:
        work(block)


@cache
def _machine(process: int) -> tuple[Any, Any]:
    """Return the BLAS libraries and a pool of threads. A forked process needs its own."""
    from concurrent.futures import ThreadPoolExecutor

    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas"), ThreadPoolExecutor()
