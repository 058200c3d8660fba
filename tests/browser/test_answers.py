import math

import pytest

from booktools import ROOT
from booktools.page.questions import question
from booktools.page.source import PageSource

DOCS = ROOT / "docs"
PAGES = {
    path.relative_to(DOCS).with_suffix("").as_posix(): PageSource(path.read_text(encoding="utf-8"))
    for path in sorted(DOCS.rglob("*.md"))
}
BAYES = "sheet-5/5-2-bayes/"
RIGHT, WRONG = "Right.", "Not right."
MORE, EXACT, UNREAD = "More digits", "Close, but this answer must", "“"
ROUNDING, UNEQUAL = "Close, but not right to", "Close, but not equal"

# For each answer: how the message starts, and what is typed, with | between the attempts.
CASES = {
    10 / 11: {
        RIGHT: "10/11|50/55| 10 / 11 |0.909|0,909|.91|,91|0. 91|0·91|90.9 %|91%|90,9%|91 per cent"
        "|≈ 0.91|=10/11|~.91|about 0.91|p = 0.91|0.91.|+0.91|9.1e-1|0.05/0.055|1 - 1/11|10÷11"
        r"|10 in 11|$\frac{10}{11}$|０．９１|0.9090...|0.9090…|0.909 091|0.90909090909090909091",
        "Read as 0.909. Right.": "10/11 ≈ 0.909",
        MORE: "0.9|90%|1|9e-1",
        ROUNDING: "0.90|0.910|0.9090|0.92",
        UNEQUAL: "909/1000|91/100",
        "If that is a percentage": "90.9|91",
        WRONG: "0.8|0.95|-0.91|0|9.1|0.91%",
        "Read as 11/10, which is 1.1. Not": "11/10",
        "Read as 0.5. Not": "10/11 = 0.5",
        UNREAD: "dunno|0.9.1|1 2|10:11|>= 0.91|(10/11|10/|/|.|-|%|=|NaN|Infinity|0.91 or 0.1",
        "“1/0” has no finite value": "1/0",
        "“0/0” has no finite value": "0/0",
        "“√(-1)” has no finite value": "√(-1)",
        "“9^9^9” has no finite value": "9^9^9",
        "There is no answer yet": "|  ",
        "That is over 100 characters": "9" * 100_000,
    },
    1 / 98_902: {
        RIGHT: "1/98902|1/98 902|1/98'902|1.0e-5|1.01E-05|1,01e−5|1.01 × 10^-5|1.01x10^(-5)"
        r"|1.01·10⁻⁵|1.01*10**-5|1.01 \times 10^{-5}|0.0000101|0.000 010 1|0.00101%",
        "Read as 1/98902, which is 0.000010111. Right.": "1/98,902|1/98.902|1 in 98,902",
        MORE: "1e-5|0.00001|0|0.001%",
        WRONG: "1.01e-4|1.01e5",
    },
    1e-5: {RIGHT: "1e-5|10^-5|0.00001|0.001%|1/100000", WRONG: "1.2e-5"},
    -0.025: {RIGHT: "-0.025|−0.025|– 0,025|-1/40|1/-40|−2.5%|-0.02500|minus .025", WRONG: "0.025"},
    0.4875: {RIGHT: "0.487|0.488|0.49|39/80", ROUNDING: "0.48|0.4876", MORE: "0.5", WRONG: "0"},
    0.1 + 0.2: {RIGHT: "0.3|0.30|30%|3/10"},
    0.0996: {RIGHT: "0.10|0.100|1.0e-1", MORE: "0.1"},
    1.5: {RIGHT: "1.5|1,5|1 1/2|1½|3/2|1.50", "Read as 1.500. Right.": "1,500|1.500"},
    121.4: {RIGHT: "121|120|1.2e2", MORE: "100", ROUNDING: "122|121.0", WRONG: "120.0"},
    math.sqrt(8): {RIGHT: "2√2|2 sqrt 2|2*sqrt(2)|√8|8^(1/2)|2.83|2.8", UNEQUAL: "17/6"},
    math.exp(-0.5): {RIGHT: "exp(-1/2)|e^-0.5|1/√e|0.61"},
    1 / (2 * math.pi): {"Read as 1/2π, which is 0.159155. Right.": "1/2pi"},
    math.pi / 2: {"Read as 1/2π, which is 1.5708. Right.": "1/2pi"},
    0: {RIGHT: "0|-0|0.0|0/5|0%|0.3 - 3 * 0.1", WRONG: "0.01|1e-20"},
    110: {RIGHT: "1.1 × 10^2"},
    -4: {RIGHT: "-2^2|-2²|(-4)"},
    286: {RIGHT: "286|286.0|286.|2.86e2|572/2", WRONG: "290|2.9e2|300", EXACT: "287|286.1"},
    2.9999999999999996: {RIGHT: "3|3.0|√3√3"},
    1: {"Read as 1.000. Right.": "1,000|1.000"},
    1000: {"Read as 1000. Right.": "1,000|1.000", RIGHT: "1 000|1e3|10^3"},
    7: {"Read as 1000, or as 1.000. Not right.": "1,000"},
    100_000: {"Read as 100000. Right.": "100,000", RIGHT: "1,00,000|100\u202f000"},
    1_234_567.5: {RIGHT: "1,234,567.5|1.234.567,5"},
    10**12: {RIGHT: "1,000,000,000,000", EXACT: "1,000,000,000,001"},
}
JUDGE = """async ([address, attempts]) => {
  const { judge } = await import(`${address}assets/ask/judge.js`);
  return attempts.map((attempt) => judge(...attempt));
}"""


