"""Complete the feature map of a polynomial kernel on the plane, then work with it both ways."""

import math
from typing import NamedTuple

from probkernel.kernels import Polynomial
from probkernel.practice.drawing import Dice, Draft, part, rational, require
from probkernel.practice.markup import chain, display, dot, equals, factor, point, scaled, total

# The degree, the constant, and the term whose factor is unknown.
SET_UPS = [
    *[(2, 0, 1), (2, 1, 3), (2, 5, 3), (2, 4, 1), (3, 0, 1), (2, 3, 3), (2, 7, 1)],
    *[(2, 6, 3), (4, 0, 2), (2, 3, 1), (2, 4, 3), (2, 5, 1), (2, 7, 3), (2, 6, 1)],
]
HINTS = (
    "Multiply out the kernel, and compare it term by term with the inner product of the features.",
    "Put the numbers into that one coordinate, with your $a$.",
    "You need no features for this.",
    "Multiply out the squared norm into three inner products.",
)


class Term(NamedTuple):
    """The term weight · x₁ⁱ x₂ʲ y₁ⁱ y₂ʲ of the kernel, and so one coordinate of the map."""

    weight: int
    i: int
    j: int

    def at(self, x: list[int]) -> int:
        return int(x[0] ** self.i * x[1] ** self.j)

    def monomial(self, x: str) -> str:
        powers = [(f"{x}_1", self.i), (f"{x}_2", self.j)]
        return " ".join(
            name if power == 1 else f"{name}^{power}" for name, power in powers if power
        )


def generate(dice: Dice) -> Draft:
    ((p, c, unknown),) = dice.in_turn(SET_UPS)
    x, y = (dice.picks([-3, -2, -1, 1, 2, 3], 2) for _ in "xy")
    require(x != y and max(map(abs, x + y)) ** p < 27)
    k = Polynomial(p, c=c)
    (k_xx, k_xy), (_, k_yy) = ([rational(v) for v in row] for row in k.gram([x, y]))
    inner = x[0] * y[0] + x[1] * y[1]
    require(inner and k_xy)

    terms = [Term(math.comb(p, j), p - j, j) for j in range(p + 1)]
    if c:
        terms += [Term(2 * c, 1, 0), Term(2 * c, 0, 1), Term(c**2, 0, 0)]
    hidden = terms[unknown]
    position = dice.pick([i for i, term in enumerate(terms) if term.weight == hidden.weight])
    asked = terms[position]
    require(asked.at(x) != 1)
    a = math.sqrt(hidden.weight)
    plus_c = f" + {c}" if c else ""
    formula = rf"(x^\top y{plus_c})^{p}"

    def kernel_at(t: int) -> str:
        return f"({t}{plus_c})^{p}" if c else f"{factor(t)}^{p}"

    coordinates = r" \\ ".join(_coordinate(term, hidden.weight) for term in terms)
    question = (
        rf"On $\mathbb{{R}}^2$ the kernel $k(x, y) = {formula}$ has, for one constant $a > 0$, "
        "the feature map\n\n"
        + display(rf"\varphi(x) = \begin{{pmatrix}} {coordinates} \end{{pmatrix}}")
    )
    expansion = [
        scaled(t.weight, f"{t.monomial('x')} {t.monomial('y')}".strip()) or "1" for t in terms
    ]
    constant = part(
        "Find $a$.",
        a,
        [
            (hidden.weight, r"That is $a^2$: $\varphi(x)$ and $\varphi(y)$ each bring one $a$."),
            (1, "Multiply out the kernel: not every term has the coefficient 1."),
        ],
        rf"$a = \sqrt{{{hidden.weight}}} {equals(a)}$. Multiply out the kernel:",
        chain(f"(x_1 y_1 + x_2 y_2{plus_c})^{p}", total(expansion, 2), hang=True),
        rf"This must be $\varphi(x)^\top \varphi(y)$, in which ${hidden.monomial('x')} "
        rf"{hidden.monomial('y')}$ has the coefficient $a^2$. So $a^2 = {hidden.weight}$.",
    )
    name = rf"\varphi_{position + 1}(x)"
    numbers = [factor(v) + f"^{n}" * (n > 1) for v, n in zip(x, asked[1:], strict=True) if n]
    coordinate = part(
        f"Let $x = {point(x)}$. Find coordinate ${position + 1}$ of its image, ${name}$.",
        a * asked.at(x),
        [
            (asked.at(x), "You left out the factor $a$."),
            (hidden.weight * asked.at(x), "You multiplied by $a^2$ in place of $a$."),
        ],
        f"${name} {equals(a * asked.at(x))}$. Put the numbers into that coordinate:",
        chain(
            name,
            _coordinate(asked, hidden.weight),
            r" \cdot ".join([rf"\sqrt{{{hidden.weight}}}", *numbers]),
            result=a * asked.at(x),
        ),
    )
    name = r"\varphi(x)^\top \varphi(y)"
    products = [term.weight * term.at(x) * term.at(y) for term in terms]
    without_a = sum(
        v // t.weight if t.weight == hidden.weight else v
        for t, v in zip(terms, products, strict=True)
    )
    product = part(
        f"Keep that $x$, and let $y = {point(y)}$. Find ${name}$.",
        k_xy,
        [
            (inner, r"That is $x^\top y$, the inner product before the map."),
            (without_a, "You left out the factors $a$."),
        ],
        rf"${name} {equals(k_xy)}$. The kernel gives it without the map. We have "
        rf"$x^\top y = {dot(x, y)} = {inner}$, so",
        chain(name, formula, kernel_at(inner), result=k_xy),
        f"Coordinate by coordinate we get the same: ${total(map(str, products), 6)} = {k_xy}$.",
    )
    name = r"\|\varphi(x) - \varphi(y)\|^2"
    distance = k_xx - 2 * k_xy + k_yy
    own = [kernel_at(u**2 + v**2) for u, v in (x, y)]
    require(distance)
    apart = part(
        f"For the same $x$ and $y$, find ${name}$.",
        distance,
        [
            ((x[0] - y[0]) ** 2 + (x[1] - y[1]) ** 2, r"That is $\|x - y\|^2$, before the map."),
            (distance + k_xy, "The cross term $k(x, y)$ occurs twice."),
            (k_xx + k_yy, "You left out the cross term $-2k(x, y)$."),
        ],
        f"${name} {equals(distance)}$. Multiplied out, it is made of inner products, and each is a "
        f"value of the kernel. With $k(x, x) = {own[0]} = {k_xx}$ and "
        f"$k(y, y) = {own[1]} = {k_yy}$,",
        chain(
            name,
            "k(x, x) - 2k(x, y) + k(y, y)",
            rf"{k_xx} - 2 \cdot {factor(k_xy)} + {k_yy}",
            result=distance,
            hang=True,
        ),
    )
    return question, [constant, coordinate, product, apart]


def _coordinate(term: Term, hidden: int) -> str:
    root = math.isqrt(term.weight)
    if term.weight == hidden:
        return rf"a \, {term.monomial('x')}"
    if root**2 == term.weight:
        return scaled(root, term.monomial("x")) or "1"
    return rf"\sqrt{{{term.weight}}} \, {term.monomial('x')}"
