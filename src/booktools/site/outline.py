"""What the browser needs to know of the whole book, to show a reader her progress."""

import json
from collections.abc import Iterable

from mkdocs.structure.pages import Page

from booktools.page.boxes import boxes
from booktools.page.markup import markup_faults
from booktools.page.questions import question_of
from booktools.page.source import parse
from booktools.site.answer_boxes import question_digest
from booktools.site.practice import LEARN, SEEDS
from booktools.site.slips import SLIPS, address
from probkernel.practice import EDITION, KINDS

PATH = "assets/work/outline.json"


def outline(pages: Iterable[Page]) -> str:
    """As docs/assets/work/place.js describes it."""
    kinds = {
        name: {
            "title": kind.title.replace("'", "’"),
            "learn": address(LEARN[name]),
            "beyond": kind.beyond,
        }
        for name, kind in KINDS.items()
    }
    slips = {key: {"name": s["name"], "learn": address(s["learn"])} for key, s in SLIPS.items()}
    with_boxes = {page.url: found for page in pages if (found := digests(page))}
    book = {"pages": with_boxes, "kinds": kinds, "slips": slips}
    return json.dumps(book | {"variants": len(SEEDS), "edition": EDITION}, separators=(",", ":"))


def digests(page: Page) -> dict[str, str]:
    """The page's boxes by their keys in saved work."""
    source = parse((page.markdown or "").rstrip())
    faulty = dict(markup_faults(source))
    found = {}
    for span, name in boxes(source).items():
        if span not in faulty:
            key = f"{page.url}#{name}" if name.startswith("ask-") else name
            found[key] = question_digest(question_of(span, source))
    return found
