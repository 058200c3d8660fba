"""How many coordinates a polynomial kernel saves us from writing down."""

import math

from probkernel.kernels import Polynomial
from probkernel.practice.drawing import Dice, Draft, part, require
from probkernel.practice.markup import chain, frac, times

HINTS = (
    "Draw a monomial as stars for its factors, with bars between the variables.",
    "The constant acts like one more variable.",
    "What does one entry of $K$ compare?",
)


def generate(dice: Dice) -> Draft:
    (d,) = dice.in_turn([3, 8, 13, 5, 10, 15, 7, 12, 4, 9, 14, 6, 11])
    p, q = dice.picks([2, 3, 4], 2)
    c = dice.pick([1, 2, 3, 5])
    n = dice.pick([10, 12, 15, 20, 25, 30, 40, 50, 60, 80])
    require(n != d and p <= d)
    exactly = Polynomial(p).features([[1] * d]).shape[1]
    up_to = Polynomial(q, c=c).features([[1] * d]).shape[1]
    ordered = "That counts ordered products, but $x_1 x_2$ and $x_2 x_1$ are the same monomial."

    question = (
        rf"We have $n = {n}$ points in $\mathbb{{R}}^{{{d}}}$. The usual feature map of a "
        "polynomial kernel has one coordinate for each distinct monomial in $x$ that occurs when "
        "the kernel is multiplied out. A constant term counts as a monomial."
    )
    homogeneous = part(
        rf"How many coordinates are in the usual feature map of $k(x, y) = (x^\top y)^{p}$?",
        exactly,
        [
            (d**p, ordered),
            (
                math.comb(d, p),
                "That leaves out the monomials with a repeated factor, like $x_1^2$.",
            ),
            (math.comb(d + p, p), f"That includes lower degrees. Here every degree is {p}."),
        ],
        f"$D = {exactly}$. Every monomial of degree exactly $p = {p}$ occurs, and no other. Each "
        f"chooses $p$ of the $d = {d}$ variables, with repeats and in no order. Write it as $p$ "
        "stars, split among the variables by $d - 1$ bars, and choose the places of the stars:",
        chain("D", r"\binom{d + p - 1}{p}", *_binomial(d + p - 1, p), result=exactly),
    )
    with_constant = part(
        rf"How many coordinates are in the usual feature map of $k(x, y) = (x^\top y + {c})^{q}$?",
        up_to,
        [
            (math.comb(d + q - 1, q), f"That counts degree {q} only. Lower degrees now occur too."),
            ((d + 1) ** q, ordered),
            (sum(d**j for j in range(q + 1)), ordered),
        ],
        f"$D = {up_to}$. Every monomial of degree at most $p = {q}$ occurs, the constant included. "
        f"Adding $c = {c}$ is the same as giving each point one more coordinate, equal to "
        r"$\sqrt{c}$, so use the formula of (a) with $d + 1$ variables:",
        chain("D", r"\binom{d + p}{p}", *_binomial(d + q, q), result=up_to),
    )
    entries = part(
        "For the kernel in (b), how many entries does the Gram matrix $K$ of these points have?",
        n**2,
        [
            (n * up_to, "That is the size of the matrix of features, which we never need to form."),
            (up_to**2, "$K$ has a row and a column for each point, not for each feature."),
            (d**2, "$K$ has a row and a column for each point, not for each dimension."),
            (n * (n + 1) // 2, "That counts one triangle. Count every entry."),
        ],
        f"It has ${n**2}$. There is one entry $K_{{ij}} = k(x_i, x_j)$ for each ordered pair of "
        f"points, so $n^2 = {n}^2 = {n**2}$, however many features there are. The matrix of "
        f"features would have ${times(n, up_to)} = {n * up_to}$ entries.",
    )
    return question, [homogeneous, with_constant, entries]


def _binomial(n: int, k: int) -> tuple[str, str]:
    return rf"\binom{{{n}}}{{{k}}}", frac(times(*range(n, n - k, -1)), f"{k}!")
