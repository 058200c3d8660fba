"""Two equations in three unknowns: a line of minimisers, and the one nearest the origin."""

import math

import numpy as np

from probkernel.practice.drawing import Dice, Draft, part, rational, require, yes_or_no
from probkernel.practice.markup import aligned, chain, column, dot, equals, frac, matrix, point
from probkernel.practice.records import Part
from probkernel.practice.systems import determinant, solve, working

HINTS = (
    r"The shortest minimiser is a combination of the rows: put $X^\top \alpha$ for $w$.",
    r"Use the coordinates from (a), or $\alpha$ and $y$.",
    "What is the least value of $L$, and does $v$ reach it?",
)


def generate(dice: Dice) -> Draft:
    X = np.array([dice.picks([-1, 0, 1, 1, 2], 3) for _ in range(2)])
    K = (X @ X.T).tolist()
    det = determinant(K)
    require(1 < det <= 30 and K[0][1] and X.any(axis=0).all())
    v = np.array(dice.picks(range(-2, 4), 3))
    y = (X @ v).tolist()
    alpha = solve(K, y)
    w = [rational(entry) for entry in np.linalg.lstsq(X, y)[0]]
    square = sum(entry**2 for entry in w)
    j = dice.pick(range(3))
    require(all(y) and all(alpha) and w[j] and w != v.tolist())

    question = (
        r"Let $L(w) = \|Xw - y\|^2$, where"
        "\n\n" + aligned(f"X &= {matrix(X.tolist())}", f"y &= {column(y)}") + "\n\n"
        "Of all the minimisers of $L$, let $w^*$ be the one of least norm."
    )
    top = [det * a for a in alpha]
    scaled_w = [det * entry for entry in w]
    coordinate = part(
        f"Find the coordinate $w^*_{j + 1}$.",
        w[j],
        [
            (int(X[:, j] @ y), r"That comes from $X^\top y$. First solve $XX^\top \alpha = y$."),
            (scaled_w[j], "You did not divide by the determinant."),
        ],
        f"$w^*_{j + 1} {equals(w[j])}$. The rows of $X$ are independent, so $Xw = y$ has "
        "solutions, and they are the minimisers. Split one into a part in the row space of $X$ and "
        "a part in the null space. The two are orthogonal, so the second only adds to the norm, "
        "and it does nothing to $Xw$. So $w^*$ lies in the row space: "
        r"$w^* = X^\top \alpha$, where $XX^\top \alpha = y$. Here",
        *working(r"XX^\top", K, y),
        chain(
            r"X^\top \alpha",
            f"{frac(1, det)} {matrix(X.T.tolist())} {column(top)}",
            f"{frac(1, det)} {column(scaled_w)}",
        ),
    )
    norm = part(
        r"Find $\|w^*\|^2$.",
        square,
        [
            (sum(a**2 for a in alpha), r"That is $\|\alpha\|^2$. The norm of $w^*$ needs $X$ too."),
            (math.sqrt(square), r"That is $\|w^*\|$. Square it."),
        ],
        rf"$\|w^*\|^2 {equals(square)}$. Square and add the coordinates from (a), or save work "
        r"with $XX^\top \alpha = y$:",
        chain(
            r"\|w^*\|^2",
            r"\alpha^\top XX^\top \alpha = \alpha^\top y",
            frac(dot(top, y), det),
            result=square,
        ),
    )
    if dice.pick([True, False]):
        # A near miss: it still satisfies one of the two equations.
        v += np.cross(X[dice.pick([0, 1])], dice.pick(np.eye(3, dtype=int).tolist()))
    require(w != v.tolist())
    return question, [coordinate, norm, _another(X.tolist(), y, v.tolist())]


def _another(X: list[list[int]], y: list[int], v: list[int]) -> Part:
    Xv = np.dot(X, v).tolist()
    if Xv == y:
        slip = "There is a whole line of minimisers, not only $w^*$. Work out $Xv$."
        length = sum(entry**2 for entry in v)
        verdict = (
            "That is $y$, so $v$ differs from $w^*$ by a vector in the null space. It fits just as "
            rf"well, but it is longer: $\|v\|^2 = {length}$."
        )
    else:
        slip = "A minimiser must satisfy both equations of $Xv = y$."
        loss = sum((a - b) ** 2 for a, b in zip(Xv, y, strict=True))
        verdict = f"That is not $y$, and $L(v) = {loss} > 0$."
    return yes_or_no(
        f"Is $v = {point(v)}$ also a minimiser of $L$?",
        Xv == y,
        slip,
        "The least value of $L$ is $L(w^*) = 0$, so $v$ is a minimiser exactly when $Xv = y$.",
        chain("Xv", f"{matrix(X)} {column(v)}", column(Xv)),
        verdict,
    )
