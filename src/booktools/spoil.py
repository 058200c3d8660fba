"""Spoils the book's formulas as people do, one at a time, and reports the errors that survive."""

import argparse
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from booktools import ROOT
from booktools.checks.quotations import quotation_faults
from booktools.checks.rules import (
    claims_of,
    derivations_of,
    formula_faults,
    page_faults,
    teaching_pages,
)
from booktools.page.boxes import boxes, visible_pieces
from booktools.page.source import PageSource, read
from booktools.tex.names import has_relation, has_symbols, is_compound

INDEX = {"i": "j", "j": "i", "1": "2", "2": "1", "3": "2"}
REVERSED = {"<": ">", ">": "<", r"\le": r"\ge", r"\ge": r"\le"}
STRICT = {"<": r"\le ", ">": r"\ge ", r"\le": "<", r"\ge": ">"}
INEQUALITY = r"[<>]|\\[lg]e\b"
SLIPS: dict[str, tuple[str, Callable[[re.Match[str]], str]]] = {
    "sign": (r"(?<![\^])[-+]", lambda m: "+" if m[0] == "-" else "-"),
    "index": (r"(?<=_)[ij123]|(?<=_\{)[ij](?=[ij]\})", lambda m: INDEX[m[0]]),
    "exponent": (r"(?<=\^)[2-8]", lambda m: str(int(m[0]) + 1)),
    "square": (r"\^2", lambda m: ""),
    "root": (r"\\sqrt", lambda m: ""),
    "term": (r" [-+] (?:\d|\\?[a-zA-Z]+)(?=$|[,.)}]| [-+=<>])", lambda m: ""),
    "fraction": (r"(?<=frac)(\{[^{}]+\})(\{[^{}]+\})", lambda m: m[2] + m[1]),
    "transpose": (r"\^\\top", lambda m: ""),
    "reversed": (INEQUALITY, lambda m: REVERSED[m[0]]),
    "strict": (INEQUALITY, lambda m: STRICT[m[0]]),
    "condition": (r"(?<=\()([^()]+) \\mid ([^()]+)(?=\))", lambda m: rf"{m[2]} \mid {m[1]}"),
    "integer": (
        r"(?<![\d._^])(?<![_^]\{)(?<!bf\{)(?<!,\})\d(?![\d.]|\{,)",
        lambda m: str(int(m[0]) + 1),
    ),
}


class Spoilt(NamedTuple):
    path: Path
    start: int
    tex: str
    changed: str
    slip: str
    group: str

    def survives(self) -> bool:
        text = read(self.path).text
        page = PageSource(text[: self.start] + self.changed + text[self.start + len(self.tex) :])
        derivations = derivations_of(self.path)
        assert derivations
        faults = formula_faults(page, derivations, near=self.start)
        return not (any(faults) or any(quotation_faults(page, claims_of(derivations))))

    def __str__(self) -> str:
        place = f"{self.path.relative_to(ROOT)}:{read(self.path).line(self.start)}"
        tex, changed = (" ".join(text.split()) for text in (self.tex, self.changed))
        return f"{place}: {self.group}, {self.slip}: ${tex}$ → ${changed}$"


def formulas(page: PageSource) -> Iterator[tuple[int, str, bool]]:
    """Where each formula that a reader sees starts, its TeX, and whether it is displayed."""
    for span in page.spans:
        if span.kind in ("inline", "display"):
            yield page.text.index(span.text, span.start), span.text, span.kind == "display"
    for box in boxes(page):
        visible = "\n".join(piece.text for piece in visible_pieces(box))
        for match in re.finditer(r"\$([^$\n]+)\$", box.text):
            if match[0] in visible:
                yield box.start + len("<!--") + match.start(1), match[1], False


def spoilings(path: Path) -> Iterator[Spoilt]:
    """For each formula, each kind of slip that it allows, at one of the places that it does."""
    page = read(path)
    for start, tex, is_displayed in formulas(page):
        if re.match(r"\$+[.,]?\s*(<!--|\{)refute", page.text[start + len(tex) :]):
            continue  # it is wrong already
        if not (has_relation(tex) or (is_compound(tex) and has_symbols(tex))):
            continue
        group = "display" if is_displayed else "relation" if has_relation(tex) else "expression"
        for slip, (pattern, change) in SLIPS.items():
            if places := list(re.finditer(pattern, tex)):
                place = random.Random(tex).choice(places)
                changed = tex[: place.start()] + change(place) + tex[place.end() :]
                yield Spoilt(path, start, tex, changed, slip, group)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, help="by default, every teaching page")
    tried: Counter[str] = Counter()
    caught: Counter[str] = Counter()
    for path in [page.resolve() for page in parser.parse_args().pages] or teaching_pages():
        if derivations_of(path) is None or page_faults(read(path), path):
            parser.error(f"{path} must be a teaching page that passes its test")
        for spoilt in spoilings(path):
            tried[spoilt.group] += 1
            if spoilt.survives():
                print(spoilt, flush=True)
            else:
                caught[spoilt.group] += 1
    for group, count in tried.items():
        print(f"Caught in {group}s: {caught[group]} of {count} ({caught[group] / count:.0%})")


if __name__ == "__main__":
    main()
