"""Writes a question as an answer box. Its controls are added by docs/assets/ask/box.js."""

import json
from html import escape

import numpy as np

from booktools.cache import digest
from booktools.page.boxes import GAP, MARK
from booktools.page.questions import Question
from booktools.site.slips import SLIPS, address, slip_of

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


def box(asked: Question, name: str, key: str = "", classes: str = "") -> str:
    """Markdown for the box whose id is `name`.

    A practice box gives its `key` within the problem, as in "joint-c".
    """
    data = escape(json.dumps(asked.data, separators=(",", ":"), ensure_ascii=False))
    advice = "" if key else HELP[asked.data["kind"]]
    needs = [GAP.sub('<span class="ask-gap"></span>', need) for need in asked.needs]
    lines = [
        f'<form class="{f"ask {classes}".strip()}" id="{name}" data-key="{key or name}" '
        f'data-digest="{question_digest(asked)}" data-question="{data}" data-search-exclude="" '
        'markdown="1">',
        paragraph('class="ask-prompt"', asked.prompt),
        *([paragraph('class="ask-help"', advice)] if advice else []),
        *(paragraph('class="ask-label"', label) for label in asked.labels),
        *(slip_note(note, key or name) for note in asked.slips),
        *(paragraph('hidden="" data-need=""', note) for note in needs),
        *step_list(asked.steps),
        "</form>",
    ]
    return MARK.sub("", "\n".join(lines))


def question_digest(asked: Question) -> str:
    """It changes when a saved verdict may no longer hold, and not with a rewording."""
    answers = [asked.data.get(key) for key in ("kind", "answers", "steps")]
    return digest(answers, [f"{x:.8g}" for x in np.ravel(asked.data.get("answer", 0) * 1)])[:8]


def slip_note(message: str, box: str) -> str:
    slip = slip_of(message, box)
    learn = f' data-learn="{address(SLIPS[slip]["learn"])}"' if slip else ""
    return paragraph(f'hidden="" data-slip="{slip}"{learn}', message)


def paragraph(attributes: str, markdown: str) -> str:
    return f'<p {attributes} markdown="span">{markdown}</p>'


def step_list(steps: dict[str, str]) -> list[str]:
    """The steps in an order that tells nothing, and is the same in every build."""
    shuffled = sorted(steps, key=lambda name: digest(name, steps[name]))
    items = [f'<li data-step="{name}" markdown="span">{steps[name]}</li>' for name in shuffled]
    return ['<ul class="proof-steps" markdown="1">', *items, "</ul>"] if steps else []
