"""One training point in the plane: a projection, and three objectives to which it may do harm."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product

from probkernel.practice.drawing import Dice, Draft, Unsuitable, part, require, yes_or_no
from probkernel.practice.markup import chain, dot, equals, factor, frac, fraction, point
from probkernel.practice.records import Part

type Weights = Sequence[Fraction | int]
type Penalty = Callable[[Weights, int], Fraction | int]

# In each formula, # stands for a number that is drawn.
LOSSES = ["(p - #)^2", "|p - #|", r"\max(0, # - p)", r"\cos(p - #)", r"\ln(1 + e^{-#p})"]
GROWING = [  # each as a function of t = ‖w‖
    r"#t^2",
    r"#t",
    r"\ln(# + t^2)",
    r"\max(0, t - #)",
    r"#t^4",
    r"\min(t, #)",
    r"e^{#t}",
]
NOT_LENGTH = "is not a function of the length of $w$"
FALLS = r"falls somewhere as $\|w\|$ grows"
OTHERS: list[tuple[str, Penalty, str]] = [
    (r"#\|w\|_1", lambda w, c: c * sum(abs(Fraction(entry)) for entry in w), NOT_LENGTH),
    (r"\frac{#}{1 + \|w\|^2}", lambda w, c: Fraction(c) / (1 + _square(w)), FALLS),
    (r"w_1^2 + #w_2^2", lambda w, c: w[0] ** 2 + c * w[1] ** 2, NOT_LENGTH),
    (r"(\|w\|^2 - #)^2", lambda w, c: (_square(w) - c) ** 2, FALLS),
    (r"\|w - (#, 0)\|^2", lambda w, c: (w[0] - c) ** 2 + w[1] ** 2, NOT_LENGTH),
]
HINTS = (
    "The projection is a multiple of $x_1$ that makes the same prediction as $w$.",
    *["The loss may be anything. Does the penalty see only the length of $w$, and never fall?"] * 3,
)


def generate(dice: Dice) -> Draft:
    x = [dice.pick([1, 2, 3]), dice.pick([-3, -2, -1, 1, 2, 3])]
    w = dice.picks([-3, -2, -1, 1, 2, 3, 4], 2)
    p, square = w[0] * x[0] + w[1] * x[1], x[0] ** 2 + x[1] ** 2
    require(p and abs(x[0]) != abs(x[1]))
    question = (
        f"There is one training input, $x_1 = {point(x)}$, and weights $w = (w_1, w_2)$ make the "
        r"prediction $p = w^\top x_1$. The representer theorem covers an objective $J$ that is any "
        r"function of $p$, plus a penalty $R(\|w\|)$ that never decreases."
    )
    length = Fraction(p**2, square)
    projection = part(
        rf"Let $u$ be the projection of $w = {point(w)}$ onto the span of $x_1$. Find $\|u\|^2$.",
        length,
        [
            (_square(w), r"That is $\|w\|^2$. The projection is shorter."),
            (p**2 * square, "You used $x_1$ as if it had norm 1. Divide by its squared norm."),
        ],
        rf"$\|u\|^2 {equals(length)}$. The prediction is $p = {dot(w, x)} = {p}$, and $u$ is $x_1$ "
        r"times $p/\|x_1\|^2$. So",
        chain(r"\|u\|^2", frac("p^2", r"\|x_1\|^2"), frac(f"{factor(p)}^2", square), result=length),
    )
    covered = [_covered(dice, penalty) for penalty in dice.in_turn(GROWING, 2)]
    uncovered = [_uncovered(dice, x, *other) for other in dice.in_turn(OTHERS, 2)]
    return question, [projection, *dice.sample(covered + uncovered, 3)]


def _square(w: Weights) -> Fraction:
    return Fraction(w[0]) ** 2 + Fraction(w[1]) ** 2


def _prompt(dice: Dice, penalty: str) -> str:
    loss = dice.pick(LOSSES).replace("#", str(dice.pick([2, 3, 4])))
    where = r", where $\|w\|_1 = |w_1| + |w_2|$" if r"\|_1" in penalty else ""
    return f"Does the theorem cover $J = {loss} + {penalty}${where}?"


def _covered(dice: Dice, penalty: str) -> Part:
    R = penalty.replace("#", str(dice.pick([2, 3, 4, 5])))
    return yes_or_no(
        _prompt(dice, R.replace("t", r"\|w\|")),
        True,
        "The loss need not be convex or smooth, and the penalty need not be a square.",
        rf"The first term depends on $w$ only through $p$. The second is $R(\|w\|)$ for "
        rf"$R(t) = {R}$, which never decreases for $t \ge 0$. So projecting $w$ onto the span, "
        "which keeps $p$ and never lengthens $w$, never raises $J$.",
    )


def _uncovered(dice: Dice, x: list[int], tex: str, penalty: Penalty, fault: str) -> Part:
    c = dice.pick([2, 3, 4, 5])
    for w in sorted(product(range(-3, 4), repeat=2), key=lambda w: abs(w[0]) + abs(w[1])):
        u = [Fraction(w[0] * x[0] + w[1] * x[1], x[0] ** 2 + x[1] ** 2) * entry for entry in x]
        if penalty(u, c) > penalty(w, c):
            return yes_or_no(
                _prompt(dice, tex.replace("#", str(c))),
                False,
                f"Look at the penalty: it {fault}.",
                f"The penalty {fault}, and projecting can do harm. The weights $w = {point(w)}$ "
                f"project to $u = {point(u)}$. The loss stays the same, but the penalty rises from "
                f"${fraction(penalty(w, c))}$ to ${fraction(penalty(u, c))}$.",
            )
    raise Unsuitable
