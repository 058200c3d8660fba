"""Reads an ask comment into a question whose answers come from the page's code."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from booktools.cache import cached
from booktools.page.source import PageSource, Span
from booktools.page.variables import computed

type Answer = bool | float


@dataclass(frozen=True)
class Question:
    prompt: str  # Markdown
    answer: Answer
    mistakes: list[tuple[Answer, str]]  # a wrong answer, and Markdown that names the slip


def question(ask: Span, page: PageSource) -> Question:
    """Read `prompt => expression`, then `expression => message` on each further line."""
    rows = [line.split("=>") for line in ask.text.strip().removeprefix("ask").splitlines()]
    if any(len(row) != 2 for row in rows):
        raise ValueError(
            "each line of an ask comment has one =>: "
            "first `prompt => expression`, then `wrong expression => message`"
        )
    (prompt, right), *wrong = rows
    answer = as_answer(computed(right, page, ask.start))
    mistakes = [(as_answer(computed(code, page, ask.start)), why.strip()) for code, why in wrong]
    for value, why in mistakes:
        if math.isclose(value, answer):
            raise ValueError(f"the mistake “{why}” gives the right answer")
    return Question(prompt.strip(), answer, mistakes)


def as_answer(value: Any) -> Answer:
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if not math.isfinite(value):
        raise ValueError(f"an answer must be a finite number or a Boolean, not {value}")
    if 0 < abs(value) < 1e-12:  # or a reader who rightly types 0 would be marked wrong
        raise ValueError(f"the answer {value} may be a zero with rounding error; round it")
    return float(value)


def cached_question(ask: Span, page: PageSource) -> Question:
    """As `question`, but an edit to the page's prose runs no code."""
    kept = sorted([ask, *(block.fence for block in page.blocks)], key=lambda span: span.start)
    return only_question("\n\n".join(page.text[span.start : span.end] for span in kept))


@cached
def only_question(text: str) -> Question:
    page = PageSource(text)
    (ask,) = page.comments("ask")
    return question(ask, page)
