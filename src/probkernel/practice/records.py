"""What a problem is made of."""

from fractions import Fraction
from typing import NamedTuple

type Answer = Fraction | float | bool


class Mistake(NamedTuple):
    """A likely wrong answer.

    Attributes:
        value: What the slip leads to.
        reason: A sentence or two, addressed to the student, that name the slip.
    """

    value: Answer
    reason: str


class Part(NamedTuple):
    """One question with one answer.

    Attributes:
        prompt: What is asked, in one paragraph.
        answer: A `Fraction`; a `float` if it is irrational; a `bool` for yes or no.
        mistakes: At least one. To two significant digits they differ from the answer and from
            each other.
        solution: The worked solution, which opens with the answer.
    """

    prompt: str
    answer: Answer
    mistakes: tuple[Mistake, ...]
    solution: str


class Problem(NamedTuple):
    """An exercise.

    Attributes:
        title: The title of its kind, as plain text.
        question: The setting and the numbers, which all parts share.
        parts: Parts (a), (b), … in order. A solution may use the parts before it.
    """

    title: str
    question: str
    parts: tuple[Part, ...]
