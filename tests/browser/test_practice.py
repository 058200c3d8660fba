import re
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from booktools.site.practice import SEEDS
from probkernel.practice import KINDS, problem
from probkernel.practice.kinds import STANDARD

OUT_OF_A_KEYBOARDS_REACH = """[...workspace.querySelectorAll("div, span, table, tbody")]
  .filter((e) => e.scrollWidth > e.clientWidth + 1)
  .filter((e) => /auto|scroll/.test(getComputedStyle(e).overflowX))
  .filter((e) => e.tabIndex < 0 && !e.querySelector("[tabindex='0']"))
  .map((e) => e.textContent)"""
JUDGE_ALL = """async ([address, sheets]) => {
  const { judge } = await import(`${address}assets/ask/judge.js`);
  const { message } = await import(`${address}assets/ask/message.js`);
  const verdicts = [];
  for (const [seed, attempts] of sheets) {
    const sheet = document.createElement("div");
    sheet.innerHTML = await (await fetch(`${address}assets/practice/sheets/${seed}.html`)).text();
    sheet.querySelectorAll(".ask:not(.evidence)").forEach((box, i) => {
      const question = JSON.parse(box.dataset.question);
      for (const typed of attempts[i]) {
        const parts = message(box, question, judge([typed], question));
        verdicts.push(parts.map((part) => part.textContent ?? part).join(""));
      }
    });
  }
  return verdicts;
}"""


def typed(value):
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return str(value) if isinstance(value, Fraction) else f"{value:.6e}"


def parts(seed, kinds=KINDS):
    return [part for kind in kinds for part in problem(kind, seed).parts]


def title(page):
    return page.locator("article h1")


def open_view(visit, view, **options):
    reader = visit(f"practice/#{view}", **options)
    reader.page.locator("#workspace > *").first.wait_for()
    return reader


def turn_to(page, view):
    """Another view, without loading the page again."""
    page.evaluate("view => { workspace.replaceChildren(); location.hash = view; }", view)
    page.locator("#workspace > *").first.wait_for()


def enter(page, value):
    """Answer in the box that has the focus."""
    (page.keyboard.type if isinstance(value, bool) else page.keyboard.insert_text)(typed(value))
    page.keyboard.press("Enter")


def test_each_topic_opens_from_the_menu_with_a_variant_in_the_address(visit):
    reader = visit("practice/")
    page = reader.page
    assert not any(re.search(r"sheets/\d", url) for url in reader.requests)
    for name, kind in KINDS.items():
        page.locator(f"a#{name}").press("Enter")
        expect(title(page)).to_contain_text(kind.title.replace("'", "’"))
        expect(title(page)).to_be_focused()
        seed = int(re.fullmatch(rf".*#{name}-(\d+)", page.url)[1])
        expect(page.locator("form.ask:not(.evidence)")).to_have_count(len(parts(seed, [name])))
        page.go_back()
    expect(page.locator("#menu")).to_be_visible()
    assert reader.problems == []


def test_an_exercise_links_to_its_kind_and_the_address_can_be_shared(visit):
    page = visit("sheet-5/5-2-bayes/").page
    page.get_by_text("Practise with new numbers").click()
    first = page.locator("#workspace section").inner_text()
    friend = open_view(visit, page.url.split("#")[1]).page
    assert friend.locator("#workspace section").inner_text() == first
    friend.get_by_role("link", name="New numbers").press("Enter")
    expect(friend.locator("#workspace section")).not_to_have_text(first, use_inner_text=True)
    assert friend.url != page.url


def test_a_problem_is_worked_by_keyboard_and_nothing_is_sent(visit):
    reader = open_view(visit, "bayes-7")
    page, (part, *_) = reader.page, parts(7, ["bayes"])
    page.evaluate("document.fonts.ready")
    sent = len(reader.requests)
    page.get_by_role("textbox", name="(a)").focus()
    enter(page, part.mistakes[0].value)
    expect(page.get_by_role("status").first).to_contain_text(
        f"Not right. {part.mistakes[0].reason}"
    )
    page.keyboard.press("ControlOrMeta+a")
    enter(page, part.answer)
    expect(page.get_by_role("status").first).to_have_text("Right.")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("by the law of total probability")).to_be_visible()
    assert reader.requests[sent:] == []

    seed = next(s for s in SEEDS if problem("normal", s).parts[0].answer == 1)
    turn_to(page, f"normal-{seed}")
    page.get_by_role("textbox", name="(b)").fill("1-0.8413")  # from the printed table
    page.keyboard.press("Enter")
    expect(page.locator(f"#normal-{seed}-b")).to_have_attribute("data-verdict", "right")


