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


class Evidence(NamedTuple):
    """What shows a function of two numbers to be a kernel, or none; or the formula behind a number.

    Attributes:
        kind: "map" for a feature map, "witness" for points and weights, or "formula".
        formula: The function, as TeX in x and y; or the formula, in K, α, y and n.
        points: Where it is defined, or None for the real line.
        answer: The map or formula; or the points, and then the weights.
    """

    kind: str
    formula: str
    points: range | None
    answer: tuple[str, ...]


class Part(NamedTuple):
    """One question with one answer.

    Attributes:
        prompt: What is asked, in one paragraph.
        answer: A `Fraction`; a `float` if it is irrational; a `bool` for yes or no.
        mistakes: At least one. To two significant digits they differ from the answer and from
            each other.
        solution: The worked solution, which opens with the answer.
        tolerance: How far off the answer may be when it is worked from the question's table.
        evidence: What the reader may give to back her answer.
        hint: A nudge that does not give the answer away.
    """

    prompt: str
    answer: Answer
    mistakes: tuple[Mistake, ...]
    solution: str
    tolerance: float = 0
    evidence: Evidence | None = None
    hint: str = ""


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