def judged(reader, attempts):
    return reader.page.evaluate(JUDGE, [reader.address, attempts])


def test_numbers_are_understood_as_people_type_them(visit):
    cases = [
        (typed, answer, start)
        for answer, outcomes in CASES.items()
        for start, attempts in outcomes.items()
        for typed in attempts.split("|")
    ]
    results = judged(visit(BAYES), [[typed, answer, []] for typed, answer, _ in cases])
    assert [
        (case, result)
        for case, result in zip(cases, results, strict=True)
        if not result["message"].startswith(case[2])
        or (result["verdict"] == "right") != case[2].endswith(RIGHT)
    ] == []


def test_every_right_rounding_is_accepted_and_its_neighbours_are_not(visit):
    answers = [(-1) ** n * math.sqrt(n + 0.5) * 10.0 ** (n % 11 - 7) for n in range(200)]
    right, wrong = [], []
    for answer in answers:
        for places in range(1, 6):
            mantissa, exponent = f"{answer:.{places}e}".split("e")
            right.append([f"{mantissa}e{exponent}", answer, []])
            for step in (-1, 1):
                beside = float(mantissa) + step * 10**-places
                if abs(beside) >= 1 and abs(float(mantissa)) > 1:
                    wrong.append([f"{beside:.{places}f}e{exponent}", answer, []])
    reader = visit(BAYES)
    assert {result["verdict"] for result in judged(reader, right)} == {"right"}
    assert "right" not in {result["verdict"] for result in judged(reader, wrong)}


def test_a_box_works_by_keyboard_and_announces_its_result(visit):
    reader = visit(BAYES)
    page, box = reader.page, reader.page.locator("form.ask").nth(1)
    page.get_by_text("Solution (a)").focus()
    for _ in range(2):  # past the link of the next heading
        page.keyboard.press("Tab")
    field = box.get_by_role("textbox", name="P")
    assert field.evaluate("field => field === document.activeElement && !field.inputMode")
    for typed, message in [
        ("10%", "the conditioning is reversed"),
        ("0,091", "the chance of a woman"),
        ("0.7", WRONG),
        ("0.9", MORE),
        ("<img src=x>", "“<img src=x>” cannot be read as a number"),
        ("≈ 90,9 %", RIGHT),
    ]:
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(typed)
        assert box.get_by_role("status").inner_text() == ""
        page.keyboard.press("Enter")
        assert message in box.get_by_role("status").inner_text()
        assert box.locator("img").count() == 0
    assert page.url == reader.address + BAYES
    assert reader.problems == []


def test_yes_or_no_works_by_keyboard(visit):
    reader = visit("sheet-5/5-1-joint-table/")
    box = reader.page.locator("form.ask", has_text="independent?")
    box.get_by_role("radio", name="Yes").focus()
    for keys, message in [
        (["Enter"], "Choose yes or no."),
        (["Space", "Enter"], WRONG),
        (["ArrowRight", "Tab", "Space"], RIGHT),
        (["Shift+Tab", "y", "e", "s", "Enter"], WRONG),
        (["n", "o", "Enter"], RIGHT),  # the theme's own N turns the page
    ]:
        for key in keys:
            reader.page.keyboard.press(key)
        assert box.get_by_role("status").inner_text().startswith(message)


def test_without_javascript_a_box_is_only_its_question(visit):
    page = visit(BAYES, java_script_enabled=False).page
    assert page.locator(".ask-prompt:visible").count() == 2
    assert page.locator(".ask :is(input, button), [data-mistake]:visible").count() == 0


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if page.comments("ask")])
def test_every_box_accepts_its_answer_and_names_its_mistakes(visit, name):
    questions = [question(ask, PAGES[name]) for ask in PAGES[name].comments("ask")]
    boxes = visit(f"{name}/").page.locator("form.ask").all()
    for box, asked in zip(boxes, questions, strict=True):
        assert answer_box(box, asked.answer) == RIGHT, asked.prompt
        for value, why in asked.mistakes:
            message = answer_box(box, value)
            assert message.startswith(WRONG), asked.prompt
            assert_words_appear(why, message)


def assert_words_appear(markdown, text):
    words = " ".join(markdown.replace("*", "").split("$")[::2]).split()
    assert [word for word in words if word.isalpha() and word not in text] == []


def answer_box(box, value):
    if isinstance(value, bool):
        field = box.get_by_role("radio", name="Yes" if value else "No")
        field.press("Space")
    else:
        field = box.get_by_role("textbox")
        field.fill(f"{value:.8e}")
    field.press("Enter")
    return box.get_by_role("status").text_content()


def test_every_exercise_has_a_box():
    exercises = [name for name in PAGES if name.startswith(("sheet-5/", "concept-check/"))]
    assert [name for name in exercises if not PAGES[name].comments("ask")] == [
        "concept-check/index"
    ]
