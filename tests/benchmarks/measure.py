"""Running our call beside a peer's: do they agree, and what time and memory does each take?"""

import ctypes
import gc
import re
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

TURN = 0.2  # seconds for which a call is repeated: longer than the other side's threads spin on
BUDGET = 1.0  # seconds of further turns after the first


def within(tolerance):
    return partial(np.testing.assert_allclose, rtol=tolerance, atol=tolerance)


SAME = within(1e-9)


@dataclass(frozen=True)
class Case:
    size: str
    ours: Callable
    peer: Callable
    agree: Callable = SAME  # raises if the two results differ
    target: float = 2


@dataclass(frozen=True)
class Job:
    title: str
    peer: str
    cases: Callable[[], Iterable[Case]]


@dataclass(frozen=True)
class Result:
    size: str
    target: float
    seconds: tuple[float, float]
    megabytes: tuple[float, float]

    @property
    def ratio(self):
        return self.seconds[1] / self.seconds[0]


def compare(case):
    """Take turns, and keep each side's fastest call. The first turn also measures memory."""
    calls = case.ours, case.peer
    results, first, megabytes = zip(*map(run_once, calls), strict=True)
    case.agree(*results)
    del results
    turns = [first]
    deadline = time.perf_counter() + BUDGET
    while time.perf_counter() < deadline:
        turns.append([fastest(call) for call in calls])
    return Result(case.size, case.target, tuple(np.min(turns, axis=0)), megabytes)


def fastest(call):
    times = []
    while sum(times) < TURN:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def run_once(call):
    """Return the result, the seconds and the peak of extra memory in MB (NaN except on Linux)."""
    before = _reset_peak()
    start = time.perf_counter()
    result = call()
    seconds = time.perf_counter() - start
    return result, seconds, before if np.isnan(before) else _peak() - before


def _reset_peak():
    gc.collect()
    try:
        ctypes.CDLL("libc.so.6").malloc_trim(0)  # or freed memory would be reused unseen
        Path("/proc/self/clear_refs").write_text("5", encoding="ascii")
    except OSError:
        return np.nan
    return _peak()


def _peak():
    status = Path("/proc/self/status").read_text(encoding="utf-8")
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6
