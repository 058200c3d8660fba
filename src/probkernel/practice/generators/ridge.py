"""Kernel ridge regression on two points: the coefficients, a prediction and a fitted value."""

from fractions import Fraction

import numpy as np

from probkernel.kernels import Kernel, Min, Polynomial
from probkernel.models import KernelRidge
from probkernel.practice.drawing import Dice, Draft, part, rational, require
from probkernel.practice.markup import chain, display, dot, equals, frac, matrix, point
from probkernel.practice.records import Part
from probkernel.practice.systems import determinant, solve, working

HINTS = (
    r"Write down $K$. The best $\alpha$ solves a system in which $\lambda$ joins the diagonal.",
    "You need both coefficients, and the kernel value of each input with the new point.",
    "The kernel values that you need are a row of $K$.",
)


def generate(dice: Dice) -> Draft:
    c = dice.pick([1, 2, 3])
    choices: list[tuple[Kernel, str, range]] = [
        (Polynomial(2, c=1), "(xz + 1)^2", range(-2, 4)),
        (Polynomial(1, c=c), f"xz + {c}", range(-2, 4)),
        (Min(6), r"\min(x, z)", range(1, 7)),
    ]
    ((k, formula, domain),) = dice.in_turn(choices)
    *x, z = dice.sample(domain, 3)
    x.sort()
    y = dice.sample([-3, -2, -1, 1, 2, 3, 4, 5], 2)
    lam = dice.pick([1, 2, 3])
    *K, k_z = ([int(rational(entry)) for entry in row] for row in k.gram([*x, z], x))
    A = (K + lam * np.eye(2, dtype=int)).tolist()
    require(determinant(K) and determinant(A) <= 60 and all(k_z) and all(solve(A, y)))

    model = KernelRidge(k, lam).fit([[u] for u in x], y)
    alpha = [rational(a) for a in model.alpha_]
    prediction, fitted = map(rational, model.predict([[z], [x[0]]]))
    require(prediction and fitted)
    unpenalised = solve(K, y)
    everywhere = solve(np.add(K, lam).tolist(), y)
    no_lambda = r"You left out $\lambda$. Solve with $K + \lambda I$."
    all_entries = r"You added $\lambda$ to every entry of $K$. It goes on the diagonal only."

    def predicted(at: int, row: list[int], value: Fraction, prompt: str, remark: str) -> Part:
        scale = determinant(A)
        return part(
            prompt,
            value,
            [
                (np.dot(np.array(unpenalised), row), no_lambda),
                (int(np.dot(y, row)), r"You weighted the kernel by the targets. Use $\alpha$."),
                (np.dot(np.array(everywhere), row), all_entries),
            ],
            f"$f({at}) {equals(value)}$. The kernel gives $k({x[0]}, {at}) = {row[0]}$ and "
            f"$k({x[1]}, {at}) = {row[1]}$, so",
            chain(
                f"f({at})",
                rf"\alpha_1 k({x[0]}, {at}) + \alpha_2 k({x[1]}, {at})",
                frac(dot([scale * a for a in alpha], row), scale),
                result=value,
            ),
            remark,
        )

    question = (
        f"The inputs $x_1 = {x[0]}$ and $x_2 = {x[1]}$ have the targets $y = {point(y)}$. "
        rf"Kernel ridge regression with $k(x, z) = {formula}$ and $\lambda = {lam}$ chooses the "
        r"$\alpha$ that minimises"
        "\n\n" + display(r"\|K\alpha - y\|^2 + \lambda \, \alpha^\top K \alpha") + "\n\n"
        r"and predicts $f(z) = \sum_i \alpha_i k(x_i, z)$."
    )
    i = dice.pick([0, 1])
    coefficient = part(
        rf"Find $\alpha_{i + 1}$.",
        alpha[i],
        [
            (unpenalised[i], no_lambda),
            (everywhere[i], all_entries),
            (alpha[i] * determinant(A), "You did not divide by the determinant."),
        ],
        rf"$\alpha_{i + 1} {equals(alpha[i])}$. The objective is convex, and its gradient "
        r"$2K((K + \lambda I)\alpha - y)$ is zero when $(K + \lambda I)\alpha = y$. "
        "With $K_{ij} = k(x_i, x_j)$,",
        display(f"K = {matrix(K)}"),
        *working(r"K + \lambda I", A, y),
    )
    return question, [
        coefficient,
        predicted(
            z, k_z, prediction, f"Find the prediction $f({z})$.", "We never needed a feature map."
        ),
        predicted(
            x[0],
            K[0],
            fitted,
            f"Find the fitted value $f({x[0]})$.",
            rf"The penalty keeps it from the target $y_1 = {y[0]}$. As a check, the residual "
            rf"$y_1 - f(x_1)$ must be $\lambda \alpha_1 {equals(lam * alpha[0])}$, by the first "
            r"row of $(K + \lambda I)\alpha = y$.",
        ),
    ]
