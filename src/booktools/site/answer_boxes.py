"""Writes a question as an answer box."""

import json

from booktools.page.questions import Question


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
