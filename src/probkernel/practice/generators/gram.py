"""The Gram matrix of three points in the plane, and a quadratic form in it."""

import math

import numpy as np

from probkernel.kernels import RBF, Constant, Kernel, Linear, Polynomial
from probkernel.practice.drawing import Dice, Draft, part, rational, require
from probkernel.practice.markup import chain, display, dot, equals, factor, frac, matrix, point
from probkernel.practice.records import Part

INNER = r"x^\top y"
HINTS = (
    "Find the inner product of the two points first.",
    "Both arguments are the same point.",
    "Fill in all of $K$, and work out $Kc$ first.",
    "Start from the squared distance between the two points.",
)


def generate(dice: Dice) -> Draft:
    X = dice.sample([(u, v) for u in range(-2, 3) for v in range(-1, 3) if u or v], 3)
    c = dice.pick([1, 2, 3])
    # In each formula, @ stands for the inner product and # for the same in brackets.
    choices: list[tuple[Kernel, str]] = [
        (Polynomial(2, c=c), f"(@ + {c})^2"),
        (Linear() + Polynomial(2), "@ + #^2"),
        (Polynomial(2) + Constant(c), f"#^2 + {c}"),
    ]
    ((k, template),) = dice.in_turn(choices)
    K = [[int(rational(entry)) for entry in row] for row in k.gram(X)]
    inner = np.inner(X, X).tolist()
    i, j = sorted(dice.sample(range(3), 2))
    m = 3 - i - j
    require(inner[i][j])

    def entry(a: int, b: int) -> Part:
        name = f"K_{{{a + 1}{b + 1}}}"
        t = inner[a][b]
        entrywise = k(X[a][:1], X[b][:1]) + k(X[a][1:], X[b][1:])
        return part(
            f"Find ${name}$.",
            K[a][b],
            [
                (t, "That is the plain inner product. Now apply the kernel."),
                (rational(entrywise), "You applied the kernel to each coordinate, then added."),
            ],
            rf"${name} = {K[a][b]}$. The inner product is "
            rf"$x_{a + 1}^\top x_{b + 1} = {dot(X[a], X[b])} = {t}$, so",
            chain(
                name,
                f"k(x_{a + 1}, x_{b + 1})",
                template.replace("@", str(t)).replace("#", factor(t)),
                result=K[a][b],
            ),
        )

    formula = template.replace("@", INNER).replace("#", f"({INNER})")
    question = (
        f"Let $K$ be the Gram matrix of the points $x_1 = {point(X[0])}$, $x_2 = {point(X[1])}$ "
        f"and $x_3 = {point(X[2])}$ under the kernel $k(x, y) = {formula}$."
    )
    weights = dice.sample([1, -1, dice.pick([1, -1, 2])], 3)
    return question, [
        entry(i, j),
        entry(m, m),
        _form(K, weights),
        _rbf(X, min(i, m), max(i, m), dice.pick([3, 4])),
    ]


def _form(K: list[list[int]], c: list[int]) -> Part:
    Kc = np.dot(K, c).tolist()
    value = int(np.dot(c, Kc))
    diagonal = sum(c[i] ** 2 * K[i][i] for i in range(3))
    require(value)
    return part(
        rf"Find $c^\top K c$ for the weights $c = {point(c)}$.",
        value,
        [
            (diagonal, "That uses only the diagonal of $K$."),
            (
                (value + diagonal) // 2,
                "Each entry off the diagonal occurs twice, once on each side.",
            ),
        ],
        rf"$c^\top K c = {value}$. Fill in the other entries in the same way, using symmetry:",
        display(f"K = {matrix(K)}"),
        f"Then $Kc = {point(Kc)}$, and",
        chain(r"c^\top K c", dot(c, Kc, 2), result=value),
        r"It could not have been negative, because it is $\|\sum_i c_i \varphi(x_i)\|^2$.",
    )


def _rbf(X: list[tuple[int, int]], i: int, j: int, sigma: int) -> Part:
    name = f"K_{{{i + 1}{j + 1}}}"
    u, v = np.subtract(X[i], X[j]).tolist()
    square = u**2 + v**2
    value = float(RBF(sigma)(X[i], X[j]))
    return part(
        rf"Find ${name}$ if the kernel is instead $\exp(-\|x - y\|^2/(2\sigma^2))$ with "
        rf"$\sigma = {sigma}$.",
        value,
        [
            (math.exp(-square / sigma**2), r"You left out the 2 in $2\sigma^2$."),
            (math.exp(-math.sqrt(square) / (2 * sigma**2)), "You did not square the distance."),
            (math.exp(-square / (2 * sigma)), r"You did not square $\sigma$."),
        ],
        rf"${name} {equals(value)}$. The squared distance is $\|x_{i + 1} - x_{j + 1}\|^2 = "
        f"{factor(u)}^2 + {factor(v)}^2 = {square}$, so",
        chain(
            name, r"\exp\left(-" + frac(square, rf"2 \cdot {sigma}^2") + r"\right)", result=value
        ),
    )
