"""What every generator uses: repeatable draws, and parts whose slips can be told apart."""

import random
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any

from probkernel._numerics.exact import significant
from probkernel.practice.records import Answer, Mistake, Part

type Draft = tuple[str, list[Part]]  # a question and its parts


class Unsuitable(Exception):
    """These numbers make a poor problem, so draw again."""


def require(condition: object) -> None:
    if not condition:
        raise Unsuitable


class Dice:
    """Random choices built on `random()` alone, the one stream that Python promises to keep."""

    def __init__(self, kind: str, seed: int) -> None:
        self._seed = seed
        self._random = random.Random()
        self._random.seed(f"{kind} {seed}", version=2)

    def in_turn[T](self, options: Sequence[T], n: int = 1) -> list[T]:
        """The next n options, seed after seed, so that neighbouring problems never share one."""
        return [options[(n * self._seed + i) % len(options)] for i in range(n)]

    def pick[T](self, options: Sequence[T]) -> T:
        return options[int(self._random.random() * len(options))]

    def picks[T](self, options: Sequence[T], n: int) -> list[T]:
        return [self.pick(options) for _ in range(n)]

    def sample[T](self, options: Iterable[T], n: int) -> list[T]:
        """n different options, in random order."""
        return sorted(options, key=lambda _: self._random.random())[:n]

    def tenths(self, n: int) -> list[Fraction]:
        """n positive multiples of 0.1 that sum to 1."""
        cuts = sorted(self.sample(range(1, 10), n - 1))
        return [Fraction(b - a, 10) for a, b in zip([0, *cuts], [*cuts, 10], strict=True)]


def rational(x: Any) -> Fraction:
    """The pencil-and-paper fraction behind a float, whatever the machine did to its last digits."""
    return Fraction(float(x)).limit_denominator(10_000)


def irrational(x: float) -> float:
    """x without the last digits, on which maths libraries disagree."""
    return float(f"{x:.10g}")


def part(prompt: str, answer: Answer, slips: list[tuple[Answer, str]], *solution: str) -> Part:
    """A part with a number for its answer. Each slip must lead to a number of its own."""
    mistakes = tuple(Mistake(_tidy(value), reason) for value, reason in slips)
    rounded = [_two_digits(answer), *(_two_digits(value) for value, _ in mistakes)]
    require(all(a.isdisjoint(b) for a, b in combinations(rounded, 2)))
    return Part(prompt, _tidy(answer), mistakes, "\n\n".join(solution))


def yes_or_no(prompt: str, answer: bool, slip: str, *solution: str) -> Part:
    """A part whose only wrong answer is the other one."""
    verdict = "Yes." if answer else "No."
    return Part(prompt, answer, (Mistake(not answer, slip),), f"{verdict} " + "\n\n".join(solution))


def _tidy(x: Answer) -> Fraction | float:
    return irrational(x) if isinstance(x, float) else Fraction(x)


def _two_digits(x: Answer) -> set[float]:
    """x to two significant digits; a half may be rounded either way."""
    exact = Fraction(_tidy(x))
    return {float(significant(y, 2)[0]) for y in (exact, exact * (1 - Fraction(1, 10**9)))}
