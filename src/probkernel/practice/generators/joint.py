"""A 2 × 3 joint table: independent, correlated, or uncorrelated and yet dependent."""

import math
from fractions import Fraction

from probkernel.practice.drawing import Dice, Draft, part, rational, require, yes_or_no
from probkernel.practice.markup import chain, dot, equals, factor, frac, number, table, times, total
from probkernel.practice.records import Answer, Part
from probkernel.probability import Joint

# Each is added to one row of an independent table and taken from the other, so the marginals stay.
# (1, −2, 1) leaves the covariance at 0, because the values of Y are evenly spaced.
SHIFTS = [
    (0, 0, 0),
    (1, 0, -1),
    (1, -1, 0),
    (1, -2, 1),
    (0, 1, -1),
    (2, -1, -1),
    (0, 0, 0),
    (1, 1, -2),
    (2, -3, 1),
]
HINTS = (
    "Which cells have this value of $Y$?",
    "Keep only the column that you are given. What share of it is this cell?",
    "Find all three column sums first.",
    r"Find $\mathbb{E}[Y^2]$ from the same column sums.",
    r"$\mathbb{E}[XY]$ needs the six cells, not the margins.",
    r"You have all but $\operatorname{var}(X)$ already.",
    "Compare a cell with its row sum times its column sum.",
)


def generate(dice: Dice) -> Draft:
    xs = dice.pick([(0, 1), (1, 2), (1, 3), (0, 2)])
    ys = dice.pick([(0, 1, 2), (1, 2, 3), (0, 2, 4), (1, 3, 5), (2, 3, 4)])
    (shift,) = dice.in_turn(SHIFTS)
    size = Fraction(dice.pick([-5, -4, -3, -2, 2, 3, 4, 5]), 100)
    p_x, p_y = dice.tenths(2), dice.tenths(3)
    cells = [
        [p * q + sign * size * s for q, s in zip(p_y, shift, strict=True)]
        for p, sign in zip(p_x, (1, -1), strict=True)
    ]
    require(min(map(min, cells)) > 0)
    j = Joint(cells, x=xs, y=ys)
    rows = [[f"$X = {x}$", *(f"${number(j[x, y])}$" for y in ys)] for x in xs]
    question = "The table gives $P(X = x, Y = y)$ for two random variables.\n\n" + table(
        ["", *(f"$Y = {y}$" for y in ys)], rows
    )
    x, y = dice.pick(xs), dice.pick(ys)
    asked = [_mean, _variance, _covariance, _correlation, _independence]
    return question, [_marginal(j, y), _conditional(j, x, y), *(ask(j) for ask in asked)]


def _marginal(j: Joint, y: int) -> Part:
    cells = [j[x, y] for x in j.marginal("x")]
    p = j.marginal("y")[y]
    return part(
        f"Find $P(Y = {y})$.",
        p,
        [
            (p / 2, "That is the average of the column. A marginal is its sum."),
            *((cell, "That is a single cell. Add up the whole column.") for cell in cells),
        ],
        f"$P(Y = {y}) {equals(p)}$. A marginal probability adds over the other variable:",
        chain(f"P(Y = {y})", rf"\sum_x P(X = x, Y = {y})", total(map(number, cells)), result=p),
    )


def _conditional(j: Joint, x: int, y: int) -> Part:
    name = rf"P(X = {x} \mid Y = {y})"
    p = j.given(y=y)[x]
    return part(
        f"Find ${name}$.",
        p,
        [
            (j.given(x=x)[y], rf"That is $P(Y = {y} \mid X = {x})$: the conditioning is reversed."),
            (j[x, y], f"That is the joint probability. Divide it by $P(Y = {y})$."),
        ],
        f"${name} {equals(p)}$. Conditioning keeps one column and rescales it to sum to one:",
        chain(
            name,
            frac(f"P(X = {x}, Y = {y})", f"P(Y = {y})"),
            frac(number(j[x, y]), number(j.marginal("y")[y])),
            result=p,
            hang=True,
        ),
    )


def _mean(j: Joint) -> Part:
    Y = j.marginal("y")
    return part(
        r"Find $\mathbb{E}[Y]$.",
        Y.mean(),
        [(Fraction(sum(Y), len(Y)), "That is the plain average. Weight each value by $P(Y = y)$.")],
        rf"$\mathbb{{E}}[Y] {equals(Y.mean())}$. Weight each value by the sum of its column:",
        chain(r"\mathbb{E}[Y]", r"\sum_y y \, P(Y = y)", dot(Y, Y.values(), 2), result=Y.mean()),
    )


