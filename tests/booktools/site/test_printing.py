from types import SimpleNamespace

import pytest

from booktools.site.printing import whole_book


def page(source, url, content="", title="A", parent=None):
    return SimpleNamespace(
        file=SimpleNamespace(src_uri=source), url=url, title=title, content=content, parent=parent
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('<h2 id="a">', '<h2 id="sheet-one.a">'),
        ('<a href="#a">', '<a href="#sheet-one.a">'),
        ('<a class="x" href="../two/#b">', '<a class="x" href="#sheet-two.b">'),
        ('<a href="../two/">', '<a href="#sheet-two">'),
        ('<a href="../../">', '<a href="#index">'),
        ('<a href="../../practice/#bayes">', '<a href="../practice/#bayes">'),
        ('<a href="../../reference/api/#a">', '<a href="../reference/api/#a">'),
        ('<img src="../../figures/f.svg#only-light">', '<img src="../figures/f.svg#only-light">'),
        ('<a href="https://pandoc.org/#a">', '<a href="https://pandoc.org/#a">'),
        ('<code>&lt;a id="a"&gt;</code>', '<code>&lt;a id="a"&gt;</code>'),
        ('<details class="success">', '<details open class="success">'),
        ('<details class="figure-code">', '<details class="figure-code">'),
    ],
)
def test_a_page_is_mended_for_its_place_in_the_whole_book(before, after):
    pages = [
        page("index.md", ""),
        page("sheet/one.md", "sheet/one/", before),
        page("sheet/two.py", "sheet/two/"),
        page("practice.md", "practice/"),
        page("reference/api.md", "reference/api/"),
    ]
    assert f'id="sheet-one">{after}</section>' in whole_book(pages, "print/")


def test_a_title_cannot_break_out_of_its_running_head():
    book = whole_book([page("a.md", "a/", title="&quot;A&quot; &lt;/style&gt;")], "print/")
    assert r'content: "\000022 A\000022  \00003c /style>";' in book
