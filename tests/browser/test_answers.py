"""The answer boxes of the built book, as a reader uses them."""

from graphlib import TopologicalSorter

import pytest
from playwright.sync_api import expect

BAYES = "sheet-5/5-2-bayes/"
RIGHT, WRONG, MORE = "Right.", "Not right.", "More digits"
SQUARES = "||x+y||^2 + ||x-y||^2"

# For each box: what is typed, with // between fields, its verdict, and words of the message.
MARKING = {
    "quadratic-map": [
        ("(x1^2, sqrt2 x1 x2, x2^2)", "right", ""),
        ("(x1^2, x1x2, x2x1, x2^2)", "right", ""),
        ("((x1^2 + x2^2)/√2, (x1^2 - x2^2)/√2, √2 x1 x2)", "right", ""),
        ("(x1^2, 2 x1 x2, x2^2)", "wrong", "inner product is 6, but the kernel is 4. Both points"),
        ("(x1^2, 1.414 x1 x2, x2^2)", "almost", "Do not round"),
        ("(x1 y1, x2 y2)", "wrong", "must not mention y"),
    ],
    "homogeneous-count": [("C(d+p-1, p)", "right", ""), ("d^p", "wrong", "ordered-product")],
    "rbf-feature": [
        ("exp(-x^2/2) x^j / sqrt(j!)", "right", ""),
        ("exp(-x^2/2) x^j / j!", "wrong", "square root"),
    ],
    "matrix-map": [
        ("Ax", "right", ""),
        ("-A*x", "right", ""),
        ("A^T A x", "wrong", "both factors"),
    ],
    "difference": [
        ("1 // exp(xy) // 0, 1 // 1, 1", "right", "cᵀKc = −1.71828"),
        ("xy // x^2 y^2 // 2 // 1", "right", "cᵀKc = −12"),
        ("xy // x^2 y^2 // 1 // 1", "wrong", "not negative"),
        ("-1 // xy // 1 // 1", "wrong", "first function is no kernel"),
        ("xy // (x - y)^2 + 5 // 1 // 1", "wrong", "second function is no kernel"),
        ("max(0, 1 - (x - y)^2) // 2 // 1 // 1", "wrong", "first function is no kernel"),
    ],
    "tent-witness": [("0, 3 // 1, 1", "right", "−2"), ("0, 1 // 1, -1", "wrong", "cᵀKc = 2")],
    "min-map": [
        ("1[x >= j]", "right", ""),
        ("1 if j <= x else 0", "right", ""),
        ("1[x <= j]", "wrong", "other way"),
        ("1[x > j]", "wrong", "short"),
    ],
    "lad-objective": [
        ("‖Kα − y‖₁ + λ αᵀKα", "right", ""),
        ("sum_i abs((K alpha)_i - y_i) + lambda alpha^T K alpha", "right", ""),
        ("‖Kα − y‖₁ + λ‖α‖²", "wrong", "You penalised"),
        ("‖Kα − y‖² + λ αᵀKα", "wrong", "You squared"),
    ],
    "lad-prediction": [
        ("sum_i alpha_i k(x_i, x)", "right", ""),
        ("sum_i y_i k(x_i, x)", "wrong", "by the targets"),
    ],
    "parallelogram": [
        (f"{SQUARES}\n= (x+y)'(x+y) + (x-y)'(x-y)\n= 2x'x + 2y'y", "right", ""),
        ("2‖x‖² + 2‖y‖²\n= Σᵢ ((xᵢ + yᵢ)² + (xᵢ − yᵢ)²)\n= LHS", "right", ""),
        (f"{SQUARES}\n= ‖x‖² + ‖y‖² + ‖x−y‖²\n= 2‖x‖² + 2‖y‖²", "wrong", "on line 2"),
        ("‖x+y‖² = ‖x‖² + ‖y‖²", "wrong", "x = (1, 1) and y = (1, 1), it says 8 = 4"),
        (f"{SQUARES}\n= ‖x‖² + ‖y‖² + ‖x‖² + ‖y‖²\n= 2‖x‖² + 2‖y‖²", "wrong", "two wrong steps"),
        (f"{SQUARES}\n= (x+y)'(x+y) + ‖x−y‖²", "almost", "Go on"),
        (f"{SQUARES} = 2‖x‖² + 2‖y‖²", "almost", "the claim itself"),
    ],
    "spike-bandwidth": [
        ("delta/n", "right", ""),
        ("delta/sqrt(ln n)", "right", ""),
        ("delta/2", "wrong", "= 100 points"),
        ("delta/100", "wrong", "does not shrink"),
        ("delta/sqrt(ln(n-1))", "wrong", "add up to 1 there"),
    ],
    "another-minimiser": [
        ("(0, 1, 1)", "right", ""),
        ("2 3 -1", "right", ""),
        ("(1, 2, 1)", "wrong", "(2, 3)"),
        ("(1, 2, 0)", "wrong", "itself"),
    ],
    "least-norm": [
        ("X^T (X X^T)^-1 y", "right", ""),
        ("X^+ y", "right", ""),
        ("(X^T X)^-1 X^T y", "wrong", "has no inverse"),
    ],
    "wait-median": [("ln(2)/2", "right", ""), ("0.347 hours", "right", "")],
    "spike-bound": [("sqrt(2/ln 4)", "right", ""), ("σ < 1.2", "right", "")],
    "cubic-count": [("C(12,3)", "right", ""), ("12!/(3!9!)", "right", "")],
    "one-sigma": [("2*0.841345-1", "right", ""), ("0.6826", "right", ""), ("0.6825", "almost", "")],
    "three-sigma": [("100%", "almost", "not exactly 1"), ("0.9974", "right", "")],
    "man-if-colour-blind": [("0.909090", "right", "round"), ("10/11 (0.909)", "right", "")],
    "after-negative": [
        ("0.000010", "almost", "fit a common slip"),
        ("0.00001", "wrong", "a share of everyone"),
        ("0.0000101", "right", ""),
    ],
    "y-is-2": [("0.4", "wrong", "third column")],
    "normal-height": [("1/√2π", "right", "which is 0.398942"), ("1/√3π", "wrong", "or as")],
}


