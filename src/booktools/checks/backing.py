"""Rules 3 and 4: every number and every derivation is checked."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np

from booktools.checks.samples import draws
from booktools.page.claims import Claim
from booktools.page.source import PageSource
from booktools.page.variables import computed
from booktools.tex.cursor import Unreadable
from booktools.tex.evaluate import Symbols
from booktools.tex.tokens import RELATIONS
from booktools.tex.truth import Quantity, Untrue, verify

INTEGER = r"\d+(?:\{,\}\d{3})*"
MUST_BE_CHECKED = re.compile(
    rf"(\d+\.\d+)|(?<![_^])({INTEGER})\s*/\s*({INTEGER})(?![\d.])|({INTEGER})\s*(?:\\[, ])?\\%"
    rf"|\\[dt]?frac\s*(?:\{{-?({INTEGER})\}}|(\d))\s*(?:\{{({INTEGER})\}}|(\d))"
    r"|10\^\{-(\d+)\}"
)


class Unchecked(ValueError):
    """A number or a step could be wrong without a test failing."""


def check(claim: Claim, page: PageSource, derivations: Path) -> None:
    """Raise unless `claim` holds, and would not hold with any one of its numbers changed."""
    tied = tied_values(claim, page)
    cases: Sequence[Symbols | None] = draws(derivations, claim.check) if claim.check else [None]
    if claim.refuted:
        return refute(claim.tex, cases)
    for symbols in cases:
        quantities = verify(claim.tex, symbols, tied)
    if claim.check and claim.tex and all(quantity.alone for quantity in quantities):
        raise Unchecked("the check has no two sides to compare")
    for quantity in quantities if claim.mark != "exempt" else ():
        require_backing(quantity, claim)
    for number, changed in changes(claim.tex):
        if holds(changed, cases, tied):
            raise Unchecked(
                f"nothing checks {number}: `{changed.strip()}` would pass too. "
                "Tie it to the code with <!--= name -->, or show more digits"
            )


def tied_values(claim: Claim, page: PageSource) -> list[Any]:
    values = [computed(part, page, claim.span.start) for part in claim.tie.split(";") if part]
    if claim.cell is None:
        return values
    i, n = claim.cell
    flat = np.concatenate([np.ravel(value) for value in values])
    if len(flat) != n:
        raise Untrue(f"the table has {n} cells that are numbers, but its tie gives {len(flat)}")
    return [flat[i]]


def require_backing(quantity: Quantity, claim: Claim) -> None:
    shown = claim.span.kind == "display"
    tokens = quantity.sides[0].tokens
    if (
        shown
        and quantity.alone
        and tokens[:1] in (("{",), (r"\begin",))
        and RELATIONS & set(tokens)
    ):
        raise Unchecked("nothing checks an equation inside braces or an array. Use `aligned`")
    if quantity.alone or not quantity.labels:
        return
    is_derivation = len(quantity.labels) > 1 and (shown or len(quantity.sides) > 2)
    has_number = any(side.is_number for side in quantity.sides)
    if is_derivation or (shown and not has_number):
        raise Unchecked(
            "nothing checks these steps. Add <!--check name --> after them, with no blank line"
        )
    has_fraction = any(MUST_BE_CHECKED.search("".join(side.tokens)) for side in quantity.sides)
    if not quantity.tied and has_number and (shown or has_fraction):
        raise Unchecked(f"nothing ties {quantity.labels[0]} to the code. Add <!--= name -->")


def refute(tex: str, cases: Sequence[Symbols | None]) -> None:
    if MUST_BE_CHECKED.search(tex):
        raise Unchecked("nothing checks the numbers of a false formula. State them apart from it")
    try:
        for symbols in cases:
            verify(tex, symbols)
    except Untrue:
        return
    raise Untrue("this is marked as a mistake, but it holds")


def holds(tex: str, cases: Sequence[Symbols | None], tied: list[Any]) -> bool:
    try:
        for symbols in cases:
            verify(tex, symbols, tied)
    except Untrue, Unreadable:
        return False
    return True


def changes(tex: str) -> Iterator[tuple[str, str]]:
    """Each decimal, fraction and percentage, beside `tex` with a last digit of it moved by one."""
    for match in MUST_BE_CHECKED.finditer(tex):
        for group, digits in enumerate(match.groups(), start=1):
            if digits is None:
                continue
            value = Decimal(digits.replace("{,}", ""))
            for neighbour in (value + step * unit(value) for step in (1, -1)):
                if neighbour >= 0:
                    start, end = match.span(group)
                    yield match[0], f"{tex[:start]}{neighbour:f}{tex[end:]}"


def unit(value: Decimal) -> Decimal:
    return Decimal(10) ** int(value.as_tuple().exponent)
