"""TeX to MathML, at build time, in pieces between which a line may break."""

import re
from functools import cache

from math_core import LatexToMathML

from booktools.tex.breaks import GAP, MAY_BREAK, RELATION, after, before, split, statements

CONVERTER = LatexToMathML(fancy_error=False)
# Chromium ignores the size of a bracket with a script, as in \Big)^2, unless it has company.
SIZED_BASE = re.compile(r"(<msu(?:b|p|bsup)>)(<mo [^>]*minsize[^>]*>.</mo>)")
SHORT = 24  # symbols. An inline formula of no more is kept in one piece.
UNSEEN = re.compile(r"<[^>]*>|&ApplyFunction;")
NEIGHBOUR = "{}"  # beside a sign at the edge of a piece, so that it keeps its spacing


@cache
def to_mathml(tex: str, display: bool, is_mistake: bool = False) -> str:
    """HTML for one formula. Bad TeX raises `LatexError`."""
    html = mathml(tex)
    if display:
        rows = "".join(statement(left, right) for left, right in statements(tex))
        # What is still too wide scrolls, so the keyboard must be able to reach it.
        html = f'<div class="formula" tabindex="0">{rows}</div>'
    elif len(UNSEEN.sub("", html)) > SHORT:
        *first, last = after(tex, RELATION)
        html = "<wbr>".join(map(mathml, [*(f"{piece} {NEIGHBOUR}" for piece in first), last]))
    return html.replace("<math", '<math class="mistake"') if is_mistake else html


def mathml(tex: str, display: bool = False) -> str:
    html = CONVERTER.convert_with_local_state(tex, displaystyle=display)
    html = html.replace("<mrow></mrow>", "<mi></mi>")  # a browser takes an empty row for a space
    return SIZED_BASE.sub(r"\1<mrow>\2<mi></mi></mrow>", html)


def displayed(tex: str) -> str:
    """Set as a display is, yet able to share its line."""
    return (
        mathml(tex, True).replace('display="block"', 'displaystyle="true"') if tex.strip() else ""
    )


def statement(left: str, right: str) -> str:
    """Two cells. The right one breaks at a gap, failing that at a relation, and last at a +."""
    clauses = "".join(clause(tex) for tex in split(right, GAP) if tex.strip())
    return f'<span class="left">{displayed(left)}</span><span class="right">{clauses}</span>'


def clause(tex: str) -> str:
    steps = before(tex, RELATION)
    return group("steps" if opens_with_relation(tex) else "hanging", [step(s) for s in steps])


def step(tex: str) -> str:
    first, *rest = tex.split(MAY_BREAK)
    terms = [NEIGHBOUR * opens_with_relation(first) + first]
    terms += [NEIGHBOUR + term for term in rest if term.strip()]
    return group("hanging", [displayed(term) for term in terms])


def opens_with_relation(tex: str) -> bool:
    return not split(tex, RELATION)[0].strip()


def group(name: str, members: list[str]) -> str:
    return members[0] if len(members) == 1 else f'<span class="{name}">{"".join(members)}</span>'
