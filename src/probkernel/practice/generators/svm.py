"""Four points in the plane and their SVM: a margin, a support vector, a multiplier, the strip."""

import math
from fractions import Fraction

import numpy as np

from probkernel.practice.drawing import Dice, Draft, part, require, yes_or_no
from probkernel.practice.markup import chain, equals, factor, frac, fraction, point, table, total

C = 10  # above every multiplier that can arise
GAPS = [(1, 1), (2, 0), (1, 2), (2, -2), (0, 2), (-2, 1), (1, -1), (2, 2), (3, 1)]
HINTS = (
    r"The margin of a point is its label times $f(x_i) = w^\top x_i + b$.",
    "Find its margin. Which margins allow a multiplier other than 0?",
    r"Only support vectors count in $w = \sum_i a_i y_i x_i$, and $\sum_i a_i y_i$ is 0.",
    r"Along $w$, how far must you walk for $f$ to rise from $-1$ to $1$?",
)


def generate(dice: Dice) -> Draft:
    (gap,) = dice.in_turn(GAPS)  # from the negative support vector to the positive one
    low, *others = (np.array(dice.picks(range(-3, 4), 2)) for _ in range(3))
    square = gap[0] ** 2 + gap[1] ** 2
    a = Fraction(2, square)
    w = [a * entry for entry in gap]
    b = -1 - w[0] * int(low[0]) - w[1] * int(low[1])
    X = dice.sample([x.tolist() for x in (low, low + gap, *others)], 4)
    f = [w[0] * x[0] + w[1] * x[1] + b for x in X]
    y = [1 if value > 0 else -1 for value in f]
    margins = [abs(value) for value in f]
    require(b and min(margins) == 1 and margins.count(1) == 2 and len(set(map(str, X))) == 4)
    plus, minus = f.index(Fraction(1)) + 1, f.index(Fraction(-1)) + 1
    i = dice.pick([n for n in range(4) if margins[n] > 1])
    j = dice.pick([n for n in range(4) if n != i])

    rows = [[f"${n + 1}$", f"${point(X[n])}$", f"${y[n]:+}$"] for n in range(4)]
    question = (
        f"An SVM with the linear kernel and $C = {C}$ is trained on these four points. It finds "
        rf"$f(x) = w^\top x + b$ with $w = {point(w)}$ and $b = {fraction(b)}$. Point $i$ has the "
        "margin $m_i = y_i f(x_i)$, and the multiplier $a_i$ in the dual.\n\n"
        + table(["$i$", "$x_i$", "$y_i$"], rows)
    )

    def margin(n: int) -> str:
        terms = [rf"{fraction(u)} \cdot {factor(v)}" for u, v in zip(w, X[n], strict=True)]
        value = total([*terms, fraction(b)])
        return chain(
            f"m_{n + 1}",
            rf"y_{n + 1} (w^\top x_{n + 1} + b)",
            value if y[n] > 0 else rf"-\left({value}\right)",
            result=margins[n],
        )

    first = part(
        f"Find the margin $m_{i + 1}$ of point ${i + 1}$.",
        margins[i],
        [
            (-margins[i], "The sign is wrong. Multiply the value of $f$ by the label."),
            (y[i] * (f[i] - b), "You left out the intercept."),
        ],
        f"$m_{i + 1} {equals(margins[i])}$. The margin is the label times the value of $f$:",
        margin(i),
    )
    on_edge = margins[j] == 1
    second = yes_or_no(
        f"Is point ${j + 1}$ a support vector?",
        on_edge,
        "Work out its margin. If that is above 1, the multiplier is 0.",
        "Its margin is",
        margin(j),
        "Any other point of its class has a margin above 1, and so the multiplier 0. If its own "
        r"were 0 too, $\sum_i a_i y_i = 0$ would make them all 0, and then $w$ would be 0."
        if on_edge
        else "That is above 1, so its multiplier is 0.",
    )
    third = part(
        "Find the largest multiplier $a_i$.",
        a,
        [
            (C, "That is the bound $C$. A point on the edge of the strip need not reach it."),
            (2 * a, r"That is $\|w\|^2$, the sum of all the multipliers. Two points share it."),
        ],
        f"$a_{plus} {equals(a)}$. The margins are ${point(margins)}$. Those above 1 have the "
        f"multiplier 0, which leaves the points ${plus}$ and ${minus}$. "
        r"As $\sum_i a_i y_i$ is 0, their multipliers are equal. So $\sum_i a_i y_i x_i$ is",
        chain("w", f"a_{plus} (x_{plus} - x_{minus})", rf"a_{plus} \, {point(gap)}"),
        f"and comparing with $w = {point(w)}$ gives $a_{plus} = {fraction(a)}$.",
    )
    width: Fraction | float = math.sqrt(square)
    if math.isqrt(square) ** 2 == square:
        width = Fraction(math.isqrt(square))
    fourth = part(
        "Find the width of the strip between the lines on which $f$ is $-1$ and $1$.",
        width,
        [(width / 2, "That is the distance from the boundary to one edge. The strip has two.")],
        rf"The width is $2/\|w\| {equals(width)}$. Along $w$, the function $f$ rises by $\|w\|$ "
        rf"for each unit of length, and it must rise by 2. Here $\|w\|^2 = {fraction(2 * a)}$, so",
        chain(frac(2, r"\|w\|"), rf"\sqrt{{{square}}}", result=width),
        "A second way: it is the distance between the two support vectors.",
    )
    return question, [first, second, third, fourth]
