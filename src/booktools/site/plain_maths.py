"""A formula as one line of plain text, such as ‖x‖² = ∑ᵢ xᵢ², for a search result."""

import re
from functools import cache
from html import unescape
from xml.etree.ElementTree import Element, fromstring

RAISED = dict(zip("0123456789+−()⊤*∗′dijkmnpt", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵀ**′ᵈⁱʲᵏᵐⁿᵖᵗ", strict=True))
LOWERED = dict(zip("0123456789+−=,aijklmnprstx", "₀₁₂₃₄₅₆₇₈₉₊₋₌,ₐᵢⱼₖₗₘₙₚᵣₛₜₓ", strict=True))
ACCENTS = {"^": "\u0302", "ˆ": "\u0302", "¯": "\u0304", "‾": "\u0304", "~": "\u0303", "˜": "\u0303"}
SPACED = frozenset("=≠<>≤≥≈∈∉⊂⊆→↦⇒⟹⇔⟺∼∝⪰+−±×·⋅∩∪∣")
INVISIBLE = re.compile("[\u2061-\u2064\u200b\ufe00-\ufe0f]")
ONE_PIECE = re.compile(r"−?[\d.]+|\w*\([^()]*\)|‖[^‖]*‖|.")
NEEDLESS_SPACE = re.compile(r"(?<=[(\[{⟨]) | (?=[)\]}⟩,.])|(?<=[,;=] −) ")
NAMED_ENTITY = re.compile(r"&(?!lt;|gt;|amp;)\w+;")


@cache
def plain(mathml: str) -> str:
    formula = fromstring(NAMED_ENTITY.sub(lambda entity: unescape(entity[0]), mathml))
    line = " ".join(INVISIBLE.sub("", text(formula)).split())
    return NEEDLESS_SPACE.sub("", line)


def text(element: Element) -> str:
    parts = [text(child) for child in element]
    match element.tag, parts:
        case "mfrac", [top, bottom] if element.get("linethickness", "").startswith("0"):
            return f"{top} choose {bottom}"
        case "mfrac", ["1", "2"]:
            return "½"
        case "mfrac", [top, bottom]:
            return f"{grouped(top)}/{grouped(bottom)} "
        case "mover", [base, mark] if mark in ACCENTS or "\u0300" <= mark <= "\u036f":
            return base + ACCENTS.get(mark, mark)
        case "msup" | "mover", [base, above]:
            return scripted(base, above=above)
        case "msub" | "munder", [base, below]:
            return scripted(base, below)
        case "msubsup" | "munderover", [base, below, above]:
            return scripted(base, below, above)
        case "msqrt", _:
            return f"√{grouped(''.join(parts))} "
        case "mtable", _ if element.get("displaystyle") != "true":  # a matrix, or cases
            return "; ".join(", ".join(text(cell).strip() for cell in row) for row in element)
        case "mtable" | "mtr", _:
            return " ".join(parts)
        case "mspace" | "mphantom" | "annotation", _:
            return " "
        case _, []:
            return token(element)
    return "".join(parts)


def token(element: Element) -> str:
    sign = element.text or ""
    if sign in SPACED and element.get("lspace") != "0":
        return f" {sign} "
    if sign in (",", ";") and element.tag == "mo":
        return f"{sign} "
    return f" {sign}" if element.tag != "mn" and len(sign) > 1 and sign.isalpha() else sign


def scripted(base: str, below: str = "", above: str = "") -> str:
    scripts = script(below, LOWERED, "_") + script(above, RAISED, "^")
    needs_room = "_" in scripts or "^" in scripts or base.strip() in ("∑", "∏", "∫", "min", "max")
    return base.rstrip() + scripts + " " * needs_room


def script(written: str, small: dict[str, str], sign: str) -> str:
    written = written.replace(" ", "")
    if set(written) <= small.keys():
        return "".join(small[letter] for letter in written)
    return f"{sign}{grouped(written)}"


def grouped(written: str) -> str:
    written = written.strip()
    bare = written.rstrip("".join([*RAISED.values(), *LOWERED.values()]))
    return written if ONE_PIECE.fullmatch(bare) else f"({written})"