def test_every_variant_accepts_its_answers_and_names_its_mistakes(visit):
    reader = visit("practice/")
    sheets, expected = [], []
    for seed in SEEDS:
        sheets.append([seed, []])
        for part in parts(seed):
            sheets[-1][1].append([typed(part.answer), *(typed(m.value) for m in part.mistakes)])
            expected += ["Right.", *(f"Not right. {m.reason}" for m in part.mistakes)]
    messages = reader.page.evaluate(JUDGE_ALL, [reader.address, sheets])
    for message, markdown in zip(messages, expected, strict=True):
        assert message.replace("’", "'").startswith(markdown.replace("*", "").split("$")[0])


def test_kernel_or_not_goes_on_to_ask_for_the_evidence(visit):
    page = open_view(visit, "kernel-or-not-1").page
    assert page.locator(".follow-up:visible").count() == 0
    asked = [(letter, p) for letter, p in zip("abc", parts(1, ["kernel-or-not"]), strict=True)]
    assert {part.evidence.kind for _, part in asked if part.evidence} == {"map", "witness"}
    for letter, part in asked:
        page.locator(f"#kernel-or-not-1-{letter} [value={typed(part.answer)}]").check()
        page.keyboard.press("Enter")
        box = page.locator(f"#kernel-or-not-1-{letter}-why")
        for texts, verdict in [("00", "wrong"), (part.evidence.answer, "right")] * bool(
            part.evidence
        ):
            for field, text in zip(box.get_by_role("textbox").all(), texts, strict=False):
                field.fill(text)
            page.keyboard.press("Enter")
            expect(box).to_have_attribute("data-verdict", verdict)


def test_an_exam_gives_nothing_away_until_it_is_handed_in(visit):
    reader = open_view(visit, "exam-7")
    page, asked = reader.page, parts(7, STANDARD)
    page.locator("#joint-7-a").get_by_role("textbox", name="(a)").focus()
    enter(page, asked[0].mistakes[0].value)
    page.keyboard.press("Tab")
    page.keyboard.type("dunno")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")  # the third part stays blank
    for part in asked[3:]:
        while page.locator(":is(.formula, tbody):focus").count():  # each takes a turn, to scroll
            page.keyboard.press("n")  # the theme's shortcut for the next page must not end the exam
            page.keyboard.press("Tab")
        enter(page, part.answer)
        page.keyboard.press("Tab")
    said = [text for text in page.locator("[role=status]").all_inner_texts() if text]
    assert [text.split(".")[0] for text in said] == ["“dunno” cannot be read as a number"]
    assert page.locator("#workspace details").count() == 0

    expect(page.get_by_role("button", name="Hand in")).to_be_focused()
    warnings = []
    page.once("dialog", lambda dialog: (warnings.append(dialog.message), dialog.accept()))
    page.keyboard.press("Enter")
    assert warnings == ["Blank: 1(c).\n\nCannot be read: 1(b).\n\nHand in all the same?"]
    score = page.get_by_role("group", name=f"Your score: {len(asked) - 3} of {len(asked)}")
    expect(score).to_be_focused()
    joint = len(parts(7, ["joint"]))
    expect(score).to_contain_text(f"A joint table: {joint - 3} of {joint}")
    expect(page.locator("#joint-7-a [role=status]")).to_contain_text(
        asked[0].mistakes[0].reason.split("$")[0]
    )
    assert page.locator("#workspace details").count() == len(asked)
    score.get_by_role("button", name="1(b)", exact=True).click()
    expect(page.locator("#joint-7-b")).to_be_focused()
    expect(page.locator("#joint-7-b")).to_be_in_viewport()
    assert reader.serious_violations() == []


