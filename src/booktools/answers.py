"""Turns an ask comment into an answer box whose answers come from the page's code."""

import json
import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from booktools.cache import cached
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


def cached_question(ask: Span, page: Page) -> Question:
    """As `question`, but an edit to the page's prose runs no code."""
    kept = sorted([ask, *(block.fence for block in page.blocks)], key=lambda span: span.start)
    return only_question("\n\n".join(page.text[span.start : span.end] for span in kept))


@cached
def only_question(text: str) -> Question:
    page = Page(text)
    (ask,) = page.comments("ask")
    return question(ask, page)


def box(asked: Question) -> str:
    """Markdown for the box. Its controls are added by docs/assets/ask/box.js."""
    lines = [
        f'<form class="ask" data-answer="{json.dumps(asked.answer)}" data-search-exclude="" '
        'markdown="1">',
        f'<p class="ask-prompt" markdown="span">{asked.prompt}</p>',
        *(
            f'<p hidden="" data-mistake="{json.dumps(value)}" markdown="span">{why}</p>'
            for value, why in asked.mistakes
        ),
        "</form>",
    ]
    return "\n".join(lines)
