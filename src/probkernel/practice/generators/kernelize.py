"""An objective in the weights, to be rewritten in the coefficients and worked out."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from probkernel.practice.drawing import Dice, Draft, part, require
from probkernel.practice.markup import aligned, chain, display, dot, matrix, point, scaled, total
from probkernel.practice.records import Evidence


class Loss(NamedTuple):
    tex: str  # of one point, with @ for its prediction
    of: Callable[[int, int], int]  # the prediction and the target
    needs_labels: bool = False


LOSSES = [
    Loss("(@ - y_i)^2", lambda p, y: (p - y) ** 2),
    Loss(r"\max(0, 1 - y_i @)", lambda p, y: max(0, 1 - y * p), True),
    Loss("|@ - y_i|", lambda p, y: abs(p - y)),
    Loss(r"\max(0, -y_i @)", lambda p, y: max(0, -y * p), True),
    Loss(r"\max(0, |@ - y_i| - 1)", lambda p, y: max(0, abs(p - y) - 1)),
    Loss(r"\max(0, 1 - y_i @)^2", lambda p, y: max(0, 1 - y * p) ** 2, True),
    Loss(r"\max(0, y_i - @)", lambda p, y: max(0, y - p)),
]
LENGTH = r"\alpha^\top K \alpha"
HINTS = (
    "Put the sum for $w$ into the inner product. Each term becomes an entry of $K$.",
    "Put the sum for $w$ into both sides of its inner product with itself.",
    "Replace each prediction as in (a), and the squared length as in (b).",
    "This is (a) again, with the new point in place of a training point.",
)


def generate(dice: Dice) -> Draft:
    (loss,) = dice.in_turn(LOSSES)
    power, lam = dice.pick([1, 1, 2]), dice.pick([1, 2, 3])
    F = np.array([dice.picks(range(-1, 3), 3) for _ in range(3)])  # the last is the new point's
    *K, k_z = (F @ F[:2].T).tolist()
    alpha = dice.sample([-2, -1, 1, 2], 2)
    y = dice.sample([-1, 1] if loss.needs_labels else [-3, -2, 2, 3, 4], 2)
    p = np.dot(K, alpha).tolist()
    length, plain = int(np.dot(alpha, p)), int(np.dot(alpha, alpha))
    losses = list(map(loss.of, p, y, strict=True))
    require(K[0][1] and K[0][0] * K[1][1] > K[0][1] ** 2 and all(k_z) and any(losses))
    require(length**power <= 200)
    value = sum(losses) + lam * length**power

    penalty = scaled(lam, rf"\|w\|^{2 * power}")
    in_weights = r"\sum_{i=1}^n " + loss.tex.replace("@", "p_i")
    in_coefficients = r"\sum_{i=1}^n " + loss.tex.replace("@", r"(K\alpha)_i")
    new_penalty = scaled(lam, LENGTH if power == 1 else f"({LENGTH})^2")
    question = "\n\n".join(
        [
            r"Weights $w$ make the predictions $p_i = \langle w, \varphi(x_i) \rangle$, and we "
            "minimise",
            aligned(f"J &= {in_weights}", rf"&\quad + {penalty}"),
            r"To kernelize this, put $w = \sum_j \alpha_j \varphi(x_j)$, and write $k(x, z)$ for "
            r"$\langle \varphi(x), \varphi(z) \rangle$. Take $n = 2$, "
            rf"$y = {point(y)}$, the coefficients $\alpha = {point(alpha)}$, which need not be "
            "the best, and the Gram matrix",
            display(f"K = {matrix(K)}"),
        ]
    )
    i = dice.pick([0, 1])
    prediction = part(
        f"Find $p_{i + 1}$.",
        p[i],
        [(alpha[i] * K[i][i], "That is the point's own term only. Every coefficient counts.")],
        rf"$p_{i + 1} = {p[i]}$. The inner product is linear, so $p_i$ is "
        r"$\sum_j \alpha_j k(x_j, x_i)$, which is entry $i$ of $K\alpha$:",
        chain(f"p_{i + 1}", dot(K[i], alpha), result=p[i]),
    )
    squared = part(
        r"Find $\|w\|^2$.",
        length,
        [
            (plain, rf"That is $\alpha^\top \alpha$. The squared length of $w$ is ${LENGTH}$."),
            (int(np.dot(p, p)), r"That is $\|K\alpha\|^2$, which has one factor $K$ too many."),
        ],
        rf"$\|w\|^2 = {length}$. It is $\sum_{{i,j}} \alpha_i \alpha_j k(x_i, x_j)$. With "
        rf"$K\alpha = {point(p)}$,",
        chain(LENGTH, dot(alpha, p), result=length),
    )
    objective = part(
        r"Write $J$ in terms of $K$, $\alpha$ and $y$, and find its value.",
        value,
        [
            (sum(losses), "That is the loss alone. Add the penalty."),
            (
                sum(losses) + lam * plain**power,
                r"You penalised $\alpha^\top \alpha$. Use (b).",
            ),
        ],
        f"$J = {value}$. By (a) and (b), the feature map drops out:",
        aligned(f"J &= {in_coefficients}", rf"&\quad + {new_penalty}"),
        f"The two losses are ${losses[0]}$ and ${losses[1]}$, so",
        chain("J", total(map(str, [*losses, lam * length**power])), result=value),
    )
    formula = f"{in_coefficients} + {new_penalty}"
    new = part(
        f"A new point $z$ has $k(x_1, z) = {k_z[0]}$ and $k(x_2, z) = {k_z[1]}$. "
        "Find its prediction $f(z)$.",
        int(np.dot(alpha, k_z)),
        [(int(np.dot(y, k_z)), r"You weighted the kernel by the targets. Use $\alpha$.")],
        rf"$f(z) = {np.dot(alpha, k_z)}$. As in (a), it is $\sum_j \alpha_j k(x_j, z)$:",
        chain("f(z)", dot(alpha, k_z), result=int(np.dot(alpha, k_z))),
    )
    evidence = Evidence("formula", formula, None, (formula,))
    return question, [prediction, squared, objective._replace(evidence=evidence), new]
