"""What the book tells a reader to do next, under a simulated clock."""

import re
from collections import Counter
from datetime import datetime, timedelta

from playwright.sync_api import expect

from probkernel.practice import KINDS

START = datetime(2027, 1, 4, 9)
ANSWER = """(isRight) => {
  for (const box of document.querySelectorAll("form.ask:not(.evidence)")) {
    const { answer, mistakes } = JSON.parse(box.dataset.question);
    const value = isRight ? answer : mistakes[0];
    box.elements.answer.value = typeof value === "boolean" ? (value ? "Yes" : "No") : value;
    box.dispatchEvent(new Event("input"));
    box.requestSubmit();
  }
}"""


class Student:
    def __init__(self, reader):
        self.page, self.now, self.seen = reader.page, START, []
        self.wait(minutes=0)

    def wait(self, **time):
        self.now += timedelta(**time)
        self.page.clock.set_fixed_time(self.now)

    def revise(self, failing=()):
        """Works the next problem and returns its kind, or None if nothing is due."""
        self.page.locator("#workspace").evaluate("workspace => workspace.replaceChildren()")
        self.page.evaluate("location.hash = 'revise'")
        self.page.locator("#workspace .actions").wait_for()
        address = self.page.url.partition("#")[2]
        if address == "revise":
            return None
        kind = re.match(r"[a-z-]+?(?=-\d)", address)[0]
        self.page.evaluate(ANSWER, kind not in failing)
        self.seen.append(address)
        self.wait(minutes=5)
        return kind

    def clear_the_queue(self):
        kinds = list(iter(self.revise, None))
        news = self.page.locator("#workspace").inner_text()
        self.page.evaluate("location.hash = ''")
        return kinds, news


def test_a_reader_who_keeps_failing_one_kind_meets_it_most(visit):
    student = Student(visit("practice/"))
    met = Counter(student.revise(failing={"screening"}) for _ in range(24))
    assert met["screening"] >= 10
    assert set(met) == set(KINDS)
    assert len(set(student.seen)) == 24  # always with new numbers


def test_mastery_takes_three_occasions_and_she_is_told(visit):
    reader = visit("practice/")
    student = Student(reader)
    for hours, expected in [
        (0, "back in 3 hours"),
        (4, "back in 19 hours"),
        (20, "mastered every"),
    ]:
        student.wait(hours=hours)
        kinds, news = student.clear_the_queue()
        assert sorted(kinds) == sorted(KINDS)
        assert expected in news
    reader.page.goto(reader.address + "concept-check/")
    expect(reader.page.locator(".objective")).to_have_text(["solid"] * 11)


def test_a_pass_counts_only_when_due_and_never_after_the_solution(visit):
    reader = visit("practice/")
    student, page = Student(reader), reader.page
    for view in ("bayes-1", "bayes-2", "gram-1"):
        page.goto(f"{reader.address}practice/#{view}")
        page.locator(f"#{view}-a").wait_for()
        if view == "gram-1":
            page.get_by_text("Solution (b)").click()
        page.evaluate(ANSWER, True)
        student.wait(minutes=5)
    page.goto(reader.address + "progress/")
    expect(page.locator("#standings")).to_contain_text("Bayes’ rule: 1 of 3, due in 4 hours")
    expect(page.locator("#standings")).to_contain_text("A Gram matrix: missed")


def test_the_menu_and_the_home_page_show_what_she_has_done(visit):
    reader = visit("sheet-5/5-2-bayes/")
    page = reader.page
    page.pdf()  # the theme opens every solution to print, which is no peeking
    page.evaluate(ANSWER, True)
    expect(page.locator("a.md-nav__link--active .done")).to_contain_text("2 of 2 right")
    page.goto(reader.address + "sheet-5/5-3-screening/")
    for _ in range(2):  # opened, and closed again
        page.get_by_text("Solution (a)").click()
        page.wait_for_timeout(100)
    page.evaluate(ANSWER, True)

    page.goto(reader.address)
    rows = page.locator("article tbody tr")
    expect(rows.locator(".objective").nth(0)).to_have_text("not tried")
    expect(rows.nth(1)).to_contain_text(re.compile("2 of 2 right.*solid", re.DOTALL))
    expect(rows.nth(2)).to_contain_text(re.compile("3 of 3 right.*shaky", re.DOTALL))
    assert reader.serious_violations() == []


def test_a_slip_and_a_topic_lead_to_the_section_that_teaches_them(visit):
    reader = visit("practice/#screening-7")
    page = reader.page
    page.get_by_role("link", name="Read up on this topic").click()
    expect(page.locator(":target")).to_contain_text("Conditioning")
    page.goto(reader.address + "concept-check/4-kernelized-lad/")
    page.locator("#lad-objective input").fill("‖Kα − y‖₁ + λ‖α‖²")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Read up on this").click()
    expect(page.locator(":target")).to_contain_text("Kernel ridge regression")
