"""A reader's work survives each way of leaving a page, and each state of her browser's storage."""

import json
import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

PAGE = "concept-check/8-least-norm/"
PREFIX = "probkernel/1:/book/:"
FIXTURE = Path(__file__).with_name("format-1.json")
CODE = "for n in (6, 7):\n    print('<b>', n)"
BLOCKED = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Blocked", "SecurityError"); },
})"""
FILL = """() => {
  for (let size = 2 ** 22, n = 0; size >= 1; ) {
    try { localStorage.setItem(`filler ${n++}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""


def field(page, box):
    return page.locator(f"#{box} [name=answer]").first


def check(page, box, text):
    field(page, box).fill(text)
    field(page, box).press("Enter")


def example(page):
    return page.locator("details.success .language-python").first


def work(page):
    """One of each kind of thing that a page keeps."""
    check(page, "another-minimiser", "(1, 2, 1)")
    check(page, "minimisers-dimension", "1")
    field(page, "least-norm").press_sequentially("X^T (X <b>")
    page.locator("#is-minimiser [value=No]").check()
    for step in ("nullity", "exact", "project"):
        page.locator(f"#minimisers-proof [data-step={step}] [name=Add]").click()
    page.get_by_text("Solution (a)").click()
    page.locator(".tick input").nth(1).check()
    example(page).get_by_role("button", name="Edit").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(CODE)


def assert_work_is_there(page):
    expect(field(page, "another-minimiser")).to_have_value("(1, 2, 1)")
    expect(page.locator("#another-minimiser [role=status]")).to_contain_text("(2, 3)")
    expect(page.locator("#minimisers-dimension")).to_have_attribute("data-verdict", "right")
    expect(field(page, "least-norm")).to_have_value("X^T (X <b>")
    expect(page.locator("#least-norm [role=status]")).to_be_empty()
    expect(page.locator("#is-minimiser [value=No]")).to_be_checked()
    steps = page.locator("#minimisers-proof ol li").evaluate_all(
        "s => s.map((s) => s.dataset.step)"
    )
    assert steps == ["nullity", "exact", "project"]
    assert page.locator("details[open] > summary").all_inner_texts() == ["Solution (a)"]
    expect(page.locator(".tick input:checked")).to_have_count(1)
    expect(page.locator(".tick input").nth(1)).to_be_checked()
    assert example(page).locator("code").inner_text().strip() == CODE
    assert page.locator("article code b, .ask b").count() == 0


def reload(reader, page):
    page.reload()
    return page


def back(reader, page):
    page.locator(".md-logo").first.evaluate("link => link.click()")
    page.wait_for_url(reader.address)
    page.go_back()
    return page


def close(reader, page):
    path = page.url.removeprefix(reader.address)
    page.close()
    return reader.new_tab(path)


def discard(reader, page):
    """As a phone does it: the page is frozen, and gets no event before it is gone."""
    path = page.url.removeprefix(reader.address)
    devtools = reader.context.new_cdp_session(page)
    devtools.send("Emulation.setScriptExecutionDisabled", {"value": True})
    page.close()
    return reader.new_tab(path)


every_way = pytest.mark.parametrize("leave", [reload, back, close, discard])


@every_way
def test_a_pages_work_survives(visit, leave):
    reader = visit(PAGE)
    work(reader.page)
    assert_work_is_there(leave(reader, reader.page))
    assert reader.problems == []


@every_way
def test_practice_and_exams_survive(visit, leave):
    reader = visit("practice/#bayes-7")
    page = reader.page
    check(page, "bayes-7-a", "0.777")
    page.get_by_text("Hint (b)").click()
    expect(page.locator("details[open]")).to_have_count(1)
    page.wait_for_function("Object.keys(localStorage).some((name) => name.includes('fold:'))")
    page = leave(reader, page)
    expect(page.locator("#bayes-7-a")).to_have_attribute("data-verdict", "wrong")
    expect(page.locator("details[open]")).to_contain_text("Hint (b)")

    page.goto(reader.address + "practice/#exam-7")
    expect(page.get_by_role("button", name="Hand in")).to_be_visible()
    expect(field(page, "bayes-7-a")).to_have_value("")
    field(page, "svm-7-a").fill("3/2")
    page = leave(reader, page)
    expect(field(page, "svm-7-a")).to_have_value("3/2")
    assert page.locator("[data-verdict]").count() == 0

    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Hand in").click()
    page = leave(reader, page)
    expect(page.locator(".score h2")).to_contain_text("1 of")
    expect(page.locator("#svm-7-a")).to_contain_text("Your answer: 3/2Right.")
    assert reader.problems == []


@pytest.mark.parametrize("path", [PAGE, "practice/#exam-7"])
@pytest.mark.parametrize("leave", [reload, back])
def test_she_returns_to_the_same_place(visit, path, leave):
    reader = visit(path)
    page = reader.page
    last = page.locator("form.ask").last
    last.wait_for()
    for summary in page.locator("details.success > summary").all():
        summary.click()
    last.scroll_into_view_if_needed()
    page.wait_for_timeout(500)
    place = last.bounding_box()["y"]
    leave(reader, page)
    page.wait_for_function(
        "y => Math.abs([...document.forms].at(-1).getBoundingClientRect().y - y) < 30", arg=place
    )


def test_random_actions_and_reloads_lose_nothing(visit):
    rng = random.Random(0)
    reader = visit(PAGE)
    tabs = [reader.page, reader.new_tab(PAGE)]
    boxes = ["another-minimiser", "minimisers-dimension", "least-norm", "least-norm-length"]
    texts, checked, proof, folds = dict.fromkeys(boxes, ""), set(), [], set()
    state = """(boxes) => JSON.stringify([
      boxes.map((id) => document.getElementById(id).elements.answer.value),
      boxes.filter((id) => document.getElementById(id).dataset.verdict),
      [...document.querySelectorAll("#least-norm-proof ol li")].map((li) => li.dataset.step),
      [...document.querySelectorAll("details[open] > summary")].map((s) => s.textContent).sort(),
    ])"""
    for _ in range(60):
        n, box = rng.randrange(2), rng.choice(boxes)
        match rng.choice(["type", "type", "check", "step", "fold", "leave"]):
            case "type":
                texts[box] = "".join(rng.choices('12/(,X"y²<\\', k=rng.randint(1, 6)))
                checked.discard(box)
                field(tabs[n], box).fill(texts[box])
            case "check":
                checked.add(box)
                field(tabs[n], box).press("Enter")
            case "step":
                step = rng.choice(["orthogonal", "project", "every", "end"])
                button = "Remove" if step in proof else "Add"
                proof = [s for s in proof if s != step] + [step] * (button == "Add")
                tabs[n].locator(f"#least-norm-proof [data-step={step}] [name={button}]").click()
            case "fold":
                title = rng.choice(["Hint (a)", "Hint (b)", "Solution (b)"])
                folds ^= {title}
                tabs[n].get_by_text(title).click()
            case "leave":
                tabs[n] = rng.choice([reload, close])(reader, tabs[n])
        expected = [[*texts.values()], [b for b in boxes if b in checked], proof, sorted(folds)]
        text = json.dumps(expected, separators=(",", ":"), ensure_ascii=False)
        for tab in tabs:
            tab.wait_for_function(f"([b, text]) => ({state})(b) === text", arg=[boxes, text])
    assert reader.problems == []


def test_two_tabs_keep_each_others_work_and_one_hands_in_for_both(visit):
    reader = visit("practice/#exam-7")
    one, other = reader.page, reader.new_tab("practice/#exam-7")
    field(one, "joint-7-a").fill("0.1")
    field(other, "joint-7-b").fill("0.9")
    expect(field(one, "joint-7-b")).to_have_value("0.9")
    one.once("dialog", lambda dialog: dialog.accept())
    one.get_by_role("button", name="Hand in").click()
    expect(other.locator(".score h2")).to_contain_text("2 of")


@pytest.mark.parametrize("trouble", ["blocked", "full"])
def test_without_storage_the_book_works_and_says_so_once(visit, trouble):
    reader = visit(PAGE, script=BLOCKED if trouble == "blocked" else None)
    page = reader.page
    if trouble == "full":
        page.evaluate(FILL)
    assert page.get_by_role("alert").count() == 0
    work(page)
    assert_work_is_there(page)
    expect(page.get_by_role("alert")).to_contain_text("cannot save")
    page.get_by_role("alert").get_by_role("button").click()
    check(page, "least-norm-length", "2")
    assert page.get_by_role("alert").count() == 0

    page.goto(reader.address + "practice/#exam-7")
    field(page, "joint-7-a").fill("0.1")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Hand in").click()
    expect(page.locator(".score h2")).to_contain_text("1 of")
    # The theme reads the storage too, and complains when it is blocked.
    assert [problem for problem in reader.problems if "Blocked" not in problem] == []


def store(page, items):
    page.evaluate("items => Object.assign(localStorage, items)", items)


def test_other_formats_other_books_and_damaged_items_are_left_alone(visit):
    reader = visit(PAGE)
    page = reader.page
    foreign = {
        "probkernel/2:/book/:box:least-norm": '{"time": 1, "given": ["newer"]}',
        "probkernel/1:/other/:box:least-norm": '{"time": 1, "given": ["other"]}',
    }
    damaged = {
        f"{PREFIX}box:least-norm": '{"time": 1, "giv',
        f"{PREFIX}box:another-minimiser": '{"time": 1, "given": 7}',
    }
    store(page, foreign | damaged)
    page.reload()
    expect(field(page, "least-norm")).to_have_value("")
    work(page)
    assert_work_is_there(reload(reader, page))
    assert reader.stored().items() >= (foreign | damaged).items()

    page.goto(reader.address + "progress/")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear everything").click()
    assert reader.stored() == foreign
    assert reader.problems == []


def test_clearing_a_page_asks_first_and_spares_other_pages(visit):
    reader = visit("sheet-5/5-2-bayes/")
    page = reader.page
    check(page, "colour-blind", "0.055")
    others = reader.stored()
    page.goto(reader.address + PAGE)
    original = example(page).locator("code").text_content()
    work(page)
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("button", name="Clear this page").click()
    assert_work_is_there(page)

    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear this page").click()
    expect(field(page, "least-norm")).to_have_value("")
    expect(
        page.locator("details[open], article :checked, [data-verdict], ol.proof-steps li")
    ).to_have_count(0)
    assert example(page).locator("code").text_content() == original
    page.wait_for_timeout(200)
    assert reader.stored() == others


def test_when_the_book_changes_her_text_stays_and_meets_no_other_numbers(visit):
    reader = visit(PAGE)
    page = reader.page
    stale = {"time": 1, "given": ["3"], "verdict": "right", "solved": 1, "question": "earlier"}
    store(
        page,
        {
            f"{PREFIX}box:minimisers-dimension": json.dumps(stale),
            f"{PREFIX}box:bayes-7/bayes@earlier/bayes-a": json.dumps(stale),
            f"{PREFIX}code:{PAGE}#earlier": json.dumps({"time": 1, "code": CODE}),
        },
    )
    page.reload()
    expect(field(page, "minimisers-dimension")).to_have_value("3")
    expect(page.locator("#minimisers-dimension")).to_have_attribute("data-verdict", "wrong")
    assert "solved" not in reader.stored()[f"{PREFIX}box:minimisers-dimension"]
    expect(page.locator("article pre").last).to_have_text(CODE)
    page.goto(reader.address + "practice/#bayes-7")
    expect(field(page, "bayes-7-a")).to_have_value("")


def test_the_themes_keys_do_not_turn_the_page(visit):
    reader = visit(PAGE)
    reader.page.get_by_text("Hint (a)").click()
    reader.page.keyboard.type("0.4,np")
    reader.page.wait_for_timeout(300)
    assert reader.page.url == reader.address + PAGE


def import_file(page, content):
    file = {"name": "work.json", "mimeType": "application/json", "buffer": content}
    page.locator("#transfer-news").evaluate("news => news.replaceChildren()")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Import").click()
    chooser.value.set_files(file)
    expect(page.locator("#transfer-news")).not_to_be_empty()
    return page.locator("#transfer-news").inner_text()


def test_export_then_import_merges_on_another_device(visit):
    laptop, phone = visit(PAGE), visit(PAGE)
    check(phone.page, "minimisers-dimension", "2")  # the laptop's answer is later
    check(laptop.page, "least-norm-length", "5")  # and here the phone's is
    work(laptop.page)
    check(phone.page, "least-norm-length", "2")
    for reader in (laptop, phone):
        reader.page.goto(reader.address + "progress/")
    with laptop.page.expect_download() as download:
        laptop.page.get_by_role("button", name="Export").click()

    assert "Imported" in import_file(phone.page, Path(download.value.path()).read_bytes())
    phone.page.goto(phone.address + PAGE)
    assert_work_is_there(phone.page)
    expect(field(phone.page, "least-norm-length")).to_have_value("2")


def test_a_bad_file_gets_its_reason_and_changes_nothing(visit):
    reader = visit(PAGE)
    page = reader.page
    check(page, "minimisers-dimension", "2")
    page.goto(reader.address + "progress/")
    before, good = reader.stored(), json.loads(FIXTURE.read_bytes())
    spoilt = good | {"entries": good["entries"] | {"box:last": {"time": 1, "given": [1]}}}
    for content, reason in [
        (b"", "damaged, or is not"),
        (b"\x89PNG", "damaged, or is not"),
        (FIXTURE.read_bytes()[:-20], "damaged, or is not"),
        (b"null", "not a file of work"),
        (b'{"cells": []}', "not a file of work"),
        (json.dumps(good | {"format": 2}).encode(), "newer edition"),
        (json.dumps(spoilt).encode(), "is damaged"),
        (b" " * 5_000_001, "over 5 MB"),
    ]:
        assert reason in import_file(page, content)
        assert reader.stored() == before

    page.evaluate(FILL)
    page.evaluate(
        "localStorage['filler 0'] = localStorage['filler 0'].slice(400)"
    )  # some would fit
    assert "blocked or full" in import_file(page, FIXTURE.read_bytes())
    assert reader.stored() == before


def test_format_1_opens_whole(visit):
    """The fixture is a released reader's export. Never edit it."""
    reader = visit("progress/")
    page = reader.page
    assert "Imported" in import_file(page, b"\xef\xbb\xbf" + FIXTURE.read_bytes())
    stored = {name.removeprefix(PREFIX): json.loads(text) for name, text in reader.stored().items()}
    assert stored == json.loads(FIXTURE.read_bytes())["entries"]
    expect(page.locator("#slips")).to_contain_text("Reversing the conditioning: in 2 questions")
    page.goto(reader.address + PAGE)
    assert_work_is_there(page)
    page.goto(reader.address + "practice/#exam-7")
    expect(page.locator("#svm-7-a")).to_contain_text("Your answer: 3/2Right.")
    page.goto(reader.address + "practice/#exam")
    expect(field(page, "joint-8-a")).to_have_value("0,2")
    assert reader.problems == []
