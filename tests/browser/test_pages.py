import gzip
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from booktools import ROOT
from booktools.page.execution import execute
from booktools.page.source import PageSource

DOCS = ROOT / "docs"
SOURCES = {
    re.sub(
        r"(^|/)index/$", r"\1", f"{source.relative_to(DOCS).with_suffix('').as_posix()}/"
    ): source
    for source in sorted([*DOCS.rglob("*.md"), *DOCS.glob("labs/*.py")])
}
EXERCISES = [path for path in SOURCES if re.match(r"(sheet-5|concept-check)/\d", path)]

PROSE = """() => {
  const article = document.querySelector("article").cloneNode(true);
  for (const element of article.querySelectorAll("code, pre, script")) element.remove();
  return article.textContent;
}"""


@pytest.mark.parametrize(("width", "theme"), [(360, "dark"), (1280, "light")])
@pytest.mark.parametrize("path", SOURCES)
def test_page_is_readable_with_solutions_open(visit, path, width, theme):
    reader = visit(path, width, color_scheme=theme)
    reader.unfold()
    assert (
        re.findall(r".{0,20}(?:\$|\\[a-zA-Z]+|<!--|\*\*).{0,20}", reader.page.evaluate(PROSE)) == []
    )
    assert reader.page.evaluate("document.documentElement.scrollWidth") <= width
    assert reader.serious_violations() == []
    assert reader.problems == []


def test_a_keyboard_scrolls_a_wide_table_and_leaves_its_look_alone(visit):
    page = visit("reference/benchmarks/", 240).page
    table = page.locator(".md-typeset__scrollwrap").first
    padding = table.locator("td").first.evaluate("cell => getComputedStyle(cell).padding")
    page.keyboard.press("Tab")
    table.locator("[tabindex]").focus()
    page.keyboard.press("ArrowRight")
    expect(table).not_to_have_js_property("scrollLeft", 0)
    expect(table.locator("td").first).to_have_css("padding", padding)


def test_there_are_fourteen_exercises_one_click_from_home(visit):
    reader = visit("")
    links = reader.page.locator("article a").evaluate_all("links => links.map((a) => a.href)")
    assert len(EXERCISES) == 14
    assert {reader.address + path for path in EXERCISES} <= set(links)


@pytest.mark.parametrize("path", EXERCISES)
def test_exercise_is_light_and_its_copied_code_runs(visit, site, path):
    reader = visit(path, permissions=["clipboard-read", "clipboard-write"])
    reader.unfold()
    reader.page.wait_for_load_state("networkidle")
    files = {site.parent / urlsplit(url).path[1:] for url in reader.requests if "http" in url[:4]}
    files = {file / "index.html" if file.is_dir() else file for file in files}
    assert site / "assets" / "maths.woff2" in files
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) < 500_000

    copied = []
    for button in reader.page.locator(".language-python [data-md-type=copy]").all():
        button.click()
        copied.append(reader.page.evaluate("navigator.clipboard.readText()"))
    blocks = PageSource(SOURCES[path].read_text(encoding="utf-8")).blocks
    assert [code.strip() for code in copied] == [block.code.strip() for block in blocks]
    assert execute(copied[-1]).error is None


def test_a_solution_can_be_read_without_javascript(visit):
    page = visit("sheet-5/5-2-bayes/", java_script_enabled=False).page
    assert not page.locator("details.success math").first.is_visible()
    page.get_by_text("Solution (a)").click()
    assert page.locator("details.success mfrac, details.success math").first.is_visible()
    assert page.locator("figure img:visible").count() == 1


@pytest.mark.parametrize(
    ("query", "path"),
    [
        ("5-3", "sheet-5/5-3-screening/"),
        ("Bayes", "sheet-5/5-2-bayes/"),
        ("representer", "lessons/5-representer/"),
        ("5.3", "sheet-5/5-3-screening/"),
        ("5-6", "sheet-5/5-6-building-kernels/"),
        ("Q6", "concept-check/6-rbf-spikes/"),
        ("question 6", "concept-check/6-rbf-spikes/"),
        ("Bayes's", "sheet-5/5-2-bayes/"),
        ("kernelised", "concept-check/4-kernelized-lad/"),
        ("gaussian kernel", "sheet-5/5-5-feature-maps/"),
        ("min kernel", "concept-check/1-min-kernel/"),
        ("kernel ridge", "lessons/4-kernel-ridge/"),
        ("regularization", "lessons/4-kernel-ridge/"),
        ("lesson 5", "lessons/5-representer/"),
        ("formula sheet", "reference/notation/"),
    ],
)
def test_search_puts_the_right_page_first(visit, query, path):
    reader = visit("", search=True)
    reader.page.get_by_text("Type to start searching").wait_for(state="attached")
    reader.page.get_by_placeholder("Search").press_sequentially(query, delay=50)
    reader.page.wait_for_timeout(500)
    first = reader.page.locator(".md-search-result__link").first
    expect(first).to_have_attribute("href", re.compile(f"^{re.escape(reader.address + path)}"))