def test_a_nonsense_address_or_a_lost_connection_gets_a_message_above_the_menu(visit):
    reader = open_view(visit, "poisson")
    page, alert = reader.page, reader.page.get_by_role("alert")
    expect(alert).to_contain_text("There is no “poisson”")
    for view, message in [
        ("bayes-x", "There is no “bayes-x”"),
        ("constructor-1", "There is no “constructor-1”"),
        ("<b>%", "There is no"),
        ("bayes-0", f"variants 1 to {len(SEEDS)}"),
        ("exam-" + "9" * 400, f"variants 1 to {len(SEEDS)}"),
    ]:
        turn_to(page, view)
        expect(alert).to_contain_text(message)
        expect(page.locator("#menu")).to_be_visible()
    assert reader.problems == []

    page.route("**/sheets/*.html", lambda route: route.abort())
    page.locator("a#gram").click()
    expect(alert).to_contain_text("Check your connection")
    page.unroute("**/sheets/*.html")
    page.locator("a#gram").click()
    expect(title(page)).to_contain_text("A Gram matrix")
    turn_to(page, "Kernel-or-not-07.")
    assert page.url.endswith("#kernel-or-not-7")


def test_without_javascript_the_page_points_to_the_command(visit):
    page = visit("practice/", java_script_enabled=False).page
    assert "This page needs JavaScript" in page.locator("article").inner_text()
    assert page.locator("article a[id]:visible").count() == 0


@pytest.mark.parametrize(("width", "theme"), [(360, "dark"), (1280, "light")])
def test_each_view_fits_and_is_accessible(visit, width, theme):
    reader = visit("practice/", width=width, color_scheme=theme)
    page = reader.page
    beyond = [f"{kind}-2" for kind in KINDS if kind not in STANDARD]
    for view in ["nonsense", "joint-3", "exam-4", "key-5", *beyond]:
        turn_to(page, view)
        reader.unfold()
        assert not re.search(r"\$|\\[a-z]|\*\*", page.locator("#workspace").text_content()), view
        assert page.evaluate("document.documentElement.scrollWidth") <= width, view
        assert page.evaluate(OUT_OF_A_KEYBOARDS_REACH) == [], view
        page.evaluate("thinOut()")
        assert reader.serious_violations() == [], view
    assert reader.problems == []


def test_an_exam_is_continued_from_the_menu_and_stays_there_once_it_is_marked(visit):
    page = visit("practice/").page
    page.get_by_role("link", name="Start a mock exam").click()
    first = page.locator("form.ask input").first
    first.fill("3/8")
    address = page.url
    page.go_back()
    page.get_by_role("link", name="Continue mock exam").click()
    expect(first).to_have_value("3/8")
    assert page.url == address

    page.once("dialog", lambda dialog: dialog.dismiss())
    page.locator("button", has_text="Hand in").click()
    expect(first).to_have_value("3/8")
    page.once("dialog", lambda dialog: dialog.accept())
    page.locator("button", has_text="Hand in").click()
    page.get_by_role("link", name="All topics").click()
    expect(page.get_by_role("link", name="Start a mock exam")).to_be_visible()
    page.locator("#exams").get_by_role("link").click()
    expect(page.locator("form.ask").first).to_contain_text("Your answer: 3/8")


def test_the_menu_remembers_the_sheets_number_and_the_variants_that_she_has_worked(visit):
    page = visit("practice/").page
    page.get_by_label("Sheet number").fill("12")
    page.get_by_role("link", name="Make a sheet").click()
    expect(title(page)).to_contain_text("Practice sheet 12")
    page.go_back()
    page.get_by_role("link", name="Make a key").click()
    expect(title(page)).to_contain_text("Practice sheet 12: solutions")
    page.go_back()

    # Once every variant is worked, one comes round with clean boxes.
    entry = '{"time": 1, "given": ["1"]}'
    items = {f"probkernel/1:/book/:box:bayes-{seed}/bayes@0/bayes-a": entry for seed in SEEDS}
    page.evaluate("items => Object.assign(localStorage, items)", items)
    page.locator("a#bayes").click()
    expect(page).to_have_url(re.compile(r"#bayes-\d+-2$"))
    expect(page.get_by_role("textbox").last).to_have_value("")
