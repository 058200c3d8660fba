"""A small sample from one of six families: its log-likelihood, and the estimates that it gives."""

import math
from fractions import Fraction

from probkernel.practice.drawing import Dice, Draft, part, require
from probkernel.practice.markup import (
    aligned,
    chain,
    display,
    equals,
    factor,
    frac,
    fraction,
    number,
    scaled,
    total,
)
from probkernel.practice.records import Answer, Part

type Slips = list[tuple[Answer, str]]

HINTS = (
    "Multiply over the sample, and take the logarithm before you differentiate.",
    r"Where is the slope of $\ell$ zero?",
    r"Write this probability in terms of $\theta$, and put in your estimate.",
    r"Add the logarithm of the prior to $\ell$, and maximise again.",
)
NO_PRIOR = "That is the maximum likelihood estimate. The prior moves it."
NO_DATA = "That is the peak of the prior alone. The sample moves it."
POSTERIOR_MEAN = "That is the mean of the posterior. The MAP estimate is where it peaks."
LOG_POSTERIOR = (
    "The posterior is proportional to the likelihood times the prior. Up to a constant, its "
    "logarithm is"
)
FALLS = r"The slope falls as $\theta$ grows, so the maximum is where it is zero:"


def generate(dice: Dice) -> Draft:
    (family,) = dice.in_turn([_coin, _exponential, _normal, _poisson, _uniform, _geometric])
    setting, parts = family(dice)
    return rf"{setting} Write $\ell(\theta)$ for the natural logarithm of the likelihood.", parts


def _coin(dice: Dice) -> Draft:
    n = dice.pick([8, 10, 12, 15, 16, 20, 24, 25, 30, 40])
    heads, k = dice.pick(range(2, n - 1)), dice.pick([2, 3])
    estimate = Fraction(heads, n)
    slope, best, with_prior = _successes_and_failures(
        dice,
        heads,
        n - heads,
        r"Each head gives the likelihood a factor $\theta$, and each tail a factor $1 - \theta$.",
        [
            (Fraction(heads, n - heads), "That is heads over tails. Divide by all the tosses."),
            (1 - estimate, "That estimates the probability of tails."),
        ],
    )
    prediction = _plugged_in(
        f"the next ${k}$ tosses all show tails",
        (1 - estimate) ** k,
        [
            (estimate**k, "That is for heads every time."),
            (1 - estimate**k, "That is for at least one tail."),
        ],
        rf"The tosses are independent, so it is $(1 - \theta)^{k}$.",
        rf"\left({fraction(1 - estimate)}\right)^{k}",
    )
    setting = (
        rf"A coin shows heads with an unknown probability $\theta$. In ${n}$ independent tosses it "
        f"shows heads ${heads}$ times."
    )
    return setting, [slope, best, prediction, with_prior]


def _geometric(dice: Dice) -> Draft:
    xs, k = _sample(dice, range(1, 8)), dice.pick([2, 3])
    n, tries = len(xs), sum(xs)
    require(tries > n + 1)
    estimate = Fraction(n, tries)
    slope, best, with_prior = _successes_and_failures(
        dice,
        n,
        tries - n,
        f"The sample holds ${tries}$ tries, of which ${n}$ succeed. Each of those gives the "
        r"likelihood a factor $\theta$, and each of the others a factor $1 - \theta$.",
        [
            (1 / estimate, r"That is the sample's mean, which estimates $1/\theta$."),
            (Fraction(n, n + tries), "Each count includes its success: $x - 1$ tries fail."),
        ],
    )
    prediction = _plugged_in(
        f"the next count is above ${k}$",
        (1 - estimate) ** k,
        [
            (estimate * (1 - estimate) ** (k - 1), f"That is for a count of exactly ${k}$."),
            (1 - (1 - estimate) ** k, f"That is for a count of at most ${k}$."),
        ],
        rf"The first ${k}$ tries must fail, which has the probability $(1 - \theta)^{k}$.",
        rf"\left({fraction(1 - estimate)}\right)^{k}",
    )
    setting = (
        "The number of tries up to and including the first success is geometric: it is $x$ with "
        rf"probability $\theta (1 - \theta)^{{x - 1}}$. Independent counts are {_listed(xs)}."
    )
    return setting, [slope, best, prediction, with_prior]


