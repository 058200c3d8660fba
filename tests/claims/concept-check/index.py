from booktools import ROOT

PAGES = ROOT / "docs" / "concept-check"


def counts():
    yield "Eight short questions", len(list(PAGES.glob("[0-9]*.md"))) == 8
    objectives = (PAGES / "index.md").read_text(encoding="utf-8").count('class="objective"')
    yield "The 11 objectives", objectives == 11
    yield "The sheet opens with 11 things", objectives == 11
