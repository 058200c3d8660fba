"""Cuts TeX into tokens, and a formula into chains such as a = b ≤ c."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

type Tokens = tuple[str, ...]

EQUALITIES = {"=", r"\approx"}
RELATIONS = EQUALITIES | {"<", ">", r"\le", r"\ge", r"\ne"}
OPENERS = {"(", "[", "{", r"\{", r"\langle", r"\begin"}
CLOSERS = {")", "]", "}", r"\}", r"\rangle", r"\end"}
SEPARATORS = {",", ";", ".", r"\\", r"\quad", r"\implies", r"\iff"}

SYNONYMS = {
    ":=": "=",
    r"\leq": r"\le",
    r"\geq": r"\ge",
    r"\neq": r"\ne",
    r"\dfrac": r"\frac",
    r"\tfrac": r"\frac",
    r"\qquad": r"\quad",
    r"\Rightarrow": r"\implies",
    r"\times": r"\cdot",
    r"\odot": r"\circ",
    r"\lVert": r"\|",
    r"\rVert": r"\|",
    r"\lvert": "|",
    r"\rvert": "|",
    r"\star": "*",
    r"\ast": "*",
    r"\div": "/",
    r"\lt": "<",
    r"\gt": ">",
    r"\leqslant": r"\le",
    r"\geqslant": r"\ge",
    r"\coloneqq": "=",
    r"\equiv": "=",
    "−": "-",
    "×": r"\cdot",
    "·": r"\cdot",
    "÷": "/",
    "≈": r"\approx",
    "≠": r"\ne",
    "≤": r"\le",
    "≥": r"\ge",
}

LAYOUT = re.compile(
    r"\\(?:left|right|middle|[bB]igg?[lrm]?|(?:display|text)style|limits)(?![a-zA-Z])"
    r"|(?<!\\)\\[,;:! ]|~|(?<=\\\\)\[\w+\]|\{\}"
    r"|\\(?:begin|end)\{(?:aligned|align|gathered|gather|equation|split|multline)\*?\}"
    r"|\\tag\{[^{}]*\}"
)
ROW_GOES_ON = re.compile(r"\\\\\s*&\s*(?:\\q?quad\s*)*(?=[-+]|\\cdot|\\times)")
BARE_DIGIT = re.compile(r"([_^]|\\sqrt|\\[dt]?frac(?:\{\d+\})?)\s*(\d)")
TOKEN = re.compile(
    r"\d+(?:\{,\}\d{3})*(?:\.\d+)?"
    r"|\\(?:text|operatorname|math[a-z]+)\s*(?:\{[^{}]*\}|\w)"
    r"|\\[a-zA-Z]+|\\.|:=|\S"
)


@cache
def tokenize(tex: str) -> Tokens:
    """The tokens of `tex`, without those that only affect its layout."""
    tex = ROW_GOES_ON.sub(" ", LAYOUT.sub(" ", tex))
    while BARE_DIGIT.search(tex):  # \frac12 is \frac{1}{2}
        tex = BARE_DIGIT.sub(r"\1{\2}", tex)
    return unboxed(tuple(SYNONYMS.get(token, token) for token in TOKEN.findall(tex)))


def as_text(tokens: Tokens) -> str:
    """TeX for the tokens, with only the spaces that it needs."""
    return re.sub(r"(?<![a-zA-Z0-9]) | (?![a-zA-Z0-9])", "", " ".join(tokens))


def unboxed(tokens: Tokens) -> Tokens:
    """A box around an equation loses its braces too, or the chain would not be seen."""
    if r"\boxed" not in tokens:
        return tokens
    start = tokens.index(r"\boxed")
    before, rest = tokens[:start], tokens[start + 1 :]
    depths = accumulate((token == "{") - (token == "}") for token in rest)
    end = next((i for i, depth in enumerate(depths) if depth == 0), 0)
    if RELATIONS & set(rest[:end]):
        rest = rest[1:end] + rest[end + 1 :]
    return before + unboxed(rest)


@dataclass
class Chain:
    """Sides with a relation between each side and the next."""

    sides: list[Tokens]
    relations: list[str]


def chains(tokens: Tokens) -> list[Chain]:
    """Split at commas, row ends and words. A row that opens with a relation continues the last."""
    found: list[Chain] = []
    depth = 0
    ended = True
    for previous, token in zip(("", *tokens), tokens, strict=False):
        is_word = token.startswith(r"\text") and previous != "_"
        if depth == 0 and token == "&":
            continue
        if depth == 0 and (token in SEPARATORS or is_word):
            ended = True
            continue
        is_relation = depth == 0 and token in RELATIONS
        if not found or (ended and not is_relation):
            found.append(Chain([()], []))
        ended = False
        if is_relation:
            found[-1].relations.append(token)
            found[-1].sides.append(())
        else:
            found[-1].sides[-1] += (token,)
            depth += (token in OPENERS) - (token in CLOSERS)
    return found
