"""Two jointly normal variables, and what seeing one of them says about the other."""

import math
from fractions import Fraction
from typing import NamedTuple

from probkernel.practice.drawing import Dice, Draft, part, require
from probkernel.practice.markup import (
    chain,
    display,
    equals,
    factor,
    frac,
    matrix,
    number,
    times,
    total,
)
from probkernel.practice.normal_table import (
    ENTRY,
    STEPS,
    four_places,
    phi,
    printed,
    rounds_alike,
    tabled,
)

SLOPES = [Fraction(i, 2) for i in (-4, -3, -1, 1, 3, 4, 6)]
# The variances of a signal and of its noise that leave a whole standard deviation.
SIGNALS = [(20, 5), (5, 20), (36, 12), (48, 144), (90, 10), (10, 90), (80, 20), (45, 180)]
HINTS = (
    "Jointly normal variables are independent when their covariance is 0.",
    "Split $Y$ into $bX$ and the rest. Seeing $X$ fixes one and says nothing of the other.",
    "Once $X$ is known, only $Y - bX$ still varies.",
    "Given $X$, the variable $Y$ is normal, with the mean from (b) and the variance from (c).",
)


class Pair(NamedTuple):
    """The words that give a pair, the step from them to its moments, and those moments."""

    setting: str
    reading: str
    mean_x: int
    mean_y: int
    var_x: int
    var_y: int
    cov: Fraction


def generate(dice: Dice) -> Draft:
    (given,) = dice.in_turn([_by_matrix, _by_correlation, _signal_and_noise])
    setting, reading, mean_x, mean_y, var_x, var_y, cov = given(dice)
    x = mean_x + dice.pick([-6, -5, -4, -3, -2, 2, 3, 4, 5, 6, 8, 10])
    require((x - mean_x) ** 2 <= 9 * var_x)
    b = cov / var_x
    mean, variance = mean_y + b * (x - mean_x), var_y - b * cov
    sigma, z = math.isqrt(int(variance)), dice.pick(STEPS)
    c = mean + sigma * z
    tail, tail_read = 1 - phi(z), 1 - tabled(z)
    require(mean and (2 * c).denominator == 1 and rounds_alike(tail, tail_read))

    covariance, seen = r"\operatorname{cov}(X, Y)", rf"\mid X = {x}"
    slope = part(
        "Find the number $b$ for which $Y - bX$ is independent of $X$.",
        b,
        [
            (cov / var_y, "You divided by the wrong variance. Use that of $X$, which is seen."),
            (cov / math.sqrt(var_x * var_y), "That is the correlation, which has no units."),
            (-b, "The sign is wrong. It is the sign of the covariance."),
        ],
        f"$b {equals(b)}$. {reading} The variables $Y - bX$ and $X$ are jointly normal too, so "
        "they are independent when their covariance is 0:",
        display(rf"{covariance} - b \operatorname{{var}}(X) = 0"),
        chain("b", frac(number(cov), var_x), result=b),
    )
    name = rf"\mathbb{{E}}[Y {seen}]"
    no_centring = (mean_y + b * x, "Subtract the mean of $X$ from the value that was seen.")
    centre = part(
        f"Find ${name}$.",
        mean,
        [
            (mean_y, "That is the mean before $X$ is seen."),
            (mean - mean_y, "That is how far the mean moves. Add the mean of $Y$."),
            (mean_y + cov * (x - mean_x), "Divide the covariance by the variance of $X$."),
            no_centring,
        ],
        f"${name} {equals(mean)}$. Seeing $X$ fixes $bX$, and leaves $Y - bX$ with the mean "
        "that it had. So",
        chain(
            name,
            r"\mathbb{E}[Y] + b \, (x - \mathbb{E}[X])",
            total([str(mean_y), rf"{number(b)} \cdot ({x} - {mean_x})"]),
            result=mean,
            hang=True,
        ),
    )
    name = rf"\operatorname{{var}}(Y {seen})"
    spread = part(
        f"Find ${name}$.",
        variance,
        [
            (var_y, "That is the variance before $X$ is seen."),
            (b * cov, "That is the part that $X$ explains. Subtract it from the variance of $Y$."),
            (var_y + b * cov, "Seeing $X$ can only lower the variance. Subtract."),
            (sigma, "That is the standard deviation."),
        ],
        f"${name} {equals(variance)}$. The variances of the independent parts $bX$ and $Y - bX$ "
        "add up to that of $Y$, and only the second is left:",
        chain(
            name,
            r"\operatorname{var}(Y) - b^2 \operatorname{var}(X)",
            rf"{var_y} - {factor(b)}^2 \cdot {var_x}",
            result=variance,
            hang=True,
        ),
        "It does not depend on the value that was seen.",
    )
    name = f"P(Y > {number(c)} {seen})"
    above = part(
        f"Find ${name}$.",
        tail,
        [
            (phi(z), "That is the area to the left. Subtract it from 1."),
            (1 - phi(z / sigma), "You divided by the variance. Divide by its square root."),
            (
                1 - phi(sigma * z / math.sqrt(var_y)),
                "You kept the spread from before $X$ was seen.",
            ),
        ],
        rf"${name} \approx {four_places(tail_read)}$. Given $X = {x}$, the variable $Y$ is normal "
        rf"with mean ${number(mean)}$ and standard deviation $\sqrt{{{variance}}} = {sigma}$. So",
        chain("z", frac(f"{number(c)} - {factor(mean)}", sigma), result=z),
        f"and the table gives $1 - {four_places(tabled(z))} = {four_places(tail_read)}$.",
    )
    return f"{setting}\n\n{printed()}", [slope, centre, spread, above._replace(tolerance=ENTRY)]


