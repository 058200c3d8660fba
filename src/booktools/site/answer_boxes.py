"""Writes a question as an answer box. Its controls are added by docs/assets/ask/box.js."""

import json
from html import escape

from booktools.cache import digest
from booktools.page.boxes import GAP, MARK
from booktools.page.questions import Question

TYPING = "[How to type maths](/reference/answers.md)"
HELP = {
    "choice": "",
    "value": "",
    "formula": f"Any equivalent form is right. {TYPING}",
    "map": f"Any map that gives the kernel is right. {TYPING}",
    "example": f"Any answer that works is right. {TYPING}",
    "witness": f"Put commas between the points, and between their weights. {TYPING}",
    "working": f"Each line is checked against the one before. {TYPING}",
    "proof": "Order the steps here, or write your proof on paper and mark it with the checklist "
    "below.",
}


def box(asked: Question, name: str, is_follow_up: bool = False) -> str:
    """Markdown for the box whose id is `name`."""
    data = escape(json.dumps(asked.data, separators=(",", ":"), ensure_ascii=False))
    classes = "ask follow-up" if is_follow_up else "ask"
    advice = "" if is_follow_up else HELP[asked.data["kind"]]
    needs = [GAP.sub('<span class="ask-gap"></span>', need) for need in asked.needs]
    lines = [
        f'<form class="{classes}" id="{name}" data-question="{data}" data-search-exclude="" '
        'markdown="1">',
        paragraph('class="ask-prompt"', asked.prompt),
        *([paragraph('class="ask-help"', advice)] if advice else []),
        *(paragraph('class="ask-label"', label) for label in asked.labels),
        *(paragraph('hidden="" data-slip=""', note) for note in asked.slips),
        *(paragraph('hidden="" data-need=""', note) for note in needs),
        *step_list(asked.steps),
        "</form>",
    ]
    return MARK.sub("", "\n".join(lines))


def paragraph(attributes: str, markdown: str) -> str:
    return f'<p {attributes} markdown="span">{markdown}</p>'


def step_list(steps: dict[str, str]) -> list[str]:
    """The steps in an order that tells nothing, and is the same in every build."""
    shuffled = sorted(steps, key=lambda name: digest(name, steps[name]))
    items = [f'<li data-step="{name}" markdown="span">{steps[name]}</li>' for name in shuffled]
    return ['<ul class="proof-steps" markdown="1">', *items, "</ul>"] if steps else []
