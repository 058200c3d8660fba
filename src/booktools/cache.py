"""Keeps slow build results on disk until their inputs, our code or its dependencies change."""

import hashlib
import pickle
import sys
from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import cast

from booktools import ROOT

FOLDER = ROOT / ".cache" / "book"

used: set[Path] = set()  # since the last `drop_unused`


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def contents(*patterns: str) -> list[bytes]:
    return [file.read_bytes() for pattern in patterns for file in sorted(ROOT.glob(pattern))]


# Taken at import, so that it describes the code that a running `mkdocs serve` has loaded.
SOURCES = digest(
    contents("src/**/*.py", "src/**/*.j*", "src/**/*.toml"),
    [version(name) for name in ("numpy", "scipy", "matplotlib", "scikit-learn", "pandas")],
    sys.version,
)


def cached[**P, T](function: Callable[P, T]) -> Callable[P, T]:
    """Cache by the `repr` of the arguments. A call that raises is not remembered."""

    @wraps(function)
    def lookup(*args: P.args, **kwargs: P.kwargs) -> T:
        file = FOLDER / digest(SOURCES, function.__module__, function.__name__, args, kwargs)
        used.add(file)
        try:
            return cast(T, pickle.loads(file.read_bytes()))
        except FileNotFoundError:
            pass
        value = function(*args, **kwargs)
        FOLDER.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=FOLDER.parent, delete=False) as draft:
            pickle.dump(value, draft)
        Path(draft.name).replace(file)
        return value

    return lookup


def drop_unused() -> None:
    """Delete the entries that nothing has asked for since the last call."""
    for file in set(FOLDER.glob("*")) - used:
        file.unlink(missing_ok=True)
    used.clear()
