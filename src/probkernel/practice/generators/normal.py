"""Tails and intervals of a normal distribution, from a small table of Φ."""

from probkernel.practice.drawing import Dice, Draft, part, require
from probkernel.practice.markup import chain, equals, frac, number
from probkernel.practice.normal_table import (
    ENTRY,
    STEPS,
    four_places,
    phi,
    printed,
    rounds_alike,
    tabled,
)

HINTS = (
    "You are given the variance, not the standard deviation.",
    "The table gives the area to the left, and the whole area is 1.",
    "Standardise both ends. For the negative one, use the symmetry of the curve.",
)


def generate(dice: Dice) -> Draft:
    mu = dice.pick([50, 60, 70, 75, 80, 100, 120, 150, 170, 200, 250, 500])
    (sigma,) = dice.in_turn([2, 10, 6, 16, 4, 12, 8])
    z, left, right = dice.sample(STEPS, 3)
    c, a, b = (mu + sigma * step for step in (z, -left, right))
    tail, inside = 1 - phi(z), phi(right) - phi(-left)
    tail_read, inside_read = 1 - tabled(z), tabled(right) - (1 - tabled(left))
    require(rounds_alike(tail, tail_read) and rounds_alike(inside, inside_read))
    if_variance = r"You divided by the variance. Divide by $\sigma$, its square root."

    question = f"$X$ is normal with mean ${mu}$ and variance ${sigma**2}$. {printed()}"
    standardised = part(
        f"How many standard deviations above the mean is ${number(c)}$?",
        z,
        [(z / sigma, if_variance), (c / sigma, "Subtract the mean before you divide.")],
        rf"$z {equals(z)}$. The standard deviation is $\sigma = \sqrt{{{sigma**2}}} = {sigma}$, so",
        chain("z", frac(r"x - \mu", r"\sigma"), frac(f"{number(c)} - {mu}", sigma), result=z),
    )
    above = part(
        f"Find $P(X > {number(c)})$.",
        tail,
        [
            (phi(z), rf"That is $P(X \le {number(c)})$. Subtract it from 1."),
            (2 * tail, "That is both tails. Only the upper one is asked for."),
            (1 - phi(z / sigma), if_variance),
        ],
        rf"$P(X > {number(c)}) \approx {four_places(tail_read)}$. The variable "
        r"$Z = (X - \mu)/\sigma$ is standard normal, so by (a)",
        chain(f"P(X > {number(c)})", f"P(Z > {number(z)})", rf"1 - \Phi({number(z)})"),
        f"and the table gives $1 - {four_places(tabled(z))} = {four_places(tail_read)}$.",
    )
    event = rf"P({number(a)} \le X \le {number(b)})"
    between = part(
        f"Find ${event}$.",
        inside,
        [
            (
                phi(right),
                rf"That is $P(X \le {number(b)})$. Take away what lies below the interval.",
            ),
            (phi(right) - phi(left), r"You used $\Phi(z)$ for $\Phi(-z)$, which is $1 - \Phi(z)$."),
            (1 - inside, "That is the probability outside the interval."),
            (phi(right / sigma) - phi(-left / sigma), if_variance),
        ],
        rf"${event} \approx {four_places(inside_read)}$. In standard units the ends are "
        f"${frac(f'{number(a)} - {mu}', sigma)} {equals(-left)}$ and "
        f"${frac(f'{number(b)} - {mu}', sigma)} {equals(right)}$. "
        r"By symmetry $\Phi(-z) = 1 - \Phi(z)$, so",
        chain(
            event,
            rf"\Phi({number(right)}) - \Phi({number(-left)})",
            rf"\Phi({number(right)}) + \Phi({number(left)}) - 1",
            hang=True,
        ),
        f"and the table gives ${four_places(tabled(right))} + {four_places(tabled(left))} - 1 "
        f"= {four_places(inside_read)}$.",
    )
    return question, [
        standardised,
        above._replace(tolerance=ENTRY),
        between._replace(tolerance=2 * ENTRY),
    ]