def _variance(j: Joint) -> Part:
    Y = j.marginal("y")
    name = r"\operatorname{var}(Y)"
    square = Y.expect(lambda y: y**2)
    return part(
        f"Find ${name}$.",
        Y.variance(),
        [
            (square, r"That is $\mathbb{E}[Y^2]$. Subtract the square of the mean."),
            (square - Y.mean(), "You subtracted the mean. Subtract its square."),
        ],
        rf"${name} {equals(Y.variance())}$. Find $\mathbb{{E}}[Y^2]$, then subtract the square of "
        "the mean:",
        chain(r"\mathbb{E}[Y^2]", dot([y**2 for y in Y], Y.values(), 2), result=square),
        chain(
            name,
            r"\mathbb{E}[Y^2] - \mathbb{E}[Y]^2",
            f"{number(square)} - {factor(Y.mean())}^2",
            result=Y.variance(),
        ),
    )


def _covariance(j: Joint) -> Part:
    X, Y = j.marginal("x"), j.marginal("y")
    name = r"\operatorname{cov}(X, Y)"
    covariance = j.covariance()
    mixed = j.expect(lambda x, y: x * y)
    terms = [times(x * y, j[x, y]) for x in X for y in Y if x * y]
    slips: list[tuple[Answer, str]] = [
        (mixed, r"That is $\mathbb{E}[XY]$. Subtract the product of the means.")
    ]
    if covariance:
        slips.append((-covariance, r"The sign is wrong: $\mathbb{E}[XY]$ comes first."))
    return part(
        f"Find ${name}$.",
        covariance,
        slips,
        rf"${name} {equals(covariance)}$. The row sums give "
        rf"$\mathbb{{E}}[X] = {dot(X, X.values())} {equals(X.mean())}$. "
        "Next, weight each product $xy$ that is not zero by its cell:",
        chain(r"\mathbb{E}[XY]", total(terms, 2), result=mixed),
        chain(
            name,
            r"\mathbb{E}[XY] - \mathbb{E}[X] \, \mathbb{E}[Y]",
            f"{number(mixed)} - {times(X.mean(), Y.mean())}",
            result=covariance,
            hang=True,
        ),
    )


def _correlation(j: Joint) -> Part:
    X, Y = j.marginal("x"), j.marginal("y")
    covariance = j.covariance()
    spread = X.variance() * Y.variance()
    root = math.sqrt(spread)
    rho: Fraction | float = j.correlation()
    if rational(rho) ** 2 * spread == covariance**2:
        rho = rational(rho)
    slips: list[tuple[Answer, str]] = []
    if covariance:
        slips.append((covariance / spread, "You divided by the variances. Take their square root."))
        slips.append((covariance, "That is the covariance. Divide by both standard deviations."))
    mixed = j.expect(lambda x, y: x * y)
    slips.append((mixed / root, r"The numerator is the covariance, not $\mathbb{E}[XY]$."))
    return part(
        r"Find the correlation $\rho$ of $X$ and $Y$.",
        rho,
        slips,
        rf"$\rho {equals(rho)}$. The method of (d) gives $\operatorname{{var}}(X) = "
        rf"{number(X.expect(lambda x: x**2))} - {factor(X.mean())}^2 {equals(X.variance())}$. Then",
        chain(
            r"\rho",
            frac(
                r"\operatorname{cov}(X, Y)", r"\sqrt{\operatorname{var}(X) \operatorname{var}(Y)}"
            ),
            frac(number(covariance), rf"\sqrt{{{times(X.variance(), Y.variance())}}}"),
            result=rho,
        ),
    )


def _independence(j: Joint) -> Part:
    X, Y = j.marginal("x"), j.marginal("y")
    prompt = "Are $X$ and $Y$ independent?"
    rule = "Independence means that every cell is its row sum times its column sum"
    cell = j.dependent_cell()
    if cell is None:
        rows = [[f"$X = {x}$", *(f"${times(X[x], Y[y])}$" for y in Y)] for x in X]
        return yes_or_no(
            prompt,
            True,
            "Compare each cell with its row sum times its column sum. Does any differ?",
            f"{rule}, and these six products are the six cells. "
            "Zero covariance alone would not prove it.",
            table(["", *(f"$Y = {y}$" for y in Y)], rows),
        )
    x, y = cell
    if j.covariance():
        slip = r"Independent variables are uncorrelated, and here $\rho \ne 0$."
        remark = r"It also follows from $\rho \ne 0$, since independent variables are uncorrelated."
    else:
        slip = "Zero correlation does not prove independence. Check the cells one by one."
        remark = "So these variables are uncorrelated and yet dependent."
    return yes_or_no(
        prompt,
        False,
        slip,
        f"{rule}. One cell that fails is enough: $P(X = {x}, Y = {y}) {equals(j[x, y])}$, but",
        chain(
            rf"P(X = {x}) \, P(Y = {y})", f"{times(X[x], Y[y])} {equals(X[x] * Y[y])}", hang=True
        ),
        remark,
    )
