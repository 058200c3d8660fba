import html
import json
import re

import pytest
from markdown import markdown

from booktools import cache
from booktools.page import questions

PAGE = """
```python
p = 0.25
```

{prose}
<!--ask Find $p$ *now* => {answer}
1 - p => That is $q$, and 1 < 2.
-->

```python
{code}
```
"""


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(cache, "FOLDER", tmp_path)


def render(prose="", answer="p", code="q = 1"):
    text = PAGE.format(prose=prose, answer=answer, code=code)
    return markdown(
        text, extensions=["booktools.site.extension", "md_in_html", "pymdownx.superfences"]
    )


def data(page):
    return json.loads(html.unescape(re.search(r'data-question="(.*?)"', page)[1]))


def test_a_box_holds_the_values_of_the_code_and_rendered_text():
    page = render()
    assert (data(page)["answer"], data(page)["mistakes"]) == (0.25, [0.75])
    assert "<mi>p</mi></math> <em>now</em>" in page
    assert "and 1 &lt; 2." in page
    assert re.search(r'id="ask-\w+"', page)


def test_an_edit_to_the_code_or_the_comment_changes_the_answer():
    render()
    assert data(render(code="p = 0.125"))["answer"] == 0.125
    assert data(render(answer="p > 1"))["answer"] is False


def test_an_edit_to_the_prose_runs_no_code(monkeypatch):
    render()
    monkeypatch.delattr(questions, "variables_at")
    assert data(render(prose="New words move everything along."))["answer"] == 0.25


@pytest.mark.parametrize(
    ("answer", "warning"),
    [
        ("missing", "uses no variable"),
        ("p * 1e308 * 100", "must be a finite number"),
        ("p * 1e-16", "zero with rounding error"),
        ("p ± 0.6", "gives the right answer"),
        ("[p, p]", "another shape"),
        ("3 * p", "gives the right answer"),
    ],
)
def test_a_faulty_box_warns_and_is_left_out(caplog, answer, warning):
    assert "<form" not in render(answer=answer)
    assert warning in caplog.text
