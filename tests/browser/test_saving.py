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
NEXT_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
FILL = """() => {
  for (let size = 2 ** 22, n = 0; size >= 1; ) {
    try { localStorage.setItem(`filler ${n++}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""


def saved_before(items):
    """A script that puts these in the storage before her first page opens."""
    return f"if (!localStorage.length) Object.assign(localStorage, {json.dumps(items)})"


def entry(key, **fields):
    return {PREFIX + key: json.dumps({"time": 1} | fields)}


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
    field(page, "least-norm").fill("X^T (X <b>")
    page.locator("#is-minimiser [value=No]").check()
    for step in ("nullity", "exact", "project"):
        page.locator(f"#minimisers-proof [data-step={step}] [name=Add]").click()
    page.get_by_text("Solution (a)").click()
    page.locator(".tick input").nth(1).check()
    example(page).get_by_role("button", name="Edit").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(CODE[:-1])
    page.keyboard.type(CODE[-1])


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


def press(page, name, confirm=True):
    """A button that asks first."""
    page.once("dialog", lambda dialog: dialog.accept() if confirm else dialog.dismiss())
    page.locator("button", has_text=name).click()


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


def returning_to_her_place(leave, reader, page):
    top = "[...document.forms].at(-1).getBoundingClientRect().y"
    place = page.evaluate(f"[...document.forms].at(-1).scrollIntoView(), {top}")
    if "#exam" in page.url:  # the practice page notes her place itself, once she stops scrolling
        page.wait_for_function("history.state?.scrollY === scrollY")
    leave(reader, page)
    page.wait_for_function(f"y => Math.abs({top} - y) < 30", arg=place)
    return page


def survives_every_way(reader, page, box):
    """Before each way of leaving she types once more, so no earlier save can stand in for it."""
    for n, leave in enumerate([discard, reload, back, close], 1):
        field(page, box).fill(f"{n}/")
        page.keyboard.type("2")
        page = (
            returning_to_her_place(leave, reader, page)
            if leave in (reload, back)
            else leave(reader, page)
        )
        expect(field(page, box)).to_have_value(f"{n}/2")
        yield page


def test_a_pages_work_and_her_place_survive(visit):
    reader = visit(PAGE)
    work(reader.page)
    for page in survives_every_way(reader, reader.page, "least-norm-length"):
        assert_work_is_there(page)
    assert reader.problems == []


def test_practice_and_exams_survive(visit):
    reader = visit("practice/#bayes-7")
    page = reader.page
    check(page, "bayes-7-a", "0.777")
    page.get_by_text("Hint (b)").click()
    page.wait_for_function("Object.keys(localStorage).some((name) => name.includes('fold:'))")
    page = discard(reader, page)
    expect(page.locator("#bayes-7-a")).to_have_attribute("data-verdict", "wrong")
    expect(page.locator("details[open]")).to_contain_text("Hint (b)")

    page.goto(reader.address + "practice/#exam-7")
    field(page, "svm-7-a").fill("3/2")
    expect(field(page, "bayes-7-a")).to_have_value("")
    *_, page = survives_every_way(reader, page, "svm-7-d")
    expect(field(page, "svm-7-a")).to_have_value("3/2")
    assert page.locator("[data-verdict]").count() == 0
    assert reader.problems == []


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
    actions = ["type"] * 20 + ["check", "step", "fold"] * 10 + [reload, close] * 5
    for action in rng.sample(actions, len(actions)):
        n, box = rng.randrange(2), rng.choice(boxes)
        match action:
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
            case leave:
                tabs[n] = leave(reader, tabs[n])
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
    press(one, "Hand in")
    expect(other.locator(".score h2")).to_contain_text("2 of")
    one.close()
    again = discard(reader, other)
    expect(again.locator(".score h2")).to_contain_text("2 of")
    expect(again.locator("#joint-7-a")).to_contain_text("Your answer: 0.1Right.")


@pytest.mark.parametrize("trouble", ["blocked", "full"])
def test_without_storage_the_book_works_and_says_so_once(visit, trouble):
    reader = visit(PAGE, script=BLOCKED if trouble == "blocked" else None)
    page = reader.page
    if trouble == "full":
        page.evaluate(FILL)
    assert page.locator("[role=alert]").count() == 0
    work(page)
    assert_work_is_there(page)
    expect(page.locator("[role=alert]")).to_contain_text("cannot save")
    page.locator("[role=alert]").get_by_role("button").click()
    check(page, "least-norm-length", "2")
    assert page.locator("[role=alert]").count() == 0

    page.goto(reader.address + "practice/#exam-7")
    field(page, "joint-7-a").fill("0.1")
    press(page, "Hand in")
    expect(page.locator(".score h2")).to_contain_text("1 of")
    # The theme reads the storage too, and complains when it is blocked.
    assert [problem for problem in reader.problems if "Blocked" not in problem] == []


def test_other_formats_other_books_and_damaged_items_are_left_alone(visit):
    foreign = {
        "probkernel/2:/book/:box:least-norm": '{"time": 1, "given": ["newer"]}',
        "probkernel/1:/other/:box:least-norm": '{"time": 1, "given": ["other"]}',
    }
    damaged = {
        f"{PREFIX}box:least-norm": '{"time": 1, "giv',
        f"{PREFIX}box:another-minimiser": '{"time": 1, "given": 7}',
    }
    reader = visit(PAGE, script=saved_before(foreign | damaged))
    page, typed = reader.page, {"least-norm": "X^T", "another-minimiser": "(1, 2, 1)"}
    for box, text in typed.items():
        expect(field(page, box)).to_have_value("")
        field(page, box).fill(text)
    page.reload()
    for box, text in typed.items():
        expect(field(page, box)).to_have_value(text)
    assert reader.stored().items() >= (foreign | damaged).items()

    page.goto(reader.address + "progress/")
    press(page, "Clear everything")
    assert reader.stored() == foreign
    assert reader.problems == []


def test_neither_a_stray_key_nor_a_stray_click_costs_her_the_page(visit):
    others = entry("box:colour-blind", given=["0.055"]) | entry(
        "fold:sheet-5/5-2-bayes/#a:b", on=True
    )
    reader = visit(PAGE, script=saved_before(others))
    page = reader.page
    original = example(page).locator("code").text_content()
    work(page)
    page.evaluate(
        "navigation.onnavigate = (event) => { window.turned = true; event.preventDefault(); }, 0"
    )
    page.get_by_text("Hint (a)").focus()
    page.keyboard.type(".,np")  # the theme's keys for turning the page
    assert not page.evaluate("window.turned")
    press(page, "Clear this page", confirm=False)
    assert_work_is_there(page)

    press(page, "Clear this page")
    expect(field(page, "least-norm")).to_have_value("")
    expect(
        page.locator("details[open], article :checked, [data-verdict], ol.proof-steps li")
    ).to_have_count(0)
    assert example(page).locator("code").text_content() == original
    page.evaluate(NEXT_FRAMES)  # by then each fold has said that it closed
    assert reader.stored() == others


def test_when_the_book_changes_her_text_stays_and_meets_no_other_numbers(visit):
    stale = {"given": ["3"], "verdict": "right", "solved": 1, "question": "earlier"}
    items = (
        entry("box:minimisers-dimension", **stale)
        | entry("box:bayes-7/bayes@earlier/bayes-a", **stale)
        | entry(f"code:{PAGE}#earlier", code=CODE)
    )
    reader = visit(PAGE, script=saved_before(items))
    page = reader.page
    expect(field(page, "minimisers-dimension")).to_have_value("3")
    expect(page.locator("#minimisers-dimension")).to_have_attribute("data-verdict", "wrong")
    assert "solved" not in reader.stored()[f"{PREFIX}box:minimisers-dimension"]
    expect(page.locator("article pre").last).to_have_text(CODE)
    page.goto(reader.address + "practice/#bayes-7")
    expect(field(page, "bayes-7-a")).to_have_value("")


def import_file(page, content):
    file = {"name": "work.json", "mimeType": "application/json", "buffer": content}
    page.locator("#transfer-news").evaluate("news => news.replaceChildren()")
    with page.expect_file_chooser() as chooser:
        page.locator("#import").click()
    chooser.value.set_files(file)
    expect(page.locator("#transfer-news")).not_to_be_empty()
    return page.locator("#transfer-news").inner_text()


def test_export_then_import_merges_on_another_device(visit):
    earlier = entry("box:minimisers-dimension", given=["2"])
    later = entry("box:least-norm-length", given=["2"], time=7e15)
    laptop, phone = visit(PAGE), visit("progress/", script=saved_before(earlier | later))
    check(laptop.page, "least-norm-length", "5")
    work(laptop.page)
    laptop.page.goto(laptop.address + "progress/")
    with laptop.page.expect_download() as download:
        laptop.page.get_by_role("button", name="Export").click()

    assert "Imported" in import_file(phone.page, Path(download.value.path()).read_bytes())
    phone.page.goto(phone.address + PAGE)
    assert_work_is_there(phone.page)
    expect(field(phone.page, "least-norm-length")).to_have_value("2")


def test_a_bad_file_gets_its_reason_and_changes_nothing(visit):
    reader = visit("progress/", script=saved_before(entry("box:minimisers-dimension", given=["2"])))
    page = reader.page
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
    expect(page.locator(".score li")).to_have_count(13)  # the paper that she sat, and no more
    page.goto(reader.address + "practice/#exam")
    expect(field(page, "joint-8-a")).to_have_value("0,2")
    assert reader.problems == []
