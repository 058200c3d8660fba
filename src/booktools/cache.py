"""Keeps slow build results on disk until their inputs, our code or its dependencies change."""

import hashlib
import pickle
from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import ParamSpec, TypeVar, cast

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / ".cache" / "book"

P = ParamSpec("P")
T = TypeVar("T")


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


# Taken at import, so that it describes the code that a running `mkdocs serve` has loaded.
SOURCES = digest(
    [file.read_bytes() for file in sorted((ROOT / "src").rglob("*.py"))],
    [version(name) for name in ("numpy", "scipy", "matplotlib", "scikit-learn", "pandas")],
)


def cached(function: Callable[P, T]) -> Callable[P, T]:
    """Cache by the `repr` of the arguments. A call that raises is not remembered."""

    @wraps(function)
    def lookup(*args: P.args, **kwargs: P.kwargs) -> T:
        file = FOLDER / digest(SOURCES, function.__module__, function.__name__, args, kwargs)
        if not file.exists():
            value = function(*args, **kwargs)
            FOLDER.mkdir(parents=True, exist_ok=True)
            with NamedTemporaryFile(dir=FOLDER, delete=False) as draft:
                pickle.dump(value, draft)
            Path(draft.name).replace(file)
        return cast(T, pickle.loads(file.read_bytes()))

    return lookup
