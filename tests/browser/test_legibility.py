"""What must be seen in either theme, and axe cannot check."""

import re

import pytest
from matplotlib.colors import to_rgb
from playwright.sync_api import expect


def luminance(rgb):
    """As WCAG defines it."""
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgb)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_benchmark_charts_labels_have_high_contrast(visit, theme):
    page = visit("reference/benchmarks/", color_scheme=theme).page
    svg = page.request.get(page.locator("article img:visible").evaluate("i => i.src")).text()
    (ink,) = set(re.findall(r"<text [^>]*fill: (#\w+)", svg))
    paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
    paper = [int(part) / 255 for part in re.findall(r"\d+", paper)]
    darker, lighter = sorted([luminance(to_rgb(ink)), luminance(paper)])
    assert (lighter + 0.05) / (darker + 0.05) > 7


def test_radios_checkboxes_and_sliders_show_the_keyboards_focus(visit):
    reader = visit("concept-check/6-rbf-spikes/")
    reader.unfold()
    reader.page.keyboard.press("Tab")
    for role in ("radio", "checkbox", "slider"):
        control = reader.page.locator("article").get_by_role(role).first
        expect(control).to_have_css("outline-style", "none")
        control.focus()
        expect(control).to_have_css("outline-style", "solid")
        expect(control).to_have_css("outline-width", "2px")
