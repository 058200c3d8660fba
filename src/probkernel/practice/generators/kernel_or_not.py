"""Three functions of two numbers: prove each a kernel by the rules, or give a witness."""

from probkernel.practice.candidates import PAIRS
from probkernel.practice.drawing import Dice, Draft, require

HINTS = (
    "Try to refute it first: is it symmetric, and what are $k(x, x)$ and the Gram matrix of two "
    "points? If all is well, multiply it out or look for kernels that you know.",
) * 3


def generate(dice: Dice) -> Draft:
    parts = [dice.pick(pair(dice)) for pair in dice.sample(dice.in_turn(PAIRS, 3), 3)]
    require({part.answer for part in parts} == {True, False})
    question = (
        "Decide whether each function is a kernel. If it is, prove it by a feature map or by the "
        "rules for building kernels. If it is not, give points that show it."
    )
    return question, parts
