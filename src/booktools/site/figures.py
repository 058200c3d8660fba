"""Draws a block's figure for both themes, once for each position of its slider."""

import json
import re
from html import escape

from booktools.cache import cached, digest
from booktools.page.execution import execute, short_traceback
from booktools.page.sliders import SLIDER, frames
from booktools.page.source import Block

FOLD = '<details class="figure-code" markdown="1"><summary>Code for the figure</summary>'
PIXELS_PER_POINT = 1.4
DARK_INK = "#e3e5ea"
IN_THE_DARK = {  # black, white, and those of matplotlib's colours that are too dim
    "#000000": DARK_INK,
    "#ffffff": "#1e2129",
    "#1f77b4": "#5aa9e6",
    "#2ca02c": "#4fc24f",
    "#d62728": "#ff6b6b",
    "#9467bd": "#b794e0",
    "#8c564b": "#c49c94",
    "#7f7f7f": "#a0a4ab",
}


@cached
def draw(code: str) -> dict[str, str]:
    """The light and the dark SVG of the figure that `code` draws, by their paths in the site."""
    result = execute(code)
    if result.error or not result.figures:
        raise ValueError(short_traceback(result.error, code) if result.error else "no figure")
    light = result.figures[0]
    dark = re.sub("|".join(IN_THE_DARK), lambda colour: IN_THE_DARK[colour[0]], light)
    # Black text has no colour of its own, and inherits this one.
    dark = dark.replace("<svg ", f'<svg fill="{DARK_INK}" ', 1)
    return {f"{stem(code)}-light.svg": light, f"{stem(code)}-dark.svg": dark}


def stem(code: str) -> str:
    return f"figures/{digest(code)}"


def files(block: Block) -> dict[str, str]:
    return {path: svg for code in frames(block.code).values() for path, svg in draw(code).items()}


def markup(block: Block) -> str:
    """Markdown for the still figure, with what the slider's script needs."""
    (light, svg), (dark, _) = draw(block.code).items()
    width, height = (round(float(x) * PIXELS_PER_POINT) for x in re.findall(r'"([\d.]+)pt"', svg))
    alt = re.sub(r"([][\\*_`])", r"\\\1", block.alt)
    size = f'width="{width}" height="{height}"'
    # Paper takes the light figure in either theme, and printing does not wait for a lazy one.
    images = (
        f"![{alt}](/{light}#only-light){{ fetchpriority=low {size} }}\n"
        f"![{alt}](/{dark}#only-dark){{ loading=lazy {size} }}"
    )
    data = ""
    if slider := SLIDER.search(block.code):
        stems = [{"value": value, "stem": stem(code)} for value, code in frames(block.code).items()]
        settings = {"name": slider["name"], "value": slider["value"], "frames": stems}
        data = f' data-slider="{escape(json.dumps(settings))}"'
    return f'<figure markdown="span"{data}>\n{images}\n</figure>'
