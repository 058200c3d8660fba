import json
from itertools import cycle

import pytest
from playwright.sync_api import expect

PAGES = [
    "sheet-5/5-3-screening/",
    "sheet-5/5-5-feature-maps/",
    "concept-check/6-rbf-spikes/",
    "lessons/4-kernel-ridge/",
    "lessons/6-svm/",
]


def picture(reader, figure):
    address = figure.locator("img:visible").evaluate("i => i.decode().then(() => i.src)")
    return reader.page.request.get(address).text()


@pytest.mark.parametrize(("path", "theme"), list(zip(PAGES, cycle(["light", "dark"]))))
def test_each_key_press_shows_another_frame(visit, path, theme):
    reader = visit(path, color_scheme=theme)
    reader.unfold()
    loaded = {url.rsplit("-", 1)[0] for url in reader.requests if "/figures/" in url}
    assert len(loaded) == reader.page.locator("figure img:visible").count()

    figure = reader.page.locator("figure[data-slider]").first
    slider = figure.get_by_role("slider")
    slider.press("Home")
    pictures = []
    for _ in range(int(slider.get_attribute("max")) + 1):
        assert figure.locator("code").inner_text().endswith(slider.get_attribute("aria-valuetext"))
        pictures.append(picture(reader, figure))
        slider.press("ArrowRight")
    assert len(set(pictures)) == len(pictures) > 3
    assert reader.problems == []


def test_a_tap_moves_the_slider_and_print_leaves_a_still(visit):
    reader = visit(PAGES[0], 360, has_touch=True)
    reader.unfold()
    figure = reader.page.locator("figure[data-slider]").first
    before = picture(reader, figure)
    figure.get_by_role("slider").tap(position={"x": 2, "y": 20})
    assert picture(reader, figure) != before
    reader.page.emulate_media(media="print")
    assert figure.locator("input:visible").count() == 0
    assert figure.locator("img:visible").count() == 1


def test_no_other_figure_stands_under_the_value_on_a_slow_link_or_after_back(visit):
    reader = visit(PAGES[0], 360)
    page = reader.page
    reader.unfold()
    figure = page.locator("figure[data-slider]").first
    slider, status = figure.get_by_role("slider"), figure.get_by_role("status")
    image = figure.locator("img:visible")
    frames = json.loads(figure.get_attribute("data-slider"))["frames"]
    height = figure.bounding_box()["height"]

    def assert_all_agree():
        frame = frames[int(slider.input_value())]
        assert figure.locator("code").inner_text().endswith(f"= {frame['value']}")
        assert frame["stem"] in image.evaluate("i => i.decode().then(() => i.currentSrc)")
        expect(status).to_be_empty()

    held = []
    page.route("**/figures/*", lambda route: held.append(route))
    with page.expect_request("**/figures/*"):
        slider.press("End")
    expect(status).to_have_text("Loading the figure…")
    assert image.evaluate("image => image.naturalWidth") == 0
    assert figure.bounding_box()["height"] == pytest.approx(height, abs=2)

    page.route("**/figures/*", lambda route: route.abort())
    for route in held:
        route.abort()
    expect(status).to_contain_text("could not be loaded")
    page.unroute("**/figures/*")
    slider.press("ArrowLeft")
    slider.press("End")
    assert_all_agree()

    page.goto(reader.address + "reference/running/")
    page.go_back()
    reader.unfold()
    assert_all_agree()
