"""What can be told about a piece of TeX without evaluating it."""

import re
from functools import cache
from typing import NamedTuple

from booktools.tex.breaks import outermost
from booktools.tex.evaluate import ACCENTS, MARKS, python_name
from booktools.tex.tokens import RELATIONS, Tokens, chains, tokenize

ARITHMETIC = {
    r"\frac",
    r"\sqrt",
    r"\cdot",
    r"\binom",
    r"\ln",
    r"\exp",
    r"\quad",
    r"\begin",
    r"\end",
}
ARITHMETIC |= RELATIONS
OPERATORS = {"+", "-", "^", "/", "|", r"\|", r"\frac", r"\sum", r"\prod", r"\langle", r"\sqrt"}
OPERATORS |= {r"\binom", r"\mid", r"\cap", r"\cup", r"\int"}
NO_VALUE = re.compile(r"\\(times|in|to|mapsto|dots|cdots|sim|pm|infty)\b|\\mathbb\{R\}|^\[")
LETTER = re.compile(r"[a-zA-Z]|\\[a-zA-Z]+(\{\w+\})?")


class Definition(NamedTuple):
    """`name = value`, or for a function `name(arguments) = value`."""

    name: str
    arguments: tuple[str, ...]
    value: Tokens


@cache
def has_relation(tex: str) -> bool:
    return any(chain.relations for chain in chains(tokenize(tex)))


@cache
def has_symbols(tex: str) -> bool:
    tokens = tokenize(re.sub(r"\{[pb]matrix\}|\\text\{[^{}]*\}", "", tex))
    return any(LETTER.fullmatch(token) and token not in ARITHMETIC for token in tokens)


@cache
def is_expression(tex: str) -> bool:
    """Whether it is one expression, of a sort that can have a value."""
    return len(chains(tokenize(tex))) == 1 and len(tokenize(tex)) > 1 and not NO_VALUE.search(tex)


def is_compound(tex: str) -> bool:
    """Whether it is an expression that does more than name a symbol or call a function."""
    tokens = tokenize(re.sub(r"_(\{[^{}]*\}|\\?\w)", "", tex))
    is_product = len(tokens) > 1 and all(LETTER.fullmatch(t) and t not in ACCENTS for t in tokens)
    return is_expression(tex) and (is_product or bool(OPERATORS & set(tokenize(tex))))


@cache
def occurs_in(part: str, whole: str) -> bool:
    """Whether `whole` has `part` in it, with no script and no further term that would change it."""
    inner, outer = ("\n".join(tokenize(tex)) for tex in (part, whole))
    signs = "+-" if outermost(part.lstrip("-"), r"[-+]") else ""
    alone = rf"(?m)(?<![_^{signs}]\n)^{re.escape(inner)}$(?!\n[_'^{signs}])"
    return bool(re.search(alone, outer))


@cache
def definitions(tex: str) -> list[Definition]:
    """The equations in `tex` that could give a symbol its value: `x = y = 0` has two."""
    found = []
    for chain in chains(tokenize(tex)):
        if chain.relations and set(chain.relations) == {"="}:
            named = [head(side) for side in chain.sides[:-1]]
            value = chain.sides[named.index(None, 1) if None in named[1:] else -1]
            found += [
                Definition(*side, value) for side in named[: 1 if None in named else None] if side
            ]
    return found


def head(side: Tokens) -> tuple[str, tuple[str, ...]] | None:
    """For `w^*` or `f(x, y)`, the name as the evaluator spells it, and the arguments."""
    arguments: Tokens = ()
    if side[-1:] == (")",) and "(" in side:
        side, arguments = side[: side.index("(")], side[side.index("(") + 1 : -1]
        if set(arguments[1::2]) - {","} or not all(map(LETTER.fullmatch, arguments[::2])):
            return None
    tokens = [token for token in side if token not in "{}"]
    accent = [tokens.pop(0)] if tokens[:1] and tokens[0] in ACCENTS else []
    if not (tokens and LETTER.fullmatch(tokens[0])) or tokens[0] in ARITHMETIC:
        return None
    rest = re.fullmatch(
        r"('*)(?:_(\d+|[a-h]|\\text\{\w+\}))?(?:\^(\*|\\perp))?", "".join(tokens[1:])
    )
    if not rest:
        return None
    pieces = [tokens[0], *accent, *["prime"] * len(rest[1]), MARKS.get(rest[3]), rest[2]]
    name = "_".join(python_name(piece) for piece in pieces if piece)
    return name, tuple(map(python_name, arguments[::2]))


def is_new(name: str, names: frozenset[str]) -> bool:
    """x_1 or x_a is no new symbol where x has a value."""
    return name not in names and re.sub(r"_(\d+|[a-h])$", "", name) not in names


@cache
def idle_index(tex: str) -> str:
    r"""The index of a bare \sum_i that nothing after it uses, or ""."""
    sums = re.finditer(r"\\(?:sum|prod)_([a-z])\b", tex)
    return next((m[1] for m in sums if m[1] not in tokenize(tex[m.end() :])), "")
