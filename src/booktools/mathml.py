"""TeX to MathML, at build time."""

from math_core import LatexToMathML

CONVERTER = LatexToMathML(fancy_error=False)


def to_mathml(tex: str, display: bool) -> str:
    """HTML for one formula, which the search leaves out. Bad TeX raises `LatexError`."""
    mathml = CONVERTER.convert_with_local_state(tex, displaystyle=display)
    mathml = mathml.replace("<math", "<math data-search-exclude", 1)
    # A wide formula scrolls, so the keyboard must be able to reach it.
    return f'<div class="formula" tabindex="0">{mathml}</div>' if display else mathml