@pytest.fixture
def open_box(visit, pages):
    def open_box(name, **options):
        reader = visit(next(f"{page}/" for page in pages if name in pages[page]), **options)
        return reader, reader.page.locator(f"form.ask#{name}")

    return open_box


def submit(box, texts):
    for field, text in zip(box.get_by_role("textbox").all(), texts, strict=True):
        field.fill(text)
    box.get_by_role("button", name="Check").click()
    return box.get_attribute("data-verdict"), box.get_by_role("status").text_content()


def test_a_formula_is_typed_by_touch_and_echoed_as_text(open_box):
    reader, box = open_box("quadratic-map", width=360, has_touch=True, is_mobile=True)
    for key in "x₁ ² , √ ( x₁ ² x₂ ² + x₁ ² x₂ ² ) , x₂ ²".split():
        box.get_by_role("button", name=key, exact=True).tap()
    field = box.get_by_role("textbox")
    expect(field).to_have_value("x₁²,√(x₁²x₂²+x₁²x₂²),x₂²")
    expect(field).to_be_focused()
    expect(box.locator(".ask-echo msqrt")).to_be_visible()
    box.get_by_role("button", name="Check").tap()
    expect(box).to_have_attribute("data-verdict", "wrong")  # it loses the sign of x₁x₂

    assert submit(box, ["<img src=x onerror=alert(1)>"])[0] == "unread"
    expect(box.locator(".ask-echo")).not_to_be_empty()
    assert box.locator("img").count() == 0
    assert reader.page.evaluate("document.documentElement.scrollWidth") <= 360
    assert reader.serious_violations("#quadratic-map") == []
    assert reader.problems == []


