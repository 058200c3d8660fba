"""What the book tells a reader to do next, under a simulated clock."""

import json
import re
from collections import Counter
from datetime import datetime, timedelta
from itertools import product

from playwright.sync_api import expect

from probkernel.practice import KINDS
from probkernel.practice.kinds import STANDARD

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
OPEN = """(view) => new Promise((done) => {
  workspace.replaceChildren();
  new MutationObserver(() => done(location.hash.slice(1))).observe(workspace, { childList: true });
  location.hash = view;
})"""


def mastered(kinds):
    """Saved work in which she passed each of these on three days, long ago."""
    items = {}
    for kind, day in product(kinds, (1, 2, 3)):
        entry = {"time": 1, "solved": day * 86_400_000, "kind": kind, "parts": 1}
        items[f"probkernel/1:/book/:box:{kind}-{day}/{kind}@0/{kind}-a"] = json.dumps(entry)
    return items


def heading_behind(link):
    """What the link leads to, without the cost of laying out a whole lesson."""
    return link.evaluate("""async ({ href, hash }) => {
      const html = await (await fetch(href)).text();
      return Document.parseHTMLUnsafe(html).querySelector(hash).textContent;
    }""")


class Student:
    def __init__(self, reader):
        self.page, self.now, self.seen = reader.page, START, []
        self.wait(minutes=0)

    def wait(self, **time):
        self.now += timedelta(**time)
        self.page.clock.set_fixed_time(self.now)

    def revise(self, failing=()):
        """Works the next problem and returns its kind, or None if nothing is due."""
        address = self.page.evaluate(OPEN, "revise")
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
    assert set(met) == set(STANDARD)
    assert len(set(student.seen)) == 24  # always with new numbers


def test_mastery_takes_three_occasions_and_she_is_told(visit):
    reader = visit("practice/")
    student, page, left = Student(reader), reader.page, ["bayes", "svm"]
    page.evaluate("items => Object.assign(localStorage, items)", mastered({*STANDARD} - {*left}))
    for hours, expected in [
        (0, "back in 4 hours"),
        (4, "back in 20 hours"),
        (20, "mastered every topic of the sheets"),
    ]:
        student.wait(hours=hours)
        kinds, news = student.clear_the_queue()
        assert sorted(kinds) == left
        assert expected in news

    # A topic beyond the sheets is offered, and joins in once she has tried it.
    assert [kind for kind in KINDS if KINDS[kind].title in news] == list(KINDS)[len(STANDARD) :]
    page.evaluate(OPEN, "threshold")
    page.evaluate(ANSWER, False)
    student.wait(minutes=5)
    kinds, news = student.clear_the_queue()
    assert kinds == ["threshold"]
    assert "back in 4 hours" in news
    assert KINDS["threshold"].title not in news
    reader.page.goto(reader.address + "concept-check/")
    expect(reader.page.locator(".objective")).to_have_text(["solid"] * 11)


def test_a_pass_counts_only_when_due_and_never_after_the_solution(visit):
    reader = visit("practice/")
    student, page = Student(reader), reader.page
    for view in ("bayes-1", "bayes-2", "gram-1", "likelihood-1"):
        page.evaluate(OPEN, view)
        if view == "gram-1":
            page.get_by_text("Solution (b)").click()
        page.evaluate(ANSWER, True)
        student.wait(minutes=5)
    link = page.get_by_role("link", name="Read up on this topic")
    assert "likelihood" in heading_behind(link).lower()
    page.goto(reader.address + "progress/")
    expect(page.locator("#standings")).to_contain_text("Bayes’ rule: 1 of 3, due in 4 hours")
    expect(page.locator("#standings")).to_contain_text("A Gram matrix: missed")
    expect(page.locator("#standings li")).to_have_count(len(STANDARD))
    expect(page.locator("#standings-beyond li")).to_contain_text(
        ["1 of 3", "not tried", "not tried"]
    )


def test_the_menu_and_the_home_page_show_what_she_has_done(visit):
    reader = visit("sheet-5/5-2-bayes/")
    page = reader.page
    page.pdf()  # the theme opens every solution to print, which is no peeking
    page.evaluate(ANSWER, True)
    expect(page.locator("a.md-nav__link--active .done")).to_contain_text("2 of 2 right")
    page.goto(reader.address + "sheet-5/5-3-screening/")
    for is_open in ("true", "false"):
        page.get_by_text("Solution (a)").click()
        page.wait_for_function(f"""Object.values(localStorage).join().includes('"on":{is_open}')""")
    page.evaluate(ANSWER, True)

    page.goto(reader.address)
    rows = page.locator("article tbody tr")
    expect(rows.locator(".objective").nth(0)).to_have_text("not tried")
    expect(rows.nth(1)).to_contain_text(re.compile("2 of 2 right.*solid", re.DOTALL))
    expect(rows.nth(2)).to_contain_text(re.compile("3 of 3 right.*shaky", re.DOTALL))
    assert reader.serious_violations("article table") == []


def test_a_slip_leads_to_the_section_that_teaches_it(visit):
    page = visit("concept-check/4-kernelized-lad/").page
    page.locator("#lad-objective input").fill("‖Kα − y‖₁ + λ‖α‖²")
    page.keyboard.press("Enter")
    link = page.locator("#lad-objective").get_by_role("link", name="Read up on this")
    assert "Kernel ridge regression" in heading_behind(link)
