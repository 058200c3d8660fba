import re
import shutil
import subprocess
from contextlib import suppress

import pytest
from playwright.sync_api import Error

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
SHOWN_FIGURES = """() => [...document.querySelectorAll("figure img")]
  .filter((image) => image.checkVisibility())
  .map((image) => image.src.split("#")[1])"""
INK = "getComputedStyle(document.querySelector('article h1')).color"
CONTENTS = """() => [...document.querySelectorAll(".contents a")].map((link) => {
  const target = document.getElementById(link.hash.slice(1));
  const isChapter = target.matches(".chapter");
  const heading = (isChapter ? target.querySelector("h1") : target).firstChild.textContent;
  return { title: link.textContent, page: link.dataset.page, isChapter, heading };
})"""
NOTE_THE_PRINTING = """window.printings = [];
window.print = () => printings.push({
  blank: [...document.images].filter((i) => i.src.endsWith("light") && !i.naturalWidth).length,
  fonts: document.fonts.status,
});"""
# If a page's own words match, put them in <span class="screen-only">, or reword them.
ONLY_ON_SCREEN = (
    r"(?i:\b(?:sliders?|click|tap|drag (?:the|a|it)|scroll|hover|button|your browser|in the page"
    r"|type (?:your|in|it|the)|press (?:Run|Check|Enter))\b)"
    r"|&\w+;|Code for the figure|Practise with new numbers$|Your answer$|had not loaded"
)
PATIENCE = 300_000


@pytest.fixture
def printed(unavailable, tmp_path):
    """The text of a page once it is saved as PDF."""
    tool = shutil.which("pdftotext") or unavailable("this test needs pdftotext, from Poppler")

    def printed(page, *flags, **options):
        page.pdf(path=tmp_path / "page.pdf", **{"format": "A4"} | options)
        return subprocess.check_output([tool, *flags, tmp_path / "page.pdf", "-"], encoding="utf-8")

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


def held_back(reader, pattern):
    """A link so slow that these files come only when the function returned is called."""
    routes = []
    reader.context.route(pattern, lambda route: routes.append(route))

    def release():
        assert routes
        reader.context.unroute(pattern)
        for route in routes:
            with suppress(Error):  # unrouting may have let it through already
                route.continue_()

    return release


def test_the_whole_book_prints_over_a_slow_link(visit, printed, tmp_path):
    reader = visit("", PAPER_WIDTH, color_scheme="dark", script=NOTE_THE_PRINTING)
    page = reader.page
    page.set_default_timeout(PATIENCE)
    assert page.locator("nav a[href='print/']").first.text_content().strip() == "The whole book"
    release = held_back(reader, "**/figures/*")
    page.goto(reader.address + "print/", wait_until="domcontentloaded")
    page.locator("#print-book").dispatch_event("click")
    assert page.locator(".print-notice").is_visible()
    assert page.evaluate("window.printings") == []
    release()
    page.wait_for_function("window.printings.length")
    assert page.evaluate("window.printings") == [{"blank": 0, "fonts": "loaded"}]

    page.emulate_media(media="print")
    chapters = page.locator(".chapter").evaluate_all("all => all.map((chapter) => chapter.id)")
    taught = [
        f"{source.parent.name}-{source.stem}"
        for source in (ROOT / "docs").glob("*/*")
        if source.parent.name in ("sheet-5", "concept-check", "lessons", "labs")
        and source.suffix in (".md", ".py")
    ]
    assert {*taught, "reference-notation", "reference-errata"} <= set(chapters)
    assert not {"reference-api", "reference-benchmarks", "reference-writing"} & set(chapters)
    assert page.locator("article details:not([open], .figure-code)").count() == 0
    assert page.locator(CONTROLS).count() == 0
    assert page.evaluate(STICKING_OUT) == []
    assert page.evaluate(DEAD_LINKS) == []
    assert page.evaluate(SHOWN_FIGURES) == ["only-light"] * page.locator("figure:has(img)").count()
    assert page.evaluate(INK).startswith("rgba(0, 0, 0")

    page.emulate_media(media="null")  # as for a reader, printing itself must change the medium
    text = printed(page, "-layout", format="Letter", print_background=True)
    solutions = page.locator("details.success > summary").all_text_contents()
    assert text.count("Solution") >= sum("Solution" in summary for summary in solutions) > 14
    assert "A tree keeps the books for us" in text
    assert re.findall(rf".*(?:{ONLY_ON_SCREEN}).*", text, re.MULTILINE) == []
    assert corner_pixel(tmp_path / "page.pdf") == b"\xff\xff\xff"
    check_the_page_numbers(text, page.evaluate(CONTENTS))
    assert reader.problems == []


def check_the_page_numbers(text, contents):
    """Follow each line of the printed contents, as a reader would, and look at that page."""
    sheets = [sheet.strip().splitlines() for sheet in text.rstrip("\f").split("\f")]
    assert [lines[-1].strip() for lines in sheets] == [str(n + 1) for n in range(len(sheets))]
    words = [letters_and_digits("".join(lines)) for lines in sheets]
    front = "".join(words[: int(contents[0]["page"]) - 1])
    for entry in contents:
        number, title = int(entry["page"]), letters_and_digits(entry["title"])
        assert f"{title}{number}" in front
        heading = letters_and_digits(entry["heading"])
        if entry["isChapter"]:
            chapter = title
            assert words[number - 1].startswith(chapter + heading)  # its running head, then itself
            assert not words[number - 2].startswith(chapter)
        else:
            assert words[number - 1].startswith(chapter)
            assert heading in words[number - 1].removeprefix(chapter)


def corner_pixel(pdf):
    crop = ["-l", "1", "-r", "10", "-x", "2", "-y", "2", "-W", "1", "-H", "1"]
    return subprocess.check_output(["pdftoppm", *crop, pdf])[-3:]


def test_ctrl_p_waits_for_the_figures_of_any_page(visit, printed):
    reader = visit("", color_scheme="dark", script=NOTE_THE_PRINTING)
    page = reader.page
    release = held_back(reader, "**/figures/*")
    page.goto(reader.address + "sheet-5/5-2-bayes/", wait_until="domcontentloaded")
    page.keyboard.press("Control+p")
    assert "had not loaded" in printed(page)  # the browser's own menu does not wait
    assert page.evaluate("window.printings") == []
    release()
    page.wait_for_function("window.printings.length")
    assert page.evaluate("window.printings") == [{"blank": 0, "fonts": "loaded"}]
    assert "had not loaded" not in printed(page)