def _poisson(dice: Dice) -> Draft:
    xs = _sample(dice, range(6))
    n, calls = len(xs), sum(xs)
    require(calls > 1)
    estimate = Fraction(calls, n)
    slope, best, with_prior = _events_in_time(
        dice,
        calls,
        n,
        f"The ${n}$ counts add up to ${calls}$. So the product of their probabilities is "
        rf"$\theta^{{{calls}}} e^{{-{n}\theta}}$, over factorials that are free of $\theta$.",
        [
            (1 / estimate, r"That is upside down. Here $\theta$ is the mean count."),
            (calls, r"That is the total. Each count brings a factor $e^{-\theta}$ of its own."),
        ],
    )
    prediction = _plugged_in(
        "the next hour brings at least one call",
        1 - math.exp(-estimate),
        [
            (math.exp(-estimate), "That is for no call. Subtract it from 1."),
            (estimate * math.exp(-estimate), "That is for exactly one call."),
        ],
        r"No call has the probability $e^{-\theta}$, so it is $1 - e^{-\theta}$.",
        f"1 - e^{{-{estimate}}}",
    )
    setting = (
        "The number of calls in an hour is Poisson: it is $x$ with probability "
        rf"$\theta^x e^{{-\theta}}/x!$. The counts in independent hours are {_listed(xs)}."
    )
    return setting, [slope, best, prediction, with_prior]


def _exponential(dice: Dice) -> Draft:
    xs, t = _sample(dice, range(1, 10)), dice.pick([2, 3, 4, 5, 6, 10])
    n, time = len(xs), sum(xs)
    estimate = Fraction(n, time)
    slope, best, with_prior = _events_in_time(
        dice,
        n,
        time,
        f"The ${n}$ waits add up to ${time}$. So the product of their densities is "
        rf"$\theta^{n} e^{{-{time}\theta}}$.",
        [
            (1 / estimate, r"That is the mean wait, which estimates $1/\theta$."),
            (Fraction(1, time), r"Each wait brings a factor $\theta$ of its own."),
        ],
    )
    survival = math.exp(-estimate * t)
    prediction = _plugged_in(
        f"the next wait is above ${t}$",
        survival,
        [
            (1 - survival, f"That is for a wait of at most ${t}$."),
            (estimate * survival, f"That is the density at ${t}$. Find the area beyond it."),
        ],
        rf"The area under the density beyond ${t}$ is $e^{{-{t}\theta}}$.",
        f"e^{{-{estimate * t}}}",
    )
    setting = (
        r"The wait for a bus is exponential, with the density $\theta e^{-\theta x}$ for "
        rf"$x \ge 0$. Independent waits are {_listed(xs)}."
    )
    return setting, [slope, best, prediction, with_prior]


