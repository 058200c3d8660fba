"""TeX to MathML, at build time."""

import re
from functools import cache

from math_core import LatexToMathML

CONVERTER = LatexToMathML(fancy_error=False)
# Chromium ignores the size of a bracket with a script, as in \Big)^2, unless it has company.
SIZED_BASE = re.compile(r"(<msu(?:b|p|bsup)>)(<mo [^>]*minsize[^>]*>.</mo>)")


@cache
def to_mathml(tex: str, display: bool) -> str:
    """HTML for one formula. Bad TeX raises `LatexError`."""
    mathml = CONVERTER.convert_with_local_state(tex, displaystyle=display)
    mathml = SIZED_BASE.sub(r"\1<mrow>\2<mi></mi></mrow>", mathml)
    # A wide formula scrolls, so the keyboard must be able to reach it.
    return f'<div class="formula" tabindex="0">{mathml}</div>' if display else mathml
