import json
import re
import shutil
import subprocess

import pytest

from booktools import ROOT
from booktools.page.source import PageSource
from booktools.tex.mathml import to_mathml
from probkernel.practice import EDITION, sheet

PAPER_WIDTH = 657  # A4 inside its margins, in CSS pixels
CONTROLS = "article :is(button, input:not([type=checkbox]), .md-button, .figure-code):visible"
STICKING_OUT = """() => [...document.querySelectorAll("article :is(math, code, table, img)")]
  .filter((element) => {
    const frame = element.closest("details, article").getBoundingClientRect();
    const cut = element.matches("pre > code") && element.scrollWidth > element.clientWidth + 1;
    const outside = element.getBoundingClientRect().right > frame.right + 1;
    return element.checkVisibility() && (cut || outside);
  })
  .map((element) => element.textContent.slice(0, 60))"""
DEAD_LINKS = """() => [...document.querySelectorAll("article a[href^='#']")]
  .map((link) => decodeURIComponent(link.hash.slice(1)))
  .filter((id) => !document.getElementById(id))"""


@pytest.fixture
def printed(unavailable, tmp_path):
    """The text of a page once it is saved as PDF."""
    tool = shutil.which("pdftotext") or unavailable("this test needs pdftotext, from Poppler")

    def printed(page):
        page.pdf(path=tmp_path / "page.pdf", format="A4")
        return subprocess.check_output([tool, tmp_path / "page.pdf", "-"], encoding="utf-8")

    return printed


def on_paper(visit, path):
    reader = visit(path, PAPER_WIDTH, color_scheme="dark")
    reader.page.wait_for_load_state("networkidle")
    reader.page.emulate_media(media="print")
    return reader


def letters_and_digits(text):
    return "".join(filter(str.isalnum, text))


def plain_text(markdown):
    page = PageSource(markdown)
    maths = {s: to_mathml(s.text, False) for s in page.spans if s.kind in ("inline", "display")}
    return re.sub(r"<[^>]*>|&\w+;", "", page.edited(maths))


@pytest.mark.parametrize(("view", "solutions"), [("sheet", False), ("key", True)])
def test_the_page_prints_what_the_command_writes(visit, printed, view, solutions):
    page = on_paper(visit, f"practice/#{view}-7").page
    shown = page.title().split(" - ")[0] + "".join(
        page.locator("#workspace > :is(header, section)").all_text_contents()
    )
    without_list_marks = re.sub(r"(?m)^\d+\. ", "", sheet(7, solutions=solutions))
    expected = plain_text(without_list_marks)
    assert letters_and_digits(shown) == letters_and_digits(expected)
    assert page.locator("[data-question], [data-slip], article details").count() == 0
    assert page.locator(CONTROLS).count() == 0
    assert page.evaluate(STICKING_OUT) == []

    text = printed(page)
    assert "Hint" not in text
    assert text.count("Solution.") == expected.count("Solution.")
    assert "10. The solution of least norm" in text
    pages = text.rstrip("\f").split("\f")
    assert all(re.search(rf"Practice sheet 7.*, edition {EDITION}", page) for page in pages)
    assert ("An SVM by hand" in pages[0], "Name:" in pages[0]) == (solutions, not solutions)
    assert "Solution." not in pages[0]
    assert not re.search("By topic|New numbers|Try it", text)


def test_a_marked_exam_prints_her_answers_and_verdicts(visit, printed):
    page = visit("practice/#exam-7").page
    page.locator("#joint-7-a input").fill("1/10")
    page.locator("#joint-7-b input").fill("0.777")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Hand in").click()
    page.get_by_text("Solution (b)").first.click()
    text = printed(page)
    assert re.search(r"Your answer: 1/10.*Right\..*Your answer: 0.777.*Not right", text, re.DOTALL)
    assert text.count("Solution (") == 1  # the one that she opened
    assert "Conditioning keeps one column" in text


def test_the_print_button_prints(visit):
    page = visit("practice/#sheet-7").page
    page.evaluate("() => { window.print = () => (document.title = 'printed'); }")
    page.get_by_role("button", name="Print").press("Enter")
    assert page.title() == "printed"


def test_the_whole_book_prints_from_one_page(visit, printed):
    reader = on_paper(visit, "print/")
    page = reader.page
    sources = [*(ROOT / "docs").rglob("*.md"), *(ROOT / "docs").glob("labs/*.py")]
    assert page.locator(".chapter").count() == len(sources) - 2  # all but practice and progress
    assert page.locator("article details:not([open], .figure-code)").count() == 0
    assert page.locator(CONTROLS).count() == 0
    assert page.evaluate(STICKING_OUT) == []
    assert page.evaluate(DEAD_LINKS) == []

    solutions = page.locator("details.success > summary").all_text_contents()
    text = printed(page)
    assert text.count("Solution") >= sum("Solution" in summary for summary in solutions) > 14
    assert "A tree keeps the books for us" in text
    assert not re.search(
        r"&\w+;|Code for the figure|Practise with new numbers\n|Your answer\n", text
    )

    figures = page.locator("figure img:visible").evaluate_all(
        "images => images.map((image) => image.naturalWidth > 0 && image.src.split('#')[1])"
    )
    assert figures == ["only-light"] * page.locator("figure:has(img)").count()
    assert (
        page.locator("article h1")
        .first.evaluate("h => getComputedStyle(h).color")
        .startswith("rgba(0, 0, 0")
    )
    assert reader.problems == []


def test_the_whole_book_is_in_the_navigation_and_not_in_the_search(visit, site):
    link = visit("").page.get_by_role("link", name="The whole book").first
    assert link.get_attribute("href") == "print/"
    index = json.loads((site / "search" / "search_index.json").read_text(encoding="utf-8"))
    assert [entry for entry in index["docs"] if entry["location"].startswith("print/")] == []