def _normal(dice: Dice) -> Draft:
    xs = _sample(dice, range(1, 13))
    n, variance, spread = len(xs), dice.pick([4, 9, 16]), dice.pick([1, 2, 4])
    at, centre = dice.picks(range(1, 11), 2)
    require(sum(xs) % n == 0)
    mean = sum(xs) // n
    gaps = [x - mean for x in xs]
    squares = sum(gap**2 for gap in gaps)
    pull = Fraction(sum(xs) - n * at, variance)
    derivative = frac(rf"{sum(xs)} - {n}\theta", variance)
    slope = _slope(
        Fraction(at),
        pull,
        [
            (-pull, r"The sign is wrong. By the chain rule, $x_i - \theta$ gives a factor $-1$."),
            (pull / 2, "Differentiating the square gives a factor 2, which cancels the other."),
            (pull * variance, "You left out the variance."),
        ],
        f"The ${n}$ values add up to ${sum(xs)}$. Up to a constant,",
        "-" + frac(1, 2 * variance) + r" \sum_i (x_i - \theta)^2",
        derivative,
        frac(rf"{sum(xs)} - {n} \cdot {at}", variance),
    )
    best = _estimate(
        mean,
        [(Fraction(sum(xs), n - 1), "Divide the sum by the number of values, not by one less.")],
        FALLS,
        display(f"{derivative} = 0"),
        "So the estimate is the sample's mean.",
    )
    scatter = part(
        "Suppose instead that the variance $v$ is unknown too. Find its maximum likelihood "
        "estimate.",
        Fraction(squares, n),
        [
            (Fraction(squares, n - 1), "That is the unbiased estimate. This one divides by $n$."),
            (math.sqrt(squares / n), "That estimates the standard deviation."),
            (Fraction(sum(x**2 for x in xs), n), "Subtract the mean before you square."),
        ],
        rf"$\hat v {equals(Fraction(squares, n))}$. Whatever $v$ is, the best $\theta$ is "
        f"${mean}$. The squared distances from it add up to",
        chain("Q", total(f"{factor(gap)}^2" for gap in gaps), result=squares),
        "Up to a constant, the log-likelihood is then",
        display(rf"-{frac('n', 2)} \ln v - {frac('Q', '2v')}"),
        "Its slope $(Q - nv)/(2v^2)$ turns from positive to negative at $Q/n$, which is "
        f"${squares}/{n}$.",
    )._replace(hint=r"Keep the factor $1/\sqrt{2\pi v}$ of each density, and differentiate in $v$.")

    def peak(weight: Fraction, prior_weight: Fraction) -> Fraction:
        return (weight * mean + prior_weight * centre) / (weight + prior_weight)

    weight, prior_weight = Fraction(n, variance), Fraction(1, spread)
    with_prior = _map_estimate(
        rf"A measurement has the variance ${variance}$ again. The prior of $\theta$ is normal, "
        f"with mean ${centre}$ and variance ${spread}$.",
        peak(weight, prior_weight),
        [
            (mean, NO_PRIOR),
            (peak(weight / n, prior_weight), "The sample pulls against the prior $n$ times over."),
            (peak(prior_weight, weight), "You swapped the weights of the sample and the prior."),
        ],
        rf"\ell(\theta) - {frac(rf'(\theta - {centre})^2', 2 * spread)}",
        f"{derivative} - "
        + (frac(rf"\theta - {centre}", spread) if spread > 1 else rf"(\theta - {centre})"),
        f"That gives a weighted average of the sample's mean ${mean}$ and the prior's mean "
        f"${centre}$. Their weights are as ${n}/{variance}$ to ${prior_weight}$.",
    )
    setting = (
        rf"A measurement is normal, with an unknown mean $\theta$ and the variance ${variance}$. "
        f"Independent measurements are {_listed(xs)}."
    )
    return setting, [slope, best, scatter, with_prior]


