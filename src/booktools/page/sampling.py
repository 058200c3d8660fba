"""Draws the values at which a box tries an answer.

The first are small and positive, so that a counterexample can be checked by hand. Zero, negative,
fractional and large values follow.
"""

import ast
from typing import Any

import numpy as np

SAMPLES = 30
MAX_DRAWS = 2000
POOLS = [  # up to which draw, and the numbers
    (1, [1]),
    (7, [1, 2, 3]),
    (16, range(-3, 4)),
    (24, np.arange(-8, 9) / 2),
    (MAX_DRAWS, range(-20, 21)),
]


class Unsuitable(Exception):
    """These values do not meet a `require`."""


class Draw:
    """The functions that a `given:` line may call."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.rng = np.random.default_rng(count)

    def matrix(self, *shape: int) -> Any:
        pool = next(pool for last, pool in POOLS if self.count < last)
        return self.rng.choice(np.array(pool, dtype=float), size=shape)

    def vector(self, size: int) -> Any:
        return self.matrix(size)

    def number(self) -> float:
        return float(self.matrix())

    def whole(self, least: int, most: int) -> int:
        return int(self.rng.integers(least, min(least + self.count // 2, most) + 1))

    def cycle(self, *values: Any) -> Any:
        return values[self.count % len(values)]

    def require(self, condition: object) -> None:
        if not condition:
            raise Unsuitable


def draws(statements: list[str], names: dict[str, Any]) -> list[dict[str, Any]]:
    """The variables after running `statements` among `names`, for each of `SAMPLES` draws."""
    code = compile("\n".join(statements), "<box>", "exec")
    found = []
    for count in range(MAX_DRAWS):
        draw = Draw(count)
        variables = names | {name: getattr(draw, name) for name in vars(Draw) if name[0] != "_"}
        try:
            exec(code, variables)
        except Unsuitable:
            continue
        found.append(variables)
        if len(found) == SAMPLES:
            return found
    raise ValueError(f"only {len(found)} of {MAX_DRAWS} draws meet the `require`")


def assigned(statements: list[str]) -> list[str]:
    """The names that `statements` give a value, in order."""
    body = ast.parse("\n".join(statements)).body
    targets = [target for line in body if isinstance(line, ast.Assign) for target in line.targets]
    names = [
        node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)
    ]
    return list(dict.fromkeys(names))


def as_json(value: Any) -> Any:
    """A number or nested lists of them, with whole numbers written short."""
    array = np.asarray(value, dtype=float)
    if not np.isfinite(array).all():
        raise ValueError(f"an answer must be a finite number or a Boolean, not {value}")
    is_whole = (array == array.round()).all() and abs(array).max() < 2**53
    return (array.astype(int) if is_whole else array).tolist()
