import gzip
import re
from functools import cache
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from booktools import ROOT
from booktools.page.execution import execute
from booktools.page.source import PageSource
from booktools.tex.mathml import to_mathml

DOCS = ROOT / "docs"
SOURCES = {
    re.sub(
        r"(^|/)index/$", r"\1", f"{source.relative_to(DOCS).with_suffix('').as_posix()}/"
    ): source
    for source in sorted([*DOCS.rglob("*.md"), *DOCS.glob("labs/*.py")])
}
EXERCISES = [path for path in SOURCES if re.match(r"(sheet-5|concept-check)/\d", path)]

MARKUP = r".{0,20}(?:\$|\\[a-zA-Z]+|<!--|\*\*).{0,20}"
PROSE = """() => {
  const article = document.querySelector("article").cloneNode(true);
  for (const element of article.querySelectorAll("code, pre, script")) element.remove();
  return article.textContent;
}"""


def test_every_page_is_whole_and_accessible_with_solutions_open(visit, page_paths, subtests):
    reader = visit("")
    page = reader.page
    for path in page_paths:
        with subtests.test(path):
            reader.problems.clear()
            page.goto(reader.address + path)
            reader.unfold()
            assert re.findall(MARKUP, page.evaluate(PROSE)) == []
            assert page.evaluate("whatIsCut()") == []
            page.set_viewport_size({"width": 360, "height": 800})
            assert page.evaluate("whatIsCut()") == []
            page.evaluate("thinOut(); document.body.dataset.mdColorScheme = 'slate'")
            assert reader.serious_violations() == []
            page.set_viewport_size({"width": 1280, "height": 800})
            page.evaluate("document.body.dataset.mdColorScheme = 'default'")
            assert reader.serious_violations() == []
            assert reader.problems == []


def test_the_page_checks_notice_a_fault(visit):
    reader = visit("sheet-5/5-2-bayes/", 360)
    reader.unfold()
    faint = '<p style="color: #ddd; width: 400px">Faint and wide</p>'
    reader.page.locator("article").evaluate("(at, html) => (at.innerHTML += html)", faint)
    assert reader.serious_violations() == [["color-contrast", [faint]]]
    assert reader.page.evaluate("whatIsCut()")


def test_a_formula_breaks_only_where_it_must(visit):
    page = visit("lessons/4-kernel-ridge/").page
    formula = page.locator(".formula", has_text="⟨φ(xi),φ(xj)⟩").first
    lines = "pieces => new Set(pieces.map((p) => Math.round(p.getBoundingClientRect().left))).size"
    assert formula.locator("math").evaluate_all(lines) == 3  # side by side
    page.set_viewport_size({"width": 280, "height": 800})
    assert formula.locator("math").evaluate_all(lines) == 2  # one = under the other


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


@cache
def compressed_size(file):
    return len(gzip.compress(file.read_bytes(), 6))


def compressed_bytes(reader, site):
    reader.page.wait_for_load_state("networkidle")
    files = {site.parent / urlsplit(url).path[1:] for url in reader.requests if "http" in url[:4]}
    files = {file / "index.html" if file.is_dir() else file for file in files}
    return sum(map(compressed_size, files))


@pytest.mark.parametrize("width", [360, 1280])
def test_the_first_screen_has_a_figure_a_box_and_three_ways_in(visit, site, width):
    reader = visit("", width)
    page = reader.page
    for control in (".slider input", "#home-screening input", ".ways-in a >> nth=2"):
        expect(page.locator(control)).to_be_in_viewport(ratio=1)
    page.locator(".slider input").press("End")
    expect(page.locator(".slider code")).to_have_text("lift = 1")
    assert compressed_bytes(reader, site) < 500_000


def test_subscripts_are_level_and_a_small_root_stays_on_its_line(visit):
    reader = visit("lessons/3-feature-maps/")
    reader.unfold()
    formula = to_mathml(r"x_1 y_1 \sqrt{c}", False)
    x, y, root, c = reader.page.evaluate(
        """(html) => {
          const line = document.querySelector("article p");
          line.innerHTML = html;
          line.style.fontSize = "100px";
          const parts = line.querySelectorAll("mn, msqrt, msqrt mi");
          return [...parts].map((part) => part.getBoundingClientRect().bottom);
        }""",
        formula,
    )
    assert x == pytest.approx(y, abs=1)
    assert root - c < 25  # no lower than the tail of a y


COPY_ALL = """async () => {
  const copied = [];
  for (const button of document.querySelectorAll(".language-python [data-md-type=copy]")) {
    button.click();
    copied.push((await navigator.clipboard.readText()).trim());
  }
  return copied;
}"""


def test_each_exercise_is_light_and_its_copied_code_runs(visit, site, subtests):
    reader = visit("", permissions=["clipboard-read", "clipboard-write"])
    reader.context.route("**/nothing", lambda route: route.abort())  # a route turns the cache off
    for path in EXERCISES:
        with subtests.test(path):
            reader.requests.clear()
            reader.page.goto(reader.address + path)
            reader.unfold()
            assert any(url.endswith("maths.woff2") for url in reader.requests)
            assert compressed_bytes(reader, site) < 500_000
            copied = reader.page.evaluate(COPY_ALL)
            blocks = PageSource(SOURCES[path].read_text(encoding="utf-8")).blocks
            assert copied == [block.code.strip() for block in blocks]
            assert execute(copied[-1]).error is None


def test_a_solution_can_be_read_without_javascript(visit):
    page = visit("sheet-5/5-2-bayes/", java_script_enabled=False).page
    assert not page.locator("details.success math").first.is_visible()
    page.get_by_text("Solution (a)").click()
    assert page.locator("details.success mfrac, details.success math").first.is_visible()
    assert page.locator("figure img:visible").count() == 1