def _uniform(dice: Dice) -> Draft:
    xs = _sample(dice, range(1, 13))
    n, top = len(xs), max(xs)
    at, t = dice.pick([15, 16, 20, 25]), dice.pick(range(1, 8))
    power, floor = dice.pick([2, 3, 4]), dice.pick(range(5, 16))
    require(t < top != floor)
    slope = _slope(
        Fraction(at),
        Fraction(-n, at),
        [
            (Fraction(n, at), r"The sign is wrong: the logarithm of $1/\theta$ is $-\ln\theta$."),
            (Fraction(-1, at), r"Each value brings a factor $1/\theta$ of its own."),
        ],
        rf"For $\theta \ge {top}$, each of the ${n}$ values has the density $1/\theta$. There,",
        rf"-{n} \ln\theta",
        "-" + frac(n, r"\theta"),
        "-" + frac(n, at),
    )
    best = _estimate(
        top,
        [
            (Fraction(2 * sum(xs), n), "Twice the mean is an estimate, but not the likeliest."),
            (Fraction(sum(xs), n), r"That is the mean. No value can lie above $\theta$."),
            (min(xs), r"That is the smallest value. No value can lie above $\theta$."),
        ],
        rf"A smaller $\theta$ makes the value ${top}$ impossible, so its likelihood is 0. From "
        f"${top}$ on the likelihood falls, by (a). So the maximum is at the edge, and setting the "
        "slope to zero would not find it.",
    )._replace(hint=r"The slope is never zero. Which $\theta$ could have given this sample at all?")
    prediction = _plugged_in(
        f"the next value is above ${t}$",
        1 - Fraction(t, top),
        [(Fraction(t, top), f"That is for a value of at most ${t}$.")],
        rf"It is the share of the interval that lies above ${t}$, which is $1 - {t}/\theta$.",
        f"1 - {frac(t, top)}",
    )
    edge = max(top, floor)
    with_prior = part(
        rf"The prior density of $\theta$ is proportional to $1/\theta^{power}$ for "
        rf"$\theta \ge {floor}$, and is 0 below that. Find the MAP estimate.",
        edge,
        [(floor, NO_DATA) if floor < top else (top, NO_PRIOR)],
        rf"$\tilde\theta = {edge}$. The posterior is proportional to the likelihood "
        f"times the prior. The first is 0 below ${top}$, and the second below ${floor}$. From "
        rf"${edge}$ on their product is a multiple of $1/\theta^{{{n + power}}}$, which falls. So "
        "the maximum is at the edge again.",
    )._replace(hint="Where are the likelihood and the prior both above 0?")
    setting = (
        r"A value is uniform between 0 and $\theta$, ends included: there its density is "
        rf"$1/\theta$, and elsewhere 0. Independent values are {_listed(xs)}."
    )
    return setting, [slope, best, prediction, with_prior]


def _successes_and_failures(dice: Dice, a: int, b: int, why: str, slips: Slips) -> list[Part]:
    """The slope and the two estimates, for the likelihood θᵃ(1 − θ)ᵇ."""

    def logarithm(a: int, b: int) -> str:
        return rf"{a} \ln\theta + {b} \ln(1 - \theta)"

    def derivative(a: int, b: int, at: str = r"\theta") -> str:
        return f"{frac(a, at)} - {frac(b, f'1 - {at}')}"

    at = Fraction(dice.pick([20, 25, 40, 50, 75, 80]), 100)
    c, d = dice.picks([1, 2, 3, 4], 2)
    slope = _slope(
        at,
        a / at - b / (1 - at),
        [
            (a / at + b / (1 - at), r"By the chain rule, $\ln(1 - \theta)$ gives a minus sign."),
            (a / at, r"You left out the factors $1 - \theta$."),
        ],
        f"{why} So",
        logarithm(a, b),
        derivative(a, b),
        derivative(a, b, number(at)),
    )
    best = _estimate(
        Fraction(a, a + b),
        slips,
        FALLS,
        display(f"{derivative(a, b)} = 0"),
        rf"That gives ${a}(1 - \theta) = {b}\theta$, so $\hat\theta = {a}/{a + b}$.",
    )
    prior = _power(r"\theta", c) + " " + _power(r"(1 - \theta)", d)
    with_prior = _map_estimate(
        rf"The prior density of $\theta$ is proportional to ${prior}$.",
        Fraction(a + c, a + b + c + d),
        [
            (Fraction(a, a + b), NO_PRIOR),
            (Fraction(c, c + d), NO_DATA),
            (Fraction(a + c + 1, a + b + c + d + 2), POSTERIOR_MEAN),
        ],
        logarithm(a + c, b + d),
        derivative(a + c, b + d),
        f"That gives ${a + c}/{a + b + c + d}$. The prior acts as further data, which add "
        f"${c}$ to the successes and ${d}$ to the failures.",
    )
    return [slope, best, with_prior]


