"""The book in Firefox and in WebKit, which is every browser on an iPhone."""

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

# Neither window can be made as narrow as a phone, so the page is put in a frame.
CUT_IN_A_FRAME = """
const [address, reading, done] = arguments;
const frame = Object.assign(document.createElement("iframe"), { src: address, height: 700 });
frame.width = 360;
frame.onload = async () => {
  const page = frame.contentWindow;
  page.eval(reading);
  await page.unfold();
  const narrow = page.whatIsCut();
  frame.width = 1280;
  frame.getBoundingClientRect();
  done([...narrow, ...page.whatIsCut(), page.innerWidth]);
};
document.body.replaceChildren(frame);
"""
# False unless the thumb, its label and the figure agree.
SLIDER_VALUE = """
const figure = document.querySelector("figure[data-slider]");
const [input, label, image] = ["input", "code", "img"].map((tag) => figure.querySelector(tag));
const { stem, value } = JSON.parse(figure.dataset.slider).frames[input.value];
return image.src.includes(stem) && label.textContent.endsWith(value) && value;
"""


def test_nothing_is_cut_on_any_page(engine, address, page_paths, reading, subtests):
    engine.get(f"{address}../")
    for path in page_paths:
        with subtests.test(path):
            *cut, width = engine.execute_async_script(CUT_IN_A_FRAME, address + path, reading)
            assert width == 1280
            assert not cut, "\n".join(cut)


def shown(engine, selector):
    element = WebDriverWait(engine, 30).until(
        lambda _: engine.find_element(By.CSS_SELECTOR, selector)
    )
    engine.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
    return element


def verdict(engine, box):
    return shown(engine, f"#{box}[data-verdict]").get_attribute("data-verdict")


@pytest.mark.parametrize(
    ("path", "box", "typed", "expected"),
    [
        ("sheet-5/5-2-bayes/", "man-if-colour-blind", "10/11", "right"),
        ("sheet-5/5-5-feature-maps/", "quadratic-map", "(x1^2, 2 x1 x2, x2^2)", "wrong"),
    ],
)
def test_an_answer_is_judged_and_survives_back_and_reload(
    engine, address, path, box, typed, expected
):
    engine.get(address + path)
    field = f"#{box} [name=answer]"
    shown(engine, field).send_keys(typed, Keys.ENTER)
    assert verdict(engine, box) == expected
    engine.get(f"{address}reference/answers/")
    for move in (engine.back, engine.refresh):
        move()
        assert shown(engine, field).get_property("value") == typed
        assert verdict(engine, box) == expected


def test_a_proof_is_assembled_and_saved(engine, address):
    engine.get(f"{address}sheet-5/5-6-building-kernels/")
    for step in ("base", "suppose", "next", "end"):
        shown(engine, f'#power-proof [data-step="{step}"] [name=Add]').click()
    shown(engine, "#power-proof .md-button").click()
    engine.refresh()
    assert verdict(engine, "power-proof") == "right"


def test_a_slider_and_its_figure_agree_after_back(engine, address):
    def state():
        return engine.execute_script(SLIDER_VALUE)

    engine.get(f"{address}lessons/4-kernel-ridge/")
    thumb = shown(engine, ".slider input")
    first = state()
    thumb.send_keys(Keys.ARROW_RIGHT)
    WebDriverWait(engine, 30).until(lambda _: state() not in (False, first))
    engine.get(f"{address}reference/answers/")
    engine.back()
    shown(engine, ".slider input")
    assert WebDriverWait(engine, 30).until(lambda _: state())


def test_back_leaves_a_practice_problem_for_the_menu_and_forward_finds_her_answer(engine, address):
    engine.get(f"{address}practice/")
    shown(engine, "a#bayes").click()
    shown(engine, "#workspace [name=answer]").send_keys("0.123")
    engine.back()
    WebDriverWait(engine, 30).until(lambda _: shown(engine, "a#bayes").is_displayed())
    engine.forward()
    assert shown(engine, "#workspace [name=answer]").get_property("value") == "0.123"
