"""Turns an ask comment into a question whose answers come from the page's code."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from booktools.page import Page, Span
from booktools.scope import computed

Answer = bool | float


@dataclass(frozen=True)
class Question:
    prompt: str  # Markdown
    answer: Answer
    mistakes: list[tuple[Answer, str]]  # a wrong answer, and Markdown that names the slip


def question(ask: Span, page: Page) -> Question:
    """Read `prompt => expression`, then `expression => message` on each further line."""
    rows = [line.split("=>") for line in ask.text.strip().removeprefix("ask").splitlines()]
    if any(len(row) != 2 for row in rows):
        raise ValueError("each line of an ask comment has one =>")
    (prompt, right), *wrong = rows
    answer = as_answer(computed(right, page, ask.start))
    mistakes = [(as_answer(computed(code, page, ask.start)), why.strip()) for code, why in wrong]
    for value, why in mistakes:
        if math.isclose(value, answer):
            raise ValueError(f"the mistake “{why}” gives the right answer")
    return Question(prompt.strip(), answer, mistakes)


def as_answer(value: Any) -> Answer:
    return bool(value) if isinstance(value, bool | np.bool_) else float(value)
