import pytest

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


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("path", PAGES)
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