def _by_matrix(dice: Dice) -> Pair:
    mean_x, mean_y = dice.sample(range(1, 13), 2)
    var_x, b, sigma = dice.pick([2, 3, 4, 5, 6, 8]), dice.pick(SLOPES), dice.pick([2, 3, 4])
    cov, var_y = b * var_x, b**2 * var_x + sigma**2
    require(var_y.denominator == cov.denominator == 1)
    setting = (
        f"$X$ and $Y$ are jointly normal, with the means ${mean_x}$ and ${mean_y}$. The covariance "
        f"matrix of $(X, Y)$ is\n\n{display(matrix([[var_x, cov], [cov, var_y]]))}"
    )
    reading = "The matrix has the variances on its diagonal, and the covariance off it."
    return Pair(setting, reading, mean_x, mean_y, var_x, int(var_y), cov)


def _by_correlation(dice: Dice) -> Pair:
    mean_x, mean_y = dice.sample(range(10, 80, 5), 2)
    sd_x, sd_y = dice.pick([2, 4, 5, 10]), dice.pick([5, 10, 15, 20])
    rho = Fraction(dice.pick([-8, -6, 6, 8]), 10)  # so that 1 − ρ² is a square
    cov = rho * sd_x * sd_y
    setting = (
        f"$X$ and $Y$ are jointly normal, with the means ${mean_x}$ and ${mean_y}$, the standard "
        f"deviations ${sd_x}$ and ${sd_y}$, and the correlation ${number(rho)}$."
    )
    reading = (
        f"The variances are ${sd_x**2}$ and ${sd_y**2}$, and the covariance is "
        f"${times(rho, sd_x, sd_y)} {equals(cov)}$."
    )
    return Pair(setting, reading, mean_x, mean_y, sd_x**2, sd_y**2, cov)


def _signal_and_noise(dice: Dice) -> Pair:
    mean, (signal, noise) = dice.pick(range(10, 65, 5)), dice.pick(SIGNALS)
    setting = (
        f"A signal $Y$ is normal, with mean ${mean}$ and variance ${signal}$. A sensor reads "
        f"$X = Y + N$. The noise $N$ is independent of $Y$, and normal with mean $0$ and variance "
        f"${noise}$."
    )
    reading = (
        f"The noise is independent of the signal. So $X$ has the mean ${mean}$ and the variance "
        f"${signal} + {noise} = {signal + noise}$, and its covariance with $Y$ is ${signal}$, the "
        "variance of $Y$."
    )
    return Pair(setting, reading, mean, mean, signal + noise, signal, Fraction(signal))
