"""Where a formula may break: a browser does not break MathML by itself."""

import re
from functools import cache, lru_cache
from itertools import accumulate, pairwise

TOKEN = re.compile(
    r"\\(?:left|right|middle|not|[bB]igg?[lrm]?)(?![a-zA-Z])\s*(?:\\[a-zA-Z]+|\\?.)"
    r"|\\\\(?:\[[^]]*\])?|\\[a-zA-Z]+|\\.|:=|.",
    re.DOTALL,
)
OPENS = re.compile(r"[({[]|\\(?:\{|langle|lbrace|begin|(?:left|[bB]igg?l)(?![a-zA-Z]).*)")
CLOSES = re.compile(r"[)}\]]|\\(?:\}|rangle|rbrace|end|(?:right|[bB]igg?r)(?![a-zA-Z]).*)")
ROWS = re.compile(
    r"\s*\\begin\{(aligned|gathered)\}((?:(?!\\end\{\1\}).)*)\\end\{\1\}\s*", re.DOTALL
)
NEW_ROW = r"\\\\.*"
RELATION = r"[=<>]|:=|\\(?:[lgn]eq?|approx|sim|propto|equiv|iff|implies|subseteq)"
GAP = r"\\q?quad"
OPERATOR = r"[-+]|\\(?:cdot|times)"
GOES_ON = re.compile(rf"\s*&\s*(?:{GAP}\s*)*(?=(?:{RELATION}|{OPERATOR})(?!(?<=[a-z])[a-zA-Z]))")
MAY_BREAK = r"\allowbreak"


@lru_cache(maxsize=64)
def outside_brackets(tex: str) -> list[re.Match[str]]:
    tokens = list(TOKEN.finditer(tex))
    depths = accumulate(nesting(token[0]) for token in tokens)
    return [token for token, depth in zip(tokens, depths, strict=True) if depth == 0]


@cache
def nesting(token: str) -> int:
    return bool(OPENS.fullmatch(token)) - bool(CLOSES.fullmatch(token))


def outermost(tex: str, pattern: str) -> list[re.Match[str]]:
    """The tokens of this pattern that stand outside all brackets."""
    matches = re.compile(pattern).fullmatch
    return [token for token in outside_brackets(tex) if matches(token[0])]


def split(tex: str, pattern: str) -> list[str]:
    """What stands between those tokens."""
    cuts = [0, *(at for token in outermost(tex, pattern) for at in token.span()), len(tex)]
    return [tex[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True)]


def cut(tex: str, places: list[int]) -> list[str]:
    pieces = (tex[start:end] for start, end in pairwise([0, *places, len(tex)]))
    return [piece for piece in pieces if piece.strip()]


def before(tex: str, pattern: str) -> list[str]:
    """The formula cut before each of those tokens, as a display breaks."""
    return cut(tex, [token.start() for token in outermost(tex, pattern)])


def after(tex: str, pattern: str) -> list[str]:
    """The formula cut after each of those tokens, as a sentence breaks."""
    return cut(tex, [token.end() for token in outermost(tex, pattern)])


def statements(tex: str) -> list[list[str]]:
    """The rows of a display, each as what stands before its & and what stands after.

    A row that only goes on with the last is joined to it, with `MAY_BREAK` before an operator.
    """
    environment = ROWS.fullmatch(tex)
    if not environment:
        return [["", tex]]
    rows: list[str] = []
    for row in split(environment[2], NEW_ROW):
        if rows and (start := GOES_ON.match(row)):
            rows[-1] += f" {MAY_BREAK} {row[start.end() :]}"
        elif row.strip():
            rows.append(row)
    cells = [split(row, "&") for row in rows]
    if any(len(row) > 2 for row in cells):  # a table, which is left to the browser
        return [["", tex]]
    return [["", *row][-2:] for row in cells]
