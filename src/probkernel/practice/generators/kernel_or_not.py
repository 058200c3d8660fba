"""Three functions of two numbers: prove each a kernel by the rules, or give a witness."""

from itertools import combinations

import numpy as np

from probkernel.kernels import check_psd
from probkernel.practice.candidates import PAIRS, REALS, WHOLE, Candidate
from probkernel.practice.drawing import Dice, Draft, require, yes_or_no
from probkernel.practice.markup import chain, display, factor, matrix, point
from probkernel.practice.records import Part

POINTS = {REALS: [0, 1, -1, 2, -2, 3, -3, 4, 5, 6, 7, 8, 9], WHOLE: list(range(1, 10))}


def generate(dice: Dice) -> Draft:
    candidates = [dice.pick(pair(dice)) for pair in dice.sample(PAIRS, 3)]
    require(len({bool(candidate.proof) for candidate in candidates}) == 2)
    question = (
        "Decide whether each function is a kernel. If it is, prove it by a feature map or by the "
        "rules for building kernels. If it is not, give points that show it."
    )
    return question, [_part(candidate) for candidate in candidates]


def _part(candidate: Candidate) -> Part:
    points = np.array(POINTS[candidate.domain])
    refuted = check_psd(candidate.k(points[:, None], points[None, :])).refuted
    return yes_or_no(
        f"Is $k(x, y) = {candidate.formula}$ a kernel on ${candidate.domain}$?",
        not refuted,
        candidate.slip,
        _witness(candidate) if refuted else candidate.proof,
    )


def _witness(candidate: Candidate) -> str:
    """The simplest counterexample, in whole numbers."""
    k, points = candidate.k, POINTS[candidate.domain]
    for x, y in combinations(points, 2):
        if k(x, y) != k(y, x):
            return (
                f"A kernel is symmetric, but $k({x}, {y}) = {k(x, y)}$ and "
                f"$k({y}, {x}) = {k(y, x)}$."
            )
    for x in points:
        if k(x, x) < 0:
            return (
                r"A kernel has $k(x, x) = \|\varphi(x)\|^2 \ge 0$ at every point, "
                f"but $k({x}, {x}) = {k(x, x)} < 0$."
            )
    x, y, s = next(
        (x, y, s)
        for x, y in combinations(points, 2)
        for s in (-1, 1)
        if k(x, x) + 2 * s * k(x, y) + k(y, y) < 0
    )
    (a, b), (_, d) = K = [[int(k(u, v)) for v in (x, y)] for u in (x, y)]
    sign = "+" if s > 0 else "-"
    return "\n\n".join(
        [
            rf"Every Gram matrix of a kernel has $w^\top K w \ge 0$ for all $w$. The points ${x}$ "
            f"and ${y}$ give",
            display(f"K = {matrix(K)}"),
            f"and with the weights $w = {point([1, s])}$,",
            chain(
                r"w^\top K w",
                f"K_{{11}} {sign} 2K_{{12}} + K_{{22}}",
                rf"{a} {sign} 2 \cdot {factor(b)} + {d}",
                f"{a + 2 * s * b + d} < 0",
            ),
        ]
    )
