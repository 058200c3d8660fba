"""Two normal classes with one variance: a posterior, the Bayes threshold, and what it risks."""

import math
from fractions import Fraction

from probkernel._numerics.exact import significant
from probkernel.practice.drawing import Dice, Draft, irrational, part, require
from probkernel.practice.markup import (
    chain,
    display,
    equals,
    frac,
    fraction,
    number,
    times,
    total,
)
from probkernel.practice.normal_table import ENTRY, four_places, phi, printed, tabled
from probkernel.practice.records import Part

PRIORS = [Fraction(p, 100) for p in (10, 20, 25, 30, 40, 60, 70, 75, 80, 90)]
COSTS = [(1, 2), (1, 3), (1, 4), (1, 5), (1, 10), (2, 1), (3, 1), (4, 1), (2, 5)]
SPACING = Fraction(1, 10)  # between the entries that she needs and the rest of the table
HINTS = (
    "Weight each class's density at this point by its prior. Their common factor cancels.",
    "At the threshold the two decisions cost the same on average. Take logarithms.",
    "Standardise the threshold with the mean of class 0. Which side of it is wrong for that class?",
    "There are two ways to be wrong. How often does each happen, and what does it cost?",
)


def generate(dice: Dice) -> Draft:
    (unequal,) = dice.in_turn(["priors", "costs", "both"])
    p1 = Fraction(1, 2) if unequal == "costs" else dice.pick(PRIORS)
    alarm_cost, miss_cost = (1, 1) if unequal == "priors" else dice.pick(COSTS)
    p0, sigma = 1 - p1, dice.pick([2, 3, 4, 5, 6, 10])
    gap = sigma * Fraction(dice.pick([2, 3, 4, 5, 6]), 2)
    mu0 = dice.pick([1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 40, 50])
    require(gap.denominator == 1)
    mu1, variance = mu0 + int(gap), sigma**2
    x = dice.pick(range(mu0 + 1, mu1 + 3))
    middle, steepness = Fraction(mu0 + mu1, 2), gap / variance
    w0, w1 = alarm_cost * p0, miss_cost * p1
    shift = math.log(w0 / w1) / steepness
    t = middle + shift
    z0, z1 = (t - mu0) / sigma, (mu1 - t) / sigma
    require(x != mu1 and min(z0, z1) > 0.1 and max(z0, z1) < 2.6)

    near0, near1 = (round(Fraction(z), 2) for z in (z0, z1))
    others = (Fraction(i, 100) for i in dice.sample(range(10, 260), 20))
    decoys = [z for z in others if min(abs(z - near0), abs(z - near1)) > SPACING]
    steps = sorted({near0, near1, *decoys[:4]})
    require(len(steps) == 6)
    costs = f"It costs ${alarm_cost}$ to take class 0 for class 1, and ${miss_cost}$ the other way"
    if unequal == "priors":
        costs = "A wrong decision costs $1$"
    question = (
        f"An item is in class $Y = 1$ with probability ${number(p1)}$, and otherwise in class "
        f"$Y = 0$. Its measurement $X$ is normal, with mean ${mu0}$ in class 0 and ${mu1}$ in "
        f"class 1, and with variance ${variance}$ in both. {costs}. A right decision is free."
        f"\n\nFor an area, use the entry nearest to your $z$. {printed(steps)}"
    )

    exponent = steepness * (x - middle)
    require(0 < abs(exponent) <= 4)
    odds = p1 / p0 * math.exp(exponent)
    event = rf"P(Y = 1 \mid X = {x})"
    no_priors = (_chance(math.exp(exponent)), "You ignored the base rate. Weight by the priors.")
    posterior = part(
        f"Find ${event}$.",
        _chance(odds),
        [
            (1 - _chance(odds), "That is the posterior probability of class 0."),
            (odds, "Those are the odds. Divide class 1's weight by the sum of both weights."),
            (
                _chance(p1 / p0 * math.exp(2 * exponent)),
                r"The density's exponent has $2\sigma^2$ below the line. You lost the 2.",
            ),
            *[no_priors] * (p0 != p1),
        ],
        f"${event} {equals(_chance(odds))}$. Write $f_0$ and $f_1$ for the two densities. In their "
        "ratio the common factor cancels, and so does $x^2$:",
        chain(
            r"\ln " + frac("f_1(x)", "f_0(x)"),
            frac(f"(x - {mu0})^2 - (x - {mu1})^2", 2 * variance),
            _line(steepness, "x", middle),
            hang=True,
        ),
        f"At $x = {x}$ that is ${number(exponent)}$. By Bayes' rule, the posterior is",
        display(
            frac(
                rf"{number(p1)} \, e^{{{number(exponent)}}}",
                rf"{number(p1)} \, e^{{{number(exponent)}}} + {number(p0)}",
            )
            + f" {equals(_chance(odds))}"
        ),
    )

    one_of_two = [
        (middle + math.log(p0 / p1) / steepness, "That ignores the costs."),
        (middle + math.log(alarm_cost / miss_cost) / steepness, "You ignored the base rate."),
    ]
    logarithm = rf"\ln {fraction(w0 / w1)}"
    threshold = part(
        "The Bayes classifier decides 1 when $X > t$. Find the threshold $t$.",
        t,
        [
            (middle, "That is the midpoint, which is best only when priors and costs balance."),
            (middle - shift, "You moved it the wrong way. The class with more weight gets room."),
            *one_of_two * (unequal == "both"),
        ],
        f"$t {equals(t)}$. Weight each density by its prior, and by the cost of getting that "
        f"class wrong. Deciding 1 is cheaper where ${_multiple(w1, 'f_1(x)')}$ exceeds "
        f"${_multiple(w0, 'f_0(x)')}$. By the ratio in (a), the two are equal where",
        display(f"{_line(steepness, 't', middle)} = {logarithm}"),
        chain(
            "t",
            f"{number(middle)} + {_multiple(1 / steepness, logarithm)}",
            result=t,
        ),
        f"It has moved from the midpoint towards class {int(shift > 0)}, which has less weight.",
    )

    alarm, miss = 1 - phi(z0), 1 - phi(z1)
    alarm_read, miss_read = 1 - tabled(near0), 1 - tabled(near1)
    false_alarm = part(
        "Find the probability that this classifier decides 1 for an item of class 0.",
        alarm,
        [
            (1 - alarm, "That is the probability that it decides 0, which is right."),
            (miss, "That is the other error: deciding 0 for an item of class 1."),
            (p0 * alarm, "The class is given, so its prior plays no part."),
        ],
        rf"$P(X > t \mid Y = 0) {equals(alarm)}$. In class 0 the threshold is $z$ standard "
        "deviations above the mean, where",
        display(rf"z = {frac(f't - {mu0}', sigma)} \approx {float(near0):.2f}"),
        f"The table gives $1 - {four_places(tabled(near0))} = {four_places(alarm_read)}$. That is "
        "close enough, although $z$ was rounded.",
    )
    risk, risk_read = w0 * alarm + w1 * miss, w0 * alarm_read + w1 * miss_read
    no_costs = (
        p0 * alarm + p1 * miss,
        "That is the chance of an error. It ignores the costs.",
    )
    weighted = (
        times(*[cost] * (unequal != "priors"), prior, read)
        for cost, prior, read in [(alarm_cost, p0, alarm_read), (miss_cost, p1, miss_read)]
    )
    bayes_risk = part(
        "Find the Bayes risk: "
        + ("its probability of an error." if unequal == "priors" else "its expected cost."),
        risk,
        [
            (alarm_cost * alarm + miss_cost * miss, "Weight each error by its class's prior."),
            (w0 * alarm, "That counts only the errors in class 0."),
            (w1 * miss, "That counts only the errors in class 1."),
            *[no_costs] * (unequal != "priors"),
        ],
        f"$R {equals(risk)}$. In class 1 the error is to fall below $t$, which lies $z$ standard "
        "deviations below that mean, where",
        display(rf"z = {frac(f'{mu1} - t', sigma)} \approx {float(near1):.2f}"),
        f"By symmetry its probability is $1 - {four_places(tabled(near1))} = "
        f"{four_places(miss_read)}$. Weight each error as in (b). With the table's values,",
        chain("R", total(weighted, per_line=1), result=risk_read),
    )
    return question, [
        posterior,
        threshold,
        _from_the_table(false_alarm, alarm_read),
        _from_the_table(bayes_risk, risk_read),
    ]


def _chance(odds: float) -> float:
    return odds / (1 + odds)


def _multiple(a: Fraction, tex: str) -> str:
    return tex if a == 1 else f"{number(a)} {tex}"


def _line(steepness: Fraction, x: str, middle: Fraction) -> str:
    shifted = f"{x} - {number(middle)}"
    return shifted if steepness == 1 else f"{number(steepness)} ({shifted})"


def _from_the_table(asked: Part, read: Fraction) -> Part:
    """Accepts what the table gives for a rounded z, however many digits of it she keeps."""

    def kept(x: Fraction, digits: int) -> Fraction:
        return Fraction(significant(x, digits)[0])

    true = Fraction(asked.answer)
    gaps = [float(abs(x - true)) for x in (read, kept(read, 3), kept(read, 4))]
    off = ENTRY + max(gaps)
    require(kept(read, 2) == kept(true, 2) and off < true / 100)
    require(all(abs(float(slip.value - true)) > 3 * off for slip in asked.mistakes))
    return asked._replace(tolerance=irrational(off))