def _events_in_time(dice: Dice, a: int, b: int, why: str, slips: Slips) -> list[Part]:
    """The slope and the two estimates, for the likelihood θᵃ exp(−bθ)."""

    def logarithm(a: int, b: int) -> str:
        return rf"{a} \ln\theta - {b}\theta"

    def derivative(a: int, b: int, at: str = r"\theta") -> str:
        return f"{frac(a, at)} - {b}"

    at = Fraction(dice.pick([1, 2, 5, 20, 40, 50]), 10)
    c, d = dice.picks([1, 2, 3, 4], 2)
    slope = _slope(
        at,
        a / at - b,
        [
            (a / at + b, "The exponent is negative, and so is its slope."),
            (a / at, "You left out the exponential factors."),
        ],
        f"{why} Up to a constant,",
        logarithm(a, b),
        derivative(a, b),
        derivative(a, b, number(at)),
    )
    best = _estimate(
        Fraction(a, b),
        slips,
        FALLS,
        display(f"{derivative(a, b)} = 0"),
        rf"That gives $\hat\theta = {a}/{b}$.",
    )
    prior = _power(r"\theta", c) + " e^{-" + scaled(d, r"\theta") + "}"
    with_prior = _map_estimate(
        rf"The prior density of $\theta$ is proportional to ${prior}$.",
        Fraction(a + c, b + d),
        [
            (Fraction(a, b), NO_PRIOR),
            (Fraction(c, d), NO_DATA),
            (Fraction(a + c + 1, b + d), POSTERIOR_MEAN),
        ],
        logarithm(a + c, b + d),
        derivative(a + c, b + d),
        f"That gives ${a + c}/{b + d}$. The prior acts as further data, which add ${c}$ to the "
        f"number of events and ${d}$ to the time.",
    )
    return [slope, best, with_prior]


def _slope(
    at: Fraction,
    value: Fraction,
    slips: Slips,
    why: str,
    logarithm: str,
    derivative: str,
    there: str,
) -> Part:
    name = rf"\ell'({number(at)})"
    side = "above" if value > 0 else "below"
    require(value)
    return part(
        f"Find the slope ${name}$.",
        value,
        slips,
        f"${name} {equals(value)}$. {why}",
        aligned(rf"\ell(\theta) &= {logarithm}", rf"\ell'(\theta) &= {derivative}"),
        chain(name, there, result=value),
        f"So the maximum lies {side} ${number(at)}$.",
    )


def _estimate(value: Fraction | int, slips: Slips, why: str, *working: str) -> Part:
    prompt = r"Find the maximum likelihood estimate $\hat\theta$."
    return part(prompt, value, slips, rf"$\hat\theta {equals(value)}$. {why}", *working)


def _plugged_in(event: str, value: Fraction | float, slips: Slips, why: str, formula: str) -> Part:
    return part(
        rf"Use $\hat\theta$ to estimate the probability $p$ that {event}.",
        value,
        slips,
        rf"$\hat p {equals(value)}$. {why} With $\hat\theta$ in place of $\theta$,",
        chain(r"\hat p", formula, result=value),
    )


def _map_estimate(
    prior: str, value: Fraction, slips: Slips, logarithm: str, derivative: str, remark: str
) -> Part:
    return part(
        f"{prior} Find the MAP estimate.",
        value,
        slips,
        rf"$\tilde\theta {equals(value)}$. {LOG_POSTERIOR}",
        display(logarithm),
        FALLS,
        display(f"{derivative} = 0"),
        remark,
    )


def _sample(dice: Dice, values: range) -> list[int]:
    return dice.picks(values, dice.pick([4, 5, 6]))


def _listed(xs: list[int]) -> str:
    return ", ".join(f"${x}$" for x in xs[:-1]) + f" and ${xs[-1]}$"


def _power(base: str, exponent: int) -> str:
    return base if exponent == 1 else f"{base}^{exponent}"