def test_a_proof_is_built_and_mended_by_keyboard_alone(open_box):
    reader, box = open_box("power-proof")
    keyboard, status = reader.page.keyboard, box.get_by_role("status")

    def press(step, button):
        """Tab round the box to that button."""
        target = box.locator(f'[data-step="{step}"] [name="{button}"]' if step else ".md-button")
        while not target.evaluate("button => button === document.activeElement"):
            is_ahead = target.evaluate("b => document.activeElement.compareDocumentPosition(b) & 4")
            keyboard.press("Tab" if is_ahead else "Shift+Tab")
        keyboard.press("Enter")
        assert box.evaluate("box => box.contains(document.activeElement)")

    box.get_by_role("link").or_(box.get_by_role("button")).first.focus()
    for step in ("matrix-power", "next", "suppose", "base"):
        press(step, "Add")
    expect(box.locator("[aria-live=polite]")).to_have_text("Now step 4 of 4.")
    for action, message in [
        ((), "Step 1 does not belong. The power is taken entry by entry."),
        (("matrix-power", "Remove"), "Step 1 comes too early: it relies on step 2."),
        (("next", "Move down"), "Sound so far"),
        (("end", "Add"), "Right."),
        (("end", "Move up"), "Step 3 comes too early"),
    ]:
        if action:
            press(*action)
        press(None, "Check")
        expect(status).to_contain_text(message)
    assert reader.serious_violations() == []


def test_a_proof_is_built_by_touch(open_box, questions):
    _, box = open_box("product-proof", width=360, has_touch=True, is_mobile=True)
    for step in TopologicalSorter(questions["product-proof"].data["steps"]).static_order():
        box.locator(f'[data-step="{step}"] > div').first.tap()
    box.get_by_role("button", name="Check").tap()
    expect(box).to_have_attribute("data-verdict", "right")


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
        ("<img src=x>", "Reading stopped"),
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
    assert page.locator(".ask :is(input, button), [data-slip]:visible").count() == 0


ANSWER_ALL = """(attempts) => attempts.map(([id, given]) => {
  const box = document.getElementById(id);
  for (const step of box.querySelectorAll("ol [name=Remove]")) step.click();
  given.forEach((text, i) => {
    const name = CSS.escape(text);
    const control = box.querySelector(`[data-step=${name}] [name=Add], [value=${name}]`);
    if (control) control.click();
    else box.querySelectorAll("[name=answer]")[i].value = text;
  });
  box.requestSubmit();
  return [box.dataset.verdict, box.querySelector("[role=status]").textContent];
})"""


def right_and_wrong(data):
    """What a reader gives for the answer, and for each slip."""
    if data["kind"] == "proof":
        return [
            list(TopologicalSorter(data["steps"]).static_order()),
            *([d] for d in data["decoys"]),
        ]
    if data["kind"] == "choice":
        return [["Yes" if x else "No"] for x in [data["answer"], *data["mistakes"]]]
    if data["kind"] == "value":
        return [[str(x)] for x in [data["answer"], *data["mistakes"]]]
    return [data["answers"][0], *data["slips"]]


def test_every_box_accepts_its_answer_names_its_slips_and_judges_what_is_asked(
    visit, pages, questions, subtests
):
    assert set(MARKING) <= set(questions)
    reader = visit("")
    for name, asked in pages.items():
        if not asked:
            continue
        reader.page.goto(reader.address + f"{name}/".removesuffix("index/"))
        reader.page.evaluate("document.body.style.display = 'none'")  # or each answer lays it out
        for id, question in asked.items():
            with subtests.test(id):
                check_its_own_answers(reader.page, id, question)
                for typed, verdict, words in MARKING.get(id, []):
                    [(given, message)] = reader.page.evaluate(
                        ANSWER_ALL, [(id, typed.split(" // "))]
                    )
                    assert given == verdict, (typed, message)
                    assert words in message, typed
    assert reader.problems == []


def check_its_own_answers(page, id, question):
    attempts = [(id, list(given)) for given in right_and_wrong(question.data)]
    (verdict, _), *slips = page.evaluate(ANSWER_ALL, attempts)
    assert verdict == "right"
    for why, (verdict, message) in zip(question.slips, slips, strict=True):
        words = " ".join(why.replace("*", "").split("$")[::2]).split()
        assert verdict == "wrong", why
        assert [word for word in words if word.isalpha() and word not in message] == []
